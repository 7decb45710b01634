// From two sides to a report: compares them, and adds what was learned on the way there.
import type { Baseline, BaselineRequest, Outage, ComparedSides } from '../baseline/source.ts'
import { compareRuns } from '../compare/index.ts'
import { DeltagateError, messageOf } from '../model/error.ts'
import { emptyReport, type Report } from '../model/report.ts'
import type { Run } from '../model/run.ts'
import { count } from '../words/numbers.ts'
import { log } from './log.ts'

const BEHIND_OTHERS_IN_QUEUE =
  'This queue entry includes changes ahead of it that the base branch has not measured yet. If the regression is ' +
  'theirs, and was accepted, queue this pull request again once they are merged and measured.'

export function reportOn(
  { current, baseline, paired }: ComparedSides,
  remeasured: Run[],
  request: BaselineRequest,
): Report {
  const { suite, subject } = request
  const report = compareRuns(
    {
      current: { ...current, commit: subject.head },
      baseline: baseline.run,
      history: baseline.history,
      remeasured,
      ...paired,
    },
    { ...suite.settings, sameMachine: suite.settings.sameMachine ?? baseline.sameMachine },
  )
  if (baseline.outage && report.verdict === 'pass') refuseBlindPass(report, baseline.outage)
  return withContext(report, baseline, request)
}

/** Throws if the comparison may have passed only because earlier runs could not be fetched. */
function refuseBlindPass({ summary }: Report, { cause, isSeveralRuns, casesWithoutBaseline }: Outage): void {
  if (isSeveralRuns && summary.learnedFromRuns === 0) {
    throw new DeltagateError(`Too little history could be fetched to tell a slowdown from noise. ${cause.message}`)
  }
  if (casesWithoutBaseline > 0) {
    const cases = count(casesWithoutBaseline, 'case')
    throw new DeltagateError(`The baseline of ${cases} may be in a run that could not be fetched. ${cause.message}`)
  }
}

function withContext(report: Report, baseline: Baseline, request: BaselineRequest): Report {
  const { subject, storedBy, suite, imported } = request
  const messages = (kind: 'warnings' | 'notes'): string[] => [
    ...new Set([...(baseline[kind] ?? []), ...(imported?.[kind] ?? []), ...suite.messages(kind), ...report[kind]]),
  ]
  const stored = storedBy ? [`These are the results that run ${storedBy.id} stored.`] : []
  const isBlamedForOthers = subject.kind === 'merge queue' && report.verdict === 'fail' && baseline.origin?.commitsBack
  const queued = isBlamedForOthers ? [BEHIND_OTHERS_IN_QUEUE] : []
  return {
    ...report,
    baseline: report.baseline && { ...report.baseline, ...baseline.origin },
    warnings: [...queued, ...messages('warnings')],
    notes: [...stored, ...messages('notes')],
  }
}

export function errorReport(error: unknown): Report {
  if (error instanceof DeltagateError) return { ...emptyReport('error'), error: error.message }
  log.debug(error instanceof Error ? String(error.stack) : String(error))
  const cure = 'Re-run the job with debug logging, and report the log if it happens again.'
  return { ...emptyReport('error'), error: `deltagate failed unexpectedly: ${messageOf(error)}. ${cure}` }
}
