import { compile, JSONPathError, type JSONPathNode, type JSONPathQuery, type JSONValue } from 'json-p3'
import { isObject } from '../../model/collections.ts'
import { DeltagateError } from '../../model/error.ts'
import type { Mapping } from '../../model/mapping.ts'
import { quote } from '../../model/validate.ts'

/** A value of the file with what `~` and `^` mean for it. */
export interface Row {
  value: unknown
  key?: string | number
  parent?: Row
}

export function recordsPath(mapping: Mapping, data: unknown): string {
  return mapping.records ?? (Array.isArray(data) && !mapping.columns ? '$[*]' : '$')
}

export function selectRecords(mapping: Mapping, data: unknown): Row[] {
  const path = recordsPath(mapping, data)
  try {
    const query = compile(path)
    const depths = recordDepths(query)
    // The eager query spreads its nodes into one call, which overflows the stack on a long list.
    const rows = Array.from(query.lazyQuery(data as JSONValue), (node) => rowAt(node, depths))
    return mapping.columns ? rows.flatMap(rowsOfColumns) : rows
  } catch (error) {
    if (!(error instanceof JSONPathError)) throw error
    throw new DeltagateError(
      `The mapping's records, ${quote(path)}, cannot be used: ${error.message}. ` +
        `Write a JSONPath such as $.results[*], with unusual keys in brackets: $["my results"][*].`,
    )
  }
}

/** The rows of an object whose lists (or maps, as pandas writes them) are columns. */
export function rowsOfColumns(table: Row): Row[] {
  const records = new Map<string, [string, unknown][]>()
  const fields = Object.entries(isObject(table.value) ? table.value : {})
  const lists = fields.filter(([, value]) => Array.isArray(value))
  for (const [name, column] of lists.length > 0 ? lists : fields.filter(([, value]) => isObject(value))) {
    for (const [key, cell] of Object.entries(column as object)) {
      const cells = records.get(key)
      if (cells) cells.push([name, cell])
      else records.set(key, [[name, cell]])
    }
  }
  return Array.from(records, ([key, cells]) => ({ value: Object.fromEntries(cells), key, parent: table }))
}

/** How many steps from the root each wildcard or filter lies. Unknown, so none, in a query that has `..`. */
function recordDepths(query: JSONPathQuery): number[] {
  const segments = query.segments.map(String)
  if (segments.some((segment) => segment.startsWith('..'))) return []
  return segments.flatMap((segment, index) => (compile(`$${segment}`).singularQuery() ? [] : [index + 1]))
}

/** A record's parent is what the previous wildcard selected. Above the first wildcard, every object is a parent. */
function rowAt({ root, location, value }: JSONPathNode, depths: number[]): Row {
  const outermost = depths[0] ?? location.length
  const own = depths.at(-1) ?? location.length
  let parent: Row | undefined
  let current: unknown = root
  for (let depth = 0; depth < own; depth++) {
    if (depth < outermost ? isObject(current) : depths.includes(depth)) {
      parent = { value: current, key: location[depth - 1], parent }
    }
    current = (current as Record<string | number, unknown>)[location[depth]!]
  }
  return { value, key: location[own - 1], parent }
}
