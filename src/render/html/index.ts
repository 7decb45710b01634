// One self-contained HTML page.
import type { Backtest } from '../../history/backtest/result.ts'
import type { Trend } from '../../history/trend/result.ts'
import { groupBy } from '../../model/collections.ts'
import { type Report, type Row, rowKey, WHOLE_SUITE } from '../../model/report.ts'
import { isTiming } from '../../model/units.ts'
import { count } from '../../words/numbers.ts'
import { type Document, list, paragraph, plainText } from '../document.ts'
import { backtestDocument, runNamesOf } from '../views/backtest.ts'
import { runLabel } from '../views/names.ts'
import type { ReportOptions, TrendOptions, Truncation } from '../views/options.ts'
import { reportOverview } from '../views/report.ts'
import { trendDocument } from '../views/trend.ts'
// oxlint-disable-next-line import/default -- the bundler makes it a string
import script from './browser/main.ts?bundled'
import style from './browser/page.css?bundled'
import trendStyle from './browser/trend.css?bundled'
import { blockHtml, escapeHtml, phraseHtml } from './markup.ts'
import type { PageData } from './page-data.ts'
import { trendDataOf } from './trend-data.ts'

const TRUNCATION: Truncation = { openRows: 0, mostRows: 1000, cleanRows: 0, idLength: 200, foldsWarnings: true }
/** Histories and samples are most of a page's size, so only this many rows, the worst, keep theirs. */
const MOST_ROWS_CHARTED = 30_000
/** The page may load nothing, from anywhere. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"
const MARKS = { bad: '✖', warn: '!', good: '✔', quiet: 'i' }

/** A page with every row. */
export function renderHtml(report: Report, options: ReportOptions): string {
  const overview = reportOverview(report, options, TRUNCATION)
  if (report.rows.length > MOST_ROWS_CHARTED) {
    overview.blocks.push(
      paragraph(`To keep this page small, only the first ${count(MOST_ROWS_CHARTED, 'row')} have charts.`),
    )
  }
  const rows = findingsFirst(report.rows).map((row, i) => (i < MOST_ROWS_CHARTED ? row : withoutSeries(row)))
  return pageHtml(overview, { kind: 'report', runs: report.history.map(runLabel), rows })
}

/** A page with every metric's history. */
export function renderBacktestHtml(backtest: Backtest): string {
  const alarms = groupBy(
    backtest.replays.flatMap(({ run, alarms }) => alarms.map((alarm) => ({ ...alarm, run }))),
    rowKey,
  )
  const rows = backtest.metrics.map((metric) => {
    const ofSuite = isTiming(metric.unit) ? alarms.get(rowKey({ ...metric, case: WHOLE_SUITE, metric: 'time' })) : []
    const runs = [...(alarms.get(rowKey(metric)) ?? []), ...(ofSuite ?? [])].map(({ run }) => run)
    return { ...metric, alarmRuns: [...new Set(runs)] }
  })
  const runs = runNamesOf(backtest).map((commit, run) => runLabel({ commit, time: backtest.runs[run]!.time }, run))
  return pageHtml(backtestDocument(backtest, TRUNCATION), { kind: 'backtest', runs, rows })
}

/** A page with what changed, and a chart of every metric. */
export function renderTrendHtml(trend: Trend, options: TrendOptions): string {
  return pageHtml(trendDocument(trend, options, TRUNCATION), trendDataOf(trend, options.repositoryUrl))
}

/** The rows that a slower suite explains go after the other findings, so that they bury none. */
function findingsFirst(rows: Row[]): Row[] {
  const ownFinding = (row: Row): boolean =>
    !row.partOfSuite && (row.outcome === 'regressed' || row.outcome === 'suspect')
  return rows.filter(ownFinding).concat(rows.filter((row) => !ownFinding(row)))
}

function withoutSeries(row: Row): Row {
  return { ...row, history: undefined, baselineSamples: undefined, currentSamples: undefined }
}

/** The document, and below it what the script builds from `data`. */
function pageHtml({ tone, title, subtitle, blocks, advice }: Document, data: PageData): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${escapeHtml(plainText(title))} · deltagate</title>
<style>${style}${data.kind === 'trend' ? trendStyle : ''}</style>
</head>
<body>
<header>
<h1><span class="mark ${tone}" aria-hidden="true">${MARKS[tone]}</span>${phraseHtml(title)}</h1>
<p class="quiet">${phraseHtml(subtitle)}</p>
${blocks.map(blockHtml).join('\n')}
${advice.length > 0 ? blockHtml({ kind: 'fold', title: ['What to do next'], blocks: [list(advice, Infinity, (step) => step)], open: true }) : ''}
</header>
<main><noscript>The table and its charts need JavaScript.</noscript></main>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c').replaceAll('##[', '##\\u005b')}</script>
<!-- Charts: uPlot, copyright (c) 2022 Leon Sorokin, under the MIT licence. -->
<script>${script}</script>
</body>
</html>
`
}
