// Turns the files of one run into a `Reading`: the run, and how it was read.
import { DeltagateError, LayoutError } from '../model/error.ts'
import type { Mapping } from '../model/mapping.ts'
import type { Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { combine, type Combined } from './combine.ts'
import { isDeltagateFile, readKnownFormat } from './detect.ts'
import { customJson } from './formats/benchmarks/custom-json.ts'
import { pytestBenchmark } from './formats/benchmarks/pytest-benchmark.ts'
import type { Format } from './formats/format.ts'
import { goTestJson } from './formats/tests/go-test-json.ts'
import { formatsNamed, isClaimed, NATIVE } from './formats/index.ts'
import { junit } from './formats/tests/junit.ts'
import type { ReadFile } from './observations.ts'
import { describeCrash, gapsIn, hasResults } from './passed-over.ts'
import { isIdle } from './signs.ts'
import { mayBeText } from './syntax/decode.ts'
import { openSource, type ResultFile, type TextFile } from './syntax/source.ts'
import { readByInference, readByMapping, widenedBy } from './tables.ts'
import { checkUnread, listPaths, nothingToRead } from './unread.ts'

// Pages for people. One that quotes results must not be read as another run of them.
const FOR_PEOPLE = /\.(?:md|html?|svg|css|js)$/i
const NO_FAILURES =
  "pytest-benchmark's file leaves out the tests that failed. To see those, add `--junitxml` and pass both files."

/** The run that a set of files holds, and how the files were read. */
export interface Reading extends Combined {
  /** The files that were read, each with its format. */
  files: { path: string; format: string }[]
  /** The mappings that inference wrote. */
  inferred: Mapping[]
  /** Notes on what was inferred or passed over. */
  notes: string[]
  /** The ids of the tests that were listed several times, and taken for retries. */
  retried: string[]
  /** For a baseline: the current run's mappings, extended with what inference finds in the baseline (infer/widen.ts). */
  widened?: Mapping[]
}

export interface ReadOptions {
  /** The current run's reading, whose inferred mappings then read a baseline or history too. */
  like?: Pick<Reading, 'files' | 'inferred'>
  /** The files are one shard's, which may have had nothing to run. */
  mayBeIdle?: boolean
  /** Tests of one name are different tests, even if they look like retries. */
  asNamesakes?: boolean
  /** The files are a baseline, so the reading should include `widened`. */
  isBaseline?: boolean
}

/** The files of a run, sorted into those already read, those left to inference, and those that are not results. */
interface SortedFiles {
  read: ReadFile[]
  unknown: TextFile[]
  notResults: { path: string }[]
  /** Why a `read:` mapping found nothing in a file that it selects. */
  misfits: string[]
}

/**
 * Makes one run of a set of files. Each is read by a `read:` mapping, else in a known format, else by inference.
 * Throws a `LayoutError` if they have results in another shape, and a plain `DeltagateError` if they have none.
 */
export function readResults(files: ResultFile[], settings: Settings, options: ReadOptions = {}): Reading {
  const { read, unknown, notResults, misfits } = sortFiles(files, settings, options)
  if (options.mayBeIdle && ranNothing(read, unknown))
    return readingOf({ deltagate: 1, cases: [] }, ['This shard had nothing to run.'])

  for (const source of unknown) checkUnread(source, files.length === 1)
  const hasAnyResults = (): boolean => read.some(hasResult) || unknown.some(hasResults)
  const isNative = files.length === 1 && read[0]?.format === NATIVE
  if (settings.read.length > 0 && !isNative && !read.some(({ format }) => format === 'mapping')) {
    const advice = misfits.join(' ') || 'No JSON, JSON Lines, YAML or CSV file matches its `files`: check that pattern.'
    const message = `The \`read:\` mapping finds no cases in ${listPaths(files)}. ${advice}`
    throw hasAnyResults() ? new LayoutError(message) : new DeltagateError(message)
  }
  const inference = readByInference(settings.format ? [] : unknown, read, options.like?.inferred)
  const all = [...read, ...inference.read].toSorted((a, b) => (a.path < b.path ? -1 : 1))
  const inferredPaths = new Set(inference.read.map(({ path }) => path))
  const unread = unknown.filter(({ path }) => !inferredPaths.has(path))
  if (all.length === 0) throw nothingToRead(files, unread, settings.format, hasAnyResults())
  if (!all.some(hasCases))
    throw new DeltagateError(`No cases in ${listPaths(all)}. Check that the benchmarks or tests ran.`)

  const empty = all.filter((file) => !hasCases(file))
  // Test runners write a report for each class or package, even one with no tests.
  const lacking = empty.filter(({ format }) => format !== junit.name && format !== goTestJson.name)
  const inferred = unknown.filter(({ path }) => inferredPaths.has(path))
  const gaps = [
    ...gapsIn(unread, all),
    ...inferred.flatMap(describeCrash),
    ...(lacking.length > 0 ? [`No cases in ${listPaths(lacking)}. Check that every benchmark ran.`] : []),
  ]
  const { warnings, ...combined } = combine(all, settings, gaps)
  const passedOver = [...unread, ...notResults]
  const kind = settings.format ? `${settings.format} results` : 'results'
  return {
    ...combined,
    files: all.map(({ path, format }) => ({ path, format })),
    inferred: inference.mappings,
    widened:
      options.isBaseline && options.like?.inferred.length ? widenedBy(inferred, options.like.inferred) : undefined,
    retried: all.flatMap(({ results }) => results.retried?.ids ?? []),
    warnings: [...all.flatMap(({ results }) => results.warnings ?? []), ...warnings],
    notes: [
      ...inference.notes,
      ...(all.every(({ format }) => format === pytestBenchmark.name) ? [NO_FAILURES] : []),
      ...(empty.length > lacking.length ? [`No cases in ${listPaths(empty)}.`] : []),
      ...(passedOver.length > 0 ? [`Passed over, as not ${kind}: ${listPaths(passedOver)}.`] : []),
    ],
  }
}

function sortFiles(files: ResultFile[], settings: Settings, { like, asNamesakes }: ReadOptions): SortedFiles {
  const formats = formatsNamed(settings.format)
  const { read, loose } = readFolders(files, formats)
  const sorted: SortedFiles = { read, unknown: [], notResults: [], misfits: [] }
  const hasOtherText = files.some(({ path, bytes }) => !FOR_PEOPLE.test(path) && mayBeText(bytes))
  const isPage = (path: string): boolean => FOR_PEOPLE.test(path) && (hasOtherText || !/(?<!readme)\.md$/i.test(path))
  for (const file of loose) {
    const source = files.length > 1 && isPage(file.path) ? undefined : openSource(file)
    if (!source || isDeltagateFile(source)) {
      sorted.notResults.push(file)
      continue
    }
    const mapped = readByMapping(source, settings.read)
    const found = hasCases(mapped) ? mapped : readKnownFormat(source, formats, settings.format?.toLowerCase())
    if (mapped && mapped !== found) sorted.misfits.push(...(mapped.results.warnings ?? []))
    if (!found || isInferredInCurrentRun(found, source, like)) sorted.unknown.push(source)
    else read.push(withCrash(asNamesakes ? withNamesakes(found) : found, source))
  }
  const claimed = sorted.unknown.filter((source) => isClaimed(source, read))
  sorted.notResults.push(...claimed)
  return { ...sorted, unknown: sorted.unknown.filter((source) => !claimed.includes(source)) }
}

function withNamesakes(file: ReadFile): ReadFile {
  const { retried, ...results } = file.results
  return retried ? { ...file, results: { ...results, observations: retried.asNamesakes, warnings: [] } } : file
}

/**
 * Marks the results incomplete if the file shows a crash that its format did not notice. A format that reports a
 * failing case is taken to have reported the crash.
 */
function withCrash(file: ReadFile, source: TextFile): ReadFile {
  const { observations, incomplete } = file.results
  if (incomplete?.length || (file.format !== 'mapping' && observations.some(({ status }) => status === 'fail')))
    return file
  return { ...file, results: { ...file.results, incomplete: describeCrash(source) } }
}

function ranNothing(read: ReadFile[], unknown: TextFile[]): boolean {
  const isBlank = (file: ReadFile): boolean => !hasCases(file) && !file.results.incomplete?.length
  return read.length + unknown.length > 0 && read.every(isBlank) && unknown.every(isIdle)
}

export function readingOf(run: Run, notes: string[] = []): Reading {
  return { run, arms: new Map(), files: [], inferred: [], retried: [], warnings: [], notes }
}

function hasResult({ results }: ReadFile): boolean {
  return results.observations.some(({ status }) => status !== 'fail')
}

/**
 * Whether a baseline's custom-json file should be read by the current run's inferred mappings instead. That happens
 * when the list has since gained a key, such as `error`, that makes it a project's own layout.
 */
function isInferredInCurrentRun({ format }: ReadFile, source: TextFile, like: ReadOptions['like']): boolean {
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
