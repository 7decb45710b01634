// The measured values on each side of a shift. The model decides whether there is a shift, and these values give the
// levels before and after it.
import { medianOf } from '../series.ts'
import { CONFIRMING_RUNS, type ShiftStart } from './scan.ts'

/**
 * The level before a shift is the median of this many values. The level after it is the median of `CONFIRMING_RUNS`.
 */
const RUNS_OF_LEVEL = 8

/** The runs on each side of a shift, oldest first. */
export interface RunsAround {
  before: number[]
  after: number[]
}

/** The nearest runs with a value on each side of `run`. A side does not reach past another of the series' `shifts`. */
export function runsOnEachSide(series: readonly number[], run: number, shifts: ShiftStart[] = []): RunsAround {
  const from = shifts.findLast((shift) => shift.run < run)?.run ?? 0
  const to = shifts.find((shift) => shift.run > run)?.run ?? series.length
  const measured = (start: number, end: number, step: number, most: number): number[] => {
    const runs: number[] = []
    for (let each = start; each !== end && runs.length < most; each += step) {
      if (!Number.isNaN(series[each])) runs.push(each)
    }
    return runs
  }
  return {
    before: measured(run - 1, from - 1, -1, RUNS_OF_LEVEL).reverse(),
    after: measured(run, to, 1, CONFIRMING_RUNS),
  }
}

/** The median of the values in `runs`; NaN if they have none. */
export function medianIn(series: readonly number[], runs: number[]): number {
  const values = runs.map((run) => series[run]!)
  return values.every(Number.isNaN) ? NaN : medianOf(values)
}

/** The level after the shift minus the level before it. */
export function moveOf(series: readonly number[], { before, after }: RunsAround): number {
  return medianIn(series, after) - medianIn(series, before)
}
