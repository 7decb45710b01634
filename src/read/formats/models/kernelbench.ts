// eval_results.json and the baseline times. Versions nest levels, problems and samples in different ways.
import { posix } from 'node:path'
import * as z from 'zod'
import { isObject, isVacant } from '../../../model/collections.ts'
import { validate } from '../../../model/validate.ts'
import { idOf } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { hardware, measuredCase, messageFrom, metric, NO_RESULT } from '../cases.ts'
import { type DataFormat, figure, hasKeys, remark } from '../format.ts'

const timingSchema = z.object({ mean: figure, std: figure, hardware: remark })
const evaluationSchema = z.object({
  problem_id: figure,
  sample_id: figure,
  compiled: z.boolean().nullable(),
  correctness: z.boolean().nullable(),
  metadata: z.record(z.string(), z.unknown()).catch({}),
  runtime: figure,
  ref_runtime: figure,
  runtime_stats: timingSchema.optional().catch(undefined),
})

const REASONS = ['compilation_error', 'runtime_error', 'cuda_error', 'correctness_issue', 'other_error', 'error']

const isEvaluation = (value: unknown): boolean => hasKeys(value, 'compiled', 'correctness', 'runtime')
const isTimingEntry = (value: unknown): boolean => hasKeys(value, 'mean', 'std', 'num_trials')

/** Whether the value holds results and nothing else. A problem that could not be timed is null. */
function holdsOnlyResults(value: unknown): boolean {
  if (isEvaluation(value) || isTimingEntry(value)) return true
  // Only an evaluation's sample number or problem number tells the items of a list apart.
  if (Array.isArray(value))
    return value.length > 0 && value.every((item) => isEvaluation(item) && hasKeys(item, 'sample_id'))
  const children = isObject(value) ? Object.values(value).filter((child) => !isVacant(child)) : []
  return children.length > 0 && children.every(holdsOnlyResults)
}

export const kernelBench: DataFormat = {
  name: 'kernelbench',
  syntax: 'data',
  recognises: (data) => holdsOnlyResults(data) && (!Array.isArray(data) || hasKeys(data[0], 'problem_id')),
  read(data, path) {
    // Every level numbers its problems from 1, and only the run's folder says which level it was.
    const level = /level[-_ ]?(\d+)/i.exec(posix.dirname(path))?.[1]
    const found = readTree(data, level ? [`level${level}`] : [], path)
    const gpus = new Set(found.flatMap(({ gpu }) => gpu ?? []))
    return {
      observations: found.map(({ gpu, ...item }) =>
        gpus.size > 1 ? { ...item, environment: hardware({ gpu }) } : item,
      ),
      environment: gpus.size === 1 ? hardware({ gpu: [...gpus][0] }) : undefined,
    }
  },
}

type Kernel = Observation & { gpu?: string }

function readTree(value: unknown, keys: string[], path: string): Kernel[] {
  const id = idOf(...keys) || 'kernel'
  if (value === null) return [{ id, ...NO_RESULT }]
  if (isEvaluation(value)) return [readEvaluation(validate(evaluationSchema, value, path, keys), keys)]
  if (isTimingEntry(value)) {
    const { mean, std, hardware: gpu } = validate(timingSchema, value, path, keys)
    return [{ ...measuredCase(id, metric('time', mean, { unit: 'ms', spread: std })), gpu }]
  }
  if (Array.isArray(value)) return value.flatMap((item) => readTree(item, keys, path))
  return Object.entries(value as object).flatMap(([key, child]) =>
    readTree(child, key === keys.at(-1) && key.startsWith('level') ? keys : [...keys, key], path),
  )
}

function readEvaluation(evaluation: z.infer<typeof evaluationSchema>, keys: string[]): Kernel {
  const {
    problem_id: problem,
    sample_id: sample,
    metadata,
    runtime = NaN,
    ref_runtime = -1,
    runtime_stats: stats,
  } = evaluation
  // Each sample is another generated kernel, not a repetition.
  const id =
    idOf(...keys, keys.includes(String(problem)) ? undefined : problem, sample ? `sample=${sample}` : undefined) ||
    'kernel'
  const gpu = remark.parse(metadata.hardware) ?? stats?.hardware
  if (!evaluation.compiled || !evaluation.correctness) {
    const reasons = REASONS.map((key) => remark.parse(metadata[key]))
    return {
      id,
      gpu,
      status: 'fail',
      message: messageFrom(...reasons, evaluation.compiled ? 'wrong output' : 'did not compile'),
    }
  }
  // A time that was not measured is -1.
  const reference = ref_runtime > 0 ? { reference: ref_runtime } : {}
  return {
    id,
    gpu,
    status: 'pass',
    metrics: runtime < 0 ? [] : [metric('time', runtime, { unit: 'ms', spread: stats?.std, ...reference })],
  }
}
