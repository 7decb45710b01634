// A trend in the form that its page holds.
import type { Trend, TrendMetric } from '../../history/trend/result.ts'
import { groupBy } from '../../model/collections.ts'
import { isSuiteRow, rowKey } from '../../model/report.ts'
import { isTiming } from '../../model/units.ts'
import { runNamesOf } from '../views/backtest.ts'
import type { TrendData, TrendRow } from './page-data.ts'

/** More than a chart or its readout shows. */
const DIGITS = 4

/** The metrics that changed last come first, and those that never gate last. */
export function trendDataOf(trend: Trend, repositoryUrl: string | undefined): TrendData {
  const { changes, machineChanges, hardware, machines } = trend
  const own = groupBy(changes.keys(), (index) => rowKey(changes[index]!))
  const ofSuites = [...changes.keys()].filter((index) => isSuiteRow(changes[index]!))
  const rows = trend.metrics.map((metric): TrendRow => {
    const shared = isTiming(metric.unit) ? ofSuites.filter((index) => changes[index]!.variant === metric.variant) : []
    return {
      ...metric,
      ...compact(metric),
      changes: [...shared, ...(own.get(rowKey(metric)) ?? [])].sort((a, b) => a - b),
    }
  })
  const rank = (row: TrendRow): number =>
    row.informational ? -2 : (changes[own.get(rowKey(row))?.at(-1) ?? -1]?.run ?? -1)
  const names = runNamesOf(trend)
  return {
    kind: 'trend',
    repositoryUrl,
    runs: trend.runs.map(({ commit, time, imported }, run) => ({
      name: names[run]!,
      commit,
      date: time?.slice(0, 10),
      imported,
    })),
    rows: rows.sort((a, b) => rank(b) - rank(a)),
    changes,
    machineChanges,
    hardware,
    machines,
  }
}

/** Values are most of a page's size, so they become short whole numbers where they can. Counts stay exact. */
function compact({ values }: TrendMetric): Pick<TrendRow, 'values' | 'scale'> {
  if (values.every((value) => value === null || Number.isInteger(value))) return { values, scale: 1 }
  const least = values.reduce<number>((low, value) => (value ? Math.min(low, Math.abs(value)) : low), Infinity)
  const scale = 10 ** Math.max(-300, Math.floor(Math.log10(least)) - DIGITS + 1)
  return { scale, values: values.map((value) => (value === null ? null : Math.round(value / scale))) }
}
