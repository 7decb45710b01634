// The noise model: from the base branch's runs, a prediction interval for each metric of a pull request.
//
// docs/internals/noise.md works through an example, and says how the constants in this folder were chosen.
import type { Limits, SuiteLimits } from '../limits.ts'
import { criticalValuesOf, type Model } from './critical-values.ts'
import { withoutExcursions } from './excursions.ts'
import { metricLimitsOf, suiteLimitsOf } from './intervals.ts'
import { removeSteps } from './levels.ts'
import { neighboursOf } from './neighbours.ts'
import { choosePanel, membersOf } from './panel.ts'
import { fitMetrics } from './regression.ts'
import { type NoiseLeg, toCommonScale } from './scale.ts'
import { fitSuite, inflationOf } from './suite.ts'

export type { NoiseLeg } from './scale.ts'

/**
 * The most base-branch runs that the model learns from. Older runs are left out, since every pair of runs is compared.
 */
export const MOST_LEARNED_RUNS = 100

/** What noise alone could have done to one leg. */
export interface LegLimits {
  /** The limits of each metric. Undefined where too little is known. */
  metrics: (Limits | undefined)[]
  /** Absent when fewer than three cases have gating timings that move with the machine. */
  suite?: SuiteLimits
}

/** The limits of every leg, such that noise fails about `falseAlarmRate` of harmless pull requests, or fewer. */
export function learnNoise(legs: NoiseLeg[], falseAlarmRate: number): LegLimits[] {
  const models = legs.map((leg) => fitModel(latestRunsOf(leg)))
  const criticalValues = criticalValuesOf(models, falseAlarmRate)
  return models.map((model, i) => ({
    metrics: metricLimitsOf(model, criticalValues[i]!),
    suite: suiteLimitsOf(model, criticalValues[i]!),
  }))
}

/** Runs the stages of the model in order. No stage changes its input. */
function fitModel(leg: NoiseLeg): Model {
  const cleaned = withoutExcursions(leg)
  const scaled = toCommonScale(cleaned)
  const { metrics, panel } = choosePanel(scaled, leg.cases)
  const levelled = removeSteps(metrics, panel, leg.hardware.history)
  const neighbours = neighboursOf(membersOf(panel, levelled.metrics), leg.hardware)
  const fits = fitMetrics(levelled.metrics, neighbours)
  const inflation = inflationOf(membersOf(panel, fits), neighbours)
  const suite = fitSuite(membersOf(panel, levelled.metrics), neighbours, inflation, levelled.suiteLevelNoise)
  return { leg: cleaned, neighbours, fits, inflation, suite }
}

function latestRunsOf(leg: NoiseLeg): NoiseLeg {
  const latest = <Runs extends { history: unknown[] }>(table: Runs): Runs => ({
    ...table,
    history: table.history.slice(-MOST_LEARNED_RUNS),
  })
  return { ...latest(leg), hardware: latest(leg.hardware), references: leg.references && latest(leg.references) }
}
