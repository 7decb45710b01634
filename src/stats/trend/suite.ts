// What a block's timings did together: the shifts of the whole suite, and whether the code or the machine caused each.
import { type Likeness, likenessOf, RUNS_BEFORE } from '../noise/likeness.ts'
import { speedsOf } from '../noise/panel.ts'
import type { ScaledMetric } from '../noise/scale.ts'
import { clamp, medianOf, quantileOf } from '../series.ts'
import { plainStepsOf } from './plain.ts'
import { CONFIRMING_RUNS, type Contrast, contrastsOf, type Place, type Scanned, scanForShifts } from './scan.ts'
import { moveOf, type Sides, sidesOf } from './sides.ts'

/** The score that a shift of the suite's speed needs. */
const CRITICAL = 5
/** The least standard deviation of a timing, of any other metric, and of the suite's speed. */
const FLOOR = { timing: 0.005, other: 0.001, suite: 0.02 }
/** The median size of the panel's contrasts where nothing happened. A larger one raises the critical value as much. */
const USUAL_SIZE = 0.7
/** On the same recorded hardware it is raised no more than this: whatever moved most timings, it was no new machine. */
const MOST_RAISED = 2
/** The median score of the panel beyond which its timings moved apart, as they do on a new kind of machine. */
const UNEVEN = 2
/** Unevenness marks a new machine only at its highest within this many runs. */
const PEAK_RUNS = 10
/** What a machine that is not recorded can do to the suite. */
const MACHINE_REACH = Math.log(2)

/** For each run, numbers that are equal for equal machines, and 0 where none was recorded. */
export interface Machines {
  /** What the results themselves name. */
  hardware: number[]
  /** The processor that the action ran on. It may not have measured them, so it explains only the whole suite. */
  runners: number[]
}

export interface SuiteShift extends Place {
  /** The measured move of the typical timing, on the common scale. */
  move: number
  /** `unknown`: the timings moved alike, and no hardware is recorded. */
  cause: 'code' | 'hardware' | 'unknown'
}

export function scanned({ past, followsMachine, timing }: ScaledMetric): Scanned {
  return { values: past, machine: Number(followsMachine), timing, floor: timing ? FLOOR.timing : FLOOR.other }
}

/** A timing on a linear scale has no ratio to set beside the others'. */
export function isOfSuite({ timing, linearUnit }: ScaledMetric): boolean {
  return timing && linearUnit === undefined
}

export class Suite {
  readonly likeness: Likeness
  /** At each split, the contrast of the suite's speed, and the factor on a timing's critical value. */
  readonly contrasts: (Contrast | undefined)[]
  readonly raised: number[]
  readonly #timings: ScaledMetric[]
  readonly #panel: ScaledMetric[]
  readonly #machines: Machines
  readonly #speed: Scanned
  readonly #moves = new Map<string, number[]>()
  /** The panel's median score at each split. */
  readonly #unevenness: number[]

  constructor(timings: ScaledMetric[], panel: ScaledMetric[], machines: Machines) {
    const { hardware } = machines
    this.#timings = timings
    this.#panel = panel
    this.#machines = machines
    this.likeness = likenessOf(panel, hardware)
    // The suite's residual is the offset that a timing's prediction adds.
    this.#speed = { values: hardware.map(() => 0), machine: -1, timing: true, floor: FLOOR.suite }
    this.contrasts = contrastsOf(this.#speed, this.likeness)

    const ofPanel = panel.map((metric) => contrastsOf(scanned(metric), this.likeness))
    const across = (run: number, figure: 'size' | 'score'): number[] =>
      ofPanel.map((each) => each[run]?.[figure] ?? NaN)
    this.#unevenness = hardware.map((_, run) => medianOf(across(run, 'score')))
    this.raised = this.contrasts.map((speed, run) => {
      // Where the suite's speed held, some timings stood still, and half of the others may well have regressed.
      const hasMoved = (speed?.size ?? 0) > 1
      const factor = Math.max(1, quantileOf(across(run, 'size'), hasMoved ? 0.5 : 0.4) / USUAL_SIZE)
      return this.#isRecorded(run) && !speed?.isOtherHardware ? Math.min(factor, MOST_RAISED) : factor
    })
  }

  /** How far each timing moved between two sides. Metrics that shift together mostly ask for the same sides. */
  movesOver(sides: Sides): number[] {
    if (this.#panel.length === 0) return []
    const key = JSON.stringify(sides)
    if (!this.#moves.has(key))
      this.#moves.set(
        key,
        this.#timings.map(({ past }) => moveOf(past, sides)),
      )
    return this.#moves.get(key)!
  }

  /** Whether some recorded machine measured on both sides. Undefined if none is recorded. */
  sharesMachine(sides: Sides): boolean | undefined {
    const shared = [this.#machines.hardware, this.#machines.runners].flatMap((kinds) => {
      const kindsIn = (runs: number[]): number[] => runs.map((run) => kinds[run]!).filter(Boolean)
      const [before, after] = [kindsIn(sides.before), kindsIn(sides.after)]
      return before.length > 0 && after.length > 0 ? after.some((kind) => before.includes(kind)) : []
    })
    return shared.length > 0 ? shared.every(Boolean) : undefined
  }

  /** Oldest first. `ofMetrics` are the single metrics' shifts: where they explain an uneven move, no machine did. */
  shifts(ofMetrics: Place[]): SuiteShift[] {
    if (this.#panel.length === 0) return []
    const speeds = speedsOf(this.#panel)
    const plain = plainStepsOf(speeds.map(Math.exp)).filter(({ run }, _, all) =>
      movedTogether(this.movesOver(sidesOf(speeds, run, all))),
    )
    const together = scanForShifts(this.#speed, this.likeness, { least: CRITICAL, at: () => CRITICAL }, plain)
    const measured = ({ run, earliest, latest }: Place, shift?: number): SuiteShift => {
      const sides = sidesOf(speeds, run, together)
      const move = medianOf(this.movesOver(sides))
      // Only the model compares a run with earlier ones on its own hardware.
      const isOtherMachine = shift === undefined && this.sharesMachine(sides) === false
      return { run, earliest, latest, move, cause: isOtherMachine ? 'hardware' : this.#causeOf(run, shift ?? move) }
    }
    const even = together.flatMap((found) => {
      const shift = measured(found, found.hasPassed ? found.shift : undefined)
      // The model sees only the panel, and may be carried off by a few of its timings.
      return !found.hasPassed || shift.cause === 'hardware' || shift.move / found.shift > 1 / 2 ? shift : []
    })
    const uneven = peaksOf(this.#unevenness)
      .filter((run) => near(together, run).length === 0 && near(ofMetrics, run).length < this.#panel.length / 3)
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
    const isUneven = this.#unevenness[run]! > UNEVEN && Math.abs(shift) < MACHINE_REACH
    return isUneven ? 'hardware' : this.#causeByRunner(run, shift)
  }

  /** The code's doing if runs on one processor show it too, and otherwise the processor's. */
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

/** The shifts that share some of their confirming runs with one at `run`, nearest first. */
export function near<Shift extends Place>(shifts: Shift[], run: number): Shift[] {
  const apart = (shift: Shift): number => Math.abs(shift.run - run)
  return shifts.filter((shift) => apart(shift) < CONFIRMING_RUNS).sort((a, b) => apart(a) - apart(b))
}

/** Whether three in four timings went at least a quarter as far as the typical one. */
export function movedTogether(moves: number[]): boolean {
  return clamp(0, quantileOf(moves, 0.25), quantileOf(moves, 0.75)) / medianOf(moves) > 1 / 4
}

function peaksOf(unevenness: number[]): number[] {
  const isPeak = (value: number, run: number): boolean =>
    value > UNEVEN && unevenness.slice(Math.max(0, run - PEAK_RUNS), run + PEAK_RUNS).every((other) => other <= value)
  return [...unevenness.keys()].filter((run) => isPeak(unevenness[run]!, run))
}
