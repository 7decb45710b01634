// Finds the trusted runs on a commit's first-parent line, and their results, in few requests.
import type { Artifact } from '../../github/artifact.ts'
import type { Commits } from '../../github/commits.ts'
import { isQueueBranch } from '../../github/event.ts'
import type { ArtifactIndex, RunLead } from '../../github/other-artifacts.ts'
import { TRUSTED_EVENTS, type WorkflowRun } from '../../github/workflow-runs.ts'
import type { ArtifactPattern } from '../../model/artifact-names.ts'
import { GIVE_UP_AFTER, type MayAsk } from '../../store/budget.ts'
import type { Catalog, WorkflowRunList } from '../../store/catalog.ts'
import { Copies } from '../../store/copies.ts'

export interface SearchScope {
  /** The nearest commit that may be used. */
  start: string
  /** The branches that the line's commits were most likely measured on, the base branch first. */
  branches: string[]
  results: ArtifactPattern
  /** The step's name. */
  name: string
  /** The run being judged, which is not its own baseline. */
  judgedRunId: number
}

export class RunSearch {
  /** The recent parts of the history that these runs stored. */
  readonly copies: Copies
  readonly #catalog: Catalog
  readonly #commits: Commits
  readonly #scope: SearchScope
  readonly #resultsIndex: ArtifactIndex
  #line: string[] = []
  #commitPages = 0
  #emptyRuns = 0
  #indexPaysOff = false

  constructor(catalog: Catalog, commits: Commits, scope: SearchScope) {
    this.#catalog = catalog
    this.#commits = commits
    this.#scope = scope
    this.#resultsIndex = catalog.indexOf(scope.results.isGlob ? undefined : scope.results.text)
    this.copies = new Copies(catalog, 'recent', scope.name, { commits: () => this.#line, runId: scope.judgedRunId })
  }

  /**
   * Loads the first page of each list. Result artifacts are not listed while a stored history may be enough. Returns
   * whether `workflow` exists.
   */
  async open(workflow: string): Promise<boolean> {
    const [list] = await Promise.all([
      this.#catalog.openList({ workflow, branch: this.#scope.branches[0] }),
      this.#extendLine(this.#scope.start),
      this.copies.index.open(),
    ])
    const hasHistory = this.#uploaders().some(({ commit }) => this.depthOf(commit) < Infinity)
    if (!hasHistory) await this.#openResults()
    return list.exists
  }

  /** What the results are called. */
  get pattern(): ArtifactPattern {
    return this.#scope.results
  }

  /** The number of runs in a row whose artifacts were asked for and held no results. */
  get emptyRuns(): number {
    return this.#emptyRuns
  }

  get commitsSearched(): number {
    return this.#line.length
  }

  /** How many commits before the start `commit` is. Infinity if it is not on the loaded part of the line. */
  depthOf(commit: string): number {
    const depth = this.#line.indexOf(commit)
    return depth < 0 ? Infinity : depth
  }

  /** The trusted runs of one workflow, or of any, nearest commit first. */
  async *walk(workflow: string | undefined, mayAsk: MayAsk, fromDepth = 0): AsyncGenerator<WorkflowRun> {
    // The runs of other workflows can be found only through their result artifacts.
    if (workflow === undefined) await this.#openResults()
    for (let depth = fromDepth; depth < this.#line.length; depth++) {
      const commit = this.#line[depth]!
      if (!this.#isIndexed() || this.#uploaders().some((lead) => lead.commit === commit)) {
        yield* this.#offer(depth, workflow, mayAsk)
      }
      if (depth === this.#line.length - 1 && this.#mayLieDeeper(workflow) && mayAsk()) await this.#extendLine(commit)
    }
  }

  /** The trusted runs that are listed so far and lie on the line as far as it is loaded, nearest first. */
  listedOnLine(workflow: string | undefined): WorkflowRun[] {
    return this.#line.flatMap((commit) => this.#runsAt(commit, workflow))
  }

  /** The listed runs that stored a history, newest first: those on the line, and any other runs of the base branch. */
  carriers(workflow: string | undefined): WorkflowRun[] {
    return this.#candidates(workflow)
      .filter(({ commit, branch }) => this.depthOf(commit) < Infinity || branch === this.#scope.branches[0])
      .filter((run) => this.copies.artifactOf(run))
  }

  get judgedRunId(): number {
    return this.#scope.judgedRunId
  }

  /** The run being judged, if it is listed. */
  get judged(): WorkflowRun | undefined {
    return this.#catalog.run(this.#scope.judgedRunId)
  }

  /** The run's result artifacts. Empty if finding out would take a request that may not be made. */
  async resultsOf(run: WorkflowRun, mayAsk: MayAsk): Promise<Artifact[]> {
    const known = (): Artifact[] | undefined => this.#catalog.artifactsOf(run, this.#resultsIndex)
    const results = (): Artifact[] => known()?.filter(({ name }) => this.#scope.results.matches(name)) ?? []
    if (!known()) await this.#openResults()
    while (!known() && this.#indexPaysOff && mayAsk()) await this.#loadResultsPage()
    if (!known() && mayAsk()) {
      await this.#catalog.loadArtifactsOf(run)
      if (results().length === 0) this.#emptyRuns++
      // Many runs may have no results, and one more page of the index can rule them all out.
      this.#indexPaysOff = this.#emptyRuns > 1
    }
    if (results().length > 0) this.#emptyRuns = 0
    return results()
  }

  /**
   * Yields one commit's runs. The runs that take a request to find come last, since the caller may stop before them.
   */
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
    return this.#catalog.trustedRuns(workflow).filter((run) => run !== judged && !isLater(run))
  }

  /** The leads to other runs that uploaded results or a history. */
  #uploaders(): RunLead[] {
    const results = this.#resultsIndex.leads.filter(({ artifact }) => this.#scope.results.matches(artifact.name))
    return [...results, ...this.copies.index.leads].filter(
      ({ id, branch }) => id !== this.#scope.judgedRunId && !isQueueBranch(branch),
    )
  }

  /** Whether every artifact of interest has been listed, so that a run with no listed artifact has none. */
  #isIndexed(): boolean {
    return !this.#resultsIndex.hasMore && !this.copies.index.hasMore
  }

  #mayLieDeeper(workflow: string | undefined): boolean {
    const leads = this.#uploaders().filter(({ branch }) => this.#scope.branches.includes(branch ?? ''))
    const prospects = this.#isIndexed() ? leads : [...leads, ...this.#candidates(workflow)]
    return (
      this.#commitPages < GIVE_UP_AFTER.commitPages && prospects.some(({ commit }) => this.depthOf(commit) === Infinity)
    )
  }

  async #extendLine(from: string): Promise<void> {
    this.#commitPages++
    await this.#commits.parentsOf(from)
    this.#line = this.#commits.lineFrom(this.#scope.start)
  }

  /**
   * Lists runs until they reach this depth. Lists are newest first, so a run at this depth or beyond shows that the
   * nearer runs are listed.
   */
  async #listRunsBackTo(depth: number, workflow: string | undefined, mayAsk: MayAsk): Promise<void> {
    for (const branch of this.#scope.branches) {
      if (await this.#loadBackTo(depth, this.#catalog.listOf({ workflow, branch }), mayAsk)) return
    }
  }

  /**
   * Loads pages until the list reaches the depth, and returns whether it does. GitHub ends a list at 1,000 runs, so a
   * crowded list is split by event.
   */
  async #loadBackTo(depth: number, list: WorkflowRunList, mayAsk: MayAsk): Promise<boolean> {
    const reaches = (): boolean => this.#line.slice(depth).some((commit) => list.commits.has(commit))
    while (!reaches() && list.hasMore && !list.isCrowded && mayAsk()) await this.#catalog.loadPage(list)
    if (reaches() || !list.isCrowded) return reaches()
    const parts = [...TRUSTED_EVENTS].map((event) => this.#catalog.listOf({ ...list.filter, event }))
    return (await Promise.all(parts.map((part) => this.#loadBackTo(depth, part, mayAsk)))).includes(true)
  }

  async #followLeads(commit: string, mayAsk: MayAsk): Promise<void> {
    for (const lead of this.#uploaders()) {
      if (lead.commit !== commit || this.#catalog.run(lead.id) || !mayAsk()) continue
      const run = await this.#catalog.lookUp(lead.id)
      // The other runs of this run's workflow are likely to be the next leads.
      if (run?.isTrusted && mayAsk()) await this.#catalog.openList({ workflow: run.workflow, branch: run.branch })
    }
  }

  async #openResults(): Promise<void> {
    if (!this.#resultsIndex.isOpen) await this.#loadResultsPage()
  }

  async #loadResultsPage(): Promise<void> {
    const onBase = (await this.#resultsIndex.loadPage()).filter(
      ({ branch, artifact }) =>
        this.#scope.branches.includes(branch ?? '') && this.#scope.results.matches(artifact.name),
    )
    this.#indexPaysOff = new Set(onBase.map(({ id }) => id)).size > 2
  }
}
