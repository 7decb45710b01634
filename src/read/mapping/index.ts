import picomatch from 'picomatch'
import type { Mapping } from '../../model/mapping.ts'
import { listOf } from '../../model/run.ts'
import type { FileResults, Observation, Table } from '../types.ts'
import { explainNoRecords } from './no-records.ts'
import { readRecords } from './observations.ts'
import { recordsPath, selectRecords } from './records.ts'

/**
 * Reads a file with every mapping that selects it; undefined when none does. When they match nothing there are no
 * observations, and the warnings say why.
 */
export function applyMappings(table: Table, mappings: Mapping[]): FileResults | undefined {
  const selected = mappings.filter((mapping) => selects(mapping, table.path))
  if (selected.length === 0) return undefined
  const sides = selected.find((mapping) => mapping.sides)?.sides
  const parts = selected.map((mapping) => withSideNames(applyMapping(table, mapping), mapping.sides, sides))

  const results: FileResults = { observations: parts.flatMap(({ observations }) => observations) }
  const commit = parts.find((part) => part.commit)?.commit
  const time = parts.find((part) => part.time)?.time
  const warnings = parts.flatMap((part) => part.warnings ?? [])
  hoistEnvironment(results)
  if (sides) results.sides = sides
  if (commit) results.commit = commit
  if (time) results.time = time
  if (warnings.length > 0) results.warnings = warnings
  return results
}

function selects({ files }: Mapping, path: string): boolean {
  const matches = (glob: string): boolean =>
    glob === path || picomatch.isMatch(path, glob, { dot: true, basename: !glob.includes('/') })
  return files === undefined || listOf(files).some(matches)
}

function applyMapping(table: Table, mapping: Mapping): FileResults {
  const path = recordsPath(mapping, table.data)
  const records = selectRecords(mapping, table.data)
  if (records.length === 0) return { observations: [], warnings: [`${path} ${explainNoRecords(path, table.data)}`] }
  const results = readRecords(table, mapping, records)
  return { ...results, warnings: results.warnings?.map((warning) => `${path}: ${warning}`) }
}

/** A file has one baseline and one current side, whatever each mapping calls them: the first one's names count. */
function withSideNames(results: FileResults, own: Mapping['sides'], names: Mapping['sides']): FileResults {
  if (!own || !names || own === names) return results
  const renamed = (observation: Observation): Observation => ({
    ...observation,
    arm: names[own.indexOf(observation.arm!)] ?? observation.arm,
  })
  return { ...results, observations: results.observations.map(renamed) }
}

/** Hardware that no two records disagree on is the whole file's. */
function hoistEnvironment(results: FileResults): void {
  const distinct = new Set(results.observations.map(({ environment }) => environment).filter(Boolean))
  const [first] = distinct
  if (!first || new Set(Array.from(distinct, (environment) => JSON.stringify(environment))).size > 1) return
  results.environment = first
  for (const observation of results.observations) delete observation.environment
}
