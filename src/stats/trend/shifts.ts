// Lasting shifts in a long series of runs: of single metrics, of the whole suite, and of the machine.
// docs/trend.md works through an example, and says how the constants were chosen.
import { clamp, medianOf, present, quantileOf } from '../series.ts'
import { type Likeness, likenessOf, RUNS_AHEAD, RUNS_BEFORE } from '../noise/likeness.ts'
import { choosePanel, FEWEST_IN_PANEL, membersOf } from '../noise/panel.ts'
import { CONFIRMING_RUNS, type Contrast, contrastsOf, type Located, type Scanned, scanForShifts } from './scan.ts'
import { inOwnUnit, type NoiseLeg, type ScaledMetric, toCommonScale } from '../noise/scale.ts'

/** A suite changes over the years, so its panel and scales are chosen anew for each block of this many runs. */
const BLOCK_RUNS = 200
const MARGIN_RUNS = RUNS_BEFORE + RUNS_AHEAD
/** The score that a metric needs among `metrics` gating ones. It grows with the fourth root of their number. */
const CRITICAL = { score: 4.2, metrics: 20, fewest: 10, most: 300 }
const SUITE_CRITICAL = 5
/** The least standard deviation of a timing, of any other metric, and of the suite's speed. */
const FLOOR = { timing: 0.005, other: 0.001, suite: 0.02 }
/** The median size of the panel's contrasts where nothing happened. A larger one raises the critical value as much. */
const USUAL_SIZE = 0.7
/** On the same recorded hardware it is raised no more than this: whatever moved most timings, it was no new machine. */
const MOST_RAISED = 2
/** The median score of the panel beyond which its timings moved apart, as they do on a new kind of machine. */
const UNEVEN = 2
/** What a machine can do: to the suite if it is not recorded, and to one timing beyond the suite if it is. */
const MACHINE_REACH = { suite: Math.log(2), timing: Math.log(4) }
/** With the suite's own shift put back, this share of a metric's must remain. If only the others moved, it did not. */
const OWN_SHARE = 0.25
const LEVEL_RUNS = 10

/** One metric, in its own unit, from its first run to its last. */
export interface Series {
  firstRun: number
  values: readonly (number | null)[]
  /** Equal for the metrics of one case, which are next to each other. */
  case: number
  /** 1 if a higher value is worse, -1 if it is better. */
  worse: number
  timing: boolean
}

/** For each run, numbers that are equal for equal machines, and 0 where none was recorded. */
export interface Machines {
  /** What the results themselves name. */
  hardware: number[]
  /** The processor that the action ran on. It may not have measured them, so it explains only the whole suite. */
  runners: number[]
}

type Block = NoiseLeg & { runners: number[] }

/** The first run at a new level, and the runs that could be too. */
export type Place = Pick<Located, 'run' | 'earliest' | 'latest'>

export interface MetricShift extends Place {
  /** Its place among the series. */
  metric: number
  /** The levels, in the metric's unit. Their difference leaves out what the machine did. */
  before: number
  after: number
}

export interface SuiteShift extends Place {
  /** Above 1 is slower. */
  slowdown: number
  /** `unknown`: the timings moved alike, and no hardware is recorded. */
  cause: 'code' | 'hardware' | 'unknown'
}

export interface Shifts {
  metrics: MetricShift[]
  suite: SuiteShift[]
}

/** The shifts in the series of one machine a run. `tested` is how many series there are on all machines together. */
export function findShifts(series: Series[], machines: Machines, tested: number): Shifts {
  const critical = CRITICAL.score * (clamp(tested, CRITICAL.fewest, CRITICAL.most) / CRITICAL.metrics) ** 0.25
  const { length } = machines.hardware
  const found: Shifts = { metrics: [], suite: [] }
  for (let start = 0; start < length; start += BLOCK_RUNS) {
    const [from, to] = [Math.max(0, start - MARGIN_RUNS), Math.min(length, start + BLOCK_RUNS + MARGIN_RUNS)]
    const active = [...series.keys()].filter((i) => series[i]!.firstRun < to && endOf(series[i]!) > from)
    const own = <T extends Place>(shifts: T[]): T[] =>
      shifts
        .map((each) => ({ ...each, run: from + each.run, earliest: from + each.earliest, latest: from + each.latest }))
        .filter(({ run }) => run >= start && run < start + BLOCK_RUNS)
    const { metrics, suite } = shiftsIn(blockOf(membersOf(active, series), machines, from, to), critical)
    found.metrics = found.metrics.concat(own(metrics).map((shift) => ({ ...shift, metric: active[shift.metric]! })))
    found.suite = found.suite.concat(own(suite))
  }
  return found
}

function endOf({ firstRun, values }: Series): number {
  return firstRun + values.length
}

function blockOf(series: Series[], machines: Machines, from: number, to: number): Block {
  const runners = machines.runners.slice(from, to)
  // So few timings cannot tell the suite from one case.
  const isWhole = series.filter(({ timing }) => timing).length < FEWEST_IN_PANEL && !machines.hardware.some(Boolean)
  return {
    history: runners.map((_, i) =>
      Float64Array.from(series, ({ firstRun, values }) => values[from + i - firstRun] ?? NaN),
    ),
    measurements: [],
    hardware: { history: isWhole ? runners : machines.hardware.slice(from, to), measurements: [] },
    runners,
    cases: Int32Array.from(series, (each) => each.case),
    worse: Int8Array.from(series, ({ worse }) => worse),
    timing: Uint8Array.from(series, ({ timing }) => Number(timing)),
    gating: new Uint8Array(series.length).fill(1),
  }
}

function shiftsIn(block: Block, critical: number): Shifts {
  const hardware = block.hardware.history
  const scaled = toCommonScale(block)
  const { metrics, panel: places } = choosePanel(scaled, block.cases)
  const panel = membersOf(places, metrics)
  const likeness = likenessOf(panel, hardware)
  const ofPanel = panel.map((metric) => contrastsOf(scanned(metric), likeness))
  const across = (run: number, figure: 'size' | 'score'): number[] => ofPanel.map((each) => each[run]?.[figure] ?? NaN)
  const isRecorded = (run: number): boolean => Boolean(hardware[run] && hardware[run - 1])

  // The suite's residual is the offset that a timing's prediction adds.
  const speed: Scanned = { values: hardware.map(() => 0), machine: -1, timing: true, floor: FLOOR.suite }
  const speedContrasts = contrastsOf(speed, likeness)
  const raised = hardware.map((_, run) => {
    // Where the suite's speed held, some timings stood still, and half of the others may well have regressed.
    const hasMoved = (speedContrasts[run]?.size ?? 0) > 1
    const factor = Math.max(1, quantileOf(across(run, 'size'), hasMoved ? 0.5 : 0.4) / USUAL_SIZE)
    return isRecorded(run) && !speedContrasts[run]?.isOtherHardware ? Math.min(factor, MOST_RAISED) : factor
  })
  const criticalFor = (metric: ScaledMetric) => (contrast: Contrast) => {
    const isMachine = contrast.isOtherHardware && Math.abs(contrast.shift) < MACHINE_REACH.timing
    const withSuite = metric.followsMachine ? (speedContrasts[contrast.run]?.shift ?? 0) : 0
    if (isMachine || 1 + withSuite / contrast.shift < OWN_SHARE) return Infinity
    return metric.timing && !contrast.isOtherHardware ? critical * raised[contrast.run]! : critical
  }

  const unevenness = hardware.map((_, run) => medianOf(across(run, 'score')))
  const causeOf = ({ run }: Place, shift: number): SuiteShift['cause'] => {
    if (speedContrasts[run]?.isOtherHardware) return 'hardware'
    if (isRecorded(run)) return 'code'
    const isUneven = unevenness[run]! > UNEVEN && Math.abs(shift) < MACHINE_REACH.suite
    return isUneven ? 'hardware' : causeByRunner(block.runners, likeness, run, shift)
  }
  const typicalShift = (run: number): number => medianOf(panel.map((metric) => ownShift(metric, run)))
  const together = panel.length > 0 ? scanForShifts(speed, likeness, () => SUITE_CRITICAL) : []
  const ofMetrics = metrics.flatMap((metric) =>
    withLevels(metric, scanForShifts(scanned(metric), likeness, criticalFor(metric)), block),
  )
  const apart = peaksOf(unevenness)
    .filter((run) => countNear(together, run) === 0 && countNear(ofMetrics, run) < panel.length / 3)
    .map((run) => ({ run, earliest: run, latest: run, shift: typicalShift(run) }))
    .filter((place) => causeOf(place, place.shift) !== 'code')
  return {
    metrics: ofMetrics,
    suite: [...together, ...apart].map(({ run, earliest, latest, shift }) => {
      const place = { run, earliest, latest }
      const cause = causeOf(place, shift)
      return { ...place, slowdown: Math.exp(cause === 'hardware' ? typicalShift(run) : shift), cause }
    }),
  }
}

/** The code's doing if runs on one processor show it too, and otherwise the processor's. */
function causeByRunner(runners: number[], { bands }: Likeness, run: number, shift: number): SuiteShift['cause'] {
  if (!runners[run] || !runners[run - 1]) return 'unknown'
  const offsets = runners.flatMap((runner, before) => {
    if (!runner || before >= run || before < run - RUNS_BEFORE) return []
    const { first, offsets: slower } = bands[before]!
    return runners
      .slice(run, run + CONFIRMING_RUNS)
      .flatMap((other, i) => (other === runner ? slower[run + i - first]! : []))
  })
  return medianOf(offsets) / shift > 1 / 2 ? 'code' : 'hardware'
}

function countNear(shifts: Place[], run: number): number {
  return shifts.filter((shift) => Math.abs(shift.run - run) < CONFIRMING_RUNS).length
}

function scanned({ past, followsMachine, timing }: ScaledMetric): Scanned {
  return { values: past, machine: Number(followsMachine), timing, floor: timing ? FLOOR.timing : FLOOR.other }
}

/** The change in the metric's own values, whatever the machine did. */
function ownShift({ past }: ScaledMetric, run: number): number {
  const before = present(past.slice(Math.max(0, run - RUNS_BEFORE), run)).slice(-CONFIRMING_RUNS)
  return medianOf(present(past.slice(run, run + RUNS_AHEAD)).slice(0, CONFIRMING_RUNS)) - medianOf(before)
}

function peaksOf(unevenness: number[]): number[] {
  const isPeak = (value: number, run: number): boolean =>
    value > UNEVEN && unevenness.slice(Math.max(0, run - LEVEL_RUNS), run + LEVEL_RUNS).every((other) => other <= value)
  return [...unevenness.keys()].filter((run) => isPeak(unevenness[run]!, run))
}

/** The level before is the median of the latest values, and a metric that ignores the machine has its own after too. */
function withLevels(metric: ScaledMetric, shifts: Located[], { history }: Block): MetricShift[] {
  const valuesIn = (from: number | undefined, to: number | undefined): number[] =>
    present(history.slice(from, to).map((values) => values[metric.index]!))
  return shifts.map(({ run, earliest, latest, shift }, i) => {
    const before = medianOf(valuesIn(shifts[i - 1]?.run, run).slice(-LEVEL_RUNS))
    const after = metric.followsMachine
      ? before * inOwnUnit(metric, 0, shift)
      : medianOf(valuesIn(run, shifts[i + 1]?.run).slice(0, CONFIRMING_RUNS))
    return { metric: metric.index, run, earliest, latest, before, after }
  })
}
