// Compares two runs: how much slower one was as a whole, and how much their patterns differ once that is taken out.
import { clamp, jitterOf, medianOf, minus, quantileOfSorted } from '../series.ts'
import { CLUSTER_WIDTH, FEWEST_IN_PANEL, LEAST_NOISE, POOLED_JITTER } from './constants.ts'
import { speedsOf } from './panel.ts'
import type { Track } from './tracks.ts'

export interface Likeness {
  offset: number
  /** The typical difference that remains, in units of each timing's own jitter. */
  distance: number
}

/** For runs with too little in common to compare: much farther apart than those that can be. */
export const STRANGERS: Likeness = { offset: 0, distance: 100 }
const LEAST_DISTANCE = 0.01

/** Makes a function that compares two runs, given as their values of the panel. */
export function comparerOf(panel: Track[]): (a: number[], b: number[]) => Likeness {
  const speeds = speedsOf(panel)
  const own = panel.map(({ past }) => jitterOf(minus(past, speeds)))
  const pooled = POOLED_JITTER * (medianOf(own) + LEAST_NOISE)
  const differences = new Float64Array(panel.length)
  const jitters = new Float64Array(panel.length)
  const sorted = new Float64Array(panel.length)
  return (a, b) => {
    let count = 0
    for (let i = 0; i < a.length; i++) {
      const difference = a[i]! - b[i]!
      if (Number.isNaN(difference)) continue
      differences[count] = sorted[count] = difference
      jitters[count++] = own[i]! + pooled
    }
    if (count < FEWEST_IN_PANEL) return STRANGERS
    const offset = offsetOf(differences, jitters, sorted.subarray(0, count).sort())
    // A geometric mean, which the few timings that regressed hardly move.
    let sum = 0
    for (let i = 0; i < count; i++) sum += Math.log1p(Math.abs(differences[i]! - offset) / jitters[i]!)
    return { offset, distance: Math.expm1(sum / count) + LEAST_DISTANCE }
  }
}

/**
 * The difference that the timings share. Unlike a median it stays with the unchanged ones when half the suite slows:
 * it starts from the smallest change between the quartiles, and climbs to the nearest cluster.
 */
function offsetOf(differences: Float64Array, jitters: Float64Array, sorted: Float64Array): number {
  let offset = clamp(0, quantileOfSorted(sorted, 0.25), quantileOfSorted(sorted, 0.75))
  for (let round = 0; round < 2; round++) {
    let sum = 0
    let total = 0
    for (let i = 0; i < sorted.length; i++) {
      const weight = 1 / ((CLUSTER_WIDTH * jitters[i]!) ** 2 + (differences[i]! - offset) ** 2)
      sum += weight * differences[i]!
      total += weight
    }
    offset = sum / total
  }
  return offset
}
