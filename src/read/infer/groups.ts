// Finds the groups of records in a file, and their columns.
import { wordsOf } from '../../model/metric-names.ts'
import { isObject } from '../mapping/cells.ts'
import { stepTo } from '../mapping/no-records.ts'
import { type Row, rowsOfColumns } from '../mapping/records.ts'
import { type Column, columnOf, has, isNumber, joinRepetitions, only } from './columns.ts'
import {
  asidesOf,
  hasDirection,
  isAside,
  isListOfRecords,
  isMapOfNumbers,
  isMapOfRecords,
  isTableOfColumns,
} from './shapes.ts'
import { CONTAINERS, ERRORS } from './vocabulary.ts'

export interface Group {
  /** A `single` is one object outside every list and map: the file itself, or a section of it. */
  kind: 'single' | 'list' | 'map' | 'columns'
  path: string
  /** The keys that lead here from the enclosing list or map, or else from the root. */
  keys: string[]
  /** The enclosing list or map, whose rows are the parents of these. */
  parent?: Group
  rows: Row[]
  columns: Column[]
  /** The keys of a map that are not cases. */
  asides: string[]
}

type Place = Pick<Group, 'path' | 'keys' | 'parent'>

const DEEPEST_GROUP = 8
const DEEPEST_FIELD = 4
const MOST_GROUPS = 200
/** Records that share no keys would otherwise need a table of records times records. */
const MOST_CELLS = 30_000_000
const MOST_KEYS = 5000

/** Every group, each after its parent. */
export function findGroups(data: unknown): Group[] {
  const groups: Group[] = []
  const root = { path: '$', keys: [] }
  if (!addCollection(groups, root, [{ value: data }]) && isObject(data)) addSingle(groups, root, data)
  return groups
}

/** Adds the records that the holders' values hold, if they are lists, maps or tables. */
function addCollection(groups: Group[], place: Place, holders: Row[]): boolean {
  if (groups.length >= MOST_GROUPS || depthOf(place) > DEEPEST_GROUP) return false
  const objects = holders.map(({ value }) => value).filter(isObject)
  const [first] = objects
  if (holders.some(({ value }) => isListOfRecords(value))) {
    const rows = holders.flatMap(({ value, parent }) =>
      Array.isArray(value) ? value.map((item: unknown) => ({ value: item, parent })) : [],
    )
    addGroup(groups, { ...place, path: `${place.path}[*]`, kind: 'list', rows })
  } else if (!first) return false
  else if (!place.parent && addHeadedTable(groups, place, first)) return true
  else if ((!place.parent || place.keys.length === 0) && isTableOfColumns(first)) {
    const rows = holders.flatMap((holder) => rowsOfColumns(holder).map((row) => ({ ...row, parent: holder.parent })))
    addGroup(groups, { ...place, kind: 'columns', rows })
  } else if (!place.parent && isMapOfNumbers(first)) {
    const rows = Object.entries(first).map(([key, value]) => ({ value, key }))
    addGroup(groups, { ...place, path: `${place.path}.*`, kind: 'map', rows })
  } else if (isMapOfRecords(objects, !place.parent)) addMap(groups, place, holders)
  else return false
  return true
}

/** Adds `{ columns: ["name", "ms"], data: [["a", 1]] }`, whose fields are the places in each row. */
function addHeadedTable(groups: Group[], place: Place, object: Record<string, unknown>): boolean {
  const header = object.columns ?? object.header ?? object.headers
  if (!Array.isArray(header) || !header.every((name) => typeof name === 'string')) return false
  const fits = (row: unknown): boolean => Array.isArray(row) && row.length === header.length
  const [key, list] = Object.entries(object).find(([, value]) => Array.isArray(value) && fits(value[0])) ?? []
  if (key === undefined) return false
  const rows = (list as unknown[][]).map((value) => ({ value }))
  const columns = header.map((name, index) => ({
    ...columnOf(
      [name],
      rows.map(({ value }) => value?.[index]),
    ),
    field: String(index),
  }))
  groups.push({ ...place, kind: 'list', path: `${place.path}${stepTo(key)}[*]`, rows, columns, asides: [] })
  return true
}

function addMap(groups: Group[], place: Place, holders: Row[]): void {
  const entries = holders.flatMap(({ value, parent }) =>
    Object.entries(isObject(value) ? value : {}).map(([key, entry]) => ({ value: entry, key, parent })),
  )
  const containers = entries.filter(({ value }) => typeof value === 'object' && value !== null)
  const asides = asidesOf(containers.map(({ key, value }) => [key, value]))
  const hasFields = containers.length < entries.length
  // The filter selects the values that have members, which leaves out the plain fields between the records.
  const path = place.path + (hasFields ? '[?@.*]' : '.*')
  const rows = containers.filter(({ key }) => !asides.has(key))
  addGroup(groups, { ...place, path, kind: 'map', rows, asides: [...asides] })
  if (place.parent) return
  const kept = new Set(rows)
  const rest = entries.filter((entry) => !kept.has(entry)).map(({ key, value }) => [key, value] as const)
  if (rest.length > 0) addSingle(groups, place, Object.fromEntries(rest))
}

function addSingle(groups: Group[], place: Place, value: unknown): void {
  if (groups.length < MOST_GROUPS) addGroup(groups, { ...place, kind: 'single', rows: [{ value }] })
}

function addGroup(groups: Group[], found: Omit<Group, 'columns' | 'asides'> & Partial<Group>): void {
  const group: Group = { asides: [], ...found, columns: [] }
  groups.push(group)
  const values = group.rows.map(({ value }) => value)
  const holdsCollection = (): boolean =>
    addCollection(
      groups,
      { path: group.path, keys: [], parent: group },
      group.rows.map((row) => ({ value: row.value, parent: row })),
    )
  if ((group.kind === 'map' || (group.kind === 'list' && !values.some(isObject))) && holdsCollection()) return
  if (values.some(isObject)) addFields(groups, group, [], values)
  else group.columns.push(columnOf([], values))
  group.columns = joinRepetitions(group.columns)
}

/** Makes columns of the objects' fields, and groups of the collections among them. */
function addFields(groups: Group[], group: Group, keys: string[], objects: unknown[]): void {
  for (const [key, cells] of cellsByKey(objects)) {
    const inner = [...keys, key]
    const isNested = cells.some((cell) => isObject(cell) || isListOfRecords(cell))
    if (!isNested || isErrorObject(key, cells) || group.kind === 'columns') {
      group.columns.push(columnOf(inner, cells))
      continue
    }
    const isSingle = group.kind === 'single'
    const place = {
      path: group.path + inner.map(stepTo).join(''),
      keys: isSingle ? [...group.keys, ...inner] : inner,
      parent: isSingle ? undefined : group,
    }
    const holders = cells.map((value, index) => ({ value, parent: isSingle ? undefined : group.rows[index] }))
    const isResult = !inner.some(isAside) && !only(wordsOf(key), ERRORS)
    if (isResult && addCollection(groups, place, holders)) continue
    if (isResult && isSingle && isSection(place.keys)) addSingle(groups, place, cells[0])
    else if (inner.length < DEEPEST_FIELD) addFields(groups, group, inner, cells)
  }
}

function cellsByKey(objects: unknown[]): Map<string, unknown[]> {
  const columns = new Map<string, unknown[]>()
  const limit = Math.min(MOST_KEYS, MOST_CELLS / objects.length)
  for (const [index, object] of objects.entries()) {
    if (!isObject(object)) continue
    for (const key in object) {
      if (!columns.has(key) && columns.size < limit) columns.set(key, Array.from({ length: objects.length }))
      const cells = columns.get(key)
      if (cells) cells[index] = object[key]
    }
  }
  return columns
}

/** `error: { message }` is one value, where `error: { max, mean }` holds measurements. */
function isErrorObject(key: string, cells: unknown[]): boolean {
  const isMeasured = (cell: unknown): boolean => isObject(cell) && Object.values(cell).every(isNumber)
  return has(wordsOf(key).slice(-1), ERRORS) && !cells.some(isMeasured)
}

/** A part of the file that is a case of its own, rather than some of the file's metrics. */
function isSection(keys: string[]): boolean {
  const key = keys.at(-1)!
  const isGeneric = (name: string): boolean => only(wordsOf(name), CONTAINERS)
  return keys.slice(0, -1).every(isGeneric) && !isGeneric(key) && !hasDirection(key)
}

function depthOf({ keys, parent }: Place): number {
  return keys.length + (parent ? depthOf(parent) + 1 : 0)
}
