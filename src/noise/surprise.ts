// On a kind of machine that history has not seen, cases land on both sides of their prediction. A regression only makes
// them slower, so the cases that are unexpectedly fast tell how far to trust the predictions.
import { LARGEST_SURPRISE, SLOW_SURPRISE, SURPRISE_POWER, SURPRISE_PRIOR, USUAL_SURPRISE } from './constants.ts'
import { type Fit, machineShare, scaleOf, scaleWithout, usualValue } from './fit.ts'
import type { Views } from './likeness.ts'
import { clamp, countOf, meanOf } from './series.ts'

/** For each run, the factor by which to widen the noise of its timings; at least 1. */
export interface Widenings {
  past: number[]
  now: number[]
}

export function wideningsOf(panel: Fit[], views: Views): Widenings {
  return {
    past: views.past.map((view, run) =>
      wideningOf(panel.map((fit) => surpriseOf(fit.residuals[run]!, view.slowdown, scaleWithout(fit, run)))),
    ),
    now: views.now.map((view, measurement) =>
      wideningOf(
        panel.map((fit) => {
          const { track } = fit
          const residual = track.now[measurement]! - usualValue(track, view) - machineShare(track, view)
          return surpriseOf(residual, view.slowdown, scaleOf(fit, 1))
        }),
      ),
    ),
  }
}

/** A timing at its usual value is no surprise, however much the others moved. */
function surpriseOf(residual: number, slowdown: number, scale: number): number {
  if (residual > 0) return SLOW_SURPRISE * Math.min(residual / scale, 2)
  return clamp(Math.min(-residual, Math.abs(residual + slowdown)) / scale, 0, LARGEST_SURPRISE)
}

function wideningOf(surprises: number[]): number {
  const count = countOf(surprises)
  if (count === 0) return 1
  const relative = ((count * meanOf(surprises)) / USUAL_SURPRISE + SURPRISE_PRIOR) / (count + SURPRISE_PRIOR)
  return Math.max(1, relative) ** SURPRISE_POWER
}
