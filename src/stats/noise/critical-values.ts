// Turns the false-alarm rate into critical values: how many standard deviations a change must be. Real noise is far
// from Gaussian, so they come from power laws fitted to real histories, not from a t distribution.
import { clamp, countOf, quantileOf } from '../series.ts'
import type { CleanLeg } from './excursions.ts'
import type { Neighbours, PerRun } from './neighbours.ts'
import { deviationWithout, type Fit } from './regression.ts'
import type { SuiteFit } from './suite.ts'

/** The false-alarm rate at which the laws below were fitted. */
const FITTED_RATE = 0.02
/**
 * At that rate, a metric's critical value is `multiple` times the history's tail. It grows as the rate falls, and with
 * the number of gating metrics, by these powers.
 */
const METRIC_LAW = { multiple: 1.58, ratePower: 0.54, countPower: 0.15 }
/** The largest suite that was fitted. Beyond it only the tail raises the critical value, lest a huge suite go blind. */
const LARGEST_COUNT = 250
/** The tail is this quantile of the base-branch runs' worst scores, with an allowance for spikes not yet seen. */
const TAIL = { quantile: 0.8, unseen: 4 }
/** The suite's critical value at the fitted rate, its power, and an added share, divided by the number of runs. */
const SUITE_LAW = { value: 2.8, ratePower: 0.33, short: 2 }
/** Below the fitted rate, as each leg of a matrix is, the ceilings rise by this power. Else their alarms would add up. */
const CEILING_POWER = 0.25
/** Each of two measurements is held to this power of the rate, and to half of that with `halvedAt` runs of history. */
const EACH_OF_TWO = { power: 0.44, halvedAt: 7 }

/** Everything that one leg's history says, before any false-alarm rate is applied. */
export interface Model {
  /** The runs that were learned from. */
  leg: CleanLeg
  neighbours: PerRun<Neighbours>
  fits: Fit[]
  /** The factor, at least 1, by which an unfamiliar machine widens the noise of a run's timings. */
  inflation: PerRun<number>
  /** Absent when there are too few timings to tell the machine from the cases. */
  suite: SuiteFit | undefined
}

export interface Critical {
  metric: number
  /** NaN when the model has no suite. */
  suite: number
  /** The factor, at least 1, on the height of a metric's ceiling. */
  ceiling: number
}

/** For one measurement, and the lower ones that are enough when two measurements must both pass them. */
export interface CriticalValues {
  once: Critical
  twice: Critical
}

/** The worst that noise has done to some gating metrics. A score is a studentised residual. */
interface Extremes {
  metrics: number
  /** The worst score of each base-branch run, latest first; -Infinity where it has none. */
  worstByAge: number[]
}

/**
 * For each leg; all share one rate. A leg may take an equal share of it (Bonferroni) or the critical value of all legs
 * as one suite, whichever is lower: the first spares a quiet leg the spikes of a noisy one, and the second spares a
 * wide and steady matrix.
 */
export function criticalValuesOf(models: Model[], falseAlarmRate: number): CriticalValues[] {
  const extremes = models.map(extremesOf)
  const pooled = extremes.reduce(pool, { metrics: 0, worstByAge: [] })
  const legs = Math.max(1, extremes.filter(({ metrics }) => metrics > 0).length)
  const suites = Math.max(1, models.filter(({ suite }) => suite?.gating).length)
  return models.map(({ suite }, leg) => {
    const own = extremes[leg]!
    const at = (rate: number): Critical => ({
      metric: Math.min(forMetric(own, rate / legs), forMetric(pooled, rate)),
      suite: suite ? forSuite(suite, rate / suites) : NaN,
      ceiling: Math.max(1, (FITTED_RATE * legs) / rate) ** CEILING_POWER,
    })
    return { once: at(falseAlarmRate), twice: at(rateForEachOfTwo(falseAlarmRate, own.worstByAge.length)) }
  })
}

/** Real noise has tails like a power law's. This follows them out from the history's own bad runs. */
function forMetric({ metrics, worstByAge }: Extremes, rate: number): number {
  const { multiple, countPower, ratePower } = METRIC_LAW
  const worst = worstByAge.filter(Number.isFinite).map((score) => Math.max(0, score))
  const tail = Math.hypot(quantileOf(worst, TAIL.quantile), TAIL.unseen)
  return multiple * tail * clamp(metrics, 1, LARGEST_COUNT) ** countPower * (FITTED_RATE / rate) ** ratePower
}

function forSuite({ residuals }: SuiteFit, rate: number): number {
  return SUITE_LAW.value * (FITTED_RATE / rate) ** SUITE_LAW.ratePower * (1 + SUITE_LAW.short / countOf(residuals))
}

/** Two measurements share one history, and so its errors: the shorter it is, the less the second one adds. */
function rateForEachOfTwo(rate: number, runs: number): number {
  return Math.max(rate, (rate ** EACH_OF_TWO.power * runs) / (runs + EACH_OF_TWO.halvedAt))
}

function extremesOf({ fits, inflation }: Model): Extremes {
  const gating = fits.filter(({ metric }) => metric.gating)
  const worst = inflation.past.map(() => -Infinity)
  for (const fit of gating) {
    for (let run = 0; run < worst.length; run++) {
      const score = fit.residuals[run]! / (deviationWithout(fit, run) * (fit.metric.timing ? inflation.past[run]! : 1))
      if (score > worst[run]!) worst[run] = score
    }
  }
  return { metrics: gating.length, worstByAge: worst.toReversed() }
}

function pool(a: Extremes, b: Extremes): Extremes {
  const length = Math.max(a.worstByAge.length, b.worstByAge.length)
  return {
    metrics: a.metrics + b.metrics,
    worstByAge: Array.from({ length }, (_, age) =>
      Math.max(a.worstByAge[age] ?? -Infinity, b.worstByAge[age] ?? -Infinity),
    ),
  }
}
