// What a verdict means for the step, the check and the comment.
import type { Check } from '../github/check.ts'
import type { Subject } from '../github/event.ts'
import type { Report, Verdict } from '../model/report.ts'

const CONCLUSIONS: Record<Verdict, Check['conclusion']> = {
  pass: 'success',
  fail: 'failure',
  accepted: 'neutral',
  'no-baseline': 'neutral',
  // Neutral would let the pull request merge.
  pending: undefined,
  error: 'failure',
}

/** A label cannot excuse an error. */
export function canBeAccepted({ verdict }: Report): boolean {
  return verdict === 'fail' || verdict === 'pending'
}

/** A label settles every finding, so there is nothing left to measure again. */
export function acceptIfLabelled(report: Report, labels: string[], acceptLabel: string | undefined): Report {
  const isLabelled = labels.some((label) => label.toLowerCase() === acceptLabel?.toLowerCase())
  if (!isLabelled || !canBeAccepted(report)) return report
  const verdict = report.rows.some(({ blocking }) => blocking) ? 'accepted' : 'pass'
  return { ...report, verdict, remeasureAdvised: false }
}

/** A change that is already merged must not keep its branch red. */
export function conclusionOf({ verdict }: Report, { kind }: Subject): Check['conclusion'] {
  return verdict === 'fail' && kind === 'push' ? 'neutral' : CONCLUSIONS[verdict]
}

export function failsStep(report: Report, subject: Subject): boolean {
  return conclusionOf(report, subject) === 'failure'
}

/** Whether the report is worth a new comment under `comment: on-change`. */
export function hasNews({ verdict, rows }: Report): boolean {
  if (verdict !== 'pass' && verdict !== 'no-baseline') return true
  return rows.some(
    ({ outcome, missing }) => missing || outcome === 'regressed' || outcome === 'suspect' || outcome === 'improved',
  )
}
