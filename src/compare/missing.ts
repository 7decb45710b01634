// What the baseline measured and the current run does not.
import type { Case, Metric } from '../model/run.ts'
import { areaOf } from '../words/metric-names.ts'
import type { Match } from './align.ts'
import { type Finding, gated, type Judged } from './finding.ts'
import type { Policy, RuleBook } from './rules.ts'
import { metricOf, valueOf } from './values.ts'

interface Loss {
  metric: Metric
  policy: Policy
}

/** A case that is gone fails through its status row alone, so that it counts once and as correctness. */
export function judgeGoneCase(item: Case, rules: RuleBook): Judged[] {
  const reason = 'no longer run'
  const own = rules.policyFor({ item, metric: 'status', area: 'correctness' })
  const losses = lossesOf(item, item.metrics ?? [], rules)
  const skipped = item.status === 'skip'
  const metrics = losses.map((loss) =>
    judgedLoss(loss, skipped ? { outcome: 'removed', reason } : judgeMissing({}, 'removed', reason)),
  )

  const hasStatus = (item.status !== undefined || !item.metrics?.length) && matters(own)
  const failing = [...(hasStatus ? [own] : []), ...losses.map(({ policy }) => policy)].find(
    ({ missing }) => missing === 'fail',
  )
  if (!hasStatus && !failing) return metrics
  const policy = failing ?? own
  const finding: Finding = skipped
    ? { outcome: 'removed', reason: 'it was skipped, and is now gone' }
    : judgeMissing(policy, 'removed', reason)
  const figures = { baseline: item.status ?? 'pass' }
  return [{ metric: 'status', area: 'correctness', finding: gated(finding, policy.gate ?? true), figures }, ...metrics]
}

/** Metrics that a case no longer reports. With none left it counts as missing; if it did not pass, its status says why. */
export function judgeLostMetrics({ current, baseline }: Match, rules: RuleBook): Judged[] {
  if (!baseline?.metrics || current.status === 'fail' || current.status === 'skip') return []
  const lost = baseline.metrics.filter(({ name }) => !metricOf(current, name))
  if (lost.length === 0) return []
  const reason = 'no longer measured'
  const someLeft = current.metrics?.some(({ samples }) => samples.length > 0)
  return lossesOf(baseline, lost, rules).map((loss) =>
    judgedLoss(loss, someLeft ? { outcome: 'removed', reason } : judgeMissing(loss.policy, 'removed', reason)),
  )
}

/** Applies `missing` to lost coverage. */
export function judgeMissing(policy: Policy, outcome: 'suspect' | 'removed', reason: string): Finding {
  if (policy.missing === 'ignore') return { outcome: 'unchanged', reason }
  if (policy.missing !== 'fail') return { outcome, reason, missing: true }
  return { outcome: 'regressed', reason: `${reason}, and missing is set to fail`, missing: true }
}

function lossesOf(item: Case, metrics: Metric[], rules: RuleBook): Loss[] {
  return metrics
    .filter((metric) => metric.samples.length > 0 && (item.status !== 'fail' || areaOf(metric) !== 'speed'))
    .map((metric) => ({ metric, policy: rules.policyFor({ item, metric: metric.name, area: areaOf(metric) }) }))
    .filter(({ policy }) => matters(policy))
}

function matters({ ignore, missing }: Policy): boolean {
  return !ignore && missing !== 'ignore'
}

function judgedLoss({ metric, policy }: Loss, finding: Finding): Judged {
  const figures = { unit: metric.unit, better: policy.better ?? metric.better, baseline: valueOf(metric) }
  return { metric: metric.name, area: areaOf(metric), finding: gated(finding, policy.gate ?? true), figures }
}
