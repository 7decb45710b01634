// A backtest as a document: how often the settings would have failed, on what, and what to change.
import { isTooCoarse } from '../../compare/account.ts'
import type { Alarm, Backtest, MetricHistory, Replay } from '../../history/backtest/result.ts'
import { isSuiteRow, rowKey } from '../../model/report.ts'
import type { Rule } from '../../model/settings.ts'
import { count, formatPercent } from '../../words/numbers.ts'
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
import { changesTable, type TrendRunValues } from './changes.ts'
import { percentText, sparkline } from './figures.ts'
import { noteBlocks, warningBlocks } from './messages.ts'
import { fullName, nameColumns, shortenIds } from './names.ts'
import type { TrendOptions, Truncation } from './options.ts'
import { RunWords } from './runs.ts'
import { repositoryLink } from './trend.ts'

const TREND_LENGTH = 20
/** A table's rows divided by this is the most alarms shown of one run, up to `MOST_ALARMS`. */
const ALARM_SHARE = 10
const MOST_ALARMS = 10
const WIDE_RULE_ADVICE = [
  'Measuring both commits clears a spike without that cost: in the workflow, use ',
  code('run'),
  ' with ',
  code('pair-when: in-doubt'),
  '.',
]
const SUITE_ADVICE = [
  'No rule prevents a false alarm of the whole suite. A second measurement can: in the workflow, turn on ',
  code('remeasure'),
  '.',
]

/** `truncation.openRows` limits the table of metrics, which a page with a table of its own sets to 0. */
export function backtestDocument(backtest: Backtest, options: TrendOptions, truncation: Truncation): Document {
  const { replays, runs, metrics, lastingChanges, rules, rulesYaml } = backtest
  const failed = replays.filter((replay) => replay.failed)
  const falseAlarms = failed.filter((replay) => replay.falseAlarm)
  const noisiest = metrics.slice(0, truncation.openRows)
  const byKey = new Map(metrics.map((metric) => [rowKey(metric), metric.values]))
  const history: TrendRunValues = {
    runs: new RunWords(runs, options.repositoryUrl),
    metrics,
    valueOf: (name, run) => byKey.get(rowKey(name))?.[run] ?? null,
  }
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
        repositoryLink(options),
        `${count(metrics.length, 'metric')} over ${count(runs.length, 'run')}`,
        history.runs.period(),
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
      ...inView(tally(failed, 'failed run', 'failed runs'), failuresTable(failed, history, truncation)),
      ...inView(
        tally(lastingChanges, 'lasting change', 'lasting changes'),
        changesTable(lastingChanges, history, truncation),
      ),
      ...inView(
        noisiest.length > 0
          ? 'Noisiest metrics: their mean change between runs, and the smallest worsening that fails'
          : '',
        metricsTable(noisiest, metrics, truncation),
      ),
      ...rulesIntroduction(rules),
      { kind: 'yaml', text: rulesYaml },
      ...noteBlocks(backtest.notes, truncation),
    ],
    advice: falseAlarms.some(({ alarms }) => alarms.some(isSuiteRow)) ? [SUITE_ADVICE] : [],
  }
}

/**
 * The lines above the suggested rules. They warn of a rule that clears its alarm only by being too wide to catch
 * anything.
 */
function rulesIntroduction(rules: Rule[]): Block[] {
  if (rules.length === 0) return [paragraph('There is no rule to suggest:')]
  const wide = rules
    .map(({ threshold }) => parseFloat(String(threshold)))
    .filter((percent) => isTooCoarse({ detectablePercent: percent }))
  const ungated = rules.filter(({ gate }) => gate === false)
  if (wide.length + ungated.length === 0) return [paragraph('Suggested rules, ready to paste into the settings:')]
  const widest = formatPercent(wide.reduce((a, b) => Math.max(a, b), 0))
  const costs = [
    wide.length > 0 && `${count(wide.length, 'rule')} below would let a real regression of up to ${widest} pass.`,
    ungated.length > 0 && `${count(ungated.length, 'rule')} below would stop a metric from ever failing.`,
  ]
  return [
    paragraph(toned('warn', 'Warning:'), ' ', ...joined([...costs, WIDE_RULE_ADVICE], ' ')),
    paragraph('Suggested rules, to read before you paste them into the settings:'),
  ]
}

/** Newest first, with a row for each alarm. The alarms that lasted lead their run, since they decide its verdict. */
function failuresTable(failed: Replay[], { runs, metrics }: TrendRunValues, { mostRows, idLength }: Truncation): Block {
  const mostAlarms = Math.min(MOST_ALARMS, Math.ceil(mostRows / ALARM_SHARE))
  const rows = failed
    .slice(-mostRows)
    .reverse()
    .flatMap((replay) =>
      replay.alarms
        .toSorted((a, b) => Number(b.lasted === true) - Number(a.lasted === true))
        .slice(0, mostAlarms)
        .map((alarm, place) => ({ ...alarm, replay: place === 0 ? replay : undefined })),
    )
  const shorten = shortenIds(rows, metrics, idLength)
  return table(
    rows,
    [
      { title: 'Run', cell: ({ replay }) => (replay ? runs.dated(replay.run) : '') },
      { title: 'Verdict', cell: ({ replay }) => (replay ? verdictOf(replay) : '') },
      { title: 'Alarms', numeric: true, cell: ({ replay }) => String(replay?.alarms.length ?? '') },
      { title: 'Change', numeric: true, cell: ({ changePercent }) => signed(changePercent) },
      { title: 'Afterwards', cell: aftermathOf },
      { title: 'Case', prose: true, cell: (alarm) => fullName(alarm, shorten) },
    ],
    failed.reduce((sum, { alarms }) => sum + alarms.length, 0),
  )
}

function verdictOf({ falseAlarm, alarms }: Replay): Phrase | string {
  if (falseAlarm) return [toned('bad', 'false alarm')]
  return alarms.some(({ lasted }) => lasted) ? 'real' : 'unknown'
}

function aftermathOf({ lasted }: Alarm): string {
  if (lasted === undefined) return 'unknown'
  return lasted ? 'it lasted' : 'it went away'
}

function signed(percent: number | undefined): string {
  return percent === undefined ? '' : `${percent < 0 ? '−' : '+'}${formatPercent(percent)}`
}

function metricsTable(metrics: MetricHistory[], all: MetricHistory[], { idLength }: Truncation): Block {
  return table(
    metrics,
    [
      ...nameColumns('Case', metrics, shortenIds(metrics, all, idLength)),
      { title: 'Noise', numeric: true, cell: ({ noisePercent }) => percentText(noisePercent) },
      { title: 'Detects', numeric: true, cell: ({ detectablePercent }) => percentText(detectablePercent) },
      { title: 'False alarms', numeric: true, cell: ({ falseAlarms }) => (falseAlarms ? String(falseAlarms) : '') },
      { title: 'Trend', cell: ({ values }) => sparkline(values, TREND_LENGTH) },
    ],
    all.length,
  )
}
