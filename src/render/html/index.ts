import type { Backtest } from '../../history/backtest/result.ts'
import { groupBy } from '../../model/collections.ts'
import { type Report, type Row, rowKey } from '../../model/report.ts'
import { count } from '../../words/numbers.ts'
import { paragraph } from '../document.ts'
import { backtestDocument, runNamesOf } from '../views/backtest.ts'
import type { Room } from '../views/options.ts'
import { reportOverview } from '../views/report.ts'
import { runLabel } from '../views/subtitle.ts'
import { pageHtml } from './page.ts'

const ROOM: Room = { openRows: 0, mostRows: 1000, cleanRows: 0, idLength: 200 }
/** Histories and samples are most of a page's size, so only this many rows, the worst, keep theirs. */
const MOST_ROWS_CHARTED = 30_000

/** One self-contained page with every row. */
export function renderHtml(report: Report): string {
  const overview = reportOverview(report, ROOM)
  if (report.rows.length > MOST_ROWS_CHARTED) {
    overview.blocks.push(
      paragraph(`To keep this page small, only the first ${count(MOST_ROWS_CHARTED, 'row')} have charts.`),
    )
  }
  const rows = findingsFirst(report.rows).map((row, i) => (i < MOST_ROWS_CHARTED ? row : withoutSeries(row)))
  return pageHtml(overview, { kind: 'report', runs: report.history.map(runLabel), rows })
}

/** One self-contained page with every metric's history. */
export function renderBacktestHtml(backtest: Backtest): string {
  const alarms = groupBy(
    backtest.replays.flatMap(({ run, alarms }) => alarms.map((alarm) => ({ ...alarm, run }))),
    rowKey,
  )
  const rows = backtest.metrics.map((metric) => ({
    ...metric,
    alarmRuns: alarms.get(rowKey(metric))?.map(({ run }) => run) ?? [],
  }))
  return pageHtml(backtestDocument(backtest, ROOM), { kind: 'backtest', runs: runNamesOf(backtest), rows })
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
