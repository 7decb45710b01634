// What each REST operation does, under the permission that it needs. Each gets the repository and the request.
import {
  artifactJson,
  commentJson,
  commitJson,
  gitCommitJson,
  pullJson,
  repositoryJson,
  runJson,
  userJson,
  workflowJson,
} from './json.js'
import { orNotFound, Refusal } from './refusal.js'
import { bytesOf } from './repository.js'

const MOST_FILTERED_RUNS = 1000
const MOST_CHECK_BYTES = 65_535
const MOST_STATUS_CHARACTERS = 140
const MOST_COMMENT_CHARACTERS = 65_536

const byId = (list, id) => orNotFound(list.find((item) => item.id === id))
const pullOf = (repo, number) => orNotFound(repo.pulls[number - 1])
const fits = (value, filter) => filter === undefined || value === filter
const workflowsOf = (repo) => [...new Set(repo.runs.map(({ workflow }) => workflow))]

export const OPERATIONS = {
  contents: {
    'repos/list-commits': (repo, { values }) => ({ list: repo.log(commitOf(repo, values.sha).sha), as: commitJson }),
    'repos/get-commit': (repo, { values }) => ({ json: commitJson(commitOf(repo, values.ref, 422)) }),
    'repos/get-content': (repo, { values: { ref, path }, accept }) => {
      if (!accept.includes('raw')) throw new Refusal(403, 'Only the raw media type serves a file of any size')
      return { bytes: bytesOf(orNotFound(repo.contents.get(`${ref}:${path}`))) }
    },
    'git/get-commit': (repo, { values }) => ({ json: gitCommitJson(orNotFound(repo.commits.get(values.commit_sha))) }),
    'repos/compare-commits'(repo, { values }) {
      const [base, head] = [values.base, values.head].map((ref) => repo.log(commitOf(repo, ref).sha))
      return { json: { merge_base_commit: commitJson(orNotFound(head.find((commit) => base.includes(commit)))) } }
    },
  },
  actions: {
    'actions/list-repo-workflows': (repo) => ({ list: workflowsOf(repo), as: workflowJson, key: 'workflows' }),
    'actions/list-workflow-runs-for-repo': (repo, { values }) => listRuns(repo, values),
    'actions/list-workflow-runs'(repo, { values }) {
      orNotFound(workflowsOf(repo).find((file) => file === values.workflow_id))
      return listRuns(repo, values)
    },
    'actions/get-workflow-run': (repo, { values }) => ({ json: runJson(byId(repo.runs, values.run_id)) }),
    'actions/list-artifacts-for-repo': (repo, { values }) => listArtifacts(repo, values),
    'actions/list-workflow-run-artifacts': (repo, { values }) => listArtifacts(repo, values),
    'actions/download-artifact'(repo, { values, blobUrl }) {
      if (byId(repo.artifacts, values.artifact_id).expired) throw new Refusal(410, 'Artifact has expired')
      return { status: 302, headers: { location: blobUrl(values.artifact_id) } }
    },
  },
  'pull-requests': {
    'pulls/get': (repo, { values }) => ({ json: pullJson(pullOf(repo, values.pull_number)) }),
    'pulls/list': (repo, { values }) => ({
      list: repo.pulls.filter(({ owner, branch }) => fits(`${owner}:${branch}`, values.head)).toReversed(),
      as: pullJson,
    }),
    'repos/list-pull-requests-associated-with-commit': (repo, { values }) => ({
      list: repo.pulls.filter(({ merged }) => merged?.includes(values.commit_sha)),
      as: pullJson,
    }),
    'issues/list-events': (repo, { values }) => ({
      list: repo.labelEvents.filter(({ pull }) => pull === pullOf(repo, values.issue_number)),
      as: ({ event, label, created_at }) => ({ event, label, created_at }),
    }),
    'issues/list-comments': (repo, { values }) => ({
      list: repo.comments.filter(({ pull }) => pull === pullOf(repo, values.issue_number)),
      as: commentJson,
    }),
    'issues/create-comment': (repo, { values, body, job }) => ({
      status: 201,
      json: commentJson(repo.comment(pullOf(repo, values.issue_number), job.login, commentText(body))),
    }),
    'issues/update-comment': (repo, { values, body }) => ({
      json: commentJson(Object.assign(byId(repo.comments, values.comment_id), { body: commentText(body) })),
    }),
    'issues/delete-comment'(repo, { values }) {
      repo.comments.splice(repo.comments.indexOf(byId(repo.comments, values.comment_id)), 1)
      return { status: 204 }
    },
  },
  checks: {
    'checks/list-for-ref'(repo, { values }) {
      const all = repo.checks.filter(({ head_sha, name }) => head_sha === values.ref && fits(name, values.check_name))
      const isLatest = (check) => check === all.findLast(({ name }) => name === check.name)
      return { list: values.filter === 'all' ? all : all.filter(isLatest), as: (check) => check, key: 'check_runs' }
    },
    'checks/create'(repo, { body }) {
      commitOf(repo, body.head_sha, 422)
      repo.checks.push({ id: repo.nextId(), conclusion: null, ...checkFields(body) })
      return { status: 201, json: repo.checks.at(-1) }
    },
    'checks/update'(repo, { values, body }) {
      const check = byId(repo.checks, values.check_run_id)
      if (check.isJob) throw new Refusal(403, "Only Actions may update a job's check run")
      return { json: Object.assign(check, checkFields(body)) }
    },
  },
  statuses: {
    'repos/create-commit-status'(repo, { values, body }) {
      if (body.description.length > MOST_STATUS_CHARACTERS) throw new Refusal(422, 'The description is too long')
      if (/[\u{10000}-\u{10ffff}]/u.test(body.description)) throw new Refusal(422, 'No 4-byte Unicode is accepted')
      repo.statuses.push({ sha: commitOf(repo, values.sha, 422).sha, ...body })
      return { status: 201, json: repo.statuses.at(-1) }
    },
  },
  metadata: {
    'repos/get': () => ({ json: repositoryJson() }),
    'users/get-authenticated'(_, { job }) {
      if (job.login.endsWith('[bot]')) throw new Refusal(403, 'Resource not accessible by integration')
      return { json: userJson(job.login) }
    },
  },
}

function commitOf(repo, ref, statusIfNone = 404) {
  const commit = repo.commits.get(repo.refs.get(ref.replace(/^refs\/\w+\//, '')) ?? ref)
  if (!commit) throw new Refusal(statusIfNone, `No commit found for SHA: ${ref}`)
  return commit
}

/** A run with `isUnlisted` is one that GitHub's search index has not caught up with. */
function listRuns(repo, { workflow_id, branch, head_sha, event }) {
  const runs = repo.runs
    .filter((run) => !run.isUnlisted && fits(run.workflow, workflow_id) && fits(run.event, event))
    .filter((run) => fits(run.branch, branch) && fits(run.sha, head_sha))
  return { list: runs.toReversed().slice(0, MOST_FILTERED_RUNS), as: runJson, key: 'workflow_runs' }
}

function listArtifacts(repo, { run_id, name }) {
  const artifacts = repo.artifacts.filter((artifact) => fits(artifact.run.id, run_id) && fits(artifact.name, name))
  return { list: artifacts.toReversed(), as: artifactJson, key: 'artifacts' }
}

function commentText({ body }) {
  if (body.length > MOST_COMMENT_CHARACTERS) throw new Refusal(422, 'The comment is too long')
  return body
}

function checkFields(body) {
  if (Buffer.byteLength(body.output.summary) > MOST_CHECK_BYTES) throw new Refusal(422, 'The summary is too long')
  if ((body.status === 'completed') !== Boolean(body.conclusion)) throw new Refusal(422, 'Status and conclusion differ')
  return body
}
