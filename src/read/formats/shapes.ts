// For recognising and checking what tools write as JSON.
import * as z from 'zod'
import { isObject } from '../../model/collections.ts'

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

export const label = z.string().min(1, 'is empty: give it a name')

/** Text that is nice to have: anything else is undefined. */
export const remark = z.string().optional().catch(undefined)

export function hasKeys(value: unknown, ...keys: string[]): value is Record<string, unknown> {
  return isObject(value) && keys.every((key) => Object.hasOwn(value, key))
}

/** The rows of a list, or the lone row that JSON Lines of one line comes as. */
export function rowsOf(data: unknown): unknown[] {
  return Array.isArray(data) ? data : [data]
}

/** Whether `data[key]` is a list in which some item has all these keys. */
export function listsRecords(data: unknown, key: string, ...keys: string[]): boolean {
  return isObject(data) && Array.isArray(data[key]) && data[key].some((item) => hasKeys(item, ...keys))
}
