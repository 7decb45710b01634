// The action from start to end: judge, apply the label, show the verdict, keep the history.
import { Api } from '../github/api.ts'
import { Commits } from '../github/commits.ts'
import { readEvent } from '../github/event.ts'
import { getPullState, type PullState, withPullRequest } from '../github/pull-request.ts'
import type { Report } from '../model/report.ts'
import { Catalog } from '../store/catalog.ts'
import { count } from '../words/numbers.ts'
import { keepHistory } from './history/index.ts'
import { enterWorkingDirectory, readPosting } from './inputs.ts'
import { judge, type Judgement } from './judge.ts'
import { applyLabel, needsLabels } from './label/index.ts'
import { guardLibraryLog, log, orWarn } from './log.ts'
import { postToGitHub, wantsComment } from './post.ts'
import { present } from './presentation.ts'
import { errorReport } from './report.ts'
import { tellRunner } from './runner.ts'
import type { Step } from './step.ts'
import { Uploads } from './uploads.ts'
import { failsStep } from './verdict.ts'

guardLibraryLog()
const exitCode = await runAction()
// An abandoned request can keep the event loop alive, so leave as soon as the log is written.
process.stdout.write('', () => process.exit(exitCode))

/** Returns the exit status. Whatever goes wrong is reported like any other verdict. */
async function runAction(): Promise<number> {
  const { run, subject } = readEvent()
  const posting = readPosting()
  const api = new Api(posting.token, run.repository)
  const shared = { api, catalog: new Catalog(api), commits: new Commits(api) }
  const step: Step = { ...posting, ...shared, run, subject, uploads: new Uploads(posting.name) }

  // The artifact client logs a dozen lines for each transfer.
  log.startFold('Fetch, compare and upload')
  let judgement: Judgement
  try {
    if (run.trigger && subject.kind === 'pull request')
      step.subject = await withPullRequest(step.api, subject, run.trigger)
    enterWorkingDirectory()
    judgement = await judge(step)
  } catch (error) {
    judgement = { report: errorReport(error) }
  }

  // The pull request is fetched last, so that a label added or a commit pushed while the benchmark ran is seen.
  const pull = await currentPull(step, judgement.report)
  const report = await applyLabel(step, judgement, pull)
  const shown = await present(step, { ...judgement, report })
  log.endFold()

  await tellRunner(shown, step.subject)
  await postToGitHub(step, shown, pull)
  // History is kept after the verdict is posted, so that it can neither change the verdict nor delay it.
  await orWarn(() => keepHistory(step, judgement.toKeep ?? {}, shown.report))
  log.info(`Made ${count(step.api.requestsMade, 'API request')}.`)
  return failsStep(report, step.subject) ? 1 : 0
}

async function currentPull(step: Step, report: Report): Promise<PullState | undefined> {
  const { pull } = step.subject
  const isNeeded = wantsComment(step) || needsLabels(step, report)
  return pull !== undefined && isNeeded ? orWarn(() => getPullState(step.api, pull)) : undefined
}
