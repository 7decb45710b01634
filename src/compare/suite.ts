// A slowdown of the whole suite is one finding, with the case `*`.
import { median } from 'simple-statistics'
import { groupBy } from '../model/collections.ts'
import type { Outcome } from '../model/report.ts'
import type { SuiteLimits } from '../stats/limits.ts'
import { count, formatPercent } from '../words/numbers.ts'
import type { Series } from './align.ts'
import { FINE_THRESHOLD } from './evidence.ts'
import type { Finding, Judged } from './finding.ts'
import { unfamiliarHardware } from './hardware.ts'
import type { JudgedSeries } from './metric.ts'
import { followsMachine, valueOf } from './values.ts'

/** Without history, this share of at least this many timings must look worse on their own. */
const MOST_OF_THE_SUITE = 0.8
const FEWEST_TIMINGS = 10
/** A timing that slowed this many times more than the suite remains a finding of its own. */
const STANDS_OUT = 1.5

export interface Timing {
  series: Series
  finding: Finding
  /** Current over baseline, turned so that above 1 is slower. */
  slowdown: number
}

export interface Suites {
  /** At most one for each variant. */
  byVariant: Map<string | undefined, Judged>
  /** The findings of the timings that a slower suite explains, which replace their own. */
  explained: Map<Series, Finding>
  /** A second measurement could change a finding. */
  unsettled: boolean
}

/** The gating timings that both sides measured comparably. */
export function timingsOf(judged: JudgedSeries[]): Timing[] {
  const timings: Timing[] = []
  for (const { series, finding, figures } of judged) {
    if (
      !series.gates ||
      !series.better ||
      !series.baseline ||
      finding.outcome === 'incomparable' ||
      !followsMachine(series)
    )
      continue
    const ratio = Number(figures.current) / Number(figures.baseline)
    const slowdown = series.better === 'lower' ? ratio : 1 / ratio
    if (slowdown > 0 && slowdown < Infinity) timings.push({ series, finding, slowdown })
  }
  return timings
}

/** Each machine's timings are a suite. `learned` is by leg. */
export function judgeSuites(timings: Timing[], learned: Map<number, SuiteLimits>): Suites {
  const suites: Suites = { byVariant: new Map(), explained: new Map(), unsettled: false }
  for (const [leg, members] of groupBy(timings, ({ series }) => series.match.leg)) {
    const limits = learned.get(leg)
    const finding = limits ? judgeAgainstHistory(members, limits) : judgeByCount(members)
    if (!finding) continue
    suites.unsettled ||= finding.unsettled ?? false
    const typical = median(members.map(({ slowdown }) => slowdown))
    for (const member of members) {
      const explained = asPartOfSuite(member, finding.outcome, typical)
      if (explained) suites.explained.set(member.series, explained)
    }
    const variant = members[0]!.series.match.current.variant || undefined
    if (suites.byVariant.get(variant)?.finding.outcome === 'regressed') continue
    suites.byVariant.set(variant, judgedSuite(members, finding, typical))
  }
  return suites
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

function isOverThreshold({ series: { policy, metric, baseline }, slowdown }: Timing): boolean {
  const change = Math.abs(valueOf(metric) - valueOf(baseline!.metric))
  return slowdown - 1 >= (policy.threshold ?? FINE_THRESHOLD) && change >= (policy['min-change'] ?? 0)
}

function judgeByCount(members: Timing[]): Finding | undefined {
  const share = (outcomes: Outcome[]): number =>
    members.filter(({ finding }) => outcomes.includes(finding.outcome)).length / members.length
  if (members.length < FEWEST_TIMINGS || share(['regressed', 'suspect']) < MOST_OF_THE_SUITE) return undefined
  return share(['regressed']) >= 0.5
    ? { outcome: 'regressed', reason: 'and most fail on their own' }
    : { outcome: 'suspect', reason: 'which a slower machine could also cause' }
}

/** Undefined when the timing remains a finding of its own, or is none. */
function asPartOfSuite({ finding, slowdown }: Timing, suite: Outcome, typical: number): Finding | undefined {
  const standsAlone = finding.outcome === 'regressed' && (suite !== 'regressed' || finding.evidence === 'budget')
  if (standsAlone || slowdown > typical * STANDS_OUT || slowdown < 1 + FINE_THRESHOLD) return undefined
  if (finding.outcome === 'unchanged' && suite === 'regressed') {
    return { ...finding, outcome: 'suspect', reason: 'slower with the rest of the suite', partOfSuite: true }
  }
  return finding.outcome === 'regressed' || finding.outcome === 'suspect'
    ? { ...finding, partOfSuite: true }
    : undefined
}

/** The finding's reason continues a sentence that says how much slower the timings are. */
function judgedSuite(members: Timing[], finding: Finding, typical: number): Judged {
  const { shard } = members[0]!.series.match.current
  const changePercent = (typical - 1) * 100
  const which = `${count(members.length, 'timing')}${shard ? ` of ${shard}` : ''}`
  const reason = `the ${which} are typically ${formatPercent(changePercent)} slower, ${finding.reason}`
  return { metric: 'time', area: 'speed', finding: { ...finding, reason }, figures: { better: 'lower', changePercent } }
}
