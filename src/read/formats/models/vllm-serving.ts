import * as z from 'zod'
import type { Metric } from '../../../model/run.ts'
import { validate } from '../../../model/validate.ts'
import { baseName, type Configured, idOf, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { messageFrom, metric, recorded } from '../cases.ts'
import { type DataFormat, figure, figureOf, hasKeys, remark, asRows } from '../format.ts'

const runSchema = z.looseObject({
  model_id: remark,
  label: remark,
  request_rate: figure,
  max_concurrency: figure,
  num_prompts: figure,
  completed: figure,
  failed: figure,
  errors: z.array(remark).optional().catch(undefined),
})
type ServingRun = z.infer<typeof runSchema>

const SETTINGS = /^(?:backend|dataset_name|burstiness|num_prompts|(?:random_|sharegpt_)?(?:input|output)_len)$/
const LATENCY = /^((?:mean|median|p[\d.]+)_\w+)_ms$/
const RATES = new Map([
  ['output_throughput', 'tokens/s'],
  ['total_token_throughput', 'tokens/s'],
  ['total_throughput', 'tokens/s'],
  ['input_throughput', 'tokens/s'],
  ['request_throughput', 'requests/s'],
  ['request_goodput', 'requests/s'],
])
// At a fixed request rate the throughput hardly moves, so the waits for the first and for each later token gate too.
const GATING = new Set(['output_throughput', 'median_ttft_ms', 'median_tpot_ms'])
// An embedding or a ranking is one answer, with no tokens to wait for.
const GATING_WITHOUT_OUTPUT = new Set(['request_throughput', 'median_e2el_ms'])

const isRun = (row: unknown): boolean =>
  hasKeys(row, 'completed', 'request_throughput') && ['total_input_tokens', 'mean_ttft_ms'].some((key) => key in row)

export const vllmServing: DataFormat = {
  name: 'vllm-serving',
  syntax: 'data',
  recognises: (data) => asRows(data).some(isRun),
  read(data, path) {
    const runs = validate(z.array(runSchema), asRows(data).filter(isRun), path)
    return { observations: tellApart<ServingCase>(runs.map(named)).flatMap(readServingCase) }
  },
}

interface ServingCase {
  id: string
  run: ServingRun
}

function named(run: ServingRun): Configured<ServingCase> {
  const { model_id: model = '', label, request_rate: rate, max_concurrency: concurrency } = run
  // A model is a name on a hub or a folder on this machine.
  const name = /^(?:[/~.]|\w:)/.test(model) ? baseName(model.replace(/[/\\]$/, '')) : model
  const id = idOf(name, label, `rate=${rate ?? 'inf'}`, concurrency ? `concurrency=${concurrency}` : undefined)
  return { id, run, settings: Object.fromEntries(Object.entries(run).filter(([key]) => SETTINGS.test(key))) }
}

function readServingCase({ id, run }: ServingCase): Observation[] {
  const { completed = 0, num_prompts: asked = completed, errors = [] } = run
  const failed = Math.max(run.failed ?? 0, asked - completed)
  const message = messageFrom(`${failed} of ${completed + failed} requests failed. ${errors.find(Boolean) ?? ''}`)
  if (completed === 0) return [{ id, status: 'fail', message }]
  // The requests' status is a case of its own, so that one lost request does not cost the run its timings.
  const requests = idOf(id, 'requests')
  const gating = 'output_throughput' in run ? GATING : GATING_WITHOUT_OUTPUT
  const metrics = Object.entries(run).flatMap(([key, value]) => readField(key, value, gating.has(key)))
  return [
    { id, work: run.num_prompts, metrics },
    failed > 0 ? { id: requests, status: 'fail', message } : { id: requests, status: 'pass' },
  ]
}

function readField(key: string, value: unknown, gates: boolean): Metric[] {
  const latency = LATENCY.exec(key)?.[1]
  const unit = latency ? 'ms' : RATES.get(key)
  if (!unit) return []
  const name = key === 'output_throughput' ? 'throughput' : (latency ?? key)
  // Null stands for a figure that was not asked for, such as the goodput.
  if (!gates) return recorded(metric(name, figureOf(value), { unit, gate: false }))
  return [metric(name, figureOf(value), { unit })]
}
