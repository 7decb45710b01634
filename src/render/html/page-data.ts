// What a page hands to its script, as JSON.
import type { MetricHistory } from '../../history/backtest/result.ts'
import type { Trend, TrendMetric, TrendRun } from '../../history/trend/result.ts'
import type { Row } from '../../model/report.ts'

export interface ReportData {
  kind: 'report'
  /** A label for each base-branch run, oldest first. */
  runs: string[]
  rows: Row[]
}

export interface ChartedMetric extends MetricHistory {
  /** The runs in which it or its whole suite would have failed, as indexes. */
  alarmRuns: number[]
}

export interface BacktestData {
  kind: 'backtest'
  runs: string[]
  rows: ChartedMetric[]
}

export interface TrendRow extends TrendMetric {
  /** What its values are multiplied by. */
  scale: number
  /** Its own and its suite's, oldest first, as indexes. */
  changes: number[]
}

export interface TrendData extends Pick<Trend, 'changes' | 'machineChanges' | 'hardware' | 'machines'> {
  kind: 'trend'
  repositoryUrl?: string
  runs: (Pick<TrendRun, 'name' | 'commit' | 'imported'> & { date?: string })[]
  rows: TrendRow[]
}

export type PageData = ReportData | BacktestData | TrendData
