// What one step has learned of the repository's runs and artifacts, so that it asks for nothing twice.
//
// Two kinds of list are combined. The list of a workflow's runs on a branch is seldom crowded by pull requests, but
// says nothing of artifacts, and can be days out of date. The list of the repository's artifacts of one name is current
// and spans every branch, but does not give a run's event. Whatever both lists leave open is asked for one run at a
// time.
import type { Api } from '../github/api.ts'
import type { Artifact } from '../github/artifact.ts'
import { unlessAbsent } from '../github/failure.ts'
import { ArtifactIndex, listArtifactsOf } from '../github/other-artifacts.ts'
import { getRun, listRuns, type RunFilter, TRUSTED_EVENTS, type WorkflowRun } from '../github/workflow-runs.ts'
import { decodeHistory, FILE_NAMES, type History, type Part } from '../history/file.ts'
import { mergedRuns } from '../history/runs.ts'
import { DeltagateError } from '../model/error.ts'

export interface WorkflowRunList {
  filter: RunFilter
  pages: number
  hasMore: boolean
  exists: boolean
  /** Most runs on the list's last page were untrusted: pull requests from a fork's `main`, or `workflow_run` runs. */
  isCrowded: boolean
  /** The commits of the trusted runs listed so far. */
  commits: Set<string>
}

export class Catalog {
  readonly api: Api
  readonly #runs = new Map<number, WorkflowRun>()
  readonly #absentRuns = new Set<number>()
  readonly #lists = new Map<string, WorkflowRunList>()
  readonly #indexes = new Map<string | undefined, ArtifactIndex>()
  readonly #artifactsByRun = new Map<number, Artifact[]>()
  readonly #downloads = new Map<number, Promise<History | undefined>>()

  constructor(api: Api) {
    this.api = api
  }

  /** The trusted runs that are known so far, of one workflow or of any, latest first. */
  trustedRuns(workflow: string | undefined): WorkflowRun[] {
    return [...this.#runs.values()]
      .filter((run) => run.isTrusted && !run.wasSkipped && run.workflow === (workflow ?? run.workflow))
      .sort((a, b) => b.id - a.id)
  }

  /** The run, if it is known without a request. */
  run(id: number): WorkflowRun | undefined {
    return this.#runs.get(id)
  }

  async lookUp(id: number): Promise<WorkflowRun | undefined> {
    if (this.#runs.has(id) || this.#absentRuns.has(id)) return this.#runs.get(id)
    const run = await getRun(this.api, id)
    if (run) this.#runs.set(id, run)
    else this.#absentRuns.add(id)
    return run
  }

  listOf(filter: RunFilter): WorkflowRunList {
    const key = JSON.stringify([filter.workflow, filter.branch, filter.event])
    if (!this.#lists.has(key)) {
      this.#lists.set(key, { filter, pages: 0, hasMore: true, exists: true, isCrowded: false, commits: new Set() })
    }
    return this.#lists.get(key)!
  }

  /** The list, with at least its first page. */
  async openList(filter: RunFilter): Promise<WorkflowRunList> {
    const list = this.listOf(filter)
    if (list.pages === 0) await this.loadPage(list)
    return list
  }

  async loadPage(list: WorkflowRunList): Promise<void> {
    const page = await listRuns(this.api, list.filter, list.pages + 1)
    const runs = page?.runs ?? []
    const trusted = runs.filter(({ isTrusted }) => isTrusted)
    list.pages++
    list.exists = page !== undefined
    list.hasMore = page?.hasMore ?? false
    list.isCrowded = list.hasMore && !list.filter.event && trusted.length < runs.length / TRUSTED_EVENTS.size
    for (const run of runs) if (!this.#runs.has(run.id)) this.#runs.set(run.id, run)
    for (const { commit } of trusted) list.commits.add(commit)
  }

  /** The index of the artifacts of this name, or of every name if `name` is undefined. */
  indexOf(name: string | undefined): ArtifactIndex {
    if (!this.#indexes.has(name)) this.#indexes.set(name, new ArtifactIndex(this.api, name))
    return this.#indexes.get(name)!
  }

  /**
   * The run's artifacts: at least all those of the name that `index` lists. Undefined if finding out takes a request.
   */
  artifactsOf(run: WorkflowRun, index: ArtifactIndex): Artifact[] | undefined {
    return this.#artifactsByRun.get(run.id) ?? index.artifactsOf(run)
  }

  async loadArtifactsOf({ id }: WorkflowRun): Promise<void> {
    if (!this.#artifactsByRun.has(id)) this.#artifactsByRun.set(id, (await listArtifactsOf(this.api, id)).artifacts)
  }

  /**
   * The history in an artifact, which is downloaded only once. Undefined when the artifact is gone. If it cannot be
   * fetched or read, every call throws.
   */
  download(artifact: Artifact, part: Part): Promise<History | undefined> {
    if (!this.#downloads.has(artifact.id)) this.#downloads.set(artifact.id, downloadHistory(artifact, FILE_NAMES[part]))
    return this.#downloads.get(artifact.id)!
  }
}

/**
 * Reads the file `name` of a history's artifact. Any other file in the artifact holds more runs, which are merged in.
 */
async function downloadHistory(artifact: Artifact, name: string): Promise<History | undefined> {
  const files = await unlessAbsent(artifact.download())
  if (!files) return undefined
  const histories = files.map(({ path, bytes }) => decodeHistory(new TextDecoder().decode(bytes), path))
  const main = histories[files.findIndex(({ path }) => path === name)]
  if (!main) throw new DeltagateError(`it has no ${name}`)
  return { ...main, runs: histories.map(({ runs }) => runs).reduce(mergedRuns) }
}
