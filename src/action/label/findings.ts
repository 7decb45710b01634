// Tells whether a finding was already accepted, at about the same size.
// docs/internals/action.md states the same figures.
import * as z from 'zod'
import { isSuiteRow, type Report, type Row, rowKey, WHOLE_SUITE } from '../../model/report.ts'
import { isTiming } from '../../model/units.ts'

/** An accepted change may grow by this share of itself: an accepted +20% covers up to +25%. */
const ALLOWED_GROWTH = 0.25
/**
 * An accepted value may also move by the row's own margin for noise. That margin is at least this share of a timing's
 * value, and at most `WIDEST_MARGIN`.
 */
const LEAST_TIMING_MARGIN = 0.1
const WIDEST_MARGIN = 0.4

export const findingSchema = z.object({
  /** The case, variant and metric. */
  key: z.string(),
  unit: z.string().optional(),
  /** A number, or a status or output. Absent when the finding is that the value is gone. */
  value: z.union([z.number(), z.string()]).optional(),
  /** What the number would have been without the change. Absent where only the number itself counts, as for a budget. */
  expected: z.number().optional(),
})

export type RecordedFinding = z.infer<typeof findingSchema>

/**
 * Whether a row needs accepting. Suspicions count, since the same change can be a suspicion in one run and a regression
 * in the next.
 */
export function isFinding({ outcome, informational }: Row): boolean {
  return (outcome === 'regressed' || outcome === 'suspect') && !informational
}

export function findingsIn({ rows }: Report): RecordedFinding[] {
  return rows.filter(isFinding).map(findingOf)
}

/** Makes a function that tells whether the accepted findings cover a row. */
export function coveredBy(accepted: RecordedFinding[]): (row: Row) => boolean {
  const byKey = new Map(accepted.map((finding) => [finding.key, finding]))
  return (row) => {
    const own = byKey.get(rowKey(row))
    if (own && covers(own, row)) return true
    // An accepted slowdown of the suite covers its cases too, since it differs from run to run which cases stand out of
    // the noise.
    const suite = row.partOfSuite && byKey.get(rowKey({ case: WHOLE_SUITE, variant: row.variant, metric: 'time' }))
    return Boolean(suite && slowdownFactorOf(row) <= Number(suite.value) * (1 + WIDEST_MARGIN))
  }
}

function findingOf(row: Row): RecordedFinding {
  const { unit, current, expected = row.baseline } = row
  const key = rowKey(row)
  if (isSuiteRow(row)) return { key, value: slowdownFactorOf(row), expected: 1 }
  // JSON has no NaN or infinity.
  if (typeof current !== 'number' || !Number.isFinite(current)) return { key, unit, value: current?.toString() }
  return { key, unit, value: current, expected: typeof expected === 'number' && !isBound(row) ? expected : undefined }
}

function covers(accepted: RecordedFinding, row: Row): boolean {
  const { unit, value, expected } = findingOf(row)
  if (unit !== accepted.unit) return false
  if (value === accepted.value && expected === accepted.expected) return true
  if (typeof value !== 'number' || typeof accepted.value !== 'number') {
    return value === accepted.value || (row.metric === 'status' && value === 'flaky' && accepted.value === 'fail')
  }
  const origin = expected ?? row.limit
  if (origin === undefined) return false

  // The accepted value, scaled to this run's machine and baseline. A change from zero has no ratio, and is not scaled.
  const same = accepted.value * (expected && accepted.expected ? expected / accepted.expected : 1)
  const worse = Math.sign(value - origin)
  if (Math.sign(same - origin) !== worse) return false
  // The change is capped at the value itself, since a rate that fell to a tenth has less than its change left to lose.
  const change = Math.min(Math.abs(same - origin), Math.abs(same))
  return worse * (value - same) <= Math.max(ALLOWED_GROWTH * change, marginOf(row, origin) * Math.abs(same))
}

/** How far the row's limit lies from the value that was expected, as a share of that value. */
function marginOf(row: Row, origin: number): number {
  const margin = row.limit === undefined || origin === 0 ? 0 : Math.abs(row.limit / origin - 1)
  const least = isSuiteRow(row) || isTiming(row.unit) ? LEAST_TIMING_MARGIN : 0
  return Math.min(Math.max(margin, least), WIDEST_MARGIN)
}

function isBound({ evidence }: Row): boolean {
  return evidence === 'budget' || evidence === 'tolerance'
}

/** A row's slowdown as a factor, which is 2 for a time that doubled and for a rate that halved. */
function slowdownFactorOf({ changePercent = 0, better }: Row): number {
  const factor = 1 + changePercent / 100
  return better === 'higher' ? 1 / factor : factor
}
