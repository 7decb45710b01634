// Predicts each base-branch run from the others, as the pull request's will be. The errors are the metric's noise.
import { CALM_FLOOR, POOLED_SCALE, TIMING_FLOOR, TIMING_IGNORANCE } from './constants.ts'
import type { View, Views } from './likeness.ts'
import { type Side, scatterOf, squareOf, trimmedVarianceOf, varianceOf } from './scatter.ts'
import { clamp, medianOf } from './series.ts'
import type { Track } from './tracks.ts'

export interface Fit {
  track: Track
  /** For each base-branch run, how much worse it was than predicted. */
  residuals: number[]
  count: number
  worseSquares: number
  /** Mean squares of the residuals, on the worse and the better side. */
  worseVariance: number
  betterVariance: number
  /** The variance to allow however small the residuals are. */
  floor: number
}

export function fitsOf(tracks: Track[], views: Views): Fit[] {
  const fits = tracks.map((track): Fit => {
    const residuals = track.past.slice()
    for (let run = 0; run < residuals.length; run++) {
      const view = views.past[run]!
      residuals[run]! -= usualValue(track, view) + machineShare(track, view)
    }
    const worse = scatterOf(residuals, 1)
    // Where the machine's speed is not taken out, a lone outlier may be a kind of runner that will come again.
    const variance = track.timing && !track.followsMachine ? varianceOf : trimmedVarianceOf
    return {
      track,
      residuals,
      count: worse.count,
      worseSquares: worse.sum,
      worseVariance: variance(worse),
      betterVariance: variance(scatterOf(residuals, -1)),
      floor: 0,
    }
  })
  for (const timing of [true, false]) {
    const kin = fits.filter(({ track }) => track.timing === timing)
    const typical = Math.sqrt(medianOf(kin.map(({ worseVariance }) => worseVariance)))
    for (const fit of kin) fit.floor = floorOf(fit, typical)
  }
  return fits
}

/** A few values can agree by luck, so a short history leans on the suite's typical noise and on a fixed allowance. */
function floorOf({ track, count }: Fit, typical: number): number {
  const fixed = (TIMING_FLOOR ** 2 + (TIMING_IGNORANCE / count) ** 2) * (track.timing ? 1 : CALM_FLOOR ** 2)
  return fixed + ((POOLED_SCALE * typical) / count) ** 2 + track.hiddenNoise ** 2
}

/** The metric's value in the runs that look like this one. */
export function usualValue({ past }: Track, { weights }: View): number {
  return weightedMean(past, weights, past)
}

/** How much slower this run was as a whole than those of them that have the metric. */
export function machineShare({ past, followsMachine }: Track, { weights, offsets }: View): number {
  return followsMachine ? weightedMean(offsets, weights, past) : 0
}

function weightedMean(values: ArrayLike<number>, weights: Float64Array, present: number[]): number {
  let sum = 0
  let total = 0
  for (let run = 0; run < present.length; run++) {
    if (Number.isNaN(present[run])) continue
    sum += weights[run]! * values[run]!
    total += weights[run]!
  }
  return sum / total
}

/** The size of the metric's noise on one side. */
export function scaleOf(fit: Fit, side: Side): number {
  return Math.sqrt((side > 0 ? fit.worseVariance : fit.betterVariance) + fit.floor)
}

/** The worse side's scale as it would be without one base-branch run, for judging that run. */
export function scaleWithout({ residuals, count, worseSquares, worseVariance, floor }: Fit, run: number): number {
  const rest = clamp(worseSquares - squareOf(residuals[run]!, 1), 0, worseVariance * count)
  return Math.sqrt(rest / (count - 1) + floor)
}
