// Compares two ends of a history: the runs at an earlier commit or date, and the latest runs. The trend page's script
// uses this too, so it imports no schema.
import { groupBy } from '../../model/collections.ts'
import { DeltagateError } from '../../model/error.ts'
import { momentOf } from '../../model/time.ts'
import { medianOf } from '../../stats/series.ts'
import { count, formatPercent } from '../../words/numbers.ts'
import type { Change, Onset, Since, SinceRow, Trend, TrendMetric, TrendRun } from './result.ts'

/**
 * An end holds at most this many of a metric's runs. They are taken from the last `REACH` runs of the history at that
 * point.
 */
export const END_RUNS = 5
const REACH = 20
/** The shortest abbreviation of a commit id that git accepts. */
const SHORTEST_ABBREVIATION = 4
const DATE = /^\d{4}-\d\d-\d\d(?:$|[T ])/

export type Charted = Pick<Trend, 'runs' | 'metrics' | 'changes' | 'machineChanges' | 'hardware' | 'machines'>

type Name = Pick<Change, 'case' | 'variant' | 'metric'>

/** The runs that one metric's row rests on, oldest first. */
interface Ends {
  metric: TrendMetric
  before: number[]
  after: number[]
}

/** The trend with `since`, and with warnings of what else differs between its ends. */
export function withSince(trend: Trend, then: number, asked: string): Trend {
  const { since, warnings } = compareSince(trend, then, asked)
  return { ...trend, since, warnings: [...warnings, ...trend.warnings] }
}

/**
 * Finds the index of the run that `asked` names: the last run of a commit, which may be abbreviated, the last run on or
 * before a date, or the run of that name. `otherwise` is tried if `asked` is none of these.
 */
export function findRun(runs: TrendRun[], asked: string, otherwise?: () => number | undefined): number {
  const run = DATE.test(asked) ? runByDate(runs, asked) : (runByCommit(runs, asked) ?? otherwise?.())
  if (run === undefined) {
    const example = runs.find(({ commit }) => commit)?.commit?.slice(0, 7) ?? runs[0]!.name
    const cure = `Give the commit of a run, such as ${example}, or a date as YYYY-MM-DD.`
    throw new DeltagateError(`No run is of ${JSON.stringify(asked)}. ${cure}`)
  }
  if (run < runs.length - 1) return run
  throw new DeltagateError(
    `No run is later than ${asked}, so there is nothing to compare. Give an earlier commit or date.`,
  )
}

function runByDate(runs: TrendRun[], asked: string): number {
  const moment = momentOf(asked)
  if (Number.isNaN(moment)) throw new DeltagateError(`${JSON.stringify(asked)} is no date. Write it as YYYY-MM-DD.`)
  const first = runs.find(({ time }) => time)?.time
  if (!first) throw new DeltagateError('The runs have no dates. Give a commit instead.')
  // A day without a time is compared with the day that a run is shown with, whatever its zone.
  const isDay = asked.length === 10
  const run = runs.findLastIndex(({ time }) => time && (isDay ? time.slice(0, 10) <= asked : momentOf(time) <= moment))
  if (run >= 0) return run
  throw new DeltagateError(`No run is as old as ${asked}. Give ${first.slice(0, 10)}, the day of the first, or later.`)
}

function runByCommit(runs: TrendRun[], asked: string): number | undefined {
  const exact = runs.findLastIndex(({ commit, name }) => commit === asked || name === asked)
  if (exact >= 0) return exact
  const id = asked.toLowerCase()
  const isAsked = ({ commit = '' }: TrendRun): boolean => isSameCommit(commit, id)
  const commits = new Set(runs.filter(isAsked).map(({ commit }) => commit))
  if (commits.size < 2) return commits.size > 0 ? runs.findLastIndex(isAsked) : undefined
  throw new DeltagateError(`${commits.size} commits begin with ${asked}. Give more of the id.`)
}

/** Whether two ids name one commit. Either id may be abbreviated. */
export function isSameCommit(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a]
  return short.length >= SHORTEST_ABBREVIATION && /^[\da-f]+$/.test(long) && long.startsWith(short)
}

/**
 * Compares the runs up to `then`, an index in `runs`, with the latest runs after it. The rows that gate and moved most
 * come first. `asked` is the user's name for that run, which the warnings repeat.
 */
export function compareSince(history: Charted, then: number, asked: string): { since: Since; warnings: string[] } {
  const ends = endsByMetric(history, then)
  const rows = ends.map(({ metric, before, after }) => ({ metric, row: sinceRowOf(metric, before, after) }))
  const size = ({ baseline, current }: SinceRow): number => {
    if (baseline === undefined || current === undefined) return -1
    return baseline === current ? 0 : Math.abs(current - baseline) / Math.min(Math.abs(baseline), Math.abs(current))
  }
  const informationalLast = ({ metric }: (typeof rows)[number]): number => Number(metric.informational ?? false)
  rows.sort((a, b) => informationalLast(a) - informationalLast(b) || size(b.row) - size(a.row) || 0)

  const timings = rows.filter(({ metric, row }) => metric.timing && row.better && row.baseline! > 0 && row.current! > 0)
  const gating = timings.filter(({ metric }) => !metric.informational)
  const logs = (gating.length > 0 ? gating : timings).map(
    ({ row }) => Math.log(row.current! / row.baseline!) * (row.better === 'higher' ? -1 : 1),
  )
  const mean = logs.reduce((sum, log) => sum + log, 0) / logs.length
  const runsOf = (end: 'before' | 'after'): number[] =>
    [...new Set(ends.flatMap((each) => each[end]))].sort((a, b) => a - b)
  const since: Since = {
    changePercent: logs.length > 0 ? Math.expm1(mean) * 100 : undefined,
    baselineRuns: runsOf('before'),
    currentRuns: runsOf('after'),
    rows: rows.map(({ row }) => row),
  }
  return { since, warnings: sinceWarningsOf(history, ends, then).map((text) => `Since ${asked}, ${text}`) }
}

/**
 * The runs at both ends of each metric. An end never reaches back over a listed change, or from deltagate's own runs
 * into imported runs.
 */
function endsByMetric(history: Charted, then: number): Ends[] {
  const { runs, metrics, machines, machineChanges } = history
  const [changesOf, removed] = [changesByMetric(history.changes), removedAmong(metrics)]
  return metrics.flatMap((metric): Ends[] => {
    const { own, ofSuite } = changesOf(metric)
    const ofMachine = machineChanges.filter(({ variant }) => metric.timing && variant === metric.variant)
    const steps: Onset[] = [...own, ...ofSuite, ...ofMachine]
    const end = (first: number, last: number): number[] => {
      const measured = Array.from({ length: REACH }, (_, i) => last - REACH + 1 + i).filter(
        (run) => run >= first && valueAt(metric, run) !== null,
      )
      const latest = measured.at(-1)!
      const starts = steps.map(({ run, firstAfter }) => (firstAfter <= latest ? firstAfter : run <= latest ? run : 0))
      const start = Math.max(0, ...starts)
      return measured.filter((run) => run >= start && runs[run]!.imported === runs[latest]!.imported).slice(-END_RUNS)
    }
    const isRemoved = removed.has(metric)
    const before = isRemoved && lastRunOf(metric) < then ? [] : end(0, then)
    const after = isRemoved ? [] : end(then + 1, runs.length - 1)
    if (before.length + after.length === 0) return []
    const ends = { metric, before, after }
    return [metric.timing ? onOneMachine(ends, machines[metric.machine]!) : ends]
  })
}

/** Narrows both ends to the kind of machine that they share most. Ends with no kind in common stay as they are. */
function onOneMachine(ends: Ends, kinds: (number | null)[]): Ends {
  const on = (kind: number | null | undefined, runs: number[]): number[] => runs.filter((run) => kinds[run] === kind)
  const shared = ({ before, after }: Ends): number => before.length * after.length
  const [best] = ends.after
    .toReversed()
    .map((run) => ({ ...ends, before: on(kinds[run], ends.before), after: on(kinds[run], ends.after) }))
    .sort((a, b) => shared(b) - shared(a))
  return best && shared(best) > 0 ? best : ends
}

function sinceRowOf(metric: TrendMetric, before: number[], after: number[]): SinceRow {
  const [baseline, current] = [before, after].map((runs) =>
    runs.length > 0 ? medianOf(runs.map((run) => valueAt(metric, run)!)) : undefined,
  )
  const percent = ((current! - baseline!) / Math.abs(baseline!)) * 100
  const changePercent = current === baseline ? 0 : Number.isFinite(percent) ? percent : undefined
  const { case: id, variant, unit, better } = metric
  return { case: id, variant, metric: metric.metric, unit, better, baseline, current, changePercent }
}

/** Warnings of what may have moved the figures, apart from the code. */
function sinceWarningsOf(history: Charted, ends: Ends[], then: number): string[] {
  const { runs, hardware, machines, changes, machineChanges } = history
  const compared = ends.filter(({ before, after }) => before.length > 0 && after.length > 0)
  const warnings: string[] = []
  if (compared.some(({ before, after }) => runs[before[0]!]!.imported !== runs[after[0]!]!.imported))
    warnings.push(
      'our own values have replaced imported ones. Another tool may sum up a run differently, which shifts every figure.',
    )

  const moves = compared.flatMap(({ metric, before, after }) => {
    const [from, to] = [before, after].map((end) =>
      [...new Set(end.flatMap((run) => hardware[machines[metric.machine]![run] ?? -1] ?? []))].sort().join(' and '),
    )
    return metric.timing && from && to && from !== to ? [`${from} then, and on ${to} now`] : []
  })
  for (const [move, { length }] of groupBy(moves, (each) => each))
    warnings.push(`the hardware has changed: ${count(length, 'timing')} ran on ${move}.`)

  const unrecorded = [
    ...machineChanges.filter(({ from, to }) => !(from && to)),
    ...changes.filter((change) => isOfSuite(change) && change.mayBeHardware),
  ].filter(({ run }) => run > then)
  if (unrecorded.length > 0) {
    const sizes = unrecorded.map(({ changePercent = 0 }) => Math.abs(changePercent))
    const how = `${sizes.length > 1 ? `${sizes.length} times, by up to` : 'once, by'} ${formatPercent(Math.max(...sizes))}`
    warnings.push(`the hardware may have changed: most timings moved together ${how}.`)
  }
  return warnings
}

/**
 * Whether a change is of the whole suite. It repeats `isSuiteRow`, whose module imports schemas. A real case may be
 * called `*` too, but its change has a `baseline`.
 */
export function isOfSuite(change: Change): boolean {
  return change.case === '*' && change.baseline === undefined
}

/**
 * Makes a function that finds a metric's own changes and, for a timing, the changes of its whole suite. Both lists are
 * oldest first.
 */
export function changesByMetric(
  changes: Change[],
): (metric: Name & Pick<TrendMetric, 'timing'>) => { own: Change[]; ofSuite: Change[] } {
  const keyOf = (name: Name): string => JSON.stringify([name.case, name.variant, name.metric])
  const own = groupBy(
    changes.filter((change) => !isOfSuite(change)),
    keyOf,
  )
  const ofSuites = groupBy(changes.filter(isOfSuite), ({ variant }) => variant)
  return (metric) => ({
    own: own.get(keyOf(metric)) ?? [],
    ofSuite: (metric.timing && ofSuites.get(metric.variant)) || [],
  })
}

/**
 * The metrics that are no longer measured. A metric that sometimes skips runs counts as removed only once it has
 * skipped more runs in a row than ever before.
 */
export function removedAmong<Metric extends TrendMetric>(metrics: Metric[]): Set<Metric> {
  const latest = metrics.reduce((run, metric) => Math.max(run, lastRunOf(metric)), 0)
  const longestGap = ({ values }: Metric): number => {
    let gap = 0
    return values.reduce<number>((longest, value) => Math.max(longest, (gap = value === null ? gap + 1 : 0)), 0)
  }
  return new Set(metrics.filter((metric) => latest - lastRunOf(metric) > Math.min(REACH - 1, longestGap(metric))))
}

export function lastRunOf({ firstRun, values }: TrendMetric): number {
  return firstRun + values.length - 1
}

export function valueAt({ values, firstRun }: TrendMetric, run: number): number | null {
  return values[run - firstRun] ?? null
}
