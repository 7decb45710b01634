// What a verdict means for the step, the check, the status and the comment.
import { HARMLESS_GAPS } from '../compare/account.ts'
import type { Check } from '../github/check.ts'
import type { Subject } from '../github/event.ts'
import type { CommitStatus } from '../github/status.ts'
import type { Report, Verdict } from '../model/report.ts'
import { hasTick } from '../render/views/headline.ts'

const CONCLUSIONS: Record<Verdict, Check['conclusion']> = {
  pass: 'success',
  fail: 'failure',
  accepted: 'neutral',
  'no-baseline': 'neutral',
  // Neutral would let the pull request merge.
  pending: undefined,
  error: 'failure',
}

/**
 * The check's conclusion. Only a report with a tick is green. A push that fails is neutral, since a change that is
 * already merged must not keep its branch red.
 */
export function conclusionOf(report: Report, { kind }: Subject): Check['conclusion'] {
  const { verdict } = report
  if (verdict === 'pass' && !hasTick(report)) return 'neutral'
  return verdict === 'fail' && kind === 'push' ? 'neutral' : CONCLUSIONS[verdict]
}

export function failsStep(report: Report, subject: Subject): boolean {
  return conclusionOf(report, subject) === 'failure'
}

/** The commit status's state. A status cannot be neutral, so it blocks a merge exactly when the check would. */
export function stateOf(report: Report, subject: Subject): CommitStatus['state'] {
  if (report.verdict === 'pending' || report.verdict === 'error') return report.verdict
  return failsStep(report, subject) ? 'failure' : 'success'
}

/** Whether the report is worth a new comment under `comment: on-change`. */
export function hasNews(report: Report): boolean {
  const { verdict, rows, possibleRenames = [] } = report
  if (verdict !== 'pass' && verdict !== 'no-baseline') return true
  if (possibleRenames.length > 0 || hasGap(report)) return true
  return rows.some(
    ({ outcome, missing }) => missing || outcome === 'regressed' || outcome === 'suspect' || outcome === 'improved',
  )
}

/**
 * Whether something that gates went unchecked. Timings that are too coarse do not count here, since they are coarse for
 * every pull request alike.
 */
function hasGap({ verdict, summary, account, missingVariants }: Report): boolean {
  const { compared, unchecked, incomplete } = account
  const nothingGates = verdict === 'pass' && summary.cases > 0 && compared === 0 && unchecked.length === 0
  const isPartial = incomplete.length > 0 || missingVariants.length > 0
  return nothingGates || isPartial || unchecked.some(({ why }) => !HARMLESS_GAPS.has(why))
}

/** Adds warnings before the report's own, since only the first few are in plain view. */
export function withWarnings(report: Report, warnings: string[]): Report {
  return { ...report, warnings: [...warnings, ...report.warnings] }
}
