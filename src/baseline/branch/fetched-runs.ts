import { isDeepStrictEqual } from 'node:util'
import pMap from 'p-map'
import { type Artifact, DOWNLOADS_AT_ONCE, latestByName } from '../../github/artifact.ts'
import { GitHubError, unlessAbsent } from '../../github/failure.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import type { CarriedHistory, CarriedRun } from '../../history/carried-file.ts'
import { Packer } from '../../history/packed.ts'
import { type CaseSet, Timeline, type Window } from '../../history/timeline.ts'
import { DeltagateError } from '../../model/error.ts'
import type { Leg } from '../../model/run.ts'
import { GIVE_UP_AFTER } from '../budget.ts'
import type { Suite } from '../suite.ts'
import { downloadCarried, readWithOf } from './carried.ts'
import type { RunSearch } from './run-search.ts'

/**
 * Downloads the base-branch runs that it is asked for, keeps them, and knows what the current results still lack.
 * A run comes either from a history that some run carried, or from its raw artifacts: those that its benchmark uploaded.
 */
export class FetchedRuns {
  readonly #suite: Suite
  readonly #window: Window
  readonly #search: RunSearch
  readonly #packer = new Packer()
  readonly #runs = new Map<number, CarriedRun>()
  readonly #unreadable = new Set<number>()
  readonly #tried = new Set<number>()
  /** The current cases that no fetched run has. */
  readonly #unmatched: CaseSet
  #hasCarried = false
  #historiesLeftToTry: number = GIVE_UP_AFTER.failedHistories

  constructor(suite: Suite, window: Window, search: RunSearch) {
    this.#suite = suite
    this.#window = window
    this.#search = search
    this.#unmatched = suite.cases(window)
  }

  get size(): number {
    return this.#runs.size
  }

  /** Whether a carried history was taken. It has all that older runs could add. */
  get hasCarried(): boolean {
    return this.#hasCarried
  }

  /** The ids of the runs whose results could not be read. */
  get unreadable(): number[] {
    return [...this.#unreadable]
  }

  get casesWithoutBaseline(): number {
    return this.#unmatched.size
  }

  /** True the first time that it is called for a run, so that a run is tried once however often it is found. */
  claim({ id }: WorkflowRun): boolean {
    const isFirst = !this.#tried.has(id)
    this.#tried.add(id)
    return isFirst
  }

  /** Whether results of any attempt of the run are in hand. */
  has({ id }: WorkflowRun): boolean {
    return this.#runs.has(id)
  }

  /** Whether a download could add nothing. A run that was re-run since it was carried may have newer results. */
  isUpToDate({ id, attempt }: WorkflowRun): boolean {
    return (this.#runs.get(id)?.attempt ?? 0) >= attempt || (this.#unreadable.has(id) && attempt === 1)
  }

  /** Takes the results in hand for those of the run's latest attempt. */
  markUpToDate({ id, attempt }: WorkflowRun): void {
    this.#runs.set(id, { ...this.#runs.get(id)!, attempt })
  }

  /** For each variant of the current results, how many fetched runs have it, from the nearest commit to this depth. */
  countsTo(depth: number): Map<string, number> {
    const runs = [...this.#runs.values()].filter(({ commit }) => this.#search.depthOf(commit) <= depth)
    const countOf = (variant: string): number =>
      runs.filter(({ legs }) => legs.some(({ name }) => this.#window.variantOf(name) === variant)).length
    return new Map(Array.from(this.#suite.variants(this.#window), (variant) => [variant, countOf(variant)]))
  }

  /** The current legs that no fetched run has, except shards whose cases were all found in others. */
  legsWithoutBaseline(): Set<string> {
    const fetched = new Set([...this.#runs.values()].flatMap(({ legs }) => legs.map(({ name }) => name)))
    const isLacking = ({ name, run }: Leg): boolean =>
      !fetched.has(name) && run.cases.some((item) => this.#unmatched.has(name, item))
    return new Set(this.#suite.legs.filter(isLacking).map(({ name }) => name))
  }

  /**
   * The baseline, then the others but the judged run: nearest commit first, and on one commit the latest run first.
   * Runs beyond the known commits keep their order.
   */
  timelineFrom(baseline: WorkflowRun, judgedRunId: number): Timeline<CarriedRun> {
    const depthOf = ({ commit }: CarriedRun): number => this.#search.depthOf(commit)
    const others = [...this.#runs.values()]
      .toSorted((a, b) => (a.commit === b.commit ? b.id - a.id : depthOf(a) - depthOf(b) || 0))
      .filter(({ id }) => id !== baseline.id && id !== judgedRunId)
    return new Timeline([this.#runs.get(baseline.id)!, ...others])
  }

  /** Adds the history that the run carried, if it is known to have one that fits. Returns why one was passed over. */
  async fetchCarried(run: WorkflowRun): Promise<DeltagateError | undefined> {
    const artifact = this.#search.historyOf(run)
    if (!artifact || this.#historiesLeftToTry === 0) return undefined
    try {
      const carried = await downloadCarried(artifact)
      if (carried) this.#addCarried(carried)
      return undefined
    } catch (error) {
      if (!(error instanceof DeltagateError)) throw error
      this.#historiesLeftToTry--
      return error
    }
  }

  /** A run's raw artifacts under the names of the legs that they stand for, as `fetchRaw` takes them. */
  asLegs(artifacts: Artifact[]): Artifact[] {
    return latestByName(artifacts.map((artifact) => this.#underLegName(artifact)))
  }

  /**
   * Adds the legs that can be read, and returns why another could not. Throws if an artifact cannot be fetched. One
   * that was listed but is gone by now is left out.
   */
  async fetchRaw(run: WorkflowRun, artifacts: Artifact[]): Promise<DeltagateError | undefined> {
    const { legs, faults } = await readLegs(this.#suite, artifacts)
    const { id, attempt, commit, createdAt: time } = run
    if (legs.length > 0) this.#add({ id, attempt, commit, time, legs: legs.map((leg) => this.#packer.pack(leg)) })
    else if (faults.length > 0) this.#unreadable.add(id)
    return faults[0]
  }

  #addCarried({ readWith, timeline, unreadable }: CarriedHistory): void {
    if (!isDeepStrictEqual(readWith, readWithOf(this.#suite, this.#search.pattern))) {
      // The way of reading has changed, so older histories do not fit either.
      this.#historiesLeftToTry = 0
      return
    }
    this.#hasCarried = true
    for (const run of timeline.runs) this.#add({ ...run, legs: run.legs.map((leg) => this.#underLegName(leg)) })
    for (const id of unreadable) this.#unreadable.add(id)
  }

  #add(run: CarriedRun): void {
    if ((this.#runs.get(run.id)?.attempt ?? 0) >= run.attempt) return
    this.#runs.set(run.id, run)
    for (const { name, shapes } of run.legs) this.#unmatched.delete(name, shapes)
  }

  #underLegName<T extends { name: string }>(item: T): T {
    return { ...item, name: this.#suite.legName(item.name, this.#search.pattern) }
  }
}

async function readLegs(suite: Suite, artifacts: Artifact[]): Promise<{ legs: Leg[]; faults: DeltagateError[] }> {
  const faults: DeltagateError[] = []
  const noteFault = (error: unknown): [] => {
    if (error instanceof GitHubError || !(error instanceof DeltagateError)) throw error
    faults.push(error)
    return []
  }
  const readLeg = async (artifact: Artifact): Promise<Leg[]> => {
    const { name } = artifact
    const files = await unlessAbsent(artifact.download())
    return files ? [{ name, run: suite.read({ name, files }).run }] : []
  }
  const read = await pMap(artifacts, (each) => readLeg(each).catch(noteFault), { concurrency: DOWNLOADS_AT_ONCE })
  const legs = read.flat()
  try {
    // Shards that overlap are found out here, where the run can still be passed over.
    if (legs.length > 1 && suite.settings.shards) suite.join(legs)
    return { legs, faults }
  } catch (error) {
    return { legs: noteFault(error), faults }
  }
}
