// Locust's NAME_stats.csv, or what `--json` prints.
import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import type { Observation } from '../../observations.ts'
import { metric } from '../cases.ts'
import { type DataFormat, figure, hasKeys } from '../format.ts'
import { loadCase } from './requests.ts'

const rowSchema = z.object({
  Type: z.string(),
  Name: z.string(),
  'Request Count': figure,
  'Failure Count': figure,
  'Average Response Time': figure,
  'Median Response Time': figure,
  'Requests/s': figure,
  '99%': figure,
})
const entrySchema = z
  .object({
    method: z.string(),
    name: z.string(),
    num_requests: z.number(),
    num_failures: figure,
    total_response_time: z.number(),
  })
  .transform((entry): LocustRow => ({
    Type: entry.method,
    Name: entry.name,
    'Request Count': entry.num_requests,
    'Failure Count': entry.num_failures,
    'Average Response Time': entry.total_response_time / entry.num_requests,
  }))
type LocustRow = z.infer<typeof rowSchema>

const isCsv = (data: unknown[]): boolean => hasKeys(data[0], 'Name', 'Request Count', 'Median Response Time')

export const locust: DataFormat = {
  name: 'locust',
  syntax: 'data',
  recognises: (data) => Array.isArray(data) && (isCsv(data) || hasKeys(data[0], 'num_none_requests', 'response_times')),
  claims: (path, other) =>
    ['stats_history', 'failures', 'exceptions'].some((kind) => other.path === path.replace(/stats(?=\.csv$)/, kind)),
  read(data, path) {
    const rows = validate<LocustRow[]>(z.array(isCsv(data as unknown[]) ? rowSchema : entrySchema), data, path)
    // The sum of the other rows moves with the mix of tasks, which is random.
    const requests = rows.filter(({ Type, Name }) => Type || Name !== 'Aggregated')
    return { observations: requests.map(readRow) }
  },
}

/** The percentiles are rounded to whole milliseconds, and a rate follows from the users' waits, so the mean gates. */
function readRow(row: LocustRow): Observation {
  return loadCase(
    `${row.Type} ${row.Name}`.trim() || 'request',
    { sent: row['Request Count'] ?? 0, failed: row['Failure Count'] ?? 0 },
    metric('time', row['Average Response Time'], { unit: 'ms' }),
    metric('median', row['Median Response Time'], { unit: 'ms', gate: false }),
    metric('p99', row['99%'], { unit: 'ms', gate: false }),
    metric('throughput', row['Requests/s'], { unit: 'requests/s', gate: false }),
  )
}
