// What the whole history shows that no single replay could: which alarms lasted, and each metric's noise.
import { mean } from 'simple-statistics'
import { groupBy } from '../../model/collections.ts'
import { isSuiteRow, type Report, type Row, rowKey } from '../../model/report.ts'
import { isTiming } from '../../model/units.ts'
import { medianOf } from '../../stats/series.ts'
import type { Change } from '../trend/result.ts'
import type { Alarm, MetricHistory } from './result.ts'

/** How many later runs hindsight looks at. */
const HINDSIGHT_RUNS = 3
/** What a metric can detect is taken from this many of its latest replays, which had the most history. */
const LATEST_REPLAYS = 5

type RowName = Pick<Row, 'case' | 'variant' | 'metric'>

/** One metric, status or output across a whole history. */
interface TimeSeries {
  /** The series' row in the latest replay that measured it. */
  latest: Row
  /** The value in each run. */
  values: Row['current'][]
  /** The smallest worsening that would have failed, in each replay that could tell. */
  detectable: number[]
}

interface GatingSeries extends TimeSeries {
  /** The value in each run as a number, with NaN for a gap. */
  numbers: number[]
}

/** Gathers the rows of every replay, so that the replays need not be kept. */
export class ReplayLog {
  readonly #byKey = new Map<string, TimeSeries>()
  readonly #runs: number

  constructor(runs: number) {
    this.#runs = runs
  }

  record(run: number, rows: Row[]): void {
    for (const row of rows) {
      if (row.current === undefined || row.unchecked === 'no-value') continue
      const series = this.get(row) ?? { latest: row, values: Array.from({ length: this.#runs }), detectable: [] }
      this.#byKey.set(rowKey(row), series)
      series.latest = row
      series.values[run] = row.current
      if (run === 1) series.values[0] = row.baseline
      const detectable = Math.abs((row.limit ?? NaN) / (row.expected ?? NaN) - 1) * 100
      if (Number.isFinite(detectable)) series.detectable.push(detectable)
    }
  }

  get(name: RowName): TimeSeries | undefined {
    return this.#byKey.get(rowKey(name))
  }

  /** The numeric series that can fail a check. */
  gating(): GatingSeries[] {
    return [...this.#byKey.values()]
      .filter(({ latest }) => isSearched(latest))
      .map((series) => {
        const numbers = series.values.map((value) => (typeof value === 'number' ? value : NaN))
        return { ...series, numbers }
      })
  }
}

/** Whether lasting changes are looked for in such a row's metric. */
function isSearched({ current, informational, evidence }: Row): boolean {
  return typeof current === 'number' && !informational && evidence !== 'tolerance'
}

/**
 * The alarm for a row that blocked. The alarm lasted if a lasting regression may have begun in its run, and did not
 * last if the next runs went back. Otherwise `lasted` is undefined. For a status, an output, a tolerance or a budget,
 * the next runs decide alone.
 */
export function alarmOf(row: Row, run: number, log: ReplayLog, gating: GatingSeries[], changes: Change[]): Alarm {
  const { case: id, variant, metric, changePercent, evidence, reason } = row
  const alarm = { case: id, variant, metric, changePercent, evidence, reason }
  const began = changes.filter((change) => change.lastBefore < run && run <= change.firstAfter)
  if (began.some((change) => change.outcome === 'regressed' && isAbout(change, row))) return { ...alarm, lasted: true }
  const isKept = isSuiteRow(row) ? suiteStayedSlow(variant, run, gating) : stayed(row, run, log)
  const needsChange = isSuiteRow(row) || (isSearched(row) && evidence !== 'budget')
  return { ...alarm, lasted: isKept && needsChange ? undefined : isKept }
}

/**
 * Whether a change is about a row's metric. A change of the whole suite matches each of its timings, and the reverse.
 */
function isAbout(change: Change, row: Row): boolean {
  if (!isSuiteRow(change) && !isSuiteRow(row)) return rowKey(change) === rowKey(row)
  return change.variant === row.variant && mayBeTiming(change) && mayBeTiming(row)
}

function mayBeTiming({ unit }: Pick<Row, 'unit'>): boolean {
  return !unit || isTiming(unit)
}

/** Whether the next runs are mostly nearer to the regressed value than to its baseline. */
function stayed(row: Row, run: number, log: ReplayLog): boolean | undefined {
  const values = log.get(row)?.values ?? []
  const later = values
    .slice(run + 1)
    .filter((value) => value !== undefined)
    .slice(0, HINDSIGHT_RUNS)
  if (later.length === 0) return undefined
  const { baseline, current, limit } = row
  const like = (value: Row['current']): boolean => {
    if (typeof value !== 'number' || typeof current !== 'number') return value === current
    const line = typeof baseline === 'number' ? (baseline + current) / 2 : (limit ?? current)
    return value > line === current > line
  }
  return later.filter(like).length * 2 > later.length
}

function suiteStayedSlow(variant: string | undefined, run: number, gating: GatingSeries[]): boolean | undefined {
  const shares = gating
    .filter(({ latest }) => latest.variant === variant && mayBeTiming(latest))
    .flatMap(({ numbers }) => {
      const [before, now] = [numbers[run - 1]!, numbers[run]!]
      const later = numbers.slice(run + 1, run + 1 + HINDSIGHT_RUNS).filter(Number.isFinite)
      return later.length > 0 ? [(medianOf(later) - before) / (now - before)] : []
    })
    .filter(Number.isFinite)
  return shares.length > 0 ? medianOf(shares) > 0.5 : undefined
}

export function metricHistoriesOf(gating: GatingSeries[], falseAlarms: Row[], changes: Change[]): MetricHistory[] {
  const alarms = groupBy(falseAlarms, rowKey)
  const [ofSuites, ofMetrics] = [changes.filter(isSuiteRow), groupBy(changes, rowKey)]
  const changesOf = (row: Row): Change[] => [
    ...ofSuites.filter((change) => isAbout(change, row)),
    ...(ofMetrics.get(rowKey(row)) ?? []),
  ]
  return gating
    .map(({ latest, numbers, detectable }) => ({
      ...metricNameOf(latest),
      noisePercent: noisePercentOf(numbers, changesOf(latest)),
      detectablePercent: detectable.length > 0 ? medianOf(detectable.slice(-LATEST_REPLAYS)) : undefined,
      falseAlarms: alarms.get(rowKey(latest))?.length ?? 0,
      values: numbers.map((value) => (Number.isNaN(value) ? null : value)),
    }))
    .sort((a, b) => b.noisePercent - a.noisePercent)
}

/** The slowdown that the typical timing could show, taken from the median replay among the latest few. */
export function sensitivityOf(summaries: Report['summary'][]): Pick<Report['summary'], 'detectablePercent' | 'coarse'> {
  const latest = summaries.filter(({ detectablePercent }) => detectablePercent !== undefined).slice(-LATEST_REPLAYS)
  const middle = latest.sort((a, b) => a.detectablePercent! - b.detectablePercent!)[latest.length >> 1]
  return { detectablePercent: middle?.detectablePercent, coarse: middle?.coarse }
}

function metricNameOf({
  case: id,
  variant,
  metric,
  unit,
  better,
}: Row): Pick<Row, 'case' | 'variant' | 'metric' | 'unit' | 'better'> {
  return { case: id, variant, metric, unit, better }
}

/** The mean relative change between neighbouring runs, leaving out the lasting changes. */
function noisePercentOf(numbers: number[], lasting: Change[]): number {
  const stepRuns = new Set(lasting.map(({ run }) => run))
  const measured = numbers.map((value, run) => ({ value, run })).filter(({ value }) => !Number.isNaN(value))
  const changes = measured.slice(1).flatMap(({ value, run }, i) => {
    const before = measured[i]!.value
    if (stepRuns.has(run)) return []
    return value === before ? 0 : Math.abs(value - before) / mean([Math.abs(value), Math.abs(before)])
  })
  return changes.length > 0 ? mean(changes) * 100 : 0
}
