// The backtest page's script: a table of every metric.
import { digitsToTell, formatValue } from '../../../words/numbers.ts'
import { percentText } from '../../views/figures.ts'
import type { BacktestData, ChartedMetric } from '../page-data.ts'
import { bandAround, chartFigure } from './chart.ts'
import { dataTable } from './data-table.ts'
import { sparklineNode } from './dom.ts'
import { showPage } from './page.ts'
import type { SortableColumn } from './table-header.ts'

const TREND_LENGTH = 30

const COLUMNS: SortableColumn<ChartedMetric>[] = [
  numberColumn('Noise', (entry) => entry.noisePercent, percentText),
  numberColumn('Detects', (entry) => entry.detectablePercent, percentText),
  numberColumn(
    'Alarms',
    (entry) => entry.alarmRuns.length,
    (alarms) => String(alarms || ''),
  ),
  numberColumn(
    'False alarms',
    (entry) => entry.falseAlarms,
    (alarms) => String(alarms || ''),
  ),
  { title: 'Trend', cell: (entry) => sparklineNode(entry.values, TREND_LENGTH) },
]

function backtestTable({ rows, runs }: BacktestData): HTMLElement {
  return dataTable({
    entries: rows,
    columns: COLUMNS,
    facets: [],
    details: (entry) => [historyFigure(entry, runs)],
    opensFirst: true,
  })
}

function numberColumn(
  title: string,
  sortKey: (entry: ChartedMetric) => number | undefined,
  write: (value: number | undefined) => string,
): SortableColumn<ChartedMetric> {
  return { title, numeric: true, essential: true, labelled: true, sortKey, cell: (entry) => write(sortKey(entry)) }
}

/**
 * A metric's history with its alarms. The band is the detectable change around the latest value, by which the next run
 * would be judged.
 */
function historyFigure(
  { values, unit, better, detectablePercent, alarmRuns }: ChartedMetric,
  runs: string[],
): HTMLElement {
  const latest = values.findLast((value) => value !== null)
  const alarms = values.map((value, run) => (alarmRuns.includes(run) ? value : null))
  const worse = better === 'higher' ? -1 : 1
  const limit =
    latest === undefined || detectablePercent === undefined
      ? undefined
      : latest + (worse * Math.abs(latest) * detectablePercent) / 100
  return chartFigure({
    title: 'History',
    unit,
    format: (value) => formatValue(value, unit, digitsToTell(limit, [latest], unit)),
    axis: 'Run',
    labels: runs,
    series: [
      { name: 'Value', style: 'past', values },
      ...(alarmRuns.length > 0
        ? [{ name: 'It, or the whole suite, would have failed', style: 'marked' as const, values: alarms }]
        : []),
    ],
    band:
      latest === undefined || limit === undefined
        ? undefined
        : bandAround('Noise band around the latest run', latest, limit),
  })
}

showPage(backtestTable)
