import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { type Configured, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { gatingFrom, metric } from '../cases.ts'
import { type DataFormat, figure, hasKeys, remark, asRows } from '../format.ts'
import { loadCase, routeOf } from './requests.ts'

const resultSchema = z.object({
  title: remark,
  url: remark,
  connections: figure,
  pipelining: figure,
  // Timeouts are among the errors.
  errors: figure,
  mismatches: figure,
  non2xx: figure,
  latency: z.object({ average: figure, p50: figure, p99: figure }),
  requests: z.object({ average: figure, total: figure }),
})
const isResult = (row: unknown): boolean => hasKeys(row, 'latency', 'requests', 'throughput', 'non2xx', 'pipelining')

export const autocannon: DataFormat = {
  name: 'autocannon',
  syntax: 'data',
  recognises: (data) => isResult(asRows(data)[0]),
  read: (data, path) => ({
    observations: tellApart<Observation>(validate(z.array(resultSchema), asRows(data), path).map(readResult)),
  }),
}

function readResult(result: z.infer<typeof resultSchema>): Configured<Observation> {
  const { title, url = '', connections, pipelining, errors = 0, mismatches = 0, non2xx = 0, latency, requests } = result
  const observation = loadCase(
    title || routeOf(url),
    { sent: (requests.total ?? 0) + errors, failed: errors + Math.max(non2xx, mismatches) },
    metric('throughput', requests.average, { unit: 'requests/s' }),
    // autocannon cuts each latency to whole milliseconds, so only the mean moves smoothly, and only from 1 ms up.
    gatingFrom(1, metric('time', latency.average, { unit: 'ms' })),
    metric('median', latency.p50, { unit: 'ms', gate: false }),
    metric('p99', latency.p99, { unit: 'ms', gate: false }),
  )
  return { ...observation, settings: { connections, pipelining } }
}
