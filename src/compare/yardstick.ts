// Chooses what a change is measured against: the best evidence there is about the metric's noise.
import type { Row } from '../model/report.ts'
import type { Metric } from '../model/run.ts'
import { isTiming } from '../model/units.ts'
import { isExactCount } from '../words/metric-names.ts'
import {
  FEWEST_RUNS,
  FEWEST_SAMPLES,
  FINE_THRESHOLD,
  SAME_MACHINE_THRESHOLD,
  SCORE_THRESHOLD,
  SURE_FACTOR,
} from './defaults.ts'
import { scatterOf } from './scatter.ts'
import type { Column, Series } from './types.ts'
import { referenceOf, valueOf, wanders } from './values.ts'

/** The values that noise alone could reach, in the metric's unit. */
export interface Band {
  expected: number
  /** Worse than this is not noise. */
  limit: number
  /** Worse than this is probably not noise. */
  doubt: number
  /** Worse than this gives back a speed-up that only the baseline run shows. Known from history alone. */
  relapse?: number
  /** Better than this is not noise. */
  gain: number
}

export interface Yardstick extends Band {
  evidence: NonNullable<Row['evidence']>
  /** The default thresholds for a worsening and an improvement, as fractions of the baseline. */
  threshold: number
  gainThreshold: number
  /** How many times its baseline value the metric's reference is now; 1 when that says nothing. */
  machineFactor: number
}

export interface Circumstances {
  history: Column[]
  sameMachine: boolean
  /** The chance of a false alarm allowed to the whole comparison, and to each metric that gates. */
  falseAlarmRate: number
  falseAlarmRateEach: number
}

export function worseSign({ better }: Series): number {
  return better === 'higher' ? -1 : 1
}

export function isCounted({ exact, name, unit }: Metric): boolean {
  return exact ?? isExactCount(name, unit)
}

/** Whether the metric moves with the machine's speed. One with no unit is taken to, unless it is a count or a score. */
export function followsMachine({ metric, area }: Series): boolean {
  return area === 'speed' && (metric.unit ? isTiming(metric.unit) : !isCounted(metric))
}

/** Whether the metric has no noise: a count that has not varied, or a score that history shows to be repeatable. */
export function isExact(series: Series, baseline: Metric, history: Column[]): boolean {
  const counted = isCounted(series.metric)
  if (!counted && (series.area === 'speed' || series.metric.exact === false || series.metric.spread)) return false
  if ([baseline, series.metric].some(({ samples }) => samples.some((sample) => sample !== samples[0]))) return false
  const past = history.map(({ values }) => values[series.index]!).filter((value) => !Number.isNaN(value))
  return (counted || past.length >= FEWEST_RUNS) && !wanders(past)
}

export function yardstickFor(
  series: Series,
  baseline: Metric,
  learned: Band | undefined,
  at: Circumstances,
): Yardstick {
  if (learned) return yardstick('history', learned, FINE_THRESHOLD)
  const was = valueOf(baseline)
  const noiseless: Band = { expected: was, limit: was, doubt: was, gain: was }
  if (isExact(series, baseline, at.history)) return yardstick('exact', noiseless, FINE_THRESHOLD)

  const machineFactor = machineFactorOf(series, baseline)
  const hardLimit = series.policy.noise === 'off'
  const scatter = hardLimit ? undefined : scatterOf(baseline, series.metric)
  const sign = worseSign(series)
  const band: Band = scatter
    ? {
        expected: was,
        limit: scatter(at.falseAlarmRateEach, sign),
        doubt: scatter(at.falseAlarmRate, sign),
        gain: scatter(at.falseAlarmRateEach, -sign),
      }
    : noiseless
  const sampled = Math.min(baseline.samples.length, series.metric.samples.length) >= FEWEST_SAMPLES
  const steady = sampled && at.sameMachine
  const evidence = hardLimit ? 'threshold' : steady ? 'samples' : 'single-run'

  if (series.area === 'correctness') return yardstick(evidence, band, SCORE_THRESHOLD)
  if (steady) return yardstick(evidence, band, SAME_MACHINE_THRESHOLD, SAME_MACHINE_THRESHOLD, machineFactor)
  const [doubling, halving] = [SURE_FACTOR - 1, 1 - 1 / SURE_FACTOR]
  return sign > 0
    ? yardstick(evidence, band, doubling, halving, machineFactor)
    : yardstick(evidence, band, halving, doubling, machineFactor)
}

function yardstick(
  evidence: Yardstick['evidence'],
  { expected, limit, doubt, relapse, gain }: Band,
  threshold: number,
  gainThreshold = threshold,
  machineFactor = 1,
): Yardstick {
  return { evidence, expected, limit, doubt, relapse, gain, threshold, gainThreshold, machineFactor }
}

function machineFactorOf(series: Series, baseline: Metric): number {
  if (series.metric.reference === undefined || !followsMachine(series)) return 1
  const factor = referenceOf(series.metric) / referenceOf(baseline)
  return factor > 0 && factor < Infinity ? factor : 1
}
