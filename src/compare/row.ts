import type { Outcome, Row } from '../model/report.ts'
import type { Area, Case } from '../model/run.ts'
import type { Finding } from './types.ts'

/** A row for a finding. One that does not gate is suspect at most. */
export function rowOf(item: Case, metric: string, area: Area, finding: Finding, gates: boolean): Row {
  const { id, variant, source } = item
  const muted = !gates && finding.outcome === 'regressed'
  const row: Row = {
    case: id,
    metric,
    area,
    outcome: muted ? 'suspect' : finding.outcome,
    reason: muted ? `${finding.reason} (shown only: it does not gate)` : finding.reason,
    blocking: false,
  }
  if (variant) row.variant = variant
  if (finding.expected !== undefined) row.expected = finding.expected
  if (finding.limit !== undefined) row.limit = finding.limit
  if (finding.evidence) row.evidence = finding.evidence
  if (!gates || finding.informational) row.informational = true
  if (finding.missing) row.missing = true
  if (source) row.source = source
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
  return [...changed.map(({ row }) => row), ...rows.filter(({ outcome }) => outcome === 'unchanged')]
}

/** As a ratio, so that a rate that halves weighs as much as a time that doubles. What has no ratio comes first. */
function sizeOf({ changePercent }: Row): number {
  const size = changePercent === undefined ? NaN : Math.abs(Math.log1p(changePercent / 100))
  return Number.isFinite(size) ? size : Number.MAX_VALUE
}
