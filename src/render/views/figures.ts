// A row's figures in words and as bars. The HTML report's script uses these too, so this imports no schema.
import type { Outcome, Row } from '../../model/report.ts'
import { describeChange, digitsToTell, formatPercent, formatValue } from '../../words/numbers.ts'
import type { Tone } from '../document.ts'

export const TONES: Partial<Record<Outcome, Tone>> = { regressed: 'bad', suspect: 'warn', improved: 'good' }

type ChangeFigures = Partial<
  Pick<Row, 'baseline' | 'current' | 'changePercent' | 'unit' | 'better' | 'paired' | 'outcome' | 'unchecked'>
>

const BARS = '▁▂▃▄▅▆▇█'
/** An expected value is worth a mention once it differs from the baseline by this share. */
const FAR_FROM_BASELINE = 0.15
/** In percent. A wider interval written with ± would be read as a share of the change. */
const WIDEST_PLUS_MINUS = 25
/** An interval is lopsided if its middle lies further from the change than this share of its half-width. */
const MOST_OFF_CENTRE = 0.1
const MOST_BUDGET_DIGITS = 6
const LEAST_VALUES = 3
/** The full height stands for at least this share of the largest value, so that a steady series looks steady. */
const LEAST_RANGE = 0.1

/** One of a row's values, with as many digits as it takes to tell them from its limit. */
export function valueText(value: number | string | undefined, { baseline, current, limit, unit }: Row): string {
  if (typeof value !== 'number') return value ?? ''
  return formatValue(value, unit, digitsToTell(limit, [baseline, current], unit))
}

export function percentText(percent: number | undefined): string {
  return percent === undefined ? '' : formatPercent(percent)
}

/**
 * A row's change, with the interval of a paired measurement. Values that do not measure the same thing have no change,
 * unless all that they lack is a direction.
 */
export function changeText(row: ChangeFigures): string {
  const { outcome, unchecked, current, changePercent, paired } = row
  if (outcome === 'incomparable' ? unchecked !== 'unknown-direction' : unchecked === 'no-value') return ''
  if (current === undefined && changePercent !== undefined) return slowdownText(changePercent)
  return describeChange(row) + (paired ? intervalText(row, paired) : '')
}

/** `12% slower`, of a change in time. */
export function slowdownText(percent: number): string {
  return `${formatPercent(percent)} ${percent > 0 ? 'slower' : 'faster'}`
}

/**
 * `, ±2.9%` for a narrow interval that is centred on the change, and otherwise both ends: ` (8% faster to 300%
 * slower)`.
 */
function intervalText(row: ChangeFigures, { lowPercent, highPercent }: NonNullable<Row['paired']>): string {
  const { changePercent = 0 } = row
  const reach = (highPercent - lowPercent) / 2
  const offCentre = Math.abs(lowPercent + reach - changePercent)
  if (reach <= WIDEST_PLUS_MINUS && offCentre <= MOST_OFF_CENTRE * reach + 1e-9) return `, ±${formatPercent(reach)}`
  // The interval of a small count can reach below zero, which no count can.
  const ends = [Math.max(lowPercent, -100), highPercent]
  if (ends.every((end) => end * changePercent > 0)) {
    const [near, far] = ends.sort((a, b) => Math.abs(a) - Math.abs(b)).map(formatPercent)
    return near === far ? '' : ` (${near} to ${far})`
  }
  const [low, high] = ends.map((end) => describeChange({ ...row, baseline: 0, current: end, changePercent: end }))
  return ` (${row.better === 'higher' ? `${high} to ${low}` : `${low} to ${high}`})`
}

/**
 * `59% slower than expected`, where the baseline says little of what to expect, as when it ran on another kind of
 * machine. Otherwise nothing.
 */
export function beyondExpected(row: Row): string {
  const { baseline, current, expected, evidence } = row
  if (evidence !== 'history' || typeof baseline !== 'number' || typeof current !== 'number' || !expected) return ''
  if (Math.abs(expected - baseline) < FAR_FROM_BASELINE * Math.abs(baseline)) return ''
  const change = describeChange({ ...row, baseline: expected, changePercent: (current / expected - 1) * 100 })
  return current === expected ? 'as expected' : `${change} than expected`
}

/** `beyondExpected`, followed by where the expected value comes from. */
export function whyExpected(row: Row): string {
  const beyond = beyondExpected(row)
  return (
    beyond &&
    `${beyond}: base-branch runs on machines like this one give ${valueText(row.expected, row)}, unlike the baseline run`
  )
}

/**
 * The side of its limit on which a row fails. A budget can also fail a value for being too good, as `min` does a time.
 */
export function failingSide({ better, evidence, outcome, current, limit }: Row): 'above' | 'below' {
  if (evidence === 'budget' && outcome === 'regressed' && typeof current === 'number' && limit !== undefined) {
    return current < limit ? 'below' : 'above'
  }
  return better === 'higher' ? 'below' : 'above'
}

/** The value past which a row fails, if it can fail. A paired row is judged by its rounds, and not by its values. */
export function gatingLimit({ limit, informational, outcome, evidence }: Row): number | undefined {
  return informational || outcome === 'incomparable' || evidence === 'paired' ? undefined : limit
}

/**
 * A row's limit, or nothing if the row cannot fail by its value. A budget keeps the digits that it was written with, so
 * 0.9995 is never 1.00.
 */
export function limitText(row: Row): string {
  const limit = gatingLimit(row)
  if (limit === undefined || row.evidence !== 'budget') return valueText(limit, row)
  const written = Math.abs(limit).toExponential().indexOf('e') - 1
  const isRounded =
    written > digitsToTell(limit, [row.baseline, row.current], row.unit) && written <= MOST_BUDGET_DIGITS
  return isRounded ? formatValue(limit, row.unit, written) : valueText(limit, row)
}

/** Whether a case fails without being a regression, because it failed before too or there is no baseline. */
export function isKnownFailure({ metric, outcome, current }: Row): boolean {
  return (
    (outcome === 'unchanged' || outcome === 'added') &&
    metric === 'status' &&
    (current === 'fail' || current === 'flaky')
  )
}

/** The last `length` values that exist, as bars. Too few to show a trend give nothing. */
export function sparkline(series: (number | null)[], length: number): string {
  const values = series.filter((value) => value !== null).slice(-length)
  if (values.length < LEAST_VALUES) return ''
  const low = Math.min(...values)
  const high = Math.max(...values)
  const range = Math.max(high - low, LEAST_RANGE * Math.max(high, -low)) || 1
  return values.map((value) => BARS[Math.round(((value - low) / range) * (BARS.length - 1))]).join('')
}
