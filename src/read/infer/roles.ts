// Decides the role of a column of numbers.
import { type Direction, isTiming, parseUnit } from '../../model/units.ts'
import { METADATA, OPTIONS, SETTINGS } from '../../words/lexicon/layout.ts'
import { COUNTED_PER_SECOND, STORAGE, TOKEN_RATES, TOLERANCES } from '../../words/lexicon/measures.ts'
import * as Words from '../../words/lexicon/roles.ts'
import { SAMPLES } from '../../words/lexicon/statistics.ts'
import { directionOf, isTimeName } from '../../words/metric-names.ts'
import { statisticOf } from '../../words/statistic-in-name.ts'
import { hasDirection, isUnitWord, unitInName, unitOfCell } from '../../words/unit-in-name.ts'
import { has, mentions, only } from '../../words/vocabulary.ts'
import { quantityOf } from '../mapping/cells.ts'
import { EPOCH_SECONDS } from '../mapping/latest.ts'
import { isRound } from '../syntax/numbers.ts'
import { type Column, numbersOf, rises } from './columns.ts'

/**
 * A `moment` is a timestamp, a `label` names something, and a `fact` is about the machine or the run. A `serial`
 * numbers records, a `repetition` numbers a case's runs, and an `effort` says how many runs there were. A `parameter`
 * may tell cases apart, as may a `setting`, `counter`, `size` or `unknown` whose values look chosen. Otherwise a `size`
 * or `unknown` is a metric, like a `measure`. A `derived` number is worked out from others.
 */
export type Role =
  | 'moment'
  | 'label'
  | 'fact'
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

interface UnitInfo {
  unit?: string
  better?: Direction
}

/** A column, with what its name means and what its numbers look like. */
interface Facts extends Column, UnitInfo {
  last: string[]
  isWhole: boolean
  /** Whether every number is round, as one that a person chose would be. */
  isChosen: boolean
}

/** The timestamps of one run differ by less than this share of their value. */
const ONE_RUN = 0.02

/** A first column that counts from 1 is a sweep up to this many rows, and beyond that the index of a log. */
const MOST_STEPS = 20

/** The first rule that holds gives the role. Rules on what the file states come first, then structure, then words. */
const ROLES: [role: Role, holds: (column: Facts) => boolean][] = [
  ['parameter', ({ name }) => /^param(?:eter)?: /i.test(name)],
  ['measure', (c) => isTimed(c) && quantityOf(c.sample[0])?.unit !== undefined && !isSetting(c) && !isDerived(c)],

  ['moment', isMoment],
  ['parameter', isUnheadedSweep],

  ['fact', ({ above, words }) => isAboutRun(above) || Words.MACHINE_STATE.test(words.join(' '))],
  ['repetition', (c) => c.isWhole && isRunNumber(c)],
  ['serial', (c) => c.isWhole && c.field !== '@' && (c.last[0] === 'id' || Words.SERIAL_NAME.test(c.leaf.join(' ')))],
  // Labels are whole, so `timings.hash` may well be measured.
  ['label', (c) => mentions(c.last, Words.LABELS) && (c.isWhole ? c.isChosen || !isTimed(c) : c.last[0] === 'version')],
  ['tolerance', ({ leaf }) => mentions(leaf, TOLERANCES)],
  ['effort', (c) => isSetting(c) && (has(c.leaf, Words.EFFORTS) || has(c.leaf, Words.REPETITIONS))],
  ['parameter', (c) => isSetting(c) && has(c.leaf, Words.PARAMETERS)],
  ['setting', isSetting],
  ['derived', isDerived],
  ['parameter', (c) => namesSize(c) && c.kind === 'numbers' && c.isChosen],
  ['parameter', (c) => namesSize(c) && has(c.leaf, Words.INPUT_SIZES) && !has(c.leaf, STORAGE)],
  ['size', (c) => namesSize(c) && c.above.length === 0 && c.leaf[0] !== 'value' && c.leaf.every(isVague)],
  // With no "per second", `flops` are work.
  ['counter', (c) => c.leaf[0] === 'flops' && !c.unit && (c.isWhole || c.leaf.length > 1)],
  ['measure', (c) => c.better !== undefined && !isCount(c)],
  ['setting', (c) => c.kind === 'numbers' && c.isWhole && c.leaf.length > 0 && !only(c.leaf, SAMPLES, Words.EFFORTS)],
  ['unknown', ({ kind }) => kind === 'numbers'],
  ['effort', ({ leaf, isWhole }) => isWhole && has(leaf, Words.EFFORTS)],
  ['parameter', (c) => isParameter(c.leaf) && (c.isWhole || c.isChosen)],
  ['counter', (c) => c.isWhole && !c.unit && has(c.words, Words.COUNTERS)],
]

export function roleOf(column: Column): Role {
  const numbers = numbersOf(column)
  const [isWhole, isChosen] = [numbers.every(Number.isInteger), numbers.every(isRound)]
  const facts = { ...column, ...unitInfoOf(column), last: column.leaf.slice(-1), isWhole, isChosen }
  return ROLES.find(([, holds]) => holds(facts))?.[0] ?? 'unknown'
}

/** The unit and direction that the column's own name and cells state. */
export function unitInfoOf(column: Column): UnitInfo {
  // A list called `samples_s` is in seconds, and not in samples a second.
  const name = column.kind === 'numbers' ? column.name.replace(/(?<=samples)(?=[_-]s(?:ec)?$)/, ' time') : column.name
  const unit = statedUnit(column, name)
  const better = directionOf(name, unit)
  if (better || unit) return { unit, better }
  // A count is whole, so one that is not is a rate.
  const { rest } = statisticOf(column.words)
  if (numbersOf(column).every(rest.join() === 'ops' ? isRound : Number.isInteger)) return {}
  if (mentions(rest.slice(-1), TOKEN_RATES)) return { unit: 'tokens/s', better: 'higher' }
  return rest.length === 1 && mentions(rest, COUNTED_PER_SECOND) ? { better: 'higher' } : {}
}

/** The unit that a mapping finds by itself, in the column's cells or else in the metric's name. */
export function statedUnit({ sample }: Column, name: string): string | undefined {
  const written = quantityOf(sample.flat()[0])?.unit
  return written === undefined ? unitInName(name) : unitOfCell(written, unitInName(name))
}

const isAboutRun = (above: string[]): boolean => has(above.slice(-1), METADATA) || only(above.slice(0, 2), METADATA)
const numbersRuns = (word: string): boolean => Words.REPETITIONS.has(word) || Words.SERIAL_NAME.test(word)
const isRunNumber = ({ kind, leaf }: Facts): boolean =>
  kind === 'number' && mentions(leaf, Words.REPETITIONS) && leaf.every(numbersRuns)
const isVague = (word: string): boolean => has([word], Words.EITHER_SIZES) || isUnitWord(word)

/** Whether a first column with no heading names its rows. It does unless it only counts them, as a data frame's does. */
function isUnheadedSweep({ name, cells }: Facts): boolean {
  if (!Words.UNHEADED.test(name)) return false
  const first = Number(cells[0])
  return !(cells.every((cell, index) => Number(cell) === first + index) && (first === 0 || cells.length > MOST_STEPS))
}

function isTimed({ unit, name }: Facts): boolean {
  return isTiming(parseUnit(unit ?? '').base) || isTimeName(name)
}

function namesSize({ unit, last }: Facts): boolean {
  return unit === undefined ? /sizes?$/.test(last.join()) : parseUnit(unit).base === 'B'
}

/** Whether the column is under a key such as `config`, or is named as a limit. A time such as `free_ms` must be round. */
function isSetting(column: Facts): boolean {
  const { above, words, leaf, isChosen } = column
  if (only(above.slice(0, 1), SETTINGS) || (has(above.slice(-1), OPTIONS) && isChosen)) return true
  return has(words, Words.BOUNDS) && !leaf.includes('timeouts') && (isChosen || !isTimed(column))
}

/** Whether the column is a count, whatever the keys above it say: `latency.samples`, `runtime_threads`. */
function isCount({ kind, isWhole, unit, leaf, last }: Facts): boolean {
  if (kind !== 'number' || !isWhole) return false
  if (!unit && leaf.length > 1 && has(last, Words.PARAMETERS) && !leaf.includes('per')) return true
  const counts = (word: string): boolean =>
    Words.COUNT_WORDS.has(word) || (word.endsWith('s') && only([word], Words.COUNTERS, Words.EFFORTS))
  return !hasDirection(leaf.join(' ')) && leaf.some(counts)
}

/** Whether the name is a parameter's: `threads`, `seq_len`, `num_blocks`; not `prompt_n`, `num_errors`, `block_reads`. */
function isParameter(leaf: string[]): boolean {
  if (has(leaf, Words.COUNTED_RESULTS) || statisticOf(leaf).statistic !== 'plain') return false
  if (leaf.length > 1 && (leaf[0] === 'num' || leaf[0] === 'n')) return true
  const named = leaf.length > 1 ? leaf.filter((word) => word.length > 1 && !Words.COUNT_WORDS.has(word)) : leaf
  return has(named.slice(-1), Words.PARAMETERS)
}

function isDerived({ name, leaf, words, last }: Facts): boolean {
  if (words.includes('error') && leaf.includes('relative')) return false
  if (has(leaf, Words.CHANGES) || last[0] === 'drop' || words.includes('speedup'))
    return !Words.MEASURED_RATIO.test(name)
  // A time in percent is a change or a share.
  return unitInName(name) === '%' && (has(words, Words.SHARED_OR_CHANGED) || leaf.length === 1)
}

/** Whether the numbers are readings of the clock, and not durations. */
function isMoment(column: Facts): boolean {
  const { leaf, last, cells, unit = '' } = column
  const numbers = numbersOf(column)
  // `finished: 12` is a count, and nobody takes the mean of a clock.
  const isCounted = column.isWhole && last.join().endsWith('ed') && numbers[0]! < EPOCH_SECONDS.from
  if (isCounted || statisticOf(leaf).statistic !== 'plain') return false
  if (mentions(leaf, Words.MOMENTS) && !unit.includes('/')) return true
  if (mentions(last, Words.DATES) || Words.START_OR_END.test(leaf.join(' '))) return true
  // `start_ms` is a moment if it rises from record to record, and otherwise the time that starting took.
  if (/^(?:start|end)(?: time)? [mun]?s$/.test(leaf.join(' ')) && cells.length > 2 && rises(numbers)) return true

  const { base, factor } = parseUnit(unit)
  const scales = base === 's' ? [factor] : has(leaf, Words.CLOCK_READINGS) ? [1, 1e-3, 1e-6, 1e-9] : []
  const isDate = (seconds: number): boolean => seconds > EPOCH_SECONDS.from && seconds < EPOCH_SECONDS.to
  const [first = NaN] = numbers
  return (
    scales.some((scale) => isDate(first * scale)) && numbers.every((value) => Math.abs(value / first - 1) < ONE_RUN)
  )
}
