// The platform's own ways to do these cost too much over a million records.

/** The list itself if it has no gap. Unlike a list made by `filter` or `push`, the result keeps no room to grow. */
export function withoutUndefined<T>(items: (T | undefined)[]): T[] {
  return items.includes(undefined) ? items.filter((item) => item !== undefined).slice() : (items as T[])
}

/** `lists.flat()`, which takes several times as long. */
export function joined<T>(lists: T[][]): T[] {
  if (lists.length === 1) return lists[0]!
  const all: T[] = []
  for (const list of lists) for (const item of list) all.push(item)
  return all
}
