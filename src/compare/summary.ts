// What a report says of the comparison as a whole.
import { mean } from 'simple-statistics'
import type { Drift, Report, Row } from '../model/report.ts'
import { findDrift } from '../stats/change-points.ts'
import { clamp, medianOf } from '../stats/series.ts'
import type { Alignment } from './align.ts'
import { NOTEWORTHY } from './evidence.ts'
import type { Timing } from './suite.ts'
import { changePercent } from './values.ts'

/** A timing is coarse if it needs `times` the typical slowdown to fail: in any case at `most` percent, never under `least`. */
const COARSE = { times: 3, least: 25, most: 100 }
/** Stands for the factor of a limit that no value can pass, such as a rate below zero. */
const UNREACHABLE = 1000
/** A setting that accounts for this share of the way to a limit is its cause. */
const MOSTLY = 0.9

export function summarize({ matches, history }: Alignment, rows: Row[], timings: Timing[]): Report['summary'] {
  const counted = (outcome: Row['outcome']): number =>
    rows.reduce((sum, row) => sum + Number(row.outcome === outcome), 0)
  const summary: Report['summary'] = {
    cases: matches.length,
    comparedCases: matches.filter(({ baseline }) => baseline).length,
    regressions: counted('regressed'),
    improvements: counted('improved'),
    learnedFromRuns: rows.some(({ evidence }) => evidence === 'history') ? history.length : 0,
  }
  if (timings.length === 0) return summary
  summary.slowdownPercent = Math.expm1(mean(timings.map(({ slowdown }) => Math.log(slowdown)))) * 100
  return { ...summary, ...sensitivityOf(timings) }
}

/** How large a slowdown the comparison could have found. Exact counts would flatter it, and are left out. */
function sensitivityOf(timings: Timing[]): Pick<Report['summary'], 'detectablePercent' | 'limitedBy' | 'coarse'> {
  const judged = timings.filter(({ finding }) => finding.evidence !== 'exact' && finding.unchecked === undefined)
  if (judged.length === 0) return {}
  const needed = judged.map(slowdownToFail)
  const typical = medianOf(needed)
  const least = needed.reduce(
    (nearest, percent) => (percent >= typical && percent < nearest ? percent : nearest),
    Infinity,
  )
  const sensitivity = { detectablePercent: typical, limitedBy: causeOfLimit(judged[needed.indexOf(least)]!) }

  const bar = clamp(COARSE.times * typical, COARSE.least, Math.max(COARSE.most, 2 * typical))
  const coarse = judged.filter((_, i) => needed[i]! > bar)
  if (coarse.length === 0) return sensitivity
  const percent = coarse.reduce((finest, timing) => Math.min(finest, slowdownToFail(timing)), Infinity)
  return { ...sensitivity, coarse: { cases: new Set(coarse.map(({ series }) => series.match)).size, percent } }
}

/** In percent of time, so that a rate that halves is 100% slower. */
function slowdownToFail({ series, finding: { limit = NaN, expected = NaN } }: Timing): number {
  const factor = (limit / expected) ** series.sign
  return factor > 0 && factor < UNREACHABLE ? Math.max(0, factor - 1) * 100 : (UNREACHABLE - 1) * 100
}

function causeOfLimit({ series: { policy }, finding }: Timing): Report['summary']['limitedBy'] {
  const { evidence, limit = NaN, expected = NaN } = finding
  const set = Math.max((policy.threshold ?? 0) * Math.abs(expected), policy['min-change'] ?? 0)
  if (evidence === 'threshold' || set >= MOSTLY * Math.abs(limit - expected)) return 'settings'
  return evidence === 'single-run' ? 'too-little-data' : 'noise'
}

/** Lasting worsenings of gating metrics on the base branch, largest first. */
export function driftOf({ series, history }: Alignment): Drift[] {
  const drifts: Drift[] = []
  const past = new Float64Array(history.length)
  for (const entry of series) {
    const { match, metric, index, better, gates } = entry
    if (!gates || !better || metric.tolerance !== undefined) continue
    for (let run = 0; run < past.length; run++) past[run] = history[run]!.values[index]!
    const drift = findDrift(past)
    const percent = drift && changePercent(drift.from, drift.to)
    if (!drift || percent === undefined || entry.sign * percent < NOTEWORTHY * 100) continue
    const { id, variant } = match.current
    drifts.push({ case: id, variant, metric: metric.name, unit: metric.unit, better, ...drift, changePercent: percent })
  }
  return drifts.sort((a, b) => Math.abs(b.changePercent) - Math.abs(a.changePercent))
}
