export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Whether the value is null, an empty list or an empty object. */
export function isVacant(value: unknown): boolean {
  return value === null || (typeof value === 'object' && Object.keys(value).length === 0)
}

/**
 * The same as `{ ...item, ...changes }`, for code that copies many objects. On Node 20, a spread that adds a key gives
 * each copy its own hidden class, which is slow.
 */
export function copyOf<T extends object>(item: T, changes?: Partial<T>): T {
  return Object.assign({}, item, changes)
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>()
  for (const item of items) {
    const key = keyOf(item)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  }
  return groups
}

/** Whether every item has a different key. Much cheaper than grouping the items. */
export function areDistinct<T>(items: T[], keyOf: (item: T) => unknown): boolean {
  const keys = new Set<unknown>()
  return items.every((item) => keys.size < keys.add(keyOf(item)).size)
}

/** Turns a table's rows into its `width` columns. */
export function transposed<T>(rows: T[][], width: number): T[][] {
  return Array.from({ length: width }, (_, column) => rows.map((row) => row[column]!))
}

/** Collects a field's values from all items. The field may hold no value, one, or a list. `flatMap` is far slower. */
export function allOf<Item, Value>(items: Item[], field: (item: Item) => Value | Value[] | undefined): Value[] {
  const values: Value[] = []
  for (const item of items) {
    const held = field(item)
    if (Array.isArray(held)) for (const value of held) values.push(value)
    else if (held !== undefined) values.push(held)
  }
  return values
}

/**
 * The list without its undefined items, or the same list if it has none. `slice` drops the spare capacity that `filter`
 * leaves in its result, which saves memory.
 */
export function withoutUndefined<T>(items: (T | undefined)[]): T[] {
  return items.includes(undefined) ? items.filter((item) => item !== undefined).slice() : (items as T[])
}
