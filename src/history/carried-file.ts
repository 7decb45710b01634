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
  type Shape,
  unpackMetric,
} from './packed.ts'
import { CaseSet, Timeline, type TimelineRun } from './timeline.ts'

export const HISTORY_FILE = 'history.json'
const VERSION = 1
const END_OF_RUNS = ']}'

const metricSchema = caseSchema.shape.metrics.unwrap().element
const NUMBERS = { samples: true, spread: true, reference: true } as const
const shapeSchema = caseSchema.extend({ metrics: z.array(metricSchema.omit(NUMBERS)).optional() })
const numbersSchema = z.union([z.number(), metricSchema.pick(NUMBERS)])

/** The cases are nearly all of the file, and zod would copy each. `decodeLeg` checks them. */
const legSchema = z.object({ name: z.string(), environment: environmentSchema.optional(), cases: z.array(z.unknown()) })

const fileSchema = z.object({
  deltagate: z.literal(VERSION),
  readWith: z.record(z.string(), z.unknown()),
  unreadable: z.array(z.int()),
  shapes: z.array(shapeSchema),
  runs: z.array(
    z.object({ id: z.int(), attempt: z.int(), commit: z.string(), time: z.string(), legs: z.array(legSchema) }),
  ),
})

type StoredLeg = z.infer<typeof legSchema>

/** This version holds only runs that a workflow run measured, under its id and attempt. */
export interface CarriedRun extends TimelineRun {
  id: number
  attempt: number
}

export interface CarriedHistory {
  /** What the results were read with. Read in another way, they may give other cases. */
  readWith: Record<string, unknown>
  /** Runs whose results could not be read, and need not be fetched again. */
  unreadable: number[]
  timeline: Timeline<CarriedRun>
}

/** The file's text, a run at a time. */
export function* encodeHistory({ readWith, unreadable, timeline }: CarriedHistory): Generator<string> {
  const table = new ShapeTable(timeline.runs.flatMap(({ legs }) => legs))
  const newer = new CaseSet()
  const encodeLeg = (leg: PackedLeg): StoredLeg => {
    const cases = mapCases(leg, (shape, numbers) => {
      // Only a case's newest measurement can be a baseline, and only a baseline's samples are used.
      const kept = newer.has(leg.name, shape) ? numbers.map((each, i) => summarize(shape.metrics![i]!, each)) : numbers
      // A list built by spreading keeps room to grow, which is costly in this many short lists.
      return kept.toSpliced(0, 0, table.indexOf(shape))
    })
    newer.add(leg.name, leg.shapes)
    return { name: leg.name, environment: leg.environment, cases }
  }

  const withoutRuns = JSON.stringify({ deltagate: VERSION, readWith, unreadable, shapes: table.shapes, runs: [] })
  yield withoutRuns.slice(0, -END_OF_RUNS.length)
  for (const [index, { id, attempt, commit, time, legs }] of timeline.runs.entries()) {
    if (index > 0) yield ','
    yield JSON.stringify({ id, attempt, commit, time, legs: legs.map(encodeLeg) })
  }
  yield END_OF_RUNS
}

/** Throws a DeltagateError that says what is wrong with the file. */
export function decodeHistory(bytes: Uint8Array): CarriedHistory {
  const { readWith, unreadable, shapes, runs } = validate(fileSchema, parseKnownVersion(bytes), HISTORY_FILE)
  const decoded = runs.map((run, r) => ({
    ...run,
    legs: run.legs.map((leg, l) => decodeLeg(leg, shapes, ['runs', r, 'legs', l, 'cases'])),
  }))
  return { readWith, unreadable, timeline: new Timeline(decoded) }
}

/** Each distinct shape of the legs once, in the order of first use. */
class ShapeTable {
  readonly shapes: Shape[] = []
  readonly #indexes = new Map<Shape, number>()

  constructor(legs: PackedLeg[]) {
    const byText = new Map<string, number>()
    for (const leg of legs) {
      // Runs share most of their shapes, so few need to be turned into text.
      for (const shape of leg.shapes.filter((each) => !this.#indexes.has(each))) {
        const text = JSON.stringify(shape)
        if (!byText.has(text)) byText.set(text, this.shapes.push(shape) - 1)
        this.#indexes.set(shape, byText.get(text)!)
      }
    }
  }

  indexOf(shape: Shape): number {
    return this.#indexes.get(shape)!
  }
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
function decodeLeg({ name, environment, cases }: StoredLeg, table: Shape[], at: PropertyKey[]): PackedLeg {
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
  return { name, environment, shapes, numbers }
}

function parseKnownVersion(bytes: Uint8Array): unknown {
  let value: { deltagate?: unknown } | null
  try {
    value = JSON.parse(new TextDecoder().decode(bytes)) as typeof value
  } catch {
    throw new DeltagateError(`${HISTORY_FILE} is not JSON`)
  }
  if (typeof value?.deltagate === 'number' && value.deltagate > VERSION) {
    throw new DeltagateError(`it is in version ${value.deltagate} of the format, which needs a newer deltagate`)
  }
  return value
}
