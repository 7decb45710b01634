// The history that each base-branch run carries forward as one artifact, so that a later run needs one download for all.
import { type ArtifactPattern, ownArtifactName } from '../../github/artifact-names.ts'
import type { Artifact } from '../../github/artifact.ts'
import { unlessAbsent } from '../../github/failure.ts'
import { listOwnArtifacts } from '../../github/own-artifacts.ts'
import { writeTempFile } from '../../github/workspace.ts'
import { type CarriedHistory, decodeHistory, encodeHistory, HISTORY_FILE } from '../../history/carried-file.ts'
import { Packer } from '../../history/packed.ts'
import { MOST_RUNS, type Window } from '../../history/timeline.ts'
import { DeltagateError } from '../../model/error.ts'
import type { BaselineRequest, Upload } from '../source.ts'
import type { Suite } from '../suite.ts'

/** Raise it when a release reads the same files into other ids or values, so that carried history is rebuilt. */
const READER_REVISION = 1

export type EarlierRuns = Omit<CarriedHistory, 'readWith'>

/** How this step reads the artifacts that `pattern` names, as JSON holds it. A carried history must have the same. */
export function readWithOf(suite: Suite, pattern: ArtifactPattern): CarriedHistory['readWith'] {
  const readWith = { reader: READER_REVISION, artifact: pattern.text, ...suite.readWith }
  return JSON.parse(JSON.stringify(readWith)) as CarriedHistory['readWith']
}

/** Undefined when it is gone. Throws if it cannot be fetched or read. */
export async function downloadCarried(artifact: Artifact): Promise<CarriedHistory | undefined> {
  const files = await unlessAbsent(artifact.download())
  if (!files) return undefined
  const file = files.find(({ path }) => path === HISTORY_FILE)
  if (!file) throw new DeltagateError(`it has no ${HISTORY_FILE}`)
  return decodeHistory(file.bytes)
}

/** This run and those before it, for the next run to take. */
export function carryForward({ suite, run, name }: BaselineRequest, earlier: EarlierRuns, window: Window): Upload {
  const thisRun = { id: run.id, attempt: run.attempt, commit: run.sha, time: new Date().toISOString() }
  return {
    kind: 'history',
    writeFiles() {
      const packer = new Packer()
      const legs = suite.legs.map((leg) => packer.pack(leg))
      const content = encodeHistory({
        readWith: readWithOf(suite, suite.pattern),
        unreadable: earlier.unreadable.toSorted((a, b) => b - a).slice(0, MOST_RUNS),
        timeline: earlier.timeline.withNewest({ ...thisRun, legs }).trim(window),
      })
      return writeTempFile(HISTORY_FILE, content)
    },
    async findDisplaced() {
      const stored = (await listOwnArtifacts()).find((artifact) => artifact.name === ownArtifactName('history', name))
      const about = stored && (await downloadCarried(stored))?.readWith.artifact
      const isOthers = typeof about === 'string' && about !== suite.pattern.text
      return isOthers ? `check and carried history of \`${about}\`` : undefined
    },
  }
}
