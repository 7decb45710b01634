// Chooses the columns that tell one case from another.
import type { IdPart, Mapping } from '../../model/mapping.ts'
import { quote } from '../../model/validate.ts'
import { GROUPINGS, NAMES } from '../../words/lexicon/cases.ts'
import { UNHEADED } from '../../words/lexicon/roles.ts'
import { has, only } from '../../words/vocabulary.ts'
import { portableFile } from '../ids.ts'
import { BETWEEN_RUNS, findEarlier, momentIn } from '../mapping/latest.ts'
import { isRound } from '../syntax/numbers.ts'
import { type Column, distinctTexts, numbersOf } from './columns.ts'
import {
  describesCase,
  isCandidateText,
  isDescription,
  isDimension,
  isEdition,
  isName,
  isOutcome,
  isSweep,
  looksSet,
} from './id-columns.ts'
import { type Partition, refine, scatterWithin, usualSize } from './partition.ts'
import type { Role } from './roles.ts'

export interface Identity {
  columns: Column[]
  partition: Partition
  /** What records with equal ids are, if they are no repetitions. */
  sameId?: Pick<Mapping, 'same-id' | 'latest'>
  doubt?: string
}

/** In a sweep, at least this share of cases have equally many records. A counter that varies splits them unevenly. */
const EVEN_SHARE = 0.7
/** Ratios of a case's quartiles. Above `APART` its records may be different cases, and above `WIDE` they likely are. */
const APART = 1.25
const WIDE = 2

/** Chooses the columns of the id. `start` is what the parents, keys and arms already tell apart. */
export function chooseIdentity(
  columns: Column[],
  roles: Map<Column, Role>,
  start: Partition,
  hasKey: boolean,
): Identity {
  const withRole = (...wanted: Role[]): Column[] => columns.filter((column) => wanted.includes(roles.get(column)!))
  const choice = new Choice(start, [...withRole('repetition'), ...withRole('serial').filter(restarts)])
  const texts = columns.filter((column) => !roles.has(column) && isCandidateText(column, column === columns[0]))
  chooseTexts(choice, texts, hasKey)

  const descriptions = texts.filter(isDescription)
  const isResult = (column: Column): boolean => roles.get(column) === 'measure' && !isSweep(column)
  const result = columns.find(isResult)
  const comesFirst = (column: Column): boolean =>
    result !== undefined && columns.indexOf(column) < columns.indexOf(result)
  const isStep = (column: Column): boolean => {
    const role = roles.get(column)
    if (role === undefined) return column.kind === 'boolean' && texts.includes(column)
    if (!describesCase(column) || (isOutcome(column) && !comesFirst(column))) return false
    if (role === 'measure') return isSweep(column) && (!result || comesFirst(column))
    // A counter, such as a case's hits, joins the id only if no description tells the cases apart.
    const mayBeSet =
      role === 'counter' ? !descriptions.some((text) => choice.needs(text)) : /size|setting|unknown/.test(role)
    return mayBeSet && looksSet(column, role, comesFirst(column))
  }
  const isNameless = choice.partition.count === 1

  chooseParameters(choice, withRole('parameter').filter(describesCase), comesFirst)
  if (isNameless) choice.addNeeded(descriptions)
  const steps = columns.filter(isStep)
  // Steps in front of the results were set, even if the sweep does not try every combination.
  choice.addNeeded(steps.filter((column) => comesFirst(column) && isSweep(column) && !numbersOf(column).includes(0)))
  choice.addEven(steps)
  choice.addNeeded(descriptions)
  // Results that lie far apart are not repetitions, so then any sweep joins the id, whatever its place or name.
  const isSwept = (column: Column): boolean => roles.has(column) && isSweep(column) && !isOutcome(column)
  const isWide = !result || scatterWithin(choice.partition, result) > APART
  if (isWide && choice.repetitions.length === 0) choice.addEven(columns.filter(isSwept))
  const latest = choice.repetitions.length === 0 ? findDate(columns, roles, choice.partition) : undefined
  if (!latest) choice.addEven(columns.filter(isEdition))
  const chosen = { columns: inIdOrder(choice.columns), partition: choice.partition }
  if (latest) return { ...chosen, sameId: { latest } }

  const { size, share } = usualSize(choice.partition)
  const areFewAlike = choice.repetitions.length === 0 && size === 1 && share < 1 && share > EVEN_SHARE
  if (areFewAlike) return { ...chosen, sameId: { 'same-id': 'separate' } }
  const scatter = result ? scatterWithin(refine(choice.partition, ...choice.repetitions), result) : 1
  const doubt = `records with one id are taken for repetitions, but their ${quote(result?.name)} is typically ${scatter.toPrecision(2)} times apart. If they are different cases, give each its own name.`
  return scatter > WIDE ? { ...chosen, doubt } : chosen
}

/** The field whose dates show that the records of a case are from several runs, as in a log that grows. */
function findDate(columns: Column[], roles: Map<Column, Role>, { classes, count }: Partition): string | undefined {
  const partsRuns = (column: Column): boolean => {
    if (typeof column.field !== 'string' || (roles.get(column) ?? 'moment') !== 'moment') return false
    const moments = column.sample.map(momentIn)
    const isLong = Math.max(...moments) - Math.min(...moments) >= BETWEEN_RUNS
    return isLong && findEarlier(classes, column.cells.map(momentIn)).size > 0
  }
  return count < classes.length ? (columns.find(partsRuns)?.field as string | undefined) : undefined
}

/** The id columns chosen so far, and the partition of the records that they give. */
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

  addNeeded(columns: Column[]): void {
    for (const column of columns) if (this.needs(column)) this.add(column)
  }

  addEven(columns: Column[]): void {
    for (const column of columns) {
      const parted = refine(this.partition, column)
      const { size, share } = usualSize(parted)
      const isMostRecords = size * share * parted.count > column.cells.length / 2
      if (share >= EVEN_SHARE && isMostRecords && this.needs(column)) this.add(column)
    }
  }

  replace(columns: Column[]): void {
    this.columns = columns
    this.partition = refine(this.start, ...columns)
  }

  isSplitBy(column: Column): boolean {
    return refine(this.partition, column).count > this.partition.count
  }

  /** Whether the column tells apart records that the chosen columns and the repetition numbers do not. */
  needs(column: Column): boolean {
    const numbered = refine(this.partition, ...this.repetitions)
    return refine(numbered, column).count > numbered.count
  }
}

function chooseTexts(choice: Choice, texts: Column[], hasKey: boolean): void {
  const byName = (column: Column): number => (column.leaf.includes('name') ? 0 : 1)
  const names = texts.filter(isName).toSorted((a, b) => byName(a) - byName(b))
  const plainTexts = texts.filter((column) => !isName(column) && !isDescription(column) && column.kind !== 'boolean')
  const fixed = hasKey ? [] : plainTexts.filter(isDimension)
  for (const column of fixed) choice.add(column)
  for (const name of names) if ((name === names[0] && !hasKey) || choice.isSplitBy(name)) choice.add(name)
  // A lone record gets a name too, since the baseline may have had more records.
  const isLone = choice.start.classes.length === 1 && !hasKey && choice.columns.length === 0
  if (isLone) choice.replace([...plainTexts, ...texts.filter(isDescription)].slice(0, 1))
  choice.addNeeded(plainTexts)

  // Drops the texts that later choices made redundant: a unique title makes its category needless.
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

/** Sorts the columns as groupings, names and then parameters, so that an id does not depend on the file's order. */
function inIdOrder(columns: Column[]): Column[] {
  const rankOf = (column: Column): number => {
    if (column.kind !== 'text' && !isName(column)) return 4
    if (has(column.leaf, GROUPINGS)) return 0
    if (!isName(column)) return 3
    return only(column.leaf, NAMES) ? 2 : 1
  }
  return columns.toSorted((a, b) => rankOf(a) - rankOf(b) || (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1))
}

/** The column as a part of an id. Numbers and flags say little alone, so they get a label: `threads=4`. */
export function idPartOf({ field, name, kind, cells, sample }: Column): IdPart {
  const label = /text|other/.test(kind) || UNHEADED.test(name) ? undefined : name.split('.').at(-1)
  const options = {
    ...(label && { label }),
    ...(cells.includes(undefined) && { optional: true }),
    ...(sample.some((cell) => typeof cell === 'string' && portableFile(cell) !== cell) && { portable: true }),
    ...(kind === 'number' && typeof sample[0] === 'string' && { number: true }),
  }
  return Object.keys(options).length > 0 ? { field: field as string, ...options } : (field as string)
}

/** Whether an index starts again for each case, and so counts the case's repetitions. */
function restarts(column: Column): boolean {
  return column.leaf.at(-1) !== 'id' && distinctTexts(column).size <= column.cells.length / 2
}
