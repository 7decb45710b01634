// Carries stored results over from one way of reading to another. One run that was read in both ways shows what became
// of each case and metric, since the same measurement gives the same number whatever it is called.
import { outputsOf, valueOf } from '../compare/values.ts'
import { groupBy } from '../model/collections.ts'
import { type Case, keyOfCase, listOf, type Metric } from '../model/run.ts'
import { DIGITS, NO_VALUE, type Numbers, type PackedLeg, type Shape, unpackLeg } from './packed.ts'

/** What a metric is called in the new reading, and what its stored numbers are multiplied by. */
interface Conversion extends Pick<Metric, 'name' | 'unit'> {
  factor: number
}

/** What became of a case. A metric without a conversion does not line up. */
interface Successor extends Pick<Case, 'id' | 'variant'> {
  metrics: Map<string, Conversion | undefined>
}

/**
 * How to translate one list of shapes: the new shapes, and for each new number the index of the stored number and the
 * factor on it.
 */
interface TranslationPlan {
  shapes: Shape[]
  sources: { index: number; factor: number }[]
}

export class Translation {
  /** The ids of the cases in which the new reading no longer finds something that gates. */
  readonly lost: string[] = []
  /** The names of the metrics to which the new reading gives another value. */
  readonly changed = new Set<string>()
  /** Whether the old reading gives all that the new one does, under the same names. Then reading again adds nothing. */
  readonly isComplete: boolean
  readonly #successors = new Map<string, Successor | undefined>()
  /**
   * The plans by list of shapes: one map without `keepsAll`, and one with it. Runs share their lists, so each plan is
   * worked out once.
   */
  readonly #plans = [new Map<Shape[], TranslationPlan>(), new Map<Shape[], TranslationPlan>()]

  /** `before` and `after` are the same legs of one run, in the old reading and in the new. */
  constructor(before: PackedLeg[], after: PackedLeg[]) {
    const [olds, news] = [unpackCases(before), unpackCases(after)]
    const pairs = counterparts(olds, news, keyOfCase, ({ metrics = [] }) => metrics.flatMap(marksOf))
    for (const old of olds) this.#successors.set(keyOfCase(old), this.#follow(old, pairs.get(old)))
    this.isComplete = [...pairs].filter(([old, now]) => givesAllOf(old, now)).length === news.length
  }

  /**
   * The leg as the new reading would give it. Cases and metrics that do not line up are left out, unless `keepsAll` is
   * set. Then they stay, and a metric whose name has another meaning in the new reading is renamed.
   */
  apply(leg: PackedLeg, keepsAll: boolean): PackedLeg {
    const plans = this.#plans[Number(keepsAll)]!
    if (!plans.has(leg.shapes)) plans.set(leg.shapes, this.#plan(leg.shapes, keepsAll))
    const { shapes, sources } = plans.get(leg.shapes)!
    return { ...leg, shapes, numbers: sources.map(({ index, factor }) => scaledNumbers(leg.numbers[index]!, factor)) }
  }

  #follow({ id, status, metrics: olds = [] }: Case, now: Case | undefined): Successor | undefined {
    const pairs = counterparts(olds, now?.metrics ?? [], ({ name }) => name, marksOf)
    const isLost = (old: Metric): boolean => !pairs.has(old) && old.better !== undefined && old.gate !== false
    if (olds.some(isLost) || (status && !now)) this.lost.push(id)

    const metrics: Successor['metrics'] = new Map(olds.map(({ name }) => [name, undefined]))
    for (const [old, metric] of pairs) {
      // A run without a value shows nothing about what the metric means.
      if (old.samples.length + metric.samples.length === 0) {
        metrics.delete(old.name)
        continue
      }
      const factor = factorBetween(old, metric)
      if (factor) metrics.set(old.name, { name: metric.name, unit: metric.unit, factor })
      else this.changed.add(old.name)
    }
    return now && { id: now.id, variant: now.variant, metrics }
  }

  /**
   * Plans the translation of a list of shapes. A case or metric that the twice-read run lacks keeps its name, unless a
   * metric of that name changed its meaning in another case.
   */
  #plan(shapes: Shape[], keepsAll: boolean): TranslationPlan {
    const plan: TranslationPlan = { shapes: [], sources: [] }
    let end = 0
    for (const shape of shapes) {
      const start = end
      end += shape.metrics?.length ?? 0
      const successor = this.#successors.get(keyOfCase(shape))
      const isGone = !successor && this.#successors.has(keyOfCase(shape))
      if (isGone && !keepsAll) continue
      const metrics = shape.metrics?.flatMap((metric, index) => {
        const unseen = !isGone && this.changed.has(metric.name) ? undefined : { ...metric, factor: 1 }
        const asItWas = { ...metric, ...(!unseen && { name: `${metric.name} (as it was read)` }), factor: 1 }
        const learned = successor?.metrics.has(metric.name) ? successor.metrics.get(metric.name) : unseen
        const conversion = learned ?? (keepsAll && asItWas)
        if (!conversion) return []
        plan.sources.push({ index: start + index, factor: conversion.factor })
        return { ...metric, name: conversion.name, unit: conversion.unit }
      })
      const { id, variant } = successor ?? shape
      plan.shapes.push({ ...shape, id, variant, metrics })
    }
    return plan
  }
}

/** Pairs items by name. The rest are paired by a mark, such as a value, that exactly one item on each side has. */
function counterparts<T>(olds: T[], news: T[], nameOf: (item: T) => string, marks: (item: T) => string[]): Map<T, T> {
  const unpaired = new Map(news.map((item) => [nameOf(item), item]))
  const pairs = new Map<T, T>()
  const pair = (old: T, now: T): void => {
    if (!pairs.has(old) && unpaired.delete(nameOf(now))) pairs.set(old, now)
  }
  for (const old of olds) if (unpaired.has(nameOf(old))) pair(old, unpaired.get(nameOf(old))!)

  const byMark = (items: T[]): Map<string, { mark: string; item: T }[]> =>
    groupBy(
      items.flatMap((item) => [...new Set(marks(item))].map((mark) => ({ mark, item }))),
      ({ mark }) => mark,
    )
  const candidates = byMark([...unpaired.values()])
  for (const [mark, holders] of byMark(olds.filter((old) => !pairs.has(old)))) {
    const others = candidates.get(mark) ?? []
    if (holders.length === 1 && others.length === 1) pair(holders[0]!.item, others[0]!.item)
  }
  return pairs
}

/**
 * A metric's mark: its value and unit. The value is rounded, so that a summary has the same marks as the leg that it
 * was made from.
 */
function marksOf(metric: Metric): string[] {
  if (metric.samples.length === 0) return []
  const value = valueOf(metric)
  return [`${Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS.time))} ${metric.unit}`]
}

/**
 * The factor between two readings of one metric: 1 for the same value, a power of 1,000 for a corrected unit, and
 * otherwise undefined.
 */
function factorBetween(old: Metric, now: Metric): number | undefined {
  if (old.samples.length === 0 || now.samples.length === 0) return undefined
  const ratio = valueOf(now) === valueOf(old) ? 1 : valueOf(now) / valueOf(old)
  const factor = 1000 ** Math.round(Math.log10(ratio) / 3)
  return Math.abs(ratio / factor - 1) < 10 ** (1 - DIGITS.time) ? factor : undefined
}

/** Whether the old reading of a case gives everything that the new reading does, under the same names. */
function givesAllOf(old: Case, now: Case): boolean {
  const outcomeOf = (item: Case): string => JSON.stringify([keyOfCase(item), item.status, item.work, outputsOf(item)])
  const valuesOf = ({ metrics = [] }: Case): string[] =>
    metrics.flatMap((metric) => marksOf(metric).map((mark) => `${metric.name} ${mark}`))
  const had = new Set(valuesOf(old))
  return outcomeOf(old) === outcomeOf(now) && valuesOf(now).every((value) => had.has(value))
}

function scaledNumbers(numbers: Numbers, factor: number): Numbers {
  if (factor === 1 || numbers === NO_VALUE) return numbers
  if (typeof numbers === 'number') return numbers * factor
  const { samples, spread, reference } = numbers
  const scale = (values: number[]): number[] => values.map((value) => value * factor)
  return {
    samples: scale(samples),
    spread: spread && spread * factor,
    reference: reference && scale(listOf(reference)),
  }
}

function unpackCases(legs: PackedLeg[]): Case[] {
  return legs.flatMap((leg) => unpackLeg(leg).run.cases)
}
