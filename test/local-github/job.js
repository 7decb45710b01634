// What GitHub gives a job: its tokens, its event and the variables that describe it.
import { randomUUID } from 'node:crypto'
import { pullJson, repositoryJson, runJson } from './json.js'
import { ACTIONS_BOT, NAME, OWNER } from './repository.js'

export const READ_ONLY = {
  actions: 'read',
  contents: 'read',
  'pull-requests': 'read',
  checks: 'read',
  statuses: 'read',
}
export const ENOUGH = { ...READ_ONLY, 'pull-requests': 'write', checks: 'write', statuses: 'write' }

export function startJob(hub, run, { permissions, login = ACTIONS_BOT }) {
  const isFork = run.event === 'pull_request' && run.owner !== OWNER
  const claims = Buffer.from(JSON.stringify({ scp: `Actions.Results:${run.id}:${hub.nextId()}` }))
  const job = {
    run,
    login,
    permissions: permissions ?? (isFork ? READ_ONLY : ENOUGH),
    token: randomUUID(),
    runtimeToken: `e30.${claims.toString('base64url')}.`,
  }
  hub.jobs.push(job)
  return job
}

export function variablesOf(hub, { run, runtimeToken }) {
  const [sha, ref] = checkoutOf(hub, run)
  return {
    GITHUB_API_URL: hub.apiOrigin,
    ACTIONS_RESULTS_URL: hub.storageOrigin,
    ACTIONS_RUNTIME_TOKEN: runtimeToken,
    // Only links use it. @actions/artifact takes any other local name for Enterprise Server.
    GITHUB_SERVER_URL: 'https://hub.localhost',
    GITHUB_REPOSITORY: `${OWNER}/${NAME}`,
    GITHUB_WORKFLOW_REF: `${OWNER}/${NAME}/.github/workflows/${run.workflow}@${ref}`,
    GITHUB_EVENT_NAME: run.event,
    GITHUB_ACTOR: run.actor ?? run.owner,
    GITHUB_RUN_ID: run.id,
    GITHUB_RUN_ATTEMPT: run.attempt,
    GITHUB_RETENTION_DAYS: hub.retentionDays,
    GITHUB_SHA: sha,
    GITHUB_REF: ref,
  }
}

export function payloadOf({
  event,
  pull,
  sha,
  branch,
  before,
  forced,
  labels,
  label,
  trigger,
  action = 'synchronize',
}) {
  const repository = repositoryJson()
  switch (event) {
    case 'push':
      return { repository, before, after: sha, forced: Boolean(forced) }
    case 'pull_request':
    case 'pull_request_target':
      return {
        repository,
        action,
        label: label && { name: label },
        pull_request: pullJson({ ...pull, head: sha, labels }),
      }
    case 'merge_group': {
      const refs = { head_ref: `refs/heads/${branch}`, base_ref: `refs/heads/${pull.base}` }
      return { repository, merge_group: { head_sha: sha, base_sha: before, ...refs } }
    }
    case 'workflow_run':
      return { repository, action: 'completed', workflow_run: runJson(trigger) }
    case 'schedule':
      return { schedule: '17 2 * * *' }
    default:
      return { repository }
  }
}

function checkoutOf(hub, run) {
  if (run.event === 'pull_request') return [run.merge, `refs/pull/${run.pull.number}/merge`]
  if (run.event === 'pull_request_target') return [hub.refs.get('main'), 'refs/heads/main']
  return [run.sha, `refs/heads/${run.branch}`]
}
