import { type Report, type Row, WHOLE_SUITE } from '../../model/report.ts'
import { caseKey } from '../../model/run.ts'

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
  /** Whether a missing case or variant fails the check. */
  missingBlocks: boolean
  incomparable: Row[]
  improved: Row[]
  informational: Row[]
  knownFailures: Row[]
  added: Row[]
  removed: Row[]
  unchanged: Row[]
}

type Section = Exclude<keyof Findings, 'missingBlocks'>

export function findingsOf(report: Report): Findings {
  const findings: Findings = {
    blocking: [],
    excused: [],
    suspect: [],
    partOfSuite: [],
    missing: [],
    missingBlocks: false,
    incomparable: [],
    improved: [],
    informational: [],
    knownFailures: [],
    added: [],
    removed: [],
    unchanged: [],
  }
  for (const row of report.rows) findings[sectionOf(row)].push(row)
  const missingVariants = new Set(report.missingVariants)
  findings.missingBlocks = findings.missing.some((row) => row.blocking)
  findings.missing = onePerCase(findings.missing.filter((row) => !missingVariants.has(row.variant ?? '')))
  return findings
}

export function isSuiteRow(row: Row): boolean {
  return row.case === WHOLE_SUITE && row.current === undefined && row.baseline === undefined
}

export function onePerCase(rows: Row[]): Row[] {
  const seen = new Set<string>()
  return rows.filter((row) => {
    const key = caseKey(row.case, row.variant)
    return !seen.has(key) && seen.add(key)
  })
}

/** Groups in order of first appearance. */
export function groupBy<T>(entries: T[], keyOf: (entry: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>()
  for (const entry of entries) {
    const key = keyOf(entry)
    const group = groups.get(key)
    if (group) group.push(entry)
    else groups.set(key, [entry])
  }
  return groups
}

function sectionOf(row: Row): Section {
  const { outcome } = row
  if (row.partOfSuite) return 'partOfSuite'
  if (outcome === 'unchanged') return row.current === 'fail' || row.current === 'flaky' ? 'knownFailures' : 'unchanged'
  if (row.missing) return 'missing'
  if (outcome === 'added' || outcome === 'removed') return outcome
  if (row.informational) return 'informational'
  if (outcome === 'regressed') return row.blocking ? 'blocking' : 'excused'
  return outcome
}
