// What started this run: which commit was measured, and where the verdict belongs.
import { context } from '@actions/github'
import { type RunJson, toWorkflowRun, TRUSTED_EVENTS, workflowFile, type WorkflowRun } from './workflow-runs.ts'

const QUEUE_BRANCH = /gh-readonly-queue\/(.+)\/pr-(\d+)-[^/]*$/

/** The workflow run that this step is part of. */
export interface ThisRun {
  id: number
  attempt: number
  event: string
  /** The workflow's file name. */
  workflow: string
  /** `owner/name`. */
  repository: string
  defaultBranch: string | undefined
  /** The commit that was checked out by default: on a pull request, its test merge. */
  sha: string
  /** The branch that the run is on. Undefined for a tag or a pull request. */
  branch: string | undefined
  /** When this step began. */
  time: string
  repositoryUrl: string
  url: string
  /** The run whose end started this one, on `workflow_run`. */
  trigger: WorkflowRun | undefined
  /** A label was added or removed, so the head may already have been measured. */
  isLabelEvent: boolean
  /** The label whose adding started this run. A re-run repeats the event. */
  addedLabel: string | undefined
  /** Whether later runs may take this run as their baseline. */
  isTrusted: boolean
  /**
   * Whether the run is a fork's or Dependabot's, whose token cannot post, whatever permissions the workflow asks for.
   */
  isOutsider: boolean
}

/** What is being judged. */
export interface Subject {
  kind: 'pull request' | 'merge queue' | 'push' | 'commit'
  /** The commit that the check goes on. */
  head: string
  /** The base branch, or for a push the branch that was pushed to. */
  branch: string | undefined
  pull?: number
  /** Who owns the repository that a pull request comes from. Another fork can propose the same commit. */
  headOwner?: string
  /** The commit before the change, if the event names it. */
  before?: string
}

interface EventPayload {
  action?: string
  label?: { name: string }
  before?: string
  forced?: boolean
  repository?: { default_branch?: string }
  pull_request?: { number: number; head: PullSide; base: PullSide }
  merge_group?: { head_sha: string; head_ref: string; base_sha: string; base_ref: string }
  workflow_run?: RunJson
}

interface PullSide {
  sha: string
  ref: string
  repo: { id: number; owner: { login: string } } | null
}

export function readEvent(): { run: ThisRun; subject: Subject } {
  const payload = context.payload as EventPayload
  const { pull_request: pull, workflow_run: trigger } = payload
  const repository = process.env.GITHUB_REPOSITORY ?? ''
  const isFork = pull !== undefined && pull.head.repo?.id !== pull.base.repo?.id
  const attempt = context.runAttempt || 1
  const run: ThisRun = {
    id: context.runId,
    attempt,
    event: context.eventName,
    workflow: workflowFile(process.env.GITHUB_WORKFLOW_REF ?? ''),
    repository,
    defaultBranch: payload.repository?.default_branch,
    sha: context.sha,
    branch: /^refs\/heads\/(.+)/.exec(context.ref)?.[1],
    time: new Date().toISOString(),
    repositoryUrl: `${context.serverUrl}/${repository}`,
    url: `${context.serverUrl}/${repository}/actions/runs/${context.runId}`,
    trigger: trigger && toWorkflowRun(trigger),
    isLabelEvent: pull !== undefined && (payload.action === 'labeled' || payload.action === 'unlabeled'),
    addedLabel: payload.action === 'labeled' ? payload.label?.name : undefined,
    isTrusted: TRUSTED_EVENTS.has(context.eventName),
    isOutsider: (isFork && context.eventName !== 'pull_request_target') || context.actor === 'dependabot[bot]',
  }
  return { run, subject: run.trigger ? subjectOfRun(run.trigger, run.defaultBranch) : subjectOfEvent(payload) }
}

/** Whether the subject is a change that is not merged yet. */
export function isProposal({ kind }: Subject): boolean {
  return kind === 'pull request' || kind === 'merge queue'
}

export function isQueueBranch(branch: string | undefined): boolean {
  return QUEUE_BRANCH.test(branch ?? '')
}

export function shortRef(ref: string): string {
  return ref.replace(/^refs\/(?:heads|tags)\//, '')
}

function subjectOfEvent({ pull_request: pull, merge_group: group, before, forced }: EventPayload): Subject {
  if (pull) {
    const { head, base, number } = pull
    return { kind: 'pull request', head: head.sha, branch: base.ref, pull: number, headOwner: head.repo?.owner.login }
  }
  if (group) {
    return { ...queueEntry(group.head_sha, group.head_ref), branch: shortRef(group.base_ref), before: group.base_sha }
  }
  const commit = { head: context.sha, branch: shortRef(context.ref) }
  if (context.eventName !== 'push') return { kind: 'commit', ...commit }
  return { kind: 'push', ...commit, before: forced ? undefined : before }
}

/** A pull request's number and base are not in this event: see `withPullRequest`. */
function subjectOfRun({ event, commit, branch, headOwner }: WorkflowRun, defaultBranch: string | undefined): Subject {
  if (event.startsWith('pull_request')) return { kind: 'pull request', head: commit, branch: defaultBranch, headOwner }
  if (event === 'merge_group') return queueEntry(commit, branch ?? '')
  return { kind: event === 'push' ? 'push' : 'commit', head: commit, branch }
}

function queueEntry(head: string, ref: string): Subject {
  const [, branch, pull] = QUEUE_BRANCH.exec(ref) ?? []
  return { kind: 'merge queue', head, branch, pull: pull ? Number(pull) : undefined }
}
