// What is sent to GitHub. A failure here is a warning, and never changes the verdict.
import { MOST_CHECK_BYTES, postCheck } from '../github/check.ts'
import { MOST_COMMENT_BYTES, postComment } from '../github/comment.ts'
import { isProposal } from '../github/event.ts'
import { failedAs } from '../github/failure.ts'
import type { PullState } from '../github/pull-request.ts'
import { postStatus } from '../github/status.ts'
import { messageOf } from '../model/error.ts'
import { headline } from '../render/views/headline.ts'
import { annotationsOf } from './annotations.ts'
import { input } from './inputs.ts'
import { log } from './log.ts'
import type { Presentation } from './presentation.ts'
import type { Step } from './step.ts'
import { nameClashWarning } from './uploads.ts'
import { conclusionOf, hasNews, stateOf } from './verdict.ts'

const READ_ONLY_NOTICE =
  "This run's token is read-only, as it is for forks and Dependabot, so the verdict is in the job summary. " +
  'To get the comment and the check too, run this action from a `workflow_run` workflow: see docs/workflows.md.'

export async function postToGitHub(step: Step, shown: Presentation, pull: PullState | undefined): Promise<void> {
  const outcomes = await Promise.allSettled([
    sendComment(step, shown, pull),
    sendCheck(step, shown),
    sendStatus(step, shown),
  ])
  const failures = outcomes.flatMap((outcome): unknown[] => (outcome.status === 'rejected' ? [outcome.reason] : []))
  const isExpected = (failure: unknown): boolean => step.run.isOutsider && failedAs(failure, 'permission')
  if (failures.some(isExpected)) log.notice(READ_ONLY_NOTICE)
  for (const failure of failures) if (!isExpected(failure)) log.warning(messageOf(failure))
}

export function wantsComment({ subject, comment }: Step): boolean {
  return subject.kind === 'pull request' && comment !== 'never'
}

async function sendComment(step: Step, shown: Presentation, pull: PullState | undefined): Promise<void> {
  if (!wantsComment(step)) return
  const { pull: number, head } = step.subject
  if (number === undefined) return log.warning(`No pull request was found for ${head}, so there is no comment.`)
  if (pull && pull.head !== head) return log.info('The pull request has a newer commit, so its comment is left alone.')
  const warningsFor = (displaced: string | undefined): string[] =>
    displaced ? [nameClashWarning(step.name, `comment and check on ${displaced}`)] : []
  const displaced = await postComment(step.api, {
    pull: number,
    name: step.name,
    head,
    runId: (step.run.trigger ?? step.run).id,
    about: shown.about,
    markdown: (other) => shown.markdown(MOST_COMMENT_BYTES, warningsFor(other)),
    mayCreate: step.comment === 'always' || hasNews(shown.report),
  })
  for (const warning of warningsFor(displaced)) log.warning(warning)
}

async function sendCheck(step: Step, shown: Presentation): Promise<void> {
  await postCheck(step.api, {
    name: step.name,
    head: step.subject.head,
    conclusion: conclusionOf(shown.report, step.subject),
    title: headline(shown.report),
    summary: shown.markdown(MOST_CHECK_BYTES),
    annotations: annotationsOf(shown.report),
    mark: { verdict: shown.report.verdict, runId: (shown.storedBy ?? step.run).id, legs: shown.legs ?? 0 },
    mayBePending: step.run.isLabelEvent || input('remeasure-artifact') !== undefined,
  })
}

async function sendStatus({ api, commitStatus, name, run, subject }: Step, { report }: Presentation): Promise<void> {
  if (commitStatus === 'false') return
  try {
    await postStatus(api, {
      // A push has a context of its own. A push never fails, so a push to a pull request's branch must not replace the
      // status that gates the pull request.
      context: `${name}/${isProposal(subject) ? 'verdict' : 'branch'}`,
      head: subject.head,
      state: stateOf(report, subject),
      description: headline(report),
      url: run.url,
    })
  } catch (error) {
    if (commitStatus === 'true' || !failedAs(error, 'permission')) throw error
    log.info('No commit status was posted, as the token lacks `statuses: write`.')
  }
}
