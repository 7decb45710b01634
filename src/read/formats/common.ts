// What the readers share.
import * as z from 'zod'
import { DeltagateError } from '../../model/error.ts'
import type { Case, Environment, Metric } from '../../model/run.ts'
import { quote } from '../../model/validate.ts'
import { plainText } from '../syntax/terminal.ts'
import { portable } from './ids.ts'

const LONGEST_MESSAGE = 500

/** A number, perhaps written as text. What tools write for "no value" (null, NaN, N/A, nothing) is undefined. */
export const figure = z.preprocess((value) => {
  const number = typeof value === 'string' && /\d/.test(value) ? Number(value) : value
  if (typeof value === 'string' && /\d/.test(value) && Number.isNaN(number)) return value
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined
}, z.number().optional())

/** A list of figures, without those that are missing. */
export const figures = z
  .array(figure)
  .nullish()
  .transform((values) => values?.filter((value) => value !== undefined) ?? [])

/** Text that is nice to have: anything else is undefined. */
export const remark = z.string().optional().catch(undefined)

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function hasKeys(value: unknown, ...keys: string[]): value is Record<string, unknown> {
  return isRecord(value) && keys.every((key) => Object.hasOwn(value, key))
}

/** The rows of a list, or the lone row that JSON Lines of one line comes as. */
export function rowsOf(data: unknown): unknown[] {
  return Array.isArray(data) ? data : [data]
}

/** Whether `data[key]` is a list in which some item has all these keys. */
export function listsRecords(data: unknown, key: string, ...keys: string[]): boolean {
  return isRecord(data) && Array.isArray(data[key]) && data[key].some((item) => hasKeys(item, ...keys))
}

type Values = number | undefined | (number | undefined)[]

/** A metric of the values that are numbers. With none it has no samples, and is dropped when cases are merged. */
export function metric(name: string, values: Values, details: Omit<Metric, 'name' | 'samples'> = {}): Metric {
  const samples = (Array.isArray(values) ? values : [values]).filter((value): value is number => Number.isFinite(value))
  const { spread, ...rest } = details
  return spread !== undefined && spread >= 0 && spread < Infinity
    ? { name, samples, ...rest, spread }
    : { name, samples, ...rest }
}

/** The samples if the tool kept them, or else its own summary. */
export function samplesOr(samples: number[], summary: number | undefined): Values {
  return samples.length > 0 ? samples : summary
}

/** The standard deviation behind a 95% margin of error on the mean of so many samples. */
export function deviationOf(margin: number, samples: number): number {
  return (margin / 1.96) * Math.sqrt(samples)
}

/** The first of these texts that says something, cut to a length that suits a report. */
export function messageFrom(...texts: (string | undefined)[]): string | undefined {
  const text = texts.find((candidate) => candidate?.trim())
  return text && plainText(text.trim().slice(0, LONGEST_MESSAGE))
}

/** The hardware facts that the tool recorded. Only these: any key that differs stops timings from gating. */
export function hardware(
  facts: Partial<Record<'cpu' | 'gpu' | 'arch' | 'os' | 'cores', unknown>>,
): Environment | undefined {
  const known = Object.entries(facts).flatMap(([key, value]): [string, string | number][] => {
    if (typeof value === 'number' && value > 0 && value < Infinity) return [[key, value]]
    return typeof value === 'string' && value.trim() ? [[key, value.trim()]] : []
  })
  return known.length > 0 ? Object.fromEntries(known) : undefined
}

export function cutOff(path: string, lastLine: string): DeltagateError {
  const cure = 'Check that the benchmarks finished, and were not killed or timed out.'
  return new DeltagateError(`${path} is cut off at ${quote(lastLine.trim())}. ${cure}`)
}

export function mayBeCutOff(path: string, closing: string): string {
  return `${path} ends without ${closing}. If it was cut off, cases are missing.`
}

/** How long a test took: one noisy reading, so it is only shown. */
export function testDuration(value: number | undefined, unit: string): Metric[] {
  return [metric('duration', value, { unit, gate: false })]
}

export function sourceAt(file: string | undefined, line?: number): Case['source'] {
  if (!file) return undefined
  const place = { file: portable(file).replaceAll('\\', '/') }
  return line !== undefined && Number.isSafeInteger(line) && line > 0 ? { ...place, line } : place
}

/** For a case that is listed with no statistics. */
export const NO_RESULT = { status: 'fail', message: 'gave no result' } as const

/** A case with these metrics, or a failed one if the first of them, its headline, has no value. */
export function measured(id: string, headline: Metric, ...others: Metric[]): Case {
  return headline.samples.length > 0 ? { id, metrics: [headline, ...others] } : { id, ...NO_RESULT }
}
