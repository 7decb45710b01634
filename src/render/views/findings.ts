import { type Report, type Row, WHOLE_SUITE } from '../../model/report.ts'
import { caseKey } from '../../model/run.ts'
import { isKnownFailure } from './figures.ts'

/** A report's rows by what they mean to the reader. Each list keeps the report's order, worst first. */
export interface Findings {
  /** Regressions that fail the check. */
  blocking: Row[]
  /** Regressions that `fail-on` excludes. */
  excused: Row[]
  suspect: Row[]
  /** Rows that their variant's whole-suite row explains. */
  partOfSuite: Row[]
  /** One row for each case that no longer runs, apart from the cases of a missing variant. */
  missing: Row[]
  /** The rows, also of missing variants, by which missing work fails the check. */
  missingAndBlocking: Row[]
  incomparable: Row[]
  improved: Row[]
  informational: Row[]
  knownFailures: Row[]
  added: Row[]
  removed: Row[]
  /** Numbers only: that a case still passes is not worth a row. */
  withinNoise: Row[]
  /** Rows of any outcome for which an older run stands in as the baseline. */
  stale: Row[]
}

export function findingsOf(report: Report): Findings {
  const findings: Findings = {
    blocking: [],
    excused: [],
    suspect: [],
    partOfSuite: [],
    missing: [],
    missingAndBlocking: [],
    incomparable: [],
    improved: [],
    informational: [],
    knownFailures: [],
    added: [],
    removed: [],
    withinNoise: [],
    stale: [],
  }
  for (const row of report.rows) {
    const section = sectionOf(row)
    if (section) findings[section].push(row)
    if (row.baselineRunsBack) findings.stale.push(row)
  }
  const missingVariants = new Set(report.missingVariants)
  findings.missingAndBlocking = findings.missing.filter((row) => row.blocking)
  findings.missing = onePerCase(findings.missing.filter((row) => !missingVariants.has(row.variant ?? '')))
  return findings
}

/** A real case may have the suite's id, but then it has a value. */
export function isSuiteRow(row: Pick<Row, 'case' | 'baseline' | 'current'>): boolean {
  return row.case === WHOLE_SUITE && row.current === undefined && row.baseline === undefined
}

export function onePerCase(rows: Row[]): Row[] {
  const seen = new Set<string>()
  return rows.filter((row) => {
    const key = caseKey(row.case, row.variant)
    return !seen.has(key) && seen.add(key)
  })
}

/** The `most` rows that moved most, largest first; or all the rows as they are, if they are no more. */
export function largestChanges(rows: Row[], most: number): Row[] {
  if (rows.length <= most || most === 0) return rows.slice(0, most)
  const size = (row: Row): number => Math.abs(row.changePercent ?? 0)
  const bySize = (a: Row, b: Row): number => size(b) - size(a)
  let largest = rows.slice(0, most).sort(bySize)
  for (const row of rows.slice(most)) {
    if (size(row) > size(largest.at(-1)!)) largest = [...largest, row].sort(bySize).slice(0, most)
  }
  return largest
}

function sectionOf(row: Row): keyof Findings | undefined {
  const { outcome } = row
  if (row.partOfSuite) return 'partOfSuite'
  if (isKnownFailure(row)) return 'knownFailures'
  if (outcome === 'unchanged') return typeof row.current === 'number' ? 'withinNoise' : undefined
  if (row.missing) return 'missing'
  if (outcome === 'added' || outcome === 'removed') return outcome
  if (row.informational) return 'informational'
  if (outcome === 'regressed') return row.blocking ? 'blocking' : 'excused'
  return outcome
}
