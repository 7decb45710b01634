// Helpers with which formats build their metrics, cases and error messages.
import { DeltagateError } from '../../model/error.ts'
import type { Case, Environment, Metric } from '../../model/run.ts'
import { quote } from '../../model/validate.ts'
import { portable } from '../ids.ts'
import { withoutTerminalCodes } from '../syntax/terminal.ts'

const LONGEST_MESSAGE = 500

type MetricValues = number | undefined | (number | undefined)[]

/** Whether a value is usable: not NaN, and not the huge number from which some tools start their search for a minimum. */
function isMeasurement(value: number | undefined): value is number {
  return value !== undefined && Math.abs(value) < 1e200
}

/** A metric of these values. An unusable value stays as NaN, and `mergeRepetitions` decides what that means. */
export function metric(name: string, values: MetricValues, details: Omit<Metric, 'name' | 'samples'> = {}): Metric {
  const made: Metric = { name, samples: samplesOf(values) }
  if (!('spread' in details)) return Object.assign(made, details)
  const { spread, ...rest } = details
  Object.assign(made, rest)
  if (isMeasurement(spread) && spread >= 0) made.spread = spread
  return made
}

function samplesOf(values: MetricValues): number[] {
  if (Array.isArray(values)) return values.map((value) => (isMeasurement(value) ? value : NaN))
  if (values === undefined) return []
  return [isMeasurement(values) ? values : NaN]
}

/** Keeps the metrics that have samples. For metrics that a tool does not always record. */
export function recorded(...metrics: Metric[]): Metric[] {
  return metrics.filter(({ samples }) => samples.length > 0)
}

/** The metric, which gates only once it reaches `least`: below that, the tool cannot measure it finely enough. */
export function gatingFrom(least: number, measurement: Metric): Metric {
  return measurement.samples.some((sample) => sample < least) ? { ...measurement, gate: false } : measurement
}

export function hasFiniteSample({ samples }: Metric): boolean {
  return samples.some(Number.isFinite)
}

/** A metric for a share of `total` events, such as a failure rate, with its standard error as the spread. */
export function shareMetric(
  name: string,
  share: number,
  total: number,
  details: Pick<Metric, 'better' | 'gate'>,
): Metric {
  return metric(name, share, { ...details, spread: Math.sqrt((share * (1 - share)) / total), area: 'correctness' })
}

/** The samples, if the file has as many as were `taken`. Otherwise the tool's own summary, such as its median. */
export function samplesOr(samples: number[], summary: number | undefined, taken = 1): MetricValues {
  return samples.length >= Math.max(taken, 1) || summary === undefined ? samples : summary
}

/** The `mean` field of a metric whose only value is a median. It lets imported history, which has means, be compared. */
export function meanBeside(values: MetricValues, mean: number | undefined): Pick<Metric, 'mean'> {
  return typeof values === 'number' && isMeasurement(mean) && mean !== values ? { mean } : {}
}

/**
 * A standard deviation that outliers do not inflate: the smaller of the `reported` one and the one implied by the
 * distance from the median to a quartile. A few stalls among nanosecond samples make the reported deviation many times
 * the median, which would hide any slowdown.
 */
export function steadyDeviation(reported: number | undefined, toQuartile: number): number | undefined {
  return toQuartile >= 0 ? Math.min(reported ?? Infinity, toQuartile / 0.6745) : reported
}

/** The standard deviation behind a 95% margin of error on the mean of so many samples. */
export function deviationFromMargin(margin: number, samples: number): number {
  return (margin / 1.96) * Math.sqrt(samples)
}

/** The first of these texts that says something, cut to a length that suits a report. */
export function messageFrom(...texts: (string | undefined)[]): string | undefined {
  const text = texts.find((candidate) => candidate?.trim())
  return text && withoutTerminalCodes(text.trim().slice(0, LONGEST_MESSAGE))
}

/**
 * The environment, from the hardware facts that a tool recorded. Only these keys are kept, since any key that differs
 * between the sides stops timings from gating.
 */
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

/** The message for a harness that crashed or did not compile. It names no cause, which may differ from run to run. */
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

/** The outcome of a case that is listed with no statistics. */
export const NO_RESULT = { status: 'fail', message: 'gave no result' } as const

/** A case with these metrics. If the `headline` metric has no value, the case has failed. */
export function measuredCase(id: string, headline: Metric, ...others: Metric[]): Case {
  return hasFiniteSample(headline) ? { id, metrics: [headline, ...recorded(...others)] } : { id, ...NO_RESULT }
}
