// A leg's results in the form that a long history is kept in. Most of a case is the same in every run, so runs share
// that part, its shape, and each holds only its own numbers.
import type { Case, Environment, Leg, Metric } from '../model/run.ts'

type NumberField = 'samples' | 'spread' | 'reference'

export type MetricShape = Omit<Metric, NumberField>

/** A case without the numbers of its metrics. */
export interface Shape extends Omit<Case, 'metrics'> {
  metrics?: MetricShape[]
}

/** What one metric measured. A lone sample is a plain number. */
export type Numbers = number | Pick<Metric, NumberField>

/** Everything that decided what a leg's files were read as. Read in another way, they may give other cases. */
export type ReadWith = Record<string, unknown>

export interface PackedLeg {
  name: string
  environment: Environment | undefined
  runner?: string
  incomplete?: string[]
  /** Set when it was not read in the way of the history that holds it. */
  readWith?: ReadWith
  /** One for each case. */
  shapes: Shape[]
  /** One for each metric of the first case, then of the second, and so on. */
  numbers: Numbers[]
}

/** Packs legs so that their equal shapes are one object. A leg's commit and time are left out. */
export class Packer {
  readonly #shapes = new Map<string, Shape>()

  pack({ name, run: { environment, runner, incomplete, cases } }: Leg): PackedLeg {
    const shapes = cases.map((item) => this.#shapeOf(item))
    const numbers = cases.flatMap(({ metrics = [] }) => metrics.map(packNumbers))
    return { name, environment, runner, incomplete, shapes, numbers }
  }

  #shapeOf(item: Case): Shape {
    const shape = { ...item, metrics: item.metrics?.map(withoutNumbers) }
    const text = JSON.stringify(shape)
    if (!this.#shapes.has(text)) this.#shapes.set(text, shape)
    return this.#shapes.get(text)!
  }
}

export function packNumbers({ samples, spread, reference }: Pick<Metric, NumberField>): Numbers {
  const isLoneSample = samples.length === 1 && spread === undefined && reference === undefined
  return isLoneSample ? samples[0]! : { samples, spread, reference }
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
