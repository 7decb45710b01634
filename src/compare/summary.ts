// What a report says of the comparison as a whole: its summary, its warnings, and drift on the base branch.
import { mean } from 'simple-statistics'
import type { Drift, Report, Row } from '../model/report.ts'
import { quote } from '../model/validate.ts'
import { findDrift } from '../stats/change-points.ts'
import { MOST_LEARNED_RUNS } from '../stats/noise/index.ts'
import { clamp, medianOf } from '../stats/series.ts'
import { count } from '../words/numbers.ts'
import type { Alignment, Series } from './alignment.ts'
import { NOTEWORTHY } from './evidence.ts'
import type { Rows } from './rows.ts'
import { type Timing, unfamiliarHardware } from './timings.ts'
import { changePercent } from './values.ts'

/**
 * A timing is coarse if the slowdown that would fail it is `times` that of the typical timing. That bar is at least
 * `least` percent. It is at most `most` percent, or twice the typical timing's if that is more.
 */
const COARSE = { times: 3, least: 25, most: 100 }
/** The slowdown factor that stands for a limit which no value can pass, such as a rate below zero. */
const UNREACHABLE = 1000
/** A limit is put down to the settings if they account for this share of its distance from the expected value. */
const MOSTLY = 0.9

export function summarize(
  { matches, history }: Alignment,
  { all: rows, ofSeries }: Rows,
  timings: Timing[],
): Report['summary'] {
  const counted = (outcome: Row['outcome']): number =>
    rows.reduce((sum, row) => sum + Number(row.outcome === outcome), 0)
  const summary: Report['summary'] = {
    cases: matches.length,
    comparedCases: matches.filter(({ baseline }) => baseline).length,
    regressions: counted('regressed'),
    improvements: counted('improved'),
    learnedFromRuns: rows.some(({ evidence }) => evidence === 'history')
      ? Math.min(history.length, MOST_LEARNED_RUNS)
      : 0,
  }
  if (timings.length === 0) return summary
  const logSlowdown = ({ series: { index, sign }, slowdown }: Timing): number => {
    const { evidence, changePercent: percent } = ofSeries[index]!
    return evidence === 'paired' ? sign * Math.log1p(percent! / 100) : Math.log(slowdown)
  }
  summary.slowdownPercent = Math.expm1(mean(timings.map(logSlowdown))) * 100
  return { ...summary, ...detectableSlowdownOf(timings, ofSeries) }
}

/** How large a slowdown the comparison could have found. Exact counts would flatter it, and are left out. */
function detectableSlowdownOf(
  timings: Timing[],
  rows: Row[],
): Pick<Report['summary'], 'detectablePercent' | 'limitedBy' | 'coarse'> {
  const judged = timings
    .map(({ series }) => series)
    .filter(({ index }) => rows[index]!.evidence !== 'exact' && !rows[index]!.unchecked)
  if (judged.length === 0) return {}
  const needed = judged.map((series) => slowdownToFail(series, rows[series.index]!))
  const leastFrom = (bar: number): number =>
    needed.reduce((least, each) => (each >= bar ? Math.min(least, each) : least), Infinity)

  const detectablePercent = medianOf(needed)
  const typical = judged[needed.indexOf(leastFrom(detectablePercent))]!
  const bar = clamp(COARSE.times * detectablePercent, COARSE.least, Math.max(COARSE.most, 2 * detectablePercent))
  const cases = new Set(judged.filter((_, i) => needed[i]! >= bar).map(({ match }) => match)).size
  return {
    detectablePercent,
    limitedBy: causeOfLimit(typical, rows[typical.index]!),
    coarse: cases > 0 ? { cases, percent: leastFrom(bar) } : undefined,
  }
}

/** The slowdown that would fail a series, in percent of time: a rate that halves is 100% slower. */
function slowdownToFail({ sign }: Series, { limit = NaN, expected = NaN }: Row): number {
  const factor = (limit / expected) ** sign
  return (factor > 0 ? clamp(factor, 1, UNREACHABLE) : UNREACHABLE) * 100 - 100
}

function causeOfLimit(
  { policy }: Series,
  { evidence, limit = NaN, expected = NaN }: Row,
): Report['summary']['limitedBy'] {
  const set = Math.max((policy.threshold ?? 0) * Math.abs(expected), policy['min-change'] ?? 0)
  if (evidence === 'threshold' || set >= MOSTLY * Math.abs(limit - expected)) return 'settings'
  return evidence === 'single-run' ? 'too-little-data' : 'noise'
}

/** Lasting worsenings of gating metrics on the base branch, largest first. */
export function driftOf({ series, history }: Alignment): Drift[] {
  if (history.length < 2) return []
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

/** What a reader must know before trusting the verdict. */
export function warningsOf(alignment: Alignment, rows: Rows, renames: Map<string, string>): string[] {
  return [
    ...nothingInCommon(alignment),
    ...otherHardware(alignment, rows),
    ...cachedResults(alignment, rows),
    ...idleRenames(alignment, renames),
  ]
}

function nothingInCommon({ matches, gone }: Alignment): string[] {
  if (gone.length === 0 || matches.some(({ baseline }) => baseline)) return []
  const examples = `ids were like ${quote(gone[0]!.id)} and are now like ${quote(matches[0]?.current.id)}`
  return [`Nothing was compared, because no case is on both sides: ${examples}. Use renames if they are the same.`]
}

function otherHardware(alignment: Alignment, { ofSeries }: Rows): string[] {
  const affected = alignment.series.filter(
    (each) => ofSeries[each.index]!.unchecked === 'other-hardware' && unfamiliarHardware(each, false),
  )
  const [series] = affected
  if (!series) return []
  const key = unfamiliarHardware(series, false)!
  const example = `${key} was ${quote(series.baseline!.environment![key])} and is now ${quote(series.match.environment![key])}`
  return [
    `The hardware differs from the baseline's (${example}), and there is no history to judge it by. ` +
      `So ${count(affected.length, 'timing')} could fail only by being far slower than the other cases.`,
  ]
}

function cachedResults({ series }: Alignment, { ofSeries }: Rows): string[] {
  const isCached = ({ match, index }: Series): boolean =>
    ofSeries[index]!.unchecked === 'undecided' && match.rounds!.entries.at(-1)!.isRepeat === true
  const cached = series.filter(isCached)
  if (cached.length === 0) return []
  const cure = 'If a task runner prints them from its cache, turn that off for the benchmark.'
  return [`${count(cached.length, 'timing was', 'timings were')} the same to the last digit in every run. ${cure}`]
}

function idleRenames({ matches }: Alignment, renames: Map<string, string>): string[] {
  if (renames.size === 0) return []
  const ids = new Set(matches.map(({ current }) => current.id))
  const idle = [...renames].filter(([, id]) => !ids.has(id))
  return idle.map(([old, id]) => `renames maps ${quote(old)} to ${quote(id)}, but this run has no such case.`)
}
