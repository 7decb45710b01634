// A file or folder that holds many runs: github-action-benchmark's data, our own timeline, or what `fetch` wrote.
import { DeltagateError } from '../../model/error.ts'
import type { Run } from '../../model/run.ts'
import { baseName } from '../../read/ids.ts'
import { parseRun } from '../../read/native.ts'
import { decode } from '../../read/syntax/decode.ts'
import type { ResultFile } from '../../read/syntax/source.ts'
import { decodeHistory, FILE_NAMES, parseVersioned } from '../file.ts'
import { Packer } from '../packed.ts'
import { joinedRuns } from '../readings.ts'
import { type StoredRun, storedRunOf } from '../runs.ts'
import { isBenchmarkData, readBenchmarkData } from './gh-pages.ts'
import { lineUp } from './line-up.ts'

const TIMELINE_START = /^\s*\{\s*"deltagate"\s*:\s*\d+\s*,\s*"kind"\s*:\s*"timeline"/
const USUAL_NAMES = new Set([FILE_NAMES.timeline, 'data.js'])
const FETCHED_NAME = /^\d{5}-\w*\.json$/
const SEARCHED_CHARACTERS = 1000

/** The imported runs, oldest first and with joined legs. */
export interface Import {
  /**
   * The names of the suites that were chosen from another tool's data, as one text. Undefined for a copy of deltagate's
   * own timeline.
   */
  suites?: string
  /** The repository whose commits were measured, if the file names it. */
  repositoryUrl?: string
  runs: StoredRun[]
  warnings: string[]
  notes: string[]
}

export interface ImportOptions {
  suite?: string
  /** The current results. Another tool's names are changed to the ids of these. */
  like?: Run
  renames: ReadonlyMap<string, string>
}

export function fetchedName(index: number, commit: string): string {
  return `${String(index + 1).padStart(5, '0')}-${commit.replace(/\W/g, '').slice(0, 7)}.json`
}

export function isFetchedName(name: string): boolean {
  return FETCHED_NAME.test(name)
}

/** Whether a file that starts with this text holds many runs. */
export function startsHistory(text: string): boolean {
  const start = text.slice(0, SEARCHED_CHARACTERS)
  return TIMELINE_START.test(start) || isBenchmarkData(start)
}

/** Whether a folder with files of these names holds many runs. */
export function listsHistory(names: string[], isHistory: (name: string) => boolean): boolean {
  return (
    names.some((name) => USUAL_NAMES.has(name) && isHistory(name)) || (names.length > 1 && names.every(isFetchedName))
  )
}

/** Reads the files of an import. `source` is what messages call them. */
export function readImport(files: ResultFile[], source: string, { suite, like, renames }: ImportOptions): Import {
  const textOf = ({ bytes, path }: ResultFile): string => decode(bytes, path) ?? ''
  const packer = new Packer()
  const stored = (run: Run): StoredRun => storedRunOf(run, packer)
  if (files.length > 0 && files.every(({ path }) => isFetchedName(path))) {
    const runs = files.map((file) => stored(parseRun(parseVersioned(textOf(file), 1, file.path), file.path)))
    return { runs, warnings: [], notes: [] }
  }

  const file = files.length === 1 ? files[0] : files.find(({ path }) => USUAL_NAMES.has(baseName(path)))
  const text = file ? textOf(file) : ''
  if (TIMELINE_START.test(text)) return { runs: joinedRuns(decodeHistory(text, source)), warnings: [], notes: [] }
  if (!startsHistory(text)) {
    const cure = `Name github-action-benchmark's data.js, a ${FILE_NAMES.timeline}, or a folder that \`deltagate fetch\` wrote.`
    throw new DeltagateError(`${source} holds no history. ${cure}`)
  }
  const { runs, notes, ...origin } = readBenchmarkData(text, source, suite)
  const linedUp = like ? lineUp(runs, like, renames) : { runs, warnings: [], notes: [] }
  return { ...origin, runs: linedUp.runs.map(stored), warnings: linedUp.warnings, notes: [...notes, ...linedUp.notes] }
}
