// Works out a metric's direction, area and exactness from its name and unit, where the metric does not state them. The
// functions are called for every metric of every case, so their answers are cached.
import type { Area, Metric } from '../model/run.ts'
import { type Direction, isTiming, parseUnit } from '../model/units.ts'
import {
  ALLOCATIONS,
  EXACT_COUNTS,
  FILE_KINDS,
  HIGHER_SCORES,
  HIGHER_SPEEDS,
  LOWER_SCORES,
  MEASURED_MEMORY,
  PHRASES,
  PREPOSITIONS,
  RESOURCES,
  STATES_DIRECTION,
  TIMES,
} from './lexicon/measures.ts'
import { remembered } from './remembered.ts'
import { mentions, wordsOf } from './vocabulary.ts'

interface NameMeaning {
  better: Direction
  area: Area
}
const MEANINGS: [Set<string>, NameMeaning][] = [
  [HIGHER_SCORES, { better: 'higher', area: 'correctness' }],
  [LOWER_SCORES, { better: 'lower', area: 'correctness' }],
  [HIGHER_SPEEDS, { better: 'higher', area: 'speed' }],
  [TIMES, { better: 'lower', area: 'speed' }],
  [RESOURCES, { better: 'lower', area: 'speed' }],
  [EXACT_COUNTS, { better: 'lower', area: 'speed' }],
]

/**
 * The suffix for the name of a number that no mapping reads ("not placed"). No direction or area is taken from the
 * words of such a name, so the number cannot gate.
 */
export const UNPLACED = ' (not placed)'

export const isTimeName = remembered((name) => !name.endsWith(UNPLACED) && mentions(wordsOf(name), TIMES))

/** The last known word before a preposition says what is measured: `score_time` and `time_to_accuracy` are times. */
const meaningOf = remembered((name): NameMeaning | undefined => {
  if (name.endsWith(UNPLACED)) return undefined
  const words = PHRASES.reduce((text, [phrase, word]) => text.replace(phrase, word), wordsOf(name).join(' ')).split(' ')
  let meaning: NameMeaning | undefined
  for (const [index, word] of words.entries()) {
    if (meaning && PREPOSITIONS.has(word)) break
    if (index > 1 && words[index - 1] === 'per') continue
    const found = MEANINGS.find(([known]) => known.has(word))?.[1]
    // In `loss_score` or `latency_score`, "score" only means "value".
    if (found && !(meaning && word === 'score')) meaning = found
  }
  return meaning
})

const statedDirection = remembered((name): Direction | undefined => {
  const [stated, up, arrow = up] = STATES_DIRECTION.exec(name) ?? []
  return stated === undefined || name.endsWith(UNPLACED) ? undefined : arrow ? 'higher' : 'lower'
})

/** Which way is better: as the name says outright, else by the unit, else by the name's words. */
export function directionOf(name: string, unit: string | undefined): Direction | undefined {
  return statedDirection(name) ?? (unit === undefined ? undefined : parseUnit(unit).better) ?? meaningOf(name)?.better
}

/** Whether the metric measures how right a result is, rather than what it cost. */
export function isScore(name: string, unit: string | undefined): boolean {
  if (unit !== undefined && parseUnit(unit).better) return false
  return meaningOf(name)?.area === 'correctness'
}

/** Whether the metric is counted (allocations, instructions, file sizes) rather than measured. `unit` is a base unit. */
export function isExactCount(name: string, unit: string | undefined): boolean {
  if (isTiming(unit)) return false
  const [named, stated] = [countingTraitsOf(name), countingTraitsOf(unit ?? '')]
  if (named.isMeasured || stated.isMeasured) return false
  return named.isCounted || stated.isCounted || named.isBytesPerOperation || (unit === 'B' && named.isFile)
}

/** Whether the metric is memory in use or a number of allocations, and not a file's size. `unit` is a base unit. */
export function isMemory(name: string, unit: string | undefined): boolean {
  if (isTiming(unit)) return false
  const [named, stated] = [countingTraitsOf(name), countingTraitsOf(unit ?? '')]
  return named.isAllocation || stated.isAllocation || named.isBytesPerOperation || (unit === 'B' && named.isMeasured)
}

const countingTraitsOf = remembered((text) => {
  const words = wordsOf(text)
  return {
    isMeasured: mentions(words, MEASURED_MEMORY) || mentions(words, TIMES),
    isCounted: mentions(words, EXACT_COUNTS),
    isAllocation: mentions(words, ALLOCATIONS),
    isFile: mentions(words, FILE_KINDS),
    // B/op, bytes_per_op
    isBytesPerOperation: /^(?:B|bytes)\W?(?:\/|_?per_?)op$/i.test(text),
  }
})

/** Numerical errors and scores are correctness; everything else is speed. */
export function areaOf(metric: Metric): Area {
  return metric.area ?? (metric.tolerance !== undefined || isScore(metric.name, metric.unit) ? 'correctness' : 'speed')
}
