// Turns the false-alarm rate into bars: how many times its scale of noise a change must be.
import {
  BAR,
  BAR_POWER,
  RECORD_MARGIN,
  LEAST_RECORD,
  SECOND_RUN_POWER,
  COUNT_POWER,
  LARGEST_COUNT,
  SUITE_BAR,
  SUITE_BAR_POWER,
  SUITE_SHORT_HISTORY,
  TAIL_QUANTILE,
  UNSEEN_TAIL,
} from './constants.ts'
import { type Fit, scaleWithout } from './fit.ts'
import type { Model } from './model.ts'
import { clamp, countOf, quantileOf } from './series.ts'
import type { SuiteNoise } from './suite.ts'

export interface Bars {
  ofMetric: (fit: Fit) => number
  ofSuite: (suite: SuiteNoise) => number
}

/** The bars for one measurement, and the lower ones that are enough when two measurements must both pass them. */
export function barsOf(models: Model[], falseAlarmRate: number): { once: Bars; twice: Bars } {
  const gating = models.reduce((sum, { fits }) => sum + fits.filter(({ track }) => track.gating).length, 0)
  const suites = Math.max(1, models.filter(({ suite }) => suite?.gating).length)
  const worst = worstScores(models)
  const tail = Math.hypot(quantileOf(worst, TAIL_QUANTILE), UNSEEN_TAIL)
  const breadth = clamp(gating, 1, LARGEST_COUNT) ** COUNT_POWER
  const at = (rate: number): Bars => {
    const record =
      Math.max(LEAST_RECORD, quantileOf(worst, 1)) * Math.max(1, RECORD_MARGIN / Math.sqrt(rate * (countOf(worst) + 1)))
    const metric = Math.min(record, BAR * tail * breadth * (0.02 / rate) ** BAR_POWER)
    const suite = SUITE_BAR * ((0.02 * suites) / rate) ** SUITE_BAR_POWER
    return {
      ofMetric: () => metric,
      ofSuite: ({ runs }) => suite * (1 + SUITE_SHORT_HISTORY / runs),
    }
  }
  return { once: at(falseAlarmRate), twice: at(falseAlarmRate ** SECOND_RUN_POWER) }
}

/** For each base-branch run, latest first, its worst residual over all legs in units of that metric's noise. */
function worstScores(models: Model[]): number[] {
  const worst: number[] = []
  for (const { fits, widenings } of models) {
    for (const fit of fits) {
      if (!fit.track.gating) continue
      for (let run = fit.residuals.length - 1, age = 0; run >= 0; run--, age++) {
        const widening = fit.track.timing ? widenings.past[run]! : 1
        const score = fit.residuals[run]! / (scaleWithout(fit, run) * widening)
        const known = worst[age] ?? NaN
        worst[age] = score > known || Number.isNaN(known) ? score : known
      }
    }
  }
  return worst
}
