// What the machine does to all of a run's timings: how unfamiliar its pattern is, and how far its speed strays.
import { countOf, latestOf, medianOf, present } from '../series.ts'
import type { Neighbours, PerRun } from './neighbours.ts'
import { FEWEST_IN_PANEL } from './panel.ts'
import {
  deviationOf,
  deviationWithout,
  type Fit,
  residualOf,
  type Side,
  squaresOf,
  withoutLoneHardware,
} from './regression.ts'
import { FEWEST_VALUES, type ScaledMetric } from './scale.ts'

/** The standard deviation always allowed to the suite's speed, and a further one divided by the number of runs. */
const SUITE_FLOOR = { least: 0.022, short: 0.08 }
/**
 * A timing's surprise is how far it is from its prediction, in standard deviations. These are the most that counts for
 * a fast timing and for a slow one, and the mean on a familiar machine.
 */
const SURPRISE = { fast: 4, slow: 0.5, usual: 0.4 }
/** This many timings of usual surprise are added to the panel's, to steady a small one. */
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
 * has not seen, timings land on both sides of their predictions. A regression only makes them slower, so it is mostly
 * the unexpectedly fast ones that count.
 */
export function inflationOf(panel: Fit[], neighbours: PerRun<Neighbours>): PerRun<number> {
  return {
    past: neighbours.past.map(({ slowdown }, run) =>
      inflationFrom(panel.map((fit) => surpriseOf(fit.residuals[run]!, slowdown, deviationWithout(fit, run)))),
    ),
    now: neighbours.now.map((near, measurement) => {
      const residual = (fit: Fit): number => residualOf(fit.metric.now[measurement]!, fit, near)
      return inflationFrom(panel.map((fit) => surpriseOf(residual(fit), near.slowdown, deviationOf(fit, 1))))
    }),
  }
}

/** Undefined when too few runs measured enough of the panel. */
export function fitSuite(
  panel: ScaledMetric[],
  neighbours: PerRun<Neighbours>,
  inflation: PerRun<number>,
  levelNoise: number,
): SuiteFit | undefined {
  const all = neighbours.past.map(({ slowdown }, run) =>
    countOf(panel.map(({ past }) => past[run]!)) >= FEWEST_IN_PANEL ? slowdown / inflation.past[run]! : NaN,
  )
  const residuals = withoutLoneHardware(all, neighbours.past)
  const runs = countOf(residuals)
  if (runs < FEWEST_VALUES) return undefined
  const floor = SUITE_FLOOR.least ** 2 + (SUITE_FLOOR.short / runs) ** 2 + levelNoise ** 2
  const referenceShift = neighbours.now.map((_, measurement) =>
    medianOf(panel.map((metric) => metric.referenceShift?.[measurement] ?? NaN)),
  )
  return { gating: panel[0]!.gating, referenceShift, residuals, baseline: latestOf(all), floor }
}

export function suiteDeviationOf({ residuals, floor }: SuiteFit, side: Side): number {
  const { sum, count } = squaresOf(residuals, side)
  return Math.sqrt(sum / count + floor)
}

function surpriseOf(residual: number, slowdown: number, deviation: number): number {
  // A slow timing reaches its most at two standard deviations.
  if (residual > 0) return SURPRISE.slow * Math.min(residual / deviation / 2, 1)
  // A timing at its usual value is no surprise, however much the others slowed.
  return Math.min(-residual / deviation, Math.abs(residual + slowdown) / deviation, SURPRISE.fast)
}

/** The mean surprise over the usual one, and at least 1. */
function inflationFrom(surprises: number[]): number {
  const relative = present(surprises).map((surprise) => surprise / SURPRISE.usual)
  const mean = relative.reduce((sum, surprise) => sum + surprise, PRIOR_TIMINGS) / (relative.length + PRIOR_TIMINGS)
  return Math.max(1, mean)
}
