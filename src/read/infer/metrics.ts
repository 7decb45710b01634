// Turns a group's columns of numbers into the `metrics` of a mapping.
import type { Mapping, MetricMapping } from '../../model/mapping.ts'
import { parseUnit } from '../../model/units.ts'
import { CONTAINERS } from '../../words/lexicon/layout.ts'
import { COUNT_NAME } from '../../words/lexicon/measures.ts'
import { directionOf, isScore } from '../../words/metric-names.ts'
import { only } from '../../words/vocabulary.ts'
import { isBlank, textOf } from '../mapping/cells.ts'
import { type Column, numbersOf } from './columns.ts'
import { attachReferences, attachTolerances, attachWork } from './companions.ts'
import { findUnshown, settleGates } from './gating.ts'
import { isBareValue, isMetricName, type LongForm } from './long-form.ts'
import { assumeLatencies, headlinesOf, type Measure, measureOf } from './measures.ts'
import { isRound, meaningOf, type Role, statedUnit } from './numbers.ts'

export interface Surroundings extends Omit<LongForm, 'exclude'> {
  /** The nearest name around the records that says what is measured, such as the key `timings_ms`. */
  context?: string
}

/** `roles` has the columns of numbers that are no part of the id. */
export function chooseMeasures(
  roles: Map<Column, Role>,
  surroundings: Surroundings,
): { measures: Measure[]; unshown: string[] } {
  const withRole = (...wanted: Role[]): Column[] =>
    [...roles].filter(([, role]) => wanted.includes(role)).map(([column]) => column)
  const hasMeasure = withRole('measure').length > 0
  const isChosenSize = (column: Column): boolean =>
    hasMeasure && roles.get(column) === 'size' && numbersOf(column).every(isRound)
  // Beside a model's number of parameters, `gflops` is the work that it takes and not a rate.
  const describesModels = [...roles.keys()].some(({ leaf }) => leaf.includes('params'))
  const isModelCost = ({ leaf }: Column): boolean => describesModels && /^[mg]?flops(?: [mg])?$/.test(leaf.join(' '))
  const columns = withRole('measure', 'size', 'unknown').filter(
    (column) => !isChosenSize(column) && !isModelCost(column),
  )
  const all = columns.map((column) =>
    measureOf(column, !hasMeasure || isBareValue(column) ? surroundings.context : undefined),
  )
  const isSpeedUp = (column: Column): boolean =>
    hasMeasure ? column.name.toLowerCase() === 'speedup' : meaningOf(column).better === 'higher'
  const speedUps = withRole('derived').filter(isSpeedUp)
  // A speed-up repeats the timings beside it, but where there are none it is the result.
  const gains = speedUps.map((column) => ({ ...measureOf(column), spec: hasMeasure ? { gate: false } : {} }))
  const measures = attachReferences(headlinesOf([...all, ...gains]))
  for (const measure of measures) attachCells(measure, measures, surroundings)
  assumeLatencies(measures)
  attachTolerances(measures, withRole('tolerance'))
  attachWork(measures, withRole('counter', 'parameter'))
  const unshown = new Set(findUnshown(measures))
  const shown = measures.filter((measure) => !unshown.has(measure))
  return {
    measures: settleGates(shown, withRole('derived')),
    unshown: Array.from(unshown, ({ column }) => column.name),
  }
}

/** Says no more than the engine would work out itself. */
export function metricsMapping(measures: Measure[], context: string | undefined): Mapping['metrics'] {
  const shortNames = measures.map(({ column }) => shortNameOf(column) || (context ?? 'value'))
  const isUnique = new Set(shortNames).size === shortNames.length
  const entries = measures.map(({ column, unit, better, quantity, spec }, index): [string, MetricMapping] => {
    const key = isUnique ? shortNames[index]! : column.name
    const stated = statedUnit(column, key)
    const isImplied = better === undefined || spec.unit !== undefined || better === directionOf(key, unit)
    return [
      key,
      {
        ...((column.samples ?? column.field !== key) && { value: column.samples ?? column.field }),
        ...(unit !== undefined && unit !== stated && { unit }),
        ...(!isImplied && { better }),
        ...(quantity === 'score' && spec.unit === undefined && !isScore(key, unit) && { area: 'correctness' }),
        ...spec,
      },
    ]
  })
  const isPlain = entries.every(([, spec]) => Object.keys(spec).length === 0)
  const briefly = (spec: MetricMapping): MetricMapping | string =>
    typeof spec.value === 'string' && Object.keys(spec).length === 1 ? spec.value : spec
  return isPlain ? entries.map(([key]) => key) : Object.fromEntries(entries.map(([key, spec]) => [key, briefly(spec)]))
}

/** `result.stats.time` is called `time`. */
function shortNameOf({ name, above }: Column): string {
  return only(above, CONTAINERS) ? name.slice(name.lastIndexOf('.') + 1) : name
}

function attachCells(measure: Measure, measures: Measure[], { name, units, better }: Surroundings): void {
  const { column, unit, spec } = measure
  const isOnlyValue = name !== undefined && isMetricName(name) && measures.length === 1 && !measure.better
  const isBare = isOnlyValue || isBareValue(column)
  const unitColumn = unit === undefined && (ownUnitColumn(column, units) ?? sharedUnitColumn(measure, measures, units))
  if (unitColumn) spec.unit = { field: unitColumn.field as string }
  if (name && isBare && spec.gate !== false) spec.name = { field: name.field as string }
  if (better && isBare) spec.better = { field: better.field as string }
}

/** `time_unit` is for `real_time`. `request_rate.unit` is for what is under `request_rate`, and not `request_time`. */
function ownUnitColumn({ words }: Column, units: Column[]): Column | undefined {
  const isShared = (word: string): boolean => words.includes(word)
  const fitOf = (unit: Column): number => {
    const prefix = unit.words.slice(0, -1)
    return unit.above.every(isShared) ? prefix.filter(isShared).length / (prefix.length + 1) : 0
  }
  return units.filter((unit) => fitOf(unit) > 0).toSorted((a, b) => fitOf(b) - fitOf(a))[0]
}

/** A unit that is no measure's own is that of the bare values. One called just `unit` is also that of times or sizes. */
function sharedUnitColumn({ column, quantity }: Measure, measures: Measure[], units: Column[]): Column | undefined {
  const fits = (unit: Column): boolean => quantity === 'time' || (quantity === 'size' && isInBytes(column, unit))
  return units
    .filter((unit) => !measures.some((other) => ownUnitColumn(other.column, [unit])))
    .find((unit) => isBareValue(column) || (unit.words.length === 1 && fits(unit)))
}

/** Whether the column's first record gives a unit of bytes, and the column is no count of something else. */
function isInBytes({ cells, name }: Column, unit: Column): boolean {
  const written = textOf(unit.cells[cells.findIndex((cell) => !isBlank(cell))])
  return parseUnit(written ?? '').base === 'B' && !COUNT_NAME.test(name)
}
