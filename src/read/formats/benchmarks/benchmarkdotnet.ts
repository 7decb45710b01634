import * as z from 'zod'
import { isObject } from '../../../model/collections.ts'
import { validate } from '../../../model/validate.ts'
import { type Configured, numberRepeats, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { hardware, meanBeside, measuredCase, metric, samplesOr } from '../cases.ts'
import { type DataFormat, figure, figures, hasKeys, listsRecords, remark } from '../format.ts'

const benchmarkSchema = z.object({
  FullName: remark,
  DisplayInfo: remark,
  Namespace: remark,
  Type: remark,
  Method: remark,
  Parameters: remark,
  // Null when the benchmark crashed.
  Statistics: z
    .object({ OriginalValues: figures, N: figure, Median: figure, Mean: figure, StandardDeviation: figure })
    .nullish(),
  Memory: z.object({ BytesAllocatedPerOperation: figure }).nullish(),
})
const hostSchema = z.object({ ProcessorName: z.unknown().optional(), Architecture: remark, LogicalCoreCount: figure })
const fileSchema = z.object({ HostEnvironmentInfo: hostSchema.nullish(), Benchmarks: z.array(benchmarkSchema) })

export const benchmarkDotNet: DataFormat = {
  name: 'benchmarkdotnet',
  syntax: 'data',
  // Sorts-report.csv and Sorts-measurements.csv, beside Sorts-report-full.json
  claims: (path, other) =>
    /-(?:report|measurements)\.csv$/.test(other.path) && path.startsWith(other.path.replace(/\w+\.csv$/, 'report')),
  recognises: (data) =>
    hasKeys(data, 'HostEnvironmentInfo', 'Benchmarks') || listsRecords(data, 'Benchmarks', 'Statistics'),
  read(data, path) {
    const { HostEnvironmentInfo: host, Benchmarks } = validate(fileSchema, data, path)
    const cpu = isObject(host?.ProcessorName) ? host.ProcessorName.Value : host?.ProcessorName
    return {
      observations: numberRepeats(tellApart<Observation>(Benchmarks.map(readBenchmark))),
      environment: hardware({ cpu, arch: host?.Architecture, cores: host?.LogicalCoreCount }),
    }
  },
}

function readBenchmark(benchmark: z.infer<typeof benchmarkSchema>): Configured<Observation> {
  const { FullName, DisplayInfo, Namespace, Type, Method, Parameters, Statistics: statistics, Memory } = benchmark
  const method = [Namespace, Type, Method].filter(Boolean).join('.')
  const id = FullName || (method && Parameters ? `${method}(${Parameters})` : method) || DisplayInfo || 'benchmark'
  const samples = statistics
    ? samplesOr(statistics.OriginalValues, statistics.Median ?? statistics.Mean, statistics.N)
    : []
  const time = metric('time', samples, {
    unit: 'ns',
    spread: statistics?.StandardDeviation,
    ...meanBeside(samples, statistics?.Mean),
  })
  const allocated = metric('allocated', Memory?.BytesAllocatedPerOperation, { unit: 'B' })
  return { ...measuredCase(id, time, allocated), settings: { job: jobIn(DisplayInfo), parameters: Parameters } }
}

/**
 * The job in a display name such as `Sort.Quick: Job-QXKZTM(Runtime=.NET 8.0) [N=10]`, without the letters of an
 * unnamed job, which change from run to run.
 */
function jobIn(displayInfo = ''): string {
  const job = displayInfo.slice(displayInfo.indexOf(': ') + 2).split(' [')[0]!
  return job.replace(/^Job-[A-Z]{6}/, 'Job')
}
