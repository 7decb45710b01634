// A slowdown of the whole suite is one finding, with the case `*`.
import { groupBy } from '../model/collections.ts'
import type { Outcome } from '../model/report.ts'
import type { SuiteLimits } from '../stats/limits.ts'
import { medianOf } from '../stats/series.ts'
import { count, formatPercent } from '../words/numbers.ts'
import type { Series } from './alignment.ts'
import type { Finding, Judged } from './finding.ts'
import { slowdownOf, type Timing, unfamiliarHardware } from './timings.ts'
import { FINE_THRESHOLD } from './values.ts'

/**
 * Without history, the suite has slowed if this share of its timings look worse on their own, among at least
 * `FEWEST_TIMINGS`.
 */
export const MOST_OF_THE_SUITE = 0.8
const FEWEST_TIMINGS = 10
/** A timing that slowed this many times more than the suite remains a finding of its own. */
export const STANDS_OUT = 1.5

/** The timings of one leg, which slowed together. */
export interface SlowSuite {
  variant: string | undefined
  judged: Judged
  /** Their median slowdown. */
  typical: number
}

/**
 * The suites that slowed as a whole, by leg. A leg with `learned` limits is held to them. For any other leg, `judge`
 * gives each timing's own finding, and those findings are counted.
 */
export function judgeSuites(
  timings: Timing[],
  learned: Map<number, SuiteLimits>,
  judge: (series: Series) => Finding,
): Map<number, SlowSuite> {
  const suites = new Map<number, SlowSuite>()
  for (const [leg, members] of groupBy(timings, ({ series }) => series.match.leg)) {
    const limits = learned.get(leg)
    const finding = limits ? judgeAgainstHistory(members, limits) : judgeByCount(members, judge)
    if (!finding) continue
    const typical = medianOf(members.map(({ slowdown }) => slowdown))
    const variant = members[0]!.series.match.current.variant || undefined
    suites.set(leg, { variant, judged: judgedSuite(members, finding, typical), typical })
  }
  return suites
}

/**
 * One suite for each variant, since a variant's shards share one row. It is the first shard that regressed, or else the
 * last.
 */
export function onePerVariant(suites: Map<number, SlowSuite>): SlowSuite[] {
  return Array.from(
    groupBy(suites.values(), ({ variant }) => variant).values(),
    (shards) => shards.find(({ judged }) => judged.finding.outcome === 'regressed') ?? shards.at(-1)!,
  )
}

/** A timing's finding, marked as part of the suite's slowdown if that slowdown explains it. */
export function withinSuite(series: Series, finding: Finding, { judged, typical }: SlowSuite): Finding {
  const slowdown = slowdownOf(series) ?? 1
  const suiteRegressed = judged.finding.outcome === 'regressed'
  const standsAlone = finding.outcome === 'regressed' && (!suiteRegressed || finding.evidence === 'budget')
  if (standsAlone || slowdown > typical * STANDS_OUT || slowdown < 1 + FINE_THRESHOLD) return finding
  if (finding.outcome === 'unchanged' && suiteRegressed) {
    return { ...finding, outcome: 'suspect', reason: 'slower with the rest of the suite', partOfSuite: true }
  }
  return finding.outcome === 'regressed' || finding.outcome === 'suspect' ? { ...finding, partOfSuite: true } : finding
}

function judgeAgainstHistory(members: Timing[], limits: SuiteLimits): Finding | undefined {
  if (limits.slowdown <= limits.doubt) return undefined
  const overThreshold = members.filter(isOverThreshold)
  if (overThreshold.length * 2 < members.length) return undefined
  const unfamiliar = members.filter(({ series }) => unfamiliarHardware(series, true) !== undefined)
  if (unfamiliar.length * 2 > members.length) {
    return { outcome: 'suspect', reason: "but the hardware differs from the baseline's" }
  }
  const [slower, noise] = [limits.slowdown, limits.limit].map((factor) => formatPercent((factor - 1) * 100))
  const [outcome, side] =
    limits.slowdown > limits.limit ? (['regressed', 'beyond'] as const) : (['suspect', 'within'] as const)
  const reason = `and ${slower} slower than similar base-branch runs, ${side} the ${noise} that noise explains`
  return { outcome, reason, evidence: 'history', unsettled: true }
}

function isOverThreshold({ series: { policy, value, baseline }, slowdown }: Timing): boolean {
  const change = Math.abs(value - baseline!.value)
  return slowdown - 1 >= (policy.threshold ?? FINE_THRESHOLD) && change >= (policy['min-change'] ?? 0)
}

function judgeByCount(members: Timing[], judge: (series: Series) => Finding): Finding | undefined {
  const slower = members.filter(({ slowdown }) => slowdown > 1)
  if (members.length < FEWEST_TIMINGS || slower.length < MOST_OF_THE_SUITE * members.length) return undefined
  const found = slower.map(({ series }) => judge(series).outcome)
  const share = (outcomes: Outcome[]): number =>
    found.filter((outcome) => outcomes.includes(outcome)).length / members.length
  if (share(['regressed', 'suspect']) < MOST_OF_THE_SUITE) return undefined
  return share(['regressed']) >= 0.5
    ? { outcome: 'regressed', reason: 'and most fail on their own' }
    : { outcome: 'suspect', reason: 'which a slower machine could also cause' }
}

/**
 * The finding about the whole suite. `finding.reason` continues a sentence that says how much slower the timings are.
 */
export function judgedSuite(members: Timing[], finding: Finding, typical: number): Judged {
  const { shard } = members[0]!.series.match.current
  const changePercent = (typical - 1) * 100
  const which = `${count(members.length, 'timing')}${shard ? ` of ${shard}` : ''}`
  const reason = `the ${which} are typically ${formatPercent(changePercent)} slower, ${finding.reason}`
  return { metric: 'time', area: 'speed', finding: { ...finding, reason }, figures: { better: 'lower', changePercent } }
}
