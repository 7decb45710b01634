import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { hardware, measuredCase, metric } from '../cases.ts'
import { type DataFormat, figure, figures, hasKeys, remark } from '../format.ts'

const metadata = z.object({ name: remark, unit: remark, cpu_model_name: remark, cpu_count: figure }).optional()
// Calibration runs have only `warmups`. Early versions called the values `samples`.
const runSchema = z.object({ metadata, values: figures, samples: figures })
const fileSchema = z.object({ metadata, benchmarks: z.array(z.object({ metadata, runs: z.array(runSchema) })) })

const MEASURES = new Map([
  ['byte', { name: 'memory', unit: 'B' }],
  ['integer', { name: 'value', unit: undefined }],
])

function isBenchmark(benchmark: unknown): boolean {
  const isRun = (run: unknown): boolean => ['values', 'warmups', 'samples'].some((key) => hasKeys(run, key))
  return (
    hasKeys(benchmark, 'runs') && !('name' in benchmark) && Array.isArray(benchmark.runs) && benchmark.runs.some(isRun)
  )
}

export const pyperf: DataFormat = {
  name: 'pyperf',
  syntax: 'data',
  recognises: (data) =>
    hasKeys(data, 'benchmarks') && Array.isArray(data.benchmarks) && data.benchmarks.some(isBenchmark),
  read(data, path) {
    const file = validate(fileSchema, data, path)
    // What all runs have in common is moved up to the benchmark, and from there to the file.
    const facts = file.benchmarks.map((item) => ({ ...file.metadata, ...item.metadata, ...item.runs[0]?.metadata }))
    const observations = file.benchmarks.map(({ runs }, i) => {
      const { name, unit } = MEASURES.get(facts[i]!.unit ?? '') ?? { name: 'time', unit: 's' }
      const samples = runs.flatMap((run) => [...run.values, ...run.samples])
      return measuredCase(facts[i]!.name || 'benchmark', metric(name, samples, { unit, better: 'lower' }))
    })
    return { observations, environment: hardware({ cpu: facts[0]?.cpu_model_name, cores: facts[0]?.cpu_count }) }
  },
}
