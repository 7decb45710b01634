// What the machine does to all of a run's timings: how unfamiliar its pattern is, and how far its speed strays.
import { countValues, latestOf, medianOf, withoutGaps } from '../series.ts'
import type { Neighbours, PerRun } from './neighbours.ts'
import { FEWEST_IN_PANEL } from './panel.ts'
import {
  noiseDeviationOf,
  deviationWithout,
  type Fit,
  residualOf,
  type NoiseSide,
  squaresOf,
  withoutLoneHardware,
} from './regression.ts'
import { FEWEST_VALUES, type ScaledMetric } from './scale.ts'

/**
 * The floor under the standard deviation of the suite's speed. It has two parts: `least`, and `short` divided by the
 * number of runs.
 */
const SUITE_FLOOR = { least: 0.022, short: 0.08 }
/**
 * A timing's surprise is its distance from its prediction, in standard deviations. It is capped at `fast` for a timing
 * that is faster than predicted, and at `slow` for a slower one. `usual` is its mean on a familiar machine.
 */
const SURPRISE = { fast: 4, slow: 0.5, usual: 0.4 }
/** A prior of this many timings with the usual surprise, which steadies the mean of a small panel. */
const PRIOR_TIMINGS = 4

/** The noise in the speed of all timings together. */
export interface SuiteFit {
  gating: boolean
  /** For each measurement, the median change that the references account for; 0 if there are none. */
  referenceShift: number[]
  /** For each base-branch run, how much slower it was than its neighbours. */
  residuals: number[]
  /** The latest run that measured the suite. */
  baseline: number
  /** The variance to allow however small the residuals are. */
  floor: number
}

/**
 * For each run, the factor (at least 1) by which to widen the noise of its timings. On a kind of machine that history
 * has not seen, timings land on both sides of their predictions. A regression only makes timings slower, so it is
 * mostly the unexpectedly fast timings that count.
 */
export function inflationOf(panel: Fit[], neighbours: PerRun<Neighbours>): PerRun<number> {
  return {
    past: neighbours.past.map(({ slowdown }, run) =>
      inflationFrom(panel.map((fit) => surpriseOf(fit.residuals[run]!, slowdown, deviationWithout(fit, run)))),
    ),
    now: neighbours.now.map((near, measurement) => {
      const residual = (fit: Fit): number => residualOf(fit.metric.now[measurement]!, fit, near)
      return inflationFrom(panel.map((fit) => surpriseOf(residual(fit), near.slowdown, noiseDeviationOf(fit, 1))))
    }),
  }
}

/** Fits the noise of the suite's speed. Undefined when too few runs measured enough of the panel. */
export function fitSuite(
  panel: ScaledMetric[],
  neighbours: PerRun<Neighbours>,
  inflation: PerRun<number>,
  levelNoise: number,
): SuiteFit | undefined {
  const all = neighbours.past.map(({ slowdown }, run) =>
    countValues(panel.map(({ past }) => past[run]!)) >= FEWEST_IN_PANEL ? slowdown / inflation.past[run]! : NaN,
  )
  const residuals = withoutLoneHardware(all, neighbours.past)
  const runs = countValues(residuals)
  if (runs < FEWEST_VALUES) return undefined
  const floor = SUITE_FLOOR.least ** 2 + (SUITE_FLOOR.short / runs) ** 2 + levelNoise ** 2
  const referenceShift = neighbours.now.map((_, measurement) =>
    medianOf(panel.map((metric) => metric.referenceShift?.[measurement] ?? NaN)),
  )
  return { gating: panel[0]!.gating, referenceShift, residuals, baseline: latestOf(all), floor }
}

export function suiteDeviationOf({ residuals, floor }: SuiteFit, side: NoiseSide): number {
  const { sum, count } = squaresOf(residuals, side)
  return Math.sqrt(sum / count + floor)
}

function surpriseOf(residual: number, slowdown: number, deviation: number): number {
  // A slow timing reaches its cap at two standard deviations.
  if (residual > 0) return SURPRISE.slow * Math.min(residual / deviation / 2, 1)
  // A timing at its usual value is no surprise, however much the other timings slowed.
  return Math.min(-residual / deviation, Math.abs(residual + slowdown) / deviation, SURPRISE.fast)
}

/** The mean surprise divided by the usual surprise, and at least 1. */
function inflationFrom(surprises: number[]): number {
  const relative = withoutGaps(surprises).map((surprise) => surprise / SURPRISE.usual)
  const mean = relative.reduce((sum, surprise) => sum + surprise, PRIOR_TIMINGS) / (relative.length + PRIOR_TIMINGS)
  return Math.max(1, mean)
}
