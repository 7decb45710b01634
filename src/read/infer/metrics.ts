// Chooses a group's measures, and attaches the columns that describe each: its unit, reference, tolerance and work.
import { parseUnit } from '../../model/units.ts'
import {
  FILE_KINDS,
  LIBRARIES,
  MEASURED_MEMORY,
  NUMERICAL_ERRORS,
  PROMPT_AMOUNTS,
  PROMPTS,
  REFERENCES,
  RELATIVE,
  SCORED_ERRORS,
} from '../../words/lexicon/measures.ts'
import { ERRORS } from '../../words/lexicon/statuses.ts'
import { hasDirection } from '../../words/unit-in-name.ts'
import { has, mentions, only } from '../../words/vocabulary.ts'
import { type Column, numbersOf } from './columns.ts'
import { settleGates } from './gating.ts'
import { isBareValue, type LongForm, shareOfMetrics } from './long-form.ts'
import { assumeLatencies, headlinesOf, type Measure, measureOf, WATCHED } from './measures.ts'
import { unitInfoOf, type Role } from './roles.ts'

export interface Surroundings extends Omit<LongForm, 'exclude'> {
  /** The nearest name around the records that says what is measured, such as the key `timings_ms`. */
  context?: string
  /** Whether `context` is a table's heading. It then covers columns of fractions too, even beside a measure. */
  isHeaded: boolean
  /** The records are files, whose sizes have no noise. */
  areFiles: boolean
}

const WORK = /^[mg]?flops$/

/** Chooses a group's measures. `roles` has the columns of numbers that are not part of the id. */
export function chooseMeasures(
  roles: Map<Column, Role>,
  surroundings: Surroundings,
): { measures: Measure[]; statistics: Column[] } {
  const withRole = (...wanted: Role[]): Column[] =>
    [...roles].filter(([, role]) => wanted.includes(role)).map(([column]) => column)
  const hasMeasure = withRole('measure').length > 0
  // Beside a model's number of parameters, `gflops` is the work that it takes and not a rate.
  const isModel = [...roles.keys()].some(({ leaf }) => leaf.includes('params'))
  const columns = withRole('measure', 'size', 'unknown').filter(({ leaf }) => !(isModel && WORK.test(leaf[0] ?? '')))
  // A row's own name for its metric comes before a name from around the rows.
  const context = surroundings.name && shareOfMetrics(surroundings.name) > 0.5 ? undefined : surroundings.context
  const takesContext = (column: Column): boolean =>
    !hasMeasure || isBareValue(column) || (surroundings.isHeaded && !numbersOf(column).every(Number.isInteger))
  const all = columns.map((column) => measureOf(column, takesContext(column) ? context : undefined))
  const isSpeedUp = (column: Column): boolean =>
    hasMeasure ? column.name.toLowerCase() === 'speedup' : unitInfoOf(column).better === 'higher'
  const speedUps = withRole('derived').filter(isSpeedUp)
  // A speed-up repeats the timings beside it, but where there are none it is the result.
  const gains = speedUps.map((column) => ({ ...measureOf(column), spec: hasMeasure ? { ...WATCHED } : {} }))
  const { headlines, statistics } = headlinesOf([...all, ...gains])
  const measures = attachReferences(headlines)
  for (const measure of measures) attachCells(measure, measures, surroundings)
  assumeLatencies(measures)
  if (surroundings.areFiles) measures.forEach(markFileSize)
  attachTolerances(measures, withRole('tolerance'))
  attachWork(measures, withRole('counter', 'parameter'))
  settleGates(measures)
  return { measures, statistics: statistics.map(({ column }) => column) }
}

/** Marks a file's size as exact. Beside a file's name, `bytes` is its size, and so is a bare `gzip`. */
function markFileSize(measure: Measure): void {
  const { column, better, spec } = measure
  if (!better && only(column.leaf, FILE_KINDS)) Object.assign(measure, { unit: 'B', better: 'lower', category: 'size' })
  if (parseUnit(measure.unit ?? '').base === 'B' && !mentions(column.words, MEASURED_MEMORY)) spec.exact = true
}

function attachCells(measure: Measure, measures: Measure[], { name, units, better }: Surroundings): void {
  const { column, unit, spec } = measure
  // Where the rows are metrics, each column is headed by what was tested.
  const isTested =
    name !== undefined && !measures.some((other) => isBareValue(other.column) || hasDirection(other.column.name))
  const isBare = isTested || isBareValue(column)
  const unitColumn = unit === undefined && (ownUnitColumn(column, units) ?? sharedUnitColumn(measure, measures, units))
  if (unitColumn) spec.unit = { field: unitColumn.field as string }
  if (name && isBare && spec.gate !== false) spec.name = { field: name.field as string }
  if (better && isBare) spec.better = { field: better.field as string }
}

/** The unit column named for this column: `time_unit` for `real_time`, but not `request_rate.unit` for `request_time`. */
function ownUnitColumn({ words }: Column, units: Column[]): Column | undefined {
  const isShared = (word: string): boolean => words.includes(word)
  const fitOf = (unit: Column): number => {
    const prefix = unit.words.slice(0, -1)
    return unit.above.every(isShared) ? prefix.filter(isShared).length / (prefix.length + 1) : 0
  }
  return units.filter((unit) => fitOf(unit) > 0).toSorted((a, b) => fitOf(b) - fitOf(a))[0]
}

/** A unit column named for no measure. It applies to bare values and, if it is called just `unit`, to times too. */
function sharedUnitColumn({ column, category }: Measure, measures: Measure[], units: Column[]): Column | undefined {
  return units
    .filter((unit) => !measures.some((other) => ownUnitColumn(other.column, [unit])))
    .find((unit) => isBareValue(column) || (unit.words.length === 1 && category === 'time'))
}

/** Attaches reference timings, such as `ref_ms`, to the timings beside them. Returns the other measures. */
function attachReferences(measures: Measure[]): Measure[] {
  const timings = measures.filter(({ category, spec }) => /time|rate/.test(category) && spec.gate !== false)
  const isLibrary = ({ subject }: Measure): boolean => mentions(subject, LIBRARIES)
  const named = timings.filter(({ subject }) => mentions(subject, REFERENCES))
  // Among many contenders, a library is one of them and not the yardstick.
  const references = named.length > 0 ? named : timings.filter(isLibrary)
  const used = new Set<Measure>()
  for (const reference of references) {
    const quantity = reference.subject.filter((word) => !REFERENCES.has(word) && !LIBRARIES.has(word))
    const matches = timings.filter(
      (measure) =>
        !references.includes(measure) &&
        baseOf(measure) === baseOf(reference) &&
        measure.category === reference.category &&
        measure.subject.length <= quantity.length + 1 &&
        quantity.every((word) => measure.subject.includes(word)),
    )
    const timed = matches.filter(({ subject }) => !subject.includes('wall') || matches.length === 1)
    if (timed.length === 0 || (named.length === 0 && timed.length > 1)) continue
    for (const measure of timed) measure.spec.reference ??= reference.column.field
    used.add(reference)
  }
  return measures.filter((measure) => !used.has(measure))
}

/** Attaches tolerances to rounding errors. An error with none must not gate: its noise would pass for a worse score. */
function attachTolerances(measures: Measure[], tolerances: Column[]): void {
  const errors = measures.filter(
    ({ category, better, column }) =>
      category === 'score' &&
      better === 'lower' &&
      (has(column.words, NUMERICAL_ERRORS) || (has(column.leaf, ERRORS) && !isScored(column))),
  )
  const unused = new Set(tolerances)
  for (const error of errors) {
    const isRelative = has(error.column.leaf, RELATIVE)
    const fits = ({ leaf, above }: Column): boolean =>
      above.join() === error.column.above.join() &&
      (has(leaf, RELATIVE) === isRelative || (isRelative && errors.length === 1))
    const tolerance = [...unused].find(fits)
    if (tolerance) error.spec.tolerance = tolerance.field as string
    else error.spec.gate = false
    if (tolerance) unused.delete(tolerance)
  }
}

/** Attaches a prompt's length as the `work` of the speed of reading it. A cache changes how much of it is read. */
function attachWork(measures: Measure[], counters: Column[]): void {
  const sizes = counters.filter(({ leaf }) => has(leaf, PROMPTS) && has(leaf, PROMPT_AMOUNTS))
  for (const { column, category, spec } of measures) {
    if (!has(column.leaf, PROMPTS) || (category !== 'rate' && !column.leaf.includes('per'))) continue
    const fit = ({ leaf }: Column): number => 2 * leaf.filter((word) => column.leaf.includes(word)).length - leaf.length
    const [size] = sizes.toSorted((a, b) => fit(b) - fit(a))
    if (size) spec.work = size.field
  }
}

/** An error rate, a count of errors or a model's mean error is a score, not a rounding error. */
function isScored(column: Column): boolean {
  if (has(column.leaf, SCORED_ERRORS) || /(?:error|failure)s$/i.test(column.name)) return true
  return column.leaf.join() === 'err' && numbersOf(column).every(Number.isInteger)
}

function baseOf({ unit }: Measure): string {
  return parseUnit(unit ?? '').base
}
