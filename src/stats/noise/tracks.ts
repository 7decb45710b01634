// Puts every metric on one scale, on which higher is worse and 0.01 is about 1%.
import { clamp, countOf, jitterOf, latestOf, medianOf, minus, present } from '../series.ts'
import { FEWEST_VALUES, STEADIER, TICK_NOISE } from './constants.ts'
import { type Tick, ticksOf } from './ticks.ts'
import type { NoiseLeg } from './types.ts'

/** Logarithms distort a series whose values are this few ticks. */
const FEW_TICKS = 8

/** One metric's values on the common scale. */
export interface Track {
  /** Its place in the leg's tables. */
  metric: number
  worse: number
  timing: boolean
  gating: boolean
  /** Whether a run's overall speed says what to expect of it. */
  followsMachine: boolean
  /** What 1 is in its own unit, when the scale is linear and not logarithmic. */
  linearUnit: number | undefined
  /** One value for each base-branch run, and for each measurement. */
  past: number[]
  now: number[]
  /** For each measurement, the change that its reference accounts for. */
  referenceExcuse: number[] | undefined
  /** For each measurement, the reference that was taken out of `now`, if it is judged as a ratio. */
  divisor: number[] | undefined
  /** The smallest change that it can show; 0 if it is finely measured. */
  tick: number
  /** Noise that its residuals do not show: a coarse timer, or a level that is still new. */
  hiddenNoise: number
  /** The base-branch run that stands far from all the others; -1 if none does. */
  outlier: number
}

/** The metrics that have enough history to learn from. One that was always zero has no scale, and is left out. */
export function tracksOf(leg: NoiseLeg): Track[] {
  const table = Array.from(leg.worse, (_, metric) => column(leg.history, metric))
  const ticks = ticksOf(table, leg.timing)
  const tracks: Track[] = []
  table.forEach((past, metric) => {
    if (countOf(past) >= FEWEST_VALUES && past.some(Boolean)) tracks.push(trackOf(leg, metric, past, ticks[metric]))
  })
  return tracks
}

function trackOf(leg: NoiseLeg, metric: number, past: number[], tick: Tick | undefined): Track {
  const timing = leg.timing[metric] === 1
  const latest = past[latestOf(past)]!
  const linear = past.some((value) => value <= 0) || (tick !== undefined && latest < FEW_TICKS * tick.size)
  const linearUnit = linear ? Math.max(...present(past).map(Math.abs)) : undefined
  const tickSize = tick ? tick.size / (linearUnit ?? latest) : 0
  const track: Track = {
    metric,
    worse: leg.worse[metric]!,
    timing,
    gating: leg.gating[metric] === 1,
    followsMachine: timing && !linear,
    linearUnit,
    past,
    now: column(leg.measurements, metric),
    referenceExcuse: undefined,
    divisor: undefined,
    tick: tickSize,
    hiddenNoise: tick?.seen ? TICK_NOISE * tickSize : 0,
    outlier: -1,
  }
  rescale(track, track.past)
  rescale(track, track.now)
  if (leg.references && track.followsMachine) useReference(track, leg.references)
  return track
}

/** A point on the common scale, in the metric's own unit in the given measurement. */
export function inOwnUnit({ worse, linearUnit, divisor }: Track, measurement: number, point: number): number {
  const value =
    linearUnit === undefined ? Math.exp(worse * (point + (divisor?.[measurement] ?? 0))) : worse * point * linearUnit
  return clamp(value, -Number.MAX_VALUE, Number.MAX_VALUE)
}

function column(table: Float64Array[], metric: number): number[] {
  const values = table.map(() => NaN)
  for (let run = 0; run < table.length; run++) values[run] = table[run]![metric]!
  return values
}

/** In place. */
function rescale({ worse, linearUnit }: Track, values: number[]): number[] {
  for (let run = 0; run < values.length; run++) {
    const value = values[run]!
    if (linearUnit === undefined) values[run] = value > 0 ? worse * Math.log(value) : NaN
    else values[run] = (worse * value) / linearUnit
  }
  return values
}

/** A reference always excuses a slowdown that it shares. Where the ratio to it is much steadier, that is judged. */
function useReference(track: Track, references: NonNullable<NoiseLeg['references']>): void {
  const past = rescale(track, column(references.history, track.metric))
  const now = rescale(track, column(references.measurements, track.metric))
  if (countOf(past) === 0) return
  const ratios = minus(track.past, past)
  const complete = latestOf(ratios) === latestOf(track.past) && countOf(minus(track.now, now)) === countOf(track.now)
  if (complete && countOf(ratios) >= FEWEST_VALUES && jitterOf(ratios) < STEADIER * jitterOf(track.past)) {
    // A reference that became faster may itself have changed, which must not get the metric blamed.
    const baseline = past[latestOf(ratios)]!
    track.referenceExcuse = now.map((value) => baseline - value)
    track.divisor = now
    track.past = ratios
    track.now = minus(track.now, track.divisor)
    track.followsMachine = false
  } else {
    const usual = medianOf(past)
    track.referenceExcuse = now.map((value) => value - usual)
  }
}
