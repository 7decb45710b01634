// Gathers a branch's long timeline. The newest artifact is usually all of it, since it names the others that went into
// it. Any that it does not name may hold more: its push raced, was re-run, or was out of reach then.
import type { Api } from '../github/api.ts'
import { ownArtifactName } from '../github/artifact-names.ts'
import { GitHubError, unlessAbsent } from '../github/failure.ts'
import { type Authored, listingsOfName } from '../github/other-artifacts.ts'
import { getRun, listRuns, type WorkflowRun } from '../github/workflow-runs.ts'
import { decodeTimeline, type LongTimeline, TIMELINE_FILE, timelineOf } from '../history/long/file.ts'
import { mergedRuns, type StoredRun } from '../history/long/runs.ts'
import { NewerVersionError } from '../history/stored.ts'
import { DeltagateError } from '../model/error.ts'
import { GIVE_UP_AFTER } from './budget.ts'

export interface TimelineQuery {
  /** The step's name. */
  name: string
  branch: string
  /** Each workflow has a timeline of its own. Default: that of the newest. */
  workflow?: string
  /** Whether a run of another branch or workflow is this one under an earlier name. Asked only if it has no timeline. */
  isForerunner?: (run: WorkflowRun) => Promise<boolean>
  /** Applied to the runs of each timeline that is taken. */
  prepare?: (runs: StoredRun[]) => StoredRun[]
}

export interface Gathered {
  timeline: LongTimeline
  /** The runs whose timelines are sound and could not be taken. A later run will try them again. */
  unfetched: number[]
  /** Why each that was passed over was. */
  faults: DeltagateError[]
}

/** Never throws for what GitHub does: the timeline then says that it is not whole. */
export async function gatherTimeline(api: Api, query: TimelineQuery): Promise<Gathered> {
  const search = new TimelineSearch(api, query)
  const { gathered } = search
  try {
    await search.run()
    gathered.timeline.isWhole = gathered.unfetched.length === 0 && !search.hasGivenUp
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error
    gathered.faults.push(error)
  }
  gathered.timeline.includes = search.latestIncluded.slice(0, GIVE_UP_AFTER.timelinesListed)
  return gathered
}

class TimelineSearch {
  readonly gathered: Gathered = { timeline: timelineOf([]), unfetched: [], faults: [] }
  /** The ids of the artifacts that have nothing more to give. */
  readonly #included = new Set<number>()
  readonly #api: Api
  readonly #query: TimelineQuery
  readonly #tried = new Set<number>()
  readonly #runs = new Map<number, WorkflowRun | undefined>()
  #workflow: string | undefined
  #lookUps = 0
  #hasWhole = false

  constructor(api: Api, query: TimelineQuery) {
    this.#api = api
    this.#query = query
    this.#workflow = query.workflow
  }

  /** Those that this search took, and then those that they had. */
  get latestIncluded(): number[] {
    return [...this.#included].toSorted((a, b) => Number(this.#tried.has(b)) - Number(this.#tried.has(a)))
  }

  get hasGivenUp(): boolean {
    const { unfetched, faults } = this.gathered
    return unfetched.length >= GIVE_UP_AFTER.unfetchedHistories || faults.length >= GIVE_UP_AFTER.failedHistories
  }

  async run(): Promise<void> {
    const { name, branch } = this.#query
    let listed: Authored[] = []
    for await (const listing of listingsOfName(this.#api, ownArtifactName('timeline', name))) {
      listed = listing.filter(({ isFromFork }) => !isFromFork)
      for (const artifact of listed) {
        if (this.hasGivenUp) return
        const isOpen = artifact.branch === branch && !this.#included.has(artifact.id) && !this.#tried.has(artifact.id)
        if (isOpen && (await this.#isOwn(artifact.runId))) await this.#take(artifact)
      }
      if (this.#hasWhole || listing.length >= GIVE_UP_AFTER.timelinesListed) break
    }
    if (this.#tried.size === 0) await this.#inherit(listed)
  }

  /** A branch's name proves nothing, so the run must be a trusted one. */
  async #isOwn(id: number): Promise<boolean> {
    const run = await this.#runOf(id)
    return Boolean(run?.isTrusted) && (this.#workflow ??= run!.workflow) === run!.workflow
  }

  /** Lists can lag, so the newest few are asked for by id. Past those, another workflow's may be many. */
  async #runOf(id: number): Promise<WorkflowRun | undefined> {
    if (this.#runs.has(id) || this.#lookUps > GIVE_UP_AFTER.timelineLookUps) return this.#runs.get(id)
    if (this.#lookUps++ < GIVE_UP_AFTER.timelineLookUps) this.#runs.set(id, await getRun(this.#api, id))
    else {
      const page = await listRuns(this.#api, { workflow: this.#workflow, branch: this.#query.branch })
      for (const run of page?.runs ?? []) this.#runs.set(run.id, run)
    }
    return this.#runs.get(id)
  }

  async #inherit(listed: Authored[]): Promise<void> {
    const { isForerunner } = this.#query
    for (const artifact of isForerunner ? listed.slice(0, GIVE_UP_AFTER.timelineLookUps) : []) {
      const run = this.#runs.get(artifact.runId) ?? (await getRun(this.#api, artifact.runId))
      if (run?.isTrusted && (await isForerunner!(run))) return this.#take(artifact)
    }
  }

  async #take(artifact: Authored): Promise<void> {
    this.#tried.add(artifact.id)
    try {
      const files = await unlessAbsent(artifact.download())
      const file = files?.find(({ path }) => path === TIMELINE_FILE)
      if (files && !file) throw new DeltagateError(`it has no ${TIMELINE_FILE}`)
      const taken = file && decodeTimeline(new TextDecoder().decode(file.bytes), TIMELINE_FILE)
      for (const id of [artifact.id, ...(taken?.includes ?? [])]) this.#included.add(id)
      if (taken) this.#add(taken)
    } catch (error) {
      if (!(error instanceof DeltagateError)) throw error
      const isSound = error instanceof GitHubError || error instanceof NewerVersionError
      if (isSound) this.gathered.unfetched.push(artifact.runId)
      else this.#included.add(artifact.id)
      error.message = `The timeline of run ${artifact.runId} was passed over: ${error.message}`
      this.gathered.faults.push(error)
    }
  }

  #add({ runs, told, importedUntil, isWhole }: LongTimeline): void {
    const { timeline } = this.gathered
    timeline.runs = mergedRuns(timeline.runs, this.#query.prepare?.(runs) ?? runs)
    timeline.told = [...new Map([...timeline.told, ...told].map((each) => [JSON.stringify(each), each])).values()]
    timeline.importedUntil = { ...importedUntil, ...timeline.importedUntil }
    this.#hasWhole ||= isWhole
  }
}
