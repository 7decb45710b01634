import { formatValue } from '../words/numbers.ts'
import { FINE_THRESHOLD, ROUNDING } from './defaults.ts'
import type { Finding, Series } from './types.ts'
import { type Band, worseSign } from './yardstick.ts'

/**
 * Overlays the metric's budgets on a finding. `was` is its baseline value and `band` its noise, where known. Crossing
 * a budget fails whatever the noise; a budget that the baseline already breaks fails only on a real worsening.
 */
export function applyBudgets(finding: Finding, series: Series, now: number, was?: number, band?: Band): Finding {
  const { max, min } = series.policy
  if (max === undefined && min === undefined) return finding
  let result: Finding = finding
  for (const [budget, sign, word] of [
    [max, 1, 'over'],
    [min, -1, 'under'],
  ] as const) {
    if (budget === undefined) continue
    const past = (value: number, line: number): boolean => sign * (value - line) > Math.abs(line) * ROUNDING
    const broken = `${word} its budget of ${formatValue(budget, series.metric.unit)}`
    const alreadyBroken = was !== undefined && past(was, budget)
    const alongNoise = sign === worseSign(series)
    let limit = budget
    if (alreadyBroken) {
      limit = was + sign * Math.abs(was) * FINE_THRESHOLD
      if (band && alongNoise && past(band.limit, limit)) limit = band.limit
    }

    if (past(now, limit)) {
      const reason = alreadyBroken ? `already ${broken}, and now worse` : broken
      return { outcome: 'regressed', reason, expected: finding.expected, limit, evidence: 'budget' }
    }
    if (past(now, budget)) result = { ...result, reason: `${result.reason}; it was already ${broken}` }
    if (alongNoise && (result.limit === undefined || past(result.limit, limit))) result = { ...result, limit }
  }
  return result
}
