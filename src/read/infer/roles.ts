// What a column of numbers is for.
import { type Direction, isTiming, parseUnit } from '../../model/units.ts'
import { METADATA, OPTIONS, SETTINGS } from '../../words/lexicon/layout.ts'
import { COUNTED_PER_SECOND, STORAGE, TOKEN_RATES, TOLERANCES } from '../../words/lexicon/measures.ts'
import {
  ACTORS,
  BOUNDS,
  CHANGES,
  CLOCK_READINGS,
  COUNT_WORDS,
  COUNTED_RESULTS,
  COUNTERS,
  DATES,
  EFFORTS,
  EITHER_SIZES,
  INPUT_SIZES,
  LABELS,
  MEASURED_RATIO,
  MOMENTS,
  PARAMETERS,
  REPETITIONS,
  RUNTIMES,
  SERIALS,
  SHARED_OR_CHANGED,
  START_OR_END,
} from '../../words/lexicon/roles.ts'
import { SAMPLES } from '../../words/lexicon/statistics.ts'
import { directionOf, isTimeName } from '../../words/metric-names.ts'
import { statisticOf } from '../../words/statistic-in-name.ts'
import { isUnitWord, unitInName, unitOfCell } from '../../words/unit-in-name.ts'
import { has, mentions, only } from '../../words/vocabulary.ts'
import { quantityOf } from '../mapping/cells.ts'
import { isRound } from '../syntax/numbers.ts'
import { type Column, numbersOf, rises } from './columns.ts'

/**
 * A `serial` numbers records and a `repetition` a case's runs; `effort` is how many runs there were. A `parameter` may
 * tell cases apart, and so may a `setting`, `counter`, `size` or `unknown` whose values look chosen. The last two are
 * metrics otherwise. `derived` is worked out from other numbers.
 */
export type Role =
  | 'ignored'
  | 'serial'
  | 'repetition'
  | 'effort'
  | 'parameter'
  | 'setting'
  | 'counter'
  | 'tolerance'
  | 'derived'
  | 'size'
  | 'measure'
  | 'unknown'

/** 2008 to 2039. */
const EPOCH_SECONDS = { from: 1.2e9, to: 2.2e9 }

export function roleOf(column: Column): Role {
  const { leaf, above } = column
  if (has(above, METADATA) || isMoment(column)) return 'ignored'
  if (leaf.length === 0 ? column.field !== '@' : isSerial(leaf)) return 'serial'
  if (column.kind === 'number' && isRepetition(leaf)) return 'repetition'
  if (mentions(leaf, TOLERANCES)) return 'tolerance'
  if (/^param(?:eter)?: /i.test(column.name)) return 'parameter'
  if (isAmongSettings(column)) return roleOfSetting(column)
  // Settings are round and labels whole, so `free_ms` and `timings.hash` may well be measured.
  const isMeasuredTime =
    isTimed(column) && !numbersOf(column).every((value) => isRound(value) && Number.isInteger(value))
  const isLimit = has(column.words, BOUNDS) && !leaf.includes('timeouts')
  if (isLimit && !(isMeasuredTime && !numbersOf(column).every(isRound))) return roleOfSetting(column)
  if ((mentions(leaf.slice(-1), LABELS) && !isMeasuredTime) || isVersion(column)) return 'ignored'
  if (isDerived(column)) return 'derived'
  return roleByMeaning(column)
}

/** The unit and direction that the column's own name and cells state. */
export function meaningOf(column: Column): { unit?: string; better?: Direction } {
  const isFractional = (): boolean => !numbersOf(column).every(Number.isInteger)
  const unit = statedUnit(column, column.name)
  const better = directionOf(column.name, unit)
  if (better || unit) return { unit, better }
  const { rest } = statisticOf(column.words)
  const isTokenRate = mentions(rest.slice(-1), TOKEN_RATES) && !rest.includes('t')
  if (isTokenRate && isFractional()) return { unit: 'tokens/s', better: 'higher' }
  if (rest.join() === 'ops' && !numbersOf(column).every(isRound)) return { better: 'higher' }
  // A count of requests is whole, so one that is not is a rate.
  return rest.length === 1 && mentions(rest, COUNTED_PER_SECOND) && isFractional() ? { better: 'higher' } : {}
}

/** The unit that a mapping finds by itself, in the column's cells or else in the metric's name. */
export function statedUnit({ sample }: Column, name: string): string | undefined {
  const written = quantityOf(sample.flat()[0])?.unit
  return written === undefined ? unitInName(name) : unitOfCell(written, unitInName(name))
}

/** Under `config`, or a round number under a key such as `job options`. */
function isAmongSettings(column: Column): boolean {
  const { above } = column
  return only(above.slice(0, 1), SETTINGS) || (has(above.slice(-1), OPTIONS) && numbersOf(column).every(isRound))
}

function isTimed(column: Column): boolean {
  return isTiming(parseUnit(meaningOf(column).unit ?? '').base) || isTimeName(column.name)
}

/** `"python": "3.12"` */
function isVersion(column: Column): boolean {
  return (
    column.cells.length === 1 &&
    typeof column.cells[0] === 'string' &&
    mentions(column.leaf, RUNTIMES) &&
    column.leaf.length === 1
  )
}

function roleOfSetting({ leaf }: Column): Role {
  return has(leaf, EFFORTS) || has(leaf, REPETITIONS) ? 'effort' : has(leaf, PARAMETERS) ? 'parameter' : 'setting'
}

function roleByMeaning(column: Column): Role {
  const { leaf, words } = column
  const { unit, better } = meaningOf(column)
  const isSize = unit === undefined ? /sizes?$/.test(leaf.at(-1) ?? '') : parseUnit(unit).base === 'B'
  const sizeRole = isSize ? roleOfSize(column) : undefined
  if (sizeRole) return sizeRole
  const isWhole = numbersOf(column).every(Number.isInteger)
  // A whole `precision` is a number of bits or digits.
  if (isWhole && !unit && words.includes('precision') && numbersOf(column).some((value) => value > 1)) return 'setting'
  // Whole `flops` are the work, and not its rate.
  if (isWhole && !unit && leaf[0] === 'flops') return 'counter'
  const inherits = directionOf(leaf.join(' '), unitInName(leaf.join(' '))) === undefined
  const mayBeCount = isWhole && column.kind === 'number'
  // `runtime_threads` is a number of threads, whatever its first word.
  const isSetting = mayBeCount && !unit && has(leaf.slice(-1), PARAMETERS) && leaf.length > 1 && !leaf.includes('per')
  if (better && !(mayBeCount && inherits && isCount(leaf)) && !isSetting) return 'measure'
  if (column.kind === 'numbers') {
    return !isWhole || leaf.length === 0 || only(leaf, SAMPLES, EFFORTS) ? 'unknown' : 'setting'
  }
  if (has(leaf, EFFORTS) && isWhole) return 'effort'
  if (isParameter(leaf) && (isWhole || numbersOf(column).every(isRound))) return 'parameter'
  return isWhole && unit === undefined && has(words, COUNTERS) ? 'counter' : 'unknown'
}

/** Undefined for a size that is plainly a result, such as `peak_rss_mb`. */
function roleOfSize(column: Column): Role | undefined {
  const { leaf, words, above, kind } = column
  if (words.includes('total') && has(words, STORAGE) && new Set(column.sample).size === 1) return 'ignored'
  if (kind === 'numbers' && numbersOf(column).every(isRound)) return 'parameter'
  if (has(leaf, INPUT_SIZES) && !has(leaf, STORAGE)) return 'parameter'
  const isVague = leaf.length > 0 && leaf.every((word) => has([word], EITHER_SIZES) || isUnitWord(word))
  return isVague && above.length === 0 && leaf[0] !== 'value' ? 'size' : undefined
}

/** Under `latency` or `timings`, a whole number may still be a count: `samples`, `prompt_n`, `requests_sent`. */
function isCount(leaf: string[]): boolean {
  return leaf.some((word) => COUNT_WORDS.has(word) || (word.endsWith('s') && only([word], COUNTERS, EFFORTS)))
}

/** `threads`, `seq_len` and `num_blocks`, but not `prompt_n`, `num_errors` or `client_send`. */
function isParameter(leaf: string[]): boolean {
  if (has(leaf, COUNTED_RESULTS) || statisticOf(leaf).statistic !== 'plain') return false
  if (leaf.length > 1 && (leaf[0] === 'num' || leaf[0] === 'n')) return true
  if (ACTORS.has(leaf[0] ?? '') && leaf.length > 1 && !only(leaf.slice(-1), COUNT_WORDS, PARAMETERS)) return false
  return has(leaf.length > 1 ? leaf.filter((word) => word.length > 1) : leaf, PARAMETERS)
}

function isSerial(leaf: string[]): boolean {
  return leaf.every((word) => SERIALS.has(word)) || (leaf.at(-1) === 'id' && !isRepetition(leaf))
}

function isRepetition(leaf: string[]): boolean {
  return (
    mentions(leaf, REPETITIONS) && leaf.every((word) => REPETITIONS.has(word) || SERIALS.has(word) || word === 'num')
  )
}

function isDerived({ name, leaf, words }: Column): boolean {
  const isPercentage = unitInName(name) === '%'
  if (words.includes('error') && leaf.includes('relative')) return false
  if (has(leaf, CHANGES) || leaf.at(-1) === 'drop' || words.includes('speedup')) return !MEASURED_RATIO.test(name)
  // A time in percent is a change or a share.
  return isPercentage && (has(words, SHARED_OR_CHANGED) || leaf.length === 1)
}

/** Whether the numbers are readings of the clock, and not durations. */
function isMoment(column: Column): boolean {
  const { leaf, cells } = column
  const name = leaf.join(' ')
  if (mentions(leaf, MOMENTS) && !unitInName(column.name)?.includes('/')) return true
  if (mentions(leaf.slice(-1), DATES) || START_OR_END.test(name)) return true
  // `start_ms` is a moment if it rises from record to record, and otherwise the time that starting took.
  const isOffset = /^(?:start|end)(?: time)? [mun]?s$/.test(name) && cells.length > 2 && rises(numbersOf(column))
  return isOffset || countsFromEpoch(column)
}

function countsFromEpoch(column: Column): boolean {
  const { base, factor } = parseUnit(unitInName(column.name) ?? '')
  if (base !== 's' && !has(column.leaf, CLOCK_READINGS)) return false
  const isDate = (seconds: number): boolean => seconds > EPOCH_SECONDS.from && seconds < EPOCH_SECONDS.to
  const numbers = numbersOf(column)
  const scales = base === 's' ? [factor] : [1, 1e-3, 1e-6, 1e-9]
  return numbers.length > 0 && scales.some((scale) => numbers.every((value) => isDate(value * scale)))
}
