// Lasting changes on the base branch, for reports. Nothing here gates.
import { median } from 'simple-statistics'
import { levelStarts } from './noise/segments.ts'
import { clamp, jitterOf, meanOf } from './series.ts'

/** A level has lasted once this many runs show it, and is measured on up to `LEVEL_RUNS` of them. */
const LASTING_RUNS = 3
const LEVEL_RUNS = 10
const SMALLEST_STEP = 0.02
const FEWEST_DRIFT_RUNS = 10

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
  const starts = levelStarts(onCommonScale(series), LASTING_RUNS)
  return starts.flatMap((start, i) => {
    const [earlier, later] = [series.slice(starts[i - 1] ?? 0, start), series.slice(start, starts[i + 1])]
    const [before, after] = [median(earlier.slice(-LEVEL_RUNS)), median(later.slice(0, LEVEL_RUNS))]
    const jump = median(later.slice(0, LASTING_RUNS)) - median(earlier.slice(-LASTING_RUNS))
    const sudden = Math.min(jump / (after - before), (later[0]! - earlier.at(-1)!) / jump) > 0.5
    const large = Math.abs(after - before) > SMALLEST_STEP * Math.abs(before)
    return sudden && large ? { index: runs[start]!, before, after } : []
  })
}

function onCommonScale(series: number[]): number[] {
  if (series.every((value) => value > 0)) return series.map(Math.log)
  const largest = series.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE)
  return series.map((value) => value / largest)
}

/** A change from the start of a series to its end, gradual or not, that noise does not explain. NaN is a gap. */
export function findDrift(values: ArrayLike<number>): { from: number; to: number; runs: number } | undefined {
  const series: number[] = []
  for (let run = 0; run < values.length; run++) if (Number.isFinite(values[run])) series.push(values[run]!)
  const runs = series.length
  if (runs < FEWEST_DRIFT_RUNS) return undefined
  const third = Math.ceil(runs / 3)
  const [early, late] = [series.slice(0, third), series.slice(-third)]
  const change = meanOf(late) - meanOf(early)
  if (Math.abs(change) * Math.sqrt(third) <= driftBar(runs) * jitterOf(series)) return undefined
  const [from, to] = [endOf(early.toReversed()), endOf(late)]
  // Spikes move the means and leave the ends where they were.
  return (to - from) / change > 0.5 ? { from, to, runs } : undefined
}

/** In jitters. Plain noise passes it in fewer than one series of 10,000, however few runs estimate the jitter. */
function driftBar(runs: number): number {
  return 6 + 70 / runs
}

/** The level at the end of a stretch: its Theil-Sen trend line there, kept among the last values. */
function endOf(stretch: number[]): number {
  const slope = median(stretch.flatMap((value, i) => stretch.slice(0, i).map((other, j) => (value - other) / (i - j))))
  const trend = median(stretch.map((value, i) => value + slope * (stretch.length - 1 - i)))
  const last = stretch.slice(-LASTING_RUNS)
  return clamp(trend, Math.min(...last), Math.max(...last))
}
