// What a page hands to its script, as JSON.
import type { MetricHistory } from '../../history/backtest/result.ts'
import type { Row } from '../../model/report.ts'

export interface ReportData {
  kind: 'report'
  /** A label for each base-branch run, oldest first. */
  runs: string[]
  rows: Row[]
}

export interface ChartedMetric extends MetricHistory {
  /** The runs in which it would have failed, as indexes. */
  alarmRuns: number[]
}

export interface BacktestData {
  kind: 'backtest'
  runs: string[]
  rows: ChartedMetric[]
}

export type PageData = ReportData | BacktestData
