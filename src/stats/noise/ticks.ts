// A coarse timer repeats its values, and so looks steadier than it is: one more tick is not a regression.
import { latestOf, medianOf, present } from '../series.ts'
import { TIED_SHARE } from './constants.ts'

/** What timers round to, in seconds. */
const TIMER_UNITS = [1e-3, 1e-6, 1e-9]
const ROUNDING = 1e-6

/** The resolution of a series, in its own unit. */
export interface Tick {
  size: number
  /** Whether its values have flipped by that much, as opposed to never having moved. */
  seen: boolean
}

/** The tick of each series that often repeats itself. */
export function ticksOf(table: number[][], timing: Uint8Array): (Tick | undefined)[] {
  const flips = table.map(smallestFlip)
  const timer = medianOf(flips.filter((flip, metric): flip is number => Boolean(flip && timing[metric])))
  return flips.map((flip, metric) => {
    if (flip) return { size: flip, seen: true }
    if (flip === undefined || !timing[metric]) return undefined
    const series = table[metric]!
    const size = [timer, ...TIMER_UNITS].find((unit) => isMultiple(series[latestOf(series)]!, unit))
    return size === undefined ? undefined : { size, seen: false }
  })
}

/**
 * The smallest gap between the values of a coarse series; 0 if it has never gone back to an earlier value, since a
 * lasting change is no tick. Undefined for a finely measured series.
 */
function smallestFlip(series: number[]): number | undefined {
  if (!repeatsSoon(series)) return undefined
  const values = present(series)
  const distinct = Float64Array.from(new Set(values)).sort()
  if (values.length - distinct.length <= TIED_SHARE * values.length) return undefined
  const spells = values.filter((value, run) => run === 0 || value !== values[run - 1]).length
  if (spells === distinct.length) return 0
  return Math.min(...distinct.subarray(1).map((value, below) => value - distinct[below]!))
}

/** A cheap sign of ties, which spares most series the sorting. */
function repeatsSoon(series: number[]): boolean {
  for (let run = 2; run < series.length; run++) {
    const value = series[run - 2]
    if (value === series[run - 1] || value === series[run] || series[run - 1] === series[run]) return true
  }
  return false
}

function isMultiple(value: number, unit: number): boolean {
  return Math.abs(value / unit - Math.round(value / unit)) < ROUNDING
}
