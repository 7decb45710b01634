// Numbers are most of a page's size, so a page's data keeps only the digits that it shows, and one more.
import type { TrendMetric } from '../../history/trend/result.ts'
import type { Row } from '../../model/report.ts'
import { isTiming } from '../../model/units.ts'
import type { ScaledMetric } from './page-data.ts'

const SHOWN_DIGITS = 3
const ALL_DIGITS = 17

/** A row's baseline, current value and limit stay exact, since they are shown with as many digits as tell them apart. */
export function roundedRow(row: Row): Row {
  const { unit, changePercent, history, baselineSamples, currentSamples } = row
  return {
    ...row,
    changePercent: changePercent && rounded(changePercent, '%'),
    history: roundedSeries(history, unit),
    baselineSamples: roundedSeries(baselineSamples, unit),
    currentSamples: roundedSeries(currentSamples, unit),
  }
}

export function roundedSeries<T extends number | null>(
  values: T[] | undefined,
  unit: string | undefined,
): (T | number)[] | undefined {
  return values?.map((value) => (value === null ? value : rounded(value, unit)))
}

/** A long history's values become whole numbers, which are shorter still. */
export function scaledMetric(metric: TrendMetric): ScaledMetric {
  const values = roundedSeries(metric.values, metric.unit)!
  if (values.every((value) => value === null || Number.isInteger(value))) return { ...metric, values, exponent: 0 }
  const least = values.reduce<number>((low, value) => (value ? Math.min(low, Math.abs(value)) : low), Infinity)
  const exponent = Math.max(-300, Math.floor(Math.log10(least)) - SHOWN_DIGITS)
  const scaled = (value: number): number => Number((value / 10 ** exponent).toPrecision(15))
  return { ...metric, exponent, values: values.map((value) => value && scaled(value)) }
}

/**
 * The value with one digit more than is shown, or with more where rounding twice would change a shown digit.
 * Counts stay exact, and so do other large numbers that are written out in full.
 */
function rounded(value: number, unit: string | undefined): number {
  if (!isTiming(unit) && (Number.isInteger(value) || Math.abs(value) >= 10 ** SHOWN_DIGITS)) return value
  const text = value.toPrecision(SHOWN_DIGITS)
  for (let digits = SHOWN_DIGITS + 1; digits < ALL_DIGITS; digits++) {
    const short = Number(value.toPrecision(digits))
    if (short.toPrecision(SHOWN_DIGITS) === text) return short
  }
  return value
}
