import * as z from 'zod'
import { DeltagateError } from '../../../model/error.ts'
import { quote, validate } from '../../../model/validate.ts'
import { idOf } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { measuredCase, metric, samplesOr } from '../cases.ts'
import { type DataFormat, figure, figures, hasKeys } from '../format.ts'

// Every value is a pair of its type's name and its fields.
const typedSchema = z.tuple([z.string(), z.unknown()])
const groupSchema = z.object({ data: z.record(z.string(), z.unknown()) })
const trialSchema = z.object({ time: figure, times: figures, memory: figure, allocs: figure })

const typeOf = (value: unknown): string =>
  Array.isArray(value) && typeof value[0] === 'string' ? value[0].replace('BenchmarkTools.', '') : ''
const isResult = (value: unknown): boolean => ['BenchmarkGroup', 'Trial', 'TrialEstimate'].includes(typeOf(value))
const hasHeader = (data: unknown): data is [object, unknown[]] =>
  Array.isArray(data) && hasKeys(data[0], 'Julia') && Array.isArray(data[1])

/** PkgBenchmark keeps what BenchmarkTools saves as text within its own JSON. */
const isPackageResult = (data: unknown): data is { benchmarkgroup: string } =>
  hasKeys(data, 'benchmarkgroup') && typeof data.benchmarkgroup === 'string'

export const julia: DataFormat = {
  name: 'julia',
  syntax: 'data',
  recognises: (data) => hasHeader(data) || isResult(data) || isPackageResult(data),
  read(file, path) {
    const data = isPackageResult(file) ? parseGroup(file.benchmarkgroup, path) : file
    const values = hasHeader(data) ? data[1] : [data]
    return { observations: values.flatMap((value, i) => readValue(value, i > 0 ? [`#${i + 1}`] : [], path)) }
  },
}

function parseGroup(text: string, path: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    throw new DeltagateError(`${path}: its benchmarkgroup is not JSON. Write the file again with \`writeresults\`.`)
  }
}

function readValue(value: unknown, keys: string[], path: string): Observation[] {
  const [, fields] = validate(typedSchema, value, path, keys)
  if (!isResult(value)) {
    const cure = 'Save what `run` returns, or an estimate of it such as its `median`.'
    throw new DeltagateError(`${path} holds a ${quote(typeOf(value))}, which is no measurement. ${cure}`)
  }
  if (typeOf(value) === 'BenchmarkGroup') {
    const { data } = validate(groupSchema, fields, path, keys)
    return Object.entries(data).flatMap(([key, child]) => readValue(child, [...keys, key], path))
  }
  const { time, times, memory, allocs } = validate(trialSchema, fields, path, keys)
  return [
    measuredCase(
      idOf(...keys) || 'benchmark',
      metric('time', samplesOr(times, time), { unit: 'ns' }),
      metric('memory', memory, { unit: 'B', exact: true }),
      metric('allocs', allocs, { better: 'lower', exact: true }),
    ),
  ]
}
