// Finds the shifts of the whole suite in one block of runs, and tells whether the code or the machine caused each.
import { type Likeness, likenessOf, RUNS_BEFORE } from '../noise/likeness.ts'
import { speedsOf } from '../noise/panel.ts'
import type { ScaledMetric } from '../noise/scale.ts'
import { clamp, medianOf, quantileOf } from '../series.ts'
import { plainStepsOf } from './plain.ts'
import { CONFIRMING_RUNS, type Contrast, contrastsOf, type ShiftStart, type ScanInput, scanForShifts } from './scan.ts'
import { moveOf, type RunsAround, runsOnEachSide } from './sides.ts'

/** The critical value for a shift of the suite's speed: the score that the shift must exceed. */
const SUITE_CRITICAL_SCORE = 5
/** The least standard deviation of a timing, of any other metric, and of the suite's speed. */
const FLOOR = { timing: 0.005, other: 0.001, suite: 0.02 }
/**
 * The median size of the panel's contrasts at a split where nothing happened. Where the median is larger, the timings'
 * critical value is raised by the same factor.
 */
const USUAL_SIZE = 0.7
/**
 * The most that the critical value is raised while the recorded hardware stays the same, since a new machine cannot be
 * what moved the timings.
 */
const MOST_RAISED = 2
/**
 * Unevenness is the median score of the panel at a split. Above this, the timings moved by different amounts, as they
 * do on a new kind of machine.
 */
const UNEVEN = 2
/** Unevenness marks a new machine only at a split where it is the highest within this many runs. */
const PEAK_RUNS = 10
/** The largest shift of the suite that an unrecorded change of machine can explain. */
const MOST_SUITE_SHIFT_BY_MACHINE = Math.log(2)

/** The machine of each run, as a number that is equal for equal machines, and 0 where none was recorded. */
export interface Machines {
  /** The hardware that the result files name. */
  hardware: number[]
  /**
   * The processor that the action ran on. Another job may have measured the results, so a change of processor explains
   * only a shift of the whole suite.
   */
  runners: number[]
}

export interface SuiteShift extends ShiftStart {
  /** The measured move of the typical timing, on the common scale. */
  move: number
  /** What caused the shift. It is `unknown` if the timings moved alike and no hardware is recorded. */
  cause: 'code' | 'hardware' | 'unknown'
}

export function scanInputOf({ past, followsMachine, timing }: ScaledMetric): ScanInput {
  return { values: past, machine: Number(followsMachine), timing, floor: timing ? FLOOR.timing : FLOOR.other }
}

/**
 * Whether the metric counts towards the suite's speed. A timing on a linear scale does not, since its changes are not
 * ratios like those of the other timings.
 */
export function countsTowardsSuite({ timing, linearUnit }: ScaledMetric): boolean {
  return timing && linearUnit === undefined
}

/** The timings of one block of runs, taken together. */
export class SuiteScan {
  readonly likeness: Likeness
  /** At each split: the contrast of the suite's speed, and the factor that raises a single timing's critical value. */
  readonly contrasts: (Contrast | undefined)[]
  readonly criticalFactors: number[]
  readonly #timings: ScaledMetric[]
  readonly #panel: ScaledMetric[]
  readonly #machines: Machines
  readonly #speed: ScanInput
  readonly #moves = new Map<string, number[]>()
  /** The panel's median score at each split. */
  readonly #unevenness: number[]

  constructor(timings: ScaledMetric[], panel: ScaledMetric[], machines: Machines) {
    const { hardware } = machines
    this.#timings = timings
    this.#panel = panel
    this.#machines = machines
    this.likeness = likenessOf(panel, hardware)
    // The suite's speed is scanned as a series of zeros. With `machine: -1`, its residual is the offset that is added
    // to a timing's prediction: how much slower the run was as a whole.
    this.#speed = { values: hardware.map(() => 0), machine: -1, timing: true, floor: FLOOR.suite }
    this.contrasts = contrastsOf(this.#speed, this.likeness)

    const ofPanel = panel.map((metric) => contrastsOf(scanInputOf(metric), this.likeness))
    const across = (run: number, figure: 'size' | 'score'): number[] =>
      ofPanel.map((each) => each[run]?.[figure] ?? NaN)
    this.#unevenness = hardware.map((_, run) => medianOf(across(run, 'score')))
    this.criticalFactors = this.contrasts.map((speed, run) => {
      // If the suite's speed held, half of the timings may well have regressed while the rest stood still. So the
      // factor then comes from a quantile below the median.
      const hasMoved = (speed?.size ?? 0) > 1
      const factor = Math.max(1, quantileOf(across(run, 'size'), hasMoved ? 0.5 : 0.4) / USUAL_SIZE)
      return this.#isRecorded(run) && !speed?.isOtherHardware ? Math.min(factor, MOST_RAISED) : factor
    })
  }

  /**
   * How far each timing moved between two sides. It is cached, since metrics that shift together mostly have the same
   * sides.
   */
  movesOver(sides: RunsAround): number[] {
    if (this.#panel.length === 0) return []
    const key = JSON.stringify(sides)
    if (!this.#moves.has(key))
      this.#moves.set(
        key,
        this.#timings.map(({ past }) => moveOf(past, sides)),
      )
    return this.#moves.get(key)!
  }

  /** Whether the two sides have a recorded machine in common. Undefined if no machine is recorded on both. */
  sharesMachine(sides: RunsAround): boolean | undefined {
    const shared = [this.#machines.hardware, this.#machines.runners].flatMap((kinds) => {
      const kindsIn = (runs: number[]): number[] => runs.map((run) => kinds[run]!).filter(Boolean)
      const [before, after] = [kindsIn(sides.before), kindsIn(sides.after)]
      return before.length > 0 && after.length > 0 ? after.some((kind) => before.includes(kind)) : []
    })
    return shared.length > 0 ? shared.every(Boolean) : undefined
  }

  /**
   * The suite's shifts, oldest first. `ofMetrics` are the shifts of single metrics. Where enough of those explain an
   * uneven move, it is not put down to a machine.
   */
  shifts(ofMetrics: ShiftStart[]): SuiteShift[] {
    if (this.#panel.length === 0) return []
    const speeds = speedsOf(this.#panel)
    const plain = plainStepsOf(speeds.map(Math.exp)).filter(({ run }, _, all) =>
      areMovesAlike(this.movesOver(runsOnEachSide(speeds, run, all))),
    )
    const together = scanForShifts(
      this.#speed,
      this.likeness,
      { least: SUITE_CRITICAL_SCORE, at: () => SUITE_CRITICAL_SCORE },
      plain,
    )
    const measured = ({ run, earliest, latest }: ShiftStart, shift?: number): SuiteShift => {
      const sides = runsOnEachSide(speeds, run, together)
      const move = medianOf(this.movesOver(sides))
      // Without the model's `shift`, the two sides' machines must be checked here: only the model compares a run with
      // earlier runs on the same hardware.
      const isOtherMachine = shift === undefined && this.sharesMachine(sides) === false
      return { run, earliest, latest, move, cause: isOtherMachine ? 'hardware' : this.#causeOf(run, shift ?? move) }
    }
    const even = together.flatMap((found) => {
      const shift = measured(found, found.hasPassed ? found.shift : undefined)
      // The model sees only the panel, and a few of its timings can mislead it. So the measured move of all timings
      // must be at least half of the model's shift.
      return !found.hasPassed || shift.cause === 'hardware' || shift.move / found.shift > 1 / 2 ? shift : []
    })
    const uneven = peaksOf(this.#unevenness)
      .filter(
        (run) => shiftsNear(together, run).length === 0 && shiftsNear(ofMetrics, run).length < this.#panel.length / 3,
      )
      .map((run) => measured({ run, earliest: run, latest: run }))
      .filter(({ cause }) => cause !== 'code')
    return [...even, ...uneven].sort((a, b) => a.run - b.run)
  }

  #isRecorded(run: number): boolean {
    return Boolean(this.#machines.hardware[run] && this.#machines.hardware[run - 1])
  }

  #causeOf(run: number, shift: number): SuiteShift['cause'] {
    if (this.contrasts[run]?.isOtherHardware) return 'hardware'
    if (this.#isRecorded(run)) return 'code'
    const isUneven = this.#unevenness[run]! > UNEVEN && Math.abs(shift) < MOST_SUITE_SHIFT_BY_MACHINE
    return isUneven ? 'hardware' : this.#causeByRunner(run, shift)
  }

  /**
   * The cause is the code if runs on the same processor before and after show at least half of the shift. Otherwise it
   * is the hardware.
   */
  #causeByRunner(run: number, shift: number): SuiteShift['cause'] {
    const { runners } = this.#machines
    if (!runners[run] || !runners[run - 1]) return 'unknown'
    const offsets = runners.flatMap((runner, before) => {
      if (!runner || before >= run || before < run - RUNS_BEFORE) return []
      const { first, offsets: slower } = this.likeness.bands[before]!
      return runners
        .slice(run, run + CONFIRMING_RUNS)
        .flatMap((other, i) => (other === runner ? slower[run + i - first]! : []))
    })
    return medianOf(offsets) / shift > 1 / 2 ? 'code' : 'hardware'
  }
}

/** The shifts that are fewer than `CONFIRMING_RUNS` away from `run`, nearest first. */
export function shiftsNear<Shift extends ShiftStart>(shifts: Shift[], run: number): Shift[] {
  const apart = (shift: Shift): number => Math.abs(shift.run - run)
  return shifts.filter((shift) => apart(shift) < CONFIRMING_RUNS).sort((a, b) => apart(a) - apart(b))
}

/** Whether three in four timings moved the same way as the median timing, and at least a quarter as far. */
export function areMovesAlike(moves: number[]): boolean {
  return clamp(0, quantileOf(moves, 0.25), quantileOf(moves, 0.75)) / medianOf(moves) > 1 / 4
}

function peaksOf(unevenness: number[]): number[] {
  const isPeak = (value: number, run: number): boolean =>
    value > UNEVEN && unevenness.slice(Math.max(0, run - PEAK_RUNS), run + PEAK_RUNS).every((other) => other <= value)
  return [...unevenness.keys()].filter((run) => isPeak(unevenness[run]!, run))
}
