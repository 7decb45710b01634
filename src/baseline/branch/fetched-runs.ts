import pMap from 'p-map'
import { type Artifact, DOWNLOADS_AT_ONCE, latestByName } from '../../github/artifact.ts'
import { GitHubError, unlessAbsent } from '../../github/failure.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import { mapCases, type PackedLeg, Packer } from '../../history/packed.ts'
import type { ReadWith } from '../../history/read-with.ts'
import { type LegView, Readings } from '../../history/readings.ts'
import { filterLegs, mergedRun, mergedRuns, type StoredRun } from '../../history/runs.ts'
import { Coverage, variantOf, type Window } from '../../history/window.ts'
import { DeltagateError } from '../../model/error.ts'
import type { Leg } from '../../model/run.ts'
import type { Copy } from '../../store/copies.ts'
import type { Suite } from '../suite.ts'
import type { RunSearch } from './run-search.ts'

type RunRole = 'baseline' | 'history'

/**
 * The base-branch runs that have been fetched, and what the current results still lack. A run comes from a stored
 * history, or from its raw artifacts, which are those that its benchmark uploaded. A run that comes from several
 * sources is merged.
 */
export class FetchedRuns {
  /**
   * Whether a stored history with results of this step's artifacts was taken. Such a history has all that older runs
   * could add.
   */
  hasHistory = false
  /**
   * Whether a history was taken whose carrier read results as this step does. That carrier has already read again every
   * run that it could.
   */
  hasHistoryReadAlike = false
  readonly #suite: Suite
  readonly #window: Window
  readonly #search: RunSearch
  readonly #readWith: ReadWith
  readonly #readings: Readings
  readonly #packer = new Packer()
  readonly #runs = new Map<number, StoredRun>()
  readonly #rawLegs = new Set<PackedLeg>()
  readonly #unreadable = new Set<number>()
  readonly #tried = new Set<number>()
  #summaries: StoredRun[] = []

  constructor(suite: Suite, window: Window, search: RunSearch) {
    this.#suite = suite
    this.#window = window
    this.#search = search
    this.#readWith = suite.readWith(search.pattern)
    this.#readings = new Readings(this.#readWith, suite.pattern)
  }

  /** The runs of which the histories have only a summary, such as imported ones. */
  get summaries(): StoredRun[] {
    return this.#summaries.map((run) => this.#readings.joined(run))
  }

  get size(): number {
    return this.#runs.size
  }

  /** The ids of the runs whose results could not be read. */
  get unreadable(): number[] {
    return [...this.#unreadable]
  }

  /** How many current cases have something that no fetched run measured. */
  casesWithoutBaseline(): number {
    return [...this.#lackingByLeg().values()].reduce((total, cases) => total + cases, 0)
  }

  /** The current legs that no fetched run has, except shards whose cases were all found in others. */
  legsWithoutBaseline(): Set<string> {
    const fetched = new Set([...this.#runs.keys()].flatMap((id) => this.viewsOf(id).map(({ name }) => name)))
    const absent = this.#suite.legs.map(({ name }) => name).filter((name) => !fetched.has(name))
    const lacking = absent.length > 0 ? this.#lackingByLeg() : undefined
    return new Set(absent.filter((name) => lacking?.get(name)))
  }

  /** True the first time that it is called for a run, so that a run is tried once however often it is found. */
  claim({ id }: WorkflowRun): boolean {
    const isFirst = !this.#tried.has(id)
    this.#tried.add(id)
    return isFirst
  }

  /** The fetched legs, from any attempt of the run, that stand for a current leg. */
  viewsOf(id: number): LegView[] {
    const run = this.#runs.get(id)
    return run ? this.#readings.viewsOf(run) : []
  }

  has({ id }: Pick<WorkflowRun, 'id'>): boolean {
    return this.viewsOf(id).length > 0
  }

  /**
   * Whether the fetched results are of the run's latest attempt. A run that was re-run since it was stored may have
   * newer results.
   */
  hasLatestAttempt({ id, attempt }: WorkflowRun): boolean {
    return (this.#runs.get(id)?.attempt ?? 0) >= attempt
  }

  /** Whether the run's raw artifacts could add nothing. */
  isUpToDate(run: WorkflowRun): boolean {
    if (this.#unreadable.has(run.id) && (run.attempt === 1 || this.hasLatestAttempt(run))) return true
    if (!this.has(run) || !this.hasLatestAttempt(run)) return false
    return this.#readings.bestOf(this.#runs.get(run.id)!).every(({ isFinal }) => isFinal)
  }

  /** Records that the fetched results are also those of the run's latest attempt. */
  markAsLatestAttempt({ id, attempt }: WorkflowRun): void {
    this.#runs.set(id, { ...this.#runs.get(id)!, attempt })
  }

  /**
   * For each current variant, the number of fetched runs that have it and need not be read again, from the nearest
   * commit to this depth.
   */
  countsTo(depth: number): Map<string, number> {
    const runs = [...this.#runs.values()].filter(({ commit }) => this.#search.depthOf(commit) <= depth)
    const variantsByRun = runs.map(({ id }) => this.#finalLegsOf(id!).map((name) => variantOf(name, this.#window)))
    const countOf = (variant: string): number => variantsByRun.filter((variants) => variants.includes(variant)).length
    return new Map(Array.from(this.#suite.variants(this.#window), (variant) => [variant, countOf(variant)]))
  }

  /** The run on the nearest commit that has results for this step. Of several runs on that commit, it is the latest. */
  nearest(): StoredRun | undefined {
    return this.#earlier().findLast(
      ({ id, commit }) => this.has({ id: id! }) && this.#search.depthOf(commit) < Infinity,
    )
  }

  /**
   * The runs before the judged run, as they are to be stored. Legs from raw artifacts get the suite's final reading,
   * which reading the baseline may have changed.
   */
  toStore(): StoredRun[] {
    const readWith = this.#suite.readWith()
    const restated = (leg: PackedLeg): PackedLeg => (this.#rawLegs.has(leg) ? { ...leg, readWith } : leg)
    return this.#earlier().map((run) => ({ ...run, legs: run.legs.map(restated) }))
  }

  /** The runs before the judged run as this step reads them, with the baseline last. */
  upTo(baselineId: number): StoredRun[] {
    const runs = [...this.#earlier().filter(({ id }) => id !== baselineId), this.#runs.get(baselineId)!]
    return runs.map((run) => ({ ...run, legs: this.#readings.legsOf(run) }))
  }

  /** The runs before the judged run, in the order of their commits. */
  #earlier(): StoredRun[] {
    const { judged, judgedRunId } = this.#search
    const depthOf = ({ commit }: StoredRun): number => this.#search.depthOf(commit)
    return [...this.#runs.values()]
      .filter(({ id, commit }) => (commit === judged?.commit ? id! < judgedRunId : id !== judgedRunId))
      .sort((a, b) => depthOf(b) - depthOf(a) || a.id! - b.id!)
  }

  /** The raw artifacts that could add to a run, under the names of the legs that they stand for. */
  stillToRead(run: WorkflowRun, artifacts: Artifact[]): Artifact[] {
    const named = artifacts.map((each) => ({ ...each, name: this.#suite.legName(each.name, this.#search.pattern) }))
    const inHand = this.hasLatestAttempt(run) ? this.#finalLegsOf(run.id) : []
    return latestByName(named).filter(({ name }) => !inHand.includes(name))
  }

  /**
   * Fetches raw artifacts, and adds the legs that can be read. Returns the error of the first leg that cannot. Throws
   * if an artifact cannot be fetched, but leaves out an artifact that was listed and is gone by now.
   */
  async fetchRaw(run: WorkflowRun, artifacts: Artifact[], role: RunRole): Promise<DeltagateError | undefined> {
    const { legs, faults } = await readLegs(this.#suite, artifacts, role)
    const { id, attempt, commit, createdAt: time } = run
    const { pattern, settings } = this.#suite
    const packed = legs.map(({ name, run: results }) => {
      const artifactName = settings.shards ? name : pattern.translate(name, this.#search.pattern)
      return this.#packer.pack({ name: artifactName, run: results }, this.#readWith)
    })
    for (const leg of packed) this.#rawLegs.add(leg)
    if (legs.length > 0) this.#add([{ id, attempt, commit, time, legs: packed }])
    else if (faults.length > 0) this.#unreadable.add(id)
    return faults[0]
  }

  /** Adds the runs of the history that the run stored, if it is known to have one. */
  async takeHistory(run: WorkflowRun, artifact = this.#search.copies.artifactOf(run)): Promise<void> {
    const copy = artifact && (await this.#search.copies.take(run, artifact))
    if (copy) this.#addCopy(copy)
  }

  #addCopy({ history, runsOnLine }: Copy): void {
    const full = filterLegs(runsOnLine, ({ isSummary }, { id }) => !isSummary && id !== undefined)
    const summaries = filterLegs(runsOnLine, ({ isSummary = false }) => isSummary)
    const isReadAlike = history.readWith === this.#readWith
    this.#add(full)
    this.#summaries = mergedRuns(this.#summaries, summaries)
    this.hasHistory ||= full.some(({ id }) => this.has({ id: id! }))
    this.hasHistoryReadAlike ||= isReadAlike && full.length > 0
    if (isReadAlike) for (const id of history.unreadable) this.#unreadable.add(id)
  }

  #add(runs: StoredRun[]): void {
    for (const run of runs) {
      const known = this.#runs.get(run.id!)
      this.#runs.set(run.id!, known ? mergedRun(known, run) : run)
    }
    this.#readings.learnFrom([...this.#runs.values()])
  }

  #finalLegsOf(id: number): string[] {
    return this.viewsOf(id).flatMap(({ name, isFinal }) => (isFinal ? name : []))
  }

  /** For each current leg, how many of its cases have something that no fetched run measured. */
  #lackingByLeg(): Map<string, number> {
    const coverage = new Coverage(this.#window)
    for (const run of this.#runs.values()) for (const leg of this.#readings.legsOf(run)) coverage.add(leg)
    const lackingIn = (leg: PackedLeg): number =>
      mapCases(leg, (shape, numbers) => coverage.lacks(leg.name, shape, numbers)).filter(Boolean).length
    return new Map(this.#suite.packed.map((leg) => [leg.name, lackingIn(leg)]))
  }
}

async function readLegs(
  suite: Suite,
  artifacts: Artifact[],
  role: RunRole,
): Promise<{ legs: Leg[]; faults: DeltagateError[] }> {
  const faults: DeltagateError[] = []
  const noteFault = (error: unknown): [] => {
    if (error instanceof GitHubError || !(error instanceof DeltagateError)) throw error
    faults.push(error)
    return []
  }
  const readLeg = async (artifact: Artifact): Promise<Leg[]> => {
    const { name } = artifact
    const files = await unlessAbsent(artifact.download())
    if (!files) return []
    const { run } = role === 'baseline' ? suite.readBaseline({ name, files }) : suite.read({ name, files })
    return [{ name, run }]
  }
  const read = await pMap(artifacts, (each) => readLeg(each).catch(noteFault), { concurrency: DOWNLOADS_AT_ONCE })
  const legs = read.flat()
  // A shard may have no cases, but a run in which no leg has any is no result.
  if (legs.every(({ run }) => run.cases.length === 0)) return { legs: [], faults }
  try {
    // Joining throws if shards overlap. That must be found here, where the run can still be passed over.
    if (legs.length > 1 && suite.settings.shards) suite.join(legs)
    return { legs, faults }
  } catch (error) {
    return { legs: noteFault(error), faults }
  }
}
