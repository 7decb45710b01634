// The stored history and its file. Every later release must open what this one writes: see
// docs/internals/history-format.md.
import * as z from 'zod'
import { groupBy, transposed } from '../model/collections.ts'
import { DeltagateError } from '../model/error.ts'
import { caseSchema, environmentSchema, runSchema } from '../model/run.ts'
import { validate } from '../model/validate.ts'
import { groupLegsByLayout, migrated } from './migrations.ts'
import { NO_VALUE, type Numbers, type PackedLeg, type Shape } from './packed.ts'
import { type ReadWith, toReadWith } from './read-with.ts'
import type { StoredRun } from './runs.ts'
import { searchesSchema } from './trend/searches.ts'
import { LARGEST_WINDOW, USUAL_WINDOW } from './window.ts'

const VERSION = 2

/**
 * The file of each part of a history. The recent part has the latest runs in full, and the timeline has a summary of
 * every run.
 */
export const FILE_NAMES = { recent: 'history.json', timeline: 'timeline.json' } as const
export type Part = keyof typeof FILE_NAMES

const NUMBERS = { samples: true, spread: true, reference: true } as const
const metricSchema = caseSchema.shape.metrics.unwrap().element
const numbersSchema = metricSchema.pick(NUMBERS)
const ids = z.array(z.int()).default([])
/** Workflow runs, each as its id and an attempt. */
const attempts = z.array(z.tuple([z.int(), z.int()])).default([])

/** A lasting slowdown that has been announced, and must not be announced again. */
const announcedSchema = z.object({
  commit: z.string(),
  case: z.string(),
  variant: z.string().optional(),
  metric: z.string(),
})

/** The fields of a copy other than its runs. docs/internals/history-format.md explains each. */
const headerSchema = z.object({
  kind: z.enum(['recent', 'timeline']),
  includes: attempts,
  withoutCopy: attempts,
  continuity: z.enum(['whole', 'partial', 'detached']).default('whole'),
  lasting: z.int().optional(),
  window: z.int().min(1).max(LARGEST_WINDOW).default(USUAL_WINDOW),
  unreadable: ids,
  timelineRuns: z.int().default(0),
  pending: ids,
  hasLostRuns: z.boolean().default(false),
  importedUntil: z.record(z.string(), z.string()).default({}),
  told: z.array(announcedSchema).default([]),
  searches: searchesSchema,
})

const legSchema = z.object({
  name: z.string().default(''),
  reading: z.int(),
  isSummary: z.boolean().optional(),
  environment: environmentSchema.optional(),
  runner: z.string().optional(),
  incomplete: z.array(z.string()).optional(),
  layout: z.int(),
})

const fileSchema = headerSchema.extend({
  deltagate: z.literal(VERSION),
  reading: z.int().optional(),
  readings: z.array(z.record(z.string(), z.unknown())),
  shapes: z.array(caseSchema.extend({ metrics: z.array(metricSchema.omit(NUMBERS)).optional() })),
  layouts: z.array(z.array(z.int())),
  // The values are nearly all of the file, and zod would copy each one. `decodeColumn` checks them instead.
  values: z.array(z.array(z.custom<unknown[]>(Array.isArray, 'write a list of numbers'))),
  runs: z.array(
    z.object({
      id: z.int().optional(),
      attempt: z.int().optional(),
      commit: z.string(),
      time: z.string(),
      imported: runSchema.shape.imported,
      legs: z.array(legSchema).min(1),
    }),
  ),
})

export type AnnouncedSlowdown = z.infer<typeof announcedSchema>

/** One copy of one part of a branch's history. */
export interface History extends z.infer<typeof headerSchema> {
  /** How the latest run with results was read. */
  readWith: ReadWith | undefined
  runs: StoredRun[]
}

/** The error for a file that is not damaged, but needs a later release to read it. */
export class NewerVersionError extends DeltagateError {}

export function emptyHistory(kind: Part): History {
  return { ...headerSchema.parse({ kind }), readWith: undefined, runs: [] }
}

/**
 * The file's text, in pieces. Values are stored by metric and not by run, since similar numbers side by side take a
 * third less room in a zip.
 */
export function* encodeHistory({ kind, readWith, runs, ...header }: History): Generator<string> {
  const [readings, shapes, layouts] = [new Numbering(), new Numbering(), new Numbering()]
  const reading = readWith === undefined ? undefined : readings.of(readWith)
  // Runs share their lists of shapes, so few need to be turned into text.
  const layoutOf = new Map<Shape[], number>()
  const allLegs = runs.flatMap(({ legs }) => legs)
  for (const leg of allLegs) {
    readings.of(leg.readWith)
    if (layoutOf.has(leg.shapes)) continue
    layoutOf.set(leg.shapes, layouts.of(JSON.stringify(leg.shapes.map((shape) => shapes.of(JSON.stringify(shape))))))
  }
  const encodeLeg = (leg: PackedLeg): z.input<typeof legSchema> => ({
    name: leg.name || undefined,
    reading: readings.of(leg.readWith),
    isSummary: leg.isSummary,
    environment: leg.environment,
    runner: leg.runner,
    incomplete: leg.incomplete,
    layout: layoutOf.get(leg.shapes)!,
  })

  yield JSON.stringify({ deltagate: VERSION, kind, ...header, reading }).slice(0, -1)
  yield `,"readings":${readings.json},"shapes":${shapes.json},"layouts":${layouts.json},\n"runs":`
  yield JSON.stringify(runs.map((run) => ({ ...run, legs: run.legs.map(encodeLeg) })))
  yield ',\n"values":['
  for (const [layout, legs] of groupBy(allLegs, (leg) => layoutOf.get(leg.shapes))) {
    const columnAt = (_: Numbers, at: number): string =>
      JSON.stringify(legs.map(({ numbers }) => (numbers[at] === NO_VALUE ? null : numbers[at])))
    yield `${layout === 0 ? '' : ','}[\n${legs[0]!.numbers.map(columnAt).join(',\n')}]`
  }
  yield ']}\n'
}

/** Gives each distinct JSON text a number, in the order of first use. */
class Numbering {
  readonly #numbers = new Map<string, number>()

  of(text: string): number {
    if (!this.#numbers.has(text)) this.#numbers.set(text, this.#numbers.size)
    return this.#numbers.get(text)!
  }

  /** All the texts, as one JSON array. */
  get json(): string {
    return `[${[...this.#numbers.keys()].join()}]`
  }
}

/** Opens either part in any version so far. Throws a DeltagateError that says what is wrong with the file. */
export function decodeHistory(text: string, path: string): History {
  const file = validate(fileSchema, migrated(parseVersioned(text, VERSION, path), path), path)
  const { deltagate: _version, reading, readings: facts, shapes: table, layouts: lists, values, runs, ...header } = file
  const readings = facts.map(toReadWith)
  const legsByLayout = groupLegsByLayout(runs)
  const layouts = lists.map((indexes, layout) => {
    const shapes = indexes.flatMap((index) => table[index] ?? [])
    const size = shapes.reduce((sum, { metrics = [] }) => sum + metrics.length, 0)
    const legs = legsByLayout.get(layout)?.length ?? 0
    const columns = (values[layout] ?? []).map((column, at) => decodeColumn(column, path, ['values', layout, at]))
    const fits =
      shapes.length === indexes.length && columns.length === size && columns.every(({ length }) => length === legs)
    return fits ? { shapes, rows: transposed(columns, legs).values() } : undefined
  })
  const decodeLeg = ({ reading: index, layout, ...leg }: z.infer<typeof legSchema>, run: number): PackedLeg => {
    const [readWith, stored] = [readings[index], layouts[layout]]
    if (!readWith) throw new DeltagateError(`${path}: runs[${run}] does not say how it was read`)
    if (!stored) throw new DeltagateError(`${path}: runs[${run}] does not fit its layout`)
    return { ...leg, readWith, shapes: stored.shapes, numbers: stored.rows.next().value! }
  }
  return {
    ...header,
    readWith: reading === undefined ? undefined : readings[reading],
    runs: runs.map((run, index) => ({ ...run, legs: run.legs.map((leg) => decodeLeg(leg, index)) })),
  }
}

function decodeColumn(column: unknown[], path: string, at: PropertyKey[]): Numbers[] {
  if (column.every(Number.isFinite)) return column as number[]
  return column.map((value, index) => {
    if (value === null) return NO_VALUE
    return Number.isFinite(value) ? (value as number) : validate(numbersSchema, value, path, [...at, index])
  })
}

/** Parses a file's JSON. Throws a NewerVersionError if its `deltagate` field is later than `version`. */
export function parseVersioned(text: string, version: number, path: string): unknown {
  let value: { deltagate?: unknown } | null
  try {
    value = JSON.parse(text) as typeof value
  } catch {
    throw new DeltagateError(`${path} is not JSON`)
  }
  if (typeof value?.deltagate === 'number' && value.deltagate > version) {
    throw new NewerVersionError(`${path} is in version ${value.deltagate} of the format, which needs a newer deltagate`)
  }
  return value
}
