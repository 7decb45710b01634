// The noise of all timings together: how far a run's overall speed strays from that of its look-alikes.
import { countOf, latestOf, medianOf, present } from '../series.ts'
import { FEWEST_IN_PANEL, FEWEST_VALUES, KNEE, PRECEDENT_SHARE, SUITE_ALLOWANCE, SUITE_FLOOR } from './constants.ts'
import { type Views, withoutLoners } from './likeness.ts'
import { lineOf } from './outlook.ts'
import { scatterOf, type Side, varianceOf } from './scatter.ts'
import type { Widenings } from './surprise.ts'
import type { Track } from './tracks.ts'

export interface SuiteNoise {
  /** The base-branch runs that measured the suite. */
  runs: number
  gating: boolean
  /** How far towards one side the machine alone could have moved a measurement. */
  line: (measurement: number, side: Side, bar: number) => number
}

/** Undefined when too few runs measured enough timings. */
export function suiteNoiseOf(
  panel: Track[],
  views: Views,
  widenings: Widenings,
  hiddenNoise: number,
): SuiteNoise | undefined {
  const all = views.past.map(({ slowdown }, run) =>
    countOf(panel.map(({ past }) => past[run]!)) >= FEWEST_IN_PANEL ? slowdown / widenings.past[run]! : NaN,
  )
  const baseline = latestOf(all)
  const residuals = withoutLoners(all, views)
  const runs = countOf(residuals)
  if (runs < FEWEST_VALUES) return undefined
  const floor = SUITE_FLOOR ** 2 + (SUITE_ALLOWANCE / runs) ** 2 + hiddenNoise ** 2

  const line = (measurement: number, side: Side, bar: number): number => {
    const { slowdown, offsets } = views.now[measurement]!
    const references = medianOf(panel.map(({ referenceExcuse }) => referenceExcuse?.[measurement] ?? NaN))
    const baselineAsSeenNow = slowdown - offsets[baseline]! || 0
    const outlook = {
      anchor: Math.max(0, side * references),
      baseline: Math.max(side * views.past[baseline]!.slowdown, side * baselineAsSeenNow),
      scale: Math.sqrt(varianceOf(scatterOf(residuals, side)) + floor) * widenings.now[measurement]!,
      knee: KNEE,
    }
    return Math.max(lineOf(outlook, bar), reachedTwice(residuals, side) + PRECEDENT_SHARE * bar * outlook.scale)
  }
  return { runs, gating: panel[0]!.gating, line }
}

/** A speed that two base-branch runs had is a kind of runner, however rare. */
function reachedTwice(residuals: number[], side: Side): number {
  return present(residuals)
    .map((residual) => side * residual)
    .sort((a, b) => b - a)[1]!
}
