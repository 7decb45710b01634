// Puts every metric on one scale, on which higher is worse and 0.01 is about 1%.
import { FEWEST_VALUES, STEADIER } from './constants.ts'
import { countOf, jitterOf, medianOf, minus } from './series.ts'
import { tickOf, timerTickOf, tickNoise } from './ticks.ts'
import type { NoiseLeg } from './types.ts'

/** One metric's values on the common scale. */
export interface Track {
  /** Its place in the leg's tables. */
  metric: number
  worse: number
  timing: boolean
  gating: boolean
  /** Whether a run's overall speed says what to expect of it. */
  followsMachine: boolean
  /** What 1 is in its own unit, when zeros or negative values rule out logarithms. */
  linearUnit: number | undefined
  past: number[]
  /** One value for each measurement. */
  now: number[]
  /** For each measurement, how much slower than usual its reference ran. */
  referenceSlowdown: number[] | undefined
  /** For each measurement, the reference that was taken out of `now`. */
  reference: number[] | undefined
  /** Noise that its residuals do not show: a coarse timer, or a level that is still new. */
  hiddenNoise: number
}

/** The metrics that have enough history to learn from. */
export function tracksOf(leg: NoiseLeg): Track[] {
  const pasts = Array.from(leg.worse, (_, metric) => column(leg.history, metric))
  const ticks = pasts.map(tickOf)
  const timerTick = timerTickOf(ticks.filter((_, metric) => leg.timing[metric]))
  const tracks: Track[] = []
  pasts.forEach((past, metric) => {
    if (countOf(past) < FEWEST_VALUES) return
    const timing = leg.timing[metric] === 1
    const linearUnit = past.some((value) => value <= 0) ? largestOf(past) : undefined
    if (linearUnit === 0) return
    const track: Track = {
      metric,
      worse: leg.worse[metric]!,
      timing,
      gating: leg.gating[metric] === 1,
      followsMachine: timing && linearUnit === undefined,
      linearUnit,
      past,
      now: column(leg.measurements, metric),
      referenceSlowdown: undefined,
      reference: undefined,
      hiddenNoise: tickNoise(past, ticks[metric], timing ? timerTick : undefined, linearUnit),
    }
    rescale(track, track.past)
    rescale(track, track.now)
    if (leg.references && track.followsMachine) useReference(track, leg.references)
    tracks.push(track)
  })
  return tracks
}

/** A point on the common scale, in the metric's own unit in the given measurement. */
export function inOwnUnit({ worse, linearUnit, reference }: Track, measurement: number, point: number): number {
  if (linearUnit !== undefined) return worse * point * linearUnit
  return Math.exp(worse * (point + (reference?.[measurement] ?? 0)))
}

function column(table: Float64Array[], metric: number): number[] {
  const values: number[] = []
  for (const run of table) values.push(run[metric]!)
  return values
}

function largestOf(series: number[]): number {
  return series.reduce((largest, value) => (Math.abs(value) > largest ? Math.abs(value) : largest), 0)
}

function rescale({ worse, linearUnit }: Track, values: number[]): number[] {
  for (let run = 0; run < values.length; run++) {
    const value = values[run]!
    if (linearUnit !== undefined) values[run] = (worse * value) / linearUnit
    else values[run] = value > 0 ? worse * Math.log(value) : NaN
  }
  return values
}

/** A reference always excuses a slowdown that it shares. Where the ratio to it is much steadier, that is judged. */
function useReference(track: Track, references: NonNullable<NoiseLeg['references']>): void {
  const past = rescale(track, column(references.history, track.metric))
  const now = rescale(track, column(references.measurements, track.metric))
  if (countOf(past) === 0) return
  const ratios = minus(track.past, past)
  const baseline = track.past.findLastIndex((value) => !Number.isNaN(value))
  const complete = !Number.isNaN(ratios[baseline]) && countOf(minus(track.now, now)) === countOf(track.now)
  if (complete && countOf(ratios) >= FEWEST_VALUES && jitterOf(ratios) < STEADIER * jitterOf(track.past)) {
    // A reference that is faster than ever may itself have changed, which must not get the metric blamed.
    const fastest = Math.min(...past.filter((value) => !Number.isNaN(value)))
    track.reference = now.map((value) => Math.max(value, fastest))
    track.past = ratios
    track.now = minus(track.now, track.reference)
    track.followsMachine = false
  } else {
    const usual = medianOf(past)
    track.referenceSlowdown = now.map((value) => value - usual)
  }
}
