// Finds the columns that say whether a record counts, whether it passed and what it produced.
import type { Condition, Mapping, StatusMapping } from '../../model/mapping.ts'
import { CONTAINERS } from '../../words/lexicon/layout.ts'
import { TOLERANCES } from '../../words/lexicon/measures.ts'
import {
  CHECKED,
  COMPUTED,
  CORRECT,
  ERROR_QUALIFIERS,
  ERRORS,
  EXIT_CODE_NAME,
  FAILED,
  FLAG_QUALIFIERS,
  HASHES,
  INPUTS,
  LEFT_OUT,
  MESSAGES,
  OUTPUTS,
  PHASES,
  SAMENESS,
  SKIPPED,
  STATUS_NAMES,
  SUCCEEDED,
} from '../../words/lexicon/statuses.ts'
import { statisticOf } from '../../words/statistic-in-name.ts'
import { booleanOf } from '../../words/status-words.ts'
import { hasDirection } from '../../words/unit-in-name.ts'
import { has, mentions, only } from '../../words/vocabulary.ts'
import { isBlank, textOf } from '../mapping/cells.ts'
import { isError, statusMeaning } from '../mapping/status.ts'
import { type Column, distinctTexts, numbersOf, sparseField } from './columns.ts'

export interface StatusColumns {
  mapping: Pick<Mapping, 'status' | 'error' | 'message'>
  used: Column[]
  /** A numeric status that would fail most records. They are meant to give it, so it is compared as an output. */
  expected?: Column
}

const LONGEST_STATUS_PHRASE = 4

export function findExclusions(columns: Column[]): { conditions: Condition[]; used: Column[] } {
  const found = columns.flatMap((column): [Column, Condition][] => {
    const { leaf, above, field, kind, cells } = column
    if (typeof field !== 'string' || above.length > 0) return []
    // A number that every record shares is not a flag, but the count of warm-up rounds.
    const isFlagged =
      isFlag(column) && has(leaf, LEFT_OUT) && only(leaf, LEFT_OUT, FLAG_QUALIFIERS) && leaf.join() !== 'warm'
    if (isFlagged && !cells.every(booleanOf) && (kind === 'boolean' || cells.some(booleanOf)))
      return [[column, sparseField(column) as Condition]]
    const isPhase = kind === 'text' && only(leaf, PHASES)
    const warmUp = isPhase && [...distinctTexts(column)].find((text) => /^warm[-_ ]?up$/i.test(text ?? ''))
    return warmUp ? [[column, { field, is: warmUp }]] : []
  })
  // A phase column stays free, since its other values may tell cases apart.
  return { conditions: found.map(([, condition]) => condition), used: found.map(([column]) => column).filter(isFlag) }
}

export function findStatusColumns(columns: Column[]): StatusColumns {
  const near = columns.filter(({ above }) => above.length === 0 || only(above, CONTAINERS, STATUS_NAMES))
  // A plural, such as `timeouts` or `matches`, is a count even where it is all zeros and ones.
  const flags = (names: Set<string>): Column[] =>
    near.filter(
      (column) => isFlag(column) && mentions(column.leaf, names) && only(column.leaf, FLAG_QUALIFIERS, CHECKED, names),
    )
  const worded = near.filter(
    (column) => has(column.leaf, STATUS_NAMES) && only(column.leaf, STATUS_NAMES, CHECKED) && holdsStatuses(column),
  )
  const exitCodes = near.filter(({ leaf, kind }) => kind === 'number' && EXIT_CODE_NAME.test(leaf.join(' ')))
  // Beside `execution_match`, `exact_match` is no status: an answer that runs correctly need not match word for word.
  const isRun = near.some(({ leaf }) => leaf.includes('execution'))
  const correct = flags(CORRECT).filter(({ leaf }) => !(isRun && leaf.includes('exact')))
  // Beside a flag for correctness, success often also means "fast enough".
  const succeeded = flags(SUCCEEDED)
  const statuses = new Set([
    ...flags(SKIPPED),
    ...worded,
    ...(correct.length > 0 ? correct : succeeded),
    ...flags(FAILED).filter(({ leaf }) => leaf.join() !== 'out'),
    ...exitCodes,
  ])
  const expected = [...statuses].filter(failsMost)
  for (const column of expected) statuses.delete(column)
  // With no status so far, partial ones such as `build_ok` and `lint_passed` will do.
  if (statuses.size === 0) for (const column of near.filter(isPartialVerdict)) statuses.add(column)
  const errors = near.filter((column) => !statuses.has(column) && isErrorColumn(column, near))
  const messages = near.filter(({ leaf, kind }) => kind !== 'number' && isMessage(leaf))
  // With no status to go by, an error message is the sign of a failure.
  if (statuses.size === 0) errors.push(...messages.filter(({ leaf }) => has(leaf, ERRORS)))
  const message = messages.find(({ leaf }) => has(leaf, ERRORS)) ?? messages[0]

  const mapping: StatusColumns['mapping'] = {}
  if (statuses.size > 0) mapping.status = oneOrAll([...statuses].map((column) => sparseField(column) as StatusMapping))
  if (errors.length > 0) mapping.error = oneOrAll(errors.map(({ field }) => field))
  if (message && statuses.size + errors.length > 0) mapping.message = message.field
  return {
    mapping,
    used: [...statuses, ...expected, ...correct, ...succeeded, ...errors, ...messages],
    expected: expected[0],
  }
}

/** Hashes of what a case was given and of what it produced. */
export function findHashes(columns: Column[]): { output?: Column; input?: Column } {
  const hashes = columns.filter(
    ({ leaf, above, kind }) => has(leaf, HASHES) && above.length === 0 && kind !== 'boolean',
  )
  const isOutput = ({ leaf }: Column): boolean => has(leaf, OUTPUTS) || leaf.join() === 'checksum'
  return { output: hashes.find(isOutput), input: hashes.find(({ leaf }) => has(leaf, INPUTS)) }
}

/** The column with what the case computed, such as `result`. With no measure beside it, a `result` is the measure. */
export function findComputed(columns: Column[]): Column | undefined {
  const isMeasured = columns.some(({ kind, name }) => /number/.test(kind) && hasDirection(name))
  const isComputed = ({ kind, leaf, above }: Column): boolean =>
    /^(?:number|text)$/.test(kind) && above.length === 0 && leaf.length === 1 && mentions(leaf, COMPUTED)
  return isMeasured ? columns.find(isComputed) : undefined
}

/** In a record with two sides, the flag that says whether their outputs agree. */
export function findSameOutput(columns: Column[]): Column | undefined {
  return columns.find(({ kind, leaf }) => kind === 'boolean' && has(leaf, OUTPUTS) && has(leaf, SAMENESS))
}

export function oneOrAll<T>(items: T[]): T | T[] {
  return items.length === 1 ? items[0]! : items
}

/** Whether the column is a flag. `passed: 1` is one only if there are several records and all have 0 or 1. */
function isFlag(column: Column): boolean {
  if (column.kind === 'boolean') return true
  const isBinary =
    column.kind === 'number' && column.cells.every((cell) => isBlank(cell) || booleanOf(cell) !== undefined)
  return isBinary && column.cells.length > 1
}

function isPartialVerdict(column: Column): boolean {
  const last = column.leaf.slice(-1)
  if (column.kind === 'boolean') return has(last, CORRECT) || has(last, SUCCEEDED)
  return last[0] === 'status' && holdsStatuses(column)
}

function holdsStatuses(column: Column): boolean {
  if (column.kind === 'boolean') return !column.leaf.includes('result') && !column.leaf.includes('state')
  if (column.kind !== 'text' && column.kind !== 'number') return false
  const meaning = statusMeaning(column.name)
  const texts = column.sample.map((cell) => textOf(cell) ?? '')
  if (column.kind === 'number') return column.leaf.includes('status') && texts.every((text) => /^[2-5]\d\d$/.test(text))
  const heads = texts.map((text) => text.split(/[:(]/)[0]!)
  const known = heads.filter((head) => meaning(head) && head.split(' ').length <= LONGEST_STATUS_PHRASE).length
  // A field called `status` needs one cell that we understand. A `result` may be any text, so most cells must be.
  return known > (column.leaf.includes('status') ? 0 : texts.length / 2)
}

function failsMost({ kind, name, leaf, sample }: Column): boolean {
  const meaning = statusMeaning(name)
  const failed = sample.filter((cell) => meaning(String(cell)) === 'fail').length
  const isExitCode = EXIT_CODE_NAME.test(leaf.join(' '))
  return kind === 'number' && sample.length > 2 && (isExitCode ? failed > sample.length / 2 : failed === sample.length)
}

function isErrorColumn(column: Column, siblings: Column[]): boolean {
  const { leaf, kind, cells } = column
  if (!has(leaf, ERRORS) || !only(leaf, ERRORS, ERROR_QUALIFIERS)) return false
  if (kind !== 'number' && kind !== 'numbers') return true
  // A whole number that is mostly zero counts failures. It stays a metric beside a tolerance, where it is measured, and
  // in a load test, where a few failed requests leave the percentiles valid.
  const isMeasured = siblings.some(({ words }) => has(words, TOLERANCES) || statisticOf(words).statistic === 'tail')
  return !isMeasured && numbersOf(column).every(Number.isInteger) && cells.filter(isError).length < cells.length / 2
}

function isMessage(leaf: string[]): boolean {
  return has(leaf.slice(-1), MESSAGES) && only(leaf, MESSAGES, ERRORS, SKIPPED, FAILED, STATUS_NAMES)
}
