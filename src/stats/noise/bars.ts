// Turns the false-alarm rate into bars: how many times its scale of noise a change must be. All legs share one budget.
import { clamp, quantileOf } from '../series.ts'
import {
  BAR,
  BAR_POWER,
  COUNT_POWER,
  FITTED_RATE,
  LARGEST_COUNT,
  LEAST_RECORD,
  RECORD_MARGIN,
  SECOND_RUN_ALLOWANCE,
  SECOND_RUN_POWER,
  SUITE_BAR,
  SUITE_BAR_ALLOWANCE,
  SUITE_BAR_POWER,
  TAIL_QUANTILE,
  UNSEEN_TAIL,
} from './constants.ts'
import { scaleWithout } from './fit.ts'
import type { Model } from './model.ts'
import type { SuiteNoise } from './suite.ts'

export interface Bars {
  metric: number
  ofSuite: (suite: SuiteNoise) => number
}

/** The bars for one measurement, and the lower ones that are enough when two measurements must both pass them. */
export interface BothBars {
  once: Bars
  twice: Bars
}

/** What the base branch shows about the worst that noise does to the gating metrics of some legs. */
interface Tail {
  metrics: number
  /** The worst score of each base-branch run, latest first; -Infinity where it has none. */
  worstByAge: number[]
}

/**
 * For each leg. It may take an equal share of the rate or the bar of all legs as one suite, whichever is lower: the
 * first spares a quiet leg the spikes of a noisy one, and the second spares a wide and steady matrix.
 */
export function barsOf(models: Model[], falseAlarmRate: number): BothBars[] {
  const tails = models.map(tailOf)
  const pooled = tails.reduce(joinTails, { metrics: 0, worstByAge: [] })
  const legs = Math.max(1, tails.filter(({ metrics }) => metrics > 0).length)
  const suites = Math.max(1, models.filter(({ suite }) => suite?.gating).length)
  return tails.map((tail) => {
    const at = (rate: number): Bars => ({
      metric: Math.min(metricBar(tail, rate / legs), metricBar(pooled, rate)),
      ofSuite: ({ runs }) =>
        SUITE_BAR * ((FITTED_RATE * suites) / rate) ** SUITE_BAR_POWER * (1 + SUITE_BAR_ALLOWANCE / runs),
    })
    return { once: at(falseAlarmRate), twice: at(rateForEachOfTwo(falseAlarmRate, tail.worstByAge.length)) }
  })
}

function metricBar({ metrics, worstByAge }: Tail, rate: number): number {
  const worst = worstByAge.filter(Number.isFinite).map((score) => Math.max(0, score))
  return Math.min(fittedBar(worst, metrics, rate), recordBar(worst, rate))
}

/** Two measurements share one history, and so its errors: the shorter it is, the less the second one adds. */
function rateForEachOfTwo(rate: number, runs: number): number {
  return Math.max(rate, (rate ** SECOND_RUN_POWER * runs) / (runs + SECOND_RUN_ALLOWANCE))
}

/** Real noise has tails like a power law's. This follows them out from the history's own bad runs. */
function fittedBar(worst: number[], metrics: number, rate: number): number {
  const tail = Math.hypot(quantileOf(worst, TAIL_QUANTILE), UNSEEN_TAIL)
  return BAR * tail * clamp(metrics, 1, LARGEST_COUNT) ** COUNT_POWER * (FITTED_RATE / rate) ** BAR_POWER
}

/**
 * Whatever the noise, one run in n + 1 beats the record of n others, and even with such tails only one in k squared of
 * those beats it k times over. So a long history that has never spiked earns a lower bar.
 */
function recordBar(worst: number[], rate: number): number {
  const record = Math.max(LEAST_RECORD, ...worst)
  return record * Math.max(1, RECORD_MARGIN / Math.sqrt(rate * (worst.length + 1)))
}

/** A score is a residual in scales of that metric's noise. */
function tailOf({ fits, widenings }: Model): Tail {
  const gating = fits.filter(({ track }) => track.gating)
  const worst = widenings.past.map(() => -Infinity)
  for (const fit of gating) {
    for (let run = 0; run < worst.length; run++) {
      const widening = fit.track.timing ? widenings.past[run]! : 1
      const score = fit.residuals[run]! / (scaleWithout(fit, run) * widening)
      if (score > worst[run]!) worst[run] = score
    }
  }
  return { metrics: gating.length, worstByAge: worst.toReversed() }
}

function joinTails(a: Tail, b: Tail): Tail {
  const length = Math.max(a.worstByAge.length, b.worstByAge.length)
  return {
    metrics: a.metrics + b.metrics,
    worstByAge: Array.from({ length }, (_, age) =>
      Math.max(a.worstByAge[age] ?? -Infinity, b.worstByAge[age] ?? -Infinity),
    ),
  }
}
