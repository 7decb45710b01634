import { isObject } from '../../model/collections.ts'
import { closestTo, quote } from '../../model/validate.ts'

const DEEPEST = 5
const MOST_FOUND = 200
const MOST_SHOWN = 5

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
  if (depth > DEEPEST || found.size >= MOST_FOUND) return
  if (Array.isArray(value) && isObject(value[0])) {
    found.add(`${path}[*]`)
    collectLists(value[0], `${path}[*]`, depth + 1, found)
  } else if (isObject(value)) {
    for (const key in value) collectLists(value[key], path + stepTo(key), depth + 1, found)
  }
}
