import type { Report, Row, Verdict } from '../model/report.ts'
import type { Settings } from '../model/settings.ts'
import { align } from './align.ts'
import { caseRows } from './case-rows.ts'
import { cautionsOf, missingVariantsOf } from './cautions.ts'
import { driftOf } from './drift.ts'
import { learn } from './learned.ts'
import { goneCaseRows } from './lost.ts'
import { type Context, judgeSeries } from './metric-row.ts'
import { sortRows } from './row.ts'
import { RuleBook } from './rules.ts'
import { judgeSuites, timingsOf } from './suite.ts'
import { summarize } from './summary.ts'
import type { Column, Runs } from './types.ts'

export type { Runs } from './types.ts'

/** Judges the current run. The verdict is `pass`, `fail` or `no-baseline`. */
export function compareRuns(runs: Runs, settings: Settings): Report {
  const rules = new RuleBook(settings)
  const alignment = align(runs, rules, settings.renames)
  const { pairs, series, history, measurements } = alignment
  const context: Context = {
    history,
    measurements,
    learned: learn(alignment, settings.falseAlarmRate),
    sameMachine: settings.sameMachine ?? true,
    falseAlarmRate: settings.falseAlarmRate,
    falseAlarmRateEach: settings.falseAlarmRate / Math.max(1, series.filter(({ gates }) => gates).length),
  }

  const judged = series.map((entry) => judgeSeries(entry, context))
  const timings = timingsOf(judged)
  const suites = judgeSuites(timings, context.learned)
  const present = pairs.flatMap((pair) =>
    caseRows(
      pair,
      pair.series.map(({ index }) => judged[index]!.row),
      rules,
      history,
    ),
  )
  const gone = alignment.gone.flatMap((item) => goneCaseRows(item, rules))
  const rows = sortRows(suites.rows.concat(present, gone))
  for (const row of rows) row.blocking = row.outcome === 'regressed' && settings.failOn.includes(row.area)

  const unsettled = suites.unsettled || judged.some((entry) => entry.unsettled)
  return {
    deltagate: 1,
    verdict: verdictOf(rows, history.length > 0),
    remeasureAdvised: unsettled && measurements.length === 1 && settings.failOn.includes('speed'),
    warnings: [...cautionsOf(alignment, judged, settings.renames), ...rules.warnings(pairs[0]?.current.id ?? '')],
    notes: [],
    summary: { ...summarize(alignment, rows, timings), sameMachine: context.sameMachine },
    current: infoOf(runs.current),
    baseline: runs.baseline && infoOf(runs.baseline),
    history: history.map(infoOf),
    missingVariants: missingVariantsOf(alignment, gone),
    drift: driftOf(alignment),
    rows,
  }
}

/** Answers `pending` when a second measurement is advised and could clear everything that blocks. */
export function awaitRemeasurement(report: Report): Report {
  const final = ({ blocking, area, evidence, missing }: Row): boolean =>
    blocking &&
    (area === 'correctness' || missing || evidence === 'exact' || evidence === 'threshold' || evidence === 'budget')
  return report.remeasureAdvised && !report.rows.some(final) ? { ...report, verdict: 'pending' } : report
}

function verdictOf(rows: Row[], hasBaseline: boolean): Verdict {
  if (rows.some(({ blocking }) => blocking)) return 'fail'
  return hasBaseline ? 'pass' : 'no-baseline'
}

function infoOf({ commit, time }: Partial<Pick<Column, 'commit' | 'time'>>): Report['current'] {
  return { commit, time }
}
