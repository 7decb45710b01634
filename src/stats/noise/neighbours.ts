// Hosted runners come in a few kinds, each with its own pattern across cases. A run's nearest neighbours are the
// base-branch runs whose pattern is most like its own. They are weighted by inverse distance (Shepard's method).
import { clamp, countValues, jitterOf, LEAST_NOISE, meanOf, medianOf, minus, quantileOfSorted } from '../series.ts'
import { FEWEST_IN_PANEL, speedsOf } from './panel.ts'
import type { NoiseLeg, ScaledMetric } from './scale.ts'

/** A run twice as far away weighs 2 to this power times less. */
const DISTANCE_POWER = 6
/** Added to every distance, so that an identical run has a finite weight. */
const LEAST_DISTANCE = 0.01
/**
 * The weight of a run on other recorded hardware. It is so small that the run counts only where no run on the same
 * hardware has the metric.
 */
export const OTHER_HARDWARE = 1e-12
/**
 * A measurement needs this share of the panel to tell the machine's speed. A smaller one may hold only the suspect
 * cases.
 */
const LEAST_PANEL_SHARE = 0.8
/**
 * The share of the suite's typical jitter that is added to each timing's jitter, so that a very steady timing cannot
 * decide alone.
 */
const POOLED_JITTER = 0.3
/** Timings within this many jitters of each other moved together. */
const CLUSTER_WIDTH = 0.5

/** The base-branch runs as neighbours of one run. */
export interface Neighbours {
  /** The weight of each base-branch run. The weights sum to 1, and a run's weight for itself is 0. */
  weights: Float64Array
  /** How much slower this run was as a whole than each base-branch run. */
  offsets: Float64Array
  /** The weighted mean of the offsets; NaN for a measurement of too few cases to tell. */
  slowdown: number
  /** Every base-branch run was on other recorded hardware than this run. */
  alone: boolean
}

/** One item for each base-branch run (`past`), and one for each measurement of the pull request (`now`). */
export interface PerRun<Item> {
  past: Item[]
  now: Item[]
}

/** How two runs differ. */
interface Difference {
  /** How much slower the first run was as a whole. */
  offset: number
  /** The typical difference that remains once the offset is taken out, in units of each timing's own jitter. */
  distance: number
}

/**
 * The difference of two runs that have too few timings in common. It is much larger than that of any two comparable
 * runs.
 */
const INCOMPARABLE: Difference = { offset: 0, distance: 100 }

export function neighboursOf(panel: ScaledMetric[], hardware: NoiseLeg['hardware']): PerRun<Neighbours> {
  const { runs, compare } = runComparerOf(panel, hardware.history.length)
  const toEarlier = runs.map((values, run) => runs.slice(0, run).map((other) => compare(values, other)))
  const between = (run: number, other: number): Difference | undefined => {
    if (other <= run) return toEarlier[run]![other]
    const { offset, distance } = toEarlier[other]![run]!
    return { offset: -offset, distance }
  }
  return {
    past: hardware.history.map((kind, run) => weigh(kind, hardware.history, (other) => between(run, other))),
    now: hardware.measurements.map((kind, measurement) => {
      const values = panel.map(({ now }) => now[measurement]!)
      const whole = countValues(values) >= Math.max(FEWEST_IN_PANEL, LEAST_PANEL_SHARE * panel.length)
      if (whole) return weigh(kind, hardware.history, (other) => compare(values, runs[other]!))
      return { ...weigh(kind, hardware.history, () => INCOMPARABLE), slowdown: NaN }
    }),
  }
}

/** Each base-branch run as its values of the panel, and a function that compares two runs in that form. */
export function runComparerOf(
  panel: ScaledMetric[],
  length: number,
): { runs: number[][]; compare: (a: number[], b: number[]) => Difference } {
  const speeds = speedsOf(panel)
  const means = panel.map(({ past }) => meanOf(past))
  const valuesIn = (run: number): number[] => panel.map(({ past }) => past[run]!)
  return {
    runs: Array.from({ length }, (_, run) => withGapsFilled(valuesIn(run), means, speeds[run]!)),
    compare: comparerOf(panel, speeds),
  }
}

/** Whether two runs may have had the same hardware, by what they recorded. */
export function mayShareHardware(kind: number, other: number): boolean {
  return kind === other || kind === 0 || other === 0
}

/**
 * Fills each gap in a run's panel with that timing's mean at the run's speed. Otherwise the run that lacks a timing
 * would be the nearest neighbour of any measurement in which that timing regressed.
 */
function withGapsFilled(values: number[], means: number[], speed: number): number[] {
  if (countValues(values) < FEWEST_IN_PANEL) return values
  return values.map((value, i) => (Number.isNaN(value) ? means[i]! + speed : value))
}

/**
 * Weighs the base-branch runs as neighbours of a run on the hardware `kind`. `differenceFrom` gives undefined for that
 * run itself.
 */
function weigh(kind: number, kinds: number[], differenceFrom: (other: number) => Difference | undefined): Neighbours {
  const weights = new Float64Array(kinds.length)
  const offsets = new Float64Array(kinds.length)
  let total = 0
  let slowdown = 0
  let alone = true
  for (const [other, otherKind] of kinds.entries()) {
    const difference = differenceFrom(other)
    if (!difference) continue
    const sameHardware = mayShareHardware(kind, otherKind)
    if (sameHardware) alone = false
    const weight = difference.distance ** -DISTANCE_POWER * (sameHardware ? 1 : OTHER_HARDWARE)
    weights[other] = weight
    offsets[other] = difference.offset
    total += weight
    slowdown += weight * difference.offset
  }
  return { weights: weights.map((weight) => weight / total), offsets, slowdown: slowdown / total, alone }
}

/** Makes a function that compares two runs, given as their values of the panel. */
function comparerOf(panel: ScaledMetric[], speeds: number[]): (a: number[], b: number[]) => Difference {
  const timingJitters = panel.map(({ past }) => jitterOf(minus(past, speeds)))
  const pooled = POOLED_JITTER * (medianOf(timingJitters) + LEAST_NOISE)
  const differences = new Float64Array(panel.length)
  const jitters = new Float64Array(panel.length)
  const sorted = new Float64Array(panel.length)
  return (a, b) => {
    let count = 0
    for (let i = 0; i < a.length; i++) {
      const difference = a[i]! - b[i]!
      if (Number.isNaN(difference)) continue
      differences[count] = sorted[count] = difference
      jitters[count++] = timingJitters[i]! + pooled
    }
    if (count < FEWEST_IN_PANEL) return INCOMPARABLE
    const offset = offsetOf(differences, jitters, sorted.subarray(0, count).sort())
    // The distance is a geometric mean, which the few timings that regressed hardly move.
    let sum = 0
    for (let i = 0; i < count; i++) sum += Math.log1p(Math.abs(differences[i]! - offset) / jitters[i]!)
    return { offset, distance: Math.expm1(sum / count) + LEAST_DISTANCE }
  }
}

/**
 * The difference that the timings share, as a Cauchy M-estimate. It starts from the point between the quartiles that is
 * nearest to zero, and moves to the nearest cluster. So unlike a median, it stays with the unchanged timings when half
 * the suite slows.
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
