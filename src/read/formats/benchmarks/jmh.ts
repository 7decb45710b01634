import * as z from 'zod'
import type { Metric } from '../../../model/run.ts'
import { validate } from '../../../model/validate.ts'
import { type Configured, idOf, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { measuredCase, metric, samplesOr } from '../cases.ts'
import { type DataFormat, figure, figures, hasKeys, isCsvExport, label, remark } from '../format.ts'

// Both lists are forks of iterations. In sample mode an iteration is a list of [value, count].
const scoreSchema = z.object({
  score: figure,
  scoreUnit: remark,
  rawData: z.array(figures).nullish(),
  rawDataHistogram: z.array(z.array(z.array(figures))).nullish(),
})
const entrySchema = z.object({
  benchmark: label,
  mode: remark,
  threads: figure,
  jdkVersion: remark,
  params: z.record(z.string(), z.coerce.string()).nullish(),
  primaryMetric: scoreSchema.nullish(),
  secondaryMetrics: z.record(z.string(), scoreSchema).nullish(),
})
type Score = z.infer<typeof scoreSchema>

const ALLOCATED = 'gc.alloc.rate.norm'

export const jmh: DataFormat = {
  name: 'jmh',
  syntax: 'data',
  claims: (path, other) => isCsvExport(path, other, 'Benchmark,Mode'),
  recognises: (data) => Array.isArray(data) && data.some((entry) => hasKeys(entry, 'benchmark', 'primaryMetric')),
  read: (data, path) => ({
    observations: tellApart<Observation>(validate(z.array(entrySchema), data, path).map(readEntry)),
  }),
}

function readEntry(entry: z.infer<typeof entrySchema>): Configured<Observation> {
  const { benchmark, mode, threads, jdkVersion, primaryMetric: primary } = entry
  const params = Object.entries(entry.params ?? {}).map(([key, value]) => `${key}=${value}`)
  const isRate = mode === 'thrpt' || primary?.scoreUnit?.startsWith('ops/')
  const details = { unit: primary?.scoreUnit, better: isRate ? 'higher' : 'lower' } as const
  const headline = metric(isRate ? 'throughput' : 'time', primary ? samplesOf(primary) : [], details)
  const secondary = Object.entries(entry.secondaryMetrics ?? {}).flatMap(([name, score]) => readSecondary(name, score))
  const id = idOf(benchmark, ...params.toSorted(), mode)
  return { ...measuredCase(id, headline, ...secondary), settings: { threads, jdk: jdkVersion } }
}

function readSecondary(key: string, score: Score): Metric[] {
  const name = key.slice(key.lastIndexOf('·') + 1)
  // The GC profiler's other figures follow from the allocation per operation and the speed.
  if (!name || (name.startsWith('gc.') && name !== ALLOCATED)) return []
  // Code that allocates nothing shows the harness's own fraction of a byte, which is all noise.
  const gates = name === ALLOCATED && (score.score ?? 0) >= 1
  const details = { unit: score.scoreUnit, exact: false, ...(gates ? {} : { gate: false }) }
  return [metric(key.replace(/^·/, ''), samplesOf(score), details)]
}

function samplesOf({ score, rawData, rawDataHistogram }: Score): ReturnType<typeof samplesOr> {
  return samplesOr(rawDataHistogram?.flat().map(meanOfHistogram) ?? rawData?.flat() ?? [], score)
}

function meanOfHistogram(histogram: number[][]): number {
  const total = histogram.reduce((sum, [value = 0, count = 0]) => sum + value * count, 0)
  return total / histogram.reduce((sum, [, count = 0]) => sum + count, 0)
}
