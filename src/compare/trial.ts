// A trial is one metric as the rounds of a paired measurement saw it: its slowdown in each, and what would count.
import { type Estimate, estimate, FEWEST_ROUNDS, type Lines } from '../stats/paired.ts'
import { clamp } from '../stats/series.ts'
import type { Series } from './alignment.ts'
import { type Entry, isRound, type Side } from './rounds.ts'
import { whyIncomparable } from './timings.ts'
import { FINE_THRESHOLD, floorOf, isCounted, metricOf, ROUNDING, valueOf, varies } from './values.ts'

/** Two builds of one program differ by a few percent through code layout alone, however often they are measured. */
export const PAIRED_THRESHOLD = 0.05
/** A count whose runs all lie within this share of each other keeps the threshold of an exact one. */
const NEARLY_STILL = 0.01
/** A case is clear once it is under the threshold and as much again, within these bounds. */
const MARGIN = { least: 0.01, most: 0.05 }
/** A threshold of 100% or more cannot be reached downwards. */
const SMALLEST_FACTOR = 1e-6
/** Added to counts, which may be zero, so that they have a ratio. */
const HALF_A_COUNT = 0.5

export interface Trial {
  series: Series
  /** A fraction of the baseline. */
  threshold: number
  lines: Lines
  /** For each round, the log of its slowdown. With no round, the runs alone give one. */
  differences: number[]
  /** The value that lies a difference from the baseline's. */
  valueAt: (was: number, difference: number) => number
}

/** The trial's values, which agree with its estimate. */
export interface Levels {
  baseline: number
  current: number
  estimate: Estimate
}

/** Whether the baseline's value comes from the same paired measurement. Otherwise history stands in. */
export function isPaired({ match, baseline }: Series): boolean {
  return match.rounds !== undefined && baseline !== undefined && !baseline.standIn
}

/** Undefined unless noise bears on the metric, and a ratio of its sides means something. */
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
  // Exactly the threshold meets it, and no change does not meet a threshold of zero.
  const least = Math.max(fraction - ROUNDING, ROUNDING)
  const margin = fraction + clamp(fraction, MARGIN.least, MARGIN.most)
  return {
    series,
    threshold: Math.max(threshold, was > 0 ? floor / was : 0),
    lines: { better: worseBy(-least), worse: worseBy(least), margin: worseBy(margin) },
    differences: differencesOf(series, offset),
    valueAt: (from, difference) => (from + offset) * Math.exp(sign * difference) - offset,
  }
}

/**
 * A machine's speed drifts, so the medians of the two sides can disagree with the change within rounds. The current
 * value is its median, and the baseline's is what the rounds make of it at that speed. Counts keep both medians.
 */
export function levelsOf({ series, differences, valueAt }: Trial): Levels {
  const [was, current] = [valueOf(series.baseline!.metric), valueOf(series.metric)]
  const found = estimate(differences)
  const keepsMedians = isCounted(series.metric) || differences.length === 0
  return { baseline: keepsMedians ? was : valueAt(current, -found.centre), current, estimate: found }
}

/** The log of the metric's slowdown in one measurement. NaN unless both sides have a value in its unit. */
export function differenceIn(entry: Entry, series: Series, offset = 0): number {
  const difference = Math.log(
    (valueIn(entry, 'current', series) + offset) / (valueIn(entry, 'baseline', series) + offset),
  )
  return Number.isFinite(difference) ? series.sign * difference : NaN
}

export function valueIn(entry: Entry, side: Side, { metric }: Series): number {
  const measured = metricOf(entry[side], metric.name)
  return measured && measured.unit === metric.unit ? valueOf(measured) : NaN
}

/** The rounds that ran under the conditions of the latest. */
export function latestRounds(entries: Entry[]): Entry[] {
  const rounds = entries.filter((entry) => isRound(entry) && !entry.isRepeat && entry.baseline && entry.current)
  const latest = rounds.at(-1)
  return rounds.filter(({ kind, ms }) => kind === latest!.kind && ms === latest!.ms)
}

/** Rounds under other conditions have other noise, and count only while the latest conditions have too few. */
function differencesOf(series: Series, offset: number): number[] {
  const { entries } = series.match.rounds!
  const of = (some: Entry[]): number[] =>
    some.map((entry) => differenceIn(entry, series, offset)).filter((each) => !Number.isNaN(each))
  const latest = of(latestRounds(entries))
  if (latest.length >= FEWEST_ROUNDS) return latest
  const all = of(entries.filter((entry) => isRound(entry) && !entry.isRepeat))
  if (all.length > 0) return all
  const alone = (side: Side): Entry[Side] => entries.findLast((entry) => entry.kind === 'alone' && entry[side])?.[side]
  return of([{ kind: 'alone', baseline: alone('baseline'), current: alone('current') }])
}

/** A count or a score that is the same in each run of a side has no noise. A look is too short to show that. */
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
