// Newly confirmed slowdowns of a branch, for the job summary of a push and for the pull request that merged them.
import type { Change, Trend } from '../../history/trend/result.ts'
import { isSuiteRow } from '../../model/report.ts'
import { isTiming } from '../../model/units.ts'
import { count } from '../../words/numbers.ts'
import { type Block, type Document, joined, paragraph, type Phrase, section } from '../document.ts'
import { bisectAdvice, sharedRange } from './bisect.ts'
import { oneRunBlocks, runsAround, type TrendRunValues } from './changes.ts'
import { fullName, label, shortenIds } from './names.ts'
import type { TrendOptions, Truncation } from './options.ts'
import type { RunWords } from './runs.ts'
import { levelText, machineNames } from './trend-words.ts'
import { type News, pageLink, historyOf, titled, trendOverview } from './trend.ts'

/** The most cases in the table of runs around a merge. */
const CASES_SHOWN = 3

/** For a push's job summary. */
export function newsDocument(trend: Trend, news: News[], options: TrendOptions, truncation: Truncation): Document {
  // A job summary is read in its repository, so it need not name that.
  const overview = trendOverview(trend, { ...options, repositoryUrl: undefined }, truncation)
  const history = historyOf(trend, options)
  const blocks = news.flatMap((each) => {
    const bisect = each.cause === 'several commits' ? bisectAdvice(each.changes, trend.runs) : []
    return [
      paragraph(...newsWords(each, trend, history.runs, options)),
      ...oneRunBlocks(each.changes, history, truncation),
      ...(bisect.length > 0 ? [paragraph(...bisect)] : []),
    ]
  })
  return {
    ...overview,
    emoji: news.length > 0 ? '⚠️' : '📈',
    title: titled(options, news.length > 0 ? 'This run confirms a lasting slowdown' : 'Trend'),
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
  const history = historyOf(trend, options)
  const { run, runsSince } = changes[0]!
  const cases = new Set(changes.map((change) => change.case)).size
  const which = changes.some(isSuiteRow) ? 'The whole suite has' : count(cases, 'case has', 'cases have')
  const how = changes.every((change) => isSuiteRow(change) || isTiming(change.unit)) ? 'slower' : 'worse'
  const began = joined([history.runs.name(run), options.branch && label(options.branch)], ' on ')
  const doubt = history.runs.doubt(sharedRange(changes))
  return {
    emoji: '⚠️',
    tone: 'warn',
    title: titled(options, `${which} been ${how} since this was merged`),
    subtitle: joined(
      [joined([began, doubt], ', '), `seen in the ${count(runsSince, 'run')} since`, pageLink(options)],
      ' · ',
    ),
    blocks: [
      ...oneRunBlocks(changes, history, truncation),
      ...section('The runs before and after', [runTable(changes, trend, history, truncation)]),
    ],
    advice: [
      doubt.length > 0 ? bisectAdvice(changes, trend.runs) : [],
      ['One run on a noisy machine can miss what several show. If this was intended, there is nothing to do.'],
    ].filter((step) => step.length > 0),
  }
}

function newsWords({ changes, cause, pull }: News, trend: Trend, runs: RunWords, options: TrendOptions): Phrase {
  const { lastBefore, firstAfter } = sharedRange(changes)
  const range = runs.range(lastBefore, firstAfter)
  switch (cause) {
    case 'merge':
      return [
        'It began with ',
        { kind: 'link', text: `pull request ${pull}`, url: `${options.repositoryUrl}/pull/${pull}` },
        ', which now has a comment about it.',
      ]
    case 'push':
      return ['It began with ', ...runs.name(firstAfter), ', which no pull request merged.']
    case 'no commit':
      return ['It began between two runs of ', ...runs.name(firstAfter), ', so the code did not cause it.']
    case 'several commits':
      return ['It began in ', ...range, '. That covers several changes, so nobody is blamed.']
    case 'hardware': {
      const machine = trend.machineChanges.find(({ run }) => run === changes[0]!.run)
      const why = machine ? machineNames(machine) : ['as a change of hardware could cause, and none is recorded']
      const what = changes.some(isSuiteRow) ? 'The whole suite moved in ' : 'Timings moved in '
      return [what, ...range, ', ', ...why, '. Nobody is blamed.']
    }
  }
}

/** The values in the runs before and after a merge. If only the whole suite changed, a few of its timings are shown. */
function runTable(changes: Change[], trend: Trend, history: TrendRunValues, { idLength }: Truncation): Block {
  const [first] = changes as [Change]
  const own = changes.filter((change) => !isSuiteRow(change))
  const timings = trend.metrics.filter(
    ({ variant, timing, informational }) => variant === first.variant && timing && !informational,
  )
  const shown = (own.length > 0 ? own : timings).slice(0, CASES_SHOWN)
  const shorten = shortenIds(shown, trend.metrics, idLength)
  return {
    kind: 'table',
    columns: [{ title: 'Run' }, { title: 'Commit' }, ...shown.map(() => ({ title: 'Value', numeric: true }))],
    rows: [
      [[], [], ...shown.map((series) => fullName(series, shorten))],
      ...runsAround(first, history).map((run) => [
        [run < first.run ? 'before' : 'after'],
        history.runs.name(run),
        ...shown.map((series) => [levelText(history.valueOf(series, run) ?? undefined, series.unit)]),
      ]),
    ],
    omitted: 0,
  }
}
