import type { Row } from '../model/report.ts'
import type { Metric } from '../model/run.ts'
import { quote } from '../model/validate.ts'
import { applyBudgets } from './budget.ts'
import { NOTEWORTHY } from './defaults.ts'
import type { Learned } from './learned.ts'
import { judgeMeasurement } from './measurement.ts'
import { rowOf } from './row.ts'
import { judgeTolerance } from './tolerance.ts'
import type { Column, Finding, Series } from './types.ts'
import { changePercent, metricOf, sameWork, valueOf } from './values.ts'
import { type Band, type Circumstances, yardstickFor } from './yardstick.ts'

export interface Context extends Circumstances {
  measurements: Column[]
  learned: Learned
}

/** A metric's row, and whether a second measurement could change it. */
export interface Judged {
  series: Series
  row: Row
  unsettled: boolean
}

export function judgeSeries(series: Series, context: Context): Judged {
  const { pair, metric, policy } = series
  // A failed case gives no timing, even if it wrote one.
  const failedBefore = pair.baseline?.status === 'fail' && series.area === 'speed'
  const baseline = failedBefore ? undefined : metricOf(pair.baseline, metric.name)
  const values = context.measurements
    .map((column) => column.values[series.index]!)
    .filter((value) => !Number.isNaN(value))
  const now = values[0]!
  const sameUnit = baseline?.unit === metric.unit
  const was = baseline && sameUnit ? valueOf(baseline) : undefined

  const { finding, band, unsettled = false } = judge(series, baseline, values, context)
  const budgeted = applyBudgets(finding, series, now, was, band)
  const overBudget = budgeted.evidence === 'budget'
  const gates = overBudget ? policy.gate !== false : series.gates
  const row = rowOf(pair.current, metric.name, series.area, budgeted, gates)
  row.unit = metric.unit
  row.better = series.better
  row.baseline = was
  row.current = now
  row.changePercent = was === undefined ? undefined : changePercent(was, now)
  if (context.history.length > 1) row.history = pastValues(series, context.history)
  if (baseline && sameUnit && baseline.samples.length > 1) row.baselineSamples = baseline.samples
  if (metric.samples.length > 1) row.currentSamples = metric.samples
  if (values.length > 1) row.remeasured = values.slice(1)
  return { series, row, unsettled: unsettled && gates && !overBudget }
}

function judge(
  series: Series,
  baseline: Metric | undefined,
  values: number[],
  context: Context,
): { finding: Finding; band?: Band; unsettled?: boolean } {
  const mismatch = baseline && whyIncomparable(series, baseline)
  const tolerance = series.metric.tolerance ?? baseline?.tolerance
  if (tolerance !== undefined && context.history.length > 0) {
    const finding = judgeTolerance(series, tolerance, baseline, values.slice(1))
    if (!mismatch || finding.outcome === 'regressed') return { finding }
  }
  if (mismatch) return { finding: { outcome: 'incomparable', reason: mismatch } }
  if (!baseline) return { finding: { outcome: 'added', reason: 'the baseline has no value' } }

  const was = valueOf(baseline)
  if (!series.better) return { finding: judgeWithoutDirection(series, was, values[0]!) }
  const band = yardstickFor(series, baseline, context.learned.bandOf(series), context)
  const finding = judgeMeasurement(series, was, values, band)
  return { finding, band, unsettled: finding.unsettled }
}

function whyIncomparable({ pair, metric }: Series, baseline: Metric): string | undefined {
  if (baseline.unit !== metric.unit) {
    return `its unit changed from ${baseline.unit ?? 'none'} to ${metric.unit ?? 'none'}, which do not convert`
  }
  const [was, now] = sameWork(baseline, metric) ? [pair.baseline!, pair.current] : [baseline, metric]
  return sameWork(was, now) ? undefined : `it did different work: ${quote(was.work)} before, ${quote(now.work)} now`
}

function judgeWithoutDirection(series: Series, was: number, now: number): Finding {
  const noteworthy = Math.abs(was) * (series.policy.threshold ?? NOTEWORTHY)
  if (now === was || Math.abs(now - was) < noteworthy) {
    return { outcome: 'unchanged', reason: now === was ? 'no change' : 'a small change', informational: true }
  }
  const reason = 'it changed, but which way is better is unknown: set better in a rule'
  return { outcome: 'incomparable', reason, informational: true }
}

function pastValues({ index }: Series, history: Column[]): (number | null)[] {
  const past: (number | null)[] = []
  for (const { values } of history) past.push(Number.isNaN(values[index]) ? null : values[index]!)
  return past
}
