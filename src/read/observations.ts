// Observations, which are what formats and mappings find in a file, and how they are merged into cases.
import { allOf, areDistinct, copyOf, groupBy } from '../model/collections.ts'
import { type Case, type Environment, keyOfCase, type Metric, type Run, sameWork, type Status } from '../model/run.ts'
import { NUMERICAL_ERRORS } from '../words/lexicon/measures.ts'
import { areaOf } from '../words/metric-names.ts'
import { has, wordsOf } from '../words/vocabulary.ts'
import { normalize } from './native.ts'

/**
 * One observation of a case, in the units it was written in. Observations with equal ids and arms are repetitions. A
 * sample may still be NaN or infinite. A metric with no samples and `gate: false` was left blank.
 */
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
  /** The tool writes a file for each repetition, so the same id in another such file is the same case. */
  isRepetition?: boolean
  warnings?: string[]
  /** Reasons why results may be missing. Each is given as a warning too. */
  incomplete?: string[]
  /**
   * Set when tests that are listed several times were taken for retries. `asNamesakes` is the other reading of the
   * file, in which they are different tests of one name.
   */
  retried?: { ids: string[]; asNamesakes: Observation[] }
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

/** The results with a place, such as the file's path, in front of each message. */
export function withPlace(results: FileResults, place: string): FileResults {
  const placed = (messages: string[] = []): string[] => messages.map((message) => `${place}: ${message}`)
  return { ...results, warnings: placed(results.warnings), incomplete: placed(results.incomplete) }
}

export function hasLostSample({ samples }: Metric): boolean {
  // By index, since an iterator would put each number on the heap.
  for (let i = 0; i < samples.length; i++) if (!Number.isFinite(samples[i])) return true
  return false
}

/**
 * Merges the observations that share an id into one case, in base units. A failed repetition gives no timing. The
 * observations' metrics may be converted in place, which saves copying them.
 */
export function mergeRepetitions(observations: Case[]): Case[] {
  const merged = (group: Case[]): Case => {
    const plain = group.length === 1 ? group[0] : poolSamples(group)
    const isDone = plain !== undefined && needsNoMerging(plain)
    for (const { metrics } of isDone ? [plain] : group) metrics?.forEach(normalize)
    return isDone ? plain : mergeCase(group)
  }
  if (areDistinct(observations, keyOfCase)) return observations.map((item) => merged([item]))
  return Array.from(groupBy(observations, keyOfCase).values(), merged)
}

/**
 * The fast path for repetitions that differ only in their samples, as most do: joins the samples into one case, before
 * any unit is converted. Undefined if the repetitions differ in anything else.
 */
function poolSamples(repetitions: Case[]): Case | undefined {
  const { id, metrics: first = [] } = repetitions[0]!
  const metrics = first.map((metric) => copyOf(metric, { samples: [] }))
  for (const repetition of repetitions) {
    for (const key in repetition) if (key !== 'id' && key !== 'metrics') return undefined
    if (repetition.metrics?.length !== metrics.length) return undefined
    for (let i = 0; i < metrics.length; i++) {
      const { name, unit, samples, reference, work } = repetition.metrics[i]!
      const all = metrics[i]!
      if (name !== all.name || unit !== all.unit || samples.length === 0 || (reference ?? work) !== undefined)
        return undefined
      for (let j = 0; j < samples.length; j++) all.samples.push(samples[j]!)
    }
  }
  return { id, metrics }
}

/**
 * Whether an observation can be used as a case without merging: it did not fail, and its metrics are sound and
 * distinct.
 */
function needsNoMerging(observation: Case): boolean {
  const { status, output, metrics } = observation
  if (status === 'fail' || Array.isArray(output) || !metrics?.length || metrics.length > FEW_METRICS) return false
  for (const key in observation) if (observation[key as keyof Case] === undefined) return false
  return metrics.every(
    (metric, index) =>
      metric.samples.length > 0 &&
      !hasLostSample(metric) &&
      metrics.findIndex(({ name }) => name === metric.name) === index,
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
  const [first] = works
  return works.every((work) => sameWork({ work: first }, { work })) ? first : works.map(String).toSorted().join(', ')
}

function mergeMetrics(repetitions: Case[]): Metric[] {
  const groups = new Map<string, Metric[]>()
  const valueless: Metric[] = []
  const add = (name: string, metric: Metric): unknown => groups.get(name)?.push(metric) ?? groups.set(name, [metric])
  for (const { status, metrics = [] } of repetitions) {
    for (const metric of metrics) {
      if (status === 'fail' && areaOf(metric) === 'speed') continue
      if (metric.samples.some(Number.isFinite)) {
        // One name in two units is two metrics: their samples must never share a median.
        const clash = groups.has(metric.name) && groups.get(metric.name)![0]!.unit !== metric.unit
        add(clash ? `${metric.name} (${metric.unit ?? 'no unit'})` : metric.name, metric)
      } else if (status !== 'fail' && status !== 'skip') valueless.push(metric)
    }
  }
  // Metrics with no value are added last, because they have no unit either and would seem to clash with the rest.
  for (const metric of valueless) add(metric.name, metric)
  return Array.from(groups, ([name, group]) => mergeMetric(name, group))
}

function mergeMetric(name: string, all: Metric[]): Metric {
  const group = all.every(isBlankMetric) ? all : all.filter((metric) => !isBlankMetric(metric))
  const merged: Metric = { ...group[0]!, name }
  if (group.length > 1) {
    merged.samples = allOf(group, ({ samples }) => (samples.length > 0 ? samples : NaN))
    const references = allOf(group, ({ reference }) => reference)
    if (references.length > 0) merged.reference = references
    const work = mergeWork(group)
    if (work !== undefined) merged.work = work
  }
  if (hasLostSample(merged)) merged.samples = usableSamples(merged)
  return merged
}

function isBlankMetric({ samples, gate }: Metric): boolean {
  return samples.length === 0 && gate === false
}

/**
 * The finite samples of a metric that has some NaN or infinite ones. Empty if half or more are lost, since the median
 * may be among them. Empty too for a numerical error, which is judged by its worst sample.
 */
function usableSamples(metric: Metric): number[] {
  const { name, samples, tolerance } = metric
  const isError = tolerance !== undefined || (areaOf(metric) === 'correctness' && has(wordsOf(name), NUMERICAL_ERRORS))
  const finite = samples.filter(Number.isFinite)
  return isError || finite.length * 2 <= samples.length ? [] : finite
}
