// Counts how many cases some columns tell apart, by partition refinement.
import { textOf } from '../mapping/cells.ts'

/** Which records count as the same: each record's class, numbered from zero. */
export interface Partition {
  classes: number[]
  count: number
}

export function whole(records: number): Partition {
  return { classes: Array.from({ length: records }, () => 0), count: 1 }
}

/** Parts the records of each class by their cells. */
export function refine(partition: Partition, ...columns: { cells: unknown[] }[]): Partition {
  return columns.reduce(({ classes, count }, { cells }) => {
    if (count === classes.length) return { classes, count }
    const numbers = new Map<string, number>()
    const refined = classes.map((old, index) => {
      const key = `${old} ${textOf(cells[index]) ?? ''}`
      if (!numbers.has(key)) numbers.set(key, numbers.size)
      return numbers.get(key)!
    })
    return { classes: refined, count: numbers.size }
  }, partition)
}

/** The commonest number of records in a class, and the share of the classes that have it. */
export function usualSize({ classes, count }: Partition): { size: number; share: number } {
  const sizes = Array.from({ length: count }, () => 0)
  for (const index of classes) sizes[index]!++
  const tally = new Map<number, number>()
  for (const size of sizes) tally.set(size, (tally.get(size) ?? 0) + 1)
  const [size, classesOfSize] = [...tally].reduce((best, next) => (next[1] > best[1] ? next : best))
  return { size, share: classesOfSize / count }
}
