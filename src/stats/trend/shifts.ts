// Lasting shifts in a long series of runs: of single metrics, of the whole suite, and of the machine.
// docs/internals/trend.md works through an example, and says how the constants were chosen.
import { RUNS_AHEAD, RUNS_BEFORE } from '../noise/likeness.ts'
import { choosePanel, FEWEST_IN_PANEL, membersOf } from '../noise/panel.ts'
import { column, type NoiseLeg, type ScaledMetric, toCommonScale } from '../noise/scale.ts'
import { clamp } from '../series.ts'
import { type MachinePart, machinePartOf } from './machine-part.ts'
import { plainStepsOf } from './plain.ts'
import { type Contrast, type ShiftStart, scanForShifts } from './scan.ts'
import { medianIn, runsOnEachSide } from './sides.ts'
import { countsTowardsSuite, type Machines, shiftsNear, scanInputOf, SuiteScan, type SuiteShift } from './suite.ts'

/** A suite changes over the years, so its panel and scales are chosen anew for each block of this many runs. */
const BLOCK_RUNS = 200
const MARGIN_RUNS = RUNS_BEFORE + RUNS_AHEAD
/**
 * The critical value is `score` in a suite of `metrics` gating metrics. It grows with the fourth root of their number,
 * which is kept between `fewest` and `most`.
 */
const CRITICAL = { score: 4.2, metrics: 20, fewest: 10, most: 300 }
/**
 * A metric's shift is relative to the suite. With the suite's shift added back, this share of it must remain. Otherwise
 * the metric stood still while the other timings moved.
 */
const OWN_SHARE = 0.25

/** One metric, in its own unit, from its first run to its last. */
export interface TrendSeries {
  firstRun: number
  values: readonly (number | null)[]
  /** A number that is equal for the metrics of one case. A case's metrics are next to each other in the list. */
  case: number
  /** 1 if a higher value is worse, -1 if it is better. */
  worse: number
  timing: boolean
}

/** A stretch of runs that is searched by itself. */
export type RunBlock = NoiseLeg & { runners: number[] }

export interface MetricShift extends ShiftStart, MachinePart {
  /** The metric's index among the series. */
  metric: number
  /** The medians of the measured values on each side, in the metric's unit. */
  before: number
  after: number
}

export interface Shifts {
  metrics: MetricShift[]
  suite: SuiteShift[]
}

/**
 * Finds the shifts in series that share a machine in each run. `tested` is the number of series on all machines
 * together. `search` may be a cache, and must give what `shiftsIn` would.
 */
export function findShifts(series: TrendSeries[], machines: Machines, tested: number, search = shiftsIn): Shifts {
  const critical = CRITICAL.score * (clamp(tested, CRITICAL.fewest, CRITICAL.most) / CRITICAL.metrics) ** 0.25
  const { length } = machines.hardware
  const found: Shifts = { metrics: [], suite: [] }
  for (let start = 0; start < length; start += BLOCK_RUNS) {
    const [from, to] = [Math.max(0, start - MARGIN_RUNS), Math.min(length, start + BLOCK_RUNS + MARGIN_RUNS)]
    const active = [...series.keys()].filter((i) => series[i]!.firstRun < to && endRunOf(series[i]!) > from)
    const ofThisBlock = <T extends ShiftStart>(shifts: T[]): T[] =>
      shifts
        .map((each) => ({ ...each, run: from + each.run, earliest: from + each.earliest, latest: from + each.latest }))
        .filter(({ run }) => run >= start && run < start + BLOCK_RUNS)
    const { metrics, suite } = search(blockOf(membersOf(active, series), machines, from, to), critical)
    found.metrics = found.metrics.concat(
      ofThisBlock(metrics).map((shift) => ({ ...shift, metric: active[shift.metric]! })),
    )
    found.suite = found.suite.concat(ofThisBlock(suite))
  }
  return found
}

function endRunOf({ firstRun, values }: TrendSeries): number {
  return firstRun + values.length
}

function blockOf(series: TrendSeries[], machines: Machines, from: number, to: number): RunBlock {
  const runners = machines.runners.slice(from, to)
  const history = runners.map(() => new Float64Array(series.length).fill(NaN))
  for (const [index, { firstRun, values }] of series.entries()) {
    const end = Math.min(to, firstRun + values.length)
    for (let run = Math.max(from, firstRun); run < end; run++)
      history[run - from]![index] = values[run - firstRun] ?? NaN
  }
  // With so few timings, a shift of one case cannot be told from a shift of the suite. So the runner's processor stands
  // in for hardware that is not recorded.
  const usesRunners = series.filter(({ timing }) => timing).length < FEWEST_IN_PANEL && !machines.hardware.some(Boolean)
  return {
    history,
    measurements: [],
    hardware: { history: usesRunners ? runners : machines.hardware.slice(from, to), measurements: [] },
    runners,
    cases: Int32Array.from(series, (each) => each.case),
    worse: Int8Array.from(series, ({ worse }) => worse),
    timing: Uint8Array.from(series, ({ timing }) => Number(timing)),
    gating: new Uint8Array(series.length).fill(1),
  }
}

export function shiftsIn(block: RunBlock, critical: number): Shifts {
  const { metrics, panel } = choosePanel(toCommonScale(block), block.cases)
  const machines = { hardware: block.hardware.history, runners: block.runners }
  const suite = new SuiteScan(metrics.filter(countsTowardsSuite), membersOf(panel, metrics), machines)
  const criticalFor = (metric: ScaledMetric) => (contrast: Contrast) => {
    const withSuite = metric.followsMachine ? (suite.contrasts[contrast.run]?.shift ?? 0) : 0
    if (contrast.isOtherHardware || 1 + withSuite / contrast.shift < OWN_SHARE) return Infinity
    return metric.timing ? critical * suite.criticalFactors[contrast.run]! : critical
  }
  const found = metrics.map((metric) => {
    const values = column(block.history, metric.index)
    const shifts = scanForShifts(
      scanInputOf(metric),
      suite.likeness,
      { least: critical, at: criticalFor(metric) },
      plainStepsOf(values),
    )
    return { metric, values, shifts }
  })
  const ofSuite = suite.shifts(found.flatMap(({ shifts }) => shifts.filter(({ hasPassed }) => hasPassed)))
  return {
    metrics: found.flatMap(({ metric, values, shifts }) =>
      shifts.flatMap((shift, i) => {
        const sides = runsOnEachSide(values, shift.run, shifts)
        const part = machinePartOf(metric, shift, sides, suite, shiftsNear(ofSuite, shift.run)[0])
        if (!part) return []
        const earliest = Math.max(shift.earliest, (shifts[i - 1]?.run ?? 0) + 1)
        const latest = Math.min(shift.latest, (shifts[i + 1]?.run ?? Infinity) - 1)
        const [before, after] = [medianIn(values, sides.before), medianIn(values, sides.after)]
        return { metric: metric.index, run: shift.run, earliest, latest, before, after, ...part }
      }),
    ),
    suite: ofSuite,
  }
}
