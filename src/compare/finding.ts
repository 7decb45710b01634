// A finding is what a judge decides. It becomes a row once everything that bears on it is known.
import type { Outcome, Row } from '../model/report.ts'
import type { Area, Case } from '../model/run.ts'
import { gapOf } from './account.ts'
import type { StandIn } from './align.ts'

export interface Finding extends Pick<
  Row,
  'outcome' | 'reason' | 'expected' | 'limit' | 'evidence' | 'informational' | 'missing' | 'unchecked' | 'partOfSuite'
> {
  /** A second measurement could change it. */
  unsettled?: boolean
}

/** The values that a row shows beside its finding. */
export type Figures = Pick<
  Row,
  | 'unit'
  | 'better'
  | 'baseline'
  | 'current'
  | 'changePercent'
  | 'history'
  | 'baselineSamples'
  | 'currentSamples'
  | 'remeasured'
>

/** A finding about one metric, status or output of a case. */
export interface Judged {
  metric: string
  area: Area
  finding: Finding
  figures: Figures
  standIn?: StandIn
}

/** What the rows of one comparison share. */
export interface RowContext {
  failOn: Area[]
  baseRuns: number
  missingVariants: Set<string>
}

/** A finding that does not gate is suspect at most. */
export function gated(finding: Finding, gates: boolean): Finding {
  if (gates) return finding
  const shown: Finding = { ...finding, informational: true, unsettled: false, unchecked: undefined }
  if (finding.outcome !== 'regressed') return shown
  return { ...shown, outcome: 'suspect', reason: `${finding.reason} (shown only: it does not gate)` }
}

/** The one place where a row is made. Its rarer fields are left out unless they have a value, to keep it small. */
export function rowOf(item: Pick<Case, 'id' | 'variant' | 'source'>, judged: Judged, context: RowContext): Row {
  const { metric, area, finding, figures, standIn } = judged
  const { outcome, reason } = finding
  const blocking = outcome === 'regressed' && context.failOn.includes(area)
  const row: Row = { case: item.id, metric, area, outcome, reason, blocking, ...figures }
  if (item.variant) row.variant = item.variant
  if (finding.expected !== undefined) row.expected = finding.expected
  if (finding.limit !== undefined) row.limit = finding.limit
  if (finding.evidence) row.evidence = finding.evidence
  if (finding.informational) row.informational = true
  if (finding.missing) row.missing = true
  if (finding.partOfSuite) row.partOfSuite = true
  if (item.source) row.source = item.source
  if (standIn) {
    row.baselineRunsBack = context.baseRuns - 1 - standIn.run
    row.baselineCommit = standIn.commit
  }
  const unchecked = finding.unchecked ?? gapOf(row, context.missingVariants)
  if (unchecked) row.unchecked = unchecked
  return row
}

const ORDER: Outcome[] = ['regressed', 'suspect', 'incomparable', 'removed', 'improved', 'added']

/** Worst first: by outcome, then correctness before speed, then by size. Unchanged rows keep the run's order. */
export function sortRows(rows: Row[]): Row[] {
  const rank = (row: Row): number =>
    ORDER.indexOf(row.outcome) * 4 + (row.informational ? 2 : 0) + (row.area === 'speed' ? 1 : 0)
  const changed = rows
    .filter(({ outcome }) => outcome !== 'unchanged')
    .map((row) => ({ row, rank: rank(row), size: sizeOf(row) }))
    .sort((a, b) => a.rank - b.rank || b.size - a.size)
  return changed.map(({ row }) => row).concat(rows.filter(({ outcome }) => outcome === 'unchanged'))
}

/** As a ratio, so that a rate that halves weighs as much as a time that doubles. What has no ratio comes first. */
function sizeOf({ changePercent }: Row): number {
  const size = changePercent === undefined ? NaN : Math.abs(Math.log1p(changePercent / 100))
  return Number.isFinite(size) ? size : Number.MAX_VALUE
}
