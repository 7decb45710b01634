// Finds what changed over a series of runs, and when. The runs after a change can confirm what the change's own run
// could not.
import { type Policy, RuleBook } from '../../compare/rules.ts'
import { changePercent, FINE_THRESHOLD, followsMachine, ROUNDING } from '../../compare/values.ts'
import { groupBy } from '../../model/collections.ts'
import { DeltagateError } from '../../model/error.ts'
import { WHOLE_SUITE } from '../../model/report.ts'
import type { Settings } from '../../model/settings.ts'
import type { Direction } from '../../model/units.ts'
import { CONFIRMING_RUNS, type ShiftStart } from '../../stats/trend/scan.ts'
import { findShifts, type MetricShift, type TrendSeries } from '../../stats/trend/shifts.ts'
import type { SuiteShift } from '../../stats/trend/suite.ts'
import { medianOf } from '../../stats/series.ts'
import { areaOf } from '../../words/metric-names.ts'
import type { NamedRun } from '../backtest/index.ts'
import type { StoredRun } from '../runs.ts'
import type { Change, MachineChange, Onset, Trend, TrendMetric } from './result.ts'
import type { Searches } from './searches.ts'
import { type LegMachines, type Stretch, TrendTable } from './table.ts'

/** One metric of one case, with what the settings say of it. */
interface TrackedMetric extends Pick<Stretch, 'item' | 'metric'> {
  stretches: Stretch[]
  case: number
  policy: Policy
  better: Direction | undefined
  timing: boolean
  isSearched: boolean
}

/** The trend of `runs`, which are oldest first and are read only once. */
export function trendOf(runs: Iterable<NamedRun | StoredRun>, settings: Settings, searches?: Searches): Trend {
  const table = new TrendTable(settings.renames)
  for (const each of runs) {
    if ('legs' in each) table.addStored(each)
    else table.add(each.name, each.run)
  }
  if (table.runs.length === 0) throw new DeltagateError('A trend needs runs, oldest first; ten or more tell most.')
  const tracked = trackedIn(table, new RuleBook(settings))
  const searched = tracked.filter(({ isSearched }) => isSearched)
  const found = Array.from(
    groupBy(searched, ({ item }) => table.legOf(item)),
    ([leg, members]) =>
      // Imported runs are searched separately. Their values may all differ from deltagate's own by a factor, which is
      // no change of the suite.
      [true, false].map((isImported) => new LegSearch(table, leg, members, isImported).find(searched.length, searches)),
  ).flat()

  const legs = [...table.legs.values()]
  const hardware = [...new Set(legs.flatMap(({ names }) => names.filter((name) => name !== undefined)))]
  const size = (change: Change): number => Math.abs(Math.log1p((change.changePercent ?? Infinity) / 100))
  return {
    deltagate: 1,
    runs: table.runs,
    changes: found.flatMap(({ changes }) => changes).sort((a, b) => a.run - b.run || size(b) - size(a)),
    machineChanges: found.flatMap(({ machineChanges }) => machineChanges).sort((a, b) => a.run - b.run),
    metrics: tracked.map((each) => charted(each, legs.indexOf(table.legOf(each.item)))),
    hardware,
    machines: legs.map(({ names }) => table.runs.map((_, run) => (names[run] ? hardware.indexOf(names[run]) : null))),
    warnings: [],
    notes: [],
  }
}

function trackedIn(table: TrendTable, rules: RuleBook): TrackedMetric[] {
  return [...table.cases.values()].flatMap((metrics, index) =>
    [...metrics.values()].flatMap((stretches) => {
      const { item, metric } = stretches.at(-1)!
      const area = areaOf(metric)
      const policy = rules.policyFor({ item, metric: metric.name, area, measured: metric })
      const better = policy.better ?? metric.better
      const isSearched = better !== undefined && (policy.gate ?? metric.gate ?? true) && metric.tolerance === undefined
      const timing = followsMachine({ metric, area })
      return policy.ignore ? [] : { item, metric, stretches, case: index, policy, better, timing, isSearched }
    }),
  )
}

/** A metric's values for the chart: all of its stretches that are in today's unit, joined. */
function charted({ item, metric, stretches, better, isSearched, timing }: TrackedMetric, machine: number): TrendMetric {
  const [first, ...later] = stretches.filter((stretch) => stretch.metric.unit === metric.unit)
  const { firstRun } = first!
  const values = later.length > 0 ? [...first!.values] : first!.values
  for (const stretch of later) {
    while (firstRun + values.length < stretch.firstRun) values.push(null)
    for (const value of stretch.values) values.push(value)
  }
  const name = { case: item.id, variant: item.variant, metric: metric.name, unit: metric.unit, better }
  return { ...name, ...(!isSearched && { informational: true }), ...(timing && { timing }), machine, firstRun, values }
}

/**
 * The search for shifts in one leg: either in its imported runs, or in the rest. It numbers only the runs that the leg
 * took part in.
 */
class LegSearch {
  readonly #table: TrendTable
  readonly #leg: LegMachines
  /** The index of each of the leg's runs among all the runs. */
  readonly #runs: number[]
  readonly #series: (TrendSeries & { tracked: TrackedMetric; stretch: Stretch })[]

  constructor(table: TrendTable, leg: LegMachines, members: TrackedMetric[], isImported: boolean) {
    const { runs } = table
    this.#table = table
    this.#leg = leg
    this.#runs = [...runs.keys()].filter(
      (run) => leg.hardware[run] !== undefined && Boolean(runs[run]!.imported) === isImported,
    )
    this.#series = members.flatMap((tracked) =>
      tracked.stretches
        .filter((stretch) => stretch.isImported === isImported && stretch.values.length > CONFIRMING_RUNS)
        .map((stretch) => {
          const { firstRun, values } = stretch
          const from = this.#runs.indexOf(firstRun)
          const within = this.#runs.slice(from, this.#runs.lastIndexOf(firstRun + values.length - 1) + 1)
          const valuesInLeg = within.length === values.length ? values : within.map((run) => values[run - firstRun]!)
          const traits = { case: tracked.case, worse: tracked.better === 'higher' ? -1 : 1, timing: tracked.timing }
          return { ...traits, firstRun: from, values: valuesInLeg, tracked, stretch }
        }),
    )
  }

  find(tested: number, searches: Searches | undefined): Pick<Trend, 'changes' | 'machineChanges'> {
    const inOrder = (kinds: number[]): number[] => this.#runs.map((run) => kinds[run]!)
    const machines = { hardware: inOrder(this.#leg.hardware), runners: inOrder(this.#leg.runners) }
    const { metrics, suite } = findShifts(this.#series, machines, tested, searches?.shiftsIn)
    const ofSuite = suite.filter(({ cause }) => cause !== 'hardware').flatMap((shift) => this.#suiteChange(shift))
    return {
      changes: [...ofSuite, ...metrics.flatMap((shift) => this.#change(shift))],
      machineChanges: suite.filter(({ cause }) => cause === 'hardware').map((shift) => this.#machineChange(shift)),
    }
  }

  #change(shift: MetricShift): Change[] {
    const { before, after, machine, mayBeHardware } = shift
    const { tracked, stretch, firstRun, values, worse } = this.#series[shift.metric]!
    const { item, metric, better, policy } = tracked
    const least = Math.max((policy.threshold ?? FINE_THRESHOLD) * Math.abs(before), policy['min-change'] ?? 0)
    const onSameMachine = after * Math.exp(-worse * machine)
    if (onSameMachine === before || Math.abs(onSameMachine - before) < least * (1 - ROUNDING)) return []
    const outcome = worse * (onSameMachine - before) > 0 ? 'regressed' : 'improved'
    // A faster machine may hide a slowdown, so a regression can measure better. But a metric that measures worse is
    // never called improved.
    if (outcome === 'improved' && worse * (after - before) >= 0) return []
    const change: Change = {
      case: item.id,
      variant: item.variant,
      metric: metric.name,
      unit: stretch.metric.unit,
      better,
      outcome,
      changePercent: changePercent(before, onSameMachine),
      ...(machine !== 0 && { machinePercent: Math.expm1(machine) * 100 }),
      baseline: before,
      current: after,
      ...this.#onset(shift),
      runsSince: values.slice(shift.run - firstRun).filter((value) => value !== null).length,
      ...(mayBeHardware && { mayBeHardware }),
    }
    return [change]
  }

  #suiteChange(shift: SuiteShift): Change[] {
    const { move, cause, run } = shift
    const thresholds = this.#series.filter(({ timing }) => timing).map(({ tracked }) => tracked.policy.threshold)
    if (Math.abs(Math.expm1(move)) < medianOf(thresholds.map((threshold) => threshold ?? FINE_THRESHOLD))) return []
    const change: Change = {
      case: WHOLE_SUITE,
      variant: this.#leg.variant,
      metric: 'time',
      better: 'lower',
      outcome: move > 0 ? 'regressed' : 'improved',
      changePercent: Math.expm1(move) * 100,
      ...this.#onset(shift),
      runsSince: this.#runs.length - run,
    }
    return [cause === 'unknown' ? { ...change, mayBeHardware: true } : change]
  }

  #machineChange(shift: SuiteShift): MachineChange {
    const { variant, names } = this.#leg
    const onset = this.#onset(shift)
    const [from, to] = [names[onset.lastBefore], names[onset.firstAfter]]
    const runsSince = this.#runs.length - shift.run
    return {
      variant,
      changePercent: Math.expm1(shift.move) * 100,
      ...onset,
      runsSince,
      ...(from !== to && { from, to }),
    }
  }

  #onset({ run, earliest, latest }: ShiftStart): Onset {
    const runs = this.#runs
    const [lastBefore, firstAfter] = [runs[Math.max(0, earliest - 1)]!, runs[Math.min(latest, runs.length - 1)]!]
    return { run: runs[run]!, commit: this.#table.runs[runs[run]!]!.commit, lastBefore, firstAfter }
  }
}
