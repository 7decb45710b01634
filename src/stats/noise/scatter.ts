// How far residuals stray. Noise is lopsided, so each side has its own measure.
import { countOf } from '../series.ts'
import {
  FEWEST_FOR_OUTLIER,
  LEAST_OUTLIER,
  OTHER_SIDE,
  OUTLIER_SHARE,
  TIMING_ALLOWANCE,
  TIMING_FLOOR,
} from './constants.ts'

/** 1 is towards worse, -1 towards better. */
export type Side = 1 | -1

export interface Scatter {
  count: number
  /** The sum of the squares, and the largest of them. */
  sum: number
  largest: number
  /** Whether the largest lies on the other side. */
  largestOpposite: boolean
}

/** What a residual adds to one side's scatter. */
export function squareOf(residual: number, side: Side): number {
  return (side * residual > 0 ? residual : OTHER_SIDE * residual) ** 2
}

/** Squares remember outliers. A median would forget the rarer kinds of runner, and blame every run on one. */
export function scatterOf(residuals: number[], side: Side): Scatter {
  const scatter = { count: 0, sum: 0, largest: 0, largestOpposite: false }
  for (let run = 0; run < residuals.length; run++) {
    const residual = residuals[run]!
    if (Number.isNaN(residual)) continue
    const square = squareOf(residual, side)
    scatter.count++
    scatter.sum += square
    if (square <= scatter.largest) continue
    scatter.largest = square
    scatter.largestOpposite = side * residual < 0
  }
  return scatter
}

export function varianceOf({ count, sum }: Scatter): number {
  return sum / count
}

/** The variance with its largest residual cut to `most` times the others, so that one spike blinds nothing. */
export function trimmedVarianceOf({ count, sum, largest }: Scatter, most: number): number {
  const rest = sum - largest
  const usual = rest / (count - 1) + (TIMING_FLOOR + TIMING_ALLOWANCE / count) ** 2
  return (rest + Math.min(largest, most ** 2 * usual)) / count
}

/** The run whose residual dwarfs all the others together; -1 if there is none. */
export function loneOutlierOf(residuals: number[]): number {
  let sum = 0
  let largest = LEAST_OUTLIER ** 2
  let outlier = -1
  for (let run = 0; run < residuals.length; run++) {
    const square = residuals[run]! ** 2 || 0
    sum += square
    if (square <= largest) continue
    largest = square
    outlier = run
  }
  return largest > OUTLIER_SHARE * sum && countOf(residuals) >= FEWEST_FOR_OUTLIER ? outlier : -1
}
