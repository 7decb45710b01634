// Chooses the columns that tell one case from another.
import type { IdPart } from '../../model/mapping.ts'
import { vocabulary } from '../../model/metric-names.ts'
import { type Column, distinctTexts, has, numbersOf, only } from './columns.ts'
import { isRound, type Role } from './numbers.ts'
import { type Partition, refine, usualSize } from './partition.ts'
import { CONTAINERS, METADATA, NAMES, SETTINGS, SUBJECTS } from './vocabulary.ts'

export interface Identity {
  columns: Column[]
  partition: Partition
  /** Equal ids are different cases that nothing in the file tells apart. */
  separate: boolean
}

/** Part of the id even when every record agrees, since the baseline may have had others. */
const DIMENSIONS =
  vocabulary(`suite group module class classname backend impl implementation engine provider library lib
  framework mode dtype precision algorithm algo method`)
const DESCRIPTIONS = vocabulary('label title description desc question prompt query input command cmd url file path')
/** Text that may change from run to run while the case stays the same. */
const INCIDENTAL =
  vocabulary(`version revision rev commit sha sha1 sha256 md5 hash digest checksum uuid guid branch date
  timestamp time at host hostname note comment message msg detail reason status state result output response answer
  prediction predicted actual completion stdout stderr log trace range summary winner fastest verdict unit`)
const LABEL_SETS = vocabulary('label tag attribute dimension spec')
const OCCASIONS = vocabulary('run request trace session job build execution attempt worker')
// A hash or UUID, a date, or a path that belongs to one machine
const INCIDENTAL_VALUE =
  /^(?=[a-f-]{0,40}\d)(?=[\d-]{0,40}[a-f])[a-f\d-]{12,}$|^\d{4}-\d\d-\d\d|^\d{8}[T_-]?\d{4}|^\/(?:tmp|home|Users|var)\//
/** In a sweep most cases have equally many records. A counter that happens to vary parts them unevenly. */
const EVEN_SHARE = 0.7

export function isIncidental(text: string): boolean {
  return INCIDENTAL_VALUE.test(text)
}

/** `start` is what the parents, keys and arms already tell apart. */
export function chooseIdentity(columns: Column[], roles: Map<Column, Role>, start: Partition): Identity {
  const withRole = (...wanted: Role[]): Column[] => columns.filter((column) => wanted.includes(roles.get(column)!))
  const texts = columns.filter((column) => isCandidateText(column, roles.get(column)))
  const names = texts.filter(isName).toSorted((a, b) => rankOfName(a) - rankOfName(b))
  const others = texts.filter((column) => !isName(column))
  const descriptions = others.filter(({ leaf }) => has(leaf.slice(-1), DESCRIPTIONS))
  const parameters = withRole('parameter').filter(({ above }) => !only(above, CONTAINERS))
  const repetitions = [...withRole('repetition'), ...withRole('serial').filter(restarts)]

  const chosen = new Set<Column>()
  let partition = start
  const add = (column: Column): void => {
    chosen.add(column)
    partition = refine(partition, column)
  }
  const splits = (column: Column, ...given: Column[]): boolean => {
    const before = refine(partition, ...given)
    return refine(before, column).count > before.count
  }

  const fixed = others.filter(({ leaf, above }) => above.length === 0 && only(leaf, DIMENSIONS, NAMES))
  if (start.classes.length > 1) fixed.forEach(add)
  for (const name of names) if (name === names[0] || splits(name)) add(name)
  const plain = others.filter((column) => !descriptions.includes(column) && column.kind !== 'boolean')
  for (const column of plain) if (splits(column, ...repetitions)) add(column)
  const isNameless = partition.count === 1
  for (const column of parameters) if (isNameless ? distinctTexts(column).size > 1 : splits(column)) add(column)
  const firstMeasure = columns.findIndex((column) => roles.get(column) === 'measure')
  for (const column of [...withRole('size', 'setting', 'counter', 'unknown'), ...others]) {
    if (chosen.has(column) || !splits(column, ...repetitions)) continue
    const isChosenByHand = roles.has(column) ? looksSet(column, columns.indexOf(column) < firstMeasure) : true
    const isEven = descriptions.includes(column) || usualSize(refine(partition, column)).share >= EVEN_SHARE
    if (isChosenByHand && isEven) add(column)
  }

  // Of texts that say the same, the last to be needed stays: a unique title makes its category needless.
  for (const column of [...plain, ...names].filter((text) => chosen.has(text) && !fixed.includes(text))) {
    const rest = [...chosen].filter((other) => other !== column)
    const hasOtherName = rest.some((other) => (isName(column) ? names : texts).includes(other))
    if (hasOtherName && refine(start, ...rest).count === partition.count) chosen.delete(column)
  }
  const usual = usualSize(partition)
  const separate = repetitions.length === 0 && usual.size === 1 && usual.share < 1 && usual.share > EVEN_SHARE
  return { columns: columns.filter((column) => chosen.has(column)), partition, separate: separate && !isNameless }
}

/** Numbers and flags say little alone, so they are written with their names. */
export function idPartOf({ field, name, kind, cells }: Column): IdPart {
  const label = kind === 'text' || kind === 'other' ? undefined : name.split('.').at(-1) || undefined
  const optional = cells.includes(undefined)
  if (!label && !optional) return field as string
  return { field: field as string, ...(label && { label }), ...(optional && { optional }) }
}

function isCandidateText(column: Column, role: Role | undefined): boolean {
  const { kind, leaf, above, sample, field } = column
  if (role !== undefined || kind === 'empty' || typeof field !== 'string' || field.includes('{side}')) return false
  if (has(leaf.slice(-1), INCIDENTAL) || (above.length > 0 && !describesCase(column))) return false
  if (leaf.at(-1) === 'id' && has(leaf, OCCASIONS)) return false
  return !sample.every((cell) => typeof cell === 'string' && isIncidental(cell))
}

/** Nested text is mostly detail about the result. */
function describesCase({ leaf, above }: Column): boolean {
  if (has(above, METADATA) || has(above, INCIDENTAL)) return false
  return has(above, SETTINGS) || has(above, LABEL_SETS) || only(above, SUBJECTS) || only(leaf, NAMES, DIMENSIONS)
}

export function isName({ leaf, above }: Column): boolean {
  return only(leaf, NAMES, SUBJECTS, vocabulary('full display')) && (above.length === 0 || only(above, SUBJECTS))
}

/** An index that starts again for each case counts its repetitions. */
function restarts(column: Column): boolean {
  return column.leaf.at(-1) !== 'id' && distinctTexts(column).size <= column.cells.length / 2
}

function rankOfName({ leaf }: Column): number {
  return leaf.includes('name') ? 0 : 1
}

/** Whether the numbers look like the steps of a sweep. Parameters are usually written before the measurements. */
function looksSet(column: Column, comesFirst: boolean): boolean {
  const numbers = numbersOf(column)
  const recurs = new Set(numbers).size <= numbers.length / 2
  const rises = numbers.every((value, index) => index === 0 || value >= numbers[index - 1]!)
  if (comesFirst) return numbers.every(isRound) || (numbers.every(Number.isInteger) && (recurs || rises))
  return numbers.every((value) => isRound(value) && Number.isInteger(value)) && (recurs || rises)
}
