// What should have been measured and was not: cases and metrics that are gone, and values such as NaN.
import type { Case, Metric } from '../model/run.ts'
import { areaOf } from '../words/metric-names.ts'
import type { Match } from './alignment.ts'
import { type Finding, gated, type Judged } from './finding.ts'
import type { Policy, RuleBook } from './rules.ts'
import { fails, isTime, metricOf, valueOf } from './values.ts'

/** A metric that the current run has no value for. */
interface Loss {
  /** The metric as the baseline has it, or else as the current run states it. */
  metric: Metric
  policy: Policy
  was: number | undefined
}

/**
 * Judges a case that only the baseline has. Only its status row can fail, so that the loss counts once, and as
 * correctness.
 */
export function judgeGoneCase(item: Case, rules: RuleBook, baselineCrashed: boolean): Judged[] {
  // A crash is listed as a case only in the run that crashed, so a change that mends the crash loses no case.
  if (baselineCrashed && item.status === 'fail' && !item.metrics?.length) return []
  const reason = 'no longer run'
  const statusPolicy = rules.policyFor({ item, metric: 'status', area: 'correctness' })
  const losses = (item.metrics ?? [])
    .filter(({ name }) => metricOf(item, name))
    .map((metric) => lossOf(item, metric, valueOf(metric), rules))
    .filter(({ policy }) => countsIfMissing(policy))
  const skipped = item.status === 'skip'
  const metrics = losses.map((loss) => {
    const finding: Finding = skipped ? { outcome: 'removed', reason } : judgeMissing({}, 'removed', reason)
    return judgedLoss(loss, gated(finding, loss.policy.gate ?? true))
  })

  const hasStatus = (item.status !== undefined || !item.metrics?.length) && countsIfMissing(statusPolicy)
  const failing = [...(hasStatus ? [statusPolicy] : []), ...losses.map(({ policy }) => policy)].find(
    ({ missing }) => missing === 'fail',
  )
  if (!hasStatus && !failing) return metrics
  const policy = failing ?? statusPolicy
  const finding: Finding = skipped
    ? { outcome: 'removed', reason: 'it was skipped, and is now gone' }
    : judgeMissing(policy, 'removed', reason)
  const figures = { baseline: item.status ?? 'pass' }
  return [{ metric: 'status', area: 'correctness', finding: gated(finding, policy.gate ?? true), figures }, ...metrics]
}

/**
 * Judges the metrics, of either side, that the case has no value for. If the case failed or was skipped and its status
 * gates, the status row says why instead.
 */
export function judgeLostMetrics(match: Match, rules: RuleBook, statusGates: boolean): Judged[] {
  const { current, baseline, series, standIn } = match
  if (statusGates && (current.status === 'fail' || current.status === 'skip')) return []
  const isLost = ({ name }: Metric): boolean => !series.some(({ metric }) => metric.name === name)
  if (!current.metrics?.some(isLost) && !baseline?.metrics?.some(isLost)) return []
  const stated = current.metrics?.filter(isLost) ?? []
  const gone = baseline?.metrics?.filter((metric) => isLost(metric) && metricOf(baseline, metric.name)) ?? []
  const lost = [...gone, ...stated.filter(({ name }) => !gone.some((metric) => metric.name === name))]

  return lost.flatMap((metric) => {
    const loss = lossOf(current, metric, gone.includes(metric) ? valueOf(metric) : undefined, rules)
    const now = stated.find(({ name }) => name === metric.name)
    const finding = loss.policy.ignore ? undefined : judgeLoss(loss, now, match)
    if (!finding) return []
    return { ...judgedLoss(loss, finding, now && metricOf(current, now.name)), standIn }
  })
}

/** Variants of the baseline run of which no case ran. */
export function missingVariantsOf(matches: Match[], gone: { item: Case; judged: Judged[] }[]): Set<string> {
  const missed = gone.filter(({ judged }) => judged.some(({ finding }) => finding.missing))
  const variants = new Set(missed.flatMap(({ item }) => item.variant || []))
  if (variants.size > 0) for (const { current } of matches) variants.delete(current.variant ?? '')
  return variants
}

/** Judges something that is no longer measured, as the setting `missing` says. */
export function judgeMissing(policy: Policy, outcome: 'suspect' | 'removed', reason: string): Finding {
  if (policy.missing === 'ignore') return { outcome: 'unchanged', reason }
  if (policy.missing !== 'fail') return { outcome, reason, missing: true }
  return { outcome: 'regressed', reason: `${reason}, and missing is set to fail`, missing: true }
}

/** `judgeMissing` for one metric of a case that still runs. */
export function judgeMissingMetric(
  policy: Policy,
  reason: string,
  gap: 'metric-missing' | 'no-value' = 'metric-missing',
): Finding {
  const finding = judgeMissing(policy, 'removed', reason)
  return finding.missing ? { ...finding, unchecked: gap } : finding
}

/**
 * Judges one lost metric. `now` is the metric as the current run states it, if it does: with no samples, with a time of
 * zero or less, or with a size of zero.
 */
function judgeLoss(
  { metric, policy, was }: Loss,
  now: Metric | undefined,
  { current, baseline }: Match,
): Finding | undefined {
  const before = baseline?.metrics?.find(({ name }) => name === metric.name)
  // Zero may be a time below the timer's resolution, which breaks no budget.
  const isZero = now !== undefined && now.samples.length > 0 && valueOf(now) === 0
  const bound = now && !isZero ? kindOfBound(metric, policy) : undefined
  const gates =
    policy.gate ?? (bound !== undefined || (metric.gate !== false && (policy.better ?? metric.better) !== undefined))
  const reason = whyLost(now, current)

  if (now && before && (was === undefined || (now.samples.length > 0 && was <= 0))) {
    return gates && countsIfMissing(policy)
      ? { outcome: 'unchanged', reason: `${reason}, as in the baseline`, unchecked: 'no-value' }
      : undefined
  }
  if (bound)
    return gated({ outcome: 'regressed', reason: `${reason}, which breaks its ${bound}`, evidence: bound }, gates)
  if (!countsIfMissing(policy)) return undefined
  if (gates) return judgeMissingMetric(policy, reason, now ? 'no-value' : 'metric-missing')
  if (was === undefined) return undefined
  // A metric that does not gate can still withhold the tick by moving far. Such a metric also withholds it by
  // vanishing.
  const mayMatter = policy.gate === undefined && (metric.watch === true || metric.better === undefined)
  const unchecked = mayMatter && !fails(current.status) ? (now ? 'no-value' : 'metric-missing') : undefined
  return { outcome: 'removed', reason, informational: true, unchecked }
}

function kindOfBound({ tolerance }: Metric, { max, min }: Policy): 'budget' | 'tolerance' | undefined {
  if ((max ?? min) !== undefined) return 'budget'
  return tolerance === undefined ? undefined : 'tolerance'
}

function whyLost(now: Metric | undefined, { status }: Case): string {
  if (status === 'fail') return 'not measured, because the case fails'
  if (!now) return 'no longer measured'
  if (now.samples.length === 0) return 'its value is NaN, infinite or null'
  return isTime(now) ? 'a time of zero or less is no measurement' : 'a size of zero is no measurement'
}

function lossOf(item: Case, metric: Metric, was: number | undefined, rules: RuleBook): Loss {
  return { metric, was, policy: rules.policyFor({ item, metric: metric.name, area: areaOf(metric), measured: metric }) }
}

function countsIfMissing({ ignore, missing }: Policy): boolean {
  return !ignore && missing !== 'ignore'
}

function judgedLoss({ metric, policy, was }: Loss, finding: Finding, now?: Metric): Judged {
  const current = now && valueOf(now)
  const change = was !== undefined && was === current ? 0 : undefined
  const figures = {
    unit: metric.unit,
    better: policy.better ?? metric.better,
    baseline: was,
    current,
    changePercent: change,
  }
  return { metric: metric.name, area: areaOf(metric), finding, figures }
}
