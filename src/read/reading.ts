// From the files of one run to its reading.
import { DeltagateError, LayoutError } from '../model/error.ts'
import type { Mapping } from '../model/mapping.ts'
import type { Settings } from '../model/settings.ts'
import { combine, type Combined } from './combine.ts'
import { isOwnFile, readKnownFormat } from './detect.ts'
import { customJson } from './formats/custom-json.ts'
import type { Format } from './formats/format.ts'
import { formatsNamed } from './formats/index.ts'
import type { ReadFile } from './observations.ts'
import { openSource, type ResultFile, type Source } from './syntax/source.ts'
import { readByInference, readByMapping } from './tables.ts'
import { checkUnread, describeUnread, listPaths, nothingToRead } from './unread.ts'

// A page that quotes results is not another run of them.
const FOR_PEOPLE = /\.(?:md|html?|svg|css|js)$/i

/** What a set of files holds. */
export interface Reading extends Combined {
  /** The files that were read, and as what. */
  files: { path: string; format: string }[]
  /** The mappings that inference wrote. */
  inferred: Mapping[]
  /** What was inferred or passed over. */
  notes: string[]
}

/**
 * Makes one run of a set of files. Each is read by a `read:` mapping, else in a known format, else by inference.
 * `like` is the current run's reading, whose inferred mappings then read a baseline or history too.
 */
export function readResults(files: ResultFile[], settings: Settings, like?: Reading): Reading {
  const formats = formatsNamed(settings.format)
  const { read, loose } = readFolders(files, formats)
  const unknown: Source[] = []
  const notResults: ResultFile[] = []
  const misfits: string[] = []

  for (const file of loose) {
    const source = files.length > 1 && FOR_PEOPLE.test(file.path) ? undefined : openSource(file)
    if (!source || isOwnFile(source)) {
      notResults.push(file)
      continue
    }
    const mapped = readByMapping(source, settings.read)
    const found = hasCases(mapped) ? mapped : readKnownFormat(source, formats, settings.format?.toLowerCase())
    if (mapped && mapped !== found) misfits.push(...(mapped.results.warnings ?? []))
    if (found && !isNowInferred(found, source, like)) read.push(found)
    else unknown.push(source)
  }

  for (const source of unknown) checkUnread(source, files.length === 1)
  if (settings.read.length > 0 && !read.some(({ format }) => format === 'mapping')) {
    const advice = misfits.join(' ') || 'No JSON, JSON Lines, YAML or CSV file matches its `files`: check that pattern.'
    throw new LayoutError(`The \`read:\` mapping finds no cases in ${listPaths(files)}. ${advice}`)
  }
  const inference = readByInference(settings.format ? [] : unknown, read, like?.inferred)
  const all = [...read, ...inference.read].toSorted((a, b) => (a.path < b.path ? -1 : 1))
  const inferredPaths = new Set(inference.read.map(({ path }) => path))
  const unread = unknown.filter(({ path }) => !inferredPaths.has(path))
  if (all.length === 0) throw nothingToRead(files, unread, settings.format)
  if (!all.some(hasCases))
    throw new DeltagateError(`No cases in ${listPaths(all)}. Check that the benchmarks or tests ran.`)

  const { warnings, ...combined } = combine(all, settings)
  const passedOver = describeUnread(unread, notResults, settings.format)
  const empty = all.filter((file) => !hasCases(file))
  return {
    ...combined,
    files: all.map(({ path, format }) => ({ path, format })),
    inferred: inference.mappings,
    warnings: [...all.flatMap(({ results }) => results.warnings ?? []), ...warnings, ...passedOver.warnings],
    notes: [...inference.notes, ...(empty.length > 0 ? [`No cases in ${listPaths(empty)}.`] : []), ...passedOver.notes],
  }
}

/** A list of names and values that has since gained a key, such as `error`, is read as the current run's was. */
function isNowInferred({ format }: ReadFile, source: Source, like: Reading | undefined): boolean {
  if (format !== customJson.name || !like || like.files.some((file) => file.format === format)) return false
  return hasCases(readByMapping(source, like.inferred))
}

function hasCases(file: ReadFile | undefined): boolean {
  return file !== undefined && file.results.observations.length > 0
}

/** Reads the formats that span several files, and returns the files that belong to none. */
function readFolders(files: ResultFile[], formats: Format[]): { read: ReadFile[]; loose: Set<ResultFile> } {
  const read: ReadFile[] = []
  const loose = new Set(files)
  for (const format of formats) {
    if (format.syntax !== 'folder') continue
    const { found, owned } = format.read([...loose])
    for (const { path, results } of found) read.push({ path, format: format.name, results })
    for (const file of owned) loose.delete(file)
  }
  return { read, loose }
}
