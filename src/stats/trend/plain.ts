// Finds plain steps. A step is plain if a chart shows it at a glance, because no value on one side comes near any value
// on the other. Plain steps need no model, so they are found even where the model is unsure: in a short history, or
// when many timings move at once.
import { medianOf } from '../series.ts'
import { CONFIRMING_RUNS, FEWEST_CONFIRMING_RUNS, type ShiftStart } from './scan.ts'

/** The least ratio of the two sides' medians. Where a side has few values, the ratio must be `large`. */
export const RATIO = { least: 1.2, large: 1.4 }
const LEAST_GAP = Math.sqrt(RATIO.least)
/** A jump beside a step could be the step's start, unless it is this many times smaller than the step's own jump. */
const RIVAL_JUMP_RATIO = 4
/**
 * The two sides together hold this many values, or the whole series if it is shorter. A series that flips between two
 * levels by chance seldom looks like one step for so long.
 */
const SIDES_RUNS = 16

/** The plain steps in a series of values in their own unit, oldest first. NaN is a gap, and so is a negative value. */
export function plainStepsOf(series: readonly number[]): ShiftStart[] {
  const [runs, values, steps]: [number[], number[], number[]] = [[], [], []]
  for (let run = 0; run < series.length; run++) {
    if (!(series[run]! >= 0)) continue
    runs.push(run)
    values.push(series[run]!)
  }
  for (let first = FEWEST_CONFIRMING_RUNS; first <= values.length - FEWEST_CONFIRMING_RUNS; first++) {
    if (isPlain(values, first)) steps.push(first)
  }
  // A value partway between the levels makes two splits plain. The split with the larger jump is reported, and either
  // run may be the first at the new level.
  const jump = (first: number): number => Math.abs(Math.log(values[first]! / values[first - 1]!))
  return steps.flatMap((first) => {
    const near = steps.filter(
      (other) => Math.abs(other - first) < FEWEST_CONFIRMING_RUNS && jump(other) >= jump(first) / RIVAL_JUMP_RATIO,
    )
    if (first !== near.reduce((best, other) => (jump(other) > jump(best) ? other : best))) return []
    return { run: runs[first]!, earliest: runs[near[0]! - 1]! + 1, latest: runs[near.at(-1)!]! }
  })
}

/**
 * Whether a plain step starts at `first`. Each side needs `CONFIRMING_RUNS` values, or all that the series has there.
 */
function isPlain(values: number[], first: number): boolean {
  const fewestBefore = Math.min(first, CONFIRMING_RUNS)
  const fewestAfter = Math.min(values.length - first, CONFIRMING_RUNS)
  if (!(gapRatioOf(values, first - fewestBefore, first, first + fewestAfter) > LEAST_GAP)) return false

  const total = Math.min(SIDES_RUNS, values.length)
  const isShort = total < SIDES_RUNS || Math.min(fewestBefore, fewestAfter) < CONFIRMING_RUNS
  const lastFrom = Math.min(first - fewestBefore, values.length - total)
  for (let from = Math.max(0, first + fewestAfter - total); from <= lastFrom; from++) {
    const levels = [medianOf(values.slice(from, first)), medianOf(values.slice(first, from + total))]
    const ratio = Math.max(...levels) / Math.min(...levels)
    // The gap must span half the step on a log scale, or as much as the smallest plain step.
    const hasGap = gapRatioOf(values, from, first, from + total) > Math.min(RATIO.least, Math.sqrt(ratio))
    if (hasGap && ratio > (isShort ? RATIO.large : RATIO.least)) return true
  }
  return false
}

/**
 * The gap between two sides that meet at `first`: the lowest value of the upper side over the highest value of the
 * lower side. It is above 1 only if the sides do not overlap.
 */
function gapRatioOf(values: number[], from: number, first: number, to: number): number {
  const rises = values[first]! > values[first - 1]!
  let topOfLower = 0
  let bottomOfUpper = Infinity
  for (let i = from; i < to && topOfLower < bottomOfUpper; i++) {
    if (i < first === rises) topOfLower = Math.max(topOfLower, values[i]!)
    else bottomOfUpper = Math.min(bottomOfUpper, values[i]!)
  }
  return bottomOfUpper / topOfLower
}
