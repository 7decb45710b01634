import { mean, sampleStandardDeviation } from 'simple-statistics'
import type { NoiseBands, NoiseLeg } from './types.ts'

/** The bands of every leg, such that noise fails about `falseAlarmRate` of harmless pull requests. */
export function learnNoise(legs: NoiseLeg[], falseAlarmRate: number): NoiseBands[] {
  return legs.map((leg) => {
    const band = (): Float64Array => new Float64Array(leg.worse.length).fill(NaN)
    const bands = { expected: band(), limit: band(), doubt: band(), gain: band() }
    const bar = 6 * (0.02 / falseAlarmRate) ** 0.3
    leg.worse.forEach((worse, metric) => {
      const values = leg.history.map((run) => run[metric]!).filter(Number.isFinite)
      if (values.length < 3) return
      const centre = mean(values)
      const scale = worse * Math.hypot(sampleStandardDeviation(values), 0.005 * centre)
      bands.expected[metric] = centre
      bands.limit[metric] = centre + scale * (leg.measurements.length > 1 ? bar / 2 : bar)
      bands.doubt[metric] = centre + (scale * bar) / 2
      bands.gain[metric] = centre - scale * bar
    })
    return bands
  })
}
