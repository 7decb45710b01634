// A slowdown of the whole suite is one finding, with the case `*`.
import { median } from 'simple-statistics'
import { groupBy } from '../model/collections.ts'
import { type Row, WHOLE_SUITE } from '../model/report.ts'
import type { SuiteLimits } from '../stats/limits.ts'
import { count, formatPercent } from '../words/numbers.ts'
import { FINE_THRESHOLD } from './defaults.ts'
import type { Learned } from './learned.ts'
import { unfamiliarHardware } from './measurement.ts'
import type { Judged } from './metric-row.ts'
import { rowOf } from './row.ts'
import { followsMachine } from './yardstick.ts'

/** Without history, this share of at least this many timings must look worse on their own. */
const MOST_OF_THE_SUITE = 0.8
const FEWEST_TIMINGS = 10
/** A timing that slowed this many times more than the suite remains a finding of its own. */
const STANDS_OUT = 1.5

export interface Timing extends Judged {
  /** Current over baseline, turned so that above 1 is slower. */
  slowdown: number
}

interface SuiteFinding {
  outcome: 'regressed' | 'suspect'
  why: string
  evidence?: 'history'
  unsettled: boolean
}

/** The gating timings that both sides measured comparably. */
export function timingsOf(judged: Judged[]): Timing[] {
  const timings: Timing[] = []
  for (const { series, row, unsettled } of judged) {
    if (!series.gates || !series.better || row.outcome === 'incomparable' || !followsMachine(series)) continue
    const ratio = Number(row.current) / Number(row.baseline)
    const slowdown = series.better === 'lower' ? ratio : 1 / ratio
    if (slowdown > 0 && slowdown < Infinity) timings.push({ series, row, unsettled, slowdown })
  }
  return timings
}

/** At most one row for each variant. The rows that it explains are marked `partOfSuite`. */
export function judgeSuites(timings: Timing[], learned: Learned): { rows: Row[]; unsettled: boolean } {
  const legs = groupBy(timings, ({ series }) => series.pair.leg)
  const rows = new Map<string | undefined, Row>()
  let unsettled = false
  for (const [leg, members] of legs) {
    const band = learned.suites.get(leg)
    const finding = band ? judgeAgainstHistory(members, band) : judgeByCount(members)
    if (!finding) continue
    unsettled ||= finding.unsettled
    const row = suiteRow(members, finding)
    if (rows.get(row.variant)?.outcome !== 'regressed') rows.set(row.variant, row)
  }
  return { rows: [...rows.values()], unsettled }
}

function judgeAgainstHistory(members: Timing[], band: SuiteLimits): SuiteFinding | undefined {
  if (band.slowdown <= band.doubt) return undefined
  const overThreshold = members.filter(
    ({ series, slowdown }) => slowdown - 1 >= (series.policy.threshold ?? FINE_THRESHOLD),
  )
  if (overThreshold.length * 2 < members.length) return undefined
  const unfamiliar = members.filter(({ series }) => unfamiliarHardware(series, true) !== undefined)
  if (unfamiliar.length * 2 > members.length) {
    return { outcome: 'suspect', why: "but the hardware differs from the baseline's", unsettled: false }
  }
  const [slower, noise] = [band.slowdown, band.limit].map((factor) => formatPercent((factor - 1) * 100))
  const [outcome, side] =
    band.slowdown > band.limit ? (['regressed', 'beyond'] as const) : (['suspect', 'within'] as const)
  const why = `and ${slower} slower than similar base-branch runs, ${side} the ${noise} that noise explains`
  return { outcome, why, evidence: 'history', unsettled: true }
}

function judgeByCount(members: Timing[]): SuiteFinding | undefined {
  const share = (outcomes: Row['outcome'][]): number =>
    members.filter(({ row }) => outcomes.includes(row.outcome)).length / members.length
  if (members.length < FEWEST_TIMINGS || share(['regressed', 'suspect']) < MOST_OF_THE_SUITE) return undefined
  return share(['regressed']) >= 0.5
    ? { outcome: 'regressed', why: 'and most fail on their own', unsettled: false }
    : { outcome: 'suspect', why: 'which a slower machine could also cause', unsettled: false }
}

function suiteRow(members: Timing[], { outcome, why, evidence }: SuiteFinding): Row {
  const typical = median(members.map(({ slowdown }) => slowdown))
  for (const { row, slowdown } of members) {
    const ownFinding = row.outcome === 'regressed' && (outcome !== 'regressed' || row.evidence === 'budget')
    if (ownFinding || slowdown > typical * STANDS_OUT || slowdown < 1 + FINE_THRESHOLD) continue
    if (row.outcome === 'unchanged' && outcome === 'regressed') {
      row.outcome = 'suspect'
      row.reason = 'slower with the rest of the suite'
    }
    if (row.outcome === 'regressed' || row.outcome === 'suspect') row.partOfSuite = true
  }
  const { variant, shard } = members[0]!.series.pair.current
  const changePercent = (typical - 1) * 100
  const which = `${count(members.length, 'timing')}${shard ? ` of ${shard}` : ''}`
  const reason = `the ${which} are typically ${formatPercent(changePercent)} slower, ${why}`
  const row = rowOf({ id: WHOLE_SUITE, variant }, 'time', 'speed', { outcome, reason, evidence }, true)
  return Object.assign(row, { better: 'lower', changePercent })
}
