// Turns a group's columns of numbers into the `metrics` of a mapping.
import type { Mapping, MetricMapping } from '../../model/mapping.ts'
import { directionOf, isScore } from '../../model/metric-names.ts'
import { quantityOf } from '../mapping/cells.ts'
import { unitInName } from '../mapping/unit-in-name.ts'
import { type Column, numbersOf, only } from './columns.ts'
import { attachReferences, attachTolerances, attachWork } from './companions.ts'
import { settleGates } from './gating.ts'
import { isBareValue, type LongForm } from './long-form.ts'
import { assumeLatencies, headlinesOf, type Measure, measureOf } from './measures.ts'
import { isRound, meaningOf, type Role } from './numbers.ts'
import { CONTAINERS } from './vocabulary.ts'

export interface Surroundings extends Omit<LongForm, 'exclude'> {
  /** The nearest name around the records that says what is measured, such as the key `timings_ms`. */
  context?: string
}

/** `roles` has the columns of numbers that are no part of the id. */
export function chooseMeasures(roles: Map<Column, Role>, surroundings: Surroundings): Measure[] {
  const withRole = (...wanted: Role[]): Column[] =>
    [...roles].filter(([, role]) => wanted.includes(role)).map(([column]) => column)
  const hasMeasure = withRole('measure').length > 0
  const isChosenSize = (column: Column): boolean =>
    hasMeasure && roles.get(column) === 'size' && numbersOf(column).every(isRound)
  const columns = withRole('measure', 'size', 'unknown').filter((column) => !isChosenSize(column))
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
  return settleGates(measures, withRole('derived'))
}

/** Says no more than the engine would work out itself. */
export function metricsMapping(measures: Measure[], context: string | undefined): Mapping['metrics'] {
  const shortNames = measures.map(({ column }) => shortNameOf(column) || (context ?? 'value'))
  const isUnique = new Set(shortNames).size === shortNames.length
  const entries = measures.map(({ column, unit, better, quantity, spec }, index): [string, MetricMapping] => {
    const key = isUnique ? shortNames[index]! : column.name
    const stated = quantityOf(column.sample.flat()[0])?.unit ?? unitInName(key)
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
  const { column, unit, quantity, spec } = measure
  const isBare = isBareValue(column)
  const prefixOf = ({ words }: Column): string[] => words.slice(0, -1)
  const isFor = (candidate: Column, owner: Measure): boolean =>
    prefixOf(candidate).some((word) => owner.column.words.includes(word))
  const general = units.filter((candidate) => !measures.some((other) => isFor(candidate, other)))
  const unitColumn =
    units.find((candidate) => isFor(candidate, measure)) ??
    general.find((candidate) => isBare || (prefixOf(candidate).length === 0 && quantity === 'time'))
  if (unitColumn && unit === undefined) spec.unit = { field: unitColumn.field as string }
  if (name && isBare && spec.gate !== false) spec.name = { field: name.field as string }
  if (better && isBare) spec.better = { field: better.field as string }
}
