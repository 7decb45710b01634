import pMap from 'p-map'
import { type Artifact, DOWNLOADS_AT_ONCE, latestByName } from '../../github/artifact.ts'
import { GitHubError, unlessAbsent } from '../../github/failure.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import type { CarriedHistory, CarriedRun } from '../../history/carried-file.ts'
import { mapCases, type PackedLeg, Packer } from '../../history/packed.ts'
import { Coverage, Timeline, type Window } from '../../history/timeline.ts'
import { DeltagateError } from '../../model/error.ts'
import type { Leg } from '../../model/run.ts'
import type { Suite } from '../suite.ts'
import { type Copy, Readings } from './readings.ts'
import type { RunSearch } from './run-search.ts'

type Role = 'baseline' | 'history'

/**
 * The base-branch runs that are in hand, and what the current results still lack. A run comes from a history that some
 * run carried, or from its raw artifacts: those that its benchmark uploaded. What several sources hold of it is merged.
 */
export class FetchedRuns {
  readonly #suite: Suite
  readonly #window: Window
  readonly #search: RunSearch
  readonly #readings: Readings
  readonly #packer = new Packer()
  readonly #runs = new Map<number, CarriedRun>()
  readonly #unreadable = new Set<number>()
  readonly #tried = new Set<number>()

  constructor(suite: Suite, window: Window, search: RunSearch) {
    this.#suite = suite
    this.#window = window
    this.#search = search
    this.#readings = new Readings(suite, window, search.pattern)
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
    const fetched = new Set([...this.#runs.keys()].flatMap((id) => this.copiesOf(id).map(({ name }) => name)))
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

  /** What is in hand of any attempt of the run, and stands for a current leg. */
  copiesOf(id: number): Copy[] {
    const run = this.#runs.get(id)
    return run ? this.#readings.copiesOf(run) : []
  }

  has({ id }: Pick<WorkflowRun, 'id'>): boolean {
    return this.copiesOf(id).length > 0
  }

  /** A run that was re-run since it was carried may have newer results. */
  hasLatestAttempt({ id, attempt }: WorkflowRun): boolean {
    return (this.#runs.get(id)?.attempt ?? 0) >= attempt
  }

  /** Whether its raw artifacts could add nothing. */
  isUpToDate(run: WorkflowRun): boolean {
    if (this.#unreadable.has(run.id) && (run.attempt === 1 || this.hasLatestAttempt(run))) return true
    if (!this.has(run) || !this.hasLatestAttempt(run)) return false
    return this.#readings.bestOf(this.#runs.get(run.id)!).every(({ isFinal }) => isFinal)
  }

  /** Takes the results in hand for those of the run's latest attempt. */
  markAsLatestAttempt({ id, attempt }: WorkflowRun): void {
    this.#runs.set(id, { ...this.#runs.get(id)!, attempt })
  }

  /** For each current variant, how many runs have it in its final form, from the nearest commit to this depth. */
  countsTo(depth: number): Map<string, number> {
    const runs = [...this.#runs.values()].filter(({ commit }) => this.#search.depthOf(commit) <= depth)
    const variantsByRun = runs.map(({ id }) => this.#finalLegsOf(id).map((name) => this.#window.variantOf(name)))
    const countOf = (variant: string): number => variantsByRun.filter((variants) => variants.includes(variant)).length
    return new Map(Array.from(this.#suite.variants(this.#window), (variant) => [variant, countOf(variant)]))
  }

  /** The runs before the judged one, as they are stored: nearest commit first, and otherwise the latest run first. */
  stored(judgedRunId: number): Timeline<CarriedRun> {
    const depthOf = ({ commit }: CarriedRun): number => this.#search.depthOf(commit)
    const isEarlier = ({ id, commit }: CarriedRun): boolean =>
      commit === this.#search.judged?.commit ? id < judgedRunId : id !== judgedRunId
    const runs = [...this.#runs.values()].filter(isEarlier)
    return new Timeline(runs.toSorted((a, b) => depthOf(a) - depthOf(b) || b.id - a.id))
  }

  /** The baseline and then the others, as this step reads them. */
  timelineFrom(baseline: WorkflowRun, judgedRunId: number): Timeline<CarriedRun> {
    const others = this.stored(judgedRunId).runs.filter(({ id }) => id !== baseline.id)
    const runs = [this.#runs.get(baseline.id)!, ...others]
    return new Timeline(runs.map((run) => ({ ...run, legs: this.#readings.legsOf(run) })))
  }

  /** The raw artifacts that could add to a run, under the names of the legs that they stand for. */
  stillToRead(run: WorkflowRun, artifacts: Artifact[]): Artifact[] {
    const named = artifacts.map((each) => ({ ...each, name: this.#suite.legName(each.name, this.#search.pattern) }))
    const inHand = this.hasLatestAttempt(run) ? this.#finalLegsOf(run.id) : []
    return latestByName(named).filter(({ name }) => !inHand.includes(name))
  }

  /**
   * Adds the legs that can be read, and returns why another could not. Throws if an artifact cannot be fetched. One
   * that was listed but is gone by now is left out.
   */
  async fetchRaw(run: WorkflowRun, artifacts: Artifact[], role: Role): Promise<DeltagateError | undefined> {
    const { legs, faults } = await readLegs(this.#suite, artifacts, role)
    const { id, attempt, commit, createdAt: time } = run
    if (legs.length > 0) this.#add([{ id, attempt, commit, time, legs: legs.map((leg) => this.#packer.pack(leg)) }])
    else if (faults.length > 0) this.#unreadable.add(id)
    return faults[0]
  }

  readsAlike({ readWith }: CarriedHistory): boolean {
    return this.#readings.isOwn(readWith)
  }

  /** Adds these runs of a carried history. */
  addCarried({ readWith, unreadable }: CarriedHistory, runs: readonly CarriedRun[]): void {
    this.#add(runs.map((run) => ({ ...run, legs: run.legs.map((leg) => this.#readings.adopt(leg, readWith)) })))
    if (this.#readings.isOwn(readWith)) for (const id of unreadable) this.#unreadable.add(id)
  }

  #add(runs: CarriedRun[]): void {
    for (const run of runs) {
      const known = this.#runs.get(run.id)
      this.#runs.set(run.id, known ? merged(known, run) : run)
    }
    this.#readings.learnFrom([...this.#runs.values()])
  }

  #finalLegsOf(id: number): string[] {
    return this.copiesOf(id).flatMap(({ name, isFinal }) => (isFinal ? name : []))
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

/** A later attempt replaces the legs that it has. Of one attempt, each reading of a leg is kept in its fullest copy. */
function merged(known: CarriedRun, added: CarriedRun): CarriedRun {
  if (known.attempt !== added.attempt) {
    const [later, earlier] = known.attempt > added.attempt ? [known, added] : [added, known]
    const kept = earlier.legs.filter((leg) => !later.legs.some(({ name }) => name === leg.name))
    return { ...later, legs: [...later.legs, ...kept] }
  }
  const legs = [...known.legs]
  for (const leg of added.legs) {
    const index = legs.findIndex(({ name, readWith }) => name === leg.name && readWith === leg.readWith)
    if (index < 0) legs.push(leg)
    else if (leg.shapes.length > legs[index]!.shapes.length) legs[index] = leg
  }
  return { ...known, legs }
}

async function readLegs(
  suite: Suite,
  artifacts: Artifact[],
  role: Role,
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
  // Shards may have nothing to run, but not all of them.
  if (legs.every(({ run }) => run.cases.length === 0)) return { legs: [], faults }
  try {
    // Shards that overlap are found out here, where the run can still be passed over.
    if (legs.length > 1 && suite.settings.shards) suite.join(legs)
    return { legs, faults }
  } catch (error) {
    return { legs: noteFault(error), faults }
  }
}
