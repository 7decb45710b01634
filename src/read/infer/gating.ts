// Decides which measures gate, which are only shown, and which repeat another.
import { median } from 'simple-statistics'
import { parseUnit } from '../../model/units.ts'
import { CONTAINERS } from '../../words/lexicon/layout.ts'
import { LATENCIES, OVERHEADS, PROCESSOR_TIMES, SNAPSHOTS, TRAFFIC, WALL_CLOCKS } from '../../words/lexicon/measures.ts'
import { has, mentions, only } from '../../words/vocabulary.ts'
import { isBlank } from '../mapping/cells.ts'
import { type Column, numbersOf, pairsOf } from './columns.ts'
import type { Measure } from './measures.ts'

const SAME_LENGTH = 0.05
const MOST_COMPARED = 30
/** Files round their numbers, so a derived one is seldom exact. */
const ROUNDING = 0.01
const MOST_UNKNOWN = 8

/** Beside measures that have a direction, those that have none are details: only the first few near the top stay. */
export function findUnshown(all: Measure[]): Measure[] {
  const unknown = all.filter(({ better }) => !better)
  const isNearTop = ({ column, spec }: Measure): boolean =>
    column.above.length === 0 || only(column.above, CONTAINERS) || spec.unit !== undefined
  const shown = unknown.filter(isNearTop).slice(0, MOST_UNKNOWN)
  return unknown.length < all.length ? unknown.filter((measure) => !shown.includes(measure)) : []
}

/** Leaves out repeats and snapshots, and marks what must not gate. `derived` are speed-ups, ratios and changes. */
export function settleGates(all: Measure[], derived: Column[]): Measure[] {
  const isSnapshot = ({ category, column }: Measure): boolean =>
    category === 'size' && mentions(column.words, SNAPSHOTS)
  const hasPeak = all.some((measure) => measure.category === 'size' && !isSnapshot(measure))
  const measures = all.filter(
    (measure) =>
      !(hasPeak && isSnapshot(measure)) &&
      !derived.slice(0, MOST_COMPARED).some((column) => column !== measure.column && isCopy(measure.column, column)),
  )
  demoteIncidentalTimes(measures)
  demoteTraffic(measures)

  const kept: Measure[] = []
  for (const measure of measures.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const relations = kept.slice(-MOST_COMPARED).map((other) => relationOf(measure, other))
    if (relations.includes('same')) continue
    if (relations.includes('inverse')) measure.spec.gate = false
    kept.push(measure)
  }
  return measures.filter((measure) => kept.includes(measure))
}

/** How long a test took is no benchmark. */
export function demoteTestDurations(measures: Measure[], isTestSuite: boolean): void {
  for (const { category, subject, statistic, spec } of measures) {
    const isDuration = subject.includes('duration') || (isTestSuite && /^(?:elapsed)?$/.test(subject.join()))
    if (category === 'time' && isDuration && subject.length <= 2 && /plain|total/.test(statistic)) spec.gate = false
  }
}

export function gates({ better, spec }: Measure): boolean {
  return (better !== undefined || spec.unit !== undefined || spec.name !== undefined) && spec.gate !== false
}

function demoteIncidentalTimes(measures: Measure[]): void {
  const timings = (): Measure[] => measures.filter((measure) => /time|rate/.test(measure.category) && gates(measure))
  /** Demotes those that match, as long as `needed` other timings gate for the same records. */
  const demote = (matches: (measure: Measure) => boolean, needed: number): void => {
    const matching = timings().filter((measure) => measure.category === 'time' && matches(measure))
    const others = timings()
      .filter((measure) => !matching.includes(measure))
      .slice(0, MOST_COMPARED)
    for (const measure of matching) {
      if (others.filter((other) => covers(other, measure)).length >= needed) measure.spec.gate = false
    }
  }
  const isClock = ({ subject }: Measure): boolean => mentions(subject, WALL_CLOCKS)
  demote(({ subject }) => has(subject, OVERHEADS) && !has(subject, LATENCIES), 1)
  if (timings().some(isClock)) demote(({ subject }) => mentions(subject, PROCESSOR_TIMES), 1)
  demote(({ subject }) => mentions(subject, WALL_CLOCKS) && !subject.includes('real'), 1)
  const hasAverage = timings().some(({ statistic }) => /samples|median|mean/.test(statistic))
  const hasRate = timings().some(({ category }) => category === 'rate')
  const isDuration = ({ statistic, subject }: Measure): boolean =>
    statistic === 'plain' && subject.join() === 'duration'
  demote(({ statistic }) => statistic === 'total', hasAverage || hasRate ? 1 : 2)
  demote((measure) => isDuration(measure) && (hasAverage || isFixedLength(measure)), 1)
  demote(isDuration, 2)
}

/** A load test runs for as long as it was told to, so most of its records last about equally long. */
function isFixedLength({ column }: Measure): boolean {
  const durations = numbersOf(column)
  if (durations.length === 0) return false
  const usual = median(durations)
  return durations.filter((duration) => Math.abs(duration / usual - 1) < SAME_LENGTH).length > durations.length / 2
}

/** In a run of fixed length, a faster program moves more bytes. */
function demoteTraffic(measures: Measure[]): void {
  if (!measures.some(({ category }) => category === 'rate')) return
  for (const { category, column, spec } of measures) {
    if (category === 'size' && mentions(column.words, TRAFFIC)) spec.gate = false
  }
}

/** Whether `a` has a value in most of the records where `b` has one. Some may have failed. */
function covers(a: Measure, b: Measure): boolean {
  const filled = ({ column }: Measure): number => column.cells.filter((cell) => !isBlank(cell)).length
  return filled(a) > filled(b) / 2
}

/** Of two that say the same, the one that gates, then the one nearer the top, then the time stays. */
function rankOf(measure: Measure): number {
  return (
    (gates(measure) ? 0 : 100) + 10 * Math.min(measure.column.above.length, 1) + (measure.category === 'time' ? 0 : 1)
  )
}

/** `same`: one is the other in another unit. `inverse`: a rate, and the time for a fixed amount of work. */
function relationOf(a: Measure, b: Measure): 'same' | 'inverse' | undefined {
  if (!a.better || !b.better || a.category === 'score' || b.category === 'score') return undefined

  const isInverse = a.better !== b.better
  const pairs = pairsOf(a.column, b.column).filter(([x, y]) => x !== 0 && y !== 0)
  const factors = pairs.map(([x, y]) => (isInverse ? x * y : x / y))
  const [first] = factors
  if (first === undefined || pairs.length < pairsOf(a.column, a.column).length * 0.9) return undefined
  if (!factors.every((factor) => Math.abs(factor / first - 1) < ROUNDING)) return undefined
  const [scaleA, scaleB] = [a, b].map(({ unit }) => parseUnit(unit ?? '').factor) as [number, number]
  const varies = pairs.length >= 3 && pairs.some(([x]) => Math.abs(x / pairs[0]![0] - 1) > 10 * ROUNDING)
  // With few records, two unrelated numbers can multiply to about one.
  const isReciprocal =
    Math.abs(first * scaleA * scaleB - 1) < ROUNDING / 5 && a.column.above.join() === b.column.above.join()
  if (isInverse) return varies || isReciprocal ? 'inverse' : undefined
  const isExact = factors.every((factor) => Math.abs((factor * scaleA) / scaleB - 1) < 1e-6)
  return a.category === b.category && isExact && (varies || a.subject.join() === b.subject.join()) ? 'same' : undefined
}

/** A `score` that mostly equals the speed-up is the speed-up. */
function isCopy(column: Column, original: Column): boolean {
  const pairs = pairsOf(column, original).filter(([x]) => !Number.isInteger(x))
  return pairs.length > 0 && pairs.filter(([x, y]) => x === y).length > pairs.length / 2
}
