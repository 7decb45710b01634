// The action from start to end: judge, apply the label, show the verdict.
import { Api } from '../github/api.ts'
import { readEvent } from '../github/event.ts'
import { getPullState, type PullState, withPullRequest } from '../github/pull-request.ts'
import { DeltagateError, messageOf } from '../model/error.ts'
import { emptyReport, type Report } from '../model/report.ts'
import { count } from '../words/numbers.ts'
import { readPosting } from './inputs.ts'
import { judge, type Judgement } from './judge.ts'
import { guardLibraryLog, log, orWarn } from './log.ts'
import { postToGitHub, wantsComment } from './post.ts'
import { present } from './presentation.ts'
import { tellRunner } from './runner.ts'
import { keepArtifact, type Step } from './step.ts'
import { acceptIfLabelled, canBeAccepted, failsStep } from './verdict.ts'

guardLibraryLog()
const exitCode = await runAction()
// An abandoned request can keep the event loop alive, so leave as soon as the log is written.
process.stdout.write('', () => process.exit(exitCode))

/** Returns the exit status. Whatever goes wrong is reported like any other verdict. */
async function runAction(): Promise<number> {
  const { run, subject } = readEvent()
  const posting = readPosting()
  const step: Step = { ...posting, run, subject, api: new Api(posting.token, run.repository) }
  const uploads: Promise<unknown>[] = []

  // The artifact client logs a dozen lines for each transfer.
  log.startFold('Fetch, compare and upload')
  let judgement: Judgement
  try {
    if (run.trigger && subject.kind === 'pull request')
      step.subject = await withPullRequest(step.api, subject, run.trigger)
    judgement = await judge(step, (upload) => uploads.push(keepArtifact(step, upload)))
  } catch (error) {
    judgement = { report: errorReport(error) }
  }

  // Asked last, so that a label added or a commit pushed while the benchmark ran is seen.
  const pull = await currentPull(step, judgement.report)
  const report = acceptIfLabelled(judgement.report, pull?.labels ?? [], step.acceptLabel)

  const [shown] = await Promise.all([present(step, { ...judgement, report }), ...uploads])
  log.endFold()

  await tellRunner(shown, step.subject)
  await postToGitHub(step, shown, pull)
  log.info(`Made ${count(step.api.requestsMade, 'API request')}.`)
  return failsStep(report, step.subject) ? 1 : 0
}

async function currentPull(step: Step, report: Report): Promise<PullState | undefined> {
  const { pull } = step.subject
  const isNeeded = wantsComment(step) || (step.acceptLabel !== undefined && canBeAccepted(report))
  return pull !== undefined && isNeeded ? orWarn(() => getPullState(step.api, pull)) : undefined
}

function errorReport(error: unknown): Report {
  if (error instanceof DeltagateError) return { ...emptyReport('error'), error: error.message }
  log.debug(error instanceof Error ? String(error.stack) : String(error))
  const cure = 'Re-run the job with debug logging, and report the log if it happens again.'
  return { ...emptyReport('error'), error: `deltagate failed unexpectedly: ${messageOf(error)}. ${cure}` }
}
