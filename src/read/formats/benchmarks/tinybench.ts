// tinybench writes no file. This reads its tasks as scripts save them: `{ name, ...result }` or `{ name, result }`.
import * as z from 'zod'
import { isObject } from '../../../model/collections.ts'
import { validate } from '../../../model/validate.ts'
import { numberRepeats, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { measuredCase, messageFrom, metric, steadyDeviation } from '../cases.ts'
import { type DataFormat, figure, hasKeys, remark } from '../format.ts'

export const latencySchema = z.object({ mean: figure, p50: figure, p75: figure, mad: figure, sd: figure })
// Before version 3 the statistics were the result's own fields.
const taskSchema = latencySchema.loose().extend({
  name: remark,
  latency: latencySchema.nullish(),
  error: z.object({ message: remark }).optional().catch(undefined),
})
const ABOUT_THE_RUN = /^(?:state|runtime|runtimeVersion|timestampProviderName)$/

const flattened = (task: unknown): unknown =>
  isObject(task) && isObject(task.result) ? { ...task, ...task.result } : task
const isResult = (task: unknown): boolean =>
  hasKeys(task, 'timestampProviderName') ||
  (hasKeys(task, 'period', 'totalTime') && hasKeys(task.latency ?? task, 'moe', 'critical'))

export const tinybench: DataFormat = {
  name: 'tinybench',
  syntax: 'data',
  recognises: (data) => Array.isArray(data) && data.slice(0, 100).map(flattened).some(isResult),
  read(data, path) {
    const tasks = validate(z.array(taskSchema), (data as unknown[]).map(flattened), path).map((task, index) => {
      const id = task.name || `task ${index + 1}`
      const labels = Object.entries(task).filter(([key, cell]) => typeof cell === 'string' && !ABOUT_THE_RUN.test(key))
      const outcome: Observation = task.error
        ? { id, status: 'fail', message: messageFrom(task.error.message, 'threw an error') }
        : timedTask(id, task.latency ?? task)
      return { ...outcome, settings: Object.fromEntries(labels) }
    })
    return { observations: numberRepeats(tellApart<Observation>(tasks)) }
  },
}

export function timedTask(id: string, { mean, p50, p75 = NaN, mad, sd }: z.infer<typeof latencySchema>): Observation {
  return measuredCase(
    id,
    metric('time', p50 ?? mean, { unit: 'ms', spread: steadyDeviation(sd, mad ?? p75 - (p50 ?? NaN)) }),
  )
}
