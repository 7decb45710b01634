// What a report says of the comparison as a whole.
import { mean, median } from 'simple-statistics'
import type { Drift, Report, Row } from '../model/report.ts'
import { findDrift } from '../stats/change-points.ts'
import type { Alignment } from './align.ts'
import { NOTEWORTHY } from './evidence.ts'
import type { Timing } from './suite.ts'
import { changePercent } from './values.ts'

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
  const detectable = timings.map(({ finding }) => detectablePercent(finding)).filter(Number.isFinite)
  if (detectable.length > 0) summary.detectablePercent = median(detectable)
  return summary
}

/** How far past its expected value a row has to be to fail, in the terms of `changePercent`. */
export function detectablePercent({ limit = NaN, expected = NaN }: Pick<Row, 'limit' | 'expected'>): number {
  return Math.abs(limit / expected - 1) * 100
}

/** Variants of the baseline run of which no case ran. */
export function missingVariantsOf({ matches }: Alignment, goneRows: Row[]): string[] {
  const gone = new Set(goneRows.flatMap(({ variant, missing }) => (variant && missing ? variant : [])))
  if (gone.size > 0) for (const { current } of matches) gone.delete(current.variant ?? '')
  return [...gone].toSorted()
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
