// The parts of a case, and the complaints, that formats have in common.
import { DeltagateError } from '../../model/error.ts'
import type { Case, Environment, Metric } from '../../model/run.ts'
import { quote } from '../../model/validate.ts'
import { portable } from '../ids.ts'
import { plainText } from '../syntax/terminal.ts'

const LONGEST_MESSAGE = 500

type Values = number | undefined | (number | undefined)[]

/** Not NaN, and not the largest number there is, which some tools start a minimum from. */
function isMeasurement(value: number | undefined): value is number {
  return value !== undefined && Math.abs(value) < 1e200
}

/** A metric of these values. One that is no measurement stays as NaN, for merging to weigh. */
export function metric(name: string, values: Values, details: Omit<Metric, 'name' | 'samples'> = {}): Metric {
  const made: Metric = { name, samples: samplesOf(values) }
  if (!('spread' in details)) return Object.assign(made, details)
  const { spread, ...rest } = details
  Object.assign(made, rest)
  if (isMeasurement(spread) && spread >= 0) made.spread = spread
  return made
}

function samplesOf(values: Values): number[] {
  if (Array.isArray(values)) return values.map((value) => (isMeasurement(value) ? value : NaN))
  if (values === undefined) return []
  return [isMeasurement(values) ? values : NaN]
}

/** Of metrics that a tool does not always record, those that it did. */
export function recorded(...metrics: Metric[]): Metric[] {
  return metrics.filter(({ samples }) => samples.length > 0)
}

/** The metric, which gates only once it reaches `least`: below that, the tool cannot measure it finely enough. */
export function gatingFrom(least: number, measurement: Metric): Metric {
  return measurement.samples.some((sample) => sample < least) ? { ...measurement, gate: false } : measurement
}

export function hasValue({ samples }: Metric): boolean {
  return samples.some(Number.isFinite)
}

/** The share of `total` events that went one way, with its standard error. */
export function shareMetric(
  name: string,
  share: number,
  total: number,
  details: Pick<Metric, 'better' | 'gate'>,
): Metric {
  return metric(name, share, { ...details, spread: Math.sqrt((share * (1 - share)) / total), area: 'correctness' })
}

/** The samples if the file has all that were `taken`, or else the tool's own summary. */
export function samplesOr(samples: number[], summary: number | undefined, taken = 1): Values {
  return samples.length >= Math.max(taken, 1) || summary === undefined ? samples : summary
}

/** The mean, to keep beside a median that stands for all the samples. */
export function meanBeside(values: Values, mean: number | undefined): Pick<Metric, 'mean'> {
  return typeof values === 'number' && isMeasurement(mean) && mean !== values ? { mean } : {}
}

/**
 * The standard deviation that the distance from the median to a quartile implies, where that is the smaller. A few
 * stalls among nanosecond samples make the reported one many times the median, and would hide any slowdown.
 */
export function steadyDeviation(reported: number | undefined, toQuartile: number): number | undefined {
  return toQuartile >= 0 ? Math.min(reported ?? Infinity, toQuartile / 0.6745) : reported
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

/** For a harness that crashed or did not compile. Names no cause, which may differ from run to run. */
export function stoppedEarly(path: string, what: string): string {
  return `${path}: ${quote(what)} crashed or did not build, so cases may be missing.`
}

export function unshownFailures(path: string): string {
  return `${path}: its totals count errors or failures that no case shows. Look in the test runner's log.`
}

/** How long a test took: one noisy reading, so it is only shown. */
export function testDuration(value: number | undefined, unit: string): Metric[] {
  return isMeasurement(value) ? [metric('duration', value, { unit, gate: false })] : []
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
  return hasValue(headline) ? { id, metrics: [headline, ...recorded(...others)] } : { id, ...NO_RESULT }
}
