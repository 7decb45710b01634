import * as z from 'zod'
import { validate } from '../../model/validate.ts'
import { metric, samplesOr } from './cases.ts'
import { type DataFormat, figure, figures, hasKeys, label, remark, rowsOf } from './format.ts'

const messageSchema = z.object({
  id: label,
  unit: remark,
  iteration_count: figures,
  measured_values: figures,
  typical: z.object({ estimate: figure, unit: remark }).nullish(),
})

const isResult = (row: unknown): boolean => hasKeys(row, 'reason') && row.reason === 'benchmark-complete'

export const cargoCriterion: DataFormat = {
  name: 'cargo-criterion',
  aliases: ['criterion', 'cargo'],
  syntax: 'data',
  recognises: (data) => rowsOf(data).some(isResult),
  read: (data, path) => ({
    observations: validate(z.array(messageSchema), rowsOf(data).filter(isResult), path).map((message) => {
      const samples = message.measured_values.map((total, i) => total / message.iteration_count[i]!)
      const unit = message.unit ?? message.typical?.unit ?? 'ns'
      const time = metric('time', samplesOr(samples, message.typical?.estimate), { unit, better: 'lower' })
      return { id: message.id, metrics: [time] }
    }),
  }),
}
