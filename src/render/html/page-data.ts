// What a page hands to its script, as JSON.
import type { MetricHistory } from '../../history/backtest/result.ts'
import type { Since, TrendMetric } from '../../history/trend/result.ts'
import type { Charted } from '../../history/trend/since.ts'
import type { CallCost, Profile } from '../../model/profile.ts'
import type { Row } from '../../model/report.ts'

/** What a page holds compressed. */
export interface Payload {
  style: string
  script: string
  data: ReportData | BacktestData | TrendData
}

export interface ReportData {
  /** A label for each base-branch run, oldest first. */
  runs: string[]
  rows: PageRow[]
}

export interface PageRow extends Row {
  profile?: PageProfile
  /** The comment's sentence for a profile that names no cause. */
  whyNoCause?: string
}

export interface PageProfile extends Profile {
  calls: PageCall[]
}

export interface PageCall extends CallCost {
  /** The call's growth as a whole percentage of the whole case's. Absent if the profile shows no slowdown. */
  sharePercent?: number
}

export interface ChartedMetric extends MetricHistory {
  /** The runs in which the metric or its whole suite would have failed, as indexes. */
  alarmRuns: number[]
}

export interface BacktestData {
  runs: string[]
  rows: ChartedMetric[]
}

export interface PageMetric extends TrendMetric {
  /** The real values are `values` times ten to this power. */
  exponent: number
}

export interface TrendData extends Omit<Charted, 'metrics'> {
  repositoryUrl?: string
  rows: PageMetric[]
  /** What the page opens with, if the command was given `--since`. */
  since?: { asked: string; result: Since }
}
