// Sorts a report's rows into the lists that its headline counts and its tables show.
import type { Report, Row } from '../../model/report.ts'
import { caseKey } from '../../model/run.ts'
import { isTiming } from '../../model/units.ts'
import { isKnownFailure } from './figures.ts'
import { groupByFinding } from './resources.ts'

/** The gaps whose rows go under "not checked". Each of the others has a list of its own. */
const UNCHECKED = new Set<Row['unchecked']>([
  'metric-missing',
  'no-value',
  'no-baseline',
  'unknown-direction',
  'other-benchmark',
  'shared-core',
  'not-reached',
])

/** Two timings moved together if one's change, as a ratio or in seconds, is within this factor of the other's. */
const TOGETHER = 2.5

/** A report's rows by what they mean to the reader. Each list has its worst finding first. */
export interface Findings {
  /** Regressions that fail the check. */
  blocking: Row[]
  /** Regressions that `fail-on` excludes. */
  excused: Row[]
  suspect: Row[]
  /** Rows that the rounds neither blamed nor cleared, whether or not they look worse. */
  undecided: Row[]
  /** Timings that moved together with a worse timing of the same case, which is the finding. */
  alongside: Row[]
  /** Rows that their variant's whole-suite row explains. */
  partOfSuite: Row[]
  /** One row for each case that no longer runs, apart from the cases of a missing variant. */
  missing: Row[]
  /** The rows of missing cases and variants that fail the check. */
  missingAndBlocking: Row[]
  /** Metrics of cases that ran, which lack a value or a direction to be judged by. */
  unchecked: Row[]
  incomparable: Row[]
  improved: Row[]
  informational: Row[]
  knownFailures: Row[]
  added: Row[]
  removed: Row[]
  /** Unchanged numbers. A status or an output that is unchanged is not worth a row. */
  steady: Row[]
  /** Rows of any outcome for which an older run stands in as the baseline. */
  stale: Row[]
}

export function findingsOf(report: Report): Findings {
  const findings: Findings = {
    blocking: [],
    excused: [],
    suspect: [],
    undecided: [],
    alongside: [],
    partOfSuite: [],
    missing: [],
    missingAndBlocking: [],
    unchecked: [],
    incomparable: [],
    improved: [],
    informational: [],
    knownFailures: [],
    added: [],
    removed: [],
    steady: [],
    stale: [],
  }
  for (const row of report.rows) {
    const name = listOfRow(row)
    if (name) findings[name].push(row)
    if (row.baselineRunsBack) findings.stale.push(row)
  }
  const earlierOfCase = new Map<string, Row[]>()
  for (const name of ['blocking', 'excused', 'suspect', 'improved'] as const) {
    const distinct = findings[name].filter((row) => {
      const key = caseKey(row.case, row.variant)
      const earlier = earlierOfCase.get(key) ?? []
      const isDistinct = !earlier.some((other) => movedTogether(other, row))
      if (isDistinct) earlierOfCase.set(key, [...earlier, row])
      else findings.alongside.push(row)
      return isDistinct
    })
    findings[name] = groupByFinding(distinct).flat()
  }
  const missingVariants = new Set(report.missingVariants)
  findings.missingAndBlocking = findings.missing.filter((row) => row.blocking)
  findings.missing = onePerCase(findings.missing.filter((row) => !missingVariants.has(row.variant ?? '')))
  return findings
}

/** The first row of each case and variant. */
export function onePerCase(rows: Row[]): Row[] {
  const seen = new Set<string>()
  return rows.filter((row) => {
    const key = caseKey(row.case, row.variant)
    return !seen.has(key) && seen.add(key)
  })
}

/** Up to `most` rows with the largest changes, largest first. */
export function largestChanges(rows: Row[], most: number): Row[] {
  if (most === 0) return []
  const size = (row: Row): number => Math.abs(row.changePercent ?? 0)
  const bySize = (a: Row, b: Row): number => size(b) - size(a)
  let largest = rows.slice(0, most).sort(bySize)
  for (const row of rows.slice(most)) {
    if (size(row) > size(largest.at(-1)!)) largest = [...largest, row].sort(bySize).slice(0, most)
  }
  return largest
}

/** Whether two rows are timings that changed by about as much. A broken budget is always a finding of its own. */
function movedTogether(a: Row, b: Row): boolean {
  if (![a, b].every(({ unit, evidence }) => isTiming(unit) && evidence !== 'budget')) return false
  const logRatio = ({ changePercent = NaN, better }: Row): number =>
    Math.log1p(changePercent / 100) * (better === 'higher' ? -1 : 1)
  const seconds = ({ unit, current, baseline }: Row): number =>
    unit === 's' ? Number(current) - Number(baseline) : NaN
  return [logRatio, seconds].some((change) => Math.abs(Math.log(change(a) / change(b))) <= Math.log(TOGETHER))
}

function listOfRow(row: Row): keyof Findings | undefined {
  const { outcome } = row
  if (row.partOfSuite) return 'partOfSuite'
  if (isKnownFailure(row)) return 'knownFailures'
  if (row.unchecked === 'undecided' && !row.informational && outcome !== 'regressed') return 'undecided'
  if (row.unchecked === 'shown-only') return 'unchecked'
  if (UNCHECKED.has(row.unchecked) && outcome !== 'suspect')
    return outcome === 'regressed' ? listOfRegression(row) : 'unchecked'
  if (outcome === 'unchanged') return typeof row.current === 'number' ? 'steady' : undefined
  if (row.missing) return 'missing'
  if (outcome === 'added' || outcome === 'removed') return outcome
  if (row.informational) return 'informational'
  return outcome === 'regressed' ? listOfRegression(row) : outcome
}

function listOfRegression({ blocking }: Row): keyof Findings {
  return blocking ? 'blocking' : 'excused'
}
