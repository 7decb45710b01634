// A leg's results in the form that a long history is kept in. Most of a case is the same in every run, so runs share
// that part, its shape, and each holds only its own numbers.
import { isTime, referenceOf, valueOf } from '../compare/values.ts'
import type { Case, Environment, Leg, Metric } from '../model/run.ts'
import type { ReadWith } from './read-with.ts'

/** How many significant digits a summary keeps. No timing repeats to six, and a tenth digit is floating-point error. */
export const DIGITS = { time: 6, other: 9 }

type NumberField = 'samples' | 'spread' | 'reference'

export type MetricShape = Omit<Metric, NumberField>

/** A case without the numbers of its metrics. */
export interface Shape extends Omit<Case, 'metrics'> {
  metrics?: MetricShape[]
}

/** What one metric measured. A lone sample is a plain number. */
export type Numbers = number | Pick<Metric, NumberField>

export const NO_VALUE: Numbers = { samples: [] }

/**
 * The results of one artifact. A leg with an empty name is a joined leg: it holds the results of one machine, and its
 * cases name their own variant and shard.
 */
export interface PackedLeg {
  name: string
  readWith: ReadWith
  /** A summary has one rounded value for each metric, and no messages or outputs. */
  isSummary?: boolean
  environment?: Environment
  runner?: string
  incomplete?: string[]
  /** One shape for each case. */
  shapes: Shape[]
  /** One entry for each metric of the first case, then for each metric of the second case, and so on. */
  numbers: Numbers[]
}

/** Packs legs so that their equal shapes are one object. A leg's commit and time are left out. */
export class Packer {
  readonly #shapes = new Map<string, Shape>()

  pack({ name, run: { environment, runner, incomplete, cases } }: Leg, readWith: ReadWith): PackedLeg {
    const shapes = cases.map((item) => this.#shared({ ...item, metrics: item.metrics?.map(withoutNumbers) }))
    const numbers = cases.flatMap(({ metrics = [] }) => metrics.map(packNumbers))
    return { name, readWith, environment, runner, incomplete, shapes, numbers }
  }

  summarize(leg: Leg, readWith: ReadWith): PackedLeg {
    const summary = summaryOf(this.pack(leg, readWith))
    return { ...summary, shapes: summary.shapes.map((shape) => this.#shared(shape)) }
  }

  #shared(shape: Shape): Shape {
    const text = JSON.stringify(shape)
    if (!this.#shapes.has(text)) this.#shapes.set(text, shape)
    return this.#shapes.get(text)!
  }
}

function packNumbers({ samples, spread, reference }: Pick<Metric, NumberField>): Numbers {
  const isLoneSample = samples.length === 1 && spread === undefined && reference === undefined
  return isLoneSample ? samples[0]! : { samples, spread, reference }
}

/**
 * A metric's numbers reduced to one value and one reference. That is all that a comparison takes from a run other than
 * its baseline.
 */
export function withoutSamples(shape: MetricShape, numbers: Numbers): Numbers {
  // Nearly all of a history is lone samples. A lone sample is its own value, except for a numerical error, whose value
  // is its magnitude.
  if (typeof numbers === 'number' && shape.tolerance === undefined) return numbers
  const metric = unpackMetric(shape, numbers)
  const reference = referenceOf(metric)
  return packNumbers({
    samples: metric.samples.length > 0 ? [valueOf(metric)] : [],
    reference: Number.isNaN(reference) ? undefined : reference,
  })
}

/** What a timeline keeps of a leg: its machine, its statuses and one value for each metric. */
export function summaryOf(leg: PackedLeg): PackedLeg {
  if (leg.isSummary) return leg
  const numbers = mapCases(leg, ({ metrics = [] }, all) => metrics.map((shape, i) => roundedValue(shape, all[i]!)))
  const shapes = mapShapes(leg.shapes, 'summary', ({ id, variant, shard, status, work, environment, metrics }) => {
    return { id, variant, shard, status, work, environment, metrics: metrics?.map(summaryShape) }
  })
  return { ...leg, isSummary: true, incomplete: undefined, shapes, numbers: numbers.flat() }
}

function summaryShape({ name, unit, better, area, tolerance, work, exact, gate }: MetricShape): MetricShape {
  // Fractional work is dropped. It was worked out from rounded figures, and so differs in every run.
  const exactWork = typeof work === 'number' && !Number.isInteger(work) ? undefined : work
  return { name, unit, better, area, tolerance, work: exactWork, exact, gate }
}

function roundedValue(shape: MetricShape, numbers: Numbers): Numbers {
  const metric = unpackMetric(shape, numbers)
  const value = metric.samples.length > 0 ? valueOf(metric) : NaN
  if (!Number.isFinite(value)) return NO_VALUE
  const digits = isTime(metric) && !metric.exact ? DIGITS.time : DIGITS.other
  return Number.isInteger(value) ? value : Number(value.toPrecision(digits))
}

const mappedShapes = new WeakMap<Shape[], Map<string, Shape[]>>()

/**
 * `shapes.map(convert)`, cached for each `key`. Runs share their lists of shapes, and a long history fits in memory
 * only if they share the converted lists too.
 */
export function mapShapes(shapes: Shape[], key: string, convert: (shape: Shape) => Shape): Shape[] {
  const byKey = mappedShapes.get(shapes) ?? mappedShapes.set(shapes, new Map()).get(shapes)!
  if (!byKey.has(key)) byKey.set(key, shapes.map(convert))
  return byKey.get(key)!
}

export function unpackMetric(shape: MetricShape, numbers: Numbers): Metric {
  return typeof numbers === 'number' ? { samples: [numbers], ...shape } : { ...numbers, ...shape }
}

export function unpackLeg(leg: PackedLeg): Leg {
  const cases = mapCases(leg, (shape, numbers) => ({
    ...shape,
    metrics: shape.metrics?.map((metric, index) => unpackMetric(metric, numbers[index]!)),
  }))
  const { name, environment, runner, incomplete } = leg
  return { name, run: { deltagate: 1, environment, runner, incomplete, cases } }
}

/** Calls `convert` with each case's shape and the numbers of its metrics. */
export function mapCases<T>(leg: PackedLeg, convert: (shape: Shape, numbers: Numbers[]) => T): T[] {
  let end = 0
  return leg.shapes.map((shape) => {
    const start = end
    end += shape.metrics?.length ?? 0
    return convert(shape, leg.numbers.slice(start, end))
  })
}

/** The leg with only some of its cases. */
export function filterCases(leg: PackedLeg, isKept: (shape: Shape, numbers: Numbers[]) => boolean): PackedLeg {
  const kept = mapCases(leg, (shape, numbers) => ({ shape, numbers })).filter(({ shape, numbers }) =>
    isKept(shape, numbers),
  )
  return { ...leg, shapes: kept.map(({ shape }) => shape), numbers: kept.flatMap(({ numbers }) => numbers) }
}

function withoutNumbers({
  samples: _samples,
  mean: _mean,
  spread: _spread,
  reference: _reference,
  ...shape
}: Metric): MetricShape {
  return shape
}
