// Judges one case at a time and makes its rows at once, so that a large suite's findings are never in memory together.
import { type Outcome, type Row, WHOLE_SUITE } from '../model/report.ts'
import type { Area, Case } from '../model/run.ts'
import { gapOf } from './account.ts'
import type { Alignment, Match, Series } from './alignment.ts'
import { type Circumstances, judgedOutput, judgedStatus } from './correctness.ts'
import type { Judged } from './finding.ts'
import { judgeGoneCase, judgeLostMetrics, missingVariantsOf } from './missing.ts'
import type { RuleBook } from './rules.ts'
import { onePerVariant, type SlowSuite, withinSuite } from './suite.ts'

/** What every case of one comparison is judged with. */
export interface Judges extends Circumstances {
  rules: RuleBook
  judge: (series: Series) => Judged
  /** The suites that slowed as a whole, by the index of their leg. */
  suites: Map<number, SlowSuite>
  failOn: Area[]
  baselineCrashed: boolean
}

export interface Rows {
  /** Worst first. */
  all: Row[]
  /** The row of each series, by its index. */
  ofSeries: Row[]
  missingVariants: string[]
  /** A second measurement could change some row. */
  unsettled: boolean
}

interface RowContext {
  failOn: Area[]
  baseRuns: number
  missingVariants: Set<string>
}

export function judgeCases({ matches, gone, history }: Alignment, judges: Judges): Rows {
  const losses = gone.map((item) => ({ item, judged: judgeGoneCase(item, judges.rules, judges.baselineCrashed) }))
  const context = {
    failOn: judges.failOn,
    baseRuns: history.length,
    missingVariants: missingVariantsOf(matches, losses),
  }
  const rows = onePerVariant(judges.suites).map(({ variant, judged }) =>
    rowOf({ id: WHOLE_SUITE, variant }, judged, context),
  )
  const ofSeries: Row[] = []
  let unsettled = [...judges.suites.values()].some(({ judged }) => judged.finding.unsettled)

  for (const match of matches) {
    const all = judgeCase(match, judges)
    for (let i = 0; i < all.length; i++) {
      const judged = all[i]!
      const row = rowOf(match.current, judged, context)
      if (row.metric === 'time' && row.outcome === 'regressed') Object.assign(row, match.rounds?.profiled)
      rows.push(row)
      if (i < match.series.length) ofSeries.push(row)
      unsettled ||= judged.finding.unsettled === true
    }
  }
  for (const { item, judged } of losses) for (const each of judged) rows.push(rowOf(item, each, context))
  return { all: worstFirst(rows), ofSeries, missingVariants: [...context.missingVariants].toSorted(), unsettled }
}

/**
 * The findings of one case: its series, then its status, output and lost metrics. A case that got faster and also wrong
 * has not improved.
 */
function judgeCase(match: Match, judges: Judges): Judged[] {
  const { rules, judge, suites } = judges
  const suite = suites.get(match.leg)
  const metrics = match.series.map((series) => {
    const judged = judge(series)
    return suite ? { ...judged, finding: withinSuite(series, judged.finding, suite) } : judged
  })
  const status = judgedStatus(match, rules, judges)
  const statusGates = status.some(({ finding }) => !finding.informational)
  const all = [...metrics, ...status, ...judgedOutput(match, rules), ...judgeLostMetrics(match, rules, statusGates)]
  if (!all.some(isWrong)) return all
  const reason = 'looks better, but its result changed too'
  return all.map((each) =>
    each.area === 'speed' && each.finding.outcome === 'improved'
      ? { ...each, finding: { ...each.finding, outcome: 'incomparable', reason } }
      : each,
  )
}

function isWrong({ area, metric, finding: { outcome } }: Judged): boolean {
  if (area !== 'correctness') return false
  return outcome === 'regressed' || (outcome === 'suspect' && (metric === 'status' || metric === 'output'))
}

/** The one place where a row is made. Its rarer fields are left out unless they have a value, to keep it small. */
function rowOf(item: Pick<Case, 'id' | 'variant' | 'source'>, judged: Judged, context: RowContext): Row {
  const { metric, area, finding, figures, standIn, statuses } = judged
  const { outcome, reason, expected, limit, evidence } = finding
  const { unit, better, baseline, current, changePercent } = figures
  const blocking =
    outcome === 'regressed' &&
    (context.failOn.includes(area) || (finding.isBrokenBuild === true && context.failOn.length > 0))
  const row: Row = {
    case: item.id,
    metric,
    area,
    outcome,
    reason,
    blocking,
    unit,
    better,
    baseline,
    current,
    changePercent,
    expected,
    limit,
    evidence,
  }
  if (item.variant) row.variant = item.variant
  if (item.source) row.source = item.source
  if (finding.informational) row.informational = true
  if (finding.missing) row.missing = true
  if (finding.partOfSuite) row.partOfSuite = true
  if (figures.history) row.history = figures.history
  if (statuses?.length) row.statusHistory = Array.from({ length: context.baseRuns }, (_, run) => statuses[run] ?? null)
  if (figures.baselineSamples) row.baselineSamples = figures.baselineSamples
  if (figures.currentSamples) row.currentSamples = figures.currentSamples
  if (figures.remeasured) row.remeasured = figures.remeasured
  if (figures.paired) row.paired = figures.paired
  if (standIn) {
    row.baselineRunsBack = context.baseRuns - 1 - standIn.run
    row.baselineCommit = standIn.commit
  }
  const unchecked = finding.unchecked ?? gapOf(row, context.missingVariants)
  if (unchecked) row.unchecked = unchecked
  return row
}

const ORDER: Outcome[] = ['regressed', 'suspect', 'incomparable', 'removed', 'improved', 'added']

/** Worst first: by outcome, then correctness before speed, then by size. Unchanged rows keep the run's order. */
function worstFirst(rows: Row[]): Row[] {
  const rank = (row: Row): number =>
    ORDER.indexOf(row.outcome) * 4 + (row.informational ? 2 : 0) + (row.area === 'speed' ? 1 : 0)
  const changed = rows
    .filter(({ outcome }) => outcome !== 'unchanged')
    .map((row) => ({ row, rank: rank(row), size: changeSizeOf(row) }))
    .sort((a, b) => a.rank - b.rank || b.size - a.size)
  return changed.map(({ row }) => row).concat(rows.filter(({ outcome }) => outcome === 'unchanged'))
}

/**
 * The size of a row's change as a log ratio, so that a rate that halves weighs as much as a time that doubles. A change
 * with no ratio counts as the largest.
 */
function changeSizeOf({ changePercent }: Row): number {
  const size = changePercent === undefined ? NaN : Math.abs(Math.log1p(changePercent / 100))
  return Number.isFinite(size) ? size : Number.MAX_VALUE
}
