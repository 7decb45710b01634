// How far residuals stray. Noise is lopsided, so each side has its own measure.
import { LONE_SPIKE, OTHER_SIDE, TIMING_ALLOWANCE, TIMING_FLOOR } from './constants.ts'

/** 1 is towards worse, -1 towards better. */
export type Side = 1 | -1

export interface Scatter {
  count: number
  /** The sum of the squares, and the largest of them. */
  sum: number
  largest: number
}

/** What a residual adds to one side's scatter. */
export function squareOf(residual: number, side: Side): number {
  return (side * residual > 0 ? residual : OTHER_SIDE * residual) ** 2
}

/** Squares remember outliers. A median would forget the rarer kinds of runner, and blame every run on one. */
export function scatterOf(residuals: number[], side: Side): Scatter {
  const scatter = { count: 0, sum: 0, largest: 0 }
  for (let run = 0; run < residuals.length; run++) {
    const residual = residuals[run]!
    if (Number.isNaN(residual)) continue
    const square = squareOf(residual, side)
    scatter.count++
    scatter.sum += square
    if (square > scatter.largest) scatter.largest = square
  }
  return scatter
}

export function varianceOf({ count, sum }: Scatter): number {
  return sum / count
}

/** The variance with its largest residual cut down to size, so that one spike does not blind a metric for a month. */
export function trimmedVarianceOf({ count, sum, largest }: Scatter): number {
  const rest = sum - largest
  const usual = rest / (count - 1) + (TIMING_FLOOR + TIMING_ALLOWANCE / count) ** 2
  return (rest + Math.min(largest, LONE_SPIKE ** 2 * usual)) / count
}
