// The paths that name a record's fields.
import { compile, JSONPathError, type JSONPathQuery, type JSONValue } from 'json-p3'
import { isObject } from '../../model/collections.ts'
import { type DataRecord, stepTo } from './records.ts'

/** Gets a field of a record. Undefined means that the field is absent. A field that is empty gives null or a blank. */
export type Getter = (record: DataRecord) => unknown

const PARENT = /^\^(?:\.|(?=[~^[])|$)/
const DEEPEST_LISTED = 4
const MOST_LISTED = 2000

export function getterOf(path: string, root: unknown, ignoreCase: boolean): Getter {
  const special = specialGetter(path, root, ignoreCase)
  const whole = keyGetter(path, ignoreCase)
  // A key that is spelt exactly like the path wins, so that any column header can be written as it stands.
  return (record) => {
    const value = whole(record.value)
    return value === undefined ? special(record) : value
  }
}

/** How a mapping writes the field that these keys lead to. */
export function pathOf(keys: string[]): string {
  if (keys.length === 0) return '@'
  const dotted = keys.join('.')
  const isPlain = keys.length === 1 ? dotted !== '' : !/[[*]|^[$^@.]|^$/.test(dotted)
  return isPlain ? dotted : `@${keys.map(stepTo).join('')}`
}

/** The paths that some of the records have, as a mapping would write them. */
export function listFieldPaths(records: DataRecord[]): string[] {
  const paths = new Set<string>()
  const visit = (value: unknown, prefix: string, depth: number): void => {
    if (!isObject(value) || depth > DEEPEST_LISTED) return
    for (const key in value) {
      if (paths.size >= MOST_LISTED) return
      paths.add(prefix + key)
      visit(value[key], `${prefix}${key}.`, depth + 1)
    }
  }
  for (const record of records) visit(record.value, '', 1)
  return [...paths]
}

function specialGetter(path: string, root: unknown, ignoreCase: boolean): Getter {
  if (path === '~') return (record) => record.key
  if (path === '@' || path === '') return (record) => record.value
  if (PARENT.test(path)) {
    const get = getterOf(path.replace(PARENT, ''), root, ignoreCase)
    return (record) => record.parent && get(record.parent)
  }
  if (path.startsWith('$')) {
    const value = valueGetter(path.replace(/^\$\.?/, ''), ignoreCase)(root)
    return () => value
  }
  const get = valueGetter(path.replace(/^@\.?/, ''), ignoreCase)
  return (record) => get(record.value)
}

function valueGetter(path: string, ignoreCase: boolean): (value: unknown) => unknown {
  const query = /\[|\*|^\./.test(path) ? compiled(path.startsWith('[') ? `$${path}` : `$.${path}`) : undefined
  if (!query) return dottedGetter(path, ignoreCase)
  const isSingular = query.singularQuery()
  return (value) => {
    const found = Array.from(query.lazyQuery(value as JSONValue), (node) => node.value)
    return isSingular || found.length === 0 ? found[0] : found
  }
}

/**
 * Compiles a JSONPath. Undefined for other text, which may be a dotted path with brackets in a key: `stats.time [ms]`.
 */
function compiled(path: string): JSONPathQuery | undefined {
  try {
    return compile(path)
  } catch (error) {
    if (error instanceof JSONPathError) return undefined
    throw error
  }
}

/** A getter for a dotted path. Each dot may separate two keys or belong to one key, as in `latency.p99.9`. */
function dottedGetter(path: string, ignoreCase: boolean): (value: unknown) => unknown {
  const parts = path.split('.')
  const keys = parts.map((_, start) =>
    parts.slice(start).map((_part, extra) => keyGetter(parts.slice(start, start + extra + 1).join('.'), ignoreCase)),
  )
  const follow = (value: unknown, start: number): unknown => {
    if (start === parts.length || value === undefined || value === null) return value
    let end = start
    for (const get of keys[start]!) {
      const found = follow(get(value), ++end)
      if (found !== undefined) return found
    }
    return undefined
  }
  return (value) => follow(value, 0)
}

function keyGetter(key: string, ignoreCase: boolean): (value: unknown) => unknown {
  const wanted = key.trim().toLowerCase()
  let spelling = key
  return (value) => {
    if (typeof value !== 'object' || value === null) return undefined
    if (!Object.hasOwn(value, spelling)) {
      const other = ignoreCase ? Object.keys(value).find((name) => name.trim().toLowerCase() === wanted) : undefined
      if (other === undefined) return undefined
      spelling = other
    }
    return (value as Record<string, unknown>)[spelling]
  }
}
