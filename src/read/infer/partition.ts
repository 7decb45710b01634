// Counts how many cases some columns tell apart, by partition refinement.
import { median, quantile } from 'simple-statistics'
import { groupBy } from '../../model/collections.ts'
import { textOf } from '../mapping/cells.ts'
import { numberOf } from '../mapping/rest.ts'

/** Which records count as one case. `classes` has each record's class, numbered from zero in order of appearance. */
export interface Partition {
  classes: Int32Array
  count: number
}

/** Caches each column's own partition, since a column is tried against many partitions. */
const partitionsByCells = new WeakMap<unknown[], Partition>()

export function whole(records: number): Partition {
  return { classes: new Int32Array(records), count: 1 }
}

/** Splits each class of the partition by the text of the columns' cells. */
export function refine(partition: Partition, ...columns: { cells: unknown[] }[]): Partition {
  let refined = partition
  for (const { cells } of columns) if (refined.count < cells.length) refined = intersect(refined, partitionBy(cells))
  return refined
}

/** The commonest number of records in a class, and the share of the classes that have it. */
export function usualSize({ classes, count }: Partition): { size: number; share: number } {
  const sizes = new Int32Array(count)
  for (const index of classes) sizes[index]!++
  const tally = new Map<number, number>()
  for (const size of sizes) tally.set(size, (tally.get(size) ?? 0) + 1)
  const [size, classesOfSize] = [...tally].reduce((best, next) => (next[1] > best[1] ? next : best))
  return { size, share: classesOfSize / count }
}

/** The ratio of the quartiles of a column's numbers, in the typical class that has several. 1 when there is none. */
export function scatterWithin({ classes, count }: Partition, { cells }: { cells: unknown[] }): number {
  if (count === cells.length) return 1
  const ratios = Array.from(groupBy(cells.keys(), (index) => classes[index]).values()).flatMap((indexes) => {
    const values = indexes.map((index) => numberOf(cells[index]) ?? 0).filter((value) => value > 0)
    return values.length > 1 ? quantile(values, 0.75) / quantile(values, 0.25) : []
  })
  return ratios.length > 0 ? median(ratios) : 1
}

function partitionBy(cells: unknown[]): Partition {
  const partition = partitionsByCells.get(cells) ?? classify(cells.length, (index) => textOf(cells[index]))
  partitionsByCells.set(cells, partition)
  return partition
}

/** Two records share a class of the result when they share one in both. */
function intersect(a: Partition, b: Partition): Partition {
  if (a.count === 1 || b.count === b.classes.length) return b
  if (b.count === 1) return a
  return classify(a.classes.length, (index) => a.classes[index]! * b.count + b.classes[index]!)
}

/** One class for each distinct key. */
function classify(records: number, keyOf: (index: number) => unknown): Partition {
  const classes = new Int32Array(records)
  const numbers = new Map<unknown, number>()
  for (let index = 0; index < records; index++) {
    const key = keyOf(index)
    let number = numbers.get(key)
    if (number === undefined) numbers.set(key, (number = numbers.size))
    classes[index] = number
  }
  return { classes, count: numbers.size }
}
