// Turns a base-branch run's artifacts into measurements.
import pMap from 'p-map'
import type { ArtifactPattern } from '../../github/artifact-names.ts'
import { type Artifact, DOWNLOADS_AT_ONCE, latestByName } from '../../github/artifact.ts'
import { GitHubError, unlessAbsent } from '../../github/failure.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import { DeltagateError } from '../../model/error.ts'
import type { Leg } from '../../model/run.ts'
import type { Suite } from '../suite.ts'
import { type CarriedHistory, decodeHistory, HISTORY_FILE } from './format.ts'
import type { MeasuredRun } from './window.ts'

/** Raise it when a release reads the same files into other ids or values, so that carried history is rebuilt. */
const READER_REVISION = 1

export interface RawRun {
  /** Without legs when none is left or readable. */
  measured: MeasuredRun
  /** Why legs could not be read. */
  faults: DeltagateError[]
}

export class HistorySource {
  /** As JSON holds it, to be compared with what a carried history recorded. */
  readonly readWith: Record<string, unknown>
  readonly #suite: Suite
  readonly #pattern: ArtifactPattern

  constructor(suite: Suite, pattern: ArtifactPattern) {
    this.#suite = suite
    this.#pattern = pattern
    const readWith = { reader: READER_REVISION, artifact: pattern.text, ...suite.readWith }
    this.readWith = JSON.parse(JSON.stringify(readWith)) as Record<string, unknown>
  }

  /** The artifacts under the names of the legs that they stand for. */
  asLegs(artifacts: Artifact[]): Artifact[] {
    return latestByName(artifacts.map((artifact) => ({ ...artifact, name: this.#legName(artifact.name) })))
  }

  /** Throws if an artifact cannot be fetched. One that was listed but is gone by now is left out. */
  async readRaw({ id, attempt, commit, createdAt }: WorkflowRun, artifacts: Artifact[]): Promise<RawRun> {
    const faults: DeltagateError[] = []
    const noteFault = (error: unknown): [] => {
      if (error instanceof GitHubError || !(error instanceof DeltagateError)) throw error
      faults.push(error)
      return []
    }
    const readLeg = async (artifact: Artifact): Promise<Leg[]> => {
      const { name } = artifact
      const files = await unlessAbsent(artifact.download())
      return files ? [{ name, run: this.#suite.read({ name, files }).run }] : []
    }
    const read = await pMap(artifacts, (artifact) => readLeg(artifact).catch(noteFault), {
      concurrency: DOWNLOADS_AT_ONCE,
    })
    let legs = read.flat()
    try {
      // Shards that overlap are found out here, where the run can still be passed over.
      if (legs.length > 1 && this.#suite.settings.shards) this.#suite.join(legs)
    } catch (error) {
      legs = noteFault(error)
    }
    return { measured: { id, attempt, commit, time: createdAt, legs }, faults }
  }

  /** Undefined when it is gone. Throws if it cannot be fetched or read. */
  async readCarried(artifact: Artifact): Promise<CarriedHistory | undefined> {
    const files = await unlessAbsent(artifact.download())
    if (!files) return undefined
    const file = files.find(({ path }) => path === HISTORY_FILE)
    if (!file) throw new DeltagateError(`it has no ${HISTORY_FILE}`)
    const history = decodeHistory(file.bytes)
    for (const leg of history.runs.flatMap(({ legs }) => legs)) leg.name = this.#legName(leg.name)
    return history
  }

  #legName(artifact: string): string {
    return this.#suite.legName(artifact, this.#pattern)
  }
}
