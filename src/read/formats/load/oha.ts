import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { metric } from '../cases.ts'
import { type DataFormat, figure, hasKeys } from '../format.ts'
import { loadCase } from './requests.ts'

const counts = z.record(z.string(), z.number())
const fileSchema = z.object({
  summary: z.object({ requestsPerSec: figure }),
  latencyPercentiles: z.object({ p50: figure, p99: figure }),
  statusCodeDistribution: counts,
  errorDistribution: counts,
})

/** The error of the requests that are under way when a timed test ends. They have not failed. */
const DEADLINE = 'aborted due to deadline'

const total = (tally: Record<string, number>, holds: (key: string) => boolean): number =>
  Object.entries(tally).reduce((sum, [key, count]) => sum + (holds(key) ? count : 0), 0)

export const oha: DataFormat = {
  name: 'oha',
  syntax: 'data',
  recognises: (data) => hasKeys(data, 'summary', 'latencyPercentiles', 'statusCodeDistribution'),
  read(data, path) {
    const { summary, latencyPercentiles: latency, ...file } = validate(fileSchema, data, path)
    // Its own `successRate` counts any answer as a success, even a 500.
    const lost = total(file.errorDistribution, (error) => error !== DEADLINE)
    const answers = (least: number): number => total(file.statusCodeDistribution, (code) => Number(code) >= least)
    const observation = loadCase(
      'requests',
      { sent: answers(0) + lost, failed: answers(400) + lost },
      metric('throughput', summary.requestsPerSec, { unit: 'requests/s' }),
      metric('time', latency.p50, { unit: 's' }),
      metric('p99', latency.p99, { unit: 's', gate: false }),
    )
    return { observations: [observation] }
  },
}
