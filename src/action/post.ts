// What is sent to GitHub. A failure here is a warning, and never changes the verdict.
import { MOST_CHECK_BYTES, postCheck } from '../github/check.ts'
import { MOST_COMMENT_BYTES, postComment } from '../github/comment.ts'
import { failedAs } from '../github/failure.ts'
import type { PullState } from '../github/pull-request.ts'
import { writeTempFile } from '../github/temp.ts'
import { messageOf } from '../model/error.ts'
import type { Report } from '../model/report.ts'
import { headline } from '../render/headline.ts'
import { renderHtml } from '../render/html/index.ts'
import { annotationsOf } from './annotations.ts'
import { input } from './inputs.ts'
import { log } from './log.ts'
import { markdownFor } from './markdown.ts'
import { keepArtifact, type Step } from './step.ts'
import { conclusionOf, hasNews } from './verdict.ts'

const READ_ONLY_NOTICE =
  "This run's token is read-only, as for every fork and for Dependabot, so the verdict is in the job summary only. " +
  'To get the comment and the check too, run this action from a `workflow_run` workflow: see docs/workflows.md.'

/** Returns the address of the uploaded page. */
export async function uploadHtml(step: Step, report: Report): Promise<string | undefined> {
  if (report.rows.length === 0) return undefined
  const id = await keepArtifact(step, 'report', () => writeTempFile('report.html', renderHtml(report)))
  return id === undefined ? undefined : `${step.run.url}/artifacts/${id}`
}

export async function postToGitHub(
  step: Step,
  report: Report,
  htmlUrl: string | undefined,
  pull: PullState | undefined,
): Promise<void> {
  const outcomes = await Promise.allSettled([
    sendComment(step, report, htmlUrl, pull),
    sendCheck(step, report, htmlUrl),
  ])
  const failures = outcomes.flatMap((outcome): unknown[] => (outcome.status === 'rejected' ? [outcome.reason] : []))
  const isExpected = (failure: unknown): boolean => step.run.isOutsider && failedAs(failure, 'permission')
  if (failures.some(isExpected)) log.notice(READ_ONLY_NOTICE)
  for (const failure of failures) if (!isExpected(failure)) log.warning(messageOf(failure))
}

async function sendComment(
  step: Step,
  report: Report,
  htmlUrl: string | undefined,
  pull: PullState | undefined,
): Promise<void> {
  const { subject, name, comment } = step
  if (subject.kind !== 'pull request' || comment === 'never') return
  if (subject.pull === undefined)
    return log.warning(`No pull request was found for ${subject.head}, so there is no comment.`)
  if (pull && pull.head !== subject.head)
    return log.info('The pull request has a newer commit, so its comment is left alone.')
  await postComment(step.api, {
    pull: subject.pull,
    name,
    head: subject.head,
    runId: (step.run.trigger ?? step.run).id,
    markdown: markdownFor(step, report, htmlUrl, MOST_COMMENT_BYTES),
    mayCreate: comment === 'always' || hasNews(report),
    isHeadConfirmed: pull !== undefined,
  })
}

async function sendCheck(step: Step, report: Report, htmlUrl: string | undefined): Promise<void> {
  await postCheck(step.api, {
    name: step.name,
    head: step.subject.head,
    conclusion: conclusionOf(report, step.subject),
    title: headline(report),
    summary: markdownFor(step, report, htmlUrl, MOST_CHECK_BYTES),
    annotations: annotationsOf(report),
    mayBePending: step.run.isLabelEvent || input('remeasure-artifact') !== undefined,
  })
}
