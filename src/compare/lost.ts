// Rows for what the baseline measured and the current run does not.
import type { Row } from '../model/report.ts'
import type { Case, Metric } from '../model/run.ts'
import { areaOf } from '../words/metric-names.ts'
import { rowOf } from './row.ts'
import type { Policy, RuleBook } from './rules.ts'
import { judgeMissing } from './status.ts'
import type { Finding, Pair } from './types.ts'
import { metricOf, valueOf } from './values.ts'

interface Loss {
  metric: Metric
  policy: Policy
}

/** A case that is gone fails through its status row alone, so that it counts once and as correctness. */
export function goneCaseRows(item: Case, rules: RuleBook): Row[] {
  const reason = 'no longer run'
  const own = rules.policyFor({ item, metric: 'status', area: 'correctness' })
  const losses = lossesOf(item, item.metrics ?? [], rules)
  const skipped = item.status === 'skip'
  const rows = losses.map((loss) =>
    lossRow(item, loss, skipped ? { outcome: 'removed', reason } : judgeMissing({}, 'removed', reason)),
  )

  const hasStatus = (item.status !== undefined || !item.metrics?.length) && matters(own)
  const failing = [...(hasStatus ? [own] : []), ...losses.map(({ policy }) => policy)].find(
    ({ missing }) => missing === 'fail',
  )
  if (!hasStatus && !failing) return rows
  const policy = failing ?? own
  const finding: Finding = skipped
    ? { outcome: 'removed', reason: 'it was skipped, and is now gone' }
    : judgeMissing(policy, 'removed', reason)
  const status = rowOf(item, 'status', 'correctness', finding, policy.gate ?? true)
  status.baseline = item.status ?? 'pass'
  return [status, ...rows]
}

/** Metrics that a case no longer reports. With none left it counts as missing; if it did not pass, its status says why. */
export function lostMetricRows({ current, baseline }: Pair, rules: RuleBook): Row[] {
  if (!baseline?.metrics || current.status === 'fail' || current.status === 'skip') return []
  const lost = baseline.metrics.filter(({ name }) => !metricOf(current, name))
  if (lost.length === 0) return []
  const reason = 'no longer measured'
  const someLeft = current.metrics?.some(({ samples }) => samples.length > 0)
  return lossesOf(baseline, lost, rules).map((loss) =>
    lossRow(current, loss, someLeft ? { outcome: 'removed', reason } : judgeMissing(loss.policy, 'removed', reason)),
  )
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

function lossRow(item: Case, { metric, policy }: Loss, finding: Finding): Row {
  const row = rowOf(item, metric.name, areaOf(metric), finding, policy.gate ?? true)
  return Object.assign(row, { unit: metric.unit, better: policy.better ?? metric.better, baseline: valueOf(metric) })
}
