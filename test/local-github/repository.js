// The state of one repository, and the things that people do to it.
import { createHash, randomUUID } from 'node:crypto'
import { zipSync } from 'fflate'

export const OWNER = 'example'
export const NAME = 'project'
export const ACTIONS_BOT = 'github-actions[bot]'
const HOUR_MS = 3_600_000
const DAY_MS = 24 * HOUR_MS
const HIGHEST_ARTIFACT_ID = 9_000_000

export function digestOf(bytes) {
  return `sha256:${createHash('sha256').update(bytes).digest('hex')}`
}

/** Text and bytes as they are; anything else as JSON. */
export function bytesOf(content) {
  return Buffer.from(typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content))
}

export function zipOf(files) {
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, bytesOf(content)]))),
  )
}

export class Repository {
  commits = new Map()
  /** Branches and tags. */
  refs = new Map()
  /** By `ref:path`. */
  contents = new Map()
  pulls = []
  runs = []
  artifacts = []
  comments = []
  checks = []
  statuses = []
  labelEvents = []
  /** The longest that an artifact is kept. */
  retentionDays = 90
  #lastId = 1000
  #startedAt = Date.now() - 2 * HOUR_MS

  constructor() {
    this.commit()
  }

  nextId() {
    return ++this.#lastId
  }

  /** Each call is a second later than the last. */
  now() {
    return new Date(this.#startedAt + this.nextId() * 1000).toISOString().replace(/\.\d+/, '')
  }

  /** Commits to a branch, on its tip unless `parents` says otherwise. With `branch: null` no branch moves. */
  commit({
    branch = 'main',
    parents = [this.refs.get(branch) ?? this.refs.get('main')].filter(Boolean),
    sha = createHash('sha1').update(String(this.nextId())).digest('hex'),
  } = {}) {
    this.commits.set(sha, { sha, parents, date: this.now() })
    if (branch) this.refs.set(branch, sha)
    return sha
  }

  /** The commit and all its ancestors, newest first. */
  log(sha) {
    const reached = new Set([sha])
    for (const id of reached) for (const parent of this.commits.get(id).parents) reached.add(parent)
    return [...this.commits.values()].filter((commit) => reached.has(commit.sha)).toReversed()
  }

  /** Starts a workflow run. `artifacts` maps each name to its files, or to the bytes of the whole artifact. */
  start({ artifacts = {}, branch = 'main', ...fields } = {}) {
    const defaults = {
      event: 'push',
      workflow: 'bench.yml',
      sha: this.refs.get(branch),
      attempt: 1,
      conclusion: 'success',
    }
    const run = { id: this.nextId(), createdAt: this.now(), owner: OWNER, branch, ...defaults, ...fields }
    this.runs.push(run)
    for (const [name, content] of Object.entries(artifacts)) this.upload(run, name, content)
    return run
  }

  /** Commits to a branch, and starts the run of that push. */
  push(artifacts, { branch = 'main', parents, ...fields } = {}) {
    const before = this.refs.get(branch) ?? '0'.repeat(40)
    this.commit({ branch, parents })
    return this.start({ artifacts, branch, before, ...fields })
  }

  openPull({ base = 'main', from = this.refs.get(base), owner = OWNER, branch, labels = [] } = {}) {
    const number = this.pulls.length + 1
    this.pulls.push({ number, base, baseSha: from, head: from, owner, branch: branch ?? `change-${number}`, labels })
    return this.pulls.at(-1)
  }

  /** Merges a new pull request as so many commits, as a rebase does, and starts the run of that push. */
  merge(artifacts, { commits = 1, labels = [] } = {}) {
    const [pull, before] = [this.openPull({ labels }), this.refs.get('main')]
    Object.assign(pull, { state: 'closed', merged: Array.from({ length: commits }, () => this.commit()) })
    return Object.assign(this.start({ artifacts, before }), { merges: pull })
  }

  /** Commits to a pull request, and starts its run on a new test merge. */
  pushTo(pull, artifacts, fields) {
    pull.head = this.commit({ branch: null, parents: [pull.head] })
    return this.startFor(pull, { artifacts, ...fields })
  }

  startFor(pull, fields) {
    const merge = this.commit({ branch: null, parents: [this.refs.get(pull.base), pull.head] })
    const { head: sha, branch, owner } = pull
    return this.start({ event: 'pull_request', sha, branch, owner, merge, pull, labels: [...pull.labels], ...fields })
  }

  /** A maintainer adds a label, or removes it if it is there. Starts the run of that event. */
  toggleLabel(pull, label, fields) {
    const action = pull.labels.includes(label) ? 'unlabeled' : 'labeled'
    pull.labels = action === 'labeled' ? [...pull.labels, label] : pull.labels.filter((name) => name !== label)
    this.labelEvents.push({ pull, event: action, label: { name: label }, created_at: this.now() })
    return this.startFor(pull, { action, label, actor: 'maintainer', workflow: 'accept.yml', ...fields })
  }

  /** Every job is a check run under the job's name, which only Actions may update. */
  startJobCheck({ sha }, name) {
    const state = { status: 'in_progress', conclusion: null, output: { title: null } }
    this.checks.push({ id: this.nextId(), head_sha: sha, name, external_id: randomUUID(), isJob: true, ...state })
    return this.checks.at(-1)
  }

  /** Puts a pull request in the merge queue, on top of `base`. */
  enqueue(pull, artifacts, base = this.refs.get(pull.base)) {
    const branch = `gh-readonly-queue/${pull.base}/pr-${pull.number}-${base}`
    this.commit({ branch, parents: [base, pull.head] })
    return this.start({ event: 'merge_group', branch, before: base, pull, artifacts })
  }

  /** Starts the `workflow_run` run that follows another. */
  follow(trigger) {
    return this.start({ event: 'workflow_run', workflow: 'comment.yml', trigger })
  }

  upload(run, name, content) {
    const bytes = content instanceof Uint8Array ? content : zipOf(content)
    const about = { size: bytes.length, digest: digestOf(bytes), expired: false, attempt: run.attempt }
    // GitHub's ids are not in time order. Here they run backwards, so that nothing can rely on them.
    this.artifacts.push({ id: HIGHEST_ARTIFACT_ID - this.nextId(), createdAt: this.now(), run, name, bytes, ...about })
    return this.artifacts.at(-1)
  }

  /** An artifact that has expired leaves every list. GitHub has also kept them listed, which `expired = true` models. */
  expire(isDue) {
    this.artifacts = this.artifacts.filter((artifact) => !isDue(artifact))
  }

  /** For how many days the artifact is kept. */
  daysOf({ expiresAt }) {
    return expiresAt ? Math.round((Date.parse(expiresAt) - Date.now()) / DAY_MS) : this.retentionDays
  }

  /** Lets time pass, by making every run and artifact that much older. Artifacts expire when their days are over. */
  wait(days) {
    for (const item of [...this.runs, ...this.artifacts]) {
      item.createdAt = new Date(Date.parse(item.createdAt) - days * DAY_MS).toISOString().replace(/\.\d+/, '')
      item.age = (item.age ?? 0) + days
    }
    this.expire((artifact) => artifact.age >= this.daysOf(artifact))
  }

  artifactOf(run, name) {
    return this.artifacts.findLast((artifact) => artifact.run === run && artifact.name === name)
  }

  comment(pull, author, body) {
    this.comments.push({ id: this.nextId(), pull, author, body })
    return this.comments.at(-1)
  }
}
