// Tells what an object is: a record with fields, a map from names to records, or a table of columns.
import { isObject } from '../../model/collections.ts'
import { NAMES, SUBJECTS } from '../../words/lexicon/cases.ts'
import { CONTAINERS, METADATA, SETTINGS, SUMMARIES } from '../../words/lexicon/layout.ts'
import { ERRORS, STATUS_KEYS } from '../../words/lexicon/statuses.ts'
import { statisticOf } from '../../words/statistic-in-name.ts'
import { hasDirection } from '../../words/unit-in-name.ts'
import { has, mentions, only, wordsOf } from '../../words/vocabulary.ts'
import { isBlank, isNumber, quantityOf } from '../mapping/cells.ts'
import { isRound } from '../syntax/numbers.ts'
import { type Column, columnOf } from './columns.ts'
import { roleOf } from './roles.ts'

type KeyValue = [key: string, value: unknown]

const ENTRIES_EXAMINED = 200
const DEEPEST_LEAF = 4
/** More numbers than this in one object are a list of cases, whatever their names. */
const MOST_FIELDS = 60

/** Whether the key holds settings or facts about the run. */
export function isAside(key: string): boolean {
  const words = wordsOf(key)
  // `system` describes the run, and `systems` are what it compared.
  return mentions(words.slice(-1), METADATA) || (has(words, SETTINGS) && only(words, SETTINGS, CONTAINERS))
}

/** Whether the key is a generic one, such as `results` or `data`, that says nothing about the cases under it. */
export function isGeneric(key: string): boolean {
  return only(wordsOf(key), CONTAINERS)
}

export function isSummary(key: string): boolean {
  const words = wordsOf(key)
  return has(words, SUMMARIES) && only(words, SUMMARIES, CONTAINERS)
}

export function isListOfRecords(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.some((item) => isObject(item) || (Array.isArray(item) && item.some(isObject)))
}

/** Whether the object holds statistics of its record and not cases, as `percentiles: { "50": 1.2, "99": 3.4 }` does. */
export function isPercentiles(key: string, value: unknown): boolean {
  return /^(?:percentile|quantile)s?$/i.test(key) && isObject(value) && Object.values(value).every(isNumber)
}

/** The keys of a map that are no cases: summaries, and settings that do not look like the other entries. */
export function asidesOf(entries: KeyValue[]): Set<string> {
  const containers = entries.filter(([, value]) => typeof value === 'object' && value !== null)
  const suspects = containers.filter(([key]) => isAside(key) || isSummary(key))
  const suspected = new Set(suspects.map(([key]) => key))
  const others = containers.filter(([key]) => !suspected.has(key)).slice(0, ENTRIES_EXAMINED)
  const usual = new Set(others.flatMap(([, value]) => leafKeys(value, 0)))
  const isCase = ([key, value]: KeyValue): boolean =>
    !isSummary(key) && most(leafKeys(value, 0), (leaf) => usual.has(leaf))
  return new Set(suspects.filter((entry) => !isCase(entry)).map(([key]) => key))
}

/** Whether the keys of these objects are names of cases, with records or lists of records as their values. */
export function isMapOfRecords(objects: Record<string, unknown>[], mayHaveFields: boolean): boolean {
  const asides = asidesOf(entriesOf(objects))
  const all = entriesOf(objects).filter(([key, value]) => !isBlank(value) && !asides.has(key))
  const entries = all.filter(([, value]) => isObject(value) || isListOfRecords(value))
  const hasFields = entries.length < all.length
  if (entries.length === 0 || (hasFields && (!mayHaveFields || entries.length < 2))) return false
  // An object with a status of its own is one record, and the objects in it are its details.
  if (all.some(([key, value]) => STATUS_KEYS.has(key) && typeof value === 'boolean')) return false
  if (entries.every(([key]) => only(wordsOf(key), CONTAINERS, ERRORS, SUBJECTS))) return false

  const leaves = entries.map(([, value]) => leafKeys(value, 0))
  // In `{ latency: { mean, p99 }, throughput: { mean, p99 } }` the keys are metrics.
  const statesMeaning = (key: string): boolean => hasDirection(key) || /^(?:direction|(?:\w+_)?better)$/.test(key)
  if (most(entries, ([key]) => hasDirection(key)) && !leaves.flat().some(statesMeaning)) return false
  if (entries.some(([, value]) => Array.isArray(value) !== Array.isArray(entries[0]![1]))) return false
  // The key of a lone list says what its records are, unless it is a parameter's value.
  const [key, value] = entries[0]!
  return entries.length === 1 ? !Array.isArray(value) || /\d/.test(key) : areAlike(leaves)
}

/** Whether the keys are names of cases, with a number or a list of samples each. */
export function isMapOfNumbers(object: Record<string, unknown>): boolean {
  const entries = entriesOf([object]).filter(([, value]) => !isBlank(value))
  const isMeasured = (value: unknown): boolean => (Array.isArray(value) ? value.some(isNumber) : isNumber(value))
  if (entries.length === 0 || !entries.every(([, value]) => isMeasured(value))) return false
  if (entries.length > MOST_FIELDS) return true
  const isStatistic = ([key]: KeyValue): boolean => statisticOf(wordsOf(key)).rest.every((word) => word === 'value')
  // `mint 1 token` names a case, though `tokens` would be a counter.
  const isField = ([key, value]: KeyValue): boolean =>
    hasDirection(key) ||
    (!key.includes(' ') && !['unknown', 'measure', 'setting'].includes(roleOf(columnOf([key], [value]))))
  return !entries.some(isStatistic) && entries.filter(isField).length < entries.length / 2
}

/** Whether the object's values are parallel lists, one of which names the rows, or parallel maps named as fields. */
export function isTableOfColumns(object: Record<string, unknown>): boolean {
  const entries = entriesOf([object])
  const lists = entries.filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]))
  if (lists.length > 0) {
    const isColumn = ([, list]: [string, unknown[]]): boolean => list.length === lists[0]![1].length && isFlat(list)
    return lists.length > 1 && lists.every(isColumn) && lists.some(namesRows) && lists.some(isMeasurements)
  }
  const keysOf = ([, value]: KeyValue): string[] => (isObject(value) && isFlat(value) ? Object.keys(value) : [])
  const keys = entries[0] ? keysOf(entries[0]) : []
  if (entries.length < 2 || keys.length === 0 || entries.some((entry) => keysOf(entry).length !== keys.length))
    return false
  const isFieldName = (key: string): boolean =>
    hasDirection(key) || statisticOf(wordsOf(key)).statistic !== 'plain' || only(wordsOf(key), NAMES, SUBJECTS)
  const isParallel = entries.every(([, value]) => Object.hasOwn(value as object, keys[0]!))
  // A column holds one kind of value, and a record several.
  const isOfOneKind = ([, value]: KeyValue): boolean =>
    new Set(Object.values(value as object).flatMap((cell) => (isBlank(cell) ? [] : typeof cell))).size <= 1
  if (!isParallel || keys.slice(0, ENTRIES_EXAMINED).some(isFieldName)) return false
  return most(entries, isOfOneKind) && most(entries, ([key]) => isFieldName(key))
}

/** Whether the column lists the steps of a sweep: `sizes: [10, 100]`. */
export function isAxis({ kind, name, sample: [list] }: Column): boolean {
  return kind === 'numbers' && Array.isArray(list) && list.length <= MOST_FIELDS && namesRows([name, list])
}

function namesRows([key, list]: [string, unknown[]]): boolean {
  if (list.length === 0) return false
  if (list.every((cell) => typeof cell === 'string' && !isNumber(cell))) return true
  const role = roleOf(columnOf([key], list.slice(0, ENTRIES_EXAMINED)))
  const values = list.map((cell) => quantityOf(cell)?.value ?? NaN)
  const isSeries = values.every((value, index) => isRound(value) && (index === 0 || value > values[index - 1]!))
  return role === 'parameter' || (role !== 'measure' && isSeries && values.every(Number.isInteger))
}

function isMeasurements(entry: [string, unknown[]]): boolean {
  return entry[1].some(isNumber) && !namesRows(entry)
}

function isFlat(container: object): boolean {
  return Object.values(container).every((cell) => typeof cell !== 'object' || cell === null)
}

/** Whether the entries of a map share most of their fields. A failed entry, which may have only its error, is exempt. */
function areAlike(leaves: string[][]): boolean {
  const counts = new Map<string, number>()
  for (const key of leaves.flat()) counts.set(key, (counts.get(key) ?? 0) + 1)
  const isShared = (key: string): boolean => counts.get(key)! > 1
  const isOnlyStatus = (keys: string[]): boolean => keys.length <= 4 && keys.some((key) => STATUS_KEYS.has(key))
  const complete = leaves.filter((keys) => !isOnlyStatus(keys))
  return complete.length < 2 || complete.filter((keys) => most(keys, isShared)).length > complete.length * 0.6
}

function leafKeys(value: unknown, depth: number): string[] {
  if (depth > DEEPEST_LEAF) return []
  if (Array.isArray(value)) return leafKeys(value[0], depth + 1)
  const keys = entriesOf(isObject(value) ? [value] : [], MOST_FIELDS).flatMap(([key, child]) =>
    (isObject(child) && !STATUS_KEYS.has(key)) || isListOfRecords(child) ? leafKeys(child, depth + 1) : [key],
  )
  return [...new Set(keys)]
}

function entriesOf(objects: Record<string, unknown>[], limit = ENTRIES_EXAMINED): KeyValue[] {
  const entries: KeyValue[] = []
  for (const object of objects) {
    for (const key in object) if (entries.push([key, object[key]]) === limit) return entries
  }
  return entries
}

function most<T>(items: T[], holds: (item: T) => boolean): boolean {
  return items.length > 0 && items.filter(holds).length >= items.length / 2
}
