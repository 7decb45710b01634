import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { baseName, idOf, numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { hardware, measuredCase, messageFrom, metric } from '../cases.ts'
import { type DataFormat, figure, hasKeys, remark } from '../format.ts'

const resultSchema = z.object({
  ok: z.object({ avg: figure, p99: figure }).optional(),
  failed: z.object({ message: remark }).optional(),
})
const benchSchema = z.object({ origin: z.string(), group: remark, name: z.string(), results: z.array(resultSchema) })
const fileSchema = z.object({ cpu: remark, benches: z.array(benchSchema) })

export const denoBench: DataFormat = {
  name: 'deno-bench',
  syntax: 'data',
  recognises: (data) => hasKeys(data, 'runtime', 'benches') && String(data.runtime).startsWith('Deno/'),
  read(data, path) {
    const { cpu, benches } = validate(fileSchema, data, path)
    return { observations: numberRepeats(benches.map(readBench)), environment: hardware({ cpu }) }
  },
}

function readBench({ origin, group, name, results: [{ ok, failed } = {}] }: z.infer<typeof benchSchema>): Observation {
  const id = idOf(baseName(origin), group, name) || 'benchmark'
  if (failed) return { id, status: 'fail', message: messageFrom(failed.message, 'threw an error') }
  return measuredCase(id, metric('time', ok?.avg, { unit: 'ns' }), metric('p99', ok?.p99, { unit: 'ns', gate: false }))
}
