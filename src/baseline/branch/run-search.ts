// Finds the trusted runs on a commit's first-parent line, and their artifacts, in few requests.
//
// Two kinds of list are combined. A workflow's runs on a branch are seldom crowded by pull requests, but say nothing of
// artifacts and can be days out of date. The repository's artifacts are current and span every branch, but say nothing
// of a run's event. Whatever both leave open is asked for one run at a time.
import type { Api } from '../../github/api.ts'
import type { ArtifactPattern } from '../../github/artifact-names.ts'
import type { Artifact } from '../../github/artifact.ts'
import type { Commits } from '../../github/commits.ts'
import { isQueueBranch } from '../../github/event.ts'
import { ArtifactIndex, type Lead, listArtifactsOf } from '../../github/other-artifacts.ts'
import { getRun, listRuns, type RunFilter, TRUSTED_EVENTS, type WorkflowRun } from '../../github/workflow-runs.ts'
import { GIVE_UP_AFTER, type MayAsk } from '../budget.ts'

export interface SearchScope {
  /** The nearest commit that may be used. */
  start: string
  /** The branches that the line's commits were most likely measured on, the base branch first. */
  branches: string[]
  results: ArtifactPattern
  historyName: string
  /** The run being judged, which is not its own baseline. */
  judgedRunId: number
}

interface RunList {
  filter: RunFilter
  pages: number
  hasMore: boolean
  exists: boolean
  /** Most of its last page was untrusted: pull requests from a fork's `main`, or `workflow_run` runs. */
  isCrowded: boolean
  /** The commits of the trusted runs listed so far. */
  commits: Set<string>
}

export class RunSearch {
  readonly #api: Api
  readonly #commits: Commits
  readonly #scope: SearchScope
  readonly #resultsIndex: ArtifactIndex
  readonly #historyIndex: ArtifactIndex
  readonly #lists = new Map<string, RunList>()
  readonly #runs = new Map<number, WorkflowRun>()
  /** The runs that listed artifacts came from. */
  readonly #uploaders: Lead[] = []
  readonly #artifactsByRun = new Map<number, Artifact[]>()
  #line: string[] = []
  #commitPages = 0
  #emptyRuns = 0
  #indexPaysOff = false

  constructor(api: Api, commits: Commits, scope: SearchScope) {
    this.#api = api
    this.#commits = commits
    this.#scope = scope
    this.#resultsIndex = new ArtifactIndex(api, scope.results.isGlob ? undefined : scope.results.text)
    this.#historyIndex = new ArtifactIndex(api, scope.historyName)
  }

  /** Loads the first page of every list. Returns whether `workflow` exists. */
  async open(workflow: string): Promise<boolean> {
    const [list] = await Promise.all([
      this.#loadRuns(this.#listOf({ workflow, branch: this.#scope.branches[0] })),
      this.#extendLine(this.#scope.start),
      this.#loadResultsPage(),
      this.#historyIndex.loadPage(() => true).then((leads) => this.#addLeads(leads)),
    ])
    return list.exists
  }

  /** What the results are called. */
  get pattern(): ArtifactPattern {
    return this.#scope.results
  }

  /** Runs in a row whose artifacts were asked for and held no results. */
  get emptyRuns(): number {
    return this.#emptyRuns
  }

  get commitsSearched(): number {
    return this.#line.length
  }

  /** How many commits before the start it is; Infinity beyond what has been loaded. */
  depthOf(commit: string): number {
    const depth = this.#line.indexOf(commit)
    return depth < 0 ? Infinity : depth
  }

  /** The trusted runs of one workflow, or of any, nearest commit first. */
  async *walk(workflow: string | undefined, mayAsk: MayAsk, fromDepth = 0): AsyncGenerator<WorkflowRun> {
    for (let depth = fromDepth; depth < this.#line.length; depth++) {
      const commit = this.#line[depth]!
      if (!this.#isIndexed() || this.#uploaders.some((lead) => lead.commit === commit)) {
        yield* this.#offer(depth, workflow, mayAsk)
      }
      if (depth === this.#line.length - 1 && this.#mayLieDeeper(workflow) && mayAsk()) await this.#extendLine(commit)
    }
  }

  /** The history that the run carried, if that is known without a request. */
  historyOf(run: WorkflowRun): Artifact | undefined {
    const artifacts = this.#artifactsByRun.get(run.id) ?? this.#historyIndex.artifactsOf(run)
    return artifacts?.find(({ name }) => name === this.#scope.historyName)
  }

  /** The trusted runs that are listed so far and lie on the line as far as it is loaded, nearest first. */
  listedOnLine(workflow: string | undefined): WorkflowRun[] {
    return this.#line.flatMap((commit) => this.#runsAt(commit, workflow))
  }

  /** The listed runs that carried a history, newest first: those on the line, and any others of the base branch. */
  carriers(workflow: string | undefined): WorkflowRun[] {
    return this.#candidates(workflow)
      .filter(({ commit, branch }) => this.depthOf(commit) < Infinity || branch === this.#scope.branches[0])
      .filter((run) => this.historyOf(run))
      .toSorted((a, b) => b.id - a.id)
  }

  /** The run being judged, if it is listed. */
  get judged(): WorkflowRun | undefined {
    return this.#runs.get(this.#scope.judgedRunId)
  }

  /** The run's result artifacts; none if finding out would take a request that may not be spent. */
  async resultsOf(run: WorkflowRun, mayAsk: MayAsk): Promise<Artifact[]> {
    const known = (): Artifact[] | undefined => this.#artifactsByRun.get(run.id) ?? this.#resultsIndex.artifactsOf(run)
    const results = (): Artifact[] => known()?.filter(({ name }) => this.#scope.results.matches(name)) ?? []
    while (!known() && this.#indexPaysOff && mayAsk()) await this.#loadResultsPage()
    if (!known() && mayAsk()) {
      this.#artifactsByRun.set(run.id, (await listArtifactsOf(this.#api, run.id)).artifacts)
      if (results().length === 0) this.#emptyRuns++
      // Many runs may hold nothing, and one more page can rule out all of them.
      this.#indexPaysOff = this.#emptyRuns > 1
    }
    if (results().length > 0) this.#emptyRuns = 0
    return results()
  }

  /** One commit's runs. What costs a request comes last, since the caller may be content before then. */
  async *#offer(depth: number, workflow: string | undefined, mayAsk: MayAsk): AsyncGenerator<WorkflowRun> {
    const commit = this.#line[depth]!
    const offered = new Set<WorkflowRun>()
    const fresh = (): WorkflowRun[] =>
      this.#runsAt(commit, workflow).filter((run) => offered.size < offered.add(run).size)
    yield* fresh()
    await this.#listRunsBackTo(depth, workflow, mayAsk)
    yield* fresh()
    // A commit that the workflow is known to have run on is not worth a look-up.
    if (offered.size === 0 || workflow === undefined) await this.#followLeads(commit, mayAsk)
    yield* fresh()
  }

  #runsAt(commit: string, workflow: string | undefined): WorkflowRun[] {
    const isOnBase = (run: WorkflowRun): number => Number(run.branch === this.#scope.branches[0])
    return this.#candidates(workflow)
      .filter((run) => run.commit === commit)
      .toSorted((a, b) => isOnBase(b) - isOnBase(a) || b.createdAt.localeCompare(a.createdAt) || b.id - a.id)
  }

  #candidates(workflow: string | undefined): WorkflowRun[] {
    const { judged } = this
    const isLater = (run: WorkflowRun): boolean => run.commit === judged?.commit && run.createdAt > judged.createdAt
    return [...this.#runs.values()].filter(
      (run) =>
        run.isTrusted &&
        !run.wasSkipped &&
        run !== judged &&
        !isLater(run) &&
        run.workflow === (workflow ?? run.workflow),
    )
  }

  /** Whether every artifact of interest has been listed, so that a run with none listed has none. */
  #isIndexed(): boolean {
    return !this.#resultsIndex.hasMore && !this.#historyIndex.hasMore
  }

  #mayLieDeeper(workflow: string | undefined): boolean {
    const leads = this.#uploaders.filter(({ branch }) => this.#scope.branches.includes(branch ?? ''))
    const hopes = this.#isIndexed() ? leads : [...leads, ...this.#candidates(workflow)]
    return (
      this.#commitPages < GIVE_UP_AFTER.commitPages && hopes.some(({ commit }) => this.depthOf(commit) === Infinity)
    )
  }

  async #extendLine(from: string): Promise<void> {
    this.#commitPages++
    await this.#commits.parentsOf(from)
    this.#line = this.#commits.lineFrom(this.#scope.start)
  }

  /** Runs are listed newest first, so one at this depth or beyond shows that the nearer ones are in hand. */
  async #listRunsBackTo(depth: number, workflow: string | undefined, mayAsk: MayAsk): Promise<void> {
    for (const branch of this.#scope.branches) {
      if (await this.#loadBackTo(depth, this.#listOf({ workflow, branch }), mayAsk)) return
    }
  }

  /** Returns whether the list reaches the depth. GitHub ends a list at 1,000 runs, so a crowded one is split by event. */
  async #loadBackTo(depth: number, list: RunList, mayAsk: MayAsk): Promise<boolean> {
    const reaches = (): boolean => this.#line.slice(depth).some((commit) => list.commits.has(commit))
    while (!reaches() && list.hasMore && !list.isCrowded && mayAsk()) await this.#loadRuns(list)
    if (reaches() || !list.isCrowded) return reaches()
    const parts = [...TRUSTED_EVENTS].map((event) => this.#listOf({ ...list.filter, event }))
    return (await Promise.all(parts.map((part) => this.#loadBackTo(depth, part, mayAsk)))).includes(true)
  }

  #listOf(filter: RunFilter): RunList {
    const key = JSON.stringify([filter.workflow, filter.branch, filter.event])
    if (!this.#lists.has(key)) {
      this.#lists.set(key, { filter, pages: 0, hasMore: true, exists: true, isCrowded: false, commits: new Set() })
    }
    return this.#lists.get(key)!
  }

  async #loadRuns(list: RunList): Promise<RunList> {
    const page = await listRuns(this.#api, list.filter, ++list.pages)
    list.exists = page !== undefined
    list.hasMore = page?.hasMore ?? false
    const runs = page?.runs ?? []
    const trusted = runs.filter(({ isTrusted }) => isTrusted)
    list.isCrowded = list.hasMore && !list.filter.event && trusted.length < runs.length / TRUSTED_EVENTS.size
    for (const run of runs) this.#addRun(run)
    for (const { commit } of trusted) list.commits.add(commit)
    return list
  }

  async #followLeads(commit: string, mayAsk: MayAsk): Promise<void> {
    for (const lead of this.#uploaders) {
      if (lead.commit !== commit || this.#runs.has(lead.id) || !mayAsk()) continue
      const run = await getRun(this.#api, lead.id)
      if (!run) continue
      this.#addRun(run)
      // Its workflow's other runs are likely to be the next leads.
      const list = this.#listOf({ workflow: run.workflow, branch: run.branch })
      if (run.isTrusted && list.pages === 0 && mayAsk()) await this.#loadRuns(list)
    }
  }

  async #loadResultsPage(): Promise<void> {
    const leads = await this.#resultsIndex.loadPage((name) => this.#scope.results.matches(name))
    this.#addLeads(leads)
    const onBase = leads.filter(({ branch }) => this.#scope.branches.includes(branch ?? ''))
    this.#indexPaysOff = new Set(onBase.map(({ id }) => id)).size > 2
  }

  #addLeads(leads: Lead[]): void {
    this.#uploaders.push(...leads.filter(({ id, branch }) => id !== this.#scope.judgedRunId && !isQueueBranch(branch)))
  }

  #addRun(run: WorkflowRun): void {
    if (!this.#runs.has(run.id)) this.#runs.set(run.id, run)
  }
}
