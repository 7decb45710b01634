// Three shapes: --summary-export's flat one, handleSummary's with `values`, and the versioned one with lists.
import * as z from 'zod'
import { isObject } from '../../../model/collections.ts'
import type { Metric } from '../../../model/run.ts'
import { validate } from '../../../model/validate.ts'
import { directionOf } from '../../../words/metric-names.ts'
import { idOf } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { metric, recorded, shareMetric } from '../cases.ts'
import { type DataFormat, figure, hasKeys, isCsvExport, label, listsRecords, remark, statedFigure } from '../format.ts'

const listOrMap = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z.preprocess((value) => (isObject(value) ? Object.values(value) : (value ?? [])), z.array(item))

const metricSchema = z.looseObject({
  name: remark,
  contains: remark,
  values: z.record(z.string(), z.unknown()).nullish(),
  thresholds: z.record(z.string(), z.union([z.boolean(), z.object({ ok: z.boolean() })])).nullish(),
})
const checksSchema = listOrMap(z.object({ name: z.string(), passes: figure, fails: figure }))
const groupSchema = z.object({ name: remark, checks: checksSchema, groups: listOrMap(z.unknown()) })
const summarySchema = z.object({
  metrics: z.record(label, metricSchema),
  root_group: z.unknown().optional(),
})
const versionedSchema = z.object({
  results: z.object({ metrics: z.array(metricSchema), checks: z.object({ results: checksSchema }).nullish() }),
})
type Summary = z.infer<typeof metricSchema>
type SummaryValues = Record<string, number | undefined>

const BUILT_IN_TIMES = /^(?:http_req_|grpc_req_|ws_|browser_|iteration_duration|group_duration)(?!web_vital_cls)/
// Parts of a request, and totals that follow from the requests.
const DERIVED_TIMES = /^(?:http_req_(?!duration)|iteration_duration|group_duration)|\{expected_response:true\}$/

const isVersioned = (data: unknown): boolean =>
  hasKeys(data, 'metadata', 'results') && listsRecords(data.results, 'metrics', 'contains', 'values')

export const k6: DataFormat = {
  name: 'k6',
  syntax: 'data',
  claims: (path, other) => isCsvExport(path, other, 'metric_name,timestamp'),
  recognises: (data) =>
    isVersioned(data) ||
    hasKeys(data, 'metrics', 'root_group') ||
    (isObject(data) && hasKeys(data.metrics, 'iteration_duration', 'data_sent')),
  read(data, path) {
    if (isVersioned(data)) {
      const { metrics, checks } = validate(versionedSchema, data, path).results
      const named = Object.fromEntries(metrics.map((summary) => [summary.name || 'metric', summary]))
      return { observations: [...readMetrics(named), ...readChecks(checks?.results ?? [], 'checks')] }
    }
    const { metrics, root_group } = validate(summarySchema, data, path)
    return { observations: [...readMetrics(metrics), ...readGroup(root_group ?? {}, 'checks', path)] }
  },
}

function readMetrics(summaries: Record<string, Summary>): Observation[] {
  const hasRequests = 'http_req_duration' in summaries || 'grpc_req_duration' in summaries
  return Object.entries(summaries).flatMap(([id, summary]) => {
    const entries = Object.entries(summary.values ?? summary).map(([key, value]) => [key, statedFigure(value)])
    const values: SummaryValues = Object.fromEntries(entries)
    const gates = !DERIVED_TIMES.test(id) || (id === 'iteration_duration' && !hasRequests)
    const metrics = recorded(...metricsOf(id, values, summary.contains, gates))
    const thresholds = Object.entries(summary.thresholds ?? {}).map(([rule, outcome]): Observation => {
      // In the flat shape, true means that the threshold was crossed.
      const held = typeof outcome === 'boolean' ? !outcome : outcome.ok
      return { id: idOf('thresholds', id, rule), status: held ? 'pass' : 'fail' }
    })
    return metrics.length > 0 ? [{ id, metrics }, ...thresholds] : thresholds
  })
}

function metricsOf(id: string, values: SummaryValues, contains: string | undefined, gates: boolean): Metric[] {
  if (Object.keys(values).some((key) => /^(?:med|avg|p\(.*)$/.test(key))) return readTrend(id, values, contains, gates)
  if ('passes' in values || 'matches' in values) return [readRate(id, values)]
  if ('count' in values) {
    const unit = id.startsWith('data_') ? 'B/s' : id.includes('_reqs') ? 'requests/s' : 'ops/s'
    // More dropped iterations or errors a second is no gain.
    const better = /^dropped_|error|fail/i.test(id) ? 'lower' : 'higher'
    return [
      values.rate === undefined
        ? metric('count', values.count, { gate: false })
        : metric('throughput', values.rate, { unit, better, gate: false }),
    ]
  }
  return /^vus(?:_max)?$/.test(id)
    ? []
    : [metric('value', values.value, { better: directionOf(id, undefined), gate: false })]
}

function readTrend(id: string, values: SummaryValues, contains: string | undefined, gates: boolean): Metric[] {
  const isTime = contains === 'time' || BUILT_IN_TIMES.test(id)
  const better = isTime ? 'lower' : directionOf(id, undefined)
  // The flat shape does not say that a custom trend is a time. Most are, but a guess must not gate.
  const details = { unit: isTime ? 'ms' : undefined, better: better ?? 'lower' }
  const percentiles = Object.keys(values)
    .filter((key) => key.startsWith('p('))
    .toSorted()
  const centre = values.med ?? values['p(50)'] ?? values.avg
  return [
    metric(isTime ? 'time' : 'value', centre, gates && better ? details : { ...details, gate: false }),
    ...percentiles.map((key) => metric(key.replace(/[()]/g, ''), values[key], { ...details, gate: false })),
  ]
}

/** The share of events that were true, which for `http_req_failed` is the share that failed. */
function readRate(
  id: string,
  { rate, value, passes = 0, fails = 0, matches = passes, total = passes + fails }: SummaryValues,
): Metric {
  const share = rate ?? value ?? matches / total
  const isFailure = /fail|error/i.test(id)
  const better = isFailure ? 'lower' : id.startsWith('checks') ? 'higher' : directionOf(id, undefined)
  // Each check is a case of its own.
  return shareMetric('rate', share, total, id.startsWith('checks') ? { better, gate: false } : { better })
}

function readGroup(group: unknown, parentId: string, path: string): Observation[] {
  const { name, checks, groups } = validate(groupSchema, group, path, ['root_group'])
  const id = idOf(parentId, name)
  return [...readChecks(checks, id), ...groups.flatMap((child) => readGroup(child, id, path))]
}

function readChecks(checks: z.infer<typeof checksSchema>, groupId: string): Observation[] {
  return checks.map(({ name, passes = 0, fails = 0 }) => {
    const id = `${groupId}/${name}`
    if (fails > 0) return { id, status: 'fail', message: `failed ${fails} of ${passes + fails} times` }
    return { id, status: passes > 0 ? 'pass' : 'skip' }
  })
}
