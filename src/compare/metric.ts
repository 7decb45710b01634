// Judges one metric of one case: is it comparable, what does the evidence say, and does it keep its bounds?
import type { Metric } from '../model/run.ts'
import { FEWEST_ROUNDS } from '../stats/paired.ts'
import { count } from '../words/numbers.ts'
import type { RunValues, Series } from './align.ts'
import { applyBudgets, judgeTolerance, type Leeway } from './bounds.ts'
import { decide } from './decide.ts'
import { evidenceFor, type NoiseSources, NOTEWORTHY } from './evidence.ts'
import { type Figures, type Finding, gated, type Judged } from './finding.ts'
import { judgeTrial } from './paired.ts'
import type { Trial } from './rounds.ts'
import { whyIncomparable } from './timings.ts'
import { changePercent, metricOf, valueOf } from './values.ts'

/** A number of unknown direction that moves this far, as a share of the smaller side, may well have regressed. */
const FAR = 0.25
/** A paired metric is suspect if it was this many times worse each time that it ran alone. */
const SLOW_ALONE = 1.5

interface Change {
  finding: Finding
  leeway?: Leeway
  /** Those that replace the figures of the first measurement. */
  figures?: Figures
}

export function judgeSeries(series: Series, measurements: RunValues[], sources: NoiseSources, trial?: Trial): Judged {
  const { match, metric, area, policy } = series
  const values = measurements.map((run) => run.values[series.index]!).filter((value) => !Number.isNaN(value))
  // A time of zero is no baseline to judge by, but it is shown.
  const shown = series.baseline?.metric ?? metricOf(match.baseline, metric.name)
  const figures = figuresOf(series, shown?.unit === metric.unit ? shown : undefined, values, sources.history)

  const change = trial ? judgePaired(series, trial, values, sources) : judgeChange(series, values, sources)
  Object.assign(figures, change.figures)
  const finding = applyBudgets(change.finding, series, values[0]!, figures.baseline, change.leeway)
  const gates = finding.evidence === 'budget' ? policy.gate !== false : series.gates
  return { metric: metric.name, area, finding: gated(finding, gates), figures, standIn: series.baseline?.standIn }
}

/** The rounds decide. The first values can only cast doubt, or stand in where too few rounds measured the metric. */
function judgePaired(series: Series, trial: Trial, values: number[], sources: NoiseSources): Change {
  const { length } = trial.differences
  if (length < FEWEST_ROUNDS) {
    const { finding: alone, leeway } = judgeChange(series, values, sources)
    const reason = `only ${count(length, 'round')} measured it on both sides`
    return { finding: alone.outcome === 'regressed' ? alone : { ...alone, reason, unchecked: 'undecided' }, leeway }
  }
  const { finding, figures } = judgeTrial(trial, sources.falseAlarmRate)
  // Rounds that share one core cannot show a loss of parallelism.
  const was = valueOf(trial.series.baseline!.metric)
  const isSlowAlone = values.every((value) => (value / was) ** series.sign >= SLOW_ALONE)
  const reason = 'far worse in its first two measurements, but not in the rounds'
  return {
    finding: isSlowAlone && finding.outcome !== 'regressed' ? { ...finding, outcome: 'suspect', reason } : finding,
    // Only the rounds can show that a metric got worse, even one that is over its budget already.
    leeway: { floor: 0, noiseLimit: series.sign * Infinity },
    figures: { ...figures, remeasured: undefined },
  }
}

function judgeChange(series: Series, values: number[], sources: NoiseSources): Change {
  const baseline = series.baseline?.metric
  const mismatch = whyIncomparable(series)
  const tolerance = series.metric.tolerance ?? baseline?.tolerance
  if (tolerance !== undefined && sources.history.length > 0) {
    const finding = judgeTolerance(series, tolerance, baseline, values.slice(1))
    if (!mismatch || finding.outcome === 'regressed') return { finding }
  }
  if (mismatch) return { finding: { outcome: 'incomparable', reason: mismatch } }
  if (!baseline) return { finding: judgeWithoutBaseline(series) }
  if (!series.better) return { finding: judgeWithoutDirection(series, valueOf(baseline), values[0]!) }

  const evidence = evidenceFor(series, baseline, sources)
  return { finding: decide(series, values, evidence), leeway: evidence }
}

/** A new metric has nothing to be compared with. One that the baseline failed to measure should have had. */
function judgeWithoutBaseline({ match: { baseline }, metric, better }: Series): Finding {
  const reason = 'the baseline has no value'
  if (!better) return { outcome: 'added', reason, informational: true }
  if (metricOf(baseline, metric.name)) {
    return {
      outcome: 'suspect',
      reason: 'looks worse, but the baseline was too small to measure',
      unchecked: 'no-baseline',
    }
  }
  const wasDue =
    baseline?.status === 'fail' || baseline?.metrics?.some(({ name, gate }) => name === metric.name && gate !== false)
  return { outcome: 'added', reason, unchecked: wasDue ? 'no-baseline' : 'new' }
}

function judgeWithoutDirection(series: Series, was: number, now: number): Finding {
  const { max, min, threshold = NOTEWORTHY } = series.policy
  if ((max ?? min) !== undefined) return { outcome: 'unchanged', reason: 'only its budget applies', evidence: 'budget' }
  const noteworthy = Math.abs(was) * threshold
  if (now === was || Math.abs(now - was) < noteworthy) {
    return { outcome: 'unchanged', reason: now === was ? 'no change' : 'a small change', informational: true }
  }
  const reason = 'it changed, but which way is better is unknown: set better in a rule'
  const isFar = Math.abs(now - was) >= Math.min(Math.abs(was), Math.abs(now)) * FAR
  return { outcome: 'incomparable', reason, informational: true, unchecked: isFar ? 'unknown-direction' : undefined }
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
