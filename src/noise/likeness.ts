// Hosted runners come in a few kinds, each with its own pattern across cases. A run is compared with its look-alikes.
import {
  FEWEST_IN_PANEL,
  LEAST_DISTANCE,
  LEAST_JITTER,
  LIKENESS_POWER,
  MEMORY_IN_RUNS,
  OFFSET_QUANTILE,
  OFFSET_REACH,
  OTHER_HARDWARE,
  POOLED_JITTER,
} from './constants.ts'
import { clamp, countOf, jitterOf, medianOf, minus, quantileOfSorted } from './series.ts'
import type { Track } from './tracks.ts'
import type { NoiseLeg } from './types.ts'

/** How one run sees each base-branch run. */
export interface View {
  /** They sum to 1. A run gives itself none. */
  weights: Float64Array
  /** How much slower this run was as a whole than that one. */
  offsets: Float64Array
  /** The weighted mean of the offsets; NaN for a measurement of too few cases to tell. */
  slowdown: number
}

export interface Views {
  past: View[]
  now: View[]
}

interface Likeness {
  offset: number
  distance: number
}

/** For runs with too little in common to compare: much farther apart than any that can be compared. */
const STRANGERS: Likeness = { offset: 0, distance: 100 }

export function viewsOf(panel: Track[], speeds: number[], hardware: NoiseLeg['hardware']): Views {
  const compare = comparer(panel, speeds)
  const runs = hardware.history.map((_, run) => panel.map(({ past }) => past[run]!))
  const earlier = runs.map((values, run) => runs.slice(0, run).map((other) => compare(values, other)))
  const between = (run: number, other: number): Likeness | undefined => {
    if (other <= run) return earlier[run]![other]
    const { offset, distance } = earlier[other]![run]!
    return { offset: -offset, distance }
  }
  return {
    past: hardware.history.map((kind, run) => viewOf(run, kind, hardware.history, (other) => between(run, other))),
    now: hardware.measurements.map((kind, measurement) => {
      const values = panel.map(({ now }) => now[measurement]!)
      // Measuring only the suspects again must not make their slowdown pass for the machine's.
      const partial = panel.length > 0 && countOf(values) < Math.max(FEWEST_IN_PANEL, panel.length * 0.8)
      const view = viewOf(runs.length, kind, hardware.history, (other) =>
        partial ? STRANGERS : compare(values, runs[other]!),
      )
      return partial ? { ...view, slowdown: NaN } : view
    }),
  }
}

function viewOf(run: number, kind: number, kinds: number[], likenessTo: (other: number) => Likeness | undefined): View {
  const weights = new Float64Array(kinds.length)
  const offsets = new Float64Array(kinds.length)
  let total = 0
  let slowdown = 0
  kinds.forEach((otherKind, other) => {
    const likeness = likenessTo(other)
    if (!likeness) return
    const recency = Math.exp(-Math.abs(run - other) / MEMORY_IN_RUNS)
    const kinship = kind !== 0 && otherKind !== 0 && kind !== otherKind ? OTHER_HARDWARE : 1
    const weight = likeness.distance ** -LIKENESS_POWER * recency * kinship
    weights[other] = weight
    offsets[other] = likeness.offset
    total += weight
    slowdown += weight * likeness.offset
  })
  return { weights: weights.map((weight) => weight / total), offsets, slowdown: slowdown / total }
}

/** Compares two runs' values of the panel, with each timing's difference counted in units of its own jitter. */
function comparer(panel: Track[], speeds: number[]): (a: number[], b: number[]) => Likeness {
  const own = panel.map(({ past }) => jitterOf(minus(past, speeds)))
  const pooled = POOLED_JITTER * (medianOf(own) + LEAST_JITTER)
  const [differences, jitters, sorted] = [0, 1, 2].map(() => new Float64Array(panel.length)) as [
    Float64Array,
    Float64Array,
    Float64Array,
  ]
  return (a, b) => {
    let count = 0
    for (let i = 0; i < a.length; i++) {
      if (Number.isNaN(a[i]! - b[i]!)) continue
      differences[count] = sorted[count] = a[i]! - b[i]!
      jitters[count++] = own[i]! + pooled
    }
    if (count < FEWEST_IN_PANEL) return STRANGERS
    const offset = offsetOf(differences, jitters, sorted.subarray(0, count).sort())
    let sum = 0
    for (let i = 0; i < count; i++) sum += Math.log1p(Math.abs(differences[i]! - offset) / jitters[i]!)
    return { offset, distance: Math.expm1(sum / count) + LEAST_DISTANCE }
  }
}

/**
 * The difference that the timings share. Unlike a median it stays with the unchanged ones when half the suite slows:
 * it starts from the smallest change that a quarter of them agree with, and climbs to the nearest cluster.
 */
function offsetOf(differences: Float64Array, jitters: Float64Array, sorted: Float64Array): number {
  let offset = clamp(0, quantileOfSorted(sorted, OFFSET_QUANTILE), quantileOfSorted(sorted, 1 - OFFSET_QUANTILE))
  for (let round = 0; round < 2; round++) {
    let sum = 0
    let total = 0
    for (let i = 0; i < sorted.length; i++) {
      const weight = 1 / ((OFFSET_REACH * jitters[i]!) ** 2 + (differences[i]! - offset) ** 2)
      sum += weight * differences[i]!
      total += weight
    }
    offset = sum / total
  }
  return offset
}
