// The values and properties that a comparison takes from one case or metric of a run.
import { type Area, type Case, listOf, type Metric, type Status } from '../model/run.ts'
import { isTiming } from '../model/units.ts'
import { medianOf } from '../stats/series.ts'
import { FILE_KINDS, MEASURED_MEMORY } from '../words/lexicon/measures.ts'
import { areaOf, isExactCount, isTimeName } from '../words/metric-names.ts'
import { mentions, wordsOf } from '../words/vocabulary.ts'

/** Absorbs floating-point error, so that exactly 10% worse meets a 10% threshold. */
export const ROUNDING = 1e-9

/** The threshold for exact counts, and wherever noise is learned from history. */
export const FINE_THRESHOLD = 0.02
/** A rounded count that flips between two whole numbers has changed only once it moves by this much. */
const PAST_ROUNDING = 2
/** With zero `allocs/op`, up to this many `B/op` are the runtime's own stray allocations. */
const STRAY_BYTES = 16
/** Words that name a number of bytes which can really be zero, such as bytes allocated or leaked. */
const MAY_BE_NONE = /^(?:m?alloc|leak|(?:op|per|used|copied|lost)$)/

/**
 * A metric's one value: the median of its samples. For a numerical error it is the worst sample, since one wrong
 * repetition is a wrong result.
 */
export function valueOf({ samples, tolerance }: Metric): number {
  if (tolerance !== undefined) return samples.reduce((worst, sample) => Math.max(worst, Math.abs(sample)), 0)
  return samples.length > 0 && !varies(samples) ? samples[0]! : medianOf(samples)
}

/**
 * Whether two numbers differ by at least a quarter of the smaller. A metric of unknown direction that moves so far may
 * have regressed.
 */
export function isFar(a: number, b: number): boolean {
  return a !== b && Math.abs(a - b) >= Math.min(Math.abs(a), Math.abs(b)) / 4
}

export function referenceOf({ reference }: Metric): number {
  const samples = listOf(reference)
  return samples.length > 0 ? medianOf(samples) : NaN
}

/** The case's metric of this name, if it has a value. A failed case gives no timing, even if it wrote one. */
export function metricOf(item: Case | undefined, name: string): Metric | undefined {
  const metric = item?.metrics?.find((each) => each.name === name)
  return metric?.samples.length && (item!.status !== 'fail' || areaOf(metric) !== 'speed') ? metric : undefined
}

/**
 * The metric in `item`, a case of another run, that matches a metric of the current run. Some tools omit a metric when
 * it is zero (`zeroIfAbsent`), so a case that ran without such a metric had zero.
 */
export function counterpartIn(item: Case, metric: Metric): Metric | undefined {
  const isZero = metric.zeroIfAbsent && item.metrics?.length && item.metrics.every(({ name }) => name !== metric.name)
  return isZero && item.status !== 'fail' ? { ...metric, samples: [0] } : metricOf(item, metric.name)
}

export function isCounted({ exact, name, unit }: Metric): boolean {
  return exact ?? isExactCount(name, unit)
}

/**
 * Whether the metric is a count for each operation. Go divides such counts by the number of operations, and drops the
 * remainder.
 */
export function isRoundedCount(metric: Metric): boolean {
  return metric.name.endsWith('/op') && isCounted(metric)
}

/** The smallest change that counts, in the metric's unit: `min-change`, or what rounding does to a count. */
export function floorOf(
  { metric, match, policy }: { metric: Metric; match: { current: Case }; policy: { 'min-change'?: number } },
  baseline: Metric,
): number {
  return Math.max(policy['min-change'] ?? 0, isRoundedCount(metric) ? roundingOf(metric, match.current, baseline) : 0)
}

function roundingOf(metric: Metric, item: Case, baseline: Metric): number {
  const allocations = metric.name === 'B/op' ? metricOf(item, 'allocs/op') : undefined
  if (allocations && valueOf(allocations) === 0) return STRAY_BYTES
  if (!varies(baseline.samples) && !varies(metric.samples)) return 0
  const seen = new Set(baseline.samples)
  return metric.samples.some((sample) => Number.isInteger(sample) && seen.has(sample)) ? PAST_ROUNDING : 0
}

export function varies(samples: number[]): boolean {
  for (let i = 1; i < samples.length; i++) if (samples[i] !== samples[0]) return true
  return false
}

/**
 * Whether the metric moves with the machine's speed. A metric with no unit is assumed to, unless it is a count or a
 * score.
 */
export function followsMachine({ metric, area }: { metric: Metric; area: Area }): boolean {
  return area === 'speed' && (metric.unit ? isTiming(metric.unit) : !isCounted(metric))
}

export function isTime({ name, unit }: Metric): boolean {
  return unit === undefined ? isTimeName(name) : unit === 's' || unit.startsWith('s/')
}

/**
 * Whether the metric is the size of a file, a bundle or the like. Memory use and bytes for each operation are not, and
 * can really be zero.
 */
export function isFileSize(metric: Metric, { id }: Case): boolean {
  const { name, unit } = metric
  if (unit !== undefined && unit !== 'B') return false
  // In a list of names and values, it is the id that says what was measured.
  const words = wordsOf(name === 'value' ? id : name)
  if (mentions(words, MEASURED_MEMORY) || words.some((word) => MAY_BE_NONE.test(word))) return false
  if (unit === 'B') return isCounted(metric) || name === 'bytes' || name === 'value'
  return words.includes('size') && (words.length === 1 || mentions(words, FILE_KINDS))
}

export function fails(status: Status | undefined): boolean {
  return status === 'fail' || status === 'flaky'
}

/** The distinct outputs of a case's repetitions. */
export function outputsOf(item: Case): string[] {
  return [...new Set(listOf(item.output).map(String))].toSorted()
}

export function changePercent(baseline: number, current: number): number | undefined {
  const percent = current === baseline ? 0 : ((current - baseline) / Math.abs(baseline)) * 100
  return Number.isFinite(percent) ? percent : undefined
}

const FEWEST_RUNS_PER_CHANGE = 5
/** The most returns to an earlier level that merges explain. A change that is merged and reverted twice makes three. */
const MOST_RETURNS = 3

/**
 * Whether values wander from run to run. The opposite is holding still between the rare changes that merges make and
 * reverts undo: `4 4 4 7 7 7` holds still, and `4 5 4 6 5 5` wanders.
 */
export function wanders<T>(values: readonly T[]): boolean {
  const levels = values.filter((value, i) => i === 0 || value !== values[i - 1])
  const changes = levels.length - 1
  if (changes < 1) return false
  if (levels.length === values.length || levels.length - new Set(levels).size > MOST_RETURNS) return true
  // A change and its revert make two changes, but a very short history cannot tell those from noise.
  const mostExplained = values.length < FEWEST_RUNS_PER_CHANGE ? 1 : 2
  return changes > mostExplained && changes * FEWEST_RUNS_PER_CHANGE >= values.length
}
