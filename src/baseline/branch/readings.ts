// A stored leg remembers how it was read, and is never rewritten. This gives a run's legs as this step would read them.
import { isDeepStrictEqual } from 'node:util'
import { ArtifactPattern } from '../../github/artifact-names.ts'
import type { CarriedRun } from '../../history/carried-file.ts'
import { filterCases, type PackedLeg, type ReadWith } from '../../history/packed.ts'
import { Coverage, type Window } from '../../history/timeline.ts'
import { Translation } from '../../history/translation.ts'
import { groupBy } from '../../model/collections.ts'
import type { Suite } from '../suite.ts'

/** Raise it when a release reads the same files into other ids or values, so that stored runs are read again. */
const READER_REVISION = 2

/** A copy was read this step's way, or can be translated, or lines up only by name. */
const TRUST = { own: 2, translated: 1, byName: 0 }

/** How this step reads the artifacts that `pattern` names, as JSON holds it. */
export function readWithOf(suite: Suite, pattern: ArtifactPattern): ReadWith {
  return JSON.parse(JSON.stringify({ reader: READER_REVISION, artifact: pattern.text, ...suite.readWith })) as ReadWith
}

/** A stored leg, and what it is to this step. */
export interface Copy {
  stored: PackedLeg
  /** The current leg that it stands for. */
  name: string
  /** Undefined if it was read this step's way, or if no run was read in both. Then it lines up by name. */
  translation: Translation | undefined
  /** Whether its raw artifact could add nothing. */
  isFinal: boolean
}

/** A way of reading other than this step's. */
interface OtherReading {
  artifact: ArtifactPattern
  byVariant: Map<string, Pick<Copy, 'translation' | 'isFinal'>>
}

export class Readings {
  readonly #suite: Suite
  readonly #window: Window
  readonly #pattern: ArtifactPattern
  readonly #own: ReadWith
  readonly #others = new Map<ReadWith, OtherReading>()

  /** `pattern` is what the base branch's results are called. */
  constructor(suite: Suite, window: Window, pattern: ArtifactPattern) {
    this.#suite = suite
    this.#window = window
    this.#pattern = pattern
    this.#own = readWithOf(suite, pattern)
  }

  isOwn(readWith: ReadWith): boolean {
    return isDeepStrictEqual(readWith, this.#own)
  }

  /** Takes a leg out of a history that was read with `ofHistory`. Equal ways of reading become one object. */
  adopt(leg: PackedLeg, ofHistory: ReadWith): PackedLeg {
    const stated = leg.readWith ?? ofHistory
    if (this.isOwn(stated)) return { ...leg, name: this.#suite.legName(leg.name, this.#pattern), readWith: undefined }
    const readWith = [...this.#others.keys()].find((known) => isDeepStrictEqual(known, stated)) ?? stated
    if (!this.#others.has(readWith)) {
      const artifact =
        typeof readWith.artifact === 'string' && readWith.artifact
          ? new ArtifactPattern(readWith.artifact)
          : this.#pattern
      this.#others.set(readWith, { artifact, byVariant: new Map() })
    }
    return { ...leg, readWith }
  }

  /** Finds translations in the runs that were read twice. One that is found can lead to the next. */
  learnFrom(runs: CarriedRun[]): void {
    let isLearning = this.#others.size > 0
    while (isLearning)
      isLearning =
        runs.some((run) => this.#learn(run, TRUST.own)) || runs.some((run) => this.#learn(run, TRUST.translated))
  }

  /** Every stored leg that stands for a current one, the most trustworthy first. */
  copiesOf(run: CarriedRun): Copy[] {
    return run.legs.flatMap((leg) => this.#copyOf(leg, run) ?? []).toSorted((a, b) => trustIn(b) - trustIn(a))
  }

  /** The best copy of each leg. */
  bestOf(run: CarriedRun): Copy[] {
    return Array.from(groupBy(this.copiesOf(run), ({ name }) => name).values(), ([best]) => best!)
  }

  /** The run's legs for a comparison. */
  legsOf(run: CarriedRun): PackedLeg[] {
    const legs = this.bestOf(run).map(translated)
    if (!this.#suite.settings.shards || legs.length < 2) return legs
    // What was stored as variants may hold one case several times, which shards may not.
    const seen = new Coverage(this.#window)
    return legs.map((leg) => {
      const isRepeat = leg.shapes.some((shape) => seen.hasCase(leg.name, shape))
      const kept = isRepeat ? filterCases(leg, (shape) => !seen.hasCase(leg.name, shape)) : leg
      seen.add(kept)
      return kept
    })
  }

  #copyOf(stored: PackedLeg, run: CarriedRun): Copy | undefined {
    if (!stored.readWith) return { stored, name: stored.name, translation: undefined, isFinal: true }
    const { artifact, byVariant } = this.#others.get(stored.readWith)!
    const renamed = this.#nameNow(stored, artifact, run)
    if (renamed === undefined) return undefined
    const name = this.#suite.legName(renamed, this.#pattern)
    return { stored, name, translation: undefined, isFinal: false, ...byVariant.get(this.#window.variantOf(name)) }
  }

  /** What a leg's artifact is called since `artifact` was changed. Undefined if it is no artifact of this step. */
  #nameNow({ name, readWith }: PackedLeg, was: ArtifactPattern, run: CarriedRun): string | undefined {
    if (this.#pattern.matches(name)) return name
    // `baseline-artifact` asks for that artifact and no other.
    if (this.#pattern.text !== this.#suite.pattern.text) return undefined
    const isOneOfSeveral = run.legs.filter((leg) => leg.readWith === readWith).length > 1
    if (isOneOfSeveral && !this.#pattern.isGlob && !this.#suite.settings.shards) return undefined
    return this.#suite.settings.shards ? name : was.translate(name, this.#pattern)
  }

  /** Learns one translation from a run's copies that are trusted this much, and returns whether it did. */
  #learn(run: CarriedRun, leastTrust: number): boolean {
    const copies = this.copiesOf(run)
    const targetOf = (copy: Copy): Copy | undefined =>
      copies.find((each) => each.name === copy.name && trustIn(each) >= leastTrust)
    const unknown = copies.filter((copy) => trustIn(copy) === TRUST.byName && targetOf(copy))
    if (!unknown[0]) return false
    const { readWith } = unknown[0].stored
    const variant = this.#window.variantOf(unknown[0].name)
    const before = unknown.filter(
      ({ stored, name }) => stored.readWith === readWith && this.#window.variantOf(name) === variant,
    )
    const after = before.map((copy) => targetOf(copy)!)
    const translation = new Translation(before.map(translated), after.map(translated))
    const isFinal = translation.isComplete && after.every((copy) => copy.isFinal)
    this.#others.get(readWith!)!.byVariant.set(variant, { translation, isFinal })
    return true
  }
}

function trustIn({ stored, translation }: Copy): number {
  if (!stored.readWith) return TRUST.own
  return translation ? TRUST.translated : TRUST.byName
}

function translated({ stored, name, translation }: Copy): PackedLeg {
  return { ...(translation?.apply(stored) ?? stored), name }
}
