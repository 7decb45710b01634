// A trend as documents: all that changed, what a push has just confirmed, and what one merge did.
import type { Change, MachineChange, Onset, Trend } from '../../history/trend/result.ts'
import { isSuiteRow, rowKey } from '../../model/report.ts'
import { isTiming } from '../../model/units.ts'
import { count, formatPercent, formatValue } from '../../words/numbers.ts'
import {
  type Block,
  type ColumnOf,
  type Document,
  joined,
  list,
  paragraph,
  type Phrase,
  section,
  table,
  tally,
  toned,
} from '../document.ts'
import { changeText, sparkline, TONES } from './figures.ts'
import { noteBlocks, warningBlocks } from './messages.ts'
import { fullName, label, nameColumns, shortCommit, shortenIds } from './names.ts'
import type { TrendOptions, Truncation } from './options.ts'

/** The runs shown on each side of a change, and the cases whose values in them are given. */
const RUNS_SHOWN = 5
const CASES_SHOWN = 3
const FEWEST_TO_TELL = 9

/** Slowdowns that began in one run, and what is known of their cause. */
export interface News {
  changes: Change[]
  cause: 'merge' | 'push' | 'several commits' | 'no commit' | 'hardware'
  pull?: number
}

/** `truncation.openRows` limits the tables of changes, which a page that lists them itself sets to 0. */
export function trendDocument(trend: Trend, options: TrendOptions, truncation: Truncation): Document {
  const { runs, metrics, changes, machineChanges } = trend
  const [worse, better] = ['regressed', 'improved'].map((outcome) => changes.filter((each) => each.outcome === outcome))
  const found = [
    tally(worse!, 'lasting regression', 'lasting regressions'),
    tally(better!, 'lasting improvement', 'lasting improvements'),
  ]
  const isTooShort = runs.length < FEWEST_TO_TELL
  const none = isTooShort ? 'Too few runs to tell what lasts' : 'No lasting change found'
  const dates = [runs[0]?.time, runs.at(-1)?.time].map((time) => time?.slice(0, 10))
  const since: ColumnOf<Change> = { title: 'Since', prose: true, cell: (change) => onsetWords(change, trend, options) }
  const newestFirst = changes.toSorted((a, b) => b.run - a.run)
  const machines = list(machineChanges.toReversed(), truncation.mostRows, (change) =>
    machineWords(change, trend, options),
  )
  return {
    emoji: worse!.length > 0 ? '⚠️' : 'ℹ️',
    tone: worse!.length > 0 ? 'warn' : 'quiet',
    title: joined([options.name && label(options.name), found.filter(Boolean).join(', ') || none], ': '),
    subtitle: joined(
      [
        options.branch && label(options.branch),
        `${count(metrics.length, 'metric')} over ${count(runs.length, 'run')}`,
        dates.every(Boolean) && dates.join(' to '),
        tally(
          runs.filter(({ imported }) => imported),
          'imported',
        ),
        options.pageUrl && [{ kind: 'link', text: 'Trend page', url: options.pageUrl }],
      ],
      ' · ',
    ),
    blocks: [
      ...warningBlocks(trend.warnings, truncation),
      ...(truncation.openRows > 0 && changes.length > 0 ? [changeTable(newestFirst, trend, truncation, since)] : []),
      ...(truncation.openRows > 0
        ? section(tally(machineChanges, 'change of machine', 'changes of machine'), [machines])
        : []),
      ...noteBlocks(trend.notes, truncation),
    ],
    advice: [],
  }
}

/** For a push's job summary. */
export function newsDocument(trend: Trend, news: News[], options: TrendOptions, truncation: Truncation): Document {
  const overview = trendDocument(trend, options, { ...truncation, openRows: 0 })
  const blocks = news.flatMap((each) => [
    paragraph(...newsWords(each, trend, options)),
    changeTable(each.changes, trend, truncation),
  ])
  const title = news.length > 0 ? 'This run confirms a lasting slowdown' : 'Trend'
  return {
    ...overview,
    emoji: news.length > 0 ? '⚠️' : '📈',
    title: joined([options.name && label(options.name), title], ': '),
    blocks: [...blocks, ...overview.blocks],
  }
}

/** For the pull request that merged `changes`. */
export function mergeDocument(
  trend: Trend,
  changes: Change[],
  options: TrendOptions,
  truncation: Truncation,
): Document {
  const { run, runsSince } = changes[0]!
  const cases = new Set(changes.map((change) => change.case)).size
  const which = changes.some(isSuiteRow) ? 'The whole suite has' : count(cases, 'case has', 'cases have')
  const how = changes.every((change) => isSuiteRow(change) || isTiming(change.unit)) ? 'slower' : 'worse'
  return {
    emoji: '⚠️',
    tone: 'warn',
    title: joined([options.name && label(options.name), `${which} been ${how} since this was merged`], ': '),
    subtitle: joined(
      [
        joined([runWords(run, trend, options), options.branch && label(options.branch)], ' on '),
        `seen in the ${count(runsSince, 'run')} since`,
        options.pageUrl && [{ kind: 'link', text: 'Trend page', url: options.pageUrl }],
      ],
      ' · ',
    ),
    blocks: [
      changeTable(changes, trend, truncation),
      ...section('The runs before and after', [runTable(changes, trend, options, truncation)]),
    ],
    advice: [['One run on a noisy machine can miss what several show. If this was intended, there is nothing to do.']],
  }
}

function newsWords({ changes, cause, pull }: News, trend: Trend, options: TrendOptions): Phrase {
  const [first] = changes as [Change]
  const lastBefore = Math.max(...changes.map((change) => change.lastBefore))
  const firstAfter = Math.min(...changes.map((change) => change.firstAfter))
  const range = ['after ', ...runWords(lastBefore, trend, options), ' and by ', ...runWords(firstAfter, trend, options)]
  const machine = trend.machineChanges.find(({ run }) => run === first.run)
  switch (cause) {
    case 'merge':
      return [
        'It began with ',
        { kind: 'link', text: `pull request ${pull}`, url: `${options.repositoryUrl}/pull/${pull}` },
        ', which has been told.',
      ]
    case 'push':
      return ['It began with ', ...runWords(firstAfter, trend, options), ', which no pull request merged.']
    case 'no commit':
      return [
        'It began between two runs of ',
        ...runWords(firstAfter, trend, options),
        ', so the code did not cause it.',
      ]
    case 'several commits':
      return ['It began ', ...range, '. That covers several changes, so nobody is blamed.']
    case 'hardware': {
      const why = machine ? machineNames(machine) : ['as a change of hardware could cause, and none is recorded']
      return ['The whole suite moved ', ...range, ', ', ...why, '. Nobody is blamed.']
    }
  }
}

function machineWords(change: MachineChange, trend: Trend, options: TrendOptions): Phrase {
  const { changePercent, variant } = change
  const moved = `Timings became ${formatPercent(changePercent)} ${changePercent > 0 ? 'slower' : 'faster'}`
  return [
    ...joined([moved, variant && label(variant)], ' on '),
    ' at ',
    ...onsetWords(change, trend, options),
    ', ',
    ...machineNames(change),
    '.',
  ]
}

function machineNames({ from, to }: MachineChange): Phrase {
  if (from && to) return ['with the hardware, from ', ...label(from), ' to ', ...label(to)]
  return ['unevenly or with the hardware, as on another kind of machine']
}

function onsetWords({ run, lastBefore, firstAfter }: Onset, trend: Trend, options: TrendOptions): Phrase {
  const date = trend.runs[run]!.time?.slice(0, 10)
  return joined([runWords(run, trend, options), date, firstAfter - lastBefore > 1 && 'or a run near it'], ', ')
}

function runWords(run: number, { runs }: Trend, { repositoryUrl }: TrendOptions): Phrase {
  const { commit, name } = runs[run]!
  if (!commit || !repositoryUrl || !/^[\da-f]+$/.test(commit)) return label(shortCommit(commit ?? name))
  return [{ kind: 'link', text: shortCommit(commit), url: `${repositoryUrl}/commit/${commit}` }]
}

function changeTable(
  changes: Change[],
  trend: Trend,
  { mostRows, idLength }: Truncation,
  ...more: ColumnOf<Change>[]
): Block {
  const shown = changes.slice(0, mostRows)
  const valuesOf = valuesIn(trend)
  const level = (side: 'baseline' | 'current') => (change: Change) =>
    change[side] === undefined ? '' : formatValue(change[side], change.unit)
  const columns: ColumnOf<Change>[] = [
    ...nameColumns('Case', shown, shortenIds(shown, trend.metrics, idLength)),
    { title: 'Change', numeric: true, cell: (change) => [toned(TONES[change.outcome], changeText(change))] },
    { title: 'Before', numeric: true, cell: level('baseline') },
    { title: 'After', numeric: true, cell: level('current') },
    {
      title: 'Trend',
      cell: (change) =>
        sparkline(
          runsAround(change, trend).map((run) => valuesOf(change, run)),
          2 * RUNS_SHOWN,
        ),
    },
    ...more,
  ]
  return table(shown, columns, changes.length)
}

function runTable(changes: Change[], trend: Trend, options: TrendOptions, { idLength }: Truncation): Block {
  const [first] = changes as [Change]
  const timings = trend.metrics.filter(
    ({ variant, unit, informational }) => variant === first.variant && isTiming(unit) && !informational,
  )
  const shown = (isSuiteRow(first) ? timings : changes.filter((change) => !isSuiteRow(change))).slice(0, CASES_SHOWN)
  const shorten = shortenIds(shown, trend.metrics, idLength)
  const valuesOf = valuesIn(trend)
  const text = (series: (typeof shown)[number], run: number): string => {
    const value = valuesOf(series, run)
    return value === null ? '' : formatValue(value, series.unit)
  }
  const runs = runsAround(first, trend)
  return {
    kind: 'table',
    columns: [{ title: 'Run' }, { title: 'Commit' }, ...shown.map(() => ({ title: 'Value', numeric: true }))],
    rows: [
      [[], [], ...shown.map((series) => fullName(series, shorten))],
      ...runs.map((run) => [
        [run < first.run ? 'before' : 'after'],
        runWords(run, trend, options),
        ...shown.map((series) => [text(series, run)]),
      ]),
    ],
    omitted: 0,
  }
}

function runsAround({ run }: Onset, { runs }: Trend): number[] {
  return Array.from({ length: 2 * RUNS_SHOWN }, (_, i) => run - RUNS_SHOWN + i).filter((each) => runs[each])
}

function valuesIn({
  metrics,
}: Trend): (name: Pick<Change, 'case' | 'variant' | 'metric'>, run: number) => number | null {
  const byKey = new Map(metrics.map((metric) => [rowKey(metric), metric]))
  return (name, run) => {
    const metric = byKey.get(rowKey(name))
    return metric?.values[run - metric.firstRun] ?? null
  }
}
