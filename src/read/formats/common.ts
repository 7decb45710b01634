// What the readers share.
import * as z from 'zod'
import { DeltagateError } from '../../model/error.ts'
import type { Environment, Metric } from '../../model/run.ts'
import { quote } from '../../model/validate.ts'
import { plainText } from '../syntax/terminal.ts'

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

export function idOf(...parts: (string | number | undefined)[]): string {
  return parts.filter((part) => part !== undefined && part !== '').join('/')
}

/** Numbers the later uses of an id, for tools in which a repeated name is another case: `name`, `name #2`. */
export function numberRepeats<T extends { id: string }>(cases: T[]): T[] {
  const uses = new Map<string, number>()
  return cases.map((item) => {
    const use = (uses.get(item.id) ?? 0) + 1
    uses.set(item.id, use)
    return use > 1 ? { ...item, id: `${item.id} #${use}` } : item
  })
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
