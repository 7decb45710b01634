// Runs to a report: align them, judge each metric against its evidence, then the suite, and make the rows.
import { type Report, type Row, type Verdict, WHOLE_SUITE } from '../model/report.ts'
import type { Settings } from '../model/settings.ts'
import { SampleTest } from '../stats/samples.ts'
import { accountOf } from './account.ts'
import { align, type Alignment, type Match, type Runs, type RunValues } from './align.ts'
import { type Circumstances, judgedOutput, judgedStatus } from './correctness.ts'
import type { NoiseSources } from './evidence.ts'
import { type Judged, rowOf, sortRows } from './finding.ts'
import { hardwareAllowances } from './hardware.ts'
import { type Learned, learn } from './learned.ts'
import { judgeSeries } from './metric.ts'
import { judgeGoneCase, judgeLostMetrics, missingVariantsOf } from './missing.ts'
import { possibleRenamesOf } from './renames.ts'
import { RuleBook } from './rules.ts'
import { judgeSuites, timingsOf } from './suite.ts'
import { driftOf, summarize } from './summary.ts'
import { followsMachine } from './values.ts'
import { warningsOf } from './warnings.ts'

export type { Runs }

/** Judges the current run. The verdict is `pass`, `fail` or `no-baseline`. */
export function compareRuns(runs: Runs, settings: Settings): Report {
  const { failOn, renames } = settings
  const rules = new RuleBook(settings)
  const alignment = align(runs, rules, renames)
  const { matches, series, history, measurements } = alignment
  const learned = learn(alignment, settings.falseAlarmRate)
  const sources = noiseSourcesOf(alignment, learned, settings)

  const judged = series.map((entry) => judgeSeries(entry, measurements, sources))
  const timings = timingsOf(judged)
  const suites = judgeSuites(timings, learned.suites)
  const gone = alignment.gone.map((item) => ({ item, judged: judgeGoneCase(item, rules) }))
  const circumstances = {
    hasBaseline: history.length > 0,
    crashed: gone.length > 0 && Boolean(runs.current.incomplete?.length),
  }

  const context = { failOn, baseRuns: history.length, missingVariants: missingVariantsOf(matches, gone) }
  const rows = Array.from(suites.byVariant, ([variant, suite]) => rowOf({ id: WHOLE_SUITE, variant }, suite, context))
  for (const match of matches) {
    const metrics = match.series.map((entry) => {
      const explained = suites.explained.get(entry)
      return explained ? { ...judged[entry.index]!, finding: explained } : judged[entry.index]!
    })
    for (const each of judgeCase(match, metrics, rules, circumstances)) rows.push(rowOf(match.current, each, context))
  }
  for (const { item, judged: losses } of gone) for (const each of losses) rows.push(rowOf(item, each, context))

  const unsettled = suites.unsettled || judged.some(({ finding }) => finding.unsettled)
  const report: Report = {
    deltagate: 1,
    verdict: verdictOf(rows, history.length > 0),
    remeasureAdvised: unsettled && measurements.length === 1 && failOn.includes('speed'),
    warnings: [...warningsOf(alignment, judged, renames), ...rules.warnings(matches[0]?.current.id ?? '')],
    notes: [],
    summary: { ...summarize(alignment, rows, timings), sameMachine: sources.sameMachine },
    current: infoOf(runs.current),
    baseline: runs.baseline && infoOf(runs.baseline),
    history: history.map(infoOf),
    missingVariants: [...context.missingVariants].toSorted(),
    possibleRenames: possibleRenamesOf(alignment),
    drift: driftOf(alignment),
    rows: sortRows(rows),
  }
  return { ...report, account: accountOf(report, incompleteIn(runs)) }
}

/** Answers `pending` when a second measurement is advised and could clear everything that blocks. */
export function awaitRemeasurement(report: Report): Report {
  const final = ({ blocking, area, evidence, missing }: Row): boolean =>
    blocking &&
    (area === 'correctness' || missing || evidence === 'exact' || evidence === 'threshold' || evidence === 'budget')
  return report.remeasureAdvised && !report.rows.some(final) ? { ...report, verdict: 'pending' } : report
}

function noiseSourcesOf({ series, history }: Alignment, learned: Learned, settings: Settings): NoiseSources {
  const { falseAlarmRate, sameMachine = true } = settings
  const gating = series.filter(({ gates }) => gates)
  const timingSamples = (): number[][] =>
    gating.filter(followsMachine).flatMap(({ metric, baseline }) => [metric.samples, baseline?.metric.samples ?? []])
  return {
    history,
    learned: learned.metrics,
    samples: new SampleTest(timingSamples),
    hardware: hardwareAllowances(gating),
    sameMachine,
    falseAlarmRate,
    falseAlarmRateEach: falseAlarmRate / Math.max(1, gating.length),
  }
}

/** Adds the case's status, output and lost metrics to its metrics. A case that got faster and wrong has not improved. */
function judgeCase(match: Match, metrics: Judged[], rules: RuleBook, circumstances: Circumstances): Judged[] {
  const status = judgedStatus(match, rules, circumstances)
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

function incompleteIn({ current, baseline }: Runs): string[] {
  const own = current.incomplete ?? []
  const others = (baseline?.incomplete ?? []).filter((why) => !own.includes(why))
  return [...own, ...others.map((why) => `In the baseline: ${why}`)]
}

function verdictOf(rows: Row[], hasBaseline: boolean): Verdict {
  if (rows.some(({ blocking }) => blocking)) return 'fail'
  return hasBaseline ? 'pass' : 'no-baseline'
}

function infoOf({ commit, time }: Partial<Pick<RunValues, 'commit' | 'time'>>): Report['current'] {
  return { commit, time }
}
