// The carried history file, version 1. Every later release must open what this one writes: see docs/history-format.md.
import * as z from 'zod'
import { referenceOf, valueOf } from '../compare/values.ts'
import { DeltagateError } from '../model/error.ts'
import { caseSchema, environmentSchema } from '../model/run.ts'
import { validate } from '../model/validate.ts'
import {
  mapCases,
  type MetricShape,
  type Numbers,
  type PackedLeg,
  packNumbers,
  type ReadWith,
  type Shape,
  unpackMetric,
} from './packed.ts'
import { parseVersioned, ShapeTable } from './stored.ts'
import { Coverage, MOST_RUNS, Timeline, type TimelineRun } from './timeline.ts'

export const HISTORY_FILE = 'history.json'
const VERSION = 1
const END_OF_RUNS = ']}'
/** The default of the `history` input. */
const USUAL_WINDOW = 30

const metricSchema = caseSchema.shape.metrics.unwrap().element
const NUMBERS = { samples: true, spread: true, reference: true } as const
const shapeSchema = caseSchema.extend({ metrics: z.array(metricSchema.omit(NUMBERS)).optional() })
const numbersSchema = z.union([z.number(), metricSchema.pick(NUMBERS)])

/** The cases are nearly all of the file, and zod would copy each. `decodeLeg` checks them. */
const legSchema = z.object({
  name: z.string(),
  environment: environmentSchema.optional(),
  runner: z.string().optional(),
  incomplete: z.array(z.string()).optional(),
  cases: z.array(z.unknown()),
})
const readWithSchema = z.record(z.string(), z.unknown())

const runSchema = z.object({
  id: z.int(),
  attempt: z.int(),
  commit: z.string(),
  time: z.string(),
  legs: z.array(legSchema),
  otherLegs: z.array(legSchema.extend({ readWith: z.int() })).default([]),
})

const fileSchema = z.object({
  deltagate: z.literal(VERSION),
  readWith: readWithSchema,
  otherReadWith: z.array(readWithSchema).default([]),
  window: z.int().min(1).max(MOST_RUNS).optional(),
  includes: z.array(z.int()).optional(),
  unreadable: z.array(z.int()),
  shapes: z.array(shapeSchema),
  runs: z.array(runSchema),
})

type StoredLeg = z.infer<typeof legSchema>

/** This version holds only runs that a workflow run measured, under its id and attempt. */
export interface CarriedRun extends TimelineRun {
  id: number
  attempt: number
}

export interface CarriedHistory {
  /** What its legs were read with, unless they say otherwise. */
  readWith: ReadWith
  /** How many runs of each variant it keeps whole. */
  window: number
  /** The runs whose carried histories went into this one. Undefined when the file does not say. */
  includes: number[] | undefined
  /** Runs whose results could not be read, and need not be fetched again. */
  unreadable: number[]
  timeline: Timeline<CarriedRun>
}

/** The file's text, a run at a time. */
export function* encodeHistory({ timeline, ...about }: CarriedHistory): Generator<string> {
  const allLegs = timeline.runs.flatMap(({ legs }) => legs)
  const table = new ShapeTable(allLegs)
  const otherReadWith = [...new Set(allLegs.flatMap(({ readWith }) => readWith ?? []))]
  const newerByReading = new Map([undefined, ...otherReadWith].map((readWith) => [readWith, new Coverage()]))
  const encodeLeg = (leg: PackedLeg): StoredLeg => {
    const { name, environment, runner, incomplete } = leg
    const newer = newerByReading.get(leg.readWith)!
    const cases = mapCases(leg, (shape, numbers) => {
      // Only a metric's newest measurement can be a baseline, and only a baseline's samples are used.
      const kept = newer.lacks(name, shape, numbers)
        ? numbers
        : numbers.map((each, i) => summarize(shape.metrics![i]!, each))
      // A list built by spreading keeps room to grow, which is costly in this many short lists.
      return kept.toSpliced(0, 0, table.indexOf(shape))
    })
    newer.add(leg)
    return { name, environment, runner, incomplete, cases }
  }

  const withoutRuns = JSON.stringify({ deltagate: VERSION, ...about, otherReadWith, shapes: table.shapes, runs: [] })
  yield withoutRuns.slice(0, -END_OF_RUNS.length)
  for (const [index, { id, attempt, commit, time, legs: all }] of timeline.runs.entries()) {
    const legs = all.filter(({ readWith }) => !readWith).map(encodeLeg)
    const others = all.flatMap((leg) =>
      leg.readWith ? { readWith: otherReadWith.indexOf(leg.readWith), ...encodeLeg(leg) } : [],
    )
    if (index > 0) yield ','
    yield JSON.stringify({ id, attempt, commit, time, legs, ...(others.length > 0 && { otherLegs: others }) })
  }
  yield END_OF_RUNS
}

/** Throws a DeltagateError that says what is wrong with the file. */
export function decodeHistory(bytes: Uint8Array): CarriedHistory {
  const file = validate(
    fileSchema,
    parseVersioned(new TextDecoder().decode(bytes), VERSION, HISTORY_FILE),
    HISTORY_FILE,
  )
  const runs = file.runs.map(({ legs, otherLegs, ...run }, r) => {
    const own = legs.map((leg, l) => decodeLeg(leg, file.shapes, ['runs', r, 'legs', l, 'cases']))
    const others = otherLegs.map((leg, l) => {
      const readWith = file.otherReadWith[leg.readWith]
      if (!readWith) throw new DeltagateError(`${HISTORY_FILE} has a leg that does not say how it was read`)
      return { ...decodeLeg(leg, file.shapes, ['runs', r, 'otherLegs', l, 'cases']), readWith }
    })
    return { ...run, legs: [...own, ...others] }
  })
  const { readWith, includes, unreadable, window = windowOf(runs) } = file
  return { readWith, window, includes, unreadable, timeline: new Timeline(runs) }
}

/** For a file that does not state it. Beyond its window, such a file repeats no case of a newer run. */
function windowOf(runs: CarriedRun[]): number {
  const newer = new Coverage()
  const wholeRuns = new Map<string, number>()
  for (const leg of runs.flatMap(({ legs }) => legs)) {
    const repeats = leg.shapes.some((shape) => newer.hasCase(leg.name, shape))
    if (repeats) wholeRuns.set(leg.name, (wholeRuns.get(leg.name) ?? 1) + 1)
    newer.add(leg)
  }
  return Math.min(MOST_RUNS, Math.max(USUAL_WINDOW, ...wholeRuns.values()))
}

/** The one value and the one reference that a comparison takes from an older run. */
function summarize(shape: MetricShape, numbers: Numbers): Numbers {
  // Nearly all of a history is lone samples, and only a numerical error has another value than its sample.
  if (typeof numbers === 'number' && shape.tolerance === undefined) return numbers
  const metric = unpackMetric(shape, numbers)
  const reference = referenceOf(metric)
  return packNumbers({
    samples: metric.samples.length > 0 ? [valueOf(metric)] : [],
    reference: Number.isNaN(reference) ? undefined : reference,
  })
}

/** A stored case is the index of its shape, then the numbers of each metric. `at` is where the cases are in the file. */
function decodeLeg(
  { name, environment, runner, incomplete, cases }: StoredLeg,
  table: Shape[],
  at: PropertyKey[],
): PackedLeg {
  const numbers: Numbers[] = []
  const shapes = cases.map((stored, position) => {
    const fields: unknown[] = Array.isArray(stored) ? stored : []
    const shape = typeof fields[0] === 'number' ? table[fields[0]] : undefined
    if (!shape || (shape.metrics?.length ?? 0) !== fields.length - 1) {
      throw new DeltagateError(`${HISTORY_FILE} has a case that does not fit its shape`)
    }
    for (let i = 1; i < fields.length; i++) {
      const field = fields[i]
      const isLoneSample = typeof field === 'number' && Number.isFinite(field)
      numbers.push(isLoneSample ? field : validate(numbersSchema, field, HISTORY_FILE, [...at, position, i]))
    }
    return shape
  })
  return { name, environment, runner, incomplete, shapes, numbers }
}
