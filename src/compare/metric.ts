// Judges one metric of one case: is it comparable, what does the evidence say, and does it keep its bounds?
import type { Metric } from '../model/run.ts'
import { SURE_FACTOR } from '../stats/samples.ts'
import { FLAG_UNIT } from '../words/numbers.ts'
import { measuredValuesOf, type RunValues, type Series } from './alignment.ts'
import { applyBudgets, judgeTolerance } from './bounds.ts'
import { decide } from './decide.ts'
import { type Evidence, evidenceFor, type NoiseSources, NOTEWORTHY } from './evidence.ts'
import { type Figures, type Finding, gated, type Judged } from './finding.ts'
import { whyIncomparable } from './timings.ts'
import { changePercent, followsMachine, isFar, metricOf, valueOf } from './values.ts'

/**
 * A metric swings if it moved far this many times, and in this share of the base branch's runs. Rarer moves are changes
 * and their reverts.
 */
const FEWEST_MOVES = 3
const LEAST_SHARE_OF_RUNS = 1 / 3

interface FindingWithEvidence {
  finding: Finding
  evidence?: Evidence
}

export function judgeSeries(series: Series, measurements: RunValues[], sources: NoiseSources): Judged {
  const { match, metric, area, policy } = series
  const values = measuredValuesOf(series, measurements)
  // A time of zero is no baseline to judge by, but it is shown.
  const voided = series.baseline ? undefined : metricOf(match.baseline, metric.name)
  const shown = voided ? { metric: voided, value: valueOf(voided) } : series.baseline
  const figures = figuresOf(series, shown?.metric.unit === metric.unit ? shown : undefined, values, sources.history)

  const { finding: change, evidence } = judgeChange(series, values, sources)
  if (evidence?.rounds) {
    figures.baseline = evidence.baseline
    figures.changePercent = changePercent(evidence.baseline, evidence.rounds.current)
    figures.paired = evidence.rounds.interval
  }
  const finding = applyBudgets(withCaveat(change, series), series, values[0]!, figures.baseline, evidence)
  const gates = finding.evidence === 'budget' ? policy.gate !== false : series.gates
  const final = gated(finding, gates)
  if (!gates && final.outcome === 'suspect' && isWatchedAndFarWorse(series, figures)) final.unchecked = 'shown-only'
  return { metric: metric.name, area, finding: final, figures, standIn: series.baseline?.standIn }
}

/**
 * Whether a metric that its format marks as `watch` got worse by a factor of two. A rule with `gate: false` turns that
 * off, since the user has then said that the metric does not matter.
 */
function isWatchedAndFarWorse({ metric, policy, sign }: Series, { changePercent = 0 }: Figures): boolean {
  return metric.watch === true && policy.gate === undefined && (1 + changePercent / 100) ** sign >= SURE_FACTOR
}

/**
 * Applies the caveat of the case's rounds. A caveat could have hidden a regression, so it withholds the tick. It never
 * excuses a regression that was found.
 */
function withCaveat(finding: Finding, series: Series): Finding {
  const caveat = series.match.rounds?.caveat
  if (caveat === 'other-benchmark') {
    const unchecked = finding.outcome === 'regressed' ? undefined : caveat
    return { ...finding, unchecked, reason: `${finding.reason}, but each side ran its own version of the benchmark` }
  }
  if (caveat !== 'shared-core' || finding.outcome === 'regressed' || !followsMachine(series)) return finding
  return {
    ...finding,
    unchecked: caveat,
    reason: 'it uses several threads, and one core cannot show whether it still gains from them',
  }
}

function judgeChange(series: Series, values: number[], sources: NoiseSources): FindingWithEvidence {
  const baseline = series.baseline?.metric
  const mismatch = whyIncomparable(series)
  const tolerance = series.metric.tolerance ?? baseline?.tolerance
  if (tolerance !== undefined && sources.history.length > 0) {
    const finding = judgeTolerance(series, tolerance, baseline, values.slice(1))
    if (!mismatch || finding.outcome === 'regressed') return { finding }
  }
  if (mismatch) return { finding: { outcome: 'incomparable', reason: mismatch } }
  if (!baseline) return { finding: judgeWithoutBaseline(series) }
  if (!series.better) return { finding: judgeWithoutDirection(series, values[0]!, sources.history) }

  const evidence = evidenceFor(series, sources)
  return { finding: decide(series, values, evidence), evidence }
}

/**
 * Judges a metric without a baseline value. That is harmless for a new metric, but is a gap if the baseline should have
 * measured it.
 */
function judgeWithoutBaseline({ match: { baseline, rounds }, metric, better }: Series): Finding {
  const reason = 'the baseline has no value'
  if (!better) return { outcome: 'added', reason, informational: true }
  if (metricOf(baseline, metric.name)) {
    return {
      outcome: 'suspect',
      reason: 'looks worse, but the baseline was too small to measure',
      unchecked: 'no-baseline',
    }
  }
  // In rounds, a base commit may skip a case only because it lacks something that an earlier step installed.
  const wasDue =
    baseline?.status === 'fail' ||
    (baseline?.status === 'skip' && rounds !== undefined) ||
    baseline?.metrics?.some(({ name, gate }) => name === metric.name && gate !== false)
  return { outcome: 'added', reason, unchecked: wasDue ? 'no-baseline' : 'new' }
}

function judgeWithoutDirection(series: Series, now: number, history: RunValues[]): Finding {
  const { max, min, threshold = NOTEWORTHY } = series.policy
  if ((max ?? min) !== undefined) return { outcome: 'unchanged', reason: 'only its budget applies', evidence: 'budget' }
  const { metric: baseline, value: was } = series.baseline!
  // A flag's value is the share of repetitions in which it was true. It has turned if the baseline's repetitions all
  // agreed, and the share is different now.
  const hasTurned = baseline.unit === FLAG_UNIT && Number.isInteger(was) && now !== was
  if (!hasTurned && (now === was || Math.abs(now - was) < Math.abs(was) * threshold)) {
    return { outcome: 'unchanged', reason: now === was ? 'no change' : 'a small change', informational: true }
  }
  const changed = (reason: string, unchecked?: 'unknown-direction'): Finding => {
    return { outcome: 'incomparable', reason: `it changed, but ${reason}`, informational: true, unchecked }
  }
  if (isWithinUsualSwings(now, measuredValuesOf(series, history)))
    return changed('it moves as far between base-branch runs')
  return changed('which way is better is unknown', hasTurned || isFar(was, now) ? 'unknown-direction' : undefined)
}

/**
 * Whether the metric keeps moving far on the base branch, and has been both above and below `now` there. Unlike
 * `wanders`, this counts only far moves.
 */
function isWithinUsualSwings(now: number, past: number[]): boolean {
  const moves = past.filter((value, run) => run > 0 && isFar(value, past[run - 1]!)).length
  const isUsual = moves >= Math.max(FEWEST_MOVES, past.length * LEAST_SHARE_OF_RUNS)
  return isUsual && past.some((value) => value <= now) && past.some((value) => value >= now)
}

function figuresOf(
  { metric, better, index }: Series,
  baseline: { metric: Metric; value: number } | undefined,
  [now = NaN, ...remeasured]: number[],
  history: RunValues[],
): Figures & { baseline: number | undefined } {
  const was = baseline?.value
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
  if (baseline && baseline.metric.samples.length > 1) figures.baselineSamples = baseline.metric.samples
  if (metric.samples.length > 1) figures.currentSamples = metric.samples
  if (remeasured.length > 0) figures.remeasured = remeasured
  return figures
}
