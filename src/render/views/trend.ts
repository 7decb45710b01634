// A trend as a document: all that changed, and how now compares with then.
import type { Change, Since, Trend } from '../../history/trend/result.ts'
import { valueAt } from '../../history/trend/since.ts'
import { rowKey } from '../../model/report.ts'
import { count } from '../../words/numbers.ts'
import {
  type Block,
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
import { bisectAdvice, sharedRange } from './bisect.ts'
import { changesTable, type TrendRunValues } from './changes.ts'
import { noteBlocks, warningBlocks } from './messages.ts'
import { label, nameColumns, shortenIds } from './names.ts'
import type { TrendOptions, Truncation } from './options.ts'
import { RunWords } from './runs.ts'
import { changesByRun, endsWords, levelText, machineWords, overallText, sinceCells } from './trend-words.ts'

/** With fewer runs, finding no lasting change says nothing. */
const FEWEST_RUNS = 9
const MOST_RANGES_ADVISED = 5

/** Slowdowns that began in one run, and what is known of their cause. */
export interface News {
  changes: Change[]
  cause: 'merge' | 'push' | 'several commits' | 'no commit' | 'hardware'
  pull?: number
}

/** The headline and the messages, for a medium that lists the changes itself. */
export function trendOverview(trend: Trend, options: TrendOptions, truncation: Truncation): Document {
  const { runs, metrics, changes } = trend
  const isWorse = changes.some(({ outcome }) => outcome === 'regressed')
  return {
    emoji: isWorse ? '⚠️' : 'ℹ️',
    tone: isWorse ? 'warn' : 'quiet',
    title: titled(options, foundText(trend)),
    subtitle: joined(
      [
        repositoryLink(options),
        options.branch && label(options.branch),
        `${count(metrics.length, 'metric')} over ${count(runs.length, 'run')}`,
        new RunWords(runs).period(),
        tally(
          runs.filter(({ imported }) => imported),
          'imported',
        ),
        pageLink(options),
      ],
      ' · ',
    ),
    blocks: [...warningBlocks(trend.warnings, truncation), ...noteBlocks(trend.notes, truncation)],
    advice: [],
  }
}

/**
 * A trend with its table of lasting changes. If `since` was asked for, that comparison comes first and is the
 * headline.
 */
export function trendDocument(trend: Trend, options: TrendOptions, truncation: Truncation): Document {
  const { changes, machineChanges, since } = trend
  const overview = trendOverview(trend, options, truncation)
  const history = historyOf(trend, options)
  const lasting = changes.length > 0 ? [changesTable(changes, history, truncation)] : []
  const machines = list(machineChanges.toReversed(), truncation.mostRows, (change) => [
    ...history.runs.onset(change),
    ': ',
    ...machineWords(change),
    '.',
  ])
  const blocks = [
    ...warningBlocks(trend.warnings, truncation),
    ...(since ? sinceBlocks(since, trend, history, truncation) : []),
    ...(since && changes.length > 0 ? section(`In the whole history: ${foundText(trend)}`, lasting) : lasting),
    ...section(tally(machineChanges, 'change of machine', 'changes of machine'), [machines]),
    ...noteBlocks(trend.notes, truncation),
  ]
  const advice = rangeAdvice(trend, history.runs)
  if (!since) return { ...overview, blocks, advice }
  const title = titled(options, ['Since ', ...label(options.since ?? 'then'), `, ${overallText(since)}`])
  return { ...overview, emoji: 'ℹ️', tone: 'quiet', title, blocks, advice }
}

/** How to find the commit of each of the newest slowdowns that began somewhere in a range of commits. */
function rangeAdvice({ changes, runs }: Trend, words: RunWords): Phrase[] {
  return [...changesByRun(changes.filter(({ outcome }) => outcome === 'regressed')).values()]
    .filter((slowdowns) => words.doubt(sharedRange(slowdowns)).length > 0)
    .map((slowdowns) => bisectAdvice(slowdowns, runs))
    .filter((step) => step.length > 0)
    .slice(0, MOST_RANGES_ADVISED)
}

export function historyOf({ runs, metrics }: Trend, { repositoryUrl }: TrendOptions): TrendRunValues {
  const byKey = new Map(metrics.map((metric) => [rowKey(metric), metric]))
  const valueOf: TrendRunValues['valueOf'] = (name, run) => {
    const metric = byKey.get(rowKey(name))
    return metric ? valueAt(metric, run) : null
  }
  return { runs: new RunWords(runs, repositoryUrl), metrics, valueOf }
}

/** A title that begins with the step's name, if it has one. */
export function titled({ name }: TrendOptions, title: Phrase | string): Phrase {
  return joined([name && label(name), title], ': ')
}

export function pageLink({ pageUrl }: TrendOptions): Phrase {
  return pageUrl ? [{ kind: 'link', text: 'Trend page', url: pageUrl }] : []
}

/** A link to the repository, so that the reader knows where the links to commits lead. */
export function repositoryLink({ repositoryUrl: url }: TrendOptions): Phrase {
  return url ? [{ kind: 'link', text: url.replace(/^\w+:\/\/(?:github\.com\/)?/, ''), url }] : []
}

function foundText({ changes, runs }: Trend): string {
  if (changes.length === 0)
    return runs.length < FEWEST_RUNS ? 'Too few runs to tell what lasts' : 'No lasting change found'
  const [worse, better] = ['regressed', 'improved'].map((outcome) => changes.filter((each) => each.outcome === outcome))
  const onsets = new Set(changes.map(({ run }) => run)).size
  const parts = [
    tally(worse!, 'lasting regression', 'lasting regressions'),
    tally(better!, 'lasting improvement', 'lasting improvements'),
    onsets < changes.length && `at ${count(onsets, 'commit')}`,
  ]
  return parts.filter(Boolean).join(', ')
}

/** The metrics that moved, largest first, and then those that only one end has. */
function sinceBlocks(since: Since, { changes }: Trend, history: TrendRunValues, truncation: Truncation): Block[] {
  const cellsOf = sinceCells(since, changes)
  const tableOf = (rows: Since['rows'], most: number): Block => {
    const shown = rows.slice(0, most).map((row) => ({ ...row, ...cellsOf(row) }))
    return table(
      shown,
      [
        ...nameColumns('Case', shown, shortenIds(shown, history.metrics, truncation.idLength)),
        { title: 'Change', numeric: true, cell: ({ tone, change }) => [toned(tone, change)] },
        { title: 'Then', numeric: true, cell: ({ baseline, unit }) => levelText(baseline, unit) },
        { title: 'Now', numeric: true, cell: ({ current, unit }) => levelText(current, unit) },
        { title: 'Lasting changes', cell: ({ lasting }) => lasting },
      ],
      rows.length,
    )
  }
  const same = since.rows.filter(({ baseline, current }) => baseline === current)
  const oneEnd = since.rows.filter(({ baseline, current }) => baseline === undefined || current === undefined)
  const others = new Set([...same, ...oneEnd])
  const moved = since.rows.filter((row) => !others.has(row))
  const sameText = tally(same, 'metric has the same value then and now.', 'metrics have the same value then and now.')
  return [
    paragraph(...endsWords(since, history.runs)),
    ...(moved.length > 0 ? [tableOf(moved, truncation.mostRows)] : []),
    ...(sameText ? [paragraph(sameText)] : []),
    ...section(tally(oneEnd, 'metric is new or removed', 'metrics are new or removed'), [
      tableOf(oneEnd, truncation.mostRows),
    ]),
  ]
}
