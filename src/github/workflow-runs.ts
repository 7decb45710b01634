import { DeltagateError } from '../model/error.ts'
import { quote } from '../model/validate.ts'
import { type Api, hasNextPage, PAGE_SIZE } from './api.ts'
import { unlessAbsent } from './failure.ts'

/** The events whose runs measure a branch's own code and nothing that a pull request supplied. */
export const TRUSTED_EVENTS = new Set(['push', 'schedule', 'workflow_dispatch'])

const permission = 'actions: read'

export interface WorkflowRun {
  id: number
  attempt: number
  event: string
  /** The workflow's file name. */
  workflow: string
  commit: string
  branch: string | undefined
  /** The owner of the repository that the commit came from. */
  headOwner: string | undefined
  /** Who started the run's first attempt. */
  actor: string | undefined
  createdAt: string
  isFromFork: boolean
  /** Whether the run may supply a baseline or history. A branch's name proves nothing: a fork can have a `main` too. */
  isTrusted: boolean
  /** Null while the run is in progress. */
  conclusion: string | null
  wasSkipped: boolean
  isRunning: boolean
}

/** The fields that REST answers and the `workflow_run` event share. */
export interface RunJson {
  id: number
  run_attempt?: number
  event: string
  path: string
  head_sha: string
  head_branch: string | null
  actor?: { login: string } | null
  created_at: string
  conclusion: string | null
  repository: { id: number }
  head_repository: { id: number; owner: { login: string } | null } | null
}

export function toWorkflowRun(json: RunJson): WorkflowRun {
  const isFromFork = json.head_repository?.id !== json.repository.id
  return {
    id: json.id,
    attempt: json.run_attempt ?? 1,
    event: json.event,
    workflow: workflowFile(json.path),
    commit: json.head_sha,
    branch: json.head_branch ?? undefined,
    headOwner: json.head_repository?.owner?.login,
    actor: json.actor?.login,
    createdAt: json.created_at,
    isFromFork,
    isTrusted: TRUSTED_EVENTS.has(json.event) && !isFromFork,
    conclusion: json.conclusion,
    wasSkipped: json.conclusion === 'skipped',
    isRunning: json.conclusion === null,
  }
}

/** `ci.yml` from `owner/name/.github/workflows/ci.yml@refs/heads/main`, or any part of that. */
export function workflowFile(path: string): string {
  return path.split('@')[0]!.split('/').at(-1)!
}

export async function getRun(api: Api, id: number): Promise<WorkflowRun | undefined> {
  const call = { purpose: `look up workflow run ${id}`, permission }
  const answer = await unlessAbsent(
    api.call(call, (rest, scope) => rest.actions.getWorkflowRun({ ...scope, run_id: id })),
  )
  return answer && toWorkflowRun(answer.data)
}

export interface RunFilter {
  /** Undefined for every workflow. */
  workflow?: string
  branch?: string
  commit?: string
  event?: string
}

/** One page of runs, newest first. Undefined when there is no such workflow. */
export async function listRuns(
  api: Api,
  { workflow, branch, commit, event }: RunFilter,
  page = 1,
): Promise<{ runs: WorkflowRun[]; hasMore: boolean } | undefined> {
  const query = { branch, event, head_sha: commit, exclude_pull_requests: true, per_page: PAGE_SIZE, page }
  const answer = await unlessAbsent(
    api.call({ purpose: 'list the workflow runs that may hold a baseline', permission }, (rest, scope) =>
      workflow
        ? rest.actions.listWorkflowRuns({ ...scope, ...query, workflow_id: workflow })
        : rest.actions.listWorkflowRunsForRepo({ ...scope, ...query }),
    ),
  )
  return answer && { runs: answer.data.workflow_runs.map(toWorkflowRun), hasMore: hasNextPage(answer) }
}

/** The file of the workflow that the user named by its file, path, id or title. */
export async function findWorkflowFile(api: Api, given: string): Promise<string> {
  if (/\.ya?ml$/.test(given)) return workflowFile(given)
  const { data } = await api.call({ purpose: 'list the workflows', permission }, (rest, scope) =>
    rest.actions.listRepoWorkflows({ ...scope, per_page: PAGE_SIZE }),
  )
  const found = data.workflows.find(({ id, name }) => name === given || String(id) === given)
  if (!found) throw noSuchWorkflow(given)
  return workflowFile(found.path)
}

export function noSuchWorkflow(given: string): DeltagateError {
  const cure = 'Set `baseline-workflow` to a file name under .github/workflows, such as nightly.yml.'
  return new DeltagateError(`This repository has no workflow ${quote(given)}. ${cure}`)
}
