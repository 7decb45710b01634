// Decides which measures gate, and which are only shown.
import type { MetricMapping } from '../../model/mapping.ts'
import { parseUnit } from '../../model/units.ts'
import { LATENCIES, OVERHEADS, PROCESSOR_TIMES, SNAPSHOTS, TRAFFIC, WALL_CLOCKS } from '../../words/lexicon/measures.ts'
import { has, mentions } from '../../words/vocabulary.ts'
import { isBlank } from '../mapping/cells.ts'
import { pairsOf } from './columns.ts'
import { type Category, type Measure, SHOWN, WATCHED } from './measures.ts'

const MOST_COMPARED = 30
/** Files round their numbers, so a derived one is seldom exact. */
export const FILE_ROUNDING = 0.01

type Test = (measure: Measure) => boolean
const isTimeOrRate: Test = ({ category }) => category === 'time' || category === 'rate'
const isRate: Test = ({ category }) => category === 'rate'
const isAverage: Test = (measure) => isTimeOrRate(measure) && /samples|median|mean/.test(measure.statistic)
const isWholeRun: Test = ({ statistic, subject }) =>
  statistic === 'total' || (statistic === 'plain' && subject.join() === 'duration')
const isWallClock: Test = ({ subject }) => mentions(subject, WALL_CLOCKS)

/** A `category` of measure that `matches` stops gating if `needed` gating measures of its records pass `isBetter`. */
const SHOWN_ONLY: [category: Category, matches: Test, isBetter: Test, needed: number, spec: MetricMapping][] = [
  ['time', ({ subject }) => has(subject, OVERHEADS) && !has(subject, LATENCIES), isTimeOrRate, 1, SHOWN],
  ['time', ({ subject }) => mentions(subject, PROCESSOR_TIMES), isWallClock, 1, WATCHED],
  ['time', (measure) => isWallClock(measure) && !measure.subject.includes('real'), isTimeOrRate, 1, WATCHED],
  ['time', ({ statistic }) => statistic === 'total', isRate, 1, WATCHED],
  ['time', isWholeRun, isAverage, 1, WATCHED],
  ['time', isWholeRun, isTimeOrRate, 2, WATCHED],
  // In a run of fixed length, a faster program moves more bytes.
  ['size', ({ column }) => mentions(column.words, TRAFFIC), isRate, 1, SHOWN],
  ['size', ({ column }) => mentions(column.words, SNAPSHOTS), ({ category }) => category === 'size', 1, WATCHED],
]

/** Marks the measures that must not gate, because a better measure of the same records does. */
export function settleGates(measures: Measure[]): void {
  for (const [category, matches, isBetter, needed, spec] of SHOWN_ONLY) {
    const matching = measures.filter((measure) => measure.category === category && matches(measure))
    const better = measures
      .filter((other) => gates(other) && isBetter(other) && !matching.includes(other))
      .slice(0, MOST_COMPARED)
    for (const measure of matching) {
      if (better.filter((other) => covers(other, measure)).length >= needed) Object.assign(measure.spec, spec)
    }
  }

  const times = measures.filter((measure) => measure.category === 'time' && gates(measure)).slice(0, MOST_COMPARED)
  for (const rate of measures.filter(isRate)) {
    // When a rate and a time are inverses, the less deeply nested one gates. On a tie the time gates.
    for (const time of times.filter((each) => isInverse(rate, each)))
      Object.assign((time.column.above.length > rate.column.above.length ? time : rate).spec, WATCHED)
  }
  // The fastest or slowest operation says less than a rate that was measured over all of them.
  if (!measures.some((measure) => isRate(measure) && gates(measure))) return
  for (const { statistic, subject, spec } of times)
    if (/best|extreme/.test(statistic) && subject.length === 0) spec.gate = false
}

/** Stops the durations of tests from gating: how long a test took is not a benchmark. */
export function demoteTestDurations(measures: Measure[], isTestSuite: boolean): void {
  for (const { category, subject, statistic, spec } of measures) {
    const isDuration = subject.includes('duration') || (isTestSuite && /^(?:elapsed)?$/.test(subject.join()))
    if (category === 'time' && isDuration && subject.length <= 2 && /plain|total/.test(statistic)) spec.gate = false
  }
}

export function gates({ better, spec }: Measure): boolean {
  return (better !== undefined || spec.unit !== undefined || spec.name !== undefined) && spec.gate !== false
}

/** Whether `a` has a value in more than half as many records as `b`. Some records may have failed. */
function covers(a: Measure, b: Measure): boolean {
  const filled = ({ column }: Measure): number => column.cells.filter((cell) => !isBlank(cell)).length
  return filled(a) > filled(b) / 2
}

/** Whether the time is the inverse of the rate: their product, the amount of work, is the same in every record. */
function isInverse(rate: Measure, time: Measure): boolean {
  const pairs = pairsOf(rate.column, time.column).filter(([x, y]) => x !== 0 && y !== 0)
  const [first] = pairs.map(([x, y]) => x * y)
  if (first === undefined || pairs.length < pairsOf(rate.column, rate.column).length * 0.9) return false
  if (!pairs.every(([x, y]) => Math.abs((x * y) / first - 1) < FILE_ROUNDING)) return false
  if (pairs.length >= 3 && pairs.some(([x]) => Math.abs(x / pairs[0]![0] - 1) > 10 * FILE_ROUNDING)) return true
  // With few records, two unrelated numbers can multiply to about one.
  const product = first * parseUnit(rate.unit ?? '').factor * parseUnit(time.unit ?? '').factor
  return Math.abs(product - 1) < FILE_ROUNDING / 5 && rate.column.above.join() === time.column.above.join()
}
