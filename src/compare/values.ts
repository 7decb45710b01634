// What is taken from one case or metric of a run.
import { median } from 'simple-statistics'
import { type Case, listOf, type Metric } from '../model/run.ts'

/** Absorbs floating-point error, so that exactly 10% worse meets a 10% threshold. */
export const ROUNDING = 1e-9

/** The median of the samples; for a numerical error the worst, since one wrong repetition is a wrong result. */
export function valueOf({ samples, tolerance }: Metric): number {
  if (tolerance !== undefined) return samples.reduce((worst, sample) => Math.max(worst, Math.abs(sample)), 0)
  return samples.length === 1 ? samples[0]! : median(samples)
}

export function referenceOf({ reference }: Metric): number {
  const samples = listOf(reference)
  return samples.length > 0 ? median(samples) : NaN
}

/** The case's metric of this name, if it has a value. */
export function metricOf(item: Case | undefined, name: string): Metric | undefined {
  for (const metric of item?.metrics ?? []) if (metric.name === name && metric.samples.length > 0) return metric
  return undefined
}

/** Work that only one side records is taken to be equal. */
export function sameWork(a: Pick<Case, 'work'>, b: Pick<Case, 'work'>): boolean {
  return a.work === undefined || b.work === undefined || String(a.work) === String(b.work)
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

/** Whether values wander, as opposed to holding still between the rare lasting changes that merges make. */
export function wanders<T>(values: readonly T[]): boolean {
  const levels = values.filter((value, i) => i === 0 || value !== values[i - 1])
  const changes = levels.length - 1
  if (changes < 1) return false
  if (new Set(levels).size < levels.length || levels.length === values.length) return true
  return changes > 1 && changes * FEWEST_RUNS_PER_CHANGE >= values.length
}
