// Predicts each base-branch run from the others, as the pull request's will be. The errors are the metric's noise.
import { clamp, countOf, medianOf } from '../series.ts'
import { CALM_SHARE, LONE_SPIKE, OTHER_SIDE, POOLED_SCALE, TIMING_ALLOWANCE, TIMING_FLOOR } from './constants.ts'
import { type View, type Views, withoutLoners } from './likeness.ts'
import {
  loneOutlierOf,
  type Scatter,
  scatterOf,
  type Side,
  squareOf,
  trimmedVarianceOf,
  varianceOf,
} from './scatter.ts'
import type { Track } from './tracks.ts'

export interface Fit {
  track: Track
  /** For each base-branch run, how much worse it was than predicted. */
  residuals: number[]
  worseScatter: Scatter
  worseVariance: number
  betterVariance: number
  /** The variance to allow however small the residuals are. */
  floor: number
}

export function fitsOf(tracks: Track[], views: Views): Fit[] {
  const fits = tracks.map((track) => fitOf(track, views))
  for (const timing of [true, false]) {
    const kin = fits.filter(({ track }) => track.timing === timing)
    const typical = Math.sqrt(medianOf(kin.map(({ worseVariance }) => worseVariance)))
    for (const fit of kin) fit.floor = floorOf(fit, typical)
  }
  return fits
}

function fitOf(track: Track, views: Views): Fit {
  const plain = residualsOf(track, views)
  track.outlier = loneOutlierOf(plain)
  const residuals = withoutLoners(track.outlier < 0 ? plain : residualsOf(track, views), views)
  const worseScatter = scatterOf(residuals, 1)
  const variance = (scatter: Scatter): number => {
    if (track.outlier >= 0 && scatter.largestOpposite) return trimmedVarianceOf(scatter, OTHER_SIDE * LONE_SPIKE)
    // Where the machine's speed is not taken out, a spike may be a kind of runner that will come again.
    return track.timing && !track.followsMachine ? varianceOf(scatter) : trimmedVarianceOf(scatter, LONE_SPIKE)
  }
  const [worseVariance, betterVariance] = [variance(worseScatter), variance(scatterOf(residuals, -1))]
  return { track, residuals, worseScatter, worseVariance, betterVariance, floor: NaN }
}

function residualsOf(track: Track, views: Views): number[] {
  const residuals = track.past.slice()
  const residual = track.outlier < 0 && countOf(residuals) === residuals.length ? plainResidualOf : residualOf
  for (let run = 0; run < residuals.length; run++) residuals[run] = residual(residuals[run]!, track, views.past[run]!)
  return residuals
}

/** A few values can agree by luck, so a short history leans on a fixed allowance and on the suite's typical noise. */
function floorOf({ track, worseScatter: { count } }: Fit, typical: number): number {
  const fixed = (TIMING_FLOOR ** 2 + (TIMING_ALLOWANCE / count) ** 2) * (track.timing ? 1 : CALM_SHARE ** 2)
  return fixed + ((POOLED_SCALE * typical) / count) ** 2 + track.hiddenNoise ** 2
}

/** The metric's value in the look-alikes of a run that have it, and how much slower that run was as a whole. */
export function predict(track: Track, { weights, offsets }: View): { usual: number; slowdown: number } {
  const { past, followsMachine, outlier } = track
  let values = 0
  let slowdowns = 0
  let total = 0
  for (let run = 0; run < past.length; run++) {
    const value = past[run]!
    if (Number.isNaN(value)) continue
    // An outlier speaks only for the runs that look much like it.
    const weight = run === outlier ? weights[run]! ** 2 : weights[run]!
    values += weight * value
    slowdowns += weight * offsets[run]!
    total += weight
  }
  return { usual: values / total, slowdown: followsMachine ? slowdowns / total : 0 }
}

export function residualOf(value: number, track: Track, view: View): number {
  const { usual, slowdown } = predict(track, view)
  return value - usual - slowdown
}

/** The same for a base-branch run of a metric with no gap or outlier. This loop is most of the model's work. */
function plainResidualOf(value: number, { past, followsMachine }: Track, { weights, slowdown }: View): number {
  let usual = 0
  for (let run = 0; run < past.length; run++) usual += weights[run]! * past[run]!
  return value - usual - (followsMachine ? slowdown : 0)
}

/** The size of the metric's noise on one side. */
export function scaleOf(fit: Fit, side: Side): number {
  return Math.sqrt((side > 0 ? fit.worseVariance : fit.betterVariance) + fit.floor)
}

/** The worse side's scale as it would be without one base-branch run, for judging that run. */
export function scaleWithout({ residuals, worseScatter, worseVariance, floor }: Fit, run: number): number {
  const { count, sum } = worseScatter
  const rest = clamp(sum - squareOf(residuals[run]!, 1), 0, worseVariance * count)
  return Math.sqrt(rest / (count - 1) + floor)
}
