import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { idOf, numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { hardware, measuredCase, messageFrom, metric, steadyDeviation } from '../cases.ts'
import { type DataFormat, figure, hasKeys, listsRecords, remark } from '../format.ts'

const statsSchema = z.object({
  avg: figure,
  p25: figure,
  p50: figure,
  p75: figure,
  heap: z.object({ avg: figure }).nullish(),
})
const runSchema = z.object({ name: z.string(), stats: statsSchema.nullish(), error: z.unknown().optional() })
const fileSchema = z.object({
  layout: z.array(z.object({ name: remark })).catch([]),
  context: z.object({ arch: remark, cpu: z.object({ name: remark }).catch({}) }),
  benchmarks: z.array(z.object({ group: figure, runs: z.array(runSchema) })),
})

export const mitata: DataFormat = {
  name: 'mitata',
  syntax: 'data',
  recognises: (data) => hasKeys(data, 'context') && listsRecords(data, 'benchmarks', 'alias', 'runs'),
  read(data, path) {
    const { layout, context, benchmarks } = validate(fileSchema, data, path)
    const observations = benchmarks.flatMap(({ group = -1, runs }) =>
      runs.map((run) => readBenchmark(idOf(layout[group]?.name, run.name) || 'benchmark', run)),
    )
    return {
      observations: numberRepeats(observations),
      environment: hardware({ cpu: context.cpu.name, arch: context.arch }),
    }
  },
}

function readBenchmark(id: string, { stats, error }: z.infer<typeof runSchema>): Observation {
  if (!stats) {
    const thrown = remark.parse(hasKeys(error, 'message') ? error.message : error)
    return { id, status: 'fail', message: messageFrom(thrown, 'threw an error') }
  }
  const { avg, p25 = NaN, p50, p75 = NaN, heap } = stats
  return measuredCase(
    id,
    metric('time', p50 ?? avg, { unit: 'ns', spread: steadyDeviation(undefined, (p75 - p25) / 2) }),
    metric('heap', heap?.avg, { unit: 'B', gate: false }),
  )
}
