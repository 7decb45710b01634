// The carried history file. Every later release must open what this one writes: see docs/history-format.md.
import * as z from 'zod'
import { referenceOf, valueOf } from '../../compare/values.ts'
import { DeltagateError } from '../../model/error.ts'
import { type Case, caseKey, caseSchema, environmentSchema, type Metric } from '../../model/run.ts'
import { validate } from '../../model/validate.ts'
import type { MeasuredRun } from './window.ts'

export const HISTORY_FILE = 'history.json'
const VERSION = 1

const metricSchema = caseSchema.shape.metrics.unwrap().element
const NUMBERS = { samples: true, spread: true, reference: true } as const
const shapeSchema = caseSchema.extend({ metrics: z.array(metricSchema.omit(NUMBERS)).optional() })
const numbersSchema = z.union([z.number(), metricSchema.pick(NUMBERS)])

const fileSchema = z.object({
  deltagate: z.literal(VERSION),
  readWith: z.record(z.string(), z.unknown()),
  unreadable: z.array(z.int()),
  shapes: z.array(shapeSchema),
  runs: z.array(
    z.object({
      id: z.int(),
      attempt: z.int(),
      commit: z.string(),
      time: z.string(),
      legs: z.array(
        z.object({
          name: z.string(),
          environment: environmentSchema.optional(),
          cases: z.array(z.tuple([z.int()], numbersSchema)),
        }),
      ),
    }),
  ),
})

type Shape = z.infer<typeof shapeSchema>
type Numbers = z.infer<typeof numbersSchema>
type PackedCase = [shape: number, ...metrics: Numbers[]]

export interface CarriedHistory {
  /** What the results were read with. Read in another way, they may give other cases. */
  readWith: Record<string, unknown>
  /** Runs whose results could not be read, and need not be fetched again. */
  unreadable: number[]
  /** Newest first. */
  runs: MeasuredRun[]
}

export function encodeHistory({ readWith, unreadable, runs }: CarriedHistory): string {
  const shapeIndexes = new Map<string, number>()
  const seen = new Set<string>()
  const pack = (leg: string, item: Case): PackedCase => {
    const shape = JSON.stringify({ ...item, metrics: item.metrics?.map(withoutNumbers) })
    if (!shapeIndexes.has(shape)) shapeIndexes.set(shape, shapeIndexes.size)
    // Only a case's newest measurement can be a baseline, and only a baseline's samples are used.
    const isNewest = seen.size < seen.add(caseKey(caseKey(item.id, item.variant), leg)).size
    return [shapeIndexes.get(shape)!, ...(item.metrics ?? []).map((metric) => numbersOf(metric, isNewest))]
  }
  const packed = runs.map(({ legs, ...run }) => ({
    ...run,
    legs: legs.map(({ name, run: { environment, cases } }) => ({
      name,
      environment,
      cases: cases.map((item) => pack(name, item)),
    })),
  }))
  const shapes = Array.from(shapeIndexes.keys(), (shape) => JSON.parse(shape) as Shape)
  return JSON.stringify({ deltagate: VERSION, readWith, unreadable, shapes, runs: packed })
}

/** Throws a DeltagateError that says what is wrong with the file. */
export function decodeHistory(bytes: Uint8Array): CarriedHistory {
  const { readWith, unreadable, shapes, runs } = validate(fileSchema, parseKnownVersion(bytes), HISTORY_FILE)
  const unpack = ([index, ...numbers]: PackedCase): Case => {
    const shape = shapes[index]
    if (!shape || (shape.metrics?.length ?? 0) !== numbers.length) {
      throw new DeltagateError(`${HISTORY_FILE} has a case that does not fit its shape`)
    }
    const metrics = shape.metrics?.map((metric, i): Metric => {
      const values = numbers[i]!
      return typeof values === 'number' ? { ...metric, samples: [values] } : { ...metric, ...values }
    })
    return { ...shape, metrics }
  }
  return {
    readWith,
    unreadable,
    runs: runs.map(({ legs, ...run }) => ({
      ...run,
      legs: legs.map(({ name, environment, cases }) => ({
        name,
        run: { deltagate: 1, environment, cases: cases.map(unpack) },
      })),
    })),
  }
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

function withoutNumbers({ samples: _samples, spread: _spread, reference: _reference, ...shape }: Metric): object {
  return shape
}

function numbersOf(metric: Metric, keepSamples: boolean): Numbers {
  const { samples, spread, reference } = keepSamples ? metric : summarized(metric)
  return samples.length === 1 && spread === undefined && reference === undefined
    ? samples[0]!
    : { samples, spread, reference }
}

function summarized(metric: Metric): Pick<Metric, keyof typeof NUMBERS> {
  const reference = referenceOf(metric)
  return {
    samples: metric.samples.length > 0 ? [valueOf(metric)] : [],
    reference: Number.isNaN(reference) ? undefined : reference,
  }
}
