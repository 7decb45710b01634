// airspeed velocity's results for one commit. Each benchmark is a row of the `result_columns`.
import * as z from 'zod'
import type { Metric } from '../../../model/run.ts'
import { validate } from '../../../model/validate.ts'
import { directionOf } from '../../../words/metric-names.ts'
import { idOf } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { hardware, metric, NO_RESULT, samplesOr, steadyDeviation } from '../cases.ts'
import { type DataFormat, figureOf, figures, hasKeys, label, remark } from '../format.ts'

const fileSchema = z.object({
  commit_hash: remark,
  params: z.object({ cpu: remark, arch: remark, num_cpu: z.unknown().optional() }).catch({}),
  result_columns: z.array(z.string()),
  results: z.record(label, z.array(z.unknown())),
})
// These lists have an entry for each combination of the parameters.
const rowSchema = z.object({
  result: z.array(z.unknown()).nullish(),
  params: z.array(z.array(z.coerce.string())).default([]),
  version: remark,
  stats_q_25: figures,
  stats_q_75: figures,
  samples: z.array(figures).nullish(),
})

export const asv: DataFormat = {
  name: 'asv',
  syntax: 'data',
  recognises: (data) => hasKeys(data, 'result_columns', 'results'),
  claims: (_, { path }) => /(?:^|\/)(?:benchmarks|machine)\.json$/.test(path),
  read(data, path) {
    const { commit_hash: commit, params, result_columns: columns, results } = validate(fileSchema, data, path)
    const observations = Object.entries(results).flatMap(([name, cells]) => {
      const row = Object.fromEntries(cells.map((cell, index) => [columns[index], cell]))
      return readBenchmark(name, validate(rowSchema, row, path, ['results', name]))
    })
    const environment = hardware({ cpu: params.cpu, arch: params.arch, cores: figureOf(params.num_cpu) })
    return { observations, commit, environment }
  },
}

function readBenchmark(name: string, row: z.infer<typeof rowSchema>): Observation[] {
  const ids = row.params.reduce(
    (before, values) => before.flatMap((id) => values.map((value) => idOf(id, value.replace(/^'(.*)'$/, '$1')))),
    [name],
  )
  return ids.map((id, index): Observation => {
    const result = row.result?.[index]
    // null is a failure, and NaN a skip.
    if (result === null || result === undefined) return { id, ...NO_RESULT }
    if (figureOf(result) === undefined) return { id, status: 'skip' }
    const [kind, details] = kindOf(name)
    const spread = steadyDeviation(undefined, ((row.stats_q_75[index] ?? NaN) - (row.stats_q_25[index] ?? NaN)) / 2)
    const values = samplesOr(row.samples?.[index] ?? [], figureOf(result))
    // The version is a hash of the benchmark's own code, and asv itself compares only equal ones.
    return { id, work: row.version, metrics: [metric(kind, values, { ...details, spread })] }
  })
}

/** The metric's name and unit. asv says what a benchmark measures by the start of its name: `time_`, `peakmem_`. */
function kindOf(name: string): [name: string, details: Pick<Metric, 'unit' | 'better'>] {
  const lastPart = name.slice(name.lastIndexOf('.') + 1)
  if (/^time/i.test(lastPart)) return ['time', { unit: 's' }]
  if (/^(?:peak)?mem/i.test(lastPart)) return ['memory', { unit: 'B' }]
  // asv takes any rise for a regression.
  return ['value', { better: directionOf(lastPart, undefined) ?? 'lower' }]
}
