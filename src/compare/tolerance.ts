import type { Metric } from '../model/run.ts'
import { formatValue } from '../words/numbers.ts'
import { FAR_LARGER_ERROR, NEGLIGIBLE_SHARE_OF_TOLERANCE } from './defaults.ts'
import { whyFlaky } from './status.ts'
import type { Finding, Series } from './types.ts'
import { valueOf } from './values.ts'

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
  const allowed = `its tolerance of ${formatValue(tolerance, series.metric.unit)}`
  const now = Math.abs(valueOf(series.metric))
  const was = baseline ? Math.abs(valueOf(baseline)) : 0
  const oldTolerance = baseline?.tolerance ?? tolerance
  const farLarger = now >= was * FAR_LARGER_ERROR && now > tolerance * NEGLIGIBLE_SHARE_OF_TOLERANCE

  if (now > tolerance && was > oldTolerance) {
    return farLarger
      ? finding('suspect', `already over ${allowed}, and now far larger`)
      : finding('unchanged', `a known failure: already over ${allowed}`)
  }
  if (now > tolerance) {
    const withinLater = remeasured.some((value) => value <= tolerance)
    const excuse = withinLater ? 'it was within when measured again' : whyFlaky(series.pair, series.policy)
    return excuse ? finding('suspect', `over ${allowed}, but ${excuse}`) : finding('regressed', `over ${allowed}`)
  }
  if (!baseline) return finding('added', `new, and within ${allowed}`)
  if (now > oldTolerance) return finding('suspect', `within ${allowed} only because that was raised`)
  if (was > oldTolerance) return finding('improved', `back within ${allowed}`)
  return farLarger
    ? finding('suspect', `far larger, though within ${allowed}`)
    : finding('unchanged', `within ${allowed}`)
}
