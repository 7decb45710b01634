// Loads the runs that paths name. A path is one run, unless it holds a history, when it stands for all the runs in
// that.
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { listsHistory, readImport, startsHistory } from '../history/import/index.ts'
import { nativeRunOf, type StoredRun } from '../history/runs.ts'
import { DeltagateError } from '../model/error.ts'
import type { Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { Reader, type RunFiles } from '../read/reader.ts'
import { decodeStart } from '../read/syntax/decode.ts'
import { withFileErrors, loadFiles, loadRun, loadStart } from './load.ts'

export interface RunEntry {
  name: string
  isOfHistory: boolean
  load: () => RunFiles
}

export class RunList {
  /** Warnings from importing the histories. */
  readonly warnings = new Set<string>()
  readonly notes = new Set<string>()
  /** The repository that a history names as its own. */
  repositoryUrl: string | undefined
  readonly #settings: Settings
  readonly #suite: string | undefined
  readonly #histories = new Map<string, StoredRun[]>()

  /** `suite` picks among several in github-action-benchmark's data. */
  constructor(settings: Settings, suite: string | undefined) {
    this.#settings = settings
    this.#suite = suite
  }

  /** A reader whose current results are the path's last run. */
  readerOf(path: string): Reader {
    return new Reader([this.#entriesIn(path, undefined).at(-1)!.load()], this.#settings)
  }

  /**
   * The runs of all paths, oldest first. Names in another tool's history become the ids of the reader's current
   * results.
   */
  entriesOf(paths: readonly string[], { current }: Reader): RunEntry[] {
    return paths.flatMap((path) => this.#entriesIn(path, current.run))
  }

  #entriesIn(path: string, like: Run | undefined): RunEntry[] {
    if (!holdsHistory(path)) return [{ name: path, isOfHistory: false, load: () => loadRun(path) }]
    if (!this.#histories.has(path)) this.#histories.set(path, this.#read(path, like))
    return this.#histories.get(path)!.map((run) => ({
      name: run.commit,
      isOfHistory: true,
      load: () => ({ files: [], run: nativeRunOf(run) }),
    }))
  }

  #read(path: string, like: Run | undefined): StoredRun[] {
    const { runs, warnings, notes, repositoryUrl } = readImport(loadFiles(path), path, {
      suite: this.#suite,
      like,
      renames: this.#settings.renames,
    })
    if (runs.length === 0) throw new DeltagateError(`${path} has no runs. Name a later copy.`)
    for (const warning of warnings) this.warnings.add(warning)
    for (const note of notes) this.notes.add(note)
    this.repositoryUrl ??= repositoryUrl
    return runs
  }
}

/** Whether the path holds a history. A pipe can be read only once, so it is never looked into. */
function holdsHistory(path: string): boolean {
  return withFileErrors(path, () => {
    const stats = statSync(path)
    const starts = (file: string): boolean => startsHistory(decodeStart(loadStart(file), file))
    return stats.isDirectory()
      ? listsHistory(readdirSync(path), (name) => starts(join(path, name)))
      : stats.isFile() && starts(path)
  })
}
