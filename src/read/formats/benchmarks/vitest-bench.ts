import * as z from 'zod'
import { isObject } from '../../../model/collections.ts'
import { validate } from '../../../model/validate.ts'
import { idOf, numberRepeats, portable } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { measuredCase, metric, samplesOr, sourceAt, steadyDeviation } from '../cases.ts'
import { type DataFormat, figure, figures, hasKeys, listsRecords, remark } from '../format.ts'

const benchmarksSchema = z.array(
  z.object({
    name: z.string(),
    // On a terminal the old reporter writes a remark in their place.
    samples: figures.catch([]),
    sampleCount: figure,
    median: figure,
    mean: figure,
    sd: figure,
    p75: figure,
  }),
)
const groupSchema = z.object({ fullName: z.string(), benchmarks: benchmarksSchema })
const fileSchema = z.object({ files: z.array(z.object({ filepath: remark, groups: z.array(groupSchema) })) })
// What the JSON reporter wrote before there was --outputJson.
const reportSchema = z.object({ testResults: z.record(z.string(), benchmarksSchema) })

function isReport(data: unknown): boolean {
  const groups = hasKeys(data, 'testResults') ? data.testResults : undefined
  return isObject(groups) && Object.keys(groups).some((name) => listsRecords(groups, name, 'hz', 'rme'))
}

export const vitestBench: DataFormat = {
  name: 'vitest-bench',
  syntax: 'data',
  recognises: (data) => listsRecords(data, 'files', 'filepath', 'groups') || isReport(data),
  read(data, path) {
    const observations = isReport(data)
      ? Object.entries(validate(reportSchema, data, path).testResults).flatMap(([name, group]) =>
          readGroup(name, group),
        )
      : validate(fileSchema, data, path).files.flatMap(({ filepath, groups }) =>
          groups.flatMap(({ fullName, benchmarks }) => readGroup(fullName, benchmarks, filepath)),
        )
    return { observations: numberRepeats(observations) }
  },
}

function readGroup(group: string, benchmarks: z.infer<typeof benchmarksSchema>, file?: string): Observation[] {
  return benchmarks.map(({ name, samples, sampleCount, median, mean, sd, p75 = NaN }) => {
    const spread = steadyDeviation(sd, p75 - (median ?? NaN))
    const time = metric('time', samplesOr(samples, median ?? mean, sampleCount), { unit: 'ms', spread })
    return { ...measuredCase(idOf(portable(group), name) || 'benchmark', time), source: sourceAt(file) }
  })
}
