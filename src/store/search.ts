// Finds every copy of a branch's history that can add something, and merges them. The recent part and the timeline are
// searched in the same way.
import { type Artifact, oldestFirst } from '../github/artifact.ts'
import type { Commits } from '../github/commits.ts'
import { downloadFile } from '../github/download.ts'
import { failedAs, GitHubError } from '../github/failure.ts'
import type { RunLead } from '../github/other-artifacts.ts'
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
  /** The workflow, since each has a history of its own. Default: the workflow of the newest copy. */
  workflow?: string
  /** Present if the search is made by a carrier: a run that will store the next copy of the history. */
  carrier?: {
    run: Carrier
    commits: Commits
    /**
     * The default branch inherits the history of the branch that it grew from, so that renaming the branch loses
     * nothing.
     */
    isOnDefaultBranch: boolean
    /** Finds what an earlier step or attempt of the run stored under a name. */
    findOwn: (name: string) => Promise<Artifact | undefined>
  }
}

export interface FoundPart {
  copies: Copies
  /** The `continuity` of a new copy that is made from these copies. */
  continuity: History['continuity']
  /** The error that cut the search short. */
  error?: GitHubError
  /**
   * Whether the carrier's upload may replace what it stored before. False if an earlier attempt may have left an
   * undamaged copy that was not taken.
   */
  mayReplace: boolean
}

export interface FoundHistory extends Record<Part, FoundPart> {
  /** Every run of every copy. */
  runs: StoredRun[]
  /** The newest copy that says how results are read. */
  latest: History | undefined
  warnings: string[]
}

/**
 * Finds both parts of the history. A failure of GitHub is not thrown: the part's `continuity` then says that it is not
 * whole.
 */
export async function findHistory(catalog: Catalog, query: HistoryQuery): Promise<FoundHistory> {
  const search = new CopySearch(catalog, query)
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
export function hasLostRuns({ recent, timeline }: FoundHistory, runs: number): boolean {
  if (timeline.continuity !== 'whole') return false
  const hasOnlyDetached = timeline.copies.taken.length > 0 && !timeline.copies.reachesStart
  return hasOnlyDetached || recent.copies.taken.some(({ history }) => history.timelineRuns > runs)
}

class CopySearch {
  readonly #catalog: Catalog
  readonly #query: HistoryQuery
  readonly #lastRequest: number
  /** By workflow, whether its file is gone. */
  readonly #isGone = new Map<string, boolean>()
  /** The workflow whose history this is, and a commit at which the workflow has that name. */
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
        const storedEarlier = await carrier.findOwn(copies.artifactName)
        if (storedEarlier) await copies.take(carrier.run, storedEarlier)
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

  /**
   * Takes every copy that can add something. The first page of artifacts is usually enough. If busier branches have
   * crowded this branch's copies off that page, the branch's own runs lead to them.
   */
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

  /**
   * Takes the wanted copies that are listed so far. It goes newest first, since a newer copy includes the older copies.
   */
  async #takeListed(copies: Copies, isWanted: (lead: RunLead) => boolean): Promise<void> {
    for (const lead of copies.index.leads.toSorted((a, b) => oldestFirst(b.artifact, a.artifact))) {
      const known = this.#catalog.run(lead.id)
      if (!isWanted(lead) || !copies.isOpen(known ?? { id: lead.id, attempt: 1 })) continue
      const run = known ?? (await this.#lookUp(lead))
      if (run && (await this.#belongsToHistory(run, copies))) await this.#take(copies, run, lead.artifact)
    }
  }

  /**
   * Looks up the run of a lead. No list has shown that run, so it is of another workflow. That workflow's runs are
   * listed too, since they are likely to be the next leads.
   */
  async #lookUp({ id }: RunLead): Promise<WorkflowRun | undefined> {
    this.#checkBudget()
    const run = await this.#catalog.lookUp(id)
    if (run?.isTrusted) await this.#catalog.openList({ workflow: run.workflow, branch: run.branch })
    return run
  }

  /**
   * Takes the copies of the branch's latest runs, of one workflow or of any. Returns whether it went through all the
   * runs that the branch has.
   */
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

  /** Takes a run's copy. Returns false if the run belongs to this history and has no copy. */
  async #takeFrom(copies: Copies, run: WorkflowRun | undefined): Promise<boolean> {
    if (!run || run.id === this.#query.carrier?.run.id || !(await this.#belongsToHistory(run, copies))) return true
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
   * Whether the run is of this workflow, under its present name or an earlier name. A branch's name proves nothing, so
   * the run must be trusted. Another workflow counts as renamed to this one if its file is gone, and the two never
   * existed side by side.
   */
  async #belongsToHistory(run: WorkflowRun, copies: Copies): Promise<boolean> {
    const { workflow = run.workflow, commit = this.#query.branch } = this.#owner
    if (!run.isTrusted || run.workflow === workflow) return run.isTrusted
    if (this.#catalog.trustedRuns(workflow).some(({ commit: measured }) => measured === run.commit)) return false
    if (!this.#isGone.has(run.workflow)) this.#isGone.set(run.workflow, !(await this.#exists(run.workflow, commit)))
    if (!this.#isGone.get(run.workflow)) return false
    if (!(await this.#exists(workflow, run.commit))) return true
    copies.included.add(run.id, run.attempt)
    return false
  }

  /**
   * Whether the workflow's file exists at a commit. It is true if the token may not read files, so that no rename is
   * assumed.
   */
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
