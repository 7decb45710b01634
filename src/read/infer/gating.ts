// Decides which measures gate, which are only shown, and which repeat another.
import { max, min } from 'simple-statistics'
import { parseUnit } from '../../model/units.ts'
import { CONTAINERS } from '../../words/lexicon/layout.ts'
import { LATENCIES, OVERHEADS, PROCESSOR_TIMES, SNAPSHOTS, TRAFFIC, WALL_CLOCKS } from '../../words/lexicon/measures.ts'
import { has, mentions, only } from '../../words/vocabulary.ts'
import { isBlank } from '../mapping/cells.ts'
import { numbersOf, pairsOf } from './columns.ts'
import type { Category, Measure } from './measures.ts'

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

type Test = (measure: Measure) => boolean
const isTiming: Test = ({ category }) => category === 'time' || category === 'rate'
const isRate: Test = ({ category }) => category === 'rate'
const isAverage: Test = (measure) => isTiming(measure) && /samples|median|mean/.test(measure.statistic)
const isWholeRun: Test = ({ statistic, subject }) =>
  statistic === 'total' || (statistic === 'plain' && subject.join() === 'duration')
/** A load test lasts as long as it was told to. */
const isFixedLength: Test = (measure) => {
  const numbers = numbersOf(measure.column)
  return isWholeRun(measure) && numbers.length > 1 && max(numbers) / min(numbers) < 1 + 5 * ROUNDING
}
const isWallClock: Test = ({ subject }) => mentions(subject, WALL_CLOCKS)

/** What does not gate, as long as the same records have so many better measures that do. */
const SHOWN_ONLY: [category: Category, matches: Test, isBetter: Test, needed: number][] = [
  ['time', ({ subject }) => has(subject, OVERHEADS) && !has(subject, LATENCIES), isTiming, 1],
  ['time', ({ subject }) => mentions(subject, PROCESSOR_TIMES), isWallClock, 1],
  ['time', (measure) => isWallClock(measure) && !measure.subject.includes('real'), isTiming, 1],
  ['time', (measure) => measure.statistic === 'total' || isFixedLength(measure), isRate, 1],
  ['time', isWholeRun, isAverage, 1],
  ['time', isWholeRun, isTiming, 2],
  // In a run of fixed length, a faster program moves more bytes.
  ['size', ({ column }) => mentions(column.words, TRAFFIC), isRate, 1],
  ['size', ({ column }) => mentions(column.words, SNAPSHOTS), ({ category }) => category === 'size', 1],
]

/** Marks what must not gate, and leaves out what repeats another measure. */
export function settleGates(measures: Measure[]): Measure[] {
  for (const [category, matches, isBetter, needed] of SHOWN_ONLY) {
    const matching = measures.filter((measure) => measure.category === category && matches(measure))
    const others = measures
      .filter((other) => gates(other) && isBetter(other) && !matching.includes(other))
      .slice(0, MOST_COMPARED)
    for (const measure of matching) {
      if (others.filter((other) => covers(other, measure)).length >= needed) measure.spec.gate = false
    }
  }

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
