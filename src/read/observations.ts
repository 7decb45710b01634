// What formats and mappings find in a file, and how that becomes cases.
import { allOf, groupBy } from '../model/collections.ts'
import { type Case, caseKey, type Environment, type Metric, type Run, type Status } from '../model/run.ts'
import { areaOf } from '../words/metric-names.ts'
import { normalizeCase } from './native.ts'

/** One observation of a case, in the units it was written in. Those with equal ids and arms are repetitions. */
export interface Observation extends Case {
  arm?: string
}

/** What a format or a mapping found in one file. */
export interface FileResults {
  observations: Observation[]
  environment?: Environment
  commit?: string
  time?: string
  /** The two arms to compare, when the file itself says which is the baseline. */
  sides?: [baseline: string, current: string]
  warnings?: string[]
}

/** What one file holds, and how it was read. */
export interface ReadFile {
  path: string
  format: string
  results: FileResults
  /** A native file's run, whose cases need no merging. */
  run?: Run
}

const FEW_METRICS = 16

export function joinObservations(parts: FileResults[]): Observation[] {
  return allOf(parts, ({ observations }) => observations)
}

/** Makes one case, in base units, of all the observations that share an id. A failed repetition gives no timing. */
export function mergeRepetitions(observations: Case[]): Case[] {
  const groups = groupBy(observations, ({ id, variant }) => caseKey(id, variant))
  return Array.from(groups.values(), (group) =>
    group.length === 1 && isSettled(group[0]!) ? normalizeCase(group[0]!) : mergeCase(group.map(normalizeCase)),
  )
}

/** Most cases are one passing observation with distinct metrics, which merging would only copy. */
function isSettled(observation: Case): boolean {
  const { status, output, metrics } = observation
  if (status === 'fail' || Array.isArray(output) || !metrics?.length || metrics.length > FEW_METRICS) return false
  for (const key in observation) if (observation[key as keyof Case] === undefined) return false
  return metrics.every(
    ({ name, samples }, index) => samples.length > 0 && metrics.findIndex((other) => other.name === name) === index,
  )
}

function mergeCase(repetitions: Case[]): Case {
  const failure = repetitions.find(({ status }) => status === 'fail')
  const merged: Case = { id: repetitions[0]!.id }
  for (const repetition of repetitions) assignDefined(merged, repetition)
  if (failure) assignDefined(merged, failure)
  const status = mergeStatus(repetitions)
  if (status) merged.status = status

  const counted = status === 'flaky' ? repetitions.filter((repetition) => repetition.status !== 'fail') : repetitions
  const outputs = [...new Set(allOf(counted, ({ output }) => output))]
  if (outputs.length > 0) merged.output = outputs.length === 1 ? outputs[0] : outputs
  const work = mergeWork(counted)
  if (work !== undefined) merged.work = work

  const metrics = mergeMetrics(repetitions)
  if (metrics.length > 0) merged.metrics = metrics
  else delete merged.metrics
  return merged
}

function assignDefined(target: Record<string, unknown>, source: Record<string, unknown>): void {
  for (const key in source) if (source[key] !== undefined) target[key] = source[key]
}

function mergeStatus(repetitions: Case[]): Status | undefined {
  const seen = new Set(repetitions.map(({ status, metrics }) => status ?? (metrics?.length ? 'ran' : undefined)))
  const passed = seen.has('pass') || seen.has('ran')
  if (seen.has('flaky') || (seen.has('fail') && passed)) return 'flaky'
  if (seen.has('fail')) return 'fail'
  if (seen.has('skip') && !passed) return 'skip'
  return seen.has('pass') || seen.has('skip') ? 'pass' : undefined
}

function mergeWork(repetitions: Pick<Case, 'work'>[]): Case['work'] {
  if (repetitions.every(({ work }) => work === undefined)) return undefined
  const works = [...new Set(allOf(repetitions, ({ work }) => work))]
  return works.length > 1 ? works.map(String).toSorted().join(', ') : works[0]
}

function mergeMetrics(repetitions: Case[]): Metric[] {
  const groups = new Map<string, Metric[]>()
  for (const { status, metrics = [] } of repetitions) {
    for (const metric of metrics) {
      if (metric.samples.length === 0 || (status === 'fail' && areaOf(metric) === 'speed')) continue
      // One name in two units is two metrics: their samples must never share a median.
      const clash = groups.has(metric.name) && groups.get(metric.name)![0]!.unit !== metric.unit
      const name = clash ? `${metric.name} (${metric.unit ?? 'no unit'})` : metric.name
      const group = groups.get(name)
      if (group) group.push(metric)
      else groups.set(name, [metric])
    }
  }
  return Array.from(groups, ([name, group]) => mergeMetric(name, group))
}

function mergeMetric(name: string, group: Metric[]): Metric {
  const merged: Metric = { ...group[0]!, name }
  if (group.length === 1) return merged
  merged.samples = allOf(group, ({ samples }) => samples)
  const references = allOf(group, ({ reference }) => reference)
  if (references.length > 0) merged.reference = references
  const work = mergeWork(group)
  if (work !== undefined) merged.work = work
  return merged
}
