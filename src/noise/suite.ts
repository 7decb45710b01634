// The noise of all timings together: how far a run's overall speed strays from that of its look-alikes.
import { SEEN, SEEN_LESS, SUITE_FLOOR, SUITE_IGNORANCE } from './constants.ts'
import type { Views } from './likeness.ts'
import type { Outlook } from './outlook.ts'
import { type Side, scatterOf, varianceOf } from './scatter.ts'
import { countOf, medianOf } from './series.ts'
import type { Widenings } from './surprise.ts'
import type { Track } from './tracks.ts'

export interface SuiteNoise {
  /** The base-branch runs that measured the suite. */
  runs: number
  gating: boolean
  outlook: (measurement: number, side: Side) => Outlook
}

export function suiteNoiseOf(panel: Track[], views: Views, widenings: Widenings, newLevelNoise: number): SuiteNoise {
  const residuals = views.past.map(({ slowdown }, run) =>
    panel.some(({ past }) => !Number.isNaN(past[run])) ? slowdown / widenings.past[run]! : NaN,
  )
  const runs = countOf(residuals)
  const baseline = residuals.findLastIndex((residual) => !Number.isNaN(residual))
  const floor = SUITE_FLOOR ** 2 + (SUITE_IGNORANCE / runs) ** 2 + newLevelNoise ** 2
  return {
    runs,
    gating: panel[0]!.gating,
    outlook: (measurement, side) => {
      const { slowdown, offsets } = views.now[measurement]!
      const references = medianOf(panel.map(({ referenceSlowdown }) => referenceSlowdown?.[measurement] ?? NaN))
      return {
        anchor: Math.max(0, side * references),
        precedent: Math.max(
          side * views.past[baseline]!.slowdown,
          side * (slowdown - offsets[baseline]!) || 0,
          SEEN * reachedTwice(residuals, side) - SEEN_LESS,
        ),
        scale: Math.sqrt(varianceOf(scatterOf(residuals, side)) + floor) * widenings.now[measurement]!,
      }
    },
  }
}

/** A speed that two base-branch runs had is a kind of runner, however rare. */
function reachedTwice(residuals: number[], side: Side): number {
  return Float64Array.from(residuals, (residual) => side * residual || 0)
    .sort()
    .at(-2)!
}
