import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { baseName, type Configured, idOf, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { hardware, measuredCase, metric, samplesOr } from '../cases.ts'
import { type DataFormat, figure, figures, hasKeys, remark, asRows } from '../format.ts'

const rowSchema = z.looseObject({
  model_type: remark,
  model_filename: remark,
  cpu_info: remark,
  gpu_info: remark,
  n_prompt: figure,
  n_gen: figure,
  n_depth: figure,
  avg_ts: figure,
  stddev_ts: figure,
  samples_ts: figures,
})
type LlamaBenchRow = z.infer<typeof rowSchema>

// Every other column is a setting, whatever later versions add.
const NOT_SETTINGS = /^(?:build_|model_|avg_|stddev_|samples_|test_time$|[cg]pu_info$)/

const isResult = (row: unknown): boolean => hasKeys(row, 'avg_ts', 'n_prompt', 'n_gen')

export const llamaBench: DataFormat = {
  name: 'llama-bench',
  syntax: 'data',
  recognises: (data) => asRows(data).some(isResult),
  read(data, path) {
    const rows = validate(z.array(rowSchema), asRows(data).filter(isResult), path)
    return {
      observations: tellApart<Observation>(rows.map(readRow)),
      environment: hardware({ cpu: rows[0]?.cpu_info, gpu: rows[0]?.gpu_info }),
    }
  },
}

function readRow(row: LlamaBenchRow): Configured<Observation> {
  const file = baseName(row.model_filename ?? '')
  const test = [row.n_prompt ? `pp${row.n_prompt}` : '', row.n_gen ? `tg${row.n_gen}` : ''].filter(Boolean).join('+')
  const id = idOf(row.model_type || file, test, row.n_depth ? `d${row.n_depth}` : undefined) || 'model'
  const throughput = metric('throughput', samplesOr(row.samples_ts, row.avg_ts), {
    unit: 'tokens/s',
    spread: row.stddev_ts,
  })
  const settings = Object.fromEntries(Object.entries(row).filter(([key]) => !NOT_SETTINGS.test(key)))
  return { ...measuredCase(id, throughput), settings: { ...settings, file } }
}
