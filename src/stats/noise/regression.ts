// Nearest-neighbour regression. Each base-branch run is predicted from the other base-branch runs (leave-one-out), just
// as the pull request's run is predicted from all of them. The residuals are the metric's noise.
import { clamp, countValues, medianOf } from '../series.ts'
import type { Neighbours, PerRun } from './neighbours.ts'
import { FEWEST_VALUES, type ScaledMetric } from './scale.ts'

/** The weight of a residual in the variance of the opposite side: a lucky run says little about unlucky runs. */
const OTHER_SIDE = 0.2
/**
 * The largest residual counts as at most this many standard deviations of the rest, so that one spike cannot hide later
 * regressions.
 */
const SPIKE_LIMIT = 6
/**
 * An outlier is a residual of at least `size` that holds this `share` of the sum of squares, in a history of at least
 * `runs`.
 */
const OUTLIER = { size: 0.3, share: 0.7, runs: 8 }
/**
 * The floor under a timing's standard deviation, since a few values can agree by luck. It has two parts: `least`, and
 * `short` divided by the number of runs.
 */
const TIMING_FLOOR = { least: 0.005, short: 0.05 }
/**
 * The share of a timing's floor that memory, counts and scores get. It was set by simulation, since the real histories
 * hold only timings.
 */
const UNTIMED_SHARE = 0.25
/** A short history also borrows this multiple of the suite's typical noise, divided by the number of runs. */
const POOLED_NOISE = 2

/** A side of the noise: 1 is towards worse, -1 towards better. Noise is skewed, so each side has its own variance. */
export type NoiseSide = 1 | -1

/** What the regression learned of one metric. */
export interface Fit {
  metric: ScaledMetric
  /** The base-branch run that is far from all the other runs, or -1 if none is. */
  outlier: number
  /** For each base-branch run, how much worse it was than predicted. */
  residuals: number[]
  worseSquares: Squares
  worseVariance: number
  betterVariance: number
  /** The variance to allow however small the residuals are. */
  floor: number
}

/** The squared residuals, as they count for one side. */
interface Squares {
  count: number
  sum: number
  largest: number
  /** Whether the largest residual lies on the opposite side. */
  largestOpposite: boolean
}

export function fitMetrics(metrics: ScaledMetric[], neighbours: PerRun<Neighbours>): Fit[] {
  const fits = metrics.map((metric) => fitMetric(metric, neighbours.past))
  const typicalNoise = (timing: boolean): number =>
    Math.sqrt(medianOf(fits.filter(({ metric }) => metric.timing === timing).map((fit) => fit.worseVariance)))
  const [ofTimings, ofOthers] = [typicalNoise(true), typicalNoise(false)]
  for (const fit of fits) {
    fit.floor += ((POOLED_NOISE * (fit.metric.timing ? ofTimings : ofOthers)) / fit.worseSquares.count) ** 2
  }
  return fits
}

/**
 * Predicts a metric from a run's neighbours. `usual` is the weighted mean in the neighbours that have the metric, and
 * `slowdown` is how much slower than those neighbours the machine was.
 */
export function predict(
  { metric, outlier }: Pick<Fit, 'metric' | 'outlier'>,
  { weights, offsets }: Neighbours,
): { usual: number; slowdown: number } {
  const { past, followsMachine } = metric
  let values = 0
  let slowdowns = 0
  let total = 0
  for (let run = 0; run < past.length; run++) {
    const value = past[run]!
    if (Number.isNaN(value)) continue
    // Squaring an outlier's weight makes it count only for the runs that are very near to it.
    const weight = run === outlier ? weights[run]! ** 2 : weights[run]!
    values += weight * value
    slowdowns += weight * offsets[run]!
    total += weight
  }
  return { usual: values / total, slowdown: followsMachine ? slowdowns / total : 0 }
}

export function residualOf(value: number, fit: Pick<Fit, 'metric' | 'outlier'>, neighbours: Neighbours): number {
  const { usual, slowdown } = predict(fit, neighbours)
  return value - usual - slowdown
}

/** The standard deviation of the metric's noise on one side. */
export function noiseDeviationOf(fit: Fit, side: NoiseSide): number {
  return Math.sqrt((side > 0 ? fit.worseVariance : fit.betterVariance) + fit.floor)
}

/** The worse side's standard deviation without one base-branch run, for studentising that run's residual. */
export function deviationWithout({ residuals, worseSquares, worseVariance, floor }: Fit, run: number): number {
  const { count, sum } = worseSquares
  const rest = clamp(sum - squareOf(residuals[run]!, 1), 0, worseVariance * count)
  return Math.sqrt(rest / (count - 1) + floor)
}

function fitMetric(metric: ScaledMetric, neighbours: Neighbours[]): Fit {
  const plain = residualsOf(metric, -1, neighbours)
  const outlier = outlierOf(plain)
  const residuals = withoutLoneHardware(outlier < 0 ? plain : residualsOf(metric, outlier, neighbours), neighbours)
  const varianceOf = (squares: Squares): number => {
    if (outlier >= 0 && squares.largestOpposite) return winsorisedVariance(squares, OTHER_SIDE * SPIKE_LIMIT)
    // Where the machine's speed is not taken out, a spike may be a kind of runner that will come again.
    if (metric.timing && !metric.followsMachine) return squares.sum / squares.count
    return winsorisedVariance(squares, SPIKE_LIMIT)
  }
  const worseSquares = squaresOf(residuals, 1)
  const timingFloor = TIMING_FLOOR.least ** 2 + (TIMING_FLOOR.short / worseSquares.count) ** 2
  return {
    metric,
    outlier,
    residuals,
    worseSquares,
    worseVariance: varianceOf(worseSquares),
    betterVariance: varianceOf(squaresOf(residuals, -1)),
    floor: timingFloor * (metric.timing ? 1 : UNTIMED_SHARE ** 2) + metric.hiddenNoise ** 2,
  }
}

function residualsOf(metric: ScaledMetric, outlier: number, neighbours: Neighbours[]): number[] {
  const { past, followsMachine } = metric
  if (outlier >= 0 || countValues(past) < past.length) {
    const fit = { metric, outlier }
    return past.map((value, run) => residualOf(value, fit, neighbours[run]!))
  }
  // The same sum as in `predict`, for weights that need no adjusting. This loop is most of the model's work.
  const residuals = past.slice()
  for (let run = 0; run < past.length; run++) {
    const { weights, slowdown } = neighbours[run]!
    let usual = 0
    for (let other = 0; other < past.length; other++) usual += weights[other]! * past[other]!
    residuals[run] = past[run]! - usual - (followsMachine ? slowdown : 0)
  }
  return residuals
}

/** The run whose squared residual is most of the sum of squares, or -1 if there is none. */
function outlierOf(residuals: number[]): number {
  let sum = 0
  let largest = OUTLIER.size ** 2
  let outlier = -1
  for (let run = 0; run < residuals.length; run++) {
    const square = residuals[run]! ** 2 || 0
    sum += square
    if (square <= largest) continue
    largest = square
    outlier = run
  }
  return largest > OUTLIER.share * sum && countValues(residuals) >= OUTLIER.runs ? outlier : -1
}

/**
 * Replaces with a gap the residual of a run that is alone on its hardware, since that residual shows the hardware and
 * not noise. Nothing is replaced if too few residuals would remain.
 */
export function withoutLoneHardware(residuals: number[], neighbours: Neighbours[]): number[] {
  if (!neighbours.some(({ alone }) => alone)) return residuals
  const rest = residuals.map((residual, run) => (neighbours[run]!.alone ? NaN : residual))
  return countValues(rest) >= FEWEST_VALUES ? rest : residuals
}

/**
 * The sum of squares for one side. Squares keep the effect of outliers. A median would ignore the rarer kinds of
 * runner, and then blame every run on one of them.
 */
export function squaresOf(residuals: number[], side: NoiseSide): Squares {
  const squares = { count: 0, sum: 0, largest: 0, largestOpposite: false }
  for (let run = 0; run < residuals.length; run++) {
    const residual = residuals[run]!
    if (Number.isNaN(residual)) continue
    const square = squareOf(residual, side)
    squares.count++
    squares.sum += square
    if (square <= squares.largest) continue
    squares.largest = square
    squares.largestOpposite = side * residual < 0
  }
  return squares
}

function squareOf(residual: number, side: NoiseSide): number {
  return (side * residual > 0 ? residual : OTHER_SIDE * residual) ** 2
}

/** The Winsorised variance: the largest residual is cut to `most` standard deviations of the rest. */
function winsorisedVariance({ count, sum, largest }: Squares, most: number): number {
  const rest = sum - largest
  const usual = rest / (count - 1) + (TIMING_FLOOR.least + TIMING_FLOOR.short / count) ** 2
  return (rest + Math.min(largest, most ** 2 * usual)) / count
}
