// Fixed bounds, which hold whatever the noise: a rule's budget, and a numerical error's tolerance.
import type { Metric } from '../model/run.ts'
import { digitsToTell, formatValue } from '../words/numbers.ts'
import type { Series } from './alignment.ts'
import { whyChance, whyFlaky } from './correctness.ts'
import type { Evidence } from './evidence.ts'
import { keepsFailing, runsOverTolerance } from './failures.ts'
import type { Finding } from './finding.ts'
import { FINE_THRESHOLD, ROUNDING, valueOf } from './values.ts'

/** A numerical error that grows this many times is suspect, unless it is still a negligible share of its tolerance. */
const FAR_LARGER_ERROR = 10
const NEGLIGIBLE_SHARE_OF_TOLERANCE = 1e-3

/** What tells how far a metric that is already over its budget may move before it counts as worse. */
type Leeway = Pick<Evidence, 'floor' | 'noiseLimit'>

/**
 * Overlays the metric's budgets on a finding. `was` is its baseline value. Crossing a budget fails whatever the noise;
 * a budget that the baseline already breaks fails only on a real worsening.
 */
export function applyBudgets(finding: Finding, series: Series, now: number, was?: number, leeway?: Leeway): Finding {
  const { max, min } = series.policy
  if (max === undefined && min === undefined) return finding
  let result: Finding = finding
  for (const [budget, sign, word] of [
    [max, 1, 'over'],
    [min, -1, 'under'],
  ] as const) {
    if (budget === undefined) continue
    const past = (value: number, line: number): boolean => sign * (value - line) > Math.abs(line) * ROUNDING
    const broken = (): string => `${word} its budget of ${boundText(budget, [now, was], series)}`
    const alreadyBroken = was !== undefined && past(was, budget)
    const alongNoise = sign === series.sign
    let limit = budget
    if (alreadyBroken) {
      limit = was + sign * Math.max(Math.abs(was) * FINE_THRESHOLD, leeway?.floor ?? 0)
      if (leeway && alongNoise && past(leeway.noiseLimit, limit)) limit = leeway.noiseLimit
    }

    if (past(now, limit)) {
      const reason = alreadyBroken ? `already ${broken()}, and now worse` : broken()
      return { outcome: 'regressed', reason, expected: finding.expected, limit, evidence: 'budget' }
    }
    if (past(now, budget)) result = { ...result, reason: `${result.reason}; it was already ${broken()}` }
    if (alongNoise && (result.limit === undefined || past(result.limit, limit))) result = { ...result, limit }
  }
  return result
}

/** Judges a numerical error against its tolerance. `remeasured` holds its value in each further measurement. */
export function judgeTolerance(
  series: Series,
  tolerance: number,
  baseline: Metric | undefined,
  remeasured: number[],
): Finding {
  const finding = (outcome: Finding['outcome'], reason: string): Finding => ({
    outcome,
    reason,
    limit: tolerance,
    evidence: 'tolerance',
  })
  const now = Math.abs(series.value)
  const was = baseline ? Math.abs(valueOf(baseline)) : 0
  const allowed = `its tolerance of ${boundText(tolerance, [now, was], series)}`
  const oldTolerance = baseline?.tolerance ?? tolerance
  const farLarger = now >= was * FAR_LARGER_ERROR && now > tolerance * NEGLIGIBLE_SHARE_OF_TOLERANCE

  const { match, metric, policy } = series
  const failures = match.rounds && runsOverTolerance(match.rounds, metric.name, tolerance)
  if (now > tolerance && was > oldTolerance && !(failures && keepsFailing(failures))) {
    return farLarger
      ? finding('suspect', `already over ${allowed}, and now far larger`)
      : finding('unchanged', `a known failure: already over ${allowed}`)
  }
  if (now > tolerance) {
    const withinLater = remeasured.some((value) => value <= tolerance)
    const usual = withinLater ? 'it was within when measured again' : whyFlaky(match, policy)
    const excuse = failures ? whyChance(failures, policy) : usual
    return excuse ? finding('suspect', `over ${allowed}, but ${excuse}`) : finding('regressed', `over ${allowed}`)
  }
  if (!baseline) return finding('added', `new, and within ${allowed}`)
  if (now > oldTolerance) return finding('suspect', `within ${allowed} only because that was raised`)
  if (was > oldTolerance) return finding('improved', `back within ${allowed}`)
  return farLarger
    ? finding('suspect', `far larger, though within ${allowed}`)
    : finding('unchanged', `within ${allowed}`)
}

function boundText(bound: number, values: (number | undefined)[], { metric: { unit } }: Series): string {
  return formatValue(bound, unit, digitsToTell(bound, values, unit))
}
