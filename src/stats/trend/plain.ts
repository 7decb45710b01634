// Plain steps: those that a chart shows at a glance, because no value on one side comes near any on the other. They
// need no model, and so are found where a model is unsure: in a short history, or when many timings move at once.
import { medianOf } from '../series.ts'
import { CONFIRMING_RUNS, FEWEST_RUNS, type Place } from './scan.ts'

/** The least ratio of the two sides' medians. Where a side is short, only a large step is plain. */
export const RATIO = { least: 1.2, large: 1.4 }
/** The sides hold this many values together, or all that there are. Flips between two levels seldom line up so long. */
const SIDES_RUNS = 16

/** The plain steps in a series of values in their own unit, oldest first. NaN is a gap. */
export function plainStepsOf(series: readonly number[]): Place[] {
  const runs = [...series.keys()].filter((run) => series[run]! >= 0)
  const values = runs.map((run) => series[run]!)
  const steps = [...values.keys()].filter((first) => isPlain(values, first))
  // A value partway up makes two splits plain. The larger jump stands for both, and either run may be the first.
  const jump = (first: number): number => Math.abs(Math.log(values[first]! / values[first - 1]!))
  return steps.flatMap((first) => {
    const near = steps.filter((other) => Math.abs(other - first) < FEWEST_RUNS)
    if (first !== near.reduce((best, other) => (jump(other) > jump(best) ? other : best))) return []
    return { run: runs[first]!, earliest: runs[near[0]! - 1]! + 1, latest: runs[near.at(-1)!]! }
  })
}

/** Each side has enough values to confirm a level. At an end of the series, the fewest will do. */
function isPlain(values: number[], first: number): boolean {
  const [earlier, later] = [first, values.length - first]
  if (Math.min(earlier, later) < FEWEST_RUNS) return false
  const rises = values[first]! > values[first - 1]!
  const isBeyond = (before: number, after: number, ratio: number): boolean =>
    rises ? after > before * ratio : before > after * ratio
  if (!isBeyond(values[first - 1]!, values[first]!, Math.sqrt(RATIO.least))) return false

  const total = Math.min(SIDES_RUNS, values.length)
  const isShort = total < SIDES_RUNS || Math.min(earlier, later) < CONFIRMING_RUNS
  const most = Math.min(earlier, total - Math.min(later, CONFIRMING_RUNS))
  for (let count = Math.max(Math.min(earlier, CONFIRMING_RUNS), total - later); count <= most; count++) {
    const [before, after] = [values.slice(first - count, first), values.slice(first, first + total - count)]
    const [from, to] = [medianOf(before), medianOf(after)]
    // The gap between the nearest values spans half the step, or as much as the least step.
    const gap = Math.min(RATIO.least, Math.sqrt(rises ? to / from : from / to))
    const hasGap = before.every((old) => after.every((value) => isBeyond(old, value, gap)))
    if (hasGap && isBeyond(from, to, isShort ? RATIO.large : RATIO.least)) return true
  }
  return false
}
