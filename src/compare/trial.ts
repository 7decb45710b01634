// A trial is one metric as the rounds of a paired measurement saw it: its slowdown in each round, and the lines that
// decide whether it changed.
import { type Estimate, estimate, FEWEST_ROUNDS, type Lines } from '../stats/paired.ts'
import { clamp } from '../stats/series.ts'
import type { Series } from './alignment.ts'
import { type CaseEntry, countsAsRound, type Side } from './rounds.ts'
import { whyIncomparable } from './timings.ts'
import { FINE_THRESHOLD, floorOf, isCounted, metricOf, ROUNDING, valueOf, varies } from './values.ts'

/**
 * The default threshold for rounds. Two builds of one program differ by a few percent through code layout alone,
 * however often they are measured.
 */
export const PAIRED_THRESHOLD = 0.05
/** A count whose runs all lie within this share of each other keeps the threshold of an exact count. */
const NEARLY_STILL = 0.01
/**
 * A metric is clear once it is shown to be under the threshold plus a margin. The margin equals the threshold, within
 * these bounds: a 5% threshold clears under 10%, and a 20% threshold under 25%.
 */
const CLEARING_MARGIN = { least: 0.01, most: 0.05 }
/** The floor under a factor, since a value cannot fall by a threshold of 100% or more. */
const SMALLEST_FACTOR = 1e-6
/** Added to counts, which may be zero, so that they have a ratio. */
const HALF_A_COUNT = 0.5

export interface Trial {
  series: Series
  /** The threshold, as a fraction of the baseline. */
  threshold: number
  lines: Lines
  /**
   * For each round, the log of its slowdown. If there is no round, the sides' runs outside the rounds give one
   * difference.
   */
  differences: number[]
  /** Converts a difference to a value in the metric's unit, starting from the baseline value `was`. */
  valueAt: (was: number, difference: number) => number
}

/** The trial's values, which agree with its estimate. */
export interface TrialValues {
  baseline: number
  current: number
  estimate: Estimate
}

/** Whether the baseline's value comes from the same paired measurement. Otherwise history stands in. */
export function isPaired({ match, baseline }: Series): boolean {
  return match.rounds !== undefined && baseline !== undefined && !baseline.standIn
}

/**
 * The series' trial. Undefined unless the metric is paired and noisy, and the ratio of its two sides means something.
 */
export function trialOf(series: Series): Trial | undefined {
  const { better, metric, policy, sign, baseline } = series
  if (!isPaired(series) || !better || policy.noise === 'off' || metric.tolerance !== undefined) return undefined
  if (whyIncomparable(series) || holdsStill(series)) return undefined
  const floor = floorOf(series, baseline!.metric)
  const offset = isCounted(metric) ? Math.max(HALF_A_COUNT, floor) : 0
  const was = valueOf(baseline!.metric)
  if (Math.min(was, valueOf(metric)) + offset <= 0) return undefined

  const threshold = policy.threshold ?? (isNearlyStill(series) ? FINE_THRESHOLD : PAIRED_THRESHOLD)
  const fraction = Math.max(threshold * was, floor) / (was + offset)
  const worseBy = (share: number): number => sign * Math.log(Math.max(1 + sign * share, SMALLEST_FACTOR))
  // A change of exactly the threshold must meet it, and an unchanged value must not meet a threshold of zero.
  const least = Math.max(fraction - ROUNDING, ROUNDING)
  const margin = fraction + clamp(fraction, CLEARING_MARGIN.least, CLEARING_MARGIN.most)
  return {
    series,
    threshold: Math.max(threshold, was > 0 ? floor / was : 0),
    lines: { better: worseBy(-least), worse: worseBy(least), margin: worseBy(margin) },
    differences: differencesOf(series, offset),
    valueAt: (from, difference) => (from + offset) * Math.exp(sign * difference) - offset,
  }
}

/**
 * The values to show for a trial. A machine's speed drifts, so the medians of the two sides can disagree with the
 * change within rounds. The current value is therefore its median, and the baseline value is worked back from it by the
 * estimated change. Counts keep both medians.
 */
export function trialValuesOf({ series, differences, valueAt }: Trial): TrialValues {
  const [was, current] = [valueOf(series.baseline!.metric), valueOf(series.metric)]
  const found = estimate(differences)
  const keepsMedians = isCounted(series.metric) || differences.length === 0
  return { baseline: keepsMedians ? was : valueAt(current, -found.centre), current, estimate: found }
}

/** The log of the metric's slowdown in one measurement. NaN unless both sides have a value in its unit. */
export function differenceIn(entry: CaseEntry, series: Series, offset = 0): number {
  const difference = Math.log(
    (valueInEntry(entry, 'current', series) + offset) / (valueInEntry(entry, 'baseline', series) + offset),
  )
  return Number.isFinite(difference) ? series.sign * difference : NaN
}

export function valueInEntry(entry: CaseEntry, side: Side, { metric }: Series): number {
  const measured = metricOf(entry[side], metric.name)
  return measured && measured.unit === metric.unit ? valueOf(measured) : NaN
}

/** The rounds that ran under the conditions of the latest. */
export function latestRounds(entries: CaseEntry[]): CaseEntry[] {
  const rounds = entries.filter((entry) => countsAsRound(entry) && !entry.isRepeat && entry.baseline && entry.current)
  const latest = rounds.at(-1)
  return rounds.filter(({ kind, ms }) => kind === latest!.kind && ms === latest!.ms)
}

/**
 * The differences of the rounds under the latest conditions. Rounds under other conditions have other noise, so they
 * count only while the latest conditions have too few.
 */
function differencesOf(series: Series, offset: number): number[] {
  const { entries } = series.match.rounds!
  const of = (some: CaseEntry[]): number[] =>
    some.map((entry) => differenceIn(entry, series, offset)).filter((each) => !Number.isNaN(each))
  const latest = of(latestRounds(entries))
  if (latest.length >= FEWEST_ROUNDS) return latest
  const all = of(entries.filter((entry) => countsAsRound(entry) && !entry.isRepeat))
  if (all.length > 0) return all
  const alone = (side: Side): CaseEntry[Side] =>
    entries.findLast((entry) => entry.kind === 'alone' && entry[side])?.[side]
  return of([{ kind: 'alone', baseline: alone('baseline'), current: alone('current') }])
}

/**
 * Whether the metric is a count or a score that is the same in each run of a side, and so has no noise. Runs of the
 * kind `look` are too short to show that.
 */
function holdsStill({ metric, area, baseline, match }: Series): boolean {
  if (area === 'speed' && !isCounted(metric)) return false
  if (match.rounds!.entries.every(({ kind }) => kind === 'look')) return false
  return !varies(metric.samples) && !varies(baseline!.metric.samples)
}

function isNearlyStill({ metric, baseline }: Series): boolean {
  const isNarrow = ({ samples }: Series['metric']): boolean =>
    Math.max(...samples) <= Math.min(...samples) * (1 + NEARLY_STILL)
  return isCounted(metric) && isNarrow(metric) && isNarrow(baseline!.metric)
}
