// What to expect of one metric in one measurement.
import { type Fit, machineShare, scaleOf, usualValue } from './fit.ts'
import type { Model } from './model.ts'
import type { Outlook } from './outlook.ts'
import type { Side } from './scatter.ts'
import { clamp } from './series.ts'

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

export function forecastOf(fit: Fit, { views, widenings }: Model, measurement: number, reach: Reach): Forecast {
  const { track, residuals } = fit
  const view = views.now[measurement]!
  const usual = usualValue(track, view)
  const share = machineShare(track, view)
  const machine = clamp(share, -reach.faster, reach.slower)
  const reference = track.referenceSlowdown?.[measurement] || 0
  const baseline = track.past.findLastIndex((value) => !Number.isNaN(value))
  const offset = track.followsMachine ? view.offsets[baseline]! - share : 0
  const widening = track.timing ? widenings.now[measurement]! : 1

  const outlook = (side: Side): Outlook => {
    const excuse = track.followsMachine ? machineExcuse(side * machine, view.slowdown, side, reach) : 0
    const stood = Math.max(side * residuals[baseline]!, side * (track.past[baseline]! + offset - usual))
    return {
      anchor: side * usual + Math.max(excuse, side * reference),
      precedent: side * usual + Math.max(side * machine, reference ? side * reference : -Infinity) + stood,
      scale: scaleOf(fit, side) * widening,
    }
  }
  return {
    expected: usual + (reference > Math.max(machine, 0) ? reference : machine),
    worse: outlook(1),
    better: outlook(-1),
  }
}

/**
 * How much of a change towards one side the machine may have caused. When the other timings went the opposite way, the
 * pull request may have moved them, and they say nothing about the machine: that never tightens the limit.
 */
function machineExcuse(machine: number, slowdown: number, side: Side, reach: Reach): number {
  const most = side > 0 ? reach.slower : reach.faster
  if (Number.isNaN(slowdown)) return most
  return Math.min(Math.abs(machine), most)
}
