import * as z from 'zod'
import { allOf, isObject } from '../../../model/collections.ts'
import type { Metric } from '../../../model/run.ts'
import { validate } from '../../../model/validate.ts'
import { numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { hardware, messageFrom, metric } from '../cases.ts'
import { type DataFormat, figure, hasKeys, label, listsRecords, remark, statedFigure } from '../format.ts'

const flag = z
  .unknown()
  .optional()
  .transform((value) => value === true || value === 'true')
const rowSchema = z.looseObject({
  name: label,
  run_name: remark,
  run_type: remark,
  aggregate_name: remark,
  family_index: figure,
  real_time: figure,
  time_unit: remark,
  error_occurred: flag,
  error_message: remark,
  skipped: flag,
  skip_message: remark,
})
const fileSchema = z.object({ context: z.object({ num_cpus: figure }).optional(), benchmarks: z.array(z.unknown()) })
type BenchmarkRow = z.infer<typeof rowSchema>

const NOT_COUNTERS = new Set([
  ...Object.keys(rowSchema.shape),
  ...'per_family_instance_index repetitions repetition_index threads iterations label'.split(' '),
])
// Any other counter is only shown.
const KNOWN_COUNTERS = new Map<string, Partial<Metric>>([
  ['bytes_per_second', { unit: 'B/s', gate: false }],
  ['items_per_second', { unit: 'items/s', gate: false }],
  ['allocs_per_iter', { better: 'lower', exact: true }],
  ['max_bytes_used', { unit: 'B' }],
])

// The CSV reporter writes the same rows, with no context.
const isCsv = (data: unknown): boolean =>
  Array.isArray(data) && hasKeys(data[0], 'name', 'real_time', 'cpu_time', 'time_unit')

export const googleBenchmark: DataFormat = {
  name: 'google-benchmark',
  aliases: ['googlecpp'],
  syntax: 'data',
  recognises: (data) =>
    listsRecords(data, 'benchmarks', 'real_time', 'cpu_time') ||
    (hasKeys(data, 'context', 'benchmarks') && hasKeys(data.context, 'num_cpus', 'mhz_per_cpu')) ||
    isCsv(data),
  read(data, path) {
    const { context, benchmarks } = validate(fileSchema, isCsv(data) ? { benchmarks: data } : data, path)
    const rows = benchmarks.map((row, i) => (isPlainRow(row) ? row : validate(rowSchema, row, path, ['benchmarks', i])))
    const observations = allOf(numberRepeats(groupRows(rows)), readGroup)
    return { observations, environment: hardware({ cores: context?.num_cpus }) }
  },
}

/** Whether the schema would return the row unchanged. Nearly all rows are so, and the schema costs more than parsing. */
function isPlainRow(row: unknown): row is BenchmarkRow {
  if (!isObject(row) || 'error_occurred' in row || 'skipped' in row) return false
  const { name, run_name, run_type, aggregate_name = '', time_unit, real_time, family_index = 0 } = row
  const texts = [name, run_name, run_type, aggregate_name, time_unit]
  return (
    name !== '' &&
    texts.every((text) => typeof text === 'string') &&
    Number.isFinite(real_time) &&
    Number.isFinite(family_index)
  )
}

interface BenchmarkRows {
  id: string
  repetitions: BenchmarkRow[]
  aggregates: Map<string, BenchmarkRow>
}

function groupRows(rows: BenchmarkRow[]): BenchmarkRows[] {
  const names = new Set(rows.some(({ run_type }) => !run_type) ? rows.map(({ name }) => name) : [])
  const groups = new Map<string, BenchmarkRows>()
  for (const row of rows) {
    const { id, aggregate } = identify(row, names)
    if (aggregate === 'BigO' || aggregate === 'RMS') continue
    // One name registered twice is two families.
    const key = `${row.family_index} ${id}`
    const group: BenchmarkRows = groups.get(key) ?? { id, repetitions: [], aggregates: new Map() }
    if (aggregate) group.aggregates.set(aggregate, row)
    else group.repetitions.push(row)
    groups.set(key, group)
  }
  return [...groups.values()]
}

function identify(
  { name, run_name, run_type, aggregate_name }: BenchmarkRow,
  names: Set<string>,
): { id: string; aggregate?: string } {
  if (run_type && run_type !== 'aggregate') return { id: run_name || name }
  const cut = name.lastIndexOf('_')
  const [stem, suffix] = [name.slice(0, Math.max(cut, 0)), name.slice(cut + 1)]
  if (run_type) return { id: run_name || stem || name, aggregate: aggregate_name ?? suffix }
  // Old files mark an aggregate only by a suffix. A real name may have one too, but aggregates come in sets.
  const companions = /^(?:BigO|RMS)$/.test(suffix) ? ['BigO', 'RMS'] : ['mean', 'stddev']
  const isAggregate = stem && !suffix.includes('/') && companions.every((other) => names.has(`${stem}_${other}`))
  return isAggregate ? { id: stem, aggregate: suffix } : { id: name }
}

function readGroup({ id, repetitions, aggregates }: BenchmarkRows): Observation[] {
  if (repetitions.length > 0) return repetitions.map((row) => readRow(id, row))
  const centre = aggregates.get('median') ?? aggregates.get('mean')
  return centre ? [readRow(id, centre, aggregates.get('stddev')?.real_time)] : []
}

function readRow(id: string, row: BenchmarkRow, spread?: number): Observation {
  if (row.error_occurred) return { id, status: 'fail', message: messageFrom(row.error_message) }
  if (row.skipped) return { id, status: 'skip', message: messageFrom(row.skip_message) }
  const unit = row.time_unit || 'ns'
  const metrics = [metric('time', row.real_time, spread === undefined ? { unit } : { unit, spread })]
  for (const name in row) {
    if (NOT_COUNTERS.has(name) || !name) continue
    const details = name === 'cpu_time' ? { unit, gate: false } : (KNOWN_COUNTERS.get(name) ?? { gate: false })
    const value = statedFigure(row[name])
    if (value !== undefined) metrics.push(metric(name === 'time' ? 'time (counter)' : name, value, details))
  }
  return { id, metrics }
}
