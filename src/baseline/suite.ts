import type { ArtifactPattern } from '../model/artifact-names.ts'
import { type PackedLeg, Packer } from '../history/packed.ts'
import { type ReadWith, toReadWith } from '../history/read-with.ts'
import { variantOf, type Window } from '../history/window.ts'
import { DeltagateError } from '../model/error.ts'
import { type Leg, mergeLegs, type Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { Reader, type RunFiles } from '../read/reader.ts'
import type { Reading } from '../read/reading.ts'
import type { ResultFile } from '../read/syntax/source.ts'

/** The files of one artifact. */
export interface LegFiles {
  name: string
  files: ResultFile[]
}

/** The results under judgement, and the way to read any other measurement so that it lines up with them. */
export class Suite {
  readonly settings: Settings
  /** What the results' artifacts are called. */
  readonly pattern: ArtifactPattern
  readonly #reader: Reader
  readonly #runner: string | undefined
  #packed: PackedLeg[] | undefined

  /**
   * `runner` is the processor of the job that had the files. It is recorded unless the files name a processor
   * themselves.
   */
  constructor(legs: LegFiles[], pattern: ArtifactPattern, settings: Settings, runner?: string) {
    this.#runner = runner
    this.settings = settings
    this.pattern = pattern
    this.#reader = new Reader(
      legs.map((leg) => this.#located(leg)),
      settings,
    )
    // Shards that overlap are refused before anything is fetched or stored.
    if (settings.shards) this.current()
  }

  get legs(): Leg[] {
    return Array.from(this.readings, ([name, { run }]) => ({
      name,
      run: this.#runner && !namesProcessor(run) ? { ...run, runner: this.#runner } : run,
    }))
  }

  /** What was read of each leg, by the leg's name. */
  get readings(): ReadonlyMap<string, Reading> {
    return this.#reader.legs
  }

  /**
   * The reading of the suite's artifacts, or of the base branch's if `pattern` gives those another name. `readBaseline`
   * can change the reading.
   */
  readWith(pattern = this.pattern): ReadWith {
    return toReadWith({ ...this.#reader.readWith, artifact: pattern.text })
  }

  /**
   * The warnings or notes from reading, each once. With several legs, a message starts with its leg's name unless every
   * leg had it.
   */
  messages(kind: 'warnings' | 'notes'): string[] {
    return this.#reader[kind]
  }

  variants(window: Window): Set<string> {
    return new Set(this.legs.map(({ name }) => variantOf(name, window)))
  }

  /** The legs in the form that a history keeps. */
  get packed(): PackedLeg[] {
    return (this.#packed ??= this.legs.map((leg) => new Packer().pack(leg, this.readWith())))
  }

  /** Reads another measurement of a leg with the mappings that were inferred for this one. */
  read(leg: LegFiles): Reading {
    return this.#reader.read(this.#located(leg))
  }

  /** Like `read`, for a leg's baseline. Reading the baseline may add to what is read of the current leg. */
  readBaseline(leg: LegFiles): Reading {
    this.#packed = undefined
    return this.#reader.readBaseline(this.#located(leg))
  }

  /** The name of the leg that an artifact belongs to, when the artifact was found by another pattern. */
  legName(artifact: string, foundBy: ArtifactPattern): string {
    return this.settings.shards ? artifact : foundBy.translate(artifact, this.pattern)
  }

  /** Throws if the artifacts of `pattern` could not be matched with the suite's variants. */
  checkLinesUp(pattern: ArtifactPattern, inputName: string): void {
    if (pattern.isGlob || !this.pattern.isGlob || this.settings.shards || this.pattern.matches(pattern.text)) return
    const cure = 'Make it a glob too, whose * matches the same text in both names.'
    throw new DeltagateError(
      `\`artifact\` is a glob, so \`${inputName}\` must name one artifact for each variant. ${cure}`,
    )
  }

  current(): Run {
    return this.join(this.legs)
  }

  /**
   * Joins legs into one run. Under a glob even a single leg is a variant, so that ids never depend on how many legs
   * ran.
   */
  join(legs: Leg[]): Run {
    return this.pattern.isGlob || legs.length > 1 ? mergeLegs(legs, this.settings.shards) : legs[0]!.run
  }

  #located(leg: LegFiles): RunFiles {
    return this.pattern.isGlob ? { ...leg, locate: (message) => `${leg.name}: ${message}` } : leg
  }
}

function namesProcessor({ runner, environment, cases }: Run): boolean {
  return (
    runner !== undefined ||
    Object.keys(environment ?? cases[0]?.environment ?? {}).some((key) => /[cg]pu|processor/i.test(key))
  )
}
