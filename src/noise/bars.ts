// Turns the false-alarm rate into bars: how many times its scale of noise a change must be. All legs share one budget.
import {
  BAR,
  BAR_POWER,
  COUNT_POWER,
  FITTED_RATE,
  LARGEST_COUNT,
  LEAST_RECORD,
  RECORD_MARGIN,
  SECOND_RUN_POWER,
  SUITE_BAR,
  SUITE_BAR_ALLOWANCE,
  SUITE_BAR_POWER,
  TAIL_QUANTILE,
  UNSEEN_TAIL,
} from './constants.ts'
import { scaleWithout } from './fit.ts'
import type { Model } from './model.ts'
import { clamp, quantileOf } from './series.ts'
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

export function barsOf(models: Model[], falseAlarmRate: number): BothBars {
  const metrics = models.reduce((sum, { fits }) => sum + fits.filter(({ track }) => track.gating).length, 0)
  const suites = Math.max(1, models.filter(({ suite }) => suite?.gating).length)
  const worst = worstScores(models)
  const at = (rate: number): Bars => ({
    metric: Math.min(fittedBar(worst, metrics, rate), recordBar(worst, rate)),
    ofSuite: ({ runs }) =>
      SUITE_BAR * ((FITTED_RATE * suites) / rate) ** SUITE_BAR_POWER * (1 + SUITE_BAR_ALLOWANCE / runs),
  })
  return { once: at(falseAlarmRate), twice: at(falseAlarmRate ** SECOND_RUN_POWER) }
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

/** For each base-branch run, its worst residual over all legs, in scales of that metric's noise. */
function worstScores(models: Model[]): number[] {
  const runs = Math.max(0, ...models.map(({ views }) => views.past.length))
  const worstByAge = new Float64Array(runs).fill(-Infinity)
  for (const { fits, widenings } of models) {
    for (const fit of fits) {
      if (!fit.track.gating) continue
      for (let run = fit.residuals.length - 1, age = 0; run >= 0; run--, age++) {
        const widening = fit.track.timing ? widenings.past[run]! : 1
        const score = fit.residuals[run]! / (scaleWithout(fit, run) * widening)
        if (score > worstByAge[age]!) worstByAge[age] = score
      }
    }
  }
  return [...worstByAge].filter(Number.isFinite).map((score) => Math.max(0, score))
}
