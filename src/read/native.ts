import * as z from 'zod'
import { copyOf, isObject } from '../model/collections.ts'
import { DeltagateError } from '../model/error.ts'
import { type Case, caseKey, caseSchema, listOf, type Metric, type Run, runSchema } from '../model/run.ts'
import { parseUnit, toBase } from '../model/units.ts'
import { quote, validate } from '../model/validate.ts'
import { directionOf } from '../words/metric-names.ts'
import { isLostNumber } from './syntax/numbers.ts'

const savedNumber = z
  .preprocess((value) => (isLostNumber(value) ? null : value), z.number().nullable())
  .transform((value) => value ?? NaN)
const metricSchema = caseSchema.shape.metrics.unwrap().element
const { spread, reference } = metricSchema.shape
const savedMetricSchema = metricSchema.extend({
  samples: z.array(savedNumber),
  spread: z.preprocess(withoutLost, spread),
  reference: z.preprocess(withoutLost, reference),
})

/** The schema of a case in a saved file, where a number may be lost: JavaScript writes null for NaN, and Python NaN. */
export const savedCaseSchema = caseSchema.extend({ metrics: z.array(savedMetricSchema).optional() })

function withoutLost(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => !isLostNumber(item))
  return isLostNumber(value) ? undefined : value
}

/** Checks a native run and converts its units. The input is not changed, though the result may share parts of it. */
export function parseRun(value: unknown, source: string, schema: z.ZodType<Case> = caseSchema): Run {
  const given = isObject(value) && Array.isArray(value.cases) ? (value.cases as unknown[]) : undefined
  const run = validate(runSchema, given ? { ...(value as object), cases: [] } : value, source)
  if (!given?.length) throw new DeltagateError(`${source} has no cases. Check that the benchmarks or tests ran.`)

  const seen = new Set<string>()
  run.cases = given.map((item, index) => {
    const parsed = isPlainCase(item) ? item : validate(schema, item, source, ['cases', index])
    if (seen.size === seen.add(caseKey(parsed.id, parsed.variant)).size) {
      const cure = "Give each case its own id, and put repetitions in a metric's samples."
      throw new DeltagateError(`${source}: cases[${index}] repeats the id ${quote(parsed.id)}. ${cure}`)
    }
    const twice = repeatedName(parsed.metrics)
    if (twice !== undefined) {
      const cure = 'Rename one, or put repetitions in its samples.'
      throw new DeltagateError(`${source}: cases[${index}] has two metrics named ${quote(twice)}. ${cure}`)
    }
    return normalizeCase(parsed)
  })
  return run
}

/** The case with every metric in its base unit and with a direction. Returns the same object if nothing changes. */
export function normalizeCase(item: Case): Case {
  if (!item.metrics || item.metrics.every(isNormal)) return item
  return { ...item, metrics: item.metrics.map((metric) => normalize(copyOf(metric))) }
}

function isNormal({ unit, better }: Metric): boolean {
  return better !== undefined && (unit === undefined || unit === 's' || parseUnit(unit).base === unit)
}

/** Converts the metric to its base unit and gives it a direction, in place. A second call changes nothing. */
export function normalize(metric: Metric): Metric {
  const better = metric.better ?? directionOf(metric.name, metric.unit)
  if (better) metric.better = better
  if (metric.unit === undefined) return metric
  const unit = parseUnit(metric.unit)
  metric.unit = unit.base
  if (unit.factor === 1) return metric
  metric.samples = metric.samples.map((sample) => toBase(sample, unit))
  if (metric.spread !== undefined) metric.spread = toBase(metric.spread, unit)
  if (metric.mean !== undefined) metric.mean = toBase(metric.mean, unit)
  if (metric.tolerance !== undefined) metric.tolerance = toBase(metric.tolerance, unit)
  if (metric.reference !== undefined) metric.reference = listOf(metric.reference).map((time) => toBase(time, unit))
  return metric
}

function repeatedName(metrics: Metric[] | undefined): string | undefined {
  if (!metrics || metrics.length < 2) return undefined
  const names = new Set<string>()
  return metrics.find(({ name }) => names.size === names.add(name).size)?.name
}

// A history can hold millions of cases, and checking one with the schema costs several times as much as parsing its
// JSON. So these guards recognise the commonest shape by hand. They accept only what the schema accepts, and any other
// case goes to the schema.
function isPlainCase(item: unknown): item is Case {
  if (!isObject(item) || typeof item.id !== 'string' || item.id === '') return false
  for (const key in item) {
    const value = item[key]
    if (key === 'id' || (key === 'status' && value === 'pass')) continue
    if (key !== 'metrics' || !Array.isArray(value) || !value.every(isPlainMetric)) return false
  }
  return true
}

function isPlainMetric(metric: unknown): boolean {
  if (!isObject(metric) || typeof metric.name !== 'string' || metric.name === '') return false
  if (!Array.isArray(metric.samples)) return false
  for (const sample of metric.samples) if (!Number.isFinite(sample)) return false
  for (const key in metric) {
    const value = metric[key]
    if (key === 'name' || key === 'samples' || (key === 'unit' && typeof value === 'string')) continue
    if (key === 'better' && (value === 'lower' || value === 'higher')) continue
    if (key !== 'spread' || typeof value !== 'number' || !(value >= 0 && value < Infinity)) return false
  }
  return true
}
