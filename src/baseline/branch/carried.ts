// The history that each base-branch run carries forward as one artifact, so that a later run needs one download for all.
import { ownArtifactName } from '../../github/artifact-names.ts'
import type { Artifact } from '../../github/artifact.ts'
import { unlessAbsent } from '../../github/failure.ts'
import { listOwnArtifacts } from '../../github/own-artifacts.ts'
import { writeTempFile } from '../../files/file-set.ts'
import { type CarriedHistory, decodeHistory, encodeHistory, HISTORY_FILE } from '../../history/carried-file.ts'
import { decodeTimeline, encodeTimeline, timelineOf } from '../../history/long/file.ts'
import type { StoredRun } from '../../history/long/runs.ts'
import { MOST_RUNS, Timeline, Window } from '../../history/timeline.ts'
import { DeltagateError } from '../../model/error.ts'
import type { BaselineRequest, Upload } from '../source.ts'
import { readWithOf } from './readings.ts'

/** Beside the history, in the timeline's format: the imported runs that still help to fill its window. */
const IMPORTED_FILE = 'imported.json'

export type Carried = CarriedHistory & { imported: StoredRun[] }
export type EarlierRuns = Omit<Carried, 'readWith' | 'includes'> & { includes: number[] }

export function noEarlierRuns(window: number): EarlierRuns {
  return { timeline: new Timeline(), window, includes: [], unreadable: [], imported: [] }
}

/** The history that an earlier step or attempt of this run stored, which an upload replaces. */
export async function findOwnHistory(name: string): Promise<Artifact | undefined> {
  return (await listOwnArtifacts()).find((artifact) => artifact.name === ownArtifactName('history', name))
}

/** Undefined when it is gone. Throws if it cannot be fetched or read. */
export async function downloadCarried(artifact: Artifact): Promise<Carried | undefined> {
  const files = await unlessAbsent(artifact.download())
  if (!files) return undefined
  const file = files.find(({ path }) => path === HISTORY_FILE)
  if (!file) throw new DeltagateError(`it has no ${HISTORY_FILE}`)
  const extra = files.find(({ path }) => path === IMPORTED_FILE)
  const imported = extra ? decodeTimeline(new TextDecoder().decode(extra.bytes), IMPORTED_FILE).runs : []
  return { ...decodeHistory(file.bytes), imported }
}

/** This run and those before it, for the next run to take. */
export function carryForward({ suite, run, name }: BaselineRequest, earlier: EarlierRuns): Upload {
  const thisRun = { id: run.id, attempt: run.attempt, commit: run.sha, time: run.time }
  return {
    kind: 'history',
    writeFiles() {
      const window = new Window(earlier.window, suite.settings.shards)
      const content = encodeHistory({
        readWith: readWithOf(suite, suite.pattern),
        window: window.size,
        // Of a later run's history, only the part before this run was taken.
        includes: newest(earlier.includes.filter((id) => id < run.id)),
        unreadable: newest(earlier.unreadable),
        timeline: earlier.timeline.withNewest({ ...thisRun, legs: suite.packed }).trim(window),
      })
      const files = writeTempFile(HISTORY_FILE, content)
      if (earlier.imported.length === 0) return files
      return writeTempFile(IMPORTED_FILE, encodeTimeline(timelineOf(earlier.imported)), files)
    },
    async findDisplaced() {
      const stored = await findOwnHistory(name)
      const about = stored && (await downloadCarried(stored))?.readWith.artifact
      const isOthers = typeof about === 'string' && about !== suite.pattern.text
      return isOthers ? `check and carried history of \`${about}\`` : undefined
    },
  }
}

function newest(runIds: number[]): number[] {
  return runIds.toSorted((a, b) => b - a).slice(0, MOST_RUNS)
}
