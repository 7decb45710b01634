// Numbers are most of a page's size, so a page's data keeps only the digits that it shows, and one more.
import type { TrendMetric } from '../../history/trend/result.ts'
import type { Profile } from '../../model/profile.ts'
import type { Row } from '../../model/report.ts'
import { isTiming } from '../../model/units.ts'
import { formatValue } from '../../words/numbers.ts'
import { valueText } from '../views/figures.ts'
import type { PageProfile, PageRow, PageMetric } from './page-data.ts'

const SHOWN_DIGITS = 3
/** The smallest number that has one digit more than is shown. */
const FOUR_DIGITS = 10 ** SHOWN_DIGITS

/** A row's baseline, current value and limit stay exact, since they are shown with as many digits as tell them apart. */
export function roundedRow(row: Row): PageRow {
  const { unit, changePercent, history, baselineSamples, currentSamples, causes, profile } = row
  const hasSeries = Boolean(history ?? baselineSamples ?? currentSamples)
  return {
    ...row,
    changePercent: changePercent && rounded(changePercent, '%'),
    ...(hasSeries &&
      !showsMoreDigits(row) && {
        history: roundedSeries(history, unit),
        baselineSamples: roundedSeries(baselineSamples, unit),
        currentSamples: roundedSeries(currentSamples, unit),
      }),
    causes: causes?.map((cause) => ({ ...cause, percent: Math.round(cause.percent) })),
    profile: profile && roundedProfile(profile),
  }
}

/** A row that is close to its limit shows all its values with more digits than usual, so its series stay exact. */
function showsMoreDigits(row: Row): boolean {
  return [row.limit, row.current].some(
    (value) => typeof value === 'number' && valueText(value, row) !== formatValue(value, row.unit),
  )
}

/** Shares are computed before rounding, since the difference of two rounded times can be far off. */
function roundedProfile(profile: Profile): PageProfile {
  const [whole] = profile.calls
  const slowdown = whole ? whole.current - whole.baseline : 0
  const calls = profile.calls.map((call) => {
    const share = Math.round(((call.current - call.baseline) / slowdown) * 100)
    return {
      ...call,
      baseline: rounded(call.baseline, 's'),
      current: rounded(call.current, 's'),
      sharePercent: slowdown > 0 && Number.isSafeInteger(share) ? share : undefined,
    }
  })
  return { ...profile, calls }
}

export function roundedSeries<T extends number | null>(
  values: T[] | undefined,
  unit: string | undefined,
): (T | number)[] | undefined {
  return values?.map((value) => (value === null ? value : rounded(value, unit)))
}

/** The metric with its values rounded and scaled to whole numbers, which take fewer bytes than decimals. */
export function scaledMetric(metric: TrendMetric): PageMetric {
  const { values, unit } = metric
  const timing = isTiming(unit)
  if (values.every((value) => value === null || Number.isInteger(value))) return { ...metric, exponent: 0 }
  const least = values.reduce<number>((low, value) => (value ? Math.min(low, Math.abs(value)) : low), Infinity)
  const exponent = Math.max(-300, Math.floor(Math.log10(least)) - SHOWN_DIGITS)
  const unitSize = 10 ** exponent
  const scaled = (value: number): number =>
    timing || !isShownInFull(value) ? roundedWhole(value / unitSize) : Number((value / unitSize).toPrecision(15))
  return { ...metric, exponent, values: values.map((value) => value && scaled(value)) }
}

function rounded(value: number, unit: string | undefined): number {
  const exponent = Math.floor(Math.log10(Math.abs(value))) - SHOWN_DIGITS
  if (!(exponent > -300 && exponent < 300) || (!isTiming(unit) && isShownInFull(value))) return value
  return Number(`${roundedWhole(value / 10 ** exponent)}e${exponent}`)
}

/** Whether a value that is not a timing is shown with all its whole digits, as counts and large numbers are. */
function isShownInFull(value: number): boolean {
  return Number.isInteger(value) || Math.abs(value) >= FOUR_DIGITS
}

/**
 * Rounds a value of four or more whole digits to four significant ones. The fourth is never a 5: 1234.6 gives 1234,
 * since 1235 would be shown as 1,240 and the value itself as 1,230.
 */
function roundedWhole(value: number): number {
  let step = 1
  while (Math.abs(value) >= 10 * FOUR_DIGITS * step && step < Infinity) step *= 10
  const digits = Math.round(value / step)
  return (Math.abs(digits) % 10 === 5 ? digits + (value / step < digits ? -1 : 1) : digits) * step
}
