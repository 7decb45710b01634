import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { metric } from '../cases.ts'
import { type DataFormat, figure, hasKeys } from '../format.ts'
import { loadCase } from './requests.ts'

const reportSchema = z.object({
  latencies: z.object({ '50th': figure, '99th': figure }),
  requests: z.number(),
  throughput: figure,
  success: z.number(),
})

export const vegeta: DataFormat = {
  name: 'vegeta',
  syntax: 'data',
  recognises: (data) => hasKeys(data, 'latencies', 'bytes_in', 'status_codes'),
  read(data, path) {
    const { latencies, requests, throughput, success } = validate(reportSchema, data, path)
    const observation = loadCase(
      'requests',
      { sent: requests, failed: Math.round(requests * (1 - success)) },
      metric('time', latencies['50th'], { unit: 'ns' }),
      metric('throughput', throughput, { unit: 'requests/s' }),
      metric('p99', latencies['99th'], { unit: 'ns', gate: false }),
    )
    return { observations: [observation] }
  },
}
