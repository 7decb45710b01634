// Allows for a change of the runner's processor. Another job may have measured the results, so the processor explains
// only a move of the whole suite, and never that of a single case.
import { groupBy } from '../model/collections.ts'
import { quote } from '../model/validate.ts'
import { clamp, medianOf } from '../stats/series.ts'
import type { Alignment, Series } from './alignment.ts'
import { NOTEWORTHY } from './evidence.ts'
import type { Finding, Judged } from './finding.ts'
import type { Judges } from './rows.ts'
import { judgedSuite, MOST_OF_THE_SUITE, STANDS_OUT } from './suite.ts'
import { slowdownOf, type Timing } from './timings.ts'

/** Kinds of runner seldom differ by more than this factor. */
const MOST_EXPLAINED = 4
const FEWEST_CASES = 2
/**
 * A timing moved with the suite if it is within this many median absolute deviations of the suite's move, or within its
 * own noise.
 */
const SCATTERS = 5

type SpeedJudges = Pick<Judges, 'judge' | 'suites'>

/**
 * Wraps the judges, so that a timing which moved with the suite on another processor counts as neither a regression nor
 * an improvement.
 */
export function allowingForRunner(judges: SpeedJudges, timings: Timing[], alignment: Alignment): SpeedJudges {
  const [was, now] = [alignment.history.at(-1)?.runner, alignment.measurements[0]!.runner]
  if (!was || !now || was === now) return judges
  const why = `the runner's processor is ${quote(now)}, and the baseline's was ${quote(was)}`
  const suites = new Map(judges.suites)
  const moved = new Map<number, { typical: number; scatter: number }>()

  for (const [leg, members] of groupBy(timings, ({ series }) => series.match.leg)) {
    const typical = medianOf(members.map(({ slowdown }) => slowdown))
    const isFound =
      suites.has(leg) || members.some(({ series }) => judges.judge(series).finding.outcome !== 'unchanged')
    if (!isFound || !movedAsSuite(members, typical) || lastedOnRunner(members, typical, alignment)) continue
    const deviations = members.map(({ slowdown }) => Math.abs(Math.log(slowdown / typical)))
    moved.set(leg, { typical, scatter: SCATTERS * medianOf(deviations) })
    if (typical < 1) continue
    const judged = judgedSuite(members, { outcome: 'suspect', reason: `but ${why}` }, typical)
    suites.set(leg, { variant: members[0]!.series.match.current.variant, judged, typical })
  }

  const judge = (series: Series): Judged => {
    const judged = judges.judge(series)
    const { typical = NaN, scatter = NaN } = moved.get(series.match.leg) ?? {}
    const { limit = NaN, expected = NaN, evidence } = judged.finding
    const margin = Math.max(scatter, Math.abs(Math.log(limit / expected)) || 0)
    const beyondSuite = Math.abs(Math.log((slowdownOf(series) ?? NaN) / typical))
    const isExplained = beyondSuite <= clamp(margin, 2 * NOTEWORTHY, Math.log(STANDS_OUT)) && evidence !== 'budget'
    return isExplained ? { ...judged, finding: putDownToRunner(judged.finding, why) } : judged
  }
  return { judge, suites }
}

function putDownToRunner(finding: Finding, why: string): Finding {
  const { outcome } = finding
  const unchecked = { ...finding, unchecked: 'other-hardware' as const, unsettled: false }
  if (outcome === 'improved') return { ...unchecked, outcome: 'incomparable', reason: `looks better, but ${why}` }
  return outcome === 'unchanged' ? finding : { ...unchecked, outcome: 'suspect', reason: `looks worse, but ${why}` }
}

function movedAsSuite(members: Timing[], typical: number): boolean {
  const direction = Math.sign(Math.log(typical))
  const along = members.filter(({ slowdown }) => direction * Math.log(slowdown) > NOTEWORTHY)
  return (
    new Set(members.map(({ series }) => series.match)).size >= FEWEST_CASES &&
    along.length >= MOST_OF_THE_SUITE * members.length &&
    Math.abs(Math.log(typical)) <= Math.log(MOST_EXPLAINED)
  )
}

/** Whether at least half of the suite's move also shows against the latest base-branch run on the current processor. */
function lastedOnRunner(members: Timing[], typical: number, { history, measurements: [current] }: Alignment): boolean {
  const same = history.findLast(({ runner }) => runner === current!.runner)
  if (!same) return false
  const slowdowns = members.map(
    ({ series: { index, sign } }) => sign * Math.log(current!.values[index]! / same.values[index]!),
  )
  return medianOf(slowdowns) / Math.log(typical) > 1 / 2
}
