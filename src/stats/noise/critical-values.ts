// Turns the false-alarm rate into critical values: how many standard deviations a change must be. Real noise is far
// from Gaussian, so they come from power laws fitted to real histories, not from a t distribution.
import { clamp, countOf, quantileOf } from '../series.ts'
import type { CleanLeg } from './excursions.ts'
import type { Neighbours, PerRun } from './neighbours.ts'
import { deviationWithout, type Fit } from './regression.ts'
import type { SuiteFit } from './suite.ts'

/** A number that grows as the false-alarm rate falls, and as the history shortens. */
interface Law {
  /** The number at the fitted rate, after a long history. */
  value: number
  /** Half the rate makes it 2 to this power times larger. */
  ratePower: number
  /** It is larger by this share, divided by the number of runs. */
  short: number
}

/** The false-alarm rate at which a law gives its `value`. */
const FITTED_RATE = 0.02
/** A metric's critical value, as a multiple of its leg's tail. */
const METRIC_LAW: Law = { value: 1.85, ratePower: 0.63, short: 0.6 }
const SUITE_LAW: Law = { value: 2.8, ratePower: 0.33, short: 3.5 }
/** The factor on the height of a ceiling. A spike past a ceiling is a false alarm too, so the ceilings keep the rate. */
const CEILING_LAW: Law = { value: 0.9, ratePower: 0.5, short: 2.5 }
/**
 * A leg's tail is this quantile of its base-branch runs' worst scores, with an allowance for spikes not yet seen. It
 * grows by a power of the number of gating metrics, up to the largest suite that was fitted, lest a huge one go blind.
 */
const TAIL = { quantile: 0.8, unseen: 3, countPower: 0.15, largestCount: 250 }
/** A run spiked if its worst score is above `score`, which Gaussian noise never gives. Most legs do within `runs`. */
const SPIKE = { score: 6, runs: 60 }
/** Each of two measurements is held to this power of the rate, and to half of that with `halvedAt` runs of history. */
const EACH_OF_TWO = { power: 0.46, halvedAt: 7 }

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

/** The worst that noise has done to a leg's gating metrics. A score is a studentised residual. */
interface Extremes {
  metrics: number
  /** The worst score of each base-branch run that has any, and at least 0. */
  worst: number[]
}

/** For each leg. The legs run on separate machines, so their false alarms add up, and each gets a share of the rate. */
export function criticalValuesOf(models: Model[], falseAlarmRate: number): CriticalValues[] {
  const extremes = models.map(extremesOf)
  const gating = extremes.filter(({ metrics }) => metrics > 0)
  const legs = Math.max(1, gating.length)
  const shares = sharesOf(gating)
  const suites = Math.max(1, models.filter(({ suite }) => suite?.gating).length)
  return models.map(({ leg, suite }, i) => {
    const runs = leg.history.length
    const tail = tailOf(extremes[i]!)
    const at = (rate: number): Critical => ({
      metric: tail * valueAt(METRIC_LAW, rate / shares, runs),
      suite: suite ? valueAt(SUITE_LAW, rate / suites, countOf(suite.residuals)) : NaN,
      ceiling: Math.max(1, valueAt(CEILING_LAW, rate / legs, runs)),
    })
    return { once: at(falseAlarmRate), twice: at(rateForEachOfTwo(falseAlarmRate, runs)) }
  })
}

function valueAt({ value, ratePower, short }: Law, rate: number, runs: number): number {
  return value * (FITTED_RATE / rate) ** ratePower * (1 + short / runs)
}

function tailOf({ metrics, worst }: Extremes): number {
  const { quantile, unseen, countPower, largestCount } = TAIL
  return Math.hypot(quantileOf(worst, quantile), unseen) * clamp(metrics, 1, largestCount) ** countPower
}

/**
 * Into how many shares the metrics' rate is divided: one for each leg (Bonferroni). A matrix that has run long with
 * hardly a spike needs fewer: as many as the legs that would have given its spikes, and one spike more.
 */
function sharesOf(legs: Extremes[]): number {
  const scores = legs.flatMap(({ worst }) => worst)
  const spikes = scores.filter((score) => score > SPIKE.score).length
  const spikyShare = Math.min(1, ((spikes + 1) * SPIKE.runs) / scores.length)
  return Math.max(1, legs.length * spikyShare)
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
  return { metrics: gating.length, worst: worst.filter(Number.isFinite).map((score) => Math.max(0, score)) }
}
