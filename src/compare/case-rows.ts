import type { Row } from '../model/report.ts'
import { lostMetricRows } from './lost.ts'
import { judgeOutput } from './output.ts'
import { rowOf } from './row.ts'
import type { RuleBook } from './rules.ts'
import { failsWhenRemeasured, judgeStatus } from './status.ts'
import type { Column, Pair } from './types.ts'
import { outputsOf } from './values.ts'

/** All the rows of a case of the current run, given those of its metrics. */
export function caseRows(pair: Pair, metricRows: Row[], rules: RuleBook, history: Column[]): Row[] {
  const rows = metricRows.concat(
    statusRow(pair, rules, history.length > 0),
    outputRow(pair, rules),
    lostMetricRows(pair, rules),
  )
  if (rows.some(isWrong)) {
    for (const row of rows) {
      if (row.outcome !== 'improved' || row.area !== 'speed') continue
      row.outcome = 'incomparable'
      row.reason = 'looks better, but its result changed too'
    }
  }
  if (pair.standIn) {
    for (const row of rows) {
      row.baselineRunsBack = history.length - 1 - pair.standIn.run
      row.baselineCommit = pair.standIn.commit
    }
  }
  return rows
}

function statusRow(pair: Pair, rules: RuleBook, hasBaseline: boolean): Row[] {
  const { current, baseline } = pair
  const policy = rules.policyFor({ item: current, metric: 'status', area: 'correctness' })
  const implied = current.status === undefined && baseline?.status === undefined && current.metrics?.length
  if (policy.ignore || (implied && !failsWhenRemeasured(pair))) return []
  const row = rowOf(pair.current, 'status', 'correctness', judgeStatus(pair, policy, hasBaseline), policy.gate ?? true)
  row.baseline = baseline && (baseline.status ?? 'pass')
  row.current = current.status ?? 'pass'
  return [row]
}

function outputRow(pair: Pair, rules: RuleBook): Row[] {
  const { current, baseline } = pair
  if (current.output === undefined && baseline?.output === undefined) return []
  const policy = rules.policyFor({ item: current, metric: 'output', area: 'correctness' })
  const finding = policy.ignore ? undefined : judgeOutput(pair, policy)
  if (!finding) return []
  const row = rowOf(pair.current, 'output', 'correctness', finding, policy.gate ?? current.gateOutput ?? true)
  row.baseline = outputsOf(baseline!).join(', ') || undefined
  row.current = outputsOf(current).join(', ') || undefined
  return [row]
}

function isWrong({ area, outcome, metric }: Row): boolean {
  if (area !== 'correctness') return false
  return outcome === 'regressed' || (outcome === 'suspect' && (metric === 'status' || metric === 'output'))
}
