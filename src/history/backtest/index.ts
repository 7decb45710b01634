import { compareRuns } from '../../compare/index.ts'
import { DeltagateError } from '../../model/error.ts'
import { isSuiteRow } from '../../model/report.ts'
import type { Run } from '../../model/run.ts'
import type { Settings } from '../../model/settings.ts'
import { momentOf } from '../../model/time.ts'
import { baseName } from '../../read/ids.ts'
import { rulesYaml } from '../../words/settings-yaml.ts'
import { isFetchedName } from '../import/index.ts'
import { suggestRules } from '../suggest.ts'
import { trendOf } from '../trend/index.ts'
import { USUAL_WINDOW } from '../window.ts'
import { alarmOf, metricHistoriesOf, ReplayLog, sensitivityOf } from './hindsight.ts'
import type { Backtest, Replay } from './result.ts'

export interface NamedRun {
  name: string
  run: Run
}

/** Judges each run as a pull request against the runs before it, then uses hindsight to tell noise from change. */
export function backtestRuns(
  named: NamedRun[],
  settings: Settings,
  onProgress?: (done: number, total: number) => void,
): Backtest {
  if (named.length < 2)
    throw new DeltagateError('A backtest needs at least two runs, oldest first; ten or more tell most.')
  const runs = named.map(({ run }) => run)
  // Base-branch runs come from separate jobs, as the action's artifacts do.
  const replaySettings = { ...settings, sameMachine: settings.sameMachine ?? false }
  const log = new ReplayLog(runs.length)
  let warnings: string[] = []

  const judged = runs.slice(1).map((current, before) => {
    const history = runs.slice(Math.max(0, before + 1 - USUAL_WINDOW), before)
    // The step from imported values to deltagate's own is no real change, so the first run after an import has no
    // baseline.
    const earlier = isAfterImport(runs, before + 1) ? {} : { baseline: runs[before], history }
    const report = compareRuns({ current, ...earlier }, replaySettings)
    log.record(before + 1, report.rows)
    warnings = report.warnings
    onProgress?.(before + 1, runs.length - 1)
    return {
      run: before + 1,
      summary: report.summary,
      advised: report.remeasureAdvised,
      blocking: report.rows.filter((row) => row.blocking && !row.partOfSuite),
    }
  })

  const gating = log.gating()
  const { changes } = trendOf(named, settings)
  const replays = judged.map(({ run, advised, blocking }): Replay => {
    const alarms = blocking.map((row) => alarmOf(row, run, log, gating, changes))
    const falseAlarm = alarms.length > 0 && alarms.every(({ lasted }) => lasted === false)
    return { run, failed: alarms.length > 0, falseAlarm, remeasureAdvised: advised, alarms }
  })
  const falseAlarms = judged.flatMap(({ blocking }, i) => (replays[i]!.falseAlarm ? blocking : []))
  // No rule should excuse a whole suite.
  const rules = suggestRules(falseAlarms.filter((row) => !isSuiteRow(row)))
  const runInfo = named.map(({ name, run: { commit, time } }) => ({ name, commit, time }))
  return {
    deltagate: 1,
    runs: runInfo,
    replays,
    ...sensitivityOf(judged.map(({ summary }) => summary)),
    metrics: metricHistoriesOf(gating, falseAlarms, changes),
    lastingChanges: changes,
    rules,
    rulesYaml: rulesYaml(rules),
    warnings: [...orderWarnings(runInfo), ...warnings],
    notes: [],
  }
}

function isAfterImport(runs: Run[], run: number): boolean {
  return runs[run - 1]!.imported !== undefined && runs[run]!.imported === undefined
}

/**
 * Warns if the runs are not oldest first. Fetched runs are exempt: they are in the order of their commits, which a race
 * or a re-run can make differ from the order of their times.
 */
export function orderWarnings(named: { name: string; time?: string }[]): string[] {
  if (named.every(({ name }) => isFetchedName(baseName(name)))) return []
  const moments = named.map(({ time }) => momentOf(time))
  const early = moments.findIndex((moment, i) => moment < moments[i - 1]!)
  if (early < 0) return []
  return [`${named[early]!.name} was measured before ${named[early - 1]!.name}. Give the runs oldest first.`]
}
