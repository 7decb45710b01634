// Puts every metric on the common scale, on which higher is worse and 0.01 is about 1%.
import { clamp, countValues, jitterOf, latestOf, medianOf, minus, withoutGaps } from '../series.ts'

/** A metric with fewer base-branch values than this is not learned. */
export const FEWEST_VALUES = 3
/**
 * A series is judged in another way, such as by its ratio to its reference, if that leaves less than this share of its
 * jitter.
 */
export const STEADIER = 0.5
/** A series in which more than this share of the values repeat an earlier one is coarse. */
const TIED_SHARE = 0.3
/** The units that timers round to, in seconds. A tick is the smallest step that a coarse series can take. */
const TIMER_UNITS = [1e-3, 1e-6, 1e-9]
/** How far a value may be from a whole number of ticks through floating-point error. */
const TICK_TOLERANCE = 1e-6
/** A series whose values are under this many ticks gets a linear scale, since logarithms would distort it. */
const FEW_TICKS = 8
/** The share of a tick that counts as noise, in a series that flips between ticks. */
const TICK_NOISE = 0.4

/**
 * The metrics that share a machine in every run: one variant, or one shard. Each table has a row for each run and a
 * column for each metric. Values are in the metrics' own units, with NaN for a gap.
 */
export interface NoiseLeg {
  /** Base-branch runs, oldest first, ending with the baseline. */
  history: Float64Array[]
  /** The pull request's first measurement, then any further ones. */
  measurements: Float64Array[]
  /** The metrics' references, in the same two tables. Absent when no metric has one. */
  references?: { history: Float64Array[]; measurements: Float64Array[] }
  /** For each run, a number that is equal for equal recorded hardware; 0 when none was recorded. */
  hardware: { history: number[]; measurements: number[] }
  /** For each metric, a number that is equal for the metrics of one case. A case's metrics are next to each other. */
  cases: Int32Array
  /** For each metric: 1 if a higher value is worse, -1 if it is better. */
  worse: Int8Array
  /** For each metric: 1 for a time or a rate, which moves with the machine; 0 for memory, counts and scores. */
  timing: Uint8Array
  /** For each metric: 1 if it can fail the check, and so spends false-alarm budget. */
  gating: Uint8Array
}

/** One metric's values on the common scale: logarithms where they suit, and otherwise shares of its largest value. */
export interface ScaledMetric {
  /** The metric's column in the leg's tables. */
  readonly index: number
  /** 1 if a higher value in its own unit is worse, -1 if it is better. */
  readonly worse: number
  readonly timing: boolean
  readonly gating: boolean
  /** Whether a run's overall speed helps to predict the metric. */
  readonly followsMachine: boolean
  /** The value, in the metric's own unit, that is 1 on a linear scale. Undefined on a logarithmic scale. */
  readonly linearUnit: number | undefined
  /** `past` has one value for each base-branch run, and `now` has one for each measurement of the pull request. */
  readonly past: readonly number[]
  readonly now: readonly number[]
  /** For each measurement, the change that the metric's reference accounts for. */
  readonly referenceShift: readonly number[] | undefined
  /**
   * For each measurement, the reference that was subtracted from `now`. Present if the metric is judged as a ratio to
   * it.
   */
  readonly divisor: readonly number[] | undefined
  /** The smallest change that the metric can show. It is 0 if the metric is finely measured. */
  readonly tick: number
  /** A standard deviation that the residuals do not show: that of a coarse timer, or of a level that is still new. */
  readonly hiddenNoise: number
}

/** The resolution of a series, in its own unit. */
interface Tick {
  size: number
  /** Whether the values have flipped by one tick. Otherwise the size is a guess from the timers' units. */
  seen: boolean
}

type Transform = Pick<ScaledMetric, 'worse' | 'linearUnit'>

/**
 * Scales the metrics that have enough history to learn from. A metric that was always zero has no scale, and is left
 * out.
 */
export function toCommonScale(leg: NoiseLeg): ScaledMetric[] {
  const table = Array.from(leg.worse, (_, index) => column(leg.history, index))
  const ticks = ticksOf(table, leg.timing)
  const metrics: ScaledMetric[] = []
  for (const [index, past] of table.entries()) {
    if (countValues(past) < FEWEST_VALUES || !past.some(Boolean)) continue
    const metric = scaleMetric(leg, index, past, ticks[index])
    metrics.push(leg.references && metric.followsMachine ? withReference(metric, leg.references) : metric)
  }
  return metrics
}

/** Converts a point on the common scale back to the metric's own unit, for the given measurement. */
export function inOwnUnit({ worse, linearUnit, divisor }: ScaledMetric, measurement: number, point: number): number {
  const value =
    linearUnit === undefined ? Math.exp(worse * (point + (divisor?.[measurement] ?? 0))) : worse * point * linearUnit
  return clamp(value, -Number.MAX_VALUE, Number.MAX_VALUE)
}

/** Scales one metric. It overwrites `past`, the metric's column of the history. */
function scaleMetric(leg: NoiseLeg, index: number, past: number[], tick: Tick | undefined): ScaledMetric {
  const worse = leg.worse[index]!
  const timing = leg.timing[index] === 1
  const latest = past[latestOf(past)]!
  const linear = past.some((value) => value <= 0) || (tick !== undefined && latest < FEW_TICKS * tick.size)
  const linearUnit = linear ? Math.max(...withoutGaps(past).map(Math.abs)) : undefined
  const tickSize = tick ? tick.size / (linearUnit ?? latest) : 0
  return {
    index,
    worse,
    timing,
    gating: leg.gating[index] === 1,
    followsMachine: timing && !linear,
    linearUnit,
    past: rescaleInPlace(past, { worse, linearUnit }),
    now: rescaleInPlace(column(leg.measurements, index), { worse, linearUnit }),
    referenceShift: undefined,
    divisor: undefined,
    tick: tickSize,
    hiddenNoise: tick?.seen ? TICK_NOISE * tickSize : 0,
  }
}

/**
 * Allows for the metric's reference, which excuses a slowdown that it shares. If the ratio of metric to reference is
 * much steadier than the metric, the ratio is judged instead.
 */
function withReference(metric: ScaledMetric, references: NonNullable<NoiseLeg['references']>): ScaledMetric {
  const past = rescaleInPlace(column(references.history, metric.index), metric)
  const now = rescaleInPlace(column(references.measurements, metric.index), metric)
  if (countValues(past) === 0) return metric
  const ratios = { past: minus(metric.past, past), now: minus(metric.now, now) }
  const complete =
    latestOf(ratios.past) === latestOf(metric.past) && countValues(ratios.now) === countValues(metric.now)
  if (
    complete &&
    countValues(ratios.past) >= FEWEST_VALUES &&
    jitterOf(ratios.past) < STEADIER * jitterOf(metric.past)
  ) {
    // A reference that became faster may itself have changed, which must not get the metric blamed.
    const baseline = past[latestOf(ratios.past)]!
    const referenceShift = now.map((value) => baseline - value)
    return { ...metric, ...ratios, referenceShift, divisor: now, followsMachine: false }
  }
  const usual = medianOf(past)
  return { ...metric, referenceShift: now.map((value) => value - usual) }
}

/** One metric's value in each run of a table. */
export function column(table: Float64Array[], index: number): number[] {
  const values = table.map(() => NaN)
  for (let run = 0; run < table.length; run++) values[run] = table[run]![index]!
  return values
}

function rescaleInPlace(values: number[], { worse, linearUnit }: Transform): number[] {
  for (let run = 0; run < values.length; run++) {
    const value = values[run]!
    if (linearUnit === undefined) values[run] = value > 0 ? worse * Math.log(value) : NaN
    else values[run] = (worse * value) / linearUnit
  }
  return values
}

/**
 * The tick of each series that often repeats a value. A coarse timer repeats itself, and so looks steadier than it is:
 * going from 3 ms to 4 ms on a millisecond timer is not a regression.
 */
function ticksOf(table: number[][], timing: Uint8Array): (Tick | undefined)[] {
  const flips = table.map(smallestFlip)
  const timer = medianOf(flips.filter((flip, metric): flip is number => Boolean(flip && timing[metric])))
  return flips.map((flip, metric) => {
    if (flip) return { size: flip, seen: true }
    if (flip === undefined || !timing[metric]) return undefined
    const series = table[metric]!
    const size = [timer, ...TIMER_UNITS].find((unit) => isMultiple(series[latestOf(series)]!, unit))
    return size === undefined ? undefined : { size, seen: false }
  })
}

/**
 * The smallest gap between the values of a coarse series; 0 if it has never gone back to an earlier value, since a
 * lasting change is no tick. Undefined for a finely measured series.
 */
function smallestFlip(series: number[]): number | undefined {
  if (!repeatsSoon(series)) return undefined
  const values = withoutGaps(series)
  const distinct = Float64Array.from(new Set(values)).sort()
  if (values.length - distinct.length <= TIED_SHARE * values.length) return undefined
  const spells = values.filter((value, run) => run === 0 || value !== values[run - 1]).length
  if (spells === distinct.length) return 0
  return Math.min(...distinct.subarray(1).map((value, below) => value - distinct[below]!))
}

/** A cheap sign of ties, which spares most series the sorting. */
function repeatsSoon(series: number[]): boolean {
  for (let run = 2; run < series.length; run++) {
    const value = series[run - 2]
    if (value === series[run - 1] || value === series[run] || series[run - 1] === series[run]) return true
  }
  return false
}

function isMultiple(value: number, unit: number): boolean {
  return Math.abs(value / unit - Math.round(value / unit)) < TICK_TOLERANCE
}
