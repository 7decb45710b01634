import { mean, median } from 'simple-statistics'
import type { Report, Row } from '../model/report.ts'
import type { Timing } from './suite.ts'
import type { Alignment } from './types.ts'

export function summarize({ pairs, history }: Alignment, rows: Row[], timings: Timing[]): Report['summary'] {
  const counted = (outcome: Row['outcome']): number =>
    rows.reduce((sum, row) => sum + Number(row.outcome === outcome), 0)
  const summary: Report['summary'] = {
    cases: pairs.length,
    comparedCases: pairs.filter(({ baseline }) => baseline).length,
    regressions: counted('regressed'),
    improvements: counted('improved'),
    learnedFromRuns: rows.some(({ evidence }) => evidence === 'history') ? history.length : 0,
  }
  if (timings.length === 0) return summary
  summary.slowdownPercent = Math.expm1(mean(timings.map(({ slowdown }) => Math.log(slowdown)))) * 100
  const detectable = timings.map(({ row }) => detectablePercent(row)).filter(Number.isFinite)
  if (detectable.length > 0) summary.detectablePercent = median(detectable)
  return summary
}

/** How far past its expected value a row has to be to fail, in the terms of `changePercent`. */
export function detectablePercent({ limit = NaN, expected = NaN }: Row): number {
  return Math.abs(limit / expected - 1) * 100
}
