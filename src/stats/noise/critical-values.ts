// Turns the false-alarm rate into critical values: how many standard deviations a change must be. Real noise is far
// from Gaussian, so they come from power laws fitted to real histories, not from a t distribution.
import { clamp, countValues, quantileOf } from '../series.ts'
import type { CleanLeg } from './excursions.ts'
import type { Neighbours, PerRun } from './neighbours.ts'
import { deviationWithout, type Fit } from './regression.ts'
import type { SuiteFit } from './suite.ts'

/**
 * A power law for a number that grows as the false-alarm rate falls and as the history shortens. `applyLaw` has the
 * formula.
 */
interface Law {
  /** The number at the fitted rate, after a long history. */
  value: number
  /** Halving the rate multiplies the number by 2 to this power. */
  ratePower: number
  /** After `n` runs of history, the number is larger by the share `short / n`. */
  short: number
}

/** The false-alarm rate at which a law gives its `value`. */
const FITTED_RATE = 0.02
/** A metric's critical value, as a multiple of its leg's tail. */
const METRIC_LAW: Law = { value: 1.85, ratePower: 0.63, short: 0.6 }
const SUITE_LAW: Law = { value: 2.8, ratePower: 0.33, short: 3.5 }
/**
 * The factor on the height of a ceiling (see excursions.ts). A spike past a ceiling is a false alarm too, so ceilings
 * must also follow the rate.
 */
const CEILING_LAW: Law = { value: 0.9, ratePower: 0.5, short: 2.5 }
/**
 * A leg's tail is the score that noise tends to reach in it: a `quantile` of the worst score of each base-branch run,
 * with an allowance for `unseen` spikes. The tail grows with the number of gating metrics to the power `countPower`.
 * That number is capped at `largestCount`, the largest suite that was fitted, so that a huge suite can still fail.
 */
const LEG_TAIL = { quantile: 0.8, unseen: 3, countPower: 0.15, largestCount: 250 }
/**
 * A run spiked if its worst score is above `score`, which Gaussian noise never gives. Most legs spike within `runs`
 * runs.
 */
const SPIKE = { score: 6, runs: 60 }
/**
 * When two measurements must both fail, each is held to the false-alarm rate to this `power`. With only `halvedAt` runs
 * of history, that rate is halved.
 */
const EACH_OF_TWO = { power: 0.46, halvedAt: 7 }

/** Everything that one leg's history says, before any false-alarm rate is applied. */
export interface Model {
  /** The runs that were learned from. */
  leg: CleanLeg
  neighbours: PerRun<Neighbours>
  fits: Fit[]
  /** The factor, at least 1, by which an unfamiliar machine widens the noise of a run's timings. */
  inflation: PerRun<number>
  /** The noise of the suite's speed. Absent when there are too few timings to tell the machine from the cases. */
  suite: SuiteFit | undefined
}

/** The critical values of one leg at one false-alarm rate. */
export interface LegCritical {
  metric: number
  /** NaN when the model has no suite. */
  suite: number
  /** The factor, at least 1, on the height of a metric's ceiling. */
  ceiling: number
}

/**
 * The critical values for one measurement, and the lower values that are enough when two measurements must both exceed
 * them.
 */
export interface CriticalValues {
  once: LegCritical
  twice: LegCritical
}

/** The worst that noise has done to a leg's gating metrics. A score is a studentised residual. */
interface Extremes {
  metrics: number
  /** The worst score of each base-branch run that has any, and at least 0. */
  worst: number[]
}

/**
 * The critical values of each leg. The legs run on separate machines, so their false alarms add up, and each leg gets a
 * share of the rate.
 */
export function criticalValuesOf(models: Model[], falseAlarmRate: number): CriticalValues[] {
  const extremes = models.map(extremesOf)
  const gating = extremes.filter(({ metrics }) => metrics > 0)
  const legs = Math.max(1, gating.length)
  const shares = sharesOf(gating)
  const suites = Math.max(1, models.filter(({ suite }) => suite?.gating).length)
  return models.map(({ leg, suite }, i) => {
    const runs = leg.history.length
    const tail = tailOf(extremes[i]!)
    const at = (rate: number): LegCritical => ({
      metric: tail * applyLaw(METRIC_LAW, rate / shares, runs),
      suite: suite ? applyLaw(SUITE_LAW, rate / suites, countValues(suite.residuals)) : NaN,
      ceiling: Math.max(1, applyLaw(CEILING_LAW, rate / legs, runs)),
    })
    return { once: at(falseAlarmRate), twice: at(rateForEachOfTwo(falseAlarmRate, runs)) }
  })
}

function applyLaw({ value, ratePower, short }: Law, rate: number, runs: number): number {
  return value * (FITTED_RATE / rate) ** ratePower * (1 + short / runs)
}

function tailOf({ metrics, worst }: Extremes): number {
  const { quantile, unseen, countPower, largestCount } = LEG_TAIL
  return Math.hypot(quantileOf(worst, quantile), unseen) * clamp(metrics, 1, largestCount) ** countPower
}

/**
 * The number of shares that the metrics' false-alarm rate is divided into: one for each leg (Bonferroni's correction).
 * A matrix that has run for long with hardly a spike needs fewer shares: the number of typical legs that would have
 * given its spikes, and one spike more.
 */
function sharesOf(legs: Extremes[]): number {
  const scores = legs.flatMap(({ worst }) => worst)
  const spikes = scores.filter((score) => score > SPIKE.score).length
  const spikyShare = Math.min(1, ((spikes + 1) * SPIKE.runs) / scores.length)
  return Math.max(1, legs.length * spikyShare)
}

/**
 * The false-alarm rate for each of two measurements. They share one history and its errors, so the shorter the history
 * is, the less the second measurement adds.
 */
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
  return { metrics: gating.length, worst: worst.filter(Number.isFinite).map((score) => Math.max(0, score)) }
}
