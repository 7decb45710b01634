// JMeter's CSV log, with one row for each request.
import * as z from 'zod'
import { groupBy } from '../../../model/collections.ts'
import { validate } from '../../../model/validate.ts'
import { booleanOf } from '../../../words/status-words.ts'
import type { Observation } from '../../observations.ts'
import { metric } from '../cases.ts'
import { type DataFormat, figure, hasKeys, asRows } from '../format.ts'
import { loadCase } from './requests.ts'

const requestSchema = z.object({ label: z.string(), elapsed: figure, success: z.unknown().transform(booleanOf) })
type Request = z.infer<typeof requestSchema>

export const jmeter: DataFormat = {
  name: 'jmeter',
  syntax: 'data',
  recognises(data) {
    const [first] = asRows(data)
    return (
      hasKeys(first, 'elapsed', 'label', 'success') && Object.keys(first).some((key) => /^responsecode$/i.test(key))
    )
  },
  read(data, path) {
    const samplers = groupBy(validate(z.array(requestSchema), asRows(data), path), ({ label }) => label || 'request')
    return { observations: Array.from(samplers, ([id, requests]) => readSampler(id, requests)) }
  },
}

function readSampler(id: string, requests: Request[]): Observation {
  const times = requests.filter(({ success }) => success).map(({ elapsed }) => elapsed)
  return loadCase(
    id,
    { sent: requests.length, failed: requests.length - times.length },
    metric('time', times, { unit: 'ms' }),
  )
}
