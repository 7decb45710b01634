// Applies the mappings that docs/internals/mappings.md describes to a file.
import picomatch from 'picomatch'
import type { Mapping } from '../../model/mapping.ts'
import { listOf } from '../../model/run.ts'
import { quote } from '../../model/validate.ts'
import { type FileResults, joinObservations, type Observation, withPlace } from '../observations.ts'
import type { DataTable } from '../syntax/source.ts'
import { isOnlyRest, readRecords, withoutExcludedKeys } from './observations.ts'
import { type DataRecord, explainNoRecords, recordsPath, selectRecords } from './records.ts'
import { RestFinder } from './rest.ts'

/**
 * Reads a file with every mapping that selects it; undefined when none does. When they match nothing there are no
 * observations, and the warnings say why.
 */
export function applyMappings(table: DataTable, mappings: Mapping[]): FileResults | undefined {
  const selected = mappings.filter((mapping) => selects(mapping, table.path))
  if (selected.length === 0) return undefined
  const sides = selected.find((mapping) => mapping.sides)?.sides
  const { rest, recordsOf } = restOf(table, selected)
  const read = (mapping: Mapping): FileResults =>
    withSideNames(applyMapping(table, mapping, recordsOf(mapping), rest), mapping.sides, sides)
  const parts = selected.filter((mapping) => !isOnlyRest(mapping)).map(read)
  // A mapping with only `rest` finds something in any file. So it is applied only if the other mappings find cases,
  // which shows that the file has their layout.
  if (parts.length === 0 || parts.some(({ observations }) => observations.length > 0)) {
    const hasArms = selected.some((mapping) => (mapping.arm ?? mapping.sides) !== undefined)
    const arms = hasArms ? [...new Set(joinObservations(parts).flatMap(({ arm }) => arm ?? []))] : []
    parts.push(...selected.filter(isOnlyRest).map((mapping) => inEachArm(read(mapping), arms)))
  }

  const results: FileResults = { observations: joinObservations(parts) }
  const commit = parts.find((part) => part.commit)?.commit
  const time = parts.find((part) => part.time)?.time
  const warnings = [...parts.flatMap((part) => part.warnings ?? []), ...describeOverlap(parts)]
  hoistEnvironment(results)
  if (sides) results.sides = sides
  if (commit) results.commit = commit
  if (time) results.time = time
  if (warnings.length > 0) results.warnings = warnings
  results.incomplete = parts.flatMap(({ incomplete = [] }) => incomplete)
  return results
}

export function selects({ files }: Mapping, path: string): boolean {
  const matches = (glob: string): boolean =>
    glob === path || picomatch.isMatch(path, glob, { dot: true, basename: !glob.includes('/') })
  return files === undefined || listOf(files).some(matches)
}

/** The finder of the fields that the mappings leave over in a file, and a cached getter of each mapping's records. */
export function restOf(
  table: DataTable,
  mappings: Mapping[],
): { rest: RestFinder; recordsOf: (of: Mapping) => DataRecord[] } {
  const selected = new Map<Mapping, DataRecord[]>()
  const recordsOf = (mapping: Mapping): DataRecord[] =>
    selected.get(mapping) ?? selected.set(mapping, selectRecords(mapping, table.data)).get(mapping)!
  return {
    rest: new RestFinder(mappings, (mapping) => withoutExcludedKeys(table, mapping, recordsOf(mapping))),
    recordsOf,
  }
}

function applyMapping(table: DataTable, mapping: Mapping, records: DataRecord[], rest: RestFinder): FileResults {
  const path = recordsPath(mapping, table.data)
  if (records.length > 0) return withPlace(readRecords(table, mapping, records, rest), path)
  return { observations: [], warnings: isOnlyRest(mapping) ? [] : [`${path} ${explainNoRecords(path, table.data)}`] }
}

/** Copies each observation that has no arm into every arm. */
function inEachArm(results: FileResults, arms: string[]): FileResults {
  if (arms.length === 0) return results
  const observations = results.observations.flatMap((item) => (item.arm ? item : arms.map((arm) => ({ ...item, arm }))))
  return { ...results, observations }
}

/** Renames a mapping's two sides to those of the file's first mapping with sides, so that the file has only one pair. */
function withSideNames(results: FileResults, mappingSides: Mapping['sides'], fileSides: Mapping['sides']): FileResults {
  if (!mappingSides || !fileSides || mappingSides === fileSides) return results
  const renamed = (observation: Observation): Observation => ({
    ...observation,
    arm: fileSides[mappingSides.indexOf(observation.arm!)] ?? observation.arm,
  })
  return { ...results, observations: results.observations.map(renamed) }
}

/** Warns if two mappings give one case the same metric. They may add to one case, but then they probably read two. */
function describeOverlap(parts: FileResults[]): string[] {
  if (parts.length < 2) return []
  const readers = new Map<string, FileResults>()
  for (const part of parts) {
    for (const { id, arm, metrics = [] } of part.observations) {
      for (const { name } of metrics) {
        const key = `${arm}\0${id}\0${name}`
        if (!readers.has(key)) readers.set(key, part)
        if (readers.get(key) === part) continue
        const cure = 'If they are different cases, start one id with a text of its own: id: [{ text: other }, ...].'
        return [`two mappings give ${quote(id)} the metric ${quote(name)}, and count as repetitions. ${cure}`]
      }
    }
  }
  return []
}

/** Moves the environment from the observations to the file, if all that have one agree. */
function hoistEnvironment(results: FileResults): void {
  const distinct = new Set(results.observations.filter((item) => item.environment).map((item) => item.environment))
  const [first] = distinct
  if (!first || new Set(Array.from(distinct, (environment) => JSON.stringify(environment))).size > 1) return
  results.environment = first
  for (const observation of results.observations) delete observation.environment
}
