// Finds every copy of a branch's history that has something to give, and merges them. Both parts are searched alike.
import { type Artifact, oldestFirst } from '../github/artifact.ts'
import type { Commits } from '../github/commits.ts'
import { downloadFile } from '../github/download.ts'
import { failedAs, GitHubError } from '../github/failure.ts'
import type { Lead } from '../github/other-artifacts.ts'
import type { WorkflowRun } from '../github/workflow-runs.ts'
import type { History, Part } from '../history/file.ts'
import { mergedRuns, type StoredRun } from '../history/runs.ts'
import { GIVE_UP_AFTER } from './budget.ts'
import type { Catalog } from './catalog.ts'
import { type Carrier, Copies, describeFailure, type Line } from './copies.ts'

export interface HistoryQuery {
  /** The step's name. */
  name: string
  branch: string
  /** Each workflow has a history of its own. Default: that of the newest copy. */
  workflow?: string
  /** Given by the run that carries the history on. */
  carrier?: {
    run: Carrier
    commits: Commits
    /** The default branch takes over from the branch that it grew from, which is how it is renamed. */
    isOnDefaultBranch: boolean
    /** Finds what an earlier step or attempt of the run stored under a name. */
    findOwn: (name: string) => Promise<Artifact | undefined>
  }
}

export interface FoundPart {
  copies: Copies
  /** What a copy that is made from these may say of itself. */
  continuity: History['continuity']
  /** What cut the search short. */
  error?: GitHubError
  /** False if the carrier may have a sound copy from an earlier attempt that was not taken. */
  mayReplace: boolean
}

export interface Found extends Record<Part, FoundPart> {
  /** Every run of every copy. */
  runs: StoredRun[]
  /** The newest copy that says how results are read. */
  latest: History | undefined
  warnings: string[]
}

/** Never throws for what GitHub does: the part's `continuity` then says that it is not whole. */
export async function findHistory(catalog: Catalog, query: HistoryQuery): Promise<Found> {
  const search = new Search(catalog, query)
  const recent = await search.find('recent', [])
  const lasting = recent.copies.taken.flatMap(({ history }) => history.lasting ?? [])
  const timeline = await search.find('timeline', lasting)

  const copies = [...recent.copies.taken, ...timeline.copies.taken]
  const warningsOf = ({ copies: { failures }, error }: FoundPart, part: Part): string[] => [
    ...failures.map((failure) => describeFailure(failure, part)),
    ...(error ? [error.message] : []),
  ]
  return {
    recent,
    timeline,
    // The timelines go first, since they have the order of most runs.
    runs: [...timeline.copies.taken, ...recent.copies.taken].map(({ history }) => history.runs).reduce(mergedRuns, []),
    latest: copies.toSorted((a, b) => b.carrier.id - a.carrier.id).find(({ history }) => history.readWith)?.history,
    warnings: [...new Set([...warningsOf(recent, 'recent'), ...warningsOf(timeline, 'timeline')])],
  }
}

export const LOST_RUNS =
  'Some earlier runs expired before they could be carried on. If you kept a copy, restore it with `import-history`.'

/** Whether earlier runs are known to have existed, and are in no copy that is left. `runs` is how many there are now. */
export function hasLostRuns({ recent, timeline }: Found, runs: number): boolean {
  if (timeline.continuity !== 'whole') return false
  const hasOnlyDetached = timeline.copies.taken.length > 0 && !timeline.copies.reachesStart
  return hasOnlyDetached || recent.copies.taken.some(({ history }) => history.timelineRuns > runs)
}

class Search {
  readonly #catalog: Catalog
  readonly #query: HistoryQuery
  readonly #lastRequest: number
  /** By workflow, whether its file is gone. */
  readonly #isGone = new Map<string, boolean>()
  /** The workflow whose history this is, and a commit at which it has that name. */
  #owner: { workflow: string | undefined; commit: string | undefined }

  constructor(catalog: Catalog, query: HistoryQuery) {
    this.#catalog = catalog
    this.#query = query
    this.#lastRequest = catalog.api.requestsMade + GIVE_UP_AFTER.requestsForCopies
    this.#owner = { workflow: query.workflow, commit: query.carrier?.run.commit }
  }

  /** `hints` are the ids of runs that are said to have a copy. */
  async find(part: Part, hints: number[]): Promise<FoundPart> {
    const { name, carrier } = this.#query
    const line: Line | undefined =
      part === 'recent' && carrier
        ? { commits: () => carrier.commits.lineFrom(carrier.run.commit), runId: carrier.run.id }
        : undefined
    const copies = new Copies(this.#catalog, part, name, line)
    let error: GitHubError | undefined
    let mayReplace = carrier?.run.attempt === 1
    try {
      if (carrier) {
        await carrier.commits.parentsOf(carrier.run.commit)
        const own = await carrier.findOwn(copies.artifactName)
        if (own) await copies.take(carrier.run, own)
        mayReplace = !copies.failures.some(({ isSound }) => isSound)
      }
      await this.#takeAll(copies, hints)
    } catch (thrown) {
      if (!(thrown instanceof GitHubError)) throw thrown
      error = thrown
    }
    const isWhole = !error && !copies.hasGivenUp && !copies.failures.some(({ isSound }) => isSound)
    return { copies, continuity: isWhole ? 'whole' : copies.reachesStart ? 'partial' : 'detached', error, mayReplace }
  }

  /** The first page of artifacts is usually enough. On a quiet branch among busy ones, its own runs show the way. */
  async #takeAll(copies: Copies, hints: number[]): Promise<void> {
    const { branch, carrier } = this.#query
    const { index } = copies
    await Promise.all([index.open(), this.#catalog.openList({ workflow: this.#owner.workflow, branch })])
    await this.#takeListed(copies, (lead) => lead.branch === branch)
    await this.#askRuns(copies, this.#owner.workflow)
    for (const id of hints) if (!copies.reachesStart) await this.#takeFrom(copies, await this.#catalog.lookUp(id))

    if (!copies.reachesStart && index.hasMore && !(await this.#askRuns(copies, undefined))) {
      while (!copies.reachesStart && index.hasMore && !copies.hasGivenUp) {
        this.#checkBudget()
        await index.loadPage()
        await this.#takeListed(copies, (lead) => lead.branch === branch)
      }
    }
    if (carrier?.isOnDefaultBranch) {
      const line = carrier.commits.lineFrom(carrier.run.commit)
      await this.#takeListed(copies, ({ commit }) => !copies.reachesStart && line.includes(commit))
    }
  }

  /** Newest first, since a newer copy includes the older ones. */
  async #takeListed(copies: Copies, isWanted: (lead: Lead) => boolean): Promise<void> {
    for (const lead of copies.index.leads.toSorted((a, b) => oldestFirst(b.artifact, a.artifact))) {
      const known = this.#catalog.run(lead.id)
      if (!isWanted(lead) || !copies.isOpen(known ?? { id: lead.id, attempt: 1 })) continue
      const run = known ?? (await this.#lookUp(lead))
      if (run && (await this.#isOwn(run, copies))) await this.#take(copies, run, lead.artifact)
    }
  }

  /** A run that no list has shown is of another workflow, whose other runs are likely to be the next leads. */
  async #lookUp({ id }: Lead): Promise<WorkflowRun | undefined> {
    this.#checkBudget()
    const run = await this.#catalog.lookUp(id)
    if (run?.isTrusted) await this.#catalog.openList({ workflow: run.workflow, branch: run.branch })
    return run
  }

  /** Goes through the branch's latest runs of one workflow, or of any. Returns whether those were all that it has. */
  async #askRuns(copies: Copies, workflow: string | undefined): Promise<boolean> {
    const { branch } = this.#query
    const { hasMore } = await this.#catalog.openList({ workflow, branch })
    let emptyRuns = 0
    for (const run of this.#catalog.trustedRuns(workflow)) {
      if (run.branch !== branch || !copies.isOpen(run) || copies.wasLookedAt(run)) continue
      const takesRequest = !this.#catalog.artifactsOf(run, copies.index)
      if (takesRequest && emptyRuns >= GIVE_UP_AFTER.emptyRuns) return false
      if (!(await this.#takeFrom(copies, run)) && takesRequest) emptyRuns++
    }
    return !hasMore
  }

  /** Returns false if the run belongs to this history and has no copy. */
  async #takeFrom(copies: Copies, run: WorkflowRun | undefined): Promise<boolean> {
    if (!run || run.id === this.#query.carrier?.run.id || !(await this.#isOwn(run, copies))) return true
    if (!this.#catalog.artifactsOf(run, copies.index)) {
      this.#checkBudget()
      await this.#catalog.loadArtifactsOf(run)
    }
    const artifact = copies.artifactOf(run)
    if (artifact) await this.#take(copies, run, artifact)
    else if (!run.isRunning) copies.withoutCopy.add(run.id, run.attempt)
    return artifact !== undefined
  }

  async #take(copies: Copies, run: WorkflowRun, artifact: Artifact): Promise<void> {
    this.#checkBudget()
    this.#owner = { workflow: this.#owner.workflow ?? run.workflow, commit: this.#owner.commit ?? run.commit }
    await copies.take(run, artifact)
  }

  /**
   * Whether the run is of this workflow, under its name or an earlier one. A branch's name proves nothing, so the run
   * must be a trusted one. A workflow was renamed to this one if its file is gone and the two never existed side by side.
   */
  async #isOwn(run: WorkflowRun, copies: Copies): Promise<boolean> {
    const { workflow = run.workflow, commit = this.#query.branch } = this.#owner
    if (!run.isTrusted || run.workflow === workflow) return run.isTrusted
    if (this.#catalog.trustedRuns(workflow).some((own) => own.commit === run.commit)) return false
    if (!this.#isGone.has(run.workflow)) this.#isGone.set(run.workflow, !(await this.#exists(run.workflow, commit)))
    if (!this.#isGone.get(run.workflow)) return false
    if (!(await this.#exists(workflow, run.commit))) return true
    copies.included.add(run.id, run.attempt)
    return false
  }

  /** A token that may not read files has seen no rename. */
  async #exists(workflow: string, commit: string): Promise<boolean> {
    this.#checkBudget()
    try {
      return (await downloadFile(this.#catalog.api, commit, `.github/workflows/${workflow}`)) !== undefined
    } catch (error) {
      if (failedAs(error, 'permission')) return true
      throw error
    }
  }

  #checkBudget(): void {
    if (this.#catalog.api.requestsMade < this.#lastRequest) return
    const limit = `${GIVE_UP_AFTER.requestsForCopies} API requests`
    throw new GitHubError('transient', `The search for stored history ended after ${limit}.`)
  }
}
