// Bencher Metric Format: benchmark, then measure, then value. Units are conventions, or part of a measure's name.
import * as z from 'zod'
import { isObject } from '../../../model/collections.ts'
import type { Metric } from '../../../model/run.ts'
import { validate } from '../../../model/validate.ts'
import { directionOf } from '../../../words/metric-names.ts'
import { unitInName } from '../../../words/unit-in-name.ts'
import { wordsOf } from '../../../words/vocabulary.ts'
import { metric } from '../cases.ts'
import { type DataFormat, figure, hasKeys, label } from '../format.ts'

const fileSchema = z.record(label, z.record(label, z.object({ value: figure })))

const KEYS = new Set(['value', 'lower_value', 'upper_value'])
const BUILT_IN = new Map([
  ['latency', { name: 'time', unit: 'ns' }],
  ['throughput', { name: 'throughput', unit: 'ops/s' }],
  ['build time', { name: 'build-time', unit: 's' }],
  ['file size', { name: 'file-size', unit: 'B' }],
])
// Valgrind's counts: costs, which mostly move with the instructions.
const COUNTERS = /\b(?:accesses|hits|misses|cycles|reads?|writes?)\b/

const isMeasure = (value: unknown): boolean =>
  hasKeys(value, 'value') && Object.keys(value).every((key) => KEYS.has(key))
const isBenchmark = (value: unknown): value is object => isObject(value) && Object.values(value).every(isMeasure)

export const bmf: DataFormat = {
  name: 'bmf',
  syntax: 'data',
  recognises(data) {
    const benchmarks = isObject(data) ? Object.values(data) : []
    return benchmarks.every(isBenchmark) && benchmarks.some((measures) => Object.keys(measures).length > 0)
  },
  read: (data, path) => ({
    observations: Object.entries(validate(fileSchema, data, path)).map(([id, measures]) => ({
      id,
      metrics: Object.entries(measures).map(([name, { value }]) => readMeasure(name, value)),
    })),
  }),
}

function readMeasure(name: string, value: number | undefined): Metric {
  const words = wordsOf(name).join(' ')
  const builtIn = BUILT_IN.get(words)
  if (builtIn) return metric(builtIn.name, value, { unit: builtIn.unit })
  const unit = unitInName(name)
  if (unit) return metric(name, value, { unit })
  if (COUNTERS.test(words) && directionOf(name, undefined) !== 'higher')
    return metric(name, value, { better: 'lower', gate: false })
  return metric(name, value, /\bblocks$/.test(words) ? { better: 'lower' } : {})
}
