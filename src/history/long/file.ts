// The timeline file, version 1. Every later release must open what this one writes: see docs/history-format.md.
import * as z from 'zod'
import { DeltagateError } from '../../model/error.ts'
import { caseSchema, environmentSchema, runSchema } from '../../model/run.ts'
import { validate } from '../../model/validate.ts'
import type { Numbers, PackedLeg } from '../packed.ts'
import { parseVersioned, ShapeTable } from '../stored.ts'
import type { StoredRun } from './runs.ts'

export const TIMELINE_FILE = 'timeline.json'
const VERSION = 1
const NO_VALUE: Numbers = { samples: [] }

const metricSchema = caseSchema.shape.metrics.unwrap().element.omit({ samples: true })
const legSchema = z.object({
  shard: z.string().default(''),
  environment: environmentSchema.optional(),
  runner: z.string().optional(),
  layout: z.int(),
  // These are nearly all of the file, and zod would copy each.
  values: z.custom<(number | null)[]>(
    (values) => Array.isArray(values) && values.every((value) => value === null || Number.isFinite(value)),
    'write a list of numbers',
  ),
})
const toldSchema = z.object({
  commit: z.string(),
  case: z.string(),
  variant: z.string().optional(),
  metric: z.string(),
})
const fileSchema = z.object({
  deltagate: z.literal(VERSION),
  kind: z.literal('timeline'),
  includes: z.array(z.int()),
  isWhole: z.boolean(),
  importedUntil: z.record(z.string(), z.string()),
  told: z.array(toldSchema),
  shapes: z.array(caseSchema.extend({ metrics: z.array(metricSchema).optional() })),
  layouts: z.array(z.array(z.int())),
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

export type Told = z.infer<typeof toldSchema>

export interface LongTimeline {
  /** The ids of the artifacts whose timelines went into this one, the latest first. */
  includes: number[]
  /** Whether those were all that its run could have had. */
  isWhole: boolean
  /** For each suite of another tool, the time of its last run that an import has looked at. */
  importedUntil: Record<string, string>
  /** The recent slowdowns that have been reported, by the commit of their first run. */
  told: Told[]
  runs: StoredRun[]
}

export function timelineOf(runs: StoredRun[]): LongTimeline {
  return { includes: [], isWhole: false, importedUntil: {}, told: [], runs }
}

/** The file's text, a run on each line. */
export function* encodeTimeline({ runs, ...about }: LongTimeline): Generator<string> {
  const legs = runs.flatMap((run) => run.legs)
  const lists = [...new Map(legs.map((leg) => [leg.shapes, leg])).values()]
  const table = new ShapeTable(lists)
  const layouts = new Map<string, number>()
  const layoutOf = new Map(
    lists.map(({ shapes }) => {
      const text = JSON.stringify(shapes.map((shape) => table.indexOf(shape)))
      if (!layouts.has(text)) layouts.set(text, layouts.size)
      return [shapes, layouts.get(text)!]
    }),
  )
  const encodeLeg = ({ name, environment, runner, shapes, numbers }: PackedLeg): z.input<typeof legSchema> => ({
    shard: name || undefined,
    environment,
    runner,
    layout: layoutOf.get(shapes)!,
    values: numbers.map((each) => (typeof each === 'number' ? each : null)),
  })

  const head = JSON.stringify({ deltagate: VERSION, kind: 'timeline', ...about, shapes: table.shapes })
  yield `${head.slice(0, -1)},"layouts":[${[...layouts.keys()].join()}],"runs":[`
  for (const [index, run] of runs.entries()) {
    yield `${index > 0 ? ',' : ''}\n${JSON.stringify({ ...run, legs: run.legs.map(encodeLeg) })}`
  }
  yield '\n]}\n'
}

/** Throws a DeltagateError that says what is wrong with the file. */
export function decodeTimeline(text: string, path: string): LongTimeline {
  const file = validate(fileSchema, parseVersioned(text, VERSION, path), path)
  const layouts = file.layouts.map((indexes) => {
    const shapes = indexes.flatMap((index) => file.shapes[index] ?? [])
    const size = shapes.reduce((sum, { metrics = [] }) => sum + metrics.length, 0)
    return shapes.length === indexes.length ? { shapes, size } : undefined
  })
  const runs = file.runs.map((run, index) => {
    const legs = run.legs.map(({ shard, environment, runner, layout, values }): PackedLeg => {
      const { shapes, size } = layouts[layout] ?? {}
      if (!shapes || size !== values.length) throw new DeltagateError(`${path}: runs[${index}] does not fit its layout`)
      const numbers = values.includes(null) ? values.map((value) => value ?? NO_VALUE) : (values as number[])
      return { name: shard, environment, runner, shapes, numbers }
    })
    return { ...run, legs }
  })
  const { includes, isWhole, importedUntil, told } = file
  return { includes, isWhole, importedUntil, told, runs }
}
