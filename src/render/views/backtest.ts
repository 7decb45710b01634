// A backtest as a document: how often the settings would have failed, on what, and what to change.
import { isTooCoarse } from '../../compare/account.ts'
import type { Backtest, LastingChange, MetricHistory, Replay } from '../../history/backtest/result.ts'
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
  const shown = [...shownRuns.flatMap(({ alarms }) => alarms.slice(0, 1)), ...shownChanges, ...noisiest]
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
      ...inView(tally(failed, 'failed run', 'failed runs'), failuresTable(shownRuns, failed.length, runNames, shorten)),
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

/** The runs' names, without the folder that they all share. */
export function runNamesOf({ runs }: Backtest): string[] {
  let folder = /^.*[/\\](?=.)/.exec(runs[0]?.name ?? '')?.[0] ?? ''
  if (!runs.every(({ name }) => name.startsWith(folder))) folder = ''
  return runs.map(({ name }) => shortCommit(name.slice(folder.length)))
}

function failuresTable(failed: Replay[], total: number, runNames: string[], shorten: Shorten): Block {
  return table(
    failed,
    [
      { title: 'Run', cell: ({ run }) => [code(runNames[run] ?? '')] },
      { title: 'Afterwards', cell: aftermath },
      { title: 'Alarms', numeric: true, cell: ({ alarms }) => String(alarms.length) },
      { title: 'Change', numeric: true, cell: ({ alarms }) => signed(alarms[0]?.changePercent) },
      { title: 'Worst', prose: true, cell: ({ alarms: [worst] }) => (worst ? fullName(worst, shorten) : '') },
    ],
    total,
  )
}

function aftermath({ falseAlarm, alarms }: Replay): Phrase | string {
  if (falseAlarm) return [toned('bad', 'false alarm')]
  return alarms.some(({ lasted }) => lasted) ? 'it lasted' : 'unknown'
}

function signed(percent: number | undefined): string {
  return percent === undefined ? '' : `${percent < 0 ? '−' : '+'}${formatPercent(percent)}`
}

function changesTable(changes: LastingChange[], total: number, runNames: string[], shorten: Shorten): Block {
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
