// The repository's state as GitHub writes it, with the fields that an action has reason to read.
import { NAME, OWNER } from './repository.js'

const idOf = (text) => Buffer.from(text).reduce((id, byte) => (id * 31 + byte) % 1e9, 7)

export const userJson = (login) => ({ login, type: login.endsWith('[bot]') ? 'Bot' : 'User' })

export const repositoryJson = (owner = OWNER) => ({
  id: idOf(owner),
  full_name: `${owner}/${NAME}`,
  owner: userJson(owner),
  default_branch: 'main',
})

export const gitCommitJson = ({ sha, parents, date }) => ({
  sha,
  parents: parents.map((parent) => ({ sha: parent })),
  committer: { date },
})

export function commitJson(commit) {
  const { committer, ...ids } = gitCommitJson(commit)
  return { ...ids, commit: { committer } }
}

export const pullJson = ({ number, state = 'open', labels, head, branch, owner, base, baseSha, merged }) => ({
  number,
  state,
  merged_at: merged ? '2030-01-31T12:00:00Z' : null,
  labels: labels.map((name) => ({ name })),
  head: { sha: head, ref: branch, repo: repositoryJson(owner) },
  base: { sha: baseSha, ref: base, repo: repositoryJson() },
})

export const workflowJson = (file) => ({
  id: idOf(file),
  name: `The ${file.split('.')[0]} workflow`,
  path: `.github/workflows/${file}`,
})

export const runJson = (run) => ({
  id: run.id,
  run_attempt: run.attempt,
  event: run.event,
  path: workflowJson(run.workflow).path,
  status: run.conclusion ? 'completed' : 'in_progress',
  conclusion: run.conclusion,
  head_sha: run.sha,
  head_branch: run.branch,
  actor: userJson(run.actor ?? run.owner),
  created_at: run.createdAt,
  repository: repositoryJson(),
  head_repository: repositoryJson(run.owner),
  pull_requests: [],
})

export const artifactJson = ({ id, name, size, digest, expired, createdAt, run }) => ({
  id,
  name,
  size_in_bytes: size,
  digest,
  expired,
  created_at: createdAt,
  workflow_run: {
    id: run.id,
    head_sha: run.sha,
    head_branch: run.branch,
    repository_id: idOf(OWNER),
    head_repository_id: idOf(run.owner),
  },
})

export const commentJson = ({ id, author, body }) => ({ id, body, user: userJson(author) })
