// The levels and the drift of the short history that a pull request is judged on. Runs are oldest first; NaN is a gap.
import { clamp, jitterOf, LEAST_NOISE, meanOf, medianOf, withoutGaps } from './series.ts'

/** The level at an end of a series is kept within the range of this many values there. */
const RUNS_AT_END = 3
/** Drift compares the first third of a series with the last, and needs a few runs in each. */
const FEWEST_DRIFT_RUNS = 10
/**
 * The penalty for each cut, on the scale of twice the log-likelihood ratio. In 30 runs it amounts to a t statistic of
 * 7.
 */
const STEP_PENALTY = 30
/**
 * A spell is a stretch at another level, after which the series returns. A spell beyond the longest is found as two
 * steps.
 */
const SHORTEST_SPELL = 4
const LONGEST_SPELL = 60

/** A change from the start of a series to its end, gradual or not, that noise does not explain. */
export function findDrift(values: ArrayLike<number>): { from: number; to: number; runs: number } | undefined {
  const series: number[] = []
  for (let run = 0; run < values.length; run++) if (Number.isFinite(values[run])) series.push(values[run]!)
  const runs = series.length
  if (runs < FEWEST_DRIFT_RUNS) return undefined
  const third = Math.ceil(runs / 3)
  const [early, late] = [series.slice(0, third), series.slice(-third)]
  const change = meanOf(late) - meanOf(early)
  if (Math.abs(change) * Math.sqrt(third) <= criticalDrift(runs) * jitterOf(series)) return undefined
  const [from, to] = [levelAtEnd(early.toReversed()), levelAtEnd(late)]
  // The ends must show at least half of the change, since spikes move the means and leave the ends where they were.
  return (to - from) / change > 0.5 ? { from, to, runs } : undefined
}

/**
 * The critical value for drift, in jitters. Plain noise exceeds it in fewer than one series of 10,000, at any length.
 */
function criticalDrift(runs: number): number {
  return 6 + 70 / runs
}

/**
 * The level at the end of a stretch: the value of its Theil-Sen trend line there, kept within the range of the last
 * values.
 */
function levelAtEnd(stretch: number[]): number {
  const slope = medianOf(
    stretch.flatMap((value, i) => stretch.slice(0, i).map((other, j) => (value - other) / (i - j))),
  )
  const trend = medianOf(stretch.map((value, i) => value + slope * (stretch.length - 1 - i)))
  const last = stretch.slice(-RUNS_AT_END)
  return clamp(trend, Math.min(...last), Math.max(...last))
}

/** A stretch of values, and the sum of squares that giving it a level of its own explains. */
interface Segment {
  from: number
  to: number
  explained: number
}

/**
 * The index of the first value of each new level, in order. Levels last at least `shortest` values. The method is
 * circular binary segmentation with a penalised likelihood ratio as its test, on a scale where 0.01 is about 1%.
 */
export function levelStarts(series: readonly number[], shortest: number): number[] {
  if (!isAutocorrelated(series)) return []
  const runs = [...series.keys()].filter((run) => !Number.isNaN(series[run]))
  const values = withoutGaps(series)
  const within = (from: number, to: number): number[] => {
    const cuts = bestCuts(values.slice(from, to), shortest).map((cut) => from + cut)
    if (cuts.length === 0) return []
    return [...within(from, cuts[0]!), ...cuts.flatMap((cut, i) => [cut, ...within(cut, cuts[i + 1] ?? to)])]
  }
  return within(0, values.length).map((start) => runs[start]!)
}

/**
 * Von Neumann's ratio test, which spares most series the search for steps. For `n` values of plain noise the ratio is
 * 2, give or take 2 / √n. Across a step it is far lower.
 */
function isAutocorrelated(series: readonly number[]): boolean {
  const mean = meanOf(series)
  let jumps = 0
  let squares = 0
  let count = 0
  let previous = NaN
  for (let run = 0; run < series.length; run++) {
    const value = series[run]!
    if (Number.isNaN(value)) continue
    if (count++ > 0) jumps += (value - previous) ** 2
    squares += (value - mean) ** 2
    previous = value
  }
  return jumps < Math.max(1.3, 2 - 4 / Math.sqrt(count)) * squares
}

/** One cut for a step, two for a spell at another level, or none if neither is worth its penalty. */
function bestCuts(values: number[], shortest: number): number[] {
  const { length } = values
  const mean = meanOf(values)
  const sums = [0]
  let squares = length * LEAST_NOISE ** 2
  for (const value of values) {
    sums.push(sums.at(-1)! + value - mean)
    squares += (value - mean) ** 2
  }
  const better = (best: Segment, from: number, to: number): Segment => {
    const explained = ((sums[to]! - sums[from]!) ** 2 * length) / ((to - from) * (length - to + from))
    return explained > best.explained ? { from, to, explained } : best
  }

  let step: Segment = { from: 0, to: 0, explained: 0 }
  let spell = step
  for (let from = shortest; from <= length - shortest; from++) {
    step = better(step, from, length)
    const last = Math.min(length - shortest, from + LONGEST_SPELL)
    for (let to = from + SHORTEST_SPELL; to <= last; to++) spell = better(spell, from, to)
  }
  const worth = ({ explained }: Segment, cuts: number): number =>
    -length * Math.log(1 - explained / squares) - cuts * STEP_PENALTY
  if (worth(spell, 2) > Math.max(0, worth(step, 1))) return [spell.from, spell.to]
  return worth(step, 1) > 0 ? [step.from] : []
}
