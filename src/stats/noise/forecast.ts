// What to expect of one metric in one measurement.
import { clamp, latestOf } from '../series.ts'
import type { Bars } from './bars.ts'
import { KNEE } from './constants.ts'
import { type Fit, predict, scaleOf } from './fit.ts'
import type { Model } from './model.ts'
import type { Outlook } from './outlook.ts'
import type { Side } from './scatter.ts'

/** How much slower, and how much faster, the machine alone could have made a measurement. */
export interface Reach {
  slower: number
  faster: number
}

export interface Forecast {
  expected: number
  worse: Outlook
  better: Outlook
}

export function reachOf({ suite }: Model, measurement: number, bars: Bars): Reach {
  const towards = (side: Side): number => suite?.line(measurement, side, bars.ofSuite(suite)) ?? 0
  return { slower: towards(1), faster: towards(-1) }
}

export function forecastOf(fit: Fit, { views, widenings }: Model, measurement: number, reach: Reach): Forecast {
  const { track, residuals } = fit
  const view = views.now[measurement]!
  const { usual, slowdown } = predict(track, view)
  const machine = clamp(slowdown, -reach.faster, reach.slower)
  const reference = track.referenceExcuse?.[measurement] ?? NaN
  const baseline = latestOf(track.past)
  const baselineAsSeenNow =
    track.past[baseline]! - usual + (track.followsMachine ? view.offsets[baseline]! - slowdown : 0)
  const machineUnknown = track.followsMachine && Number.isNaN(view.slowdown)
  const knee = track.linearUnit === undefined ? KNEE + Math.sqrt(fit.worseScatter.largest) : Infinity

  const outlook = (side: Side, most: number, mostOpposite: number): Outlook => {
    const excuse = machineUnknown ? most : machineExcuse(side * slowdown, most, mostOpposite)
    const shared = side * reference || -Infinity
    const baselineAhead = Math.max(side * residuals[baseline]! || -Infinity, side * baselineAsSeenNow)
    return {
      anchor: side * usual + Math.max(excuse, shared) + track.tick,
      baseline: side * usual + Math.max(side * machine, shared) + baselineAhead,
      scale: scaleOf(fit, side) * (track.timing ? widenings.now[measurement]! : 1),
      knee,
    }
  }
  return {
    expected: usual + (!track.divisor && reference > Math.max(machine, 0) ? reference : machine),
    worse: outlook(1, reach.slower, reach.faster),
    better: outlook(-1, reach.faster, reach.slower),
  }
}

/**
 * How much of a change towards one side is put down to the machine, when the other timings moved that way by `shift`.
 * A shift the opposite way never tightens a limit. The nearer it is to the most that a machine can do, the more likely
 * it is the pull request's doing and hides what the machine did, so the machine gets the benefit of the doubt.
 */
function machineExcuse(shift: number, most: number, mostOpposite: number): number {
  return clamp(shift >= 0 ? shift : -2 * shift - mostOpposite, 0, most)
}
