// Plain steps: those that a chart shows at a glance, because no value on one side comes near any on the other. They
// need no model, and so are found where a model is unsure: in a short history, or when many timings move at once.
import { medianOf } from '../series.ts'
import { CONFIRMING_RUNS, FEWEST_RUNS, type Place } from './scan.ts'

/** The least ratio of the two sides' medians. Where a side is short, only a large step is plain. */
export const RATIO = { least: 1.2, large: 1.4 }
const LEAST_GAP = Math.sqrt(RATIO.least)
/** A jump beside a step could be its start, unless it is this many times smaller. */
const RIVAL = 4
/** The sides hold this many values together, or all that there are. Flips between two levels seldom line up so long. */
const SIDES_RUNS = 16

/** The plain steps in a series of values in their own unit, oldest first. NaN is a gap, and so is a negative value. */
export function plainStepsOf(series: readonly number[]): Place[] {
  const [runs, values, steps]: [number[], number[], number[]] = [[], [], []]
  for (let run = 0; run < series.length; run++) {
    if (!(series[run]! >= 0)) continue
    runs.push(run)
    values.push(series[run]!)
  }
  for (let first = FEWEST_RUNS; first <= values.length - FEWEST_RUNS; first++) {
    if (isPlain(values, first)) steps.push(first)
  }
  // A value partway up makes two splits plain. The larger jump stands for both, and either run may be the first.
  const jump = (first: number): number => Math.abs(Math.log(values[first]! / values[first - 1]!))
  return steps.flatMap((first) => {
    const near = steps.filter((other) => Math.abs(other - first) < FEWEST_RUNS && jump(other) >= jump(first) / RIVAL)
    if (first !== near.reduce((best, other) => (jump(other) > jump(best) ? other : best))) return []
    return { run: runs[first]!, earliest: runs[near[0]! - 1]! + 1, latest: runs[near.at(-1)!]! }
  })
}

/** Each side has enough values to confirm a level, or all that there are. */
function isPlain(values: number[], first: number): boolean {
  const fewestBefore = Math.min(first, CONFIRMING_RUNS)
  const fewestAfter = Math.min(values.length - first, CONFIRMING_RUNS)
  if (!(gapOf(values, first - fewestBefore, first, first + fewestAfter) > LEAST_GAP)) return false

  const total = Math.min(SIDES_RUNS, values.length)
  const isShort = total < SIDES_RUNS || Math.min(fewestBefore, fewestAfter) < CONFIRMING_RUNS
  const lastFrom = Math.min(first - fewestBefore, values.length - total)
  for (let from = Math.max(0, first + fewestAfter - total); from <= lastFrom; from++) {
    const levels = [medianOf(values.slice(from, first)), medianOf(values.slice(first, from + total))]
    const ratio = Math.max(...levels) / Math.min(...levels)
    // The gap spans half the step, or as much as the least step.
    const hasGap = gapOf(values, from, first, from + total) > Math.min(RATIO.least, Math.sqrt(ratio))
    if (hasGap && ratio > (isShort ? RATIO.large : RATIO.least)) return true
  }
  return false
}

/** The ratio of the nearest values of two sides that meet at `first`. It is above 1 only if they do not overlap. */
function gapOf(values: number[], from: number, first: number, to: number): number {
  const rises = values[first]! > values[first - 1]!
  let topOfLower = 0
  let bottomOfUpper = Infinity
  for (let i = from; i < to && topOfLower < bottomOfUpper; i++) {
    if (i < first === rises) topOfLower = Math.max(topOfLower, values[i]!)
    else bottomOfUpper = Math.min(bottomOfUpper, values[i]!)
  }
  return bottomOfUpper / topOfLower
}
