// On a kind of machine that history has not seen, timings land on both sides of their predictions. A regression only
// makes them slower, so it is mostly the unexpectedly fast ones that tell how far to trust the predictions.
import { present } from '../series.ts'
import { FAST_SURPRISE, SLOW_SURPRISE, SURPRISE_POWER, SURPRISE_PRIOR, USUAL_SURPRISE } from './constants.ts'
import { type Fit, residualOf, scaleOf, scaleWithout } from './fit.ts'
import type { Views } from './likeness.ts'

/** For each run, the factor by which to widen the noise of its timings; at least 1. */
export interface Widenings {
  past: number[]
  now: number[]
}

export function wideningsOf(panel: Fit[], views: Views): Widenings {
  return {
    past: views.past.map(({ slowdown }, run) =>
      wideningOf(panel.map((fit) => surpriseOf(fit.residuals[run]!, slowdown, scaleWithout(fit, run)))),
    ),
    now: views.now.map((view, measurement) => {
      const residual = ({ track }: Fit): number => residualOf(track.now[measurement]!, track, view)
      return wideningOf(panel.map((fit) => surpriseOf(residual(fit), view.slowdown, scaleOf(fit, 1))))
    }),
  }
}

function surpriseOf(residual: number, slowdown: number, scale: number): number {
  // A slow timing reaches its most at two scales.
  if (residual > 0) return SLOW_SURPRISE * Math.min(residual / scale / 2, 1)
  // A timing at its usual value is no surprise, however much the others slowed.
  return Math.min(-residual / scale, Math.abs(residual + slowdown) / scale, FAST_SURPRISE)
}

function wideningOf(surprises: number[]): number {
  const relative = present(surprises).map((surprise) => surprise / USUAL_SURPRISE)
  const mean = relative.reduce((sum, surprise) => sum + surprise, SURPRISE_PRIOR) / (relative.length + SURPRISE_PRIOR)
  return Math.max(1, mean) ** SURPRISE_POWER
}
