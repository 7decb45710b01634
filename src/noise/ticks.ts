// A coarse timer repeats its values, and so looks steadier than it is: one more tick is not a regression.
import { LARGEST_TICK, TICKS, TIED_SHARE, UNSEEN_TICK } from './constants.ts'
import { medianOf } from './series.ts'

const ROUNDING = 1e-6

/**
 * For a series that often repeats itself, the smallest gap between its values; 0 if it has never gone back to an
 * earlier value, since a lasting change is no tick. Undefined for a finely measured series.
 */
export function tickOf(series: number[]): number | undefined {
  if (!series.some((value, run) => value === series[run - 1] || value === series[run - 2])) return undefined
  const values = series.filter((value) => !Number.isNaN(value))
  const distinct = Float64Array.from(new Set(values)).sort()
  if (values.length - distinct.length <= TIED_SHARE * values.length) return undefined
  const spells = values.filter((value, run) => value !== values[run - 1]).length
  if (spells === distinct.length) return 0
  return Math.min(...distinct.subarray(1).map((value, below) => value - distinct[below]!))
}

/** The usual tick of the timings that show one; 0 if none does. */
export function timerTickOf(ticks: (number | undefined)[]): number {
  return medianOf(ticks.map((tick) => tick || NaN))
}

/** The noise that ticks add, on the common scale. `timerTick` is given for timings. */
export function tickNoise(
  series: number[],
  tick: number | undefined,
  timerTick: number | undefined,
  linearUnit: number | undefined,
): number {
  if (tick === undefined) return 0
  const latest = series.findLast((value) => !Number.isNaN(value))!
  const size = tick || (timerTick && isMultiple(latest, timerTick) ? timerTick : 0)
  if (size === 0) return timerTick === undefined ? 0 : TICKS * UNSEEN_TICK
  return TICKS * Math.min(size / (linearUnit ?? latest), LARGEST_TICK)
}

function isMultiple(value: number, unit: number): boolean {
  return Math.abs(value / unit - Math.round(value / unit)) < ROUNDING
}
