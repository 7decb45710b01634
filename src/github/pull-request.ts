import { type Api, hasNextPage, PAGE_SIZE } from './api.ts'
import type { Subject } from './event.ts'
import type { WorkflowRun } from './workflow-runs.ts'

const permission = 'pull-requests: write'

/** A pull request as it is now, which may differ from its event. */
export interface PullState {
  head: string
  labels: string[]
}

export async function getPullState(api: Api, pull: number): Promise<PullState> {
  const { data } = await api.call({ purpose: `read the labels of pull request ${pull}`, permission }, (rest, scope) =>
    rest.pulls.get({ ...scope, pull_number: pull }),
  )
  return { head: data.head.sha, labels: data.labels.map(({ name }) => name) }
}

/** The pull request that brought a commit to the branch. Undefined for a commit that was pushed there directly. */
export async function findMergedPull(
  api: Api,
  commit: string,
  branch: string,
): Promise<{ number: number; labels: string[] } | undefined> {
  const { data } = await api.call(
    { purpose: `find the pull request that merged ${commit}`, permission },
    (rest, scope) =>
      rest.repos.listPullRequestsAssociatedWithCommit({ ...scope, commit_sha: commit, per_page: PAGE_SIZE }),
  )
  const pull = data.find(({ merged_at: mergedAt, base }) => mergedAt && base.ref === branch)
  return pull && { number: pull.number, labels: pull.labels.map(({ name }) => name) }
}

export function isSameLabel(a: string | undefined, b: string): boolean {
  return a?.toLowerCase() === b.toLowerCase()
}

/** When the label was last added, in milliseconds since 1970. Zero if it never was. */
export async function timeOfLabel(api: Api, pull: number, label: string): Promise<number> {
  let latest = 0
  for (let page = 1; ; page++) {
    const answer = await api.call(
      { purpose: `read when pull request ${pull} was labelled`, permission },
      (rest, scope) => rest.issues.listEvents({ ...scope, issue_number: pull, per_page: PAGE_SIZE, page }),
    )
    for (const event of answer.data) {
      const isAdding = event.event === 'labeled' && 'label' in event && isSameLabel(event.label.name, label)
      if (isAdding) latest = Math.max(latest, Date.parse(event.created_at))
    }
    if (!hasNextPage(answer)) return latest
  }
}

/**
 * Adds the number and base branch of the pull request that `trigger` ran for. They are asked of GitHub, since the event
 * does not list a fork's pull request, and nothing in an artifact can be trusted.
 */
export async function withPullRequest(api: Api, subject: Subject, trigger: WorkflowRun): Promise<Subject> {
  const head = `${trigger.headOwner}:${trigger.branch}`
  const { data } = await api.call({ purpose: 'find the pull request', permission }, (rest, scope) =>
    rest.pulls.list({ ...scope, head, state: 'all', per_page: PAGE_SIZE }),
  )
  const open = data.filter(({ state }) => state === 'open')
  // If no pull request is at this commit, the open pull request has moved on to a newer commit. It still tells the base
  // branch.
  const pull = [...open, ...data].find((candidate) => candidate.head.sha === trigger.commit) ?? open[0]
  return pull ? { ...subject, pull: pull.number, branch: pull.base.ref } : subject
}
