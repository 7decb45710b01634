import { DeltagateError, LayoutError } from '../model/error.ts'
import type { Mapping } from '../model/mapping.ts'
import type { Case, Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { quote } from '../model/validate.ts'
import { hasNamesakesOf, withLostStatuses, withoutInheritedSamples } from './against-baseline.ts'
import { type Reading, readingOf, type ReadOptions, readResults } from './reading.ts'
import { READER_REVISION } from './revision.ts'
import type { ResultFile } from './syntax/source.ts'
import { listPaths } from './unread.ts'

/** The files of one run, or of one leg of its matrix. */
export interface RunFiles {
  files: ResultFile[]
  /** A run that a history holds, in place of files. */
  run?: Run
  /** The leg's name. A run that is no matrix needs none. */
  name?: string
  /** Adds to a message where these files came from. */
  locate?: (message: string) => string
}

/**
 * Reads all sides of a comparison so that their ids line up. The current results are read by the constructor, and
 * decide the layout. Every other side is read on request and is not kept, so a long history is never in memory whole.
 */
export class Reader {
  readonly #settings: Settings
  readonly #legs = new Map<string, Reading>()
  readonly #otherWarnings = new Set<string>()
  /** The files of each leg whose baseline has not been read yet. `readBaseline` may need to read them again. */
  readonly #awaitingBaseline = new Map<string, RunFiles>()
  readonly #inferred: Mapping[]

  constructor(current: readonly RunFiles[], settings: Settings) {
    this.#settings = settings
    for (const leg of current) {
      // A case may move between shards, so every shard is read with the same inferred mappings.
      const reading = this.#read(leg, { like: settings.shards ? this.#firstInferred() : undefined })
      this.#legs.set(leg.name ?? '', reading)
      this.#awaitingBaseline.set(leg.name ?? '', leg)
    }
    const readings = [...this.#legs.values()]
    if (readings.length > 0 && readings.every(({ run }) => run.cases.length === 0))
      throw new DeltagateError('No shard has any results. Check that the benchmarks or tests ran.')
    this.#inferred = readings.flatMap(({ inferred }) => inferred)
  }

  /** The current results, by the name of each leg. */
  get legs(): ReadonlyMap<string, Reading> {
    return this.#legs
  }

  /** The current results of a run that is no matrix. */
  get current(): Reading {
    return [...this.#legs.values()][0]!
  }

  /** Everything that decides how a file is read. A stored run that was read in another way has to be read again. */
  get readWith(): Record<string, unknown> {
    const { format, read, sameId, shards } = this.#settings
    const mappings = this.#inferred.map((item) => JSON.stringify(item))
    const inferred = [...new Set(mappings)].toSorted().map((item): unknown => JSON.parse(item))
    return { reader: READER_REVISION, format, read, inferred, sameId, shards }
  }

  /** Notes on what was inferred or passed over in the current results. */
  get notes(): string[] {
    return this.#messages('notes')
  }

  /** Warnings about the current results. */
  get warnings(): string[] {
    return this.#messages('warnings')
  }

  /** Warnings about the other sides that have been read so far, except those that the current results have too. */
  get otherWarnings(): string[] {
    return [...this.#otherWarnings]
  }

  /**
   * Reads a leg's baseline. The baseline may show that the reading of the current leg missed something, such as a
   * column that is blank in every record, and then the current leg is read again. So use `current` and `legs` only
   * after this call. Only a leg's first readable baseline has that effect.
   */
  readBaseline(side: RunFiles): Reading {
    const name = side.name ?? ''
    const [leg, files] = [this.#legs.get(name), this.#awaitingBaseline.get(name)]
    if (!leg?.files.length || !files) return this.read(side)
    const first = this.#readOther(side, { like: leg, isBaseline: true })
    this.#awaitingBaseline.delete(name)

    const inferred = first.widened ?? leg.inferred
    const like = inferred === leg.inferred ? undefined : { files: leg.files, inferred }
    const baseline = like ? this.#readOther(side, { like }) : first
    const asNamesakes = hasNamesakesOf(baseline.run, leg)
    if (like || asNamesakes) {
      const again = { ...this.#read(files, { like, asNamesakes }), notes: leg.notes }
      this.#legs.set(name, like ? withLostStatuses(again, baseline.run) : again)
    }
    if (inferred.length > 0) this.#legs.set(name, withoutInheritedSamples(this.#legs.get(name)!, baseline.run))
    return this.#noteWarnings(baseline, side)
  }

  /** Reads a run of the history or a second measurement, in the same way as the current leg of the same name. */
  read(side: RunFiles): Reading {
    const leg = this.#legs.get(side.name ?? '')
    return this.#noteWarnings(this.#readOther(side, { like: leg?.files.length ? leg : this.#firstInferred() }), side)
  }

  /** Reads an older run. If the run is in an older layout or crashed, warns and returns undefined. */
  readOlder(side: RunFiles): Reading | undefined {
    try {
      return this.read(side)
    } catch (error) {
      if (!(error instanceof DeltagateError)) throw error
      this.leaveOut(error)
      return undefined
    }
  }

  /** Warns that an older run is left out because reading it gave this error. */
  leaveOut(error: DeltagateError): void {
    const why = error instanceof LayoutError ? 'is in another layout' : 'has no results that can be read'
    this.#otherWarnings.add(`An older run ${why} and was left out. ${error.message}`)
  }

  #readOther(side: RunFiles, options: ReadOptions): Reading {
    const reading = this.#read(side, options)
    if (reading.run.cases.length === 0 || reading.run.cases.some(hasAnyValue)) return reading
    const message = `Every value in ${listPaths(reading.files)} is null or NaN. Check that the benchmarks ran.`
    throw new DeltagateError(side.locate?.(message) ?? message)
  }

  #noteWarnings(reading: Reading, { locate }: RunFiles): Reading {
    const known = new Set([...this.#legs.values()].flatMap(({ warnings }) => warnings))
    for (const warning of reading.warnings) {
      if (!known.has(warning)) this.#otherWarnings.add(locate?.(warning) ?? warning)
    }
    return reading
  }

  #read({ files, run, name, locate }: RunFiles, options: ReadOptions): Reading {
    if (run) return readingOf(run)
    try {
      return readResults(files, this.#settings, { ...options, mayBeIdle: this.#settings.shards && name !== undefined })
    } catch (error) {
      if (error instanceof DeltagateError && locate) error.message = locate(error.message)
      throw error
    }
  }

  #firstInferred(): Reading | undefined {
    return [...this.#legs.values()].find(({ inferred }) => inferred.length > 0)
  }

  /** The messages of all legs, without duplicates. A message starts with its leg's name, unless every leg has it. */
  #messages(kind: 'warnings' | 'notes'): string[] {
    const legs = [...this.#legs]
    const isCommon = (message: string): boolean => legs.every(([, reading]) => reading[kind].includes(message))
    const messages = legs.flatMap(([name, reading]) =>
      reading[kind].map((message) => (isCommon(message) ? message : `${name}: ${message}`)),
    )
    return [...new Set(messages)]
  }
}

function hasAnyValue({ status, output, metrics = [] }: Case): boolean {
  return (status ?? output) !== undefined || metrics.length === 0 || metrics.some(({ samples }) => samples.length > 0)
}

/** The two arms to compare, as chosen by the `arms` setting or else by the file itself. Undefined if neither chooses. */
export function armsToCompare(reading: Reading, settings: Settings): { baseline: Run; current: Run } | undefined {
  const names = settings.arms ?? reading.sides
  if (!names) return undefined
  const [baseline, current] = names.map((name) => {
    const run =
      reading.arms.get(name) ?? [...reading.arms].find(([arm]) => arm.toLowerCase() === name.toLowerCase())?.[1]
    if (run) return run
    throw new DeltagateError(`${fileNames(reading)} has no arm named ${quote(name)}. ${armsAdvice(reading)}`)
  })
  return { baseline: baseline!, current: current! }
}

/** Says which arms there are to choose from. */
export function armsAdvice({ arms }: Reading): string {
  const names = [...arms.keys()]
  if (names.length === 0) return 'It has no arms: name the field that holds them under arm in a mapping.'
  if (names.length === 1) return `Its only arm is ${names[0]}: measure the other one too.`
  return `Its arms are ${names.join(', ')}: choose two with arms, the baseline first, such as ${names[0]},${names[1]}.`
}

function fileNames({ files }: Reading): string {
  return files.length === 1 ? files[0]!.path : 'The results'
}
