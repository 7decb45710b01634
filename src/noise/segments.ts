// Splits a series where its level changes for good: circular binary segmentation (Olshen and others, 2004), with a
// penalised likelihood ratio as the test.
import { LONGEST_SPELL, SHORTEST_SPELL, SHORTEST_STEP, STEP_FLOOR, STEP_PENALTY } from './constants.ts'
import { countOf, meanOf } from './series.ts'

/** The index of the first value of each new level, in order. The series is on the common scale, with NaN for a gap. */
export function levelStarts(series: number[], shortest = SHORTEST_STEP): number[] {
  if (!isSticky(series)) return []
  const runs = [...series.keys()].filter((run) => !Number.isNaN(series[run]))
  const values = runs.map((run) => series[run]!)
  const within = (from: number, to: number): number[] => {
    const cuts = bestCuts(values.slice(from, to), shortest).map((cut) => from + cut)
    if (cuts.length === 0) return []
    return [from, ...cuts].flatMap((start, i) => [...(i > 0 ? [start] : []), ...within(start, cuts[i] ?? to)])
  }
  return within(0, values.length).map((start) => runs[start]!)
}

/** Von Neumann's ratio is about 2 for plain noise and far lower across a step: it spares most series the search. */
function isSticky(series: number[]): boolean {
  const mean = meanOf(series)
  let jumps = 0
  let squares = 0
  let previous = NaN
  for (const value of series) {
    if (Number.isNaN(value)) continue
    if (!Number.isNaN(previous)) jumps += (value - previous) ** 2
    squares += (value - mean) ** 2
    previous = value
  }
  return jumps < (2 - Math.min(0.7, 4 / Math.sqrt(countOf(series)))) * squares
}

/** One cut for a step, two for a spell at another level, or none if neither is worth its penalty. */
function bestCuts(values: number[], shortest: number): number[] {
  const { length } = values
  const mean = meanOf(values)
  const sums = [0]
  let squares = length * STEP_FLOOR ** 2
  for (const value of values) {
    sums.push(sums.at(-1)! + value - mean)
    squares += (value - mean) ** 2
  }
  const explained = (from: number, to: number): number =>
    ((sums[to]! - sums[from]!) ** 2 * length) / ((to - from) * (length - to + from))

  const step = { cuts: [0], explained: 0 }
  const spell = { cuts: [0, 0], explained: 0 }
  for (let from = shortest; from <= length - shortest; from++) {
    if (explained(from, length) > step.explained)
      Object.assign(step, { cuts: [from], explained: explained(from, length) })
    for (let to = from + SHORTEST_SPELL; to <= Math.min(length - shortest, from + LONGEST_SPELL); to++) {
      if (explained(from, to) > spell.explained)
        Object.assign(spell, { cuts: [from, to], explained: explained(from, to) })
    }
  }
  const worth = (split: typeof step): number =>
    -length * Math.log(1 - split.explained / squares) - STEP_PENALTY * split.cuts.length
  const best = worth(spell) > worth(step) ? spell : step
  return worth(best) > 0 ? best.cuts : []
}
