export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** `{ ...item, ...changes }`, for many items. On Node 20 a spread that adds a key gives each copy a hidden class of its own. */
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

/** Whether no two items have one key. It costs a fraction of grouping them. */
export function areDistinct<T>(items: T[], keyOf: (item: T) => unknown): boolean {
  const keys = new Set<unknown>()
  return items.every((item) => keys.size < keys.add(keyOf(item)).size)
}

/** The columns of a table with this many. */
export function transposed<T>(rows: T[][], width: number): T[][] {
  return Array.from({ length: width }, (_, column) => rows.map((row) => row[column]!))
}

/** The values that the items have in a field, which may hold none, one or several. `flatMap` is far slower. */
export function allOf<Item, Value>(items: Item[], field: (item: Item) => Value | Value[] | undefined): Value[] {
  const values: Value[] = []
  for (const item of items) {
    const held = field(item)
    if (Array.isArray(held)) for (const value of held) values.push(value)
    else if (held !== undefined) values.push(held)
  }
  return values
}

/** The list itself if it has no gap. Unlike a list made by `filter` or `push`, the result keeps no room to grow. */
export function withoutUndefined<T>(items: (T | undefined)[]): T[] {
  return items.includes(undefined) ? items.filter((item) => item !== undefined).slice() : (items as T[])
}
