// The fields of a group of records, each with its cells.
import { groupBy } from '../../model/collections.ts'
import type { Field } from '../../model/mapping.ts'
import { BOUNDS, NUMBERED_RUN } from '../../words/lexicon/roles.ts'
import { directionOf } from '../../words/metric-names.ts'
import { booleanOf, statusOfText } from '../../words/status-words.ts'
import { unitInName } from '../../words/unit-in-name.ts'
import { has, wordsOf } from '../../words/vocabulary.ts'
import { isBlank, isNumber, quantityOf, samplesIn, textOf } from '../mapping/cells.ts'
import { pathOf } from '../mapping/paths.ts'
import { isLostNumber } from '../syntax/numbers.ts'

export type ColumnKind = 'number' | 'numbers' | 'boolean' | 'text' | 'other' | 'empty'

/** One field across all the records of a group. */
export interface Column {
  /** The field's keys, joined with dots. */
  name: string
  /** How a mapping refers to the field. */
  field: Field & {}
  /** The fields that were joined into this column, when each repetition has a field of its own. */
  samples?: string[]
  /** For `stats.real_time`, `words` is `stats real time`, `leaf` is `real time`, and `above` is `stats`. */
  words: string[]
  leaf: string[]
  above: string[]
  /** One cell for each record; undefined where the record lacks the field. */
  cells: unknown[]
  /** Some of the cells that hold a value, evenly spaced. */
  sample: unknown[]
  kind: ColumnKind
}

const SAMPLE_SIZE = 500
const RECORDS_COMPARED = 200
const GROWTH = 1.5
/** The share of cells that must be numbers in a column of numbers. Applying the mapping warns of the other cells. */
const SHARE_OF_NUMBERS = 0.6

export function columnOf(keys: string[], cells: unknown[]): Column {
  const filled = cells.filter((cell) => !isBlank(cell) && !(Array.isArray(cell) && cell.length === 0))
  const step = Math.ceil(filled.length / SAMPLE_SIZE) || 1
  const sample = Array.from({ length: Math.ceil(filled.length / step) }, (_, index) => filled[index * step])
  const names = namesOf(keys)
  return { ...names, field: pathOf(keys), cells, sample, kind: kindOfLost(sample, names) ?? kindOf(sample) }
}

export function namesOf(keys: string[]): Pick<Column, 'name' | 'words' | 'leaf' | 'above'> {
  const leaf = wordsOf(keys.at(-1) ?? '')
  const above = keys.slice(0, -1).flatMap(wordsOf)
  return { name: keys.join('.'), words: [...above, ...leaf], leaf, above }
}

/** The kind of a column with NaN or infinity in it. They count as numbers in a measure, but not in `request_rate`. */
function kindOfLost(sample: unknown[], { name, leaf }: Pick<Column, 'name' | 'leaf'>): ColumnKind | undefined {
  if (!sample.some(isLostNumber) || !directionOf(name, unitInName(name))) return undefined
  if (has(leaf, BOUNDS) || leaf.at(-1) === 'rate') return undefined
  const others = sample.filter((cell) => !isLostNumber(cell))
  return others.length === 0 ? 'number' : kindOf(others)
}

function kindOf(sample: unknown[]): ColumnKind {
  if (sample.length === 0) return 'empty'
  const standsForNumber = (text: string): boolean => /^(?:fail|skip|nan)$/i.test(statusOfText(text) ?? text)
  const measured = sample.filter((cell) => typeof cell !== 'string' || !standsForNumber(cell))
  const mostly = (holds: (cell: unknown) => boolean): boolean =>
    measured.length > 0 && measured.filter(holds).length >= SHARE_OF_NUMBERS * measured.length
  if (mostly(isNumber)) return 'number'
  if (mostly((cell) => samplesIn(cell).some(isNumber))) return 'numbers'
  if (sample.every((cell) => booleanOf(cell) !== undefined)) return 'boolean'
  return sample.some((cell) => typeof cell === 'object') ? 'other' : 'text'
}

export function numbersOf({ sample }: Column): number[] {
  return sample.flatMap(samplesIn).flatMap((cell) => quantityOf(cell)?.value ?? [])
}

/** The two columns' numbers as pairs, from an evenly spaced sample of the records that have both. */
export function pairsOf(a: Column, b: Column): [number, number][] {
  const pairs: [number, number][] = []
  const step = Math.ceil(a.cells.length / RECORDS_COMPARED)
  for (let index = 0; index < a.cells.length; index += step) {
    const [x, y] = [quantityOf(a.cells[index]), quantityOf(b.cells[index])]
    if (x && y) pairs.push([x.value, y.value])
  }
  return pairs
}

export function rises(numbers: number[]): boolean {
  return numbers.every((value, index) => index === 0 || value >= numbers[index - 1]!)
}

/** Makes one column of samples of columns such as `run1_ms`, `run2_ms` and `run3_ms`. */
export function joinRepetitions(columns: Column[]): Column[] {
  const sets = groupBy(columns, ({ name, kind }) => (kind === 'number' ? name.replace(NUMBERED_RUN, '$1') : name))
  return Array.from(sets).flatMap(([name, set]) => {
    if (set.length === 1 || !set.every((column) => NUMBERED_RUN.test(column.name))) return set
    const records = set[0]!.cells.map((_, index) => set.map(({ cells }) => cells[index]))
    return { ...columnOf([name], records), samples: set.map(({ field }) => field as string) }
  })
}

/** Splits a list into a column for each step of an equally long axis (`sizes: [10, 100]`), if beside it or rising. */
export function splitSweeps(columns: Column[], axes: Column[]): Column[] {
  return columns.flatMap((column) => {
    const { name, field, kind, cells, sample, samples } = column
    if (kind !== 'numbers' || samples || axes.includes(column) || !sample.every(Array.isArray)) return column
    const grows = sample.every((list) => list.at(-1) > GROWTH * list[0])
    const steps = axes
      .filter((axis) => grows || columns.includes(axis))
      .map((axis) => axis.sample[0] as number[])
      .find(({ length }) => sample.every((list) => list.length === length))
    const cellsAt = (index: number): unknown[] => cells.map((list) => (list as unknown[] | undefined)?.[index])
    const fieldAt = (index: number): string => `${field as string}.${index}`.replace(/^@\./, '')
    return (
      steps?.map((step, i) => ({
        ...columnOf([`${name.replace(/^value$/, '')} @${step}`.trim()], cellsAt(i)),
        field: fieldAt(i),
      })) ?? column
    )
  })
}

export function distinctTexts({ cells }: Column): Set<string | undefined> {
  return new Set(cells.map(textOf))
}

/** The column's field, marked optional when some records lack it. */
export function sparseField({ field, cells }: Column): Column['field'] {
  return typeof field === 'string' && cells.includes(undefined) ? { field, optional: true } : field
}
