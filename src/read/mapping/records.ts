// Selects the records of a file, or says why there are none.
import { compile, JSONPathError, type JSONPathNode, JSONPathQuery, type JSONValue } from 'json-p3'
import { allOf, isObject } from '../../model/collections.ts'
import { DeltagateError } from '../../model/error.ts'
import type { Mapping } from '../../model/mapping.ts'
import { closestTo, quote } from '../../model/validate.ts'

/** A part of a file that describes one case, or one run of it. A mapping calls its `key` `~` and its `parent` `^`. */
export interface DataRecord {
  value: unknown
  key?: string | number
  parent?: DataRecord
}

const DEEPEST_LIST = 5
const MOST_FOUND = 200
const MOST_SHOWN = 5

export function recordsPath(mapping: Mapping, data: unknown): string {
  return mapping.records ?? (Array.isArray(data) && !mapping.columns ? '$[*]' : '$')
}

export function selectRecords(mapping: Mapping, data: unknown): DataRecord[] {
  const path = recordsPath(mapping, data)
  try {
    const records = recordsAt(compile(path), data)
    return mapping.columns ? records.flatMap(recordsOfColumns) : records
  } catch (error) {
    if (!(error instanceof JSONPathError)) throw error
    throw new DeltagateError(
      `The mapping's records, ${quote(path)}, cannot be used: ${error.message}. ` +
        `Write a JSONPath such as $.results[*], with unusual keys in brackets: $["my results"][*].`,
    )
  }
}

/** The records of an object whose lists (or maps, as pandas writes them) are columns. */
export function recordsOfColumns(table: DataRecord): DataRecord[] {
  const cellsByKey = new Map<string, [string, unknown][]>()
  const fields = Object.entries(isObject(table.value) ? table.value : {})
  const lists = fields.filter(([, value]) => Array.isArray(value))
  for (const [name, column] of lists.length > 0 ? lists : fields.filter(([, value]) => isObject(value))) {
    for (const [key, cell] of Object.entries(column as object)) {
      const cells = cellsByKey.get(key)
      if (cells) cells.push([name, cell])
      else cellsByKey.set(key, [[name, cell]])
    }
  }
  return Array.from(cellsByKey, ([key, cells]) => ({ value: Object.fromEntries(cells), key, parent: table }))
}

function recordsAt(query: JSONPathQuery, data: unknown): DataRecord[] {
  const depths = recordDepths(query)
  const last = query.segments.at(-1)
  // The eager query spreads its nodes into one call, which overflows the stack on a long list.
  if (!last || String(last) !== '[*]')
    return Array.from(query.lazyQuery(data as JSONValue), (node) => recordAt(node, depths))

  const holders = new JSONPathQuery(query.environment, query.segments.slice(0, -1)).lazyQuery(data as JSONValue)
  return allOf([...holders], (holder) => {
    if (!Array.isArray(holder.value)) return Array.from(last.lazyResolve([holder]), (node) => recordAt(node, depths))
    // The members of a list share one parent, and need no nodes of their own.
    const { parent } = recordAt({ root: holder.root, location: [...holder.location, 0], value: null }, depths)
    return holder.value.map((value, key): DataRecord => ({ value, key, parent }))
  })
}

/** How many steps from the root each wildcard or filter of the query lies. Empty with `..`, where that is unknown. */
function recordDepths(query: JSONPathQuery): number[] {
  const segments = query.segments.map(String)
  if (segments.some((segment) => segment.startsWith('..'))) return []
  return segments.flatMap((segment, index) => (compile(`$${segment}`).singularQuery() ? [] : [index + 1]))
}

/** A record's parent is what the previous wildcard selected. Above the first wildcard, every object is a parent. */
function recordAt(
  { root, location, value }: Pick<JSONPathNode, 'root' | 'location' | 'value'>,
  depths: number[],
): DataRecord {
  const outermost = depths[0] ?? location.length
  const innermost = depths.at(-1) ?? location.length
  let parent: DataRecord | undefined
  let current: unknown = root
  for (let depth = 0; depth < innermost; depth++) {
    if (depth < outermost ? isObject(current) : depths.includes(depth)) {
      parent = { value: current, key: location[depth - 1], parent }
    }
    current = (current as Record<string | number, unknown>)[location[depth]!]
  }
  return { value, key: location[innermost - 1], parent }
}

/** The JSONPath step to a key. */
export function stepTo(key: string): string {
  return /^[A-Za-z_]\w*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`
}

/** Says what the file has in place of the records that `path` was meant to select. */
export function explainNoRecords(path: string, data: unknown): string {
  const found = new Set<string>()
  collectLists(data, '$', 0, found)
  const near = found.has(path) ? undefined : closestTo(path, found)
  if (near) return `selects nothing. Did you mean ${near}?`
  if (found.size > 0) return `selects nothing. The file has records at ${[...found].slice(0, MOST_SHOWN).join(', ')}.`
  const keys = isObject(data) ? Object.keys(data).slice(0, MOST_SHOWN) : []
  return `selects nothing. The file has ${keys.length > 0 ? `keys such as ${keys.map(quote).join(', ')}` : 'no records'}.`
}

function collectLists(value: unknown, path: string, depth: number, found: Set<string>): void {
  if (depth > DEEPEST_LIST || found.size >= MOST_FOUND) return
  if (Array.isArray(value) && isObject(value[0])) {
    found.add(`${path}[*]`)
    collectLists(value[0], `${path}[*]`, depth + 1, found)
  } else if (isObject(value)) {
    for (const key in value) collectLists(value[key], path + stepTo(key), depth + 1, found)
  }
}
