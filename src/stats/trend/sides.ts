// The measured values on each side of a shift. The model decides that there is a shift; these give its levels.
import { medianOf } from '../series.ts'
import { CONFIRMING_RUNS, type Place } from './scan.ts'

/** The level before a shift is the median of this many values. The level after has the confirming ones. */
const RUNS_OF_LEVEL = 8

/** The runs on each side of a shift, oldest first. */
export interface Sides {
  before: number[]
  after: number[]
}

/** The nearest runs that have a value, on each side of `run`. They stop at the series' other `shifts`. */
export function sidesOf(series: readonly number[], run: number, shifts: Place[] = []): Sides {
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
export function levelOf(series: readonly number[], runs: number[]): number {
  const values = runs.map((run) => series[run]!)
  return values.every(Number.isNaN) ? NaN : medianOf(values)
}

/** The level after, less the level before. */
export function moveOf(series: readonly number[], { before, after }: Sides): number {
  return levelOf(series, after) - levelOf(series, before)
}
