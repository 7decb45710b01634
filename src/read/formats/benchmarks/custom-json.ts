// github-action-benchmark's format for tools that it does not know.
import * as z from 'zod'
import type { Metric } from '../../../model/run.ts'
import { type Direction, parseUnit } from '../../../model/units.ts'
import { quote, validate } from '../../../model/validate.ts'
import { directionOf, isScore } from '../../../words/metric-names.ts'
import { count } from '../../../words/numbers.ts'
import { numberRepeats } from '../../ids.ts'
import { measuredCase, metric } from '../cases.ts'
import { type DataFormat, figure, hasKeys, label, remark } from '../format.ts'

const entrySchema = z.object({ name: label, value: figure, unit: remark, range: z.unknown().optional() })
type CustomEntry = z.infer<typeof entrySchema>

const KEYS = new Set(['name', 'value', 'unit', 'range', 'extra'])
const DIRECTIONS = new Map<string | undefined, Direction>([
  ['customsmallerisbetter', 'lower'],
  ['custombiggerisbetter', 'higher'],
])

/** Whether the entries have keys that the format does not define. These may or may not mean something. */
export function hasOtherKeys(entries: object[]): boolean {
  return entries.some((entry) => Object.keys(entry).some((key) => !KEYS.has(key)))
}

/** Whether a list is in this format. With further keys, a repeated name or a bad value shows it to be a project's own. */
function isPlainList(data: unknown[]): boolean {
  if (!data.every((entry) => hasKeys(entry, 'name', 'value', 'unit'))) return false
  if (!hasOtherKeys(data)) return true
  const names = new Set(data.map(({ name, unit }) => JSON.stringify([name, unit])))
  return names.size === data.length && z.array(entrySchema).safeParse(data).success
}

export const customJson: DataFormat = {
  name: 'custom-json',
  aliases: ['customSmallerIsBetter', 'customBiggerIsBetter'],
  syntax: 'data',
  recognises: (data, askedAs) =>
    Array.isArray(data) && hasKeys(data[0], 'name', 'value') && (askedAs !== undefined || isPlainList(data)),
  read(data, path, askedAs) {
    const entries = validate(z.array(entrySchema), data, path).map((entry) => ({
      id: entry.name,
      value: customMetric(entry, askedAs),
    }))
    const observations = numberRepeats(entries, ({ value }) => parseUnit(value.unit ?? '').base).map(({ id, value }) =>
      measuredCase(id, value),
    )
    const unknown = entries.filter(({ value }) => !value.better)
    const warning =
      `${path}: nothing says which way is better for ${count(unknown.length, 'case')}, such as ${quote(unknown[0]?.id)}, ` +
      'so they cannot fail. Set `format` to customSmallerIsBetter or customBiggerIsBetter.'
    return { observations, warnings: unknown.length > 0 ? [warning] : [] }
  },
}

/** The metric of an entry. `tool` is the format's name in lower case, which may give the direction. */
export function customMetric({ name, value, unit: written, range }: CustomEntry, tool: string | undefined): Metric {
  const unit = written || undefined
  const base = unit ? parseUnit(unit).base : ''
  const kind = base === 's' ? 'time' : base.endsWith('/s') ? 'throughput' : 'value'
  const area = isScore(name, unit) ? 'correctness' : 'speed'
  return metric(kind, value, {
    unit,
    better: DIRECTIONS.get(tool) ?? directionOf(name, unit),
    area,
    spread: spreadOf(range, value),
  })
}

/** Reads a `range`: `3`, `± 3`, `stddev: 3` or `±3%`. The format does not define it, so it is used as it stands. */
function spreadOf(range: unknown, value = 0): number | undefined {
  if (typeof range !== 'string') return typeof range === 'number' ? range : undefined
  const [, digits, percent] = /^\D{0,20}?(\d*\.?\d{1,20}(?:e[-+]?\d+)?) ?(%)?$/i.exec(range.slice(0, 60).trim()) ?? []
  return Number(digits) * (percent ? Math.abs(value) / 100 : 1)
}
