// Chooses the columns that tell one case from another.
import type { IdPart } from '../../model/mapping.ts'
import {
  ANSWERS,
  DESCRIPTIONS,
  DIMENSIONS,
  GROUPINGS,
  INCIDENTAL,
  LABEL_SETS,
  NAME_QUALIFIERS,
  NAMES,
  NUMBERED_ITEM,
  OCCASIONS,
  RUNNERS,
  SUBJECTS,
  TUNED,
  VARIANTS,
} from '../../words/lexicon/cases.ts'
import { METADATA, SETTINGS } from '../../words/lexicon/layout.ts'
import { ERRORS } from '../../words/lexicon/statuses.ts'
import { has, only } from '../../words/vocabulary.ts'
import { portableFile } from '../ids.ts'
import { textOf } from '../mapping/cells.ts'
import { isRound } from '../syntax/numbers.ts'
import { type Column, distinctTexts, numbersOf, rises } from './columns.ts'
import { type Partition, refine, usualSize } from './partition.ts'
import { type Role } from './roles.ts'

export interface Identity {
  columns: Column[]
  partition: Partition
  /** Equal ids are different cases that nothing in the file tells apart. */
  separate: boolean
}

// A hash or UUID, a date, or a path that belongs to one machine
const INCIDENTAL_VALUE =
  /^(?=[a-f-]{0,40}\d)(?=[\d-]{0,40}[a-f])[a-f\d-]{12,}$|20\d\d-\d\d-\d\d|20\d{6}[T_-]?\d{4}|^\/(?:tmp|home|Users|var)\//
const MEASURED_VALUE = /\d\.\d{4}|\de-\d/
/** In a sweep most cases have equally many records. A counter that happens to vary parts them unevenly. */
const EVEN_SHARE = 0.7

export function isIncidental(text: string): boolean {
  return INCIDENTAL_VALUE.test(text)
}

/** `start` is what the parents, keys and arms already tell apart. */
export function chooseIdentity(
  columns: Column[],
  roles: Map<Column, Role>,
  start: Partition,
  hasKey: boolean,
): Identity {
  const withRole = (...wanted: Role[]): Column[] => columns.filter((column) => wanted.includes(roles.get(column)!))
  const choice = new Choice(start, [...withRole('repetition'), ...withRole('serial').filter(restarts)])
  const texts = columns.filter((column) => !roles.has(column) && isCandidateText(column))
  chooseTexts(choice, texts, hasKey)

  if (choice.columns.length === 0 && !hasKey) for (const column of columns.filter(namesSettings)) choice.add(column)

  const isNameless = choice.partition.count === 1
  const firstMeasure = columns.findIndex((column) => roles.get(column) === 'measure')
  const comesFirst = (column: Column): boolean => columns.indexOf(column) < firstMeasure
  chooseParameters(choice, withRole('parameter').filter(describesCase), comesFirst)
  const descriptions = texts.filter(isDescription)
  if (isNameless) for (const column of descriptions) if (choice.needs(column)) choice.add(column)
  const steps = withRole('size', 'setting', 'counter', 'unknown').filter(
    (column) => describesCase(column) && looksSet(column, roles.get(column)!, comesFirst(column)),
  )
  for (const column of [...steps, ...texts.filter(({ kind }) => kind === 'boolean')]) {
    if (choice.needs(column) && isEven(refine(choice.partition, column))) choice.add(column)
  }
  for (const column of descriptions) if (choice.needs(column)) choice.add(column)

  const { size, share } = usualSize(choice.partition)
  return {
    columns: inIdOrder(choice.columns),
    partition: choice.partition,
    separate: choice.repetitions.length === 0 && size === 1 && share < 1 && share > EVEN_SHARE,
  }
}

/** The name of a file that is one case. Its `id` is more likely the run's. */
export function findOwnName(columns: Column[]): Column[] {
  const isOwn = (column: Column): boolean => column.kind === 'text' && isName(column) && column.leaf.join() !== 'id'
  return columns.filter((column) => isOwn(column) && isCandidateText(column)).slice(0, 1)
}

/** The columns chosen so far, and what they tell apart. */
class Choice {
  columns: Column[] = []
  partition: Partition
  readonly start: Partition
  readonly repetitions: Column[]

  constructor(start: Partition, repetitions: Column[]) {
    this.start = start
    this.partition = start
    this.repetitions = repetitions
  }

  add(column: Column): void {
    this.columns.push(column)
    this.partition = refine(this.partition, column)
  }

  replace(columns: Column[]): void {
    this.columns = columns
    this.partition = refine(this.start, ...columns)
  }

  isSplitBy(column: Column): boolean {
    return refine(this.partition, column).count > this.partition.count
  }

  /** Whether the column parts records that their repetition numbers do not. */
  needs(column: Column): boolean {
    const numbered = refine(this.partition, ...this.repetitions)
    return refine(numbered, column).count > numbered.count
  }
}

function chooseTexts(choice: Choice, texts: Column[], hasKey: boolean): void {
  const records = choice.start.classes.length
  const names = texts.filter(isName).toSorted((a, b) => rankOfName(a) - rankOfName(b))
  const others = texts.filter((column) => !isName(column) && !isDescription(column) && column.kind !== 'boolean')
  const fixed = hasKey ? [] : others.filter(isDimension)
  for (const column of fixed) choice.add(column)
  for (const name of names) if ((name === names[0] && !hasKey) || choice.isSplitBy(name)) choice.add(name)
  // A lone record may have had siblings in the baseline.
  const standIn = others[0] ?? texts.find((column) => isDescription(column) && !column.leaf.includes('label'))
  if (records === 1 && !hasKey && choice.columns.length === 0 && standIn) choice.add(standIn)

  const named = { columns: [...choice.columns], partition: choice.partition }
  for (const column of others) if (choice.needs(column)) choice.add(column)
  const isRepeated = names.length > 0 && isEven(named.partition) && usualSize(named.partition).size > 1
  // A text that parts evenly repeated cases unevenly is something that happened to them.
  if (isRepeated && !isEven(choice.partition) && usualSize(choice.partition).size >= usualSize(named.partition).size)
    choice.replace(named.columns)

  // Of texts that say the same, the last to be needed stays: a unique title makes its category needless.
  for (const column of choice.columns.filter((text) => !fixed.includes(text))) {
    const rest = choice.columns.filter((other) => other !== column)
    const hasOther = rest.some((other) => isName(other) || !isName(column))
    if (hasOther && refine(choice.start, ...rest).count === choice.partition.count) choice.replace(rest)
  }
}

function chooseParameters(choice: Choice, parameters: Column[], comesFirst: (column: Column) => boolean): void {
  const byTexts = choice.partition
  const hasText = choice.columns.length > 0
  for (const column of parameters) {
    const numbers = numbersOf(column)
    const isSwept = refine(byTexts, column).count > byTexts.count
    const isStep = isSwept && byTexts.count === 1 && numbers.every(Number.isInteger)
    // Of sizes that grow together, such as a square's records and columns, each is part of the id.
    const isSet = isStep || (isSwept && comesFirst(column)) || choice.isSplitBy(column)
    // Irregular numbers, such as the `nodes` that a solver visited, may only differ from one repetition to the next.
    if (numbers.every(isRound) ? isSet : (isStep && !hasText) || choice.needs(column)) choice.add(column)
  }
}

function isDimension(column: Column): boolean {
  const { leaf, above } = column
  return (
    above.length === 0 &&
    (only(leaf, DIMENSIONS, NAMES) || (only(leaf, VARIANTS, NAMES) && new Set(column.sample).size > 1))
  )
}

/** From groups through names to parameters, so that an id does not depend on the order of the columns. */
function inIdOrder(columns: Column[]): Column[] {
  const rankOf = (column: Column): number => {
    if (column.kind !== 'text' && !isName(column)) return 4
    if (has(column.leaf, GROUPINGS)) return 0
    if (!isName(column)) return 3
    return only(column.leaf, NAMES) ? 2 : 1
  }
  return columns.toSorted((a, b) => rankOf(a) - rankOf(b) || (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1))
}

function isEven(partition: Partition): boolean {
  return usualSize(partition).share >= EVEN_SHARE
}

function isDescription({ leaf }: Column): boolean {
  return has(leaf.slice(-1), DESCRIPTIONS)
}

/** Numbers and flags say little alone, so they are written with their names. */
export function idPartOf({ field, name, kind, cells, sample }: Column): IdPart {
  const label = kind === 'text' || kind === 'other' ? undefined : name.split('.').at(-1) || undefined
  const optional = cells.includes(undefined)
  const portable = sample.some((cell) => typeof cell === 'string' && portableFile(cell) !== cell)
  if (!label && !optional && !portable) return field as string
  return {
    field: field as string,
    ...(label && { label }),
    ...(optional && { optional }),
    ...(portable && { portable }),
  }
}

function isCandidateText(column: Column): boolean {
  const { kind, leaf, sample, field } = column
  if (kind === 'empty' || typeof field !== 'string' || field.includes('{side}')) return false
  if (has(leaf.slice(-1), INCIDENTAL) || has(leaf, ERRORS) || has(leaf, ANSWERS) || !describesCase(column)) return false
  if (leaf.at(-1) === 'id' && has(leaf, OCCASIONS)) return false
  if (leaf.at(-1) === 'name' && has(leaf, RUNNERS)) return false
  if (kind === 'other' && sample.some((cell) => MEASURED_VALUE.test(textOf(cell) ?? ''))) return false
  return !sample.every((cell) => typeof cell === 'string' && isIncidental(cell))
}

/** A `run_id` such as `small-adam` or `large-sgd` spells out its run's settings, unlike `run-17`. */
function namesSettings(column: Column): boolean {
  const { kind, name, sample } = column
  if (kind !== 'text' || !/^run.?id$/i.test(name)) return false
  const texts = sample.map(String)
  const areWords = texts.every((text) => /[a-z]{3}[-_/]|[-_/][a-z]{3}/i.test(text) && !isIncidental(text))
  return areWords && new Set(texts.map((text) => text.replace(/\d/g, ''))).size > 1
}

/** A nested field is mostly detail about the result. */
function describesCase({ leaf, above }: Column): boolean {
  if (above.length === 0) return true
  if (has(above, METADATA) || has(above, INCIDENTAL) || has(above, TUNED)) return false
  return has(above, SETTINGS) || has(above, LABEL_SETS) || only(above, SUBJECTS) || only(leaf, NAMES, DIMENSIONS)
}

export function isName({ leaf, above }: Column): boolean {
  const isNaming = only(leaf, NAMES, SUBJECTS, NAME_QUALIFIERS) || NUMBERED_ITEM.test(leaf.join(' '))
  return isNaming && (above.length === 0 || only(above, SUBJECTS))
}

/** A name is a name even when it is spelt in digits, and so is the number of a question. */
export function isNameInDigits(column: Column): boolean {
  return isName(column) && (column.leaf.includes('name') || NUMBERED_ITEM.test(column.leaf.join(' ')))
}

/** An index that starts again for each case counts its repetitions. */
function restarts(column: Column): boolean {
  return column.leaf.at(-1) !== 'id' && distinctTexts(column).size <= column.cells.length / 2
}

function rankOfName({ leaf }: Column): number {
  return leaf.includes('name') ? 0 : 1
}

/** Whether the numbers look like the steps of a sweep. Parameters are usually written before the measurements. */
function looksSet(column: Column, role: Role, comesFirst: boolean): boolean {
  const numbers = numbersOf(column)
  const isOrderly = new Set(numbers).size <= numbers.length / 2 || rises(numbers)
  const [areRound, areWhole] = [numbers.every(isRound), numbers.every(Number.isInteger)]
  if (!comesFirst) return column.kind === 'number' && areRound && areWhole && isOrderly
  return (areRound && role !== 'counter') || (areWhole && isOrderly)
}
