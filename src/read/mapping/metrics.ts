// Reads a record's metrics, with their units, directions and companion numbers.
import { withoutUndefined } from '../../model/collections.ts'
import type { Field, Mapping, MetricMapping } from '../../model/mapping.ts'
import { listOf, type Metric } from '../../model/run.ts'
import { type Direction, isTiming, parseUnit } from '../../model/units.ts'
import { quote } from '../../model/validate.ts'
import { SAYS_HIGHER, SAYS_LOWER } from '../../words/lexicon/measures.ts'
import { NOT_FINITE } from '../../words/lexicon/statuses.ts'
import { directionOf, isTimeName } from '../../words/metric-names.ts'
import { remembered } from '../../words/remembered.ts'
import { booleanOf, statusOfText } from '../../words/status-words.ts'
import { unitInName, unitOfCell } from '../../words/unit-in-name.ts'
import type { Observation } from '../observations.ts'
import { isBlank, type Quantity, quantityOf, samplesIn, textOf, valueInUnit } from './cells.ts'
import { dependsOnSide, type Fields, type NamedSide, nameOf } from './fields.ts'
import type { Getter } from './paths.ts'
import type { DataRecord } from './records.ts'

/** Reads one metric of a record. A word in place of the number, such as `timeout`, sets the observation's status. */
export type MetricReader = (record: DataRecord, observation: Observation) => Metric | undefined

const LOST: Quantity = { value: NaN }

export type MetricEntry = [key: string, spec: MetricMapping]

/** A mapping's metrics, with every shorthand expanded to a key and its details. */
export function metricEntries({ metrics = [] }: Mapping): MetricEntry[] {
  if (Array.isArray(metrics)) return metrics.map((key) => [key, {}])
  return Object.entries(metrics).map(([key, spec]) => [key, typeof spec === 'string' ? { value: spec } : (spec ?? {})])
}

export function metricReaders(mapping: Mapping, fields: Fields, side?: NamedSide): MetricReader[] {
  return metricEntries(mapping).map(([key, spec]) => metricReader(key, spec, fields, side))
}

function metricReader(key: string, spec: MetricMapping, fields: Fields, side?: NamedSide): MetricReader {
  const values = listOf(spec.value ?? key)
  const valueName = nameOf(values[0]!, side)
  const readQuantities = quantitiesReader(values, spec.tolerance !== undefined, fields, side)
  if (side && !values.some(dependsOnSide)) {
    fields.warn(
      `the metric ${quote(key)} reads one field for both sides, so it never differs. Put {side} in its value.`,
    )
  }
  const getName = textGetter(spec.name, fields, side)
  const getUnit = textGetter(spec.unit, fields, side)
  const readBetter = directionReader(spec.better, fields, side)
  const getWork = fields.fingerprint(spec.work, side)
  const readSpread = companionReader(spec.spread, fields, side)
  const readReference = companionReader(spec.reference, fields, side)
  const { tolerance } = spec
  const readTolerance = typeof tolerance === 'number' ? () => [tolerance] : companionReader(tolerance, fields, side)
  // Both sides must give a metric one name, so `{side}` is cut from it.
  const ownName = key.replace(/\{side\}[-_. ]?|[-_. ]\{side\}/g, '') || key
  const unitOf = remembered((name) => unitInName(name) ?? unitInName(valueName))

  return (record, observation) => {
    const quantities = readQuantities(record, observation)
    if (!quantities) return undefined
    const first = quantities.find(({ value }) => !Number.isNaN(value)) ?? LOST
    const name = getName(record) ?? ownName
    const unit = first.unit === undefined ? (getUnit(record) ?? unitOf(name)) : unitOfCell(first.unit, unitOf(name))
    const samples = withoutGaps(inUnit(first.unit ?? unit, quantities, valueName, fields), name, unit)
    const better = readBetter(record) ?? (tolerance === undefined ? directionOf(name, unit) : 'lower')
    const metric = newMetric(name, samples, unit, better)

    const spread = readSpread(record, metric)[0] ?? first.spread
    if (spread !== undefined) metric.spread = Math.abs(spread)
    const reference = readReference(record, metric)
    if (reference.length > 0) metric.reference = reference
    const work = getWork(record)
    if (work !== undefined) metric.work = work
    if (tolerance !== undefined) setTolerance(metric, readTolerance(record, metric)[0])
    if (spec.area) metric.area = spec.area
    if (spec.exact !== undefined) metric.exact = spec.exact
    if (spec.gate !== undefined) metric.gate = spec.gate
    if (spec.watch) metric.watch = true
    // A blank may only mean that the metric does not apply to this record.
    if (samples.length === 0) metric.gate = false
    return metric
  }
}

/** Builds a metric in one literal, since V8 stores such an object in less memory than one that gains keys later. */
function newMetric(name: string, samples: number[], unit?: string, better?: Direction): Metric {
  if (unit === undefined) return better ? { name, samples, better } : { name, samples }
  return better ? { name, samples, unit, better } : { name, samples, unit }
}

/**
 * Reads the numbers in all of a metric's fields: none for a blank, and undefined if the record lacks the fields.
 * `isError` says that the metric is a numerical error.
 */
function quantitiesReader(
  values: Field[],
  isError: boolean,
  fields: Fields,
  side?: NamedSide,
): (record: DataRecord, observation: Observation) => Quantity[] | undefined {
  const name = nameOf(values[0]!, side)
  const getters = values.map((value) => fields.getter(value, side))
  const getCells: Getter =
    getters.length === 1 ? getters[0]! : (record) => getters.flatMap((get) => samplesIn(get(record) ?? []))
  return (record, observation) => {
    const cells = getCells(record)
    const lone = quantityOf(cells)
    if (lone) return [lone]
    if (cells === undefined) return undefined
    const quantities = samplesIn(cells).map((cell) => {
      // Within a list of samples, null is how JSON writes NaN.
      if (cell === null && cells !== null) return readNonNumber(NaN, name, false, observation, fields)
      return quantityOf(cell) ?? (isBlank(cell) ? undefined : readNonNumber(cell, name, isError, observation, fields))
    })
    return withoutUndefined(quantities)
  }
}

/** A field gives the direction as a word, or as a boolean under a name such as `higher_is_better`. */
function directionReader(
  spec: MetricMapping['better'],
  fields: Fields,
  side?: NamedSide,
): (record: DataRecord) => Direction | undefined {
  if (typeof spec !== 'object') return () => spec
  const get = fields.getter(spec, side)
  const name = nameOf(spec, side)
  return (record) => {
    const cell = get(record)
    const flag = booleanOf(cell)
    const text = flag === undefined ? (textOf(cell) ?? '') : name
    if (SAYS_HIGHER.test(text) !== SAYS_LOWER.test(text))
      return SAYS_HIGHER.test(text) === (flag ?? true) ? 'higher' : 'lower'
    if (!isBlank(cell)) fields.fault(`the field ${quote(name)} says neither higher nor lower but, for one, {}.`, cell)
    return undefined
  }
}

/** Drops the samples of a timing that are -1, which is how many harnesses write that they have no time. */
function withoutGaps(samples: number[], name: string, unit = ''): number[] {
  const hasGaps = samples.includes(-1) && (isTiming(parseUnit(unit).base) || isTimeName(name))
  return hasGaps ? samples.filter((sample) => sample !== -1) : samples
}

/** Sets a numerical error's tolerance. Rounding errors vary from run to run, so one with no tolerance is only shown. */
function setTolerance(metric: Metric, tolerance: number | undefined): void {
  if (tolerance === undefined) Object.assign(metric, { area: 'correctness', gate: false })
  else metric.tolerance = Math.abs(tolerance)
}

/**
 * Handles a cell that should be a number and is not. A word such as `timeout` fails the case, as does a numerical error
 * that is NaN. A word for a skip gives no value, and anything else gives NaN and a warning.
 */
function readNonNumber(
  cell: unknown,
  name: string,
  isError: boolean,
  into: Observation,
  fields: Fields,
): Quantity | undefined {
  if (into.status === 'fail' || into.status === 'skip') return undefined
  const text = typeof cell === 'object' ? '' : (textOf(cell) ?? '')
  const status = isError && NOT_FINITE.test(text) ? 'fail' : statusOfText(text)
  if (status === 'fail') Object.assign(into, { status, message: `${name}: ${text}` })
  if (status === 'fail' || status === 'skip') return undefined
  fields.fault(notNumber(name), cell)
  return LOST
}

/** Reads a metric's spread, reference or tolerance, converted to the metric's unit from any unit in its cell or name. */
function companionReader(
  field: Field | undefined,
  fields: Fields,
  side?: NamedSide,
): (record: DataRecord, of: Metric) => number[] {
  if (field === undefined) return () => []
  const get = fields.getter(field, side)
  const name = nameOf(field, side)
  const ownUnit = unitInName(name)
  return (record, { unit, samples }) => {
    const quantities = samplesIn(get(record)).flatMap((cell): Quantity[] => {
      const quantity = quantityOf(cell)
      if (!quantity && !isBlank(cell)) fields.fault(notNumber(name), cell)
      if (!quantity) return []
      const written = quantity.unit ?? ownUnit
      if (written === '%' && unit !== '%') return [{ value: (samples[0]! * quantity.value) / 100 }]
      return [{ value: quantity.value, unit: unit && written }]
    })
    return inUnit(unit, quantities, name, fields).filter(Number.isFinite)
  }
}

/** The quantities' values in `unit`. A quantity whose unit measures something else gives NaN and a warning. */
function inUnit(unit: string | undefined, quantities: Quantity[], name: string, fields: Fields): number[] {
  const lone = quantities.length === 1 ? valueInUnit(unit, quantities[0]!) : undefined
  if (lone !== undefined) return [lone]
  return quantities.map((quantity) => {
    const value = valueInUnit(unit, quantity)
    if (value === undefined)
      fields.fault(`the field ${quote(name)} is in a unit such as {}, which does not fit its metric.`, quantity.unit)
    return value ?? NaN
  })
}

function notNumber(name: string): string {
  return `the field ${quote(name)} holds something that is not a number, such as {}, and that value is left out.`
}

function textGetter(
  spec: MetricMapping['unit'],
  fields: Fields,
  side?: NamedSide,
): (record: DataRecord) => string | undefined {
  return typeof spec === 'string' ? () => spec : fields.fingerprint(spec, side)
}
