// Makes an observation of each record.
import { isObject, withoutUndefined } from '../../model/collections.ts'
import type { Condition, Mapping } from '../../model/mapping.ts'
import { type Environment, listOf } from '../../model/run.ts'
import { booleanOf } from '../../words/status-words.ts'
import { numberer } from '../ids.ts'
import type { FileResults, Observation } from '../observations.ts'
import type { DataTable } from '../syntax/source.ts'
import { isBlank, isOneOf, isTruthy, quantityOf, textOf } from './cells.ts'
import { Fields, type NamedSide, nameOf } from './fields.ts'
import { readIds } from './ids.ts'
import { findEarlier, momentIn } from './latest.ts'
import { metricReaders } from './metrics.ts'
import type { DataRecord } from './records.ts'
import { poolFlags, type RestFinder } from './rest.ts'
import { statusReader } from './status.ts'

/** Reads one mapping's records as observations. With `sides` and no `arm`, each record is read once for each side. */
export function readRecords(table: DataTable, mapping: Mapping, selected: DataRecord[], rest: RestFinder): FileResults {
  const fields = new Fields(table, selected)
  const conditions = listOf(mapping.exclude).map((condition) => conditionReader(condition, fields))
  const records = selected.filter((record) => !conditions.some((holds) => holds(record)))
  const ids = readIds(mapping, records, fields)
  const words = mapping.arm === undefined ? mapping.sides : undefined
  const sides = words ? ([0, 1] as const).map((index) => ({ index, word: words[index] })) : [undefined]
  const readers = sides.map((side) => observationReader(mapping, fields, side))
  const restReaders = mapping.rest ? sides.map((side) => rest.reader(mapping, side)) : []
  const earlier = earlierRecords(mapping, records, ids, fields)
  const readEnvironment = environmentReader(mapping, fields)
  const numbered = mapping['same-id'] === 'separate' ? numberer() : undefined

  const observations: Observation[] = []
  let fits = isOnlyRest(mapping)
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index]
    if (id === undefined || earlier?.has(index)) continue
    const environment = readEnvironment(records[index]!)
    for (let side = 0; side < readers.length; side++) {
      const observation = readers[side]!(records[index]!, id)
      if (!observation) continue
      fits ||= hasResult(observation)
      const hasRun = observation.status !== 'fail' && observation.status !== 'skip'
      const restMetrics = hasRun ? restReaders[side]?.(records[index]!) : undefined
      if (restMetrics?.length) observation.metrics = observation.metrics?.concat(restMetrics) ?? restMetrics
      else if (isOnlyRest(mapping)) continue
      if (numbered) observation.id = numbered(id, observation.arm)
      if (environment) observation.environment = environment
      observations.push(observation)
    }
  }
  if (mapping.rest) poolFlags(observations)
  const [commit, time] = [mapping.commit, mapping.time].map((field) =>
    textOf(fields.getter(field, undefined, 'expected')(selected[0]!)),
  )
  const [warnings, incomplete] = [fields.warnings(), fields.incomplete()]
  if (records.length === 0 && !fits) warnings.push('exclude leaves out every record.')
  if (fits) return { observations, commit, time, warnings, incomplete }
  warnings.push(...incomplete)
  if (warnings.length === 0) warnings.push('no record has a metric, a status or an output. Name them in the mapping.')
  return { observations: [], warnings }
}

/** Whether the mapping names no result, and only shows the fields that the other mappings leave over. */
export function isOnlyRest(mapping: Mapping): boolean {
  const { rest, metrics, status, error, output } = mapping
  return rest === true && (metrics ?? status ?? error ?? output ?? mapping['same-output']) === undefined
}

/**
 * The records without the map entries that `exclude` names by their key. Such an entry, say `summary`, is not a record
 * at all, so its numbers belong to the rest of the enclosing record. An excluded warm-up is still a record.
 */
export function withoutExcludedKeys(table: DataTable, { exclude }: Mapping, records: DataRecord[]): DataRecord[] {
  const byKey = listOf(exclude).filter((condition) => nameOf(condition).endsWith('~'))
  const conditions = byKey.map((condition) => conditionReader(condition, new Fields(table, records)))
  return conditions.length > 0 ? records.filter((record) => !conditions.some((holds) => holds(record))) : records
}

function earlierRecords(
  { latest, arm }: Mapping,
  records: DataRecord[],
  ids: (string | undefined)[],
  fields: Fields,
): Set<number> | undefined {
  if (latest === undefined) return undefined
  const [getDate, getArm] = [fields.getter(latest), fields.fingerprint(arm)]
  const cases = records.map((record, index) => `${getArm(record)}\0${ids[index]}`)
  return findEarlier(cases, records.map(getDate).map(momentIn))
}

function hasResult({ metrics, status, output }: Observation): boolean {
  return metrics !== undefined || status !== undefined || output !== undefined
}

function conditionReader(condition: Condition, fields: Fields): (record: DataRecord) => boolean {
  const get = fields.getter(condition)
  if (typeof condition === 'string' || (condition.is === undefined && condition.not === undefined)) {
    return (record) => isTruthy(get(record))
  }
  const [is, not] = [listOf(condition.is), listOf(condition.not)]
  return (record) => isOneOf(get(record), is) || (not.length > 0 && !isOneOf(get(record), not))
}

function observationReader(
  mapping: Mapping,
  fields: Fields,
  side: NamedSide | undefined,
): (record: DataRecord, id: string) => Observation | undefined {
  const getArm = side ? () => side.word : fields.fingerprint(mapping.arm)
  const readStatus = statusReader(mapping, fields, side)
  const readOutput = outputReader(mapping, fields, side)
  const getWork = fields.fingerprint(mapping.work, side)
  const getFile = fields.fingerprint(mapping.source?.file, side)
  const getLine = fields.getter(mapping.source?.line, side)
  const readers = metricReaders(mapping, fields, side)

  return (record, id) => {
    const observation: Observation = { id, ...readStatus(record) }
    const arm = getArm(record)
    const output = readOutput(record)
    const work = getWork(record)
    const file = getFile(record)
    if (arm !== undefined) observation.arm = arm
    else if (mapping.arm !== undefined) {
      fields.leaveOut('the arm is empty')
      return undefined
    }
    if (output !== undefined) observation.output = output
    if (output !== undefined && mapping['gate-output'] === false) observation.gateOutput = false
    if (work !== undefined) observation.work = work
    if (file !== undefined) {
      const line = quantityOf(getLine(record))?.value ?? 0
      observation.source = Number.isInteger(line) && line > 0 ? { file, line } : { file }
    }
    const metrics = withoutUndefined(readers.map((read) => read(record, observation)))
    if (metrics.length > 0) observation.metrics = metrics
    return observation
  }
}

function outputReader(
  mapping: Mapping,
  fields: Fields,
  side: NamedSide | undefined,
): (record: DataRecord) => string | undefined {
  const getOutput = fields.fingerprint(mapping.output, side)
  const getSame = fields.getter(mapping['same-output'], side)
  return (record) => {
    const cell = getSame(record)
    if (isBlank(cell)) return getOutput(record)
    const same = booleanOf(cell)
    if (same === undefined) fields.fault('same-output is neither true nor false but, for one, {}.', textOf(cell))
    if (same === undefined) return getOutput(record)
    // Only the current side differs, so that repetitions which disagree do not make the baseline look unstable.
    return same || side?.index === 0 ? 'same' : 'different'
  }
}

/** Reads the hardware that a record was measured on. Consecutive records with equal facts share one object. */
function environmentReader({ environment }: Mapping, fields: Fields): (record: DataRecord) => Environment | undefined {
  const named = isObject(environment)
    ? Object.entries(environment)
    : listOf(environment).map((path) => [path.replace(/^(?:[$^]\.)+/, ''), path] as const)
  if (named.length === 0) return () => undefined
  const getters = named.map(([, path]) => fields.getter(path, undefined, 'expected'))
  let lastCells: unknown[] = []
  let last: Environment | undefined
  return (record) => {
    const cells = getters.map((get) => get(record))
    if (cells.every((cell, index) => cell === lastCells[index])) return last
    const facts = named.map(([name], index) => [name, cells[index]] as const).filter(([, cell]) => !isBlank(cell))
    lastCells = cells
    last = facts.length > 0 ? (Object.fromEntries(facts) as Environment) : undefined
    return last
  }
}
