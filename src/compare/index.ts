// Runs to a report: align them, gather the evidence on noise, judge the suite and each case, and account for it all.
import type { Report, Row, Verdict } from '../model/report.ts'
import type { Settings } from '../model/settings.ts'
import { SampleTest } from '../stats/samples.ts'
import { accountOf } from './account.ts'
import { align, type Runs } from './align.ts'
import type { Alignment, RunValues, Series } from './alignment.ts'
import type { NoiseSources } from './evidence.ts'
import type { Judged } from './finding.ts'
import { learn, type Learned } from './learned.ts'
import { judgeSeries } from './metric.ts'
import { possibleRenamesOf } from './renames.ts'
import { judgeCases } from './rows.ts'
import { RuleBook } from './rules.ts'
import { allowingForRunner } from './runner.ts'
import { judgeSuites } from './suite.ts'
import { driftOf, summarize, warningsOf } from './summary.ts'
import { hardwareAllowances, type Timing, timingsOf } from './timings.ts'
import { isPaired, trialOf } from './trial.ts'

export type { Runs }

/** Judges the current run. The verdict is `pass`, `fail` or `no-baseline`. */
export function compareRuns(runs: Runs, settings: Settings): Report {
  const { failOn, renames } = settings
  const rules = new RuleBook(settings)
  const alignment = align(runs, rules, renames)
  const { matches, gone, history, measurements } = alignment
  const timings = timingsOf(alignment.series)
  const learned = learn(alignment, settings.falseAlarmRate)
  const sources = noiseSourcesOf(alignment, timings, learned, settings)

  // A slow machine cannot explain a paired slowdown, so paired timings are never folded into a finding about the suite.
  const unpaired = timings.filter(({ series }) => !isPaired(series))
  const judgeAlone = (series: Series): Judged => judgeSeries(series, measurements, sources)
  const suites = judgeSuites(unpaired, learned.suites, (series) => judgeAlone(series).finding)
  const rows = judgeCases(alignment, {
    rules,
    ...allowingForRunner({ judge: judgeAlone, suites }, unpaired, alignment),
    failOn,
    hasBaseline: history.length > 0,
    baselineCrashed: Boolean(runs.baseline?.incomplete?.length),
    crashed: Boolean(runs.current.incomplete?.length),
    lostCases: gone.length > 0,
  })

  const report: Omit<Report, 'account'> = {
    deltagate: 1,
    verdict: verdictOf(rows.all, history.length > 0),
    remeasureAdvised: rows.unsettled && measurements.length === 1 && !runs.rounds && failOn.includes('speed'),
    warnings: [...warningsOf(alignment, rows, renames), ...rules.warnings(matches[0]?.current.id ?? '')],
    notes: [],
    summary: { ...summarize(alignment, rows, timings), sameMachine: sources.sameMachine },
    current: infoOf(runs.current),
    baseline: runs.baseline && infoOf(runs.baseline),
    history: history.map(infoOf),
    missingVariants: rows.missingVariants,
    possibleRenames: possibleRenamesOf(alignment),
    drift: driftOf(alignment),
    rows: rows.all,
  }
  const account = accountOf(report, incompleteIn(runs))
  return { ...report, account: runs.identical ? { ...account, checked: false, identical: true } : account }
}

/** Makes the verdict `pending` if a second measurement is advised and could clear every row that blocks. */
export function awaitRemeasurement(report: Report): Report {
  const final = ({ blocking, area, evidence, missing }: Row): boolean =>
    blocking &&
    (area === 'correctness' || missing || evidence === 'exact' || evidence === 'threshold' || evidence === 'budget')
  return report.remeasureAdvised && !report.rows.some(final) ? { ...report, verdict: 'pending' } : report
}

function noiseSourcesOf(
  { series, history }: Alignment,
  timings: Timing[],
  learned: Learned,
  settings: Settings,
): NoiseSources {
  const { falseAlarmRate, sameMachine = true } = settings
  const sides = (): [number[], number[]][] =>
    timings.map(({ series: { metric, baseline } }) => [baseline!.metric.samples, metric.samples])
  const trials = series.map(trialOf)
  return {
    trials,
    falseAlarmRateOfTrial: falseAlarmRate / Math.max(1, trials.filter((trial) => trial?.series.gates).length),
    history,
    learned: learned.metrics,
    samples: new SampleTest(sides),
    hardware: hardwareAllowances(timings),
    sameMachine,
    falseAlarmRate,
    falseAlarmRateEach: falseAlarmRate / Math.max(1, series.filter(({ gates }) => gates).length),
  }
}

function incompleteIn({ current, baseline }: Runs): string[] {
  const inCurrent = current.incomplete ?? []
  const onlyInBaseline = (baseline?.incomplete ?? []).filter((why) => !inCurrent.includes(why))
  return [...inCurrent, ...onlyInBaseline.map((why) => `In the baseline: ${why}`)]
}

function verdictOf(rows: Row[], hasBaseline: boolean): Verdict {
  if (rows.some(({ blocking }) => blocking)) return 'fail'
  return hasBaseline ? 'pass' : 'no-baseline'
}

function infoOf({ commit, time }: Partial<Pick<RunValues, 'commit' | 'time'>>): Report['current'] {
  return { commit, time }
}
