// Finds the groups of records in a file, and their columns.
import { allOf, groupBy, isObject } from '../../model/collections.ts'
import { HISTOGRAMS, TOTALS_ROW } from '../../words/lexicon/layout.ts'
import { ERRORS } from '../../words/lexicon/statuses.ts'
import { hasDirection, statesMeasure } from '../../words/unit-in-name.ts'
import { has, only, wordsOf } from '../../words/vocabulary.ts'
import { isNumber } from '../mapping/cells.ts'
import { type DataRecord, recordsOfColumns, stepTo } from '../mapping/records.ts'
import type { DataTable } from '../syntax/source.ts'
import type { TextRow } from '../syntax/text-lines.ts'
import { KIND, SECTION } from '../syntax/text.ts'
import { type Column, columnOf, joinRepetitions, splitSweeps } from './columns.ts'
import {
  asidesOf,
  isAside,
  isAxis,
  isGeneric,
  isListOfRecords,
  isMapOfNumbers,
  isMapOfRecords,
  isPercentiles,
  isTableOfColumns,
} from './shapes.ts'

export interface Group {
  /** A `single` is one object outside every list and map: the file itself, or a section of it. */
  kind: 'single' | 'list' | 'map' | 'columns'
  path: string
  /** The keys that lead to the group from the enclosing list or map, or else from the root. */
  keys: string[]
  /** The enclosing list or map, whose records are the parents of this group's records. */
  parent?: Group
  records: DataRecord[]
  columns: Column[]
  /** The keys of a map that are not cases. */
  asides: string[]
  /** The heading above a table in text, if it states a unit or a direction. */
  heading?: string
}

type Position = Pick<Group, 'path' | 'keys' | 'parent'>

// Whatever lies beyond these limits is not inferred. Its numbers are only shown.
const DEEPEST_GROUP = 8
const DEEPEST_FIELD = 4
const MOST_GROUPS = 200
/** Limits a group's records times columns, which is quadratic if the records share no keys. */
const MOST_CELLS = 30_000_000
const MOST_KEYS = 5000

/** Every group that has records, each after its parent. */
export function findGroups({ syntax, data }: DataTable): Group[] {
  const found: Group[] = []
  const root = { path: '$', keys: [] }
  if (syntax === 'text') addTextTables(found, data as TextRow[])
  else if (!addCollection(found, root, [{ value: data }]) && isObject(data)) addSingle(found, root, data)
  const axes = found.flatMap(({ columns }) => columns).filter(isAxis)
  for (const group of found) group.columns = splitSweeps(group.columns, axes)
  return found.filter(({ records }) => records.length > 0)
}

/**
 * Adds a group for each kind of table in a text, or for each heading if a heading says what is measured. Headings are
 * part of the id only in a text that has several.
 */
function addTextTables(found: Group[], rows: TextRow[]): void {
  const hasSections = new Set(rows.map((row) => row[SECTION])).size > 1
  const is = (key: string, text: string | undefined): string => `@${stepTo(key)}==${JSON.stringify(text)}`
  for (const [kind, ofKind] of groupBy(rows, (row) => row[KIND])) {
    const sections = groupBy(ofKind, (row) => row[SECTION]!)
    const isSplit = sections.size > 1 && kind !== 'lines' && [...sections.keys()].some(statesMeasure)
    for (const section of isSplit ? sections.values() : [ofKind]) {
      const title = section[0]![SECTION]!
      const records = section.map((row) => ({
        value: Object.fromEntries(
          Object.entries(row).filter(([key]) => key !== KIND && (hasSections || key !== SECTION)),
        ),
      }))
      const path = `$[?${is(KIND, kind)}${isSplit ? ` && ${is(SECTION, title)}` : ''}]`
      const heading = (isSplit || sections.size === 1) && statesMeasure(title) ? title : undefined
      addGroup(found, { kind: 'list', path, keys: [], records, heading })
    }
  }
}

/** Adds a group if the values of `holders` are lists, maps or tables of records. Returns whether they were. */
function addCollection(found: Group[], place: Position, holders: DataRecord[]): boolean {
  if (depthOf(place) > DEEPEST_GROUP) return false
  const objects = holders.map(({ value }) => value).filter(isObject)
  const [first] = objects
  if (holders.some(({ value }) => isListOfRecords(value))) {
    const records = allOf(holders, ({ value, parent }) =>
      Array.isArray(value) ? value.map((item: unknown) => ({ value: item, parent })) : [],
    )
    addGroup(found, { ...place, path: `${place.path}[*]`, kind: 'list', records })
  } else if (!first) return false
  else if (!place.parent && addHeadedTable(found, place, first)) return true
  else if ((!place.parent || place.keys.length === 0) && isTableOfColumns(first)) {
    const records = holders.flatMap((holder) =>
      recordsOfColumns(holder).map((record) => ({ ...record, parent: holder.parent })),
    )
    addGroup(found, { ...place, kind: 'columns', records })
  } else if (!place.parent && isMapOfNumbers(first)) {
    const records = Object.entries(first).map(([key, value]) => ({ value, key }))
    addGroup(found, { ...place, path: `${place.path}.*`, kind: 'map', records })
  } else if (isMapOfRecords(objects, !place.parent)) addMap(found, place, holders)
  else return false
  return true
}

/** Adds a table such as `{ columns: ["name", "ms"], data: [["a", 1]] }`, whose fields are the indexes in each row. */
function addHeadedTable(found: Group[], place: Position, object: Record<string, unknown>): boolean {
  const header = object.columns ?? object.header ?? object.headers
  if (!Array.isArray(header) || !header.every((name) => typeof name === 'string')) return false
  const fits = (record: unknown): boolean => Array.isArray(record) && record.length === header.length
  const [key, list] = Object.entries(object).find(([, value]) => Array.isArray(value) && fits(value[0])) ?? []
  if (key === undefined) return false
  const records = (list as unknown[][]).map((value) => ({ value }))
  const cellsAt = (index: number): unknown[] => records.map(({ value }) => value?.[index])
  const columns = header.map((name, index) => ({ ...columnOf([name], cellsAt(index)), field: String(index) }))
  found.push({ ...place, kind: 'list', path: `${place.path}${stepTo(key)}[*]`, records, columns, asides: [] })
  return true
}

function addMap(found: Group[], place: Position, holders: DataRecord[]): void {
  const entries = holders.flatMap(({ value, parent }) =>
    Object.entries(isObject(value) ? value : {}).map(([key, entry]) => ({ value: entry, key, parent })),
  )
  const containers = entries.filter(({ value }) => typeof value === 'object' && value !== null)
  const asides = asidesOf(containers.map(({ key, value }) => [key, value]))
  const hasFields = containers.length < entries.length
  // The filter selects the values that have members, which leaves out the plain fields between the records.
  const path = place.path + (hasFields ? '[?@.*]' : '.*')
  const records = containers.filter(({ key }) => !asides.has(key))
  addGroup(found, { ...place, path, kind: 'map', records, asides: [...asides] })
  if (place.parent) return
  const kept = new Set(records)
  const rest = entries.filter((entry) => !kept.has(entry)).map(({ key, value }) => [key, value] as const)
  if (rest.length > 0) addSingle(found, place, Object.fromEntries(rest))
}

function addSingle(found: Group[], place: Position, value: unknown): void {
  addGroup(found, { ...place, kind: 'single', records: [{ value }] })
}

function addGroup(found: Group[], members: Omit<Group, 'columns' | 'asides'> & Partial<Group>): void {
  if (found.length >= MOST_GROUPS) return
  const group: Group = { asides: [], ...members, records: withoutTotals(members.records), columns: [] }
  found.push(group)
  const values = group.records.map(({ value }) => value)
  const holdsCollection = (): boolean =>
    addCollection(
      found,
      { path: group.path, keys: [], parent: group },
      group.records.map((record) => ({ value: record.value, parent: record })),
    )
  if ((group.kind === 'map' || (group.kind === 'list' && !values.some(isObject))) && holdsCollection()) return
  if (values.some(isObject)) addFields(found, group, [], values)
  else group.columns.push(columnOf([], values))
  group.columns = joinRepetitions(group.columns)
}

/** Leaves rows of totals out of inference, which they would mislead. The mapping still reads them. */
function withoutTotals(records: DataRecord[]): DataRecord[] {
  const isLabel = (cell: unknown): boolean => typeof cell === 'string' && TOTALS_ROW.test(cell)
  const last = records.at(-1)?.value
  const key = isObject(last) ? Object.keys(last).find((each) => isLabel(last[each])) : undefined
  const others = key === undefined ? records : records.filter(({ value }) => !(isObject(value) && isLabel(value[key])))
  return others.length > records.length / 2 ? others : records
}

/** Makes columns of the objects' fields, and groups of the collections among them. */
function addFields(found: Group[], group: Group, keys: string[], objects: unknown[]): void {
  const limit = Math.floor(Math.min(MOST_KEYS, MOST_CELLS / objects.length))
  for (const [key, cells] of cellsByKey(objects, limit)) addField(found, group, [...keys, key], cells)
}

function addField(found: Group[], group: Group, keys: string[], cells: unknown[]): void {
  const key = keys.at(-1)!
  const isSingle = group.kind === 'single'
  const place = {
    path: group.path + keys.map(stepTo).join(''),
    keys: isSingle ? [...group.keys, ...keys] : keys,
    parent: isSingle ? undefined : group,
  }
  const isResult = !keys.some(isAside) && !only(wordsOf(key), ERRORS)
  const isNested = cells.some((cell) => isObject(cell) || isListOfRecords(cell))
  if (!isNested || isErrorObject(key, cells) || group.kind === 'columns') {
    group.columns.push(columnOf(keys, cells))
    return
  }
  if (
    isObject(cells[0]) &&
    has(wordsOf(key), HISTOGRAMS) &&
    Object.keys(cells[0]).every((bound) => /^[\d<>[(]/.test(bound))
  )
    return
  if (isPercentiles(key, cells[0])) return addFields(found, group, keys, cells)
  const holders = cells.map((value, index) => ({ value, parent: isSingle ? undefined : group.records[index] }))
  // A plain `info` may be the wrapper of the results.
  const isWrapped = keys.length === 2 && keys[0] === 'info' && !isAside(key)
  if ((isResult || isWrapped) && addCollection(found, place, holders)) return
  if (isResult && isSingle && isSection(place.keys)) addSingle(found, place, cells[0])
  else if (keys.length < DEEPEST_FIELD) addFields(found, group, keys, cells)
}

function cellsByKey(objects: unknown[], limit: number): Map<string, unknown[]> {
  const columns = new Map<string, unknown[]>()
  for (let index = 0; index < objects.length; index++) {
    const object = objects[index]
    if (!isObject(object)) continue
    for (const key in object) {
      let cells = columns.get(key)
      if (!cells && columns.size < limit) columns.set(key, (cells = objects.map(() => undefined)))
      if (cells) cells[index] = object[key]
    }
  }
  return columns
}

/** Whether the key holds one error, as `error: { message }` does. `error: { max, mean }` holds measurements. */
function isErrorObject(key: string, cells: unknown[]): boolean {
  const isMeasured = (cell: unknown): boolean =>
    isObject(cell) && Object.keys(cell).length > 0 && Object.values(cell).every(isNumber)
  return has(wordsOf(key).slice(-1), ERRORS) && !cells.some(isMeasured)
}

/** Whether the keys lead to a part of the file that is a case of its own, and not some of the file's metrics. */
function isSection(keys: string[]): boolean {
  const key = keys.at(-1)!
  return keys.slice(0, -1).every(isGeneric) && !isGeneric(key) && !hasDirection(key)
}

function depthOf({ keys, parent }: Position): number {
  return keys.length + (parent ? depthOf(parent) + 1 : 0)
}
