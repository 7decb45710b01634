// Judges one metric of one case: is it comparable, what does the evidence say, and does it keep its bounds?
import type { Metric } from '../model/run.ts'
import { quote } from '../model/validate.ts'
import type { RunValues, Series } from './align.ts'
import { applyBudgets, judgeTolerance } from './bounds.ts'
import { decide } from './decide.ts'
import { evidenceFor, type NoiseSources, NOTEWORTHY } from './evidence.ts'
import { type Figures, type Finding, gated, type Judged } from './finding.ts'
import { changePercent, metricOf, sameWork, valueOf } from './values.ts'

export interface JudgedSeries extends Judged {
  series: Series
}

export function judgeSeries(series: Series, measurements: RunValues[], sources: NoiseSources): JudgedSeries {
  const { match, metric, area, policy } = series
  // A failed case gives no timing, even if it wrote one.
  const baseline =
    match.baseline?.status === 'fail' && area === 'speed' ? undefined : metricOf(match.baseline, metric.name)
  const values = measurements.map((run) => run.values[series.index]!).filter((value) => !Number.isNaN(value))
  const figures = figuresOf(series, baseline?.unit === metric.unit ? baseline : undefined, values, sources.history)

  const change = judgeChange(series, baseline, values, sources)
  const finding = applyBudgets(change.finding, series, values[0]!, figures.baseline, change.noiseLimit)
  const gates = finding.evidence === 'budget' ? policy.gate !== false : series.gates
  return { series, metric: metric.name, area, finding: gated(finding, gates), figures }
}

function judgeChange(
  series: Series,
  baseline: Metric | undefined,
  values: number[],
  sources: NoiseSources,
): { finding: Finding; noiseLimit?: number } {
  const mismatch = baseline && whyIncomparable(series, baseline)
  const tolerance = series.metric.tolerance ?? baseline?.tolerance
  if (tolerance !== undefined && sources.history.length > 0) {
    const finding = judgeTolerance(series, tolerance, baseline, values.slice(1))
    if (!mismatch || finding.outcome === 'regressed') return { finding }
  }
  if (mismatch) return { finding: { outcome: 'incomparable', reason: mismatch } }
  if (!baseline) return { finding: { outcome: 'added', reason: 'the baseline has no value' } }
  if (!series.better) return { finding: judgeWithoutDirection(series, valueOf(baseline), values[0]!) }

  const evidence = evidenceFor(series, baseline, sources)
  return { finding: decide(series, values, evidence), noiseLimit: evidence.noiseLimit }
}

function whyIncomparable({ match, metric }: Series, baseline: Metric): string | undefined {
  if (baseline.unit !== metric.unit) {
    return `its unit changed from ${baseline.unit ?? 'none'} to ${metric.unit ?? 'none'}, which do not convert`
  }
  const [was, now] = sameWork(baseline, metric) ? [match.baseline!, match.current] : [baseline, metric]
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

function figuresOf(
  { metric, better, index }: Series,
  baseline: Metric | undefined,
  [now = NaN, ...remeasured]: number[],
  history: RunValues[],
): Figures & { baseline: number | undefined } {
  const was = baseline && valueOf(baseline)
  const change = was === undefined ? undefined : changePercent(was, now)
  const figures: ReturnType<typeof figuresOf> = {
    unit: metric.unit,
    better,
    baseline: was,
    current: now,
    changePercent: change,
  }
  if (history.length > 1)
    figures.history = history.map(({ values }) => (Number.isNaN(values[index]) ? null : values[index]!))
  if (baseline && baseline.samples.length > 1) figures.baselineSamples = baseline.samples
  if (metric.samples.length > 1) figures.currentSamples = metric.samples
  if (remeasured.length > 0) figures.remeasured = remeasured
  return figures
}
