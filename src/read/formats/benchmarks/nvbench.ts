import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { type Configured, idOf, numberRepeats, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { hardware, measuredCase, messageFrom, metric } from '../cases.ts'
import { type DataFormat, figure, figureOf, hasKeys, isCsvExport, listsRecords, remark } from '../format.ts'

const summarySchema = z.object({
  tag: z.string(),
  data: z.array(z.object({ name: z.string(), value: z.unknown() })).nullish(),
})
const stateSchema = z.object({
  name: z.string(),
  device: figure,
  summaries: z.array(summarySchema).nullish(),
  is_skipped: z.boolean().nullish(),
  skip_reason: remark,
})
const fileSchema = z.object({
  devices: z.array(z.object({ name: remark })).nullish(),
  benchmarks: z.array(z.object({ name: z.string(), states: z.array(stateSchema).nullish() })),
})

/** The measurements that can be a state's time, the best first. */
const CLOCKS = ['nv/cold/time/gpu', 'nv/batch/time/gpu', 'nv/cpu_only/time/cpu']

export const nvbench: DataFormat = {
  name: 'nvbench',
  syntax: 'data',
  recognises: (data) => hasKeys(data, 'devices') && listsRecords(data, 'benchmarks', 'axes', 'states'),
  claims: (path, other) => isCsvExport(path, other, 'Benchmark,Device'),
  read(data, path) {
    const { devices, benchmarks } = validate(fileSchema, data, path)
    const states = benchmarks.flatMap(({ name, states }) => (states ?? []).map((state) => readState(name, state)))
    return {
      observations: numberRepeats(tellApart<Observation>(states)),
      environment: hardware({ gpu: devices?.[0]?.name }),
    }
  },
}

function readState(benchmark: string, state: z.infer<typeof stateSchema>): Configured<Observation> {
  const id = idOf(benchmark, state.name.replace(/^Device=\d+ ?/, '')) || 'benchmark'
  const settings = { device: state.device }
  if (state.is_skipped) {
    // nvbench records an exception as a skip.
    const status = state.skip_reason?.startsWith('Unexpected error') ? 'fail' : 'skip'
    return { id, status, message: messageFrom(state.skip_reason), settings }
  }
  const valueOf = (tag: string): number | undefined =>
    figureOf(state.summaries?.find((each) => each.tag === tag)?.data?.find(({ name }) => name === 'value')?.value)
  const clock = CLOCKS.find((each) => valueOf(`${each}/mean`) !== undefined)
  const time = valueOf(`${clock}/mean`)
  const observation = measuredCase(
    id,
    metric('time', time, { unit: 's', spread: (time ?? NaN) * (valueOf(`${clock}/stdev/relative`) ?? NaN) }),
    metric('cpu_time', valueOf('nv/cold/time/cpu/mean'), { unit: 's', gate: false }),
  )
  return { ...observation, settings }
}
