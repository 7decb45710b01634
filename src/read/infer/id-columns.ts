// Tests of a column's name and values that say whether the column belongs in an id.
import {
  ANSWERS,
  DESCRIPTIONS,
  DIMENSIONS,
  EDITIONS,
  INCIDENTAL,
  LABEL_SETS,
  NAME_QUALIFIERS,
  NAMES,
  NUMBERED_ITEM,
  PER_RUN_IDS,
  RUNNERS,
  SUBJECTS,
  TUNED,
  VARIANTS,
} from '../../words/lexicon/cases.ts'
import { METADATA, SETTINGS } from '../../words/lexicon/layout.ts'
import { COUNTED_RESULTS } from '../../words/lexicon/roles.ts'
import { CORRECT, ERRORS, FAILURES, PASSES } from '../../words/lexicon/statuses.ts'
import { has, mentions, only } from '../../words/vocabulary.ts'
import { textOf } from '../mapping/cells.ts'
import { WRITTEN_DATE } from '../mapping/latest.ts'
import { flagOf } from '../mapping/rest.ts'
import { isRound } from '../syntax/numbers.ts'
import { type Column, numbersOf, rises } from './columns.ts'
import { measureOf } from './measures.ts'
import type { Role } from './roles.ts'

// A hash or UUID, or a date
const INCIDENTAL_VALUE = /^(?=[a-f-]{0,40}\d)(?=[\d-]{0,40}[a-f])[a-f\d-]{12,}$|20\d\d-\d\d-\d\d|20\d{6}[T_-]?\d{4}/
const MACHINE_PATH = /^\/(?:tmp|home|Users|var)\//
// 0.12345, 3e-7, ± 2, or a score such as 6/8
const MEASURED_VALUE = /\d\.\d{4}|\de-\d|±|\+\/-|^\d+ ?\/ ?\d+$/
/** The steps of a sweep are at least this far apart, unlike the readings of a coarse measure. */
const LEAST_STEP = 1.25

export function isIncidental(text: string): boolean {
  return INCIDENTAL_VALUE.test(text) || WRITTEN_DATE.test(text)
}

/** The column that names a file that is one case. A field called `id` is passed over: it is more likely the run's. */
export function findOwnName(columns: Column[]): Column[] {
  const isOwn = (column: Column): boolean => column.kind === 'text' && isName(column) && column.leaf.join() !== 'id'
  return columns.filter((column) => isOwn(column) && isCandidateText(column)).slice(0, 1)
}

export function isDimension({ leaf, above, sample }: Column): boolean {
  const isVaried = only(leaf, VARIANTS, NAMES) && new Set(sample).size > 1
  return above.length === 0 && (isVaried || only(leaf, DIMENSIONS, NAMES))
}

/** Whether the column is a version or a state. A change may alter those, so they join an id only as a last resort. */
export function isEdition(column: Column): boolean {
  const isStable = !isOutcome(column) && !column.sample.some((cell) => isIncidental(String(cell)))
  return column.above.length === 0 && has(column.leaf.slice(-1), EDITIONS) && isStable
}

export function isDescription({ leaf }: Column): boolean {
  return has(leaf.slice(-1), DESCRIPTIONS)
}

/** Whether a text column may be in an id. A first column whose rows differ may, even if it is called `version`. */
export function isCandidateText(column: Column, isFirst = false): boolean {
  const { kind, leaf, sample, field } = column
  if (kind === 'empty' || typeof field !== 'string' || field.includes('{side}')) return false
  const namesRows = isFirst && new Set(sample).size > 1 && sample.every((cell) => /^\p{L}{3}/u.test(String(cell)))
  const isRuledOut = (has(leaf.slice(-1), INCIDENTAL) && !namesRows) || has(leaf, ERRORS) || has(leaf, ANSWERS)
  if (isRuledOut || !describesCase(column)) return false
  // A `run_id` such as `small-adam` spells out its run's settings, unlike `run-17`.
  if (leaf.at(-1) === 'id' && has(leaf, PER_RUN_IDS) && !sample.every((cell) => /^\D+[-_/]\D{3}/.test(String(cell))))
    return false
  if (leaf.at(-1) === 'name' && has(leaf, RUNNERS)) return false
  const measured = sample.filter((cell) => MEASURED_VALUE.test(textOf(cell) ?? '')).length
  if (!isName(column) && measured > (kind === 'other' ? 0 : sample.length / 2)) return false
  if (sample.every((cell) => typeof cell === 'string' && isIncidental(cell))) return false
  // A machine's path, or a word such as `error`, is an outcome and no name, unless the column is one for names.
  if (isFirst || isName(column) || isDescription(column)) return true
  return !isOutcome(column) && !sample.every((cell) => MACHINE_PATH.test(String(cell)))
}

/** Whether the column says how a case went. If it were in the id, a case that went wrong would be a new one. */
export function isOutcome({ kind, leaf, sample }: Column): boolean {
  if (kind === 'boolean' || kind === 'other') return [PASSES, FAILURES, CORRECT].some((words) => mentions(leaf, words))
  return kind === 'text' ? sample.every((cell) => flagOf(cell) !== undefined) : has(leaf, COUNTED_RESULTS)
}

/** Whether the column may describe the case. Most nested fields are details of the result instead. */
export function describesCase({ leaf, above }: Column): boolean {
  if (above.length === 0) return true
  if (has(above, METADATA) || has(above, INCIDENTAL) || has(above, TUNED)) return false
  return has(above, SETTINGS) || has(above, LABEL_SETS) || only(above, SUBJECTS) || only(leaf, NAMES, DIMENSIONS)
}

export function isName({ leaf, above }: Column): boolean {
  const isNaming =
    only(leaf, NAMES, SUBJECTS, NAME_QUALIFIERS) ||
    (leaf.at(-1) === 'id' && only(leaf, NAMES, DESCRIPTIONS)) ||
    NUMBERED_ITEM.test(leaf.join(' '))
  return isNaming && (above.length === 0 || only(above, SUBJECTS))
}

/** Whether a column of numbers holds names: it is called `name`, or numbers the questions of an evaluation. */
export function isNameInDigits(column: Column): boolean {
  return isName(column) && (column.leaf.includes('name') || NUMBERED_ITEM.test(column.leaf.join(' ')))
}

/** Whether the column looks like a parameter sweep, whatever its name: round numbers, far apart, that are not times. */
export function isSweep(column: Column): boolean {
  const steps = [...new Set(numbersOf(column))].toSorted((a, b) => a - b)
  const isStep = (value: number, index: number): boolean =>
    Number.isInteger(value) && isRound(value) && (index === 0 || value >= steps[index - 1]! * LEAST_STEP)
  if (column.kind !== 'number' || steps.length < 2 || !steps.every(isStep)) return false
  return /size|unknown/.test(measureOf(column).category)
}

/** Whether the numbers look set and not measured. Less is asked of a column that `comesFirst`, before the results. */
export function looksSet(column: Column, role: Role, comesFirst: boolean): boolean {
  const numbers = numbersOf(column)
  const isOrderly = new Set(numbers).size <= numbers.length / 2 || rises(numbers)
  const [areRound, areWhole] = [numbers.every(isRound), numbers.every(Number.isInteger)]
  if (!comesFirst) return column.kind === 'number' && areRound && areWhole && isOrderly
  return (areRound && role !== 'counter') || (areWhole && isOrderly)
}
