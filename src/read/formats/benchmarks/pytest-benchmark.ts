import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { numberRepeats, portable } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { hardware, meanBeside, measuredCase, metric, samplesOr, sourceAt, steadyDeviation } from '../cases.ts'
import { type DataFormat, figure, figures, hasKeys, listsRecords, remark } from '../format.ts'

const benchmarkSchema = z.object({
  name: z.string(),
  fullname: remark,
  stats: z
    .object({ median: figure, mean: figure, stddev: figure, iqr: figure, rounds: figure, data: figures })
    .nullish(),
})
const cpuSchema = z.object({ brand_raw: remark, brand: remark, count: figure })
const fileSchema = z.object({
  machine_info: z.object({ machine: remark, system: remark, cpu: cpuSchema.optional().catch(undefined) }).nullish(),
  commit_info: z.object({ id: remark }).nullish(),
  datetime: remark,
  benchmarks: z.array(benchmarkSchema),
})

export const pytestBenchmark: DataFormat = {
  name: 'pytest-benchmark',
  aliases: ['pytest'],
  syntax: 'data',
  recognises: (data) =>
    listsRecords(data, 'benchmarks', 'fullname', 'stats') || hasKeys(data, 'machine_info', 'commit_info', 'benchmarks'),
  read(data, path) {
    const { machine_info: machine, commit_info: commit, datetime, benchmarks } = validate(fileSchema, data, path)
    const cpu = machine?.cpu
    return {
      observations: numberRepeats(benchmarks.map(readBenchmark)),
      environment: hardware({
        cpu: cpu?.brand_raw ?? cpu?.brand,
        cores: cpu?.count,
        arch: machine?.machine,
        os: machine?.system,
      }),
      // Outside a repository the id is "unversioned".
      commit: commit?.id?.match(/^[\da-f]{7,}$/)?.[0],
      time: datetime,
    }
  },
}

function readBenchmark({ name, fullname, stats }: z.infer<typeof benchmarkSchema>): Observation {
  const id = portable(fullname || name) || 'benchmark'
  const source = sourceAt(id.includes('::') ? id.split('::')[0] : undefined)
  const samples = stats ? samplesOr(stats.data, stats.median ?? stats.mean, stats.rounds) : []
  const spread = steadyDeviation(stats?.stddev, (stats?.iqr ?? NaN) / 2)
  return {
    ...measuredCase(id, metric('time', samples, { unit: 's', spread, ...meanBeside(samples, stats?.mean) })),
    source,
  }
}
