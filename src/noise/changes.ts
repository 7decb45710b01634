// Lasting changes on the base branch, for reports. Nothing here gates.
import { median } from 'simple-statistics'
import { DRIFT_SCORE, FEWEST_DRIFT_RUNS, SHORTEST_REPORTED_STEP, SMALLEST_REPORTED_STEP } from './constants.ts'
import { levelStarts } from './segments.ts'
import { jitterOf, meanOf } from './series.ts'

/** The runs on each side of a step that give its levels. */
const NEAR = 5

export interface Step {
  /** The first run at the new level. */
  index: number
  before: number
  after: number
}

/** The sudden, lasting changes in a series, oldest first. NaN is a gap. */
export function findSteps(values: ArrayLike<number>): Step[] {
  const runs = Array.from(values, (_, run) => run).filter((run) => Number.isFinite(values[run]))
  const series = runs.map((run) => values[run]!)
  const starts = levelStarts(relative(series), SHORTEST_REPORTED_STEP)
  return starts.flatMap((start, i) => {
    const [earlier, later] = [series.slice(starts[i - 1] ?? 0, start), series.slice(start, starts[i + 1])]
    const [before, after] = [median(earlier.slice(-2 * NEAR)), median(later.slice(0, 2 * NEAR))]
    const jump = median(later.slice(0, 3)) - median(earlier.slice(-3))
    const sudden = jump / (after - before) > 0.5
    const large = Math.abs(after - before) > SMALLEST_REPORTED_STEP * Math.abs(before)
    return sudden && large ? { index: runs[start]!, before, after } : []
  })
}

/** A change from the start of a series to its end, gradual or not, that noise does not explain. NaN is a gap. */
export function findDrift(values: ArrayLike<number>): { from: number; to: number; runs: number } | undefined {
  const series: number[] = []
  for (let run = 0; run < values.length; run++) if (Number.isFinite(values[run])) series.push(values[run]!)
  if (series.length < FEWEST_DRIFT_RUNS) return undefined
  const third = Math.ceil(series.length / 3)
  const [early, late] = [series.slice(0, third), series.slice(-third)]
  const change = meanOf(late) - meanOf(early)
  if (Math.abs(change) * Math.sqrt(third) <= DRIFT_SCORE * jitterOf(series)) return undefined
  return { from: endOf(early.toReversed()), to: endOf(late), runs: series.length }
}

/** The level at the end of a stretch: its robust trend line (Theil and Sen) at the last value. */
function endOf(stretch: number[]): number {
  const slope = median(stretch.flatMap((value, i) => stretch.slice(0, i).map((other, j) => (value - other) / (i - j))))
  return median(stretch.map((value, i) => value + slope * (stretch.length - 1 - i)))
}

function relative(series: number[]): number[] {
  if (series.every((value) => value > 0)) return series.map(Math.log)
  const largest = series.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE)
  return series.map((value) => value / largest)
}
