// Finds the rest of a record: the numbers and flags that no mapping reads or ignores. Each becomes a metric with no
// direction, so that it is shown, and withholds the tick when it moves far. The search looks only at the data.
import { isObject } from '../../model/collections.ts'
import type { Field, Mapping } from '../../model/mapping.ts'
import { listOf, type Metric } from '../../model/run.ts'
import { parseUnit } from '../../model/units.ts'
import { FLAG_WORDS } from '../../words/lexicon/statuses.ts'
import { directionOf, UNPLACED } from '../../words/metric-names.ts'
import { FLAG_UNIT } from '../../words/numbers.ts'
import type { Observation } from '../observations.ts'
import { isNumber, quantityOf, samplesIn } from './cells.ts'
import { type NamedSide, pathsOfField } from './fields.ts'
import { metricEntries } from './metrics.ts'
import { pathOf } from './paths.ts'
import type { DataRecord } from './records.ts'

/** A node in the tree of fields that one mapping's records share. `isTaken` says that a mapping reads or ignores it. */
export interface FieldNode {
  keys: string[]
  isTaken: boolean
  children: Map<string, FieldNode>
}

export type Visit = (place: FieldNode, cell: unknown) => void

/** A list of lists or objects that is longer than this is pooled as samples. In a shorter one, members go by index. */
const MOST_INDEXED = 50
const DEEPEST = 32
const LONGEST_FLAG = 7
const STARTS_AS_NUMBER = /^[-+~≈[]?\.?\d/
// 6/8
const FRACTION = /^(\d+) ?\/ ?([1-9]\d*)$/

/** Finds the fields that one file's mappings leave over. `recordsOf` gives the records that a mapping covers. */
export class RestFinder {
  readonly #mappings: Mapping[]
  readonly #recordsOf: (mapping: Mapping) => DataRecord[]
  /**
   * The parts of the file that are some mapping's records, and so are not the rest of an enclosing record. `whole` has
   * the objects and lists, and `keys` the keys of plain values. Found on demand, since flat rows do not need them.
   */
  #claims?: { whole: Set<unknown>; keys: Map<unknown, Set<string>> }

  constructor(mappings: Mapping[], recordsOf: (mapping: Mapping) => DataRecord[]) {
    this.#mappings = mappings
    this.#recordsOf = recordsOf
  }

  /** Gives a function that visits each cell of a record that may be a number or a flag, and is left over. */
  walker(mapping: Mapping): (record: DataRecord, visit: Visit) => void {
    const taken = this.#takenFields(mapping)
    const placeAt = (keys: string[]): FieldNode => {
      const isTaken = taken.has(pathOf(keys).toLowerCase()) || keys.length > DEEPEST
      return { keys, isTaken, children: new Map() }
    }
    const childOf = ({ keys, children }: FieldNode, key: string): FieldNode =>
      children.get(key) ?? children.set(key, placeAt([...keys, key])).get(key)!
    const mayHoldRecords = this.#mappings.some(({ records }) => records !== mapping.records)

    const walk = (value: unknown, place: FieldNode, visit: Visit): void => {
      if (place.isTaken) return
      if (typeof value !== 'object' || value === null) return mayBeValue(value) ? visit(place, value) : undefined
      const claims = mayHoldRecords ? (this.#claims ??= this.#findClaims()) : undefined
      const claimedKeys = claims?.keys.get(value)
      const isPooled =
        Array.isArray(value) && !childOf(place, '0').isTaken && (value.length > MOST_INDEXED || !isTuples(value, place))
      for (const key in value) {
        const child = value[key as keyof object] as unknown
        if (claimedKeys?.has(key) || (typeof child === 'object' && claims?.whole.has(child))) continue
        walk(child, isPooled ? place : childOf(place, key), visit)
      }
    }
    const root = placeAt([])
    return (record, visit) => walk(record.value, root, visit)
  }

  /**
   * Gives a function that makes metrics of a record's leftover fields. A field that names a side goes only to that
   * side.
   */
  reader(mapping: Mapping, side?: NamedSide): (record: DataRecord) => Metric[] {
    const walk = this.walker(mapping)
    const used = new Set(['status', 'output', ...metricEntries(mapping).map(([key]) => key)])
    const names = new Map<FieldNode, string | undefined>()
    let metrics: Metric[] = []
    const visit: Visit = (place, cell) => {
      if (!names.has(place)) names.set(place, nameFor(place, used, side && { own: side.word, all: mapping.sides! }))
      const [name, flag] = [names.get(place), flagOf(cell)]
      const samples = flag === undefined ? samplesIn(cell).flatMap((each) => numberOf(each) ?? []) : [Number(flag)]
      if (name === undefined || samples.length === 0) return
      const last = metrics.at(-1)
      if (last?.name === name && (last.unit === undefined) === (flag === undefined)) last.samples.push(...samples)
      else if (flag === undefined) metrics.push({ name, samples })
      else metrics.push({ name, samples, unit: FLAG_UNIT, area: 'correctness', exact: true })
    }
    return (record) => {
      metrics = []
      walk(record, visit)
      return metrics
    }
  }

  /**
   * The paths, in lower case, that are read or ignored by any mapping of the same records. When the record is the whole
   * file, the paths that other mappings reach with `$.` count too.
   */
  #takenFields({ records }: Mapping): Set<string> {
    const paths = this.#mappings.flatMap((other) => {
      const own = other.records === records ? namedPaths(other).map((path) => path.replace(/\[\*\].*/, '')) : []
      const ofFile = records === '$' ? namedPaths(other).filter((path) => path.startsWith('$.')) : []
      return [...own, ...ofFile.map((path) => path.slice(2))]
    })
    return new Set(paths.map((path) => path.toLowerCase()))
  }

  #findClaims(): { whole: Set<unknown>; keys: Map<unknown, Set<string>> } {
    const [whole, keys] = [new Set<unknown>(), new Map<unknown, Set<string>>()]
    for (const mapping of this.#mappings) {
      const records = this.#recordsOf(mapping)
      const list = listOfAll(records)
      if (list) whole.add(list)
      for (const { value, key, parent } of list ? [] : records) {
        const holder = parent?.value
        if (mapping.columns) for (const column of columnsOf(holder, value)) whole.add(column)
        else if (typeof value === 'object' && value !== null) whole.add(value)
        else keys.set(holder, (keys.get(holder) ?? new Set<string>()).add(String(key)))
      }
    }
    return { whole, keys }
  }
}

/**
 * Gives each flag of a case one value: the share of its records in which it is true. A median would hide a lone false.
 */
export function poolFlags(observations: Observation[]): void {
  const pools = new Map<string, { first: Metric; sum: number; count: number }>()
  const isFlag = ({ unit }: Metric): boolean => unit === FLAG_UNIT
  for (const observation of observations) {
    if (!observation.metrics?.some(isFlag)) continue
    observation.metrics = observation.metrics.filter((metric) => {
      if (!isFlag(metric)) return true
      const key = `${observation.arm}\0${observation.id}\0${metric.name}`
      const pool = pools.get(key) ?? pools.set(key, { first: metric, sum: 0, count: 0 }).get(key)!
      for (const sample of metric.samples) pool.sum += sample
      pool.count += metric.samples.length
      return pool.first === metric
    })
  }
  for (const { first, sum, count } of pools.values()) first.samples = [sum / count]
}

/** What `true`, `no` or `FAILED` means. Unlike in a status, 0 and 1 are numbers. */
export function flagOf(cell: unknown): boolean | undefined {
  if (typeof cell === 'boolean') return cell
  return typeof cell === 'string' && cell.length <= LONGEST_FLAG ? FLAG_WORDS.get(cell.toLowerCase()) : undefined
}

/** The cell's number in its base unit, so that `900us` and `1.1ms` are near. A hash such as `7fab` is no number. */
export function numberOf(cell: unknown): number | undefined {
  const [, part, total] = (typeof cell === 'string' && FRACTION.exec(cell)) || []
  if (total) return Number(part) / Number(total)
  const quantity = quantityOf(cell)
  if (quantity?.unit === undefined) return quantity?.value
  return isNumber(cell) || String(cell).includes(' ') ? quantity.value * parseUnit(quantity.unit).factor : undefined
}

function mayBeValue(cell: unknown): boolean {
  return typeof cell === 'string' ? STARTS_AS_NUMBER.test(cell) || flagOf(cell) !== undefined : cell !== null
}

/** Whether each position in a list has its own meaning: the list holds lists or objects, or is a row of such a list. */
function isTuples(list: unknown[], { keys }: FieldNode): boolean {
  return /^\d+$/.test(keys.at(-1) ?? '0') || list.some((item) => typeof item === 'object' && item !== null)
}

/** The list that holds exactly these records, if there is one. Claiming the list saves claiming each record. */
function listOfAll(records: DataRecord[]): unknown {
  const holder = records[0]?.parent?.value
  const isIt = (list: unknown): boolean =>
    Array.isArray(list) && list.length === records.length && records.every(({ value }, index) => value === list[index])
  return isObject(holder) && isObject(records[0]!.value) ? Object.values(holder).find(isIt) : undefined
}

function columnsOf(table: unknown, row: unknown): unknown[] {
  return isObject(table) && isObject(row) ? Object.keys(row).map((key) => table[key]) : []
}

/**
 * The metric's name for a leftover field: its path, with `UNPLACED` added if the name is taken or implies a direction.
 * Undefined if the path names the other side.
 */
function nameFor({ keys }: FieldNode, used: Set<string>, side?: { own: string; all: string[] }): string | undefined {
  const path = keys.join('.') || 'value'
  const patternOf = (word: string): RegExp => new RegExp(`(?<![a-z])${word.replace(/\W/g, '.')}(?![a-z])[-_. ]?`, 'i')
  const named = side?.all.find((word) => patternOf(word).test(path))
  if (named !== undefined && named !== side?.own) return undefined
  const name = named === undefined ? path : path.replace(patternOf(named), '').replace(/[-_. ]$/, '') || 'value'
  return used.has(name) || directionOf(name, undefined) ? name + UNPLACED : name
}

/** Every path that the mapping reads or ignores, for both of its sides. */
function namedPaths(mapping: Mapping): string[] {
  const { id, arm, exclude, status, error, message, source, output, work, environment, commit, time, latest } = mapping
  const ofMetrics = metricEntries(mapping).flatMap(([key, { value = key, spread, tolerance, reference, ...spec }]) => [
    ...[value, spread, reference, spec.work, typeof tolerance === 'number' ? undefined : tolerance],
    ...[spec.name, spec.unit, spec.better].filter((each) => typeof each === 'object'),
  ])
  const fields = [
    ...[id, arm, exclude, status, error, message, source?.file, source?.line, output, work, commit, time, latest],
    mapping['same-output'],
    isObject(environment) ? Object.values(environment) : environment,
    ...Object.values(mapping.ignore ?? {}),
    ...ofMetrics,
  ].flatMap((each) => listOf<Field>(each))
  const sides = mapping.sides?.map((word, index) => ({ word, index: index as 0 | 1 })) ?? [undefined]
  return fields
    .filter((field) => !(isObject(field) && 'text' in field))
    .flatMap((field) => sides.flatMap((side) => pathsOfField(field, side)))
}
