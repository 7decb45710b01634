import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import type { Observation } from '../../observations.ts'
import { metric, samplesOr, stoppedEarly } from '../cases.ts'
import { withThroughput } from './criterion.ts'
import { type DataFormat, figure, figures, hasKeys, label, remark, asRows } from '../format.ts'

const messageSchema = z.object({
  id: label,
  unit: remark,
  iteration_count: figures,
  measured_values: figures,
  typical: z.object({ estimate: figure, unit: remark }).nullish(),
  throughput: z.array(z.object({ per_iteration: figure, unit: remark })).catch([]),
})

const isResult = (row: unknown): boolean => hasKeys(row, 'reason') && row.reason === 'benchmark-complete'
const isFailedBuild = (row: unknown): boolean =>
  hasKeys(row, 'reason') && row.reason === 'build-finished' && row.success === false

export const cargoCriterion: DataFormat = {
  name: 'cargo-criterion',
  aliases: ['criterion', 'cargo'],
  syntax: 'data',
  recognises: (data) => asRows(data).some((row) => isResult(row) || isFailedBuild(row)),
  read(data, path) {
    const observations = validate(z.array(messageSchema), asRows(data).filter(isResult), path).map(readMessage)
    if (!asRows(data).some(isFailedBuild)) return { observations }
    return {
      observations: [...observations, { id: 'cargo', status: 'fail', message: 'the build failed' }],
      incomplete: [stoppedEarly(path, 'cargo')],
    }
  },
}

function readMessage(message: z.infer<typeof messageSchema>): Observation {
  const samples = message.measured_values.map((total, i) => total / message.iteration_count[i]!)
  const unit = message.unit ?? message.typical?.unit ?? 'ns'
  const time = metric('time', samplesOr(samples, message.typical?.estimate), { unit, better: 'lower' })
  const [declared] = message.throughput
  return { id: message.id, metrics: withThroughput(time, declared?.per_iteration, declared?.unit) }
}
