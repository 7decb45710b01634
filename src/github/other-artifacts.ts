// The artifacts of other runs, over REST.
import { type Api, hasNextPage, PAGE_SIZE } from './api.ts'
import { type Artifact, type ArtifactInfo, downloadable, latestByName, oldestFirst, verified } from './artifact.ts'
import { bytesOf, streaming } from './download.ts'
import { unlessAbsent } from './failure.ts'
import type { WorkflowRun } from './workflow-runs.ts'

const permission = 'actions: read'

interface ArtifactJson {
  id: number
  name: string
  size_in_bytes: number
  digest?: string | null
  expired: boolean
  created_at: string | null
  workflow_run?: {
    id?: number
    head_sha?: string
    head_branch?: string
    repository_id?: number
    head_repository_id?: number
  } | null
}

/**
 * A lead to a run: an unexpired artifact, and what the listing says about the run that made it. `id` is the run's id.
 * The listing does not give the run's event or workflow.
 */
export interface RunLead {
  id: number
  commit: string
  branch: string | undefined
  artifact: Artifact
}

/**
 * A run's unexpired artifacts, and the names of those that are listed as expired. GitHub may also leave expired
 * artifacts out.
 */
export async function listArtifactsOf(api: Api, runId: number): Promise<{ artifacts: Artifact[]; expired: string[] }> {
  const listed: ArtifactJson[] = []
  for (let page = 1; ; page++) {
    const answer = await unlessAbsent(
      api.call({ purpose: `list the artifacts of run ${runId}`, permission }, (rest, scope) =>
        rest.actions.listWorkflowRunArtifacts({ ...scope, run_id: runId, per_page: PAGE_SIZE, page }),
      ),
    )
    listed.push(...(answer?.data.artifacts ?? []))
    if (!answer || !hasNextPage(answer)) break
  }
  return {
    artifacts: latestUnexpired(api, listed),
    expired: listed.filter(({ expired }) => expired).map(({ name }) => name),
  }
}

/** An artifact, and what the listing says about the run that uploaded it. */
export interface ArtifactWithOrigin extends Artifact {
  runId: number
  branch: string | undefined
  isFromFork: boolean
}

/**
 * The repository's unexpired artifacts of one name, newest first. It loads every page, so use it only for a name that
 * few runs have.
 */
export async function listArtifactsNamed(api: Api, name: string): Promise<ArtifactWithOrigin[]> {
  const listed: ArtifactJson[] = []
  for (let page = 1, hasMore = true; hasMore; page++) {
    const answer = await api.call({ purpose: `list the artifacts named ${name}`, permission }, (rest, scope) =>
      rest.actions.listArtifactsForRepo({ ...scope, name, per_page: PAGE_SIZE, page }),
    )
    listed.push(...answer.data.artifacts)
    hasMore = hasNextPage(answer)
  }
  return listed
    .flatMap(({ workflow_run: run, ...json }) => {
      if (!run?.id || json.expired) return []
      const isFromFork = run.head_repository_id !== run.repository_id
      return { ...toArtifact(api, json), runId: run.id, branch: run.head_branch, isFromFork }
    })
    .toSorted((a, b) => oldestFirst(b, a))
}

/** The repository's artifacts of one name, or of every name, as far as pages have been loaded. */
export class ArtifactIndex {
  hasMore = true
  /** The unexpired artifacts that are listed so far, without those of forks. */
  readonly leads: RunLead[] = []
  readonly #api: Api
  readonly #name: string | undefined
  readonly #listed: ArtifactJson[] = []
  #pages = 0

  constructor(api: Api, name: string | undefined) {
    this.#api = api
    this.#name = name
  }

  get isOpen(): boolean {
    return this.#pages > 0
  }

  /** Loads the first page, unless that is done. */
  async open(): Promise<void> {
    if (!this.isOpen) await this.loadPage()
  }

  /** Loads the next page, and returns the leads on it. */
  async loadPage(): Promise<RunLead[]> {
    const query = { name: this.#name, per_page: PAGE_SIZE, page: this.#pages + 1 }
    const answer = await this.#api.call({ purpose: 'list the stored artifacts', permission }, (rest, scope) =>
      rest.actions.listArtifactsForRepo({ ...scope, ...query }),
    )
    this.#pages++
    this.hasMore = hasNextPage(answer)
    this.#listed.push(...answer.data.artifacts)
    const leads = answer.data.artifacts.flatMap(({ workflow_run: run, ...json }) =>
      run?.id && run.head_sha && run.head_repository_id === run.repository_id && !json.expired
        ? [{ id: run.id, commit: run.head_sha, branch: run.head_branch, artifact: toArtifact(this.#api, json) }]
        : [],
    )
    this.leads.push(...leads)
    return leads
  }

  /** The run's unexpired artifacts, or undefined if some may be on a page that is not loaded. */
  artifactsOf(run: WorkflowRun): Artifact[] | undefined {
    const listed = this.#listed.filter(({ workflow_run }) => workflow_run?.id === run.id)
    // Only a re-run leaves a second artifact of one name.
    const hasTheOnlyOne = this.#name !== undefined && listed.length > 0 && run.attempt === 1
    const isAll = !this.hasMore || hasTheOnlyOne || this.#reaches(run.createdAt)
    return isAll ? latestUnexpired(this.#api, listed) : undefined
  }

  /**
   * Whether the loaded pages reach back before `time`. GitHub does not promise that the list is newest first, so that
   * is checked too.
   */
  #reaches(time: string): boolean {
    const [first, last] = [this.#listed[0]?.created_at, this.#listed.at(-1)?.created_at]
    return Boolean(first && last && last < time && last < first)
  }
}

function latestUnexpired(api: Api, listed: ArtifactJson[]): Artifact[] {
  return latestByName(listed.filter(({ expired }) => !expired).map((json) => toArtifact(api, json)))
}

function toArtifact(api: Api, { id, name, size_in_bytes: size, digest, created_at: time }: ArtifactJson): Artifact {
  const info = { id, name, size, digest: digest ?? undefined, createdAt: time ? Date.parse(time) : 0 }
  return downloadable(info, () => fetchBytes(api, info))
}

function fetchBytes(api: Api, info: ArtifactInfo): Promise<Buffer> {
  const call = { purpose: `download the artifact ${info.name}`, permission, bytes: info.size }
  return api.call(call, async (rest, scope) => {
    const { data } = await rest.actions.downloadArtifact({
      ...scope,
      request: streaming(scope),
      artifact_id: info.id,
      archive_format: 'zip',
    })
    return verified(await bytesOf(data, `The artifact ${info.name}`), info)
  })
}
