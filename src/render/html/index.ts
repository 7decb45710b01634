// Self-contained HTML pages. GitHub stores them unzipped, so everything below the header is compressed.
// oxlint-disable import/default -- the bundler makes each script a string
import { constants, deflateSync } from 'node:zlib'
import type { Backtest } from '../../history/backtest/result.ts'
import type { Trend } from '../../history/trend/result.ts'
import { groupBy } from '../../model/collections.ts'
import { compressionLevelFor } from '../../model/compression.ts'
import { type Report, type Row, rowKey, WHOLE_SUITE } from '../../model/report.ts'
import { isTiming } from '../../model/units.ts'
import { count } from '../../words/numbers.ts'
import { type Document, list, paragraph, plainText } from '../document.ts'
import { backtestDocument } from '../views/backtest.ts'
import { hasCause, profileWords } from '../views/causes.ts'
import type { ReportOptions, TrendOptions, Truncation } from '../views/options.ts'
import { reportOverview } from '../views/report.ts'
import { runLabel, RunWords } from '../views/runs.ts'
import { trendOverview } from '../views/trend.ts'
import backtestScript from './browser/backtest-page.ts?bundled'
import flameStyle from './browser/flame/flame.css?bundled'
import pageStyle from './browser/page.css?bundled'
import profiledScript from './browser/profiled-page.ts?bundled'
import reportScript from './browser/report-page.ts?bundled'
import tableStyle from './browser/table.css?bundled'
import trendScript from './browser/trend-page.ts?bundled'
import trendStyle from './browser/trend.css?bundled'
import unpackScript from './browser/unpack.ts?bundled'
import { blockHtml, escapeHtml, phraseHtml } from './markup.ts'
import type { PageRow, Payload, TrendData } from './page-data.ts'
import { roundedRow, roundedSeries, scaledMetric } from './rounding.ts'
import { attentionFirst } from './standing.ts'

const TRUNCATION: Truncation = { openRows: 0, mostRows: 1000, cleanRows: 0, idLength: 200, foldsWarnings: true }
/** Histories and samples are most of a page's size, so only this many rows, worst first, keep them. */
const MOST_ROWS_CHARTED = 30_000
/** The page may load nothing, from anywhere. */
const CONTENT_SECURITY_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"
const TONE_SIGNS = { bad: '✖', warn: '!', good: '✔', quiet: 'i' }

/** A page with every row. */
export function renderHtml(report: Report, options: ReportOptions): string {
  const overview = reportOverview(report, options, TRUNCATION)
  if (report.rows.length > MOST_ROWS_CHARTED) {
    overview.blocks.push(
      paragraph(`To keep this page small, only the first ${count(MOST_ROWS_CHARTED, 'row')} have charts.`),
    )
  }
  const rows = attentionFirst(report.rows).map((row, i) => (i < MOST_ROWS_CHARTED ? row : withoutSeries(row)))
  const data = { runs: report.history.map(runLabel), rows: rows.map(pageRow) }
  return rows.some((row) => row.profile)
    ? pageHtml(overview, { style: tableStyle + flameStyle, script: profiledScript, data })
    : pageHtml(overview, { style: tableStyle, script: reportScript, data })
}

/** A page with every metric's history. */
export function renderBacktestHtml(backtest: Backtest, options: TrendOptions = {}): string {
  const alarms = groupBy(
    backtest.replays.flatMap(({ run, alarms }) => alarms.map((alarm) => ({ ...alarm, run }))),
    rowKey,
  )
  const rows = backtest.metrics.map((metric) => {
    const ofSuite = isTiming(metric.unit) ? alarms.get(rowKey({ ...metric, case: WHOLE_SUITE, metric: 'time' })) : []
    const runs = [...(alarms.get(rowKey(metric)) ?? []), ...(ofSuite ?? [])].map(({ run }) => run)
    return { ...metric, values: roundedSeries(metric.values, metric.unit)!, alarmRuns: [...new Set(runs)] }
  })
  const runs = new RunWords(backtest.runs).names.map((commit, run) =>
    runLabel({ commit, time: backtest.runs[run]!.time }, run),
  )
  const document = backtestDocument(backtest, options, TRUNCATION)
  return pageHtml(document, { style: tableStyle, script: backtestScript, data: { runs, rows } })
}

/** A page with what changed, and a chart of every metric. */
export function renderTrendHtml(trend: Trend, options: TrendOptions): string {
  const { runs, metrics, changes, machineChanges, hardware, machines, since } = trend
  const { names } = new RunWords(runs)
  const data: TrendData = {
    repositoryUrl: options.repositoryUrl,
    runs: runs.map((run, index) => ({ ...run, name: names[index]! })),
    changes,
    machineChanges,
    hardware,
    machines,
    since: since && { asked: options.since ?? 'then', result: since },
    rows: metrics.map(scaledMetric),
  }
  return pageHtml(trendOverview(trend, options, TRUNCATION), { style: trendStyle, script: trendScript, data })
}

function pageRow(row: Row): PageRow {
  const rounded = roundedRow(row)
  return row.profile && !hasCause(row) ? { ...rounded, whyNoCause: plainText(profileWords(row)) } : rounded
}

function withoutSeries(row: Row): Row {
  return { ...row, history: undefined, baselineSamples: undefined, currentSamples: undefined }
}

/** A page whose header is the document, and whose content the payload's script builds from the payload's data. */
function pageHtml({ tone, title, subtitle, blocks, advice }: Document, payload: Payload): string {
  const json = JSON.stringify(payload)
  // Z_FILTERED skips short matches, which in measured numbers cost more bytes than they save.
  const packed = deflateSync(json, {
    strategy: constants.Z_FILTERED,
    memLevel: constants.Z_MAX_MEMLEVEL,
    level: compressionLevelFor(json.length),
  })
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}">
<title>${escapeHtml(plainText(title))} · deltagate</title>
<style>${pageStyle}</style>
</head>
<body>
<header>
<h1><span class="mark ${tone}" aria-hidden="true">${TONE_SIGNS[tone]}</span>${phraseHtml(title)}</h1>
<p class="quiet">${phraseHtml(subtitle)}</p>
${blocks.map(blockHtml).join('\n')}
${advice.length > 0 ? blockHtml({ kind: 'fold', title: ['What to do next'], blocks: [list(advice, Infinity, (step) => step)], open: true }) : ''}
</header>
<main aria-busy="true"><noscript>The table and its charts need JavaScript.</noscript></main>
<script type="text/plain" id="packed">${packed.toString('base64')}</script>
<script>${unpackScript}</script>
</body>
</html>
`
}
