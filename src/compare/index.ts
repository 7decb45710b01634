// Runs to a report: align them, judge each metric against its evidence, then the suite, and make the rows.
import { type Report, type Row, type Verdict, WHOLE_SUITE } from '../model/report.ts'
import type { Settings } from '../model/settings.ts'
import { align, type Match, type Runs, type RunValues } from './align.ts'
import { judgedOutput, judgedStatus } from './correctness.ts'
import type { NoiseSources } from './evidence.ts'
import { type Judged, type RowContext, rowOf, sortRows } from './finding.ts'
import { learn } from './learned.ts'
import { judgeSeries } from './metric.ts'
import { judgeGoneCase, judgeLostMetrics } from './missing.ts'
import { RuleBook } from './rules.ts'
import { judgeSuites, timingsOf } from './suite.ts'
import { driftOf, missingVariantsOf, summarize } from './summary.ts'
import { warningsOf } from './warnings.ts'

export type { Runs }

/** Judges the current run. The verdict is `pass`, `fail` or `no-baseline`. */
export function compareRuns(runs: Runs, settings: Settings): Report {
  const { falseAlarmRate, failOn, renames } = settings
  const rules = new RuleBook(settings)
  const alignment = align(runs, rules, renames)
  const { matches, series, history, measurements } = alignment
  const learned = learn(alignment, falseAlarmRate)
  const sources: NoiseSources = {
    history,
    learned: learned.metrics,
    sameMachine: settings.sameMachine ?? true,
    falseAlarmRate,
    falseAlarmRateEach: falseAlarmRate / Math.max(1, series.filter(({ gates }) => gates).length),
  }

  const judged = series.map((entry) => judgeSeries(entry, measurements, sources))
  const timings = timingsOf(judged)
  const suites = judgeSuites(timings, learned.suites)

  const suiteRows = Array.from(suites.byVariant, ([variant, suite]) =>
    rowOf(suite, { item: { id: WHOLE_SUITE, variant }, failOn }),
  )
  const caseRows = matches.flatMap((match) => {
    const metrics = match.series.map((entry) => {
      const explained = suites.explained.get(entry)
      return explained ? { ...judged[entry.index]!, finding: explained } : judged[entry.index]!
    })
    const context = { item: match.current, failOn, standIn: standInOf(match, history) }
    return judgeCase(match, metrics, rules, history.length > 0).map((each) => rowOf(each, context))
  })
  const goneRows = alignment.gone.flatMap((item) =>
    judgeGoneCase(item, rules).map((each) => rowOf(each, { item, failOn })),
  )
  const rows = sortRows(suiteRows.concat(caseRows, goneRows))

  const unsettled = suites.unsettled || judged.some(({ finding }) => finding.unsettled)
  return {
    deltagate: 1,
    verdict: verdictOf(rows, history.length > 0),
    remeasureAdvised: unsettled && measurements.length === 1 && failOn.includes('speed'),
    warnings: [...warningsOf(alignment, judged, renames), ...rules.warnings(matches[0]?.current.id ?? '')],
    notes: [],
    summary: { ...summarize(alignment, rows, timings), sameMachine: sources.sameMachine },
    current: infoOf(runs.current),
    baseline: runs.baseline && infoOf(runs.baseline),
    history: history.map(infoOf),
    missingVariants: missingVariantsOf(alignment, goneRows),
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

/** Adds the case's status, output and lost metrics to its metrics. A case that got faster and wrong has not improved. */
function judgeCase(match: Match, metrics: Judged[], rules: RuleBook, hasBaseline: boolean): Judged[] {
  const all = metrics.concat(
    judgedStatus(match, rules, hasBaseline),
    judgedOutput(match, rules),
    judgeLostMetrics(match, rules),
  )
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

function standInOf({ standIn }: Match, history: RunValues[]): RowContext['standIn'] {
  return standIn && { runsBack: history.length - 1 - standIn.run, commit: standIn.commit }
}

function verdictOf(rows: Row[], hasBaseline: boolean): Verdict {
  if (rows.some(({ blocking }) => blocking)) return 'fail'
  return hasBaseline ? 'pass' : 'no-baseline'
}

function infoOf({ commit, time }: Partial<Pick<RunValues, 'commit' | 'time'>>): Report['current'] {
  return { commit, time }
}
