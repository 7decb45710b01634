import type { Condition, Mapping } from '../../model/mapping.ts'
import { listOf } from '../../model/run.ts'
import { booleanOf } from '../../words/status-words.ts'
import { numberer } from '../ids.ts'
import type { FileResults, Observation } from '../observations.ts'
import type { Table } from '../syntax/source.ts'
import { isBlank, isOneOf, isTruthy, quantityOf, textOf } from './cells.ts'
import { environmentReader } from './environment.ts'
import { Fields, type Side } from './fields.ts'
import { readIds } from './ids.ts'
import { metricReaders } from './metrics.ts'
import type { Row } from './records.ts'
import { outcomeReader } from './status.ts'

/** What one mapping reads in its records. With `sides` and no `arm`, each record is read once for each side. */
export function readRecords(table: Table, mapping: Mapping, records: Row[]): FileResults {
  const fields = new Fields(table, records)
  const conditions = listOf(mapping.exclude).map((condition) => conditionReader(condition, fields))
  const rows = records.filter((row) => !conditions.some((holds) => holds(row)))
  const ids = readIds(mapping, rows, fields)
  const words = mapping.arm === undefined ? mapping.sides : undefined
  const sides = words ? ([0, 1] as const).map((index) => ({ index, word: words[index] })) : [undefined]
  const readers = sides.map((side) => observationReader(mapping, fields, side))
  const readEnvironment = environmentReader(mapping, fields)
  const numbered = mapping['same-id'] === 'separate' ? numberer() : undefined

  const observations: Observation[] = []
  for (const [index, id] of ids.entries()) {
    if (id === undefined) continue
    const environment = readEnvironment(rows[index]!)
    for (const read of readers) {
      const observation = read(rows[index]!, id)
      if (!observation) continue
      if (numbered) observation.id = numbered(id, observation.arm)
      if (environment) observation.environment = environment
      observations.push(observation)
    }
  }
  const [commit, time] = [mapping.commit, mapping.time].map((field) =>
    textOf(fields.getter(field, undefined, 'expected')(records[0]!)),
  )
  const warnings = fields.warnings()
  if (rows.length === 0) warnings.push('exclude leaves out every record.')
  if (observations.some(saysSomething)) return { observations, commit, time, warnings }
  if (warnings.length === 0) warnings.push('no record has a metric, a status or an output. Name them in the mapping.')
  return { observations: [], warnings }
}

function saysSomething({ metrics, status, output }: Observation): boolean {
  return metrics !== undefined || status !== undefined || output !== undefined
}

function conditionReader(condition: Condition, fields: Fields): (row: Row) => boolean {
  const get = fields.getter(condition)
  if (typeof condition === 'string' || (condition.is === undefined && condition.not === undefined)) {
    return (row) => isTruthy(get(row))
  }
  const [is, not] = [listOf(condition.is), listOf(condition.not)]
  return (row) => isOneOf(get(row), is) || (not.length > 0 && !isOneOf(get(row), not))
}

function observationReader(
  mapping: Mapping,
  fields: Fields,
  side: Side | undefined,
): (row: Row, id: string) => Observation | undefined {
  const getArm = side ? () => side.word : fields.fingerprint(mapping.arm)
  const readOutcome = outcomeReader(mapping, fields, side)
  const readOutput = outputReader(mapping, fields, side)
  const getWork = fields.fingerprint(mapping.work, side)
  const getFile = fields.fingerprint(mapping.source?.file, side)
  const getLine = fields.getter(mapping.source?.line, side)
  const metrics = metricReaders(mapping, fields, side)

  return (row, id) => {
    const observation: Observation = { id, ...readOutcome(row) }
    const [arm, output, work, file] = [getArm(row), readOutput(row), getWork(row), getFile(row)]
    if (arm !== undefined) observation.arm = arm
    else if (mapping.arm !== undefined) {
      fields.fault('the arm is empty, so the record is left out.')
      return undefined
    }
    if (output !== undefined) observation.output = output
    if (output !== undefined && mapping['gate-output'] === false) observation.gateOutput = false
    if (work !== undefined) observation.work = work
    if (file !== undefined) {
      const line = quantityOf(getLine(row))?.value ?? 0
      observation.source = Number.isInteger(line) && line > 0 ? { file, line } : { file }
    }
    for (const read of metrics) read(row, observation)
    return observation
  }
}

function outputReader(mapping: Mapping, fields: Fields, side: Side | undefined): (row: Row) => string | undefined {
  const getOutput = fields.fingerprint(mapping.output, side)
  const getSame = fields.getter(mapping['same-output'], side)
  return (row) => {
    const cell = getSame(row)
    if (isBlank(cell)) return getOutput(row)
    const same = booleanOf(cell)
    if (same === undefined) fields.fault('same-output is neither true nor false but, for one, {}.', textOf(cell))
    if (same === undefined) return getOutput(row)
    // Only the current side differs, so that repetitions which disagree do not make the baseline look unstable.
    return same || side?.index === 0 ? 'same' : 'different'
  }
}
