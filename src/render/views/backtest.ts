// A backtest as a document: how often the settings would have failed, on what, and what to change.
import { isTooCoarse } from '../../compare/account.ts'
import type { Backtest, MetricHistory, Replay } from '../../history/backtest/result.ts'
import type { Change } from '../../history/trend/result.ts'
import { isSuiteRow } from '../../model/report.ts'
import { count, describeChange, formatPercent, formatValue } from '../../words/numbers.ts'
import {
  type Block,
  capitalized,
  code,
  type Document,
  joined,
  paragraph,
  type Phrase,
  section,
  table,
  tally,
  toned,
} from '../document.ts'
import { coarsenessWords, sensitivityWords } from './account.ts'
import { percentText, sparkline } from './figures.ts'
import { noteBlocks, warningBlocks } from './messages.ts'
import { fullName, nameColumns, shortCommit, type Shorten, shortenIds } from './names.ts'
import type { Truncation } from './options.ts'

const TREND_LENGTH = 20
/** One run's alarms take at most one in this many of a table's rows. */
const ALARM_SHARE = 10
const SUITE_ADVICE = [
  'No rule prevents a false alarm of the whole suite. A second measurement can: turn on ',
  code('remeasure'),
  '.',
]

/** `truncation.openRows` limits the table of metrics, which a page with a table of its own sets to 0. */
export function backtestDocument(backtest: Backtest, truncation: Truncation): Document {
  const { replays, runs, metrics, lastingChanges, rules, rulesYaml } = backtest
  const failed = replays.filter((replay) => replay.failed)
  const falseAlarms = failed.filter((replay) => replay.falseAlarm)
  const [shownRuns, shownChanges] = [failed.slice(-truncation.mostRows), lastingChanges.slice(-truncation.mostRows)]
  const noisiest = metrics.slice(0, truncation.openRows)
  const mostAlarms = Math.ceil(truncation.mostRows / ALARM_SHARE)
  const shown = [...shownRuns.flatMap(({ alarms }) => alarms.slice(0, mostAlarms)), ...shownChanges, ...noisiest]
  const shorten = shortenIds(shown, metrics, truncation.idLength)
  const runNames = runNamesOf(backtest)
  const share = falseAlarms.length > 0 ? ` (${formatPercent((100 * falseAlarms.length) / replays.length)} of runs)` : ''
  const sensitivity = isTooCoarse(backtest) ? coarsenessWords(backtest) : sensitivityWords(backtest)
  const isGood = falseAlarms.length === 0 && !isTooCoarse(backtest)
  const inView = (title: string, block: Block): Block[] => section(title, [block], { open: true })

  return {
    emoji: isGood ? '✅' : '⚠️',
    tone: isGood ? 'good' : 'warn',
    title: [
      `These settings would have failed ${failed.length} of ${count(replays.length, 'run')}`,
      ` · ${count(falseAlarms.length, 'false alarm')}${share}`,
    ],
    subtitle: joined(
      [
        sensitivity && capitalized([sensitivity]),
        `${count(metrics.length, 'metric')} over ${count(runs.length, 'run')}`,
        tally(
          replays.filter((replay) => replay.remeasureAdvised),
          'second measurement advised',
          'second measurements advised',
        ),
      ],
      ' · ',
    ),
    blocks: [
      ...warningBlocks(backtest.warnings, truncation),
      ...inView(
        tally(failed, 'failed run', 'failed runs'),
        failuresTable(shownRuns, failed.length, runNames, shorten, mostAlarms),
      ),
      ...inView(
        tally(lastingChanges, 'lasting change', 'lasting changes'),
        changesTable(shownChanges, lastingChanges.length, runNames, shorten),
      ),
      ...inView(
        noisiest.length > 0
          ? 'Noisiest metrics: their mean change between runs, and the smallest worsening that fails'
          : '',
        metricsTable(noisiest, metrics.length, shorten),
      ),
      paragraph(
        rules.length > 0 ? 'Suggested rules, ready to paste into the settings:' : 'There is no rule to suggest:',
      ),
      { kind: 'yaml', text: rulesYaml },
      ...noteBlocks(backtest.notes, truncation),
    ],
    advice: falseAlarms.some(({ alarms }) => alarms.some(isSuiteRow)) ? [SUITE_ADVICE] : [],
  }
}

/** Each run by its commit, or else by its name without the folder that they all share. */
export function runNamesOf({ runs }: Pick<Backtest, 'runs'>): string[] {
  let folder = /^.*[/\\](?=.)/.exec(runs[0]?.name ?? '')?.[0] ?? ''
  if (!runs.every(({ name }) => name.startsWith(folder))) folder = ''
  const commits = new Set(runs.map(({ commit }) => commit))
  return runs.map(({ name, commit }) => shortCommit(commit && commits.size > 1 ? commit : name.slice(folder.length)))
}

/** A row for each alarm, under the first of its run. */
function failuresTable(
  failed: Replay[],
  total: number,
  runNames: string[],
  shorten: Shorten,
  mostAlarms: number,
): Block {
  const rows = failed.flatMap((replay) =>
    replay.alarms.slice(0, mostAlarms).map((alarm, place) => ({ alarm, replay: place === 0 ? replay : undefined })),
  )
  return table(
    rows,
    [
      { title: 'Run', cell: ({ replay }) => (replay ? [code(runNames[replay.run] ?? '')] : '') },
      { title: 'Afterwards', cell: ({ replay }) => (replay ? aftermath(replay) : '') },
      { title: 'Alarms', numeric: true, cell: ({ replay }) => String(replay?.alarms.length ?? '') },
      { title: 'Change', numeric: true, cell: ({ alarm }) => signed(alarm.changePercent) },
      { title: 'Case', prose: true, cell: ({ alarm }) => fullName(alarm, shorten) },
    ],
    rows.length + total - failed.length,
  )
}

function aftermath({ falseAlarm, alarms }: Replay): Phrase | string {
  if (falseAlarm) return [toned('bad', 'false alarm')]
  return alarms.some(({ lasted }) => lasted) ? 'it lasted' : 'unknown'
}

function signed(percent: number | undefined): string {
  return percent === undefined ? '' : `${percent < 0 ? '−' : '+'}${formatPercent(percent)}`
}

function changesTable(changes: Change[], total: number, runNames: string[], shorten: Shorten): Block {
  return table(
    changes,
    [
      ...nameColumns('Case', changes, shorten),
      { title: 'Change', numeric: true, cell: (change) => describeChange(change) },
      { title: 'From', numeric: true, cell: ({ baseline, unit }) => formatValue(baseline, unit) },
      { title: 'To', numeric: true, cell: ({ current, unit }) => formatValue(current, unit) },
      { title: 'Since', prose: true, cell: ({ run }) => [code(runNames[run] ?? '')] },
    ],
    total,
  )
}

function metricsTable(metrics: MetricHistory[], total: number, shorten: Shorten): Block {
  return table(
    metrics,
    [
      ...nameColumns('Case', metrics, shorten),
      { title: 'Noise', numeric: true, cell: ({ noisePercent }) => percentText(noisePercent) },
      { title: 'Detects', numeric: true, cell: ({ detectablePercent }) => percentText(detectablePercent) },
      { title: 'False alarms', numeric: true, cell: ({ falseAlarms }) => (falseAlarms ? String(falseAlarms) : '') },
      { title: 'Trend', cell: ({ values }) => sparkline(values, TREND_LENGTH) },
    ],
    total,
  )
}
