// What to expect of one metric in one measurement.
import type { Bars } from './bars.ts'
import { type Fit, predict, scaleOf } from './fit.ts'
import type { Model } from './model.ts'
import { lineOf, type Outlook } from './outlook.ts'
import type { Side } from './scatter.ts'
import { clamp, latestOf } from './series.ts'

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
  const towards = (side: Side): number => (suite ? lineOf(suite.outlook(measurement, side), bars.ofSuite(suite)) : 0)
  return { slower: towards(1), faster: towards(-1) }
}

export function forecastOf(fit: Fit, { views, widenings }: Model, measurement: number, reach: Reach): Forecast {
  const { track, residuals } = fit
  const view = views.now[measurement]!
  const { usual, slowdown } = predict(track, view)
  const machine = clamp(slowdown, -reach.faster, reach.slower)
  const reference = track.referenceSlowdown?.[measurement] ?? NaN
  const baseline = latestOf(track.past)
  const baselineAsSeenNow =
    track.past[baseline]! - usual + (track.followsMachine ? view.offsets[baseline]! - slowdown : 0)
  const machineUnknown = track.followsMachine && Number.isNaN(view.slowdown)

  const outlook = (side: Side, most: number): Outlook => {
    // When the other timings went the opposite way, the pull request may have moved them, or the machine may be of an
    // odd kind. Either way that loosens the limit, and never tightens it.
    const excuse = machineUnknown ? most : Math.min(Math.abs(machine), most)
    const shared = side * reference || -Infinity
    const baselineAhead = Math.max(side * residuals[baseline]!, side * baselineAsSeenNow)
    return {
      anchor: side * usual + Math.max(excuse, shared) + track.tick,
      precedent: side * usual + Math.max(side * machine, shared) + baselineAhead,
      scale: scaleOf(fit, side) * (track.timing ? widenings.now[measurement]! : 1),
    }
  }
  return {
    expected: usual + (reference > Math.max(machine, 0) ? reference : machine),
    worse: outlook(1, reach.slower),
    better: outlook(-1, reach.faster),
  }
}
