// What a change is held against: the best that is known of the metric's noise, joined with its threshold.
// docs/internals/verdicts.md explains each default. Thresholds are fractions of the baseline.
import type { Row } from '../model/report.ts'
import { differingKey, type Metric } from '../model/run.ts'
import type { Limits } from '../stats/limits.ts'
import { chancesOf, FEWEST_ROUNDS, isBeyond, look } from '../stats/paired.ts'
import { repeatsRevert } from '../stats/reverts.ts'
import { type CriticalValue, type SampleTest, SURE_FACTOR } from '../stats/samples.ts'
import { measuredValuesOf, type RunValues, type Series } from './alignment.ts'
import { unfamiliarHardware } from './timings.ts'
import { isPaired, trialValuesOf, type Trial } from './trial.ts'
import { FINE_THRESHOLD, floorOf, followsMachine, isCounted, referenceOf, varies, wanders } from './values.ts'

/** The default threshold when both sides have several samples from one machine. */
const SAME_MACHINE_THRESHOLD = 0.1
/** The default threshold for a score without history. */
const SCORE_THRESHOLD = 0.05
/** Without history, a worsening this large is shown even when it cannot fail. */
export const NOTEWORTHY = 0.05
const FEWEST_SAMPLES_A_SIDE = 3
/** A history with fewer base-branch runs than this says nothing about noise. */
export const FEWEST_HISTORY_RUNS = 3

/** One metric's limits, which allow for its noise, threshold, reference and hardware. All are in the metric's unit. */
export interface Evidence extends Limits {
  source: 'exact' | 'threshold' | 'paired' | 'history' | 'samples' | 'single-run'
  baseline: number
  threshold: number
  /** Changes smaller than this amount do not count: `min-change`, or what rounding does to a count. */
  floor: number
  /** How far noise alone could reach. It is the baseline when there is no noise, or none is known. */
  noiseLimit: number
  /** Without history: a value past this is shown, though it cannot fail. */
  noteworthy?: number
  /** The value repeats a slowdown that was reverted on the base branch, and that the noise model took for noise. */
  repeatsRevert?: boolean
  /** The metric's reference got worse, and the limits have moved with it. */
  referenceSlowed?: boolean
  /**
   * The key of the environment, such as `cpu`, that differs from the baseline's. Absent if history has seen this
   * hardware.
   */
  otherHardware?: string
  /** Present when the source is `paired`. */
  rounds?: RoundsEvidence
}

/** What the rounds showed. Rounds can end undecided, so a metric that has not regressed is not necessarily cleared. */
export interface RoundsEvidence {
  count: number
  /** The current value, which agrees with the baseline and the change. */
  current: number
  /** The metric is cleared only if the rounds show that it stays within this value. */
  margin: number
  isCleared: boolean
  /** The runs printed one measurement again and again. */
  isCached: boolean
  interval: Row['paired']
}

/** What a comparison knows about noise, beyond one metric's own samples. */
export interface NoiseSources {
  history: RunValues[]
  /** What the noise model learned, by the index of a series. */
  learned: (Limits | undefined)[]
  /** What the rounds saw, by the index of a series. */
  trials: (Trial | undefined)[]
  samples: SampleTest
  /** By leg: the largest slowdown that a change of hardware could explain. */
  hardware: Map<number, number>
  sameMachine: boolean
  /** The chance of a false alarm allowed to the whole comparison, and to each metric that gates. */
  falseAlarmRate: number
  falseAlarmRateEach: number
  /** The chance of a false alarm allowed to each trial that gates. Exact counts have no trial, and take no share. */
  falseAlarmRateOfTrial: number
}

/** The evidence for a series that has a baseline. */
export function evidenceFor(series: Series, sources: NoiseSources): Evidence {
  const trial = sources.trials[series.index]
  if (trial) return evidenceOfRounds(trial, sources)
  const { sign, policy } = series
  const { metric: baseline, value: was } = series.baseline!
  const source = sourceOf(series, sources)
  const scatter = lacksHistory(source) ? chanceBoundOf(baseline, series.metric, sources.samples) : undefined
  const noise = source === 'history' ? sources.learned[series.index]! : limitsAround(was, sign, scatter, sources)
  const usual = defaultThreshold(series, source, sources)
  const threshold = policy.threshold ?? usual ?? twofold(sign)
  const gainThreshold = policy.threshold ?? usual ?? twofold(-sign)
  const floor = floorOf(series, baseline)
  const otherHardware = unfamiliarHardware(series, source === 'history')

  const worst = (a: number, b: number): number => (sign * a > sign * b ? a : b)
  const best = (a: number, b: number): number => (sign * a > sign * b ? b : a)
  const worseBy = (fraction: number): number => was + sign * Math.max(Math.abs(was) * fraction, floor)
  const betterBy = (fraction: number): number => 2 * was - worseBy(fraction)
  // A reference can excuse a change, but never causes a finding. Limits from history already allow for the reference.
  const reference = source === 'history' || source === 'exact' ? 1 : referenceFactor(series)
  const excuse = worst(reference, 1)
  const limit = worst(worseBy(threshold), noise.limit) * excuse
  return {
    source,
    baseline: was,
    threshold,
    floor,
    otherHardware,
    noiseLimit: noise.limit,
    referenceSlowed: excuse !== 1 && was !== 0,
    expected: noise.expected * excuse,
    limit: otherHardware === undefined ? limit : worst(limit, hardwareLimit(series, was, sources)),
    doubt: worst(worseBy(threshold), noise.doubt) * excuse,
    gain: best(betterBy(gainThreshold), noise.gain) * best(reference, 1),
    relapse: noise.relapse === undefined ? undefined : worst(worseBy(policy.threshold ?? NOTEWORTHY), noise.relapse),
    repeatsRevert:
      source === 'history' && repeatsRevertedSlowdown(series, worseBy(policy.threshold ?? NOTEWORTHY), sources.history),
    noteworthy: lacksHistory(source) ? worst(worseBy(NOTEWORTHY), noise.doubt) * excuse : undefined,
  }
}

/**
 * The evidence from the last look of the sequential test. A limit is the threshold if the test has ruled out noise.
 * Otherwise it is infinite, so that no value can pass it.
 */
function evidenceOfRounds(trial: Trial, sources: NoiseSources): Evidence {
  const { series, differences, lines, threshold, valueAt } = trial
  const { entries, mostRounds } = series.match.rounds!
  const { baseline, current, estimate } = trialValuesOf(trial)
  const decision = look(differences, lines, chancesOf(sources.falseAlarmRateOfTrial, mostRounds).last, true)
  const never = series.sign * Infinity
  const [worse, better] = [valueAt(baseline, lines.worse), valueAt(baseline, lines.better)]
  // A slowdown that would fail if it were the only case is in doubt.
  const isLikely =
    isBeyond(differences, 0, 1, sources.falseAlarmRate) || differences.every((each) => each > lines.margin)
  const percentOf = (difference: number): number => (valueAt(baseline, difference) / baseline - 1) * 100
  const [lowPercent, highPercent] = [estimate.low, estimate.high].map(percentOf).toSorted((a, b) => a - b)
  const hasInterval = differences.length >= FEWEST_ROUNDS && baseline > 0
  return {
    source: 'paired',
    baseline,
    expected: baseline,
    threshold,
    floor: 0,
    // Only the rounds can show that a metric got worse, even one that is over its budget already.
    noiseLimit: never,
    limit: decision === 'worse' ? worse : never,
    doubt: differences.length > 0 && isLikely ? worse : never,
    gain: decision === 'better' ? better : -never,
    rounds: {
      count: differences.length,
      current,
      margin: valueAt(baseline, lines.margin),
      isCleared: decision === 'clear' || decision === 'better',
      isCached: differences.length < FEWEST_ROUNDS && entries.at(-1)!.isRepeat === true,
      interval: hasInterval
        ? { lowPercent: lowPercent!, highPercent: highPercent!, roundPercents: differences.map(percentOf) }
        : undefined,
    },
  }
}

/** Whether the metric is noisy, and only the current run and the baseline tell how noisy. */
export function lacksHistory(source: Evidence['source']): boolean {
  return source === 'samples' || source === 'single-run'
}

/**
 * Whether the metric has no noise: a count that has not varied, or a score that history shows to be repeatable. The
 * series must have a baseline.
 */
export function isExact(series: Series, history: RunValues[]): boolean {
  const { metric, area, baseline } = series
  const counted = isCounted(metric)
  if (!counted && (area === 'speed' || metric.exact === false || metric.spread)) return false
  if (varies(baseline!.metric.samples) || varies(metric.samples)) return false
  if (counted && history.length < 2) return true
  const past = measuredValuesOf(series, history)
  return (counted || past.length >= FEWEST_HISTORY_RUNS) && !wanders(past)
}

/**
 * Whether the value repeats a slowdown that was reverted on the base branch. `line` is the first value that counts as
 * worse. It is false if other recorded hardware or a reference could explain the value.
 */
function repeatsRevertedSlowdown(series: Series, line: number, history: RunValues[]): boolean {
  const { metric, value: now, match, baseline, index, sign } = series
  if (sign * (now - line) < 0 || metric.reference !== undefined) return false
  if (differingKey(match.environment, baseline?.environment) !== undefined) return false
  const past = history.map(({ values }) => sign * Math.log(values[index]!))
  return repeatsRevert(past, sign * Math.log(now))
}

function sourceOf(series: Series, sources: NoiseSources): Evidence['source'] {
  // What this machine measured of both sides is better evidence than other machines' history.
  const paired = isPaired(series)
  if (sources.learned[series.index] && !paired) return 'history'
  if (isExact(series, paired ? [] : sources.history)) return 'exact'
  if (series.policy.noise === 'off') return 'threshold'
  return isSampled(series, sources) ? 'samples' : 'single-run'
}

function isSampled({ metric, baseline }: Series, { sameMachine }: NoiseSources): boolean {
  return sameMachine && Math.min(baseline!.metric.samples.length, metric.samples.length) >= FEWEST_SAMPLES_A_SIDE
}

/** The threshold that applies when the settings give none. Undefined where only a factor of two is proof. */
function defaultThreshold(series: Series, source: Evidence['source'], sources: NoiseSources): number | undefined {
  if (source === 'history' || source === 'exact') return FINE_THRESHOLD
  if (series.area === 'correctness') return SCORE_THRESHOLD
  return isSampled(series, sources) ? SAME_MACHINE_THRESHOLD : undefined
}

/** A factor of two as a fraction of the value: 1 for doubling (direction 1), and 0.5 for halving (direction -1). */
function twofold(direction: number): number {
  return Math.abs(SURE_FACTOR ** direction - 1)
}

/**
 * How far the value may move by chance: by the test on samples, or else as far as the two error bars overlap. Undefined
 * when neither side has several samples or a reported error.
 */
function chanceBoundOf(baseline: Metric, current: Metric, test: SampleTest): CriticalValue | undefined {
  if (baseline.samples.length > 1 || current.samples.length > 1) return test.compare(baseline.samples, current.samples)
  const errorBars = (baseline.spread ?? 0) + (current.spread ?? 0)
  return errorBars > 0 ? (_, direction) => baseline.samples[0]! + direction * errorBars : undefined
}

function limitsAround(was: number, sign: number, scatter: CriticalValue | undefined, sources: NoiseSources): Limits {
  return {
    expected: was,
    limit: scatter?.(sources.falseAlarmRateEach, sign) ?? was,
    doubt: scatter?.(sources.falseAlarmRate, sign) ?? was,
    gain: scatter?.(sources.falseAlarmRateEach, -sign) ?? was,
  }
}

function hardwareLimit({ match, sign }: Series, was: number, { hardware }: NoiseSources): number {
  const allowance = hardware.get(match.leg)
  return allowance !== undefined && was > 0 ? was * allowance ** sign : sign * Infinity
}

function referenceFactor(series: Series): number {
  if (series.metric.reference === undefined || !followsMachine(series)) return 1
  const factor = referenceOf(series.metric) / referenceOf(series.baseline!.metric)
  return factor > 0 && factor < Infinity ? factor : 1
}
