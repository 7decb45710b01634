// Splits a series where its level changes for good: circular binary segmentation, with a penalised likelihood ratio as
// the test.
import { meanOf, present } from '../series.ts'
import { LEAST_NOISE, STEP_PENALTY } from './constants.ts'

/** The runs that a spell at another level may last. A longer one is found as two steps. */
const SHORTEST_SPELL = 4
const LONGEST_SPELL = 60

/** A stretch of values, and the sum of squares that giving it a level of its own explains. */
interface Stretch {
  from: number
  to: number
  explained: number
}

/** The index of the first value of each new level, in order. Levels last at least `shortest` values. */
export function levelStarts(series: number[], shortest: number): number[] {
  if (!isSticky(series)) return []
  const runs = [...series.keys()].filter((run) => !Number.isNaN(series[run]))
  const values = present(series)
  const within = (from: number, to: number): number[] => {
    const cuts = bestCuts(values.slice(from, to), shortest).map((cut) => from + cut)
    if (cuts.length === 0) return []
    return [...within(from, cuts[0]!), ...cuts.flatMap((cut, i) => [cut, ...within(cut, cuts[i + 1] ?? to)])]
  }
  return within(0, values.length).map((start) => runs[start]!)
}

/**
 * Von Neumann's ratio is 2 for plain noise, give or take 2 over the root of the length, and far lower across a step.
 * It spares most series the search.
 */
function isSticky(series: number[]): boolean {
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
  const better = (best: Stretch, from: number, to: number): Stretch => {
    const explained = ((sums[to]! - sums[from]!) ** 2 * length) / ((to - from) * (length - to + from))
    return explained > best.explained ? { from, to, explained } : best
  }

  let step: Stretch = { from: 0, to: 0, explained: 0 }
  let spell = step
  for (let from = shortest; from <= length - shortest; from++) {
    step = better(step, from, length)
    const last = Math.min(length - shortest, from + LONGEST_SPELL)
    for (let to = from + SHORTEST_SPELL; to <= last; to++) spell = better(spell, from, to)
  }
  const worth = ({ explained }: Stretch, cuts: number): number =>
    -length * Math.log(1 - explained / squares) - cuts * STEP_PENALTY
  if (worth(spell, 2) > Math.max(0, worth(step, 1))) return [spell.from, spell.to]
  return worth(step, 1) > 0 ? [step.from] : []
}
