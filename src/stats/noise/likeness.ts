// How alike the nearby runs of a long series are. The trend uses this to predict the runs after a split from the runs
// before it.
import { medianOf } from '../series.ts'
import { runComparerOf, mayShareHardware, OTHER_HARDWARE } from './neighbours.ts'
import { FEWEST_VALUES, type ScaledMetric } from './scale.ts'

/** Runs further apart than this say nothing of each other. */
export const BAND = 36
/** How many runs are looked at on each side of a split. */
export const RUNS_BEFORE = 30
export const RUNS_AHEAD = 15
/**
 * The power in the inverse distance weights. It is lower than for a pull request: several runs are predicted at once,
 * so each relies on more neighbours.
 */
const TREND_DISTANCE_POWER = 4
/** A neighbour this many runs away weighs e times less. */
const MEMORY = 30
/** No run counts as nearer to its neighbours than this share of the usual distance. */
const NEAREST = 0.3

/** One run's part in predicting each of the runs around it. The arrays start at the run `first`. */
interface Band {
  first: number
  /** The run's weight in each prediction. Its weight for itself is 0. */
  weights: Float64Array
  /** How much slower each of those runs was as a whole than this run. */
  offsets: Float64Array
}

/** How well the runs before a split predict each run from `RUNS_BEFORE` before the split to `RUNS_AHEAD` after it. */
interface Split {
  /** The factor on a run's noise: the square root of its distance from its neighbours over the usual distance. */
  inflation: Float64Array
  /** 1 for a run whose recorded hardware too few of the runs before the split had. */
  alone: Uint8Array
}

export interface Likeness {
  bands: Band[]
  splits: Split[]
}

export function likenessOf(panel: ScaledMetric[], hardware: number[]): Likeness {
  const { length } = hardware
  const { runs, compare } = runComparerOf(panel, length)
  const toEarlier = runs.map((values, run) =>
    Array.from({ length: Math.min(run, BAND) }, (_, back) => compare(values, runs[run - 1 - back]!)),
  )
  const [distances, totals, known] = [new Float64Array(length), new Float64Array(length), new Uint8Array(length)]

  const splitAt = (split: number): Split => {
    const around = Array.from({ length: RUNS_BEFORE + RUNS_AHEAD }, (_, i) => split - RUNS_BEFORE + i)
    const apart = around.map((run) => distances[run]! / totals[run]!)
    const usual = medianOf(apart.slice(0, RUNS_BEFORE))
    return {
      inflation: Float64Array.from(apart, (distance) => Math.sqrt(Math.max(NEAREST, distance / usual)) || 1),
      alone: Uint8Array.from(around, (run) => Number(known[run]! < FEWEST_VALUES)),
    }
  }
  const addRun = (run: number): Band => {
    const first = Math.max(0, run - BAND)
    const size = Math.min(length, run + BAND + 1) - first
    const band = { first, weights: new Float64Array(size), offsets: new Float64Array(size) }
    for (let other = first; other < first + size; other++) {
      if (other === run) continue
      const apart = Math.abs(other - run)
      const { distance, offset } = toEarlier[Math.max(run, other)]![apart - 1]!
      const isSame = mayShareHardware(hardware[run]!, hardware[other]!)
      const weight = distance ** -TREND_DISTANCE_POWER * Math.exp(-apart / MEMORY) * (isSame ? 1 : OTHER_HARDWARE)
      band.weights[other - first] = weight
      band.offsets[other - first] = other > run ? offset : -offset
      distances[other]! += weight * distance
      totals[other]! += weight
      if (isSame) known[other]!++
    }
    return band
  }

  const likeness: Likeness = { bands: [], splits: [] }
  for (let run = 0; run < length; run++) {
    likeness.splits.push(splitAt(run))
    likeness.bands.push(addRun(run))
  }
  return likeness
}
