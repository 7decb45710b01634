// Finds the unit that a field's name states.
import { parseUnit } from '../model/units.ts'
import { MEASURE_QUALIFIERS, STATES_DIRECTION } from './lexicon/measures.ts'
import {
  AFTER_A_UNIT,
  COUNTED_THINGS,
  FLOWS,
  MEMORY_BUSES,
  MULTIPLE_WORDS,
  PERCENT,
  PERIODS,
  RATE_UNITS,
  SIGNS_OF_A_TIME,
  SIZE_UNITS,
  TIME_UNITS,
  TIMED_BY,
} from './lexicon/units.ts'
import { directionOf, isScore, isTimeName } from './metric-names.ts'
import { statisticOf } from './statistic-in-name.ts'
import { mentions, wordsOf } from './vocabulary.ts'

export const isUnitWord = (word: string): boolean =>
  TIME_UNITS.has(word) || SIZE_UNITS.has(word) || RATE_UNITS.has(word)

/** The unit that a field's name states: `time_us`, `Latency (ms)`, `tokensPerSecond`, `ns/op`, `peak_rss_mb`. */
export function unitInName(name: string): string | undefined {
  const bracketed = /[([]([^()[\],;]{1,24})(?:[,;][^()[\]]*)?[)\]]$/.exec(name)?.[1]
  // In `recall(B)` and `Params (B)` the letter is a label or billions.
  const isLabel = bracketed === 'B' && (directionOf(name, undefined) === undefined || isScore(name, undefined))
  if (bracketed && !isLabel && parseUnit(bracketed).better) return correctedByName(bracketed, name)
  // A key's own unit comes before those of the keys above it.
  const unit = unitInWords(lastKey(name)) ?? unitInWords(name)
  return unit && correctedByName(unit, name)
}

/** Whether the name, or the unit in it, says which way is better. */
export function hasDirection(name: string): boolean {
  return directionOf(name, unitInName(name)) !== undefined
}

/** Whether the name says only what is measured and how, and names no case: `p99 latency`, `Std dev`, `Peak RSS`. */
export function isFieldName(name: string): boolean {
  const { statistic, rest } = statisticOf(wordsOf(name))
  const isMeasure = (word: string): boolean => hasDirection(word) || isUnitWord(word)
  const isKnown = (word: string): boolean => isMeasure(word) || MEASURE_QUALIFIERS.has(word)
  return rest.every(isKnown) && (rest.some(isMeasure) || !/plain|total/.test(statistic))
}

/**
 * Whether a heading says what is measured: it states a unit or a direction, or is a measure's name such as `Peak RSS`.
 * A heading that only mentions a measure, such as `Memory pool`, does not.
 */
export function statesMeasure(heading: string): boolean {
  const isStated = unitInName(heading) !== undefined || STATES_DIRECTION.test(heading)
  return hasDirection(heading) && (isStated || heading.split('/').some(isFieldName))
}

/**
 * The unit of a cell, given the unit `written` in it and the unit `named` by its field. The cell `4.8MB` is in MB, but
 * under `transfer_per_sec` it is in MB/s.
 */
export function unitOfCell(written: string, named: string | undefined): string {
  return named !== undefined && parseUnit(written).base === 'B' && parseUnit(named).base.endsWith('/s')
    ? `${written}/s`
    : written
}

function lastKey(name: string): string {
  return name.split(/\.(?=\D)/).at(-1)!
}

function unitInWords(name: string): string | undefined {
  const spelt = name
    .replace(/(?<=\w)\(s\)(?= )/, '')
    .replace(/([kKMGT]i?B)p?s(?![a-z])/, '$1/s')
    .replace(/([KMGT])b\/s/, '$1bit/s')
  // `per cpu second` is read as `per second`.
  const words = wordsOf(spelt.replaceAll('/', ' per ')).filter(
    (word, index, all) => !(all[index - 1] === 'per' && TIMED_BY.has(word) && PERIODS.has(all[index + 1] ?? '')),
  )
  return rateIn(words) ?? words.findLast(statesUnit) ?? (mentions(words, PERCENT) ? '%' : undefined)
}

/**
 * Corrects a unit by the rest of the name. `throughput_mb` and `throughput_docs_sec` are rates that leave out a "per",
 * and the `gbps` of a memory bus is in bytes, never bits.
 */
function correctedByName(unit: string, name: string): string {
  const words = wordsOf(lastKey(name))
  if (/^[mg]bps$/.test(unit) && mentions(words, MEMORY_BUSES)) return unit.replace('ps', '/s')
  if (!mentions(words, FLOWS) || isTimeName(lastKey(name))) return unit
  if (parseUnit(unit).base === 'B') return `${unit}/s`
  const isRate = unit === 's' || unit === 'sec' || (PERIODS.has(unit) && isCountedThing(words.at(-2) ?? ''))
  return isRate ? `${countedThing(words.slice(0, -1))}/${unit === 'sec' ? 's' : unit}` : unit
}

function rateIn(words: string[]): string | undefined {
  for (const [index, word] of words.entries()) {
    if (!PERIODS.has(word)) continue
    const previous = words[index - 1] ?? ''
    if (previous === 'per') return `${countedThing(words.slice(0, index - 1))}/${word}`
    const isSecond = word === 's' || word === 'sec'
    // `first_token_s` and `time_per_token_s` are times, whatever stands before their unit.
    const isTime = mentions(words, SIGNS_OF_A_TIME)
    if (isSecond && isCountedThing(previous) && !isTime) return `${countedThing(words.slice(0, index))}/s`
  }
  return undefined
}

/** Whether the word is one of `COUNTED_THINGS`, perhaps with a prefix: `kreq` and `mtok`, but not `git` (`g` + `it`). */
function isCountedThing(word: string): boolean {
  return COUNTED_THINGS.has(word) || (/^[kmg].{3}/.test(word) && COUNTED_THINGS.has(word.slice(1)))
}

/** The thing that the last word counts, with any multiple before it as a prefix: `million_ops` is `mops`. */
function countedThing(words: string[]): string {
  const word = words.at(-1) ?? ''
  const thing = isCountedThing(word) || word.endsWith('s') ? word : 'ops'
  const multiple = MULTIPLE_WORDS.get(words.at(-2) ?? '')
  return multiple && parseUnit(`${multiple}${thing}/s`).factor > 1 ? multiple + thing : thing
}

function statesUnit(word: string, index: number, words: string[]): boolean {
  if (!isUnitWord(word) || words[index - 1] === 'per') return false
  const next = words[index + 1]
  const mayFollowUnit = next === undefined || AFTER_A_UNIT.has(next) || /^p?\d+$/.test(next)
  // Short units are also ordinary words and initials: `us_east`, `ms_ssim`, `s_curve`.
  if (word === 's') return next === 'per' || (index > 0 && mayFollowUnit)
  return word.length > 2 || index > 0 || mayFollowUnit
}
