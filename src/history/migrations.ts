// Brings the files that earlier releases stored to the current version. Each migration checks only what it rearranges,
// since its result is validated like any other file.
import * as z from 'zod'
import { groupBy, isObject, transposed } from '../model/collections.ts'
import { validate } from '../model/validate.ts'
import { LARGEST_WINDOW, USUAL_WINDOW } from './window.ts'

export function migrated(file: unknown, path: string): unknown {
  if (!isObject(file) || file.deltagate !== 1) return file
  return file.kind === 'timeline'
    ? fromTimeline1(validate(timeline1Schema, file, path))
    : fromRecent1(validate(recent1Schema, file, path))
}

/** The legs of all runs by the index of their layout, in the order of the runs. A file stores its values in this order. */
export function groupLegsByLayout<Leg extends { layout: number }>(runs: { legs: Leg[] }[]): Map<number, Leg[]> {
  return groupBy(
    runs.flatMap(({ legs }) => legs),
    ({ layout }) => layout,
  )
}

const anyList = z.custom<unknown[]>(Array.isArray, 'write a list')
const recentLeg1Schema = z.looseObject({ name: z.string(), cases: z.array(anyList), readWith: z.int().optional() })
const recent1Schema = z.object({
  readWith: z.unknown(),
  otherReadWith: anyList.default([]),
  window: z.int().optional(),
  includes: z.array(z.int()).optional(),
  unreadable: z.unknown(),
  shapes: z.unknown(),
  runs: z.array(
    z.looseObject({
      id: z.int(),
      attempt: z.int(),
      legs: z.array(recentLeg1Schema),
      otherLegs: z.array(recentLeg1Schema).default([]),
    }),
  ),
})

/** Version 1 has its runs newest first, and each case as the index of its shape followed by its numbers. */
function fromRecent1({
  readWith,
  otherReadWith,
  window,
  includes,
  runs,
  ...kept
}: z.infer<typeof recent1Schema>): unknown {
  const layouts = new Map<string, number>()
  const migrateLeg = ({ cases, readWith: other = -1, ...leg }: z.infer<typeof recentLeg1Schema>): LegByRun => {
    const layout = JSON.stringify(cases.map(([shape]) => shape))
    if (!layouts.has(layout)) layouts.set(layout, layouts.size)
    return { ...leg, reading: other + 1, layout: layouts.get(layout)!, values: cases.flatMap((item) => item.slice(1)) }
  }
  const oldestFirst = runs
    .toReversed()
    .map(({ legs, otherLegs, ...run }) => ({ ...run, legs: [...legs, ...otherLegs].map(migrateLeg) }))
  // The first release did not store `includes`. So it is taken to be every run but the oldest, whose own copy may reach
  // further back.
  const included = includes ?? runs.slice(0, -1).map(({ id }) => id)
  const attempts = new Map(runs.map(({ id, attempt }) => [id, attempt]))
  return {
    ...kept,
    deltagate: 2,
    kind: 'recent',
    includes: included.map((id) => [id, attempts.get(id) ?? 1]),
    window: window ?? Math.min(LARGEST_WINDOW, Math.max(USUAL_WINDOW, runs.length)),
    reading: 0,
    readings: [readWith, ...otherReadWith],
    layouts: Array.from(layouts.keys(), (layout): unknown => JSON.parse(layout)),
    ...byMetric(oldestFirst, layouts.size),
  }
}

const timeline1Schema = z.object({
  isWhole: z.boolean(),
  importedUntil: z.unknown(),
  told: z.unknown(),
  shapes: z.array(z.looseObject({})),
  layouts: z.array(z.array(z.int())),
  runs: z.array(
    z.looseObject({
      id: z.int().optional(),
      attempt: z.int().optional(),
      legs: z.array(z.looseObject({ shard: z.string().optional(), layout: z.int(), values: anyList })),
    }),
  ),
})

/** Version 1 has only joined legs, which name their shard themselves and do not say how they were read. */
function fromTimeline1({ isWhole, shapes, layouts, runs, ...kept }: z.infer<typeof timeline1Schema>): unknown {
  const sharded = new Map<string, number>()
  const layoutIn = (layout: number, shard: string | undefined): number => {
    const key = `${layout} ${shard}`
    if (shard && layouts[layout] && !sharded.has(key)) {
      const indexes = layouts[layout].map((index) => shapes.push({ ...shapes[index], shard }) - 1)
      sharded.set(key, layouts.push(indexes) - 1)
    }
    return sharded.get(key) ?? layout
  }
  const migratedRuns = runs.map((run) => ({
    ...run,
    legs: run.legs.map(({ shard, layout, ...leg }) => ({
      ...leg,
      reading: 0,
      isSummary: true,
      layout: layoutIn(layout, shard),
    })),
  }))
  return {
    ...kept,
    deltagate: 2,
    kind: 'timeline',
    includes: isWhole ? runs.flatMap(({ id, attempt = 1 }) => (id === undefined ? [] : [[id, attempt]])) : [],
    continuity: isWhole ? 'whole' : 'detached',
    readings: [{}],
    shapes,
    layouts,
    ...byMetric(migratedRuns, layouts.length),
  }
}

/** A leg that holds its own values, as in both files of version 1. */
interface LegByRun {
  layout: number
  reading: number
  values: unknown[]
}

/**
 * Moves the legs' values into columns, one for each metric. The legs keep their `values` field, which validation then
 * drops.
 */
function byMetric(runs: { legs: LegByRun[] }[], layouts: number): { runs: unknown[]; values: unknown[] } {
  const legsByLayout = groupLegsByLayout(runs)
  const values = Array.from({ length: layouts }, (_, layout) => {
    const rows = legsByLayout.get(layout)?.map((leg) => leg.values) ?? []
    return transposed(
      rows,
      rows.reduce((widest, { length }) => Math.max(widest, length), 0),
    )
  })
  return { runs, values }
}
