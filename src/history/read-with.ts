// A reading is everything that decides how result files are read, such as the format and the mapping. The same files
// may give other cases under another reading.
import { ArtifactPattern } from '../model/artifact-names.ts'
import { isObject } from '../model/collections.ts'

/** A reading as JSON with sorted keys, so that equal readings are equal strings. */
export type ReadWith = string

/** The reading of results that do not say how they were read. */
export const UNKNOWN_READING: ReadWith = '{}'

export function toReadWith(facts: Record<string, unknown>): ReadWith {
  return JSON.stringify(facts, (_, value: unknown) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  )
}

/** What a reading's artifacts are called, and whether they are shards of one suite or variants. */
export interface Matrix {
  artifact: ArtifactPattern
  shards: boolean
}

/** The matrix that a reading names. Undefined if it names no artifact. */
export function matrixOf(readWith: ReadWith): Matrix | undefined {
  const { artifact, shards } = JSON.parse(readWith) as Record<string, unknown>
  if (typeof artifact !== 'string' || artifact === '') return undefined
  return { artifact: new ArtifactPattern(artifact), shards: shards === true }
}
