// Gives a stored run's legs as one wanted reading would give them (see read-with.ts). A stored leg records how it was
// read, and is never rewritten.
import type { ArtifactPattern } from '../model/artifact-names.ts'
import { groupBy } from '../model/collections.ts'
import type { History } from './file.ts'
import { filterCases, mapShapes, type PackedLeg, summaryOf } from './packed.ts'
import { type Matrix, matrixOf, type ReadWith, UNKNOWN_READING } from './read-with.ts'
import type { StoredRun } from './runs.ts'
import { Translation } from './translation.ts'
import { Coverage, variantOf } from './window.ts'

/**
 * How far a stored leg can be trusted: it was read in the wanted way, or can be translated, or lines up only by name.
 */
const TRUST = { wanted: 2, translated: 1, byName: 0 }

/** A stored leg, and what it is in the wanted reading. */
export interface LegView {
  stored: PackedLeg
  /** The stored leg as its artifact held it. */
  unjoined: PackedLeg
  /** The name of the current leg that the stored leg stands for. */
  name: string
  /** Whether the stored leg was read in the wanted way. */
  isOwn: boolean
  /**
   * The translation into the wanted reading. Undefined if `isOwn`, or if no run was read in both ways, in which case
   * the leg lines up by name.
   */
  translation: Translation | undefined
  /** Whether reading the leg's raw artifact again could add nothing. */
  isFinal: boolean
}

interface OtherReading extends Matrix {
  byVariant: Map<string, Pick<LegView, 'translation' | 'isFinal'>>
}

/** A history's runs in its latest reading, each with joined legs and one value for a metric. */
export function joinedRuns({ readWith, runs }: Pick<History, 'readWith' | 'runs'>): StoredRun[] {
  if (!readWith || !matrixOf(readWith)) return runs
  const readings = new Readings(readWith)
  readings.learnFrom(runs)
  return runs.map((run) => readings.joined(run))
}

export class Readings {
  readonly #wanted: ReadWith
  readonly #matrix: Matrix
  readonly #current: ArtifactPattern
  readonly #otherReadings = new Map<ReadWith, OtherReading>()

  /**
   * `wanted` is the reading to give legs in. `current` names the artifacts under judgement, if `baseline-artifact`
   * makes `wanted` name other artifacts.
   */
  constructor(wanted: ReadWith, current?: ArtifactPattern) {
    this.#wanted = wanted
    this.#matrix = matrixOf(wanted)!
    this.#current = current ?? this.#matrix.artifact
  }

  /**
   * Learns translations from the runs that were read twice. One translation can lead to the next, from a still older
   * reading.
   */
  learnFrom(runs: StoredRun[]): void {
    const readTwice = runs.filter(({ legs }) => legs.some(({ readWith }) => readWith !== legs[0]!.readWith)).reverse()
    // Results with an unknown reading are taken to have the artifact names of the reading that is stored in the same
    // run.
    const beside = readTwice.find(({ legs }) => legs.some(({ readWith }) => readWith === UNKNOWN_READING))?.legs
    this.#otherReading(UNKNOWN_READING, beside?.map(({ readWith }) => matrixOf(readWith)).find(Boolean))
    const learns = (trust: number): boolean => readTwice.some((run) => this.#learn(run, trust))
    while (learns(TRUST.wanted) || learns(TRUST.translated));
  }

  /** Every stored leg that stands for a current one, the most trustworthy first. */
  viewsOf(run: StoredRun): LegView[] {
    const rank = (view: LegView): number => 2 * trustIn(view) + Number(view.stored.name !== '')
    return run.legs.flatMap((leg) => this.#viewOf(leg, run) ?? []).sort((a, b) => rank(b) - rank(a))
  }

  /**
   * The most trustworthy view of each current leg. There can be several, since one artifact's results are stored as one
   * joined leg for each machine.
   */
  bestOf(run: StoredRun): LegView[] {
    return [...groupBy(this.viewsOf(run), ({ name }) => name).values()].flatMap((views) => {
      const best = views[0]!.stored
      return views.filter(({ stored }) => stored.name === best.name && stored.readWith === best.readWith)
    })
  }

  /** The run's legs for a comparison. What does not line up with the wanted reading is left out. */
  legsOf(run: StoredRun): PackedLeg[] {
    return this.#legsIn(this.bestOf(run), false)
  }

  /**
   * The run with joined legs, for a chart or a file of its own. Nothing is left out, not even the legs that stand for
   * no current leg.
   */
  joined(run: StoredRun): StoredRun {
    const views = this.bestOf(run)
    const readings = views.length > 0 ? views.map(({ stored }) => stored.readWith) : [run.legs[0]!.readWith]
    const unmatched = run.legs.filter((leg) => readings.includes(leg.readWith) && !this.#viewOf(leg, run))
    const legs = [
      ...this.#legsIn(views, true).map((leg) => join(summaryOf(leg), { ...this.#matrix, artifact: this.#current })),
      ...unmatched.map((leg) => (leg.name ? join(summaryOf(leg), this.#otherReading(leg.readWith)) : leg)),
    ]
    return { ...run, legs }
  }

  #legsIn(views: LegView[], keepsAll: boolean): PackedLeg[] {
    const legs = views.map((view) => translated(view, keepsAll))
    if (!this.#matrix.shards || legs.length < 2 || views.every(({ isOwn, stored }) => isOwn && stored.name)) return legs
    // Legs that were stored as variants may share a case. Shards may not, so the repeats are dropped.
    const seen = new Coverage(this.#matrix)
    return legs.map((leg) => {
      const isRepeat = leg.shapes.some((shape) => seen.hasCase(leg.name, shape))
      const kept = isRepeat ? filterCases(leg, (shape) => !seen.hasCase(leg.name, shape)) : leg
      seen.add(kept)
      return kept
    })
  }

  #otherReading(readWith: ReadWith, fallback = this.#matrix): OtherReading {
    if (!this.#otherReadings.has(readWith))
      this.#otherReadings.set(readWith, { ...(matrixOf(readWith) ?? fallback), byVariant: new Map() })
    return this.#otherReadings.get(readWith)!
  }

  #viewOf(stored: PackedLeg, run: StoredRun): LegView | undefined {
    const other = stored.readWith === this.#wanted ? undefined : this.#otherReading(stored.readWith)
    const unjoined = stored.name ? stored : unjoin(stored, other ?? this.#matrix)
    const renamed = other ? this.#nameNow(unjoined, other.artifact, run) : unjoined.name
    if (renamed === undefined) return undefined
    const { artifact, shards } = this.#matrix
    const name = shards || !renamed ? renamed : artifact.translate(renamed, this.#current)
    const learned = other?.byVariant.get(variantOf(name, this.#matrix))
    return { stored, unjoined, name, isOwn: !other, translation: undefined, isFinal: !other, ...learned }
  }

  /**
   * The name that a leg's artifact has under the wanted reading, after the input `artifact` was changed. Undefined if
   * the wanted reading has no such artifact.
   */
  #nameNow({ name, readWith }: PackedLeg, was: ArtifactPattern, run: StoredRun): string | undefined {
    const { artifact, shards } = this.#matrix
    if (artifact.matches(name)) return name
    // `baseline-artifact` asks for that artifact and no other.
    if (artifact.text !== this.#current.text) return undefined
    const isOneOfSeveral = run.legs.filter((leg) => leg.readWith === readWith).length > 1
    if (isOneOfSeveral && !artifact.isGlob && !shards) return undefined
    return shards || (!name && artifact.isGlob) ? name : was.translate(name, artifact)
  }

  /**
   * Learns one translation from a run, into its legs that have at least `leastTrust`. Returns whether it learned one.
   */
  #learn(run: StoredRun, leastTrust: number): boolean {
    const targets = this.bestOf(run).filter((view) => trustIn(view) >= leastTrust)
    const unknown = this.viewsOf(run).filter(
      (view) => trustIn(view) === TRUST.byName && targets.some(({ name }) => name === view.name),
    )
    if (!unknown[0]) return false
    const { readWith } = unknown[0].stored
    const variant = variantOf(unknown[0].name, this.#matrix)
    const before = unknown.filter(
      ({ stored, name }) => stored.readWith === readWith && variantOf(name, this.#matrix) === variant,
    )
    const after = targets.filter((target) => before.some(({ name }) => name === target.name))
    const legsIn = (views: LegView[]): PackedLeg[] => views.map((view) => translated(view, false))
    const translation = new Translation(legsIn(before), legsIn(after))
    const isFinal = translation.isComplete && after.every((view) => view.isFinal)
    this.#otherReading(readWith).byVariant.set(variant, { translation, isFinal })
    return true
  }
}

function trustIn({ isOwn, translation }: LegView): number {
  if (isOwn) return TRUST.wanted
  return translation ? TRUST.translated : TRUST.byName
}

function translated({ unjoined, name, translation }: LegView, keepsAll: boolean): PackedLeg {
  return { ...(translation?.apply(unjoined, keepsAll) ?? unjoined), name }
}

/** Moves a leg's name into its cases, as `mergeLegs` does for a run that is unpacked. */
function join(leg: PackedLeg, { artifact, shards }: Matrix): PackedLeg {
  const { name } = leg
  if (!name || !artifact.isGlob) return { ...leg, name: '' }
  const shapes = mapShapes(leg.shapes, `join ${shards} ${name}`, (shape) =>
    shards ? { ...shape, shard: name } : { ...shape, variant: shape.variant ? `${name}/${shape.variant}` : name },
  )
  return { ...leg, name: '', shapes }
}

/** The reverse of `join`. A leg whose cases name no artifact of the matrix stays as it is. */
function unjoin(leg: PackedLeg, { artifact, shards }: Matrix): PackedLeg {
  if (!artifact.isGlob) return { ...leg, name: artifact.text }
  const { shard = '', variant = '' } = leg.shapes[0] ?? {}
  const name = shards ? shard : variant.split('/')[0]!
  if (!name || !artifact.matches(name)) return leg
  const shapes = mapShapes(leg.shapes, `unjoin ${shards}`, (shape) =>
    shards ? { ...shape, shard: undefined } : { ...shape, variant: shape.variant?.slice(name.length + 1) || undefined },
  )
  return { ...leg, name, shapes }
}
