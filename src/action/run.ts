import { Api } from '../github/api.ts'
import { readEvent } from '../github/event.ts'
import { getPullState, type PullState, withPullRequest } from '../github/pull-request.ts'
import { DeltagateError, messageOf } from '../model/error.ts'
import { emptyReport, type Report } from '../model/report.ts'
import { count } from '../model/wording.ts'
import { readPosting } from './inputs.ts'
import { judge } from './judge.ts'
import { log } from './log.ts'
import { postToGitHub, uploadHtml } from './post.ts'
import { tellRunner } from './runner.ts'
import type { Step } from './step.ts'
import { acceptIfLabelled, failsStep } from './verdict.ts'

/** One execution of the action. Returns the exit status. Whatever goes wrong is reported like any other verdict. */
export async function runAction(): Promise<number> {
  const { run, subject } = readEvent()
  const posting = readPosting()
  const step: Step = { ...posting, run, subject, api: new Api(posting.token, run.repository) }
  const uploads: Promise<unknown>[] = []

  let report: Report
  try {
    if (run.trigger && subject.kind === 'pull request')
      step.subject = await withPullRequest(step.api, subject, run.trigger)
    report = await judge(step, (work) => uploads.push(work))
  } catch (error) {
    report = errorReport(error)
  }

  // Asked last, so that a label added or a commit pushed while the benchmark ran is seen.
  const pull = await currentPull(step)
  report = acceptIfLabelled(report, pull?.labels ?? [], step.acceptLabel)

  const htmlUrl = await uploadHtml(step, report)
  await tellRunner(step, report, htmlUrl)
  await Promise.all([postToGitHub(step, report, htmlUrl, pull), ...uploads])
  log.info(`Made ${count(step.api.requestsMade, 'API request')}.`)
  return failsStep(report, step.subject) ? 1 : 0
}

async function currentPull({ api, subject }: Step): Promise<PullState | undefined> {
  if (subject.pull === undefined) return undefined
  try {
    return await getPullState(api, subject.pull)
  } catch (error) {
    log.warning(`${messageOf(error)} Until then, no label can accept a regression.`)
    return undefined
  }
}

function errorReport(error: unknown): Report {
  if (error instanceof DeltagateError) return { ...emptyReport('error'), error: error.message }
  log.debug(error instanceof Error ? String(error.stack) : String(error))
  const cure = 'Re-run the job with debug logging, and report the log if it happens again.'
  return { ...emptyReport('error'), error: `deltagate failed unexpectedly: ${messageOf(error)}. ${cure}` }
}
