import type { SuiteLimits } from '../limits.ts'
import { type Bars, barsOf, type BothBars } from './bars.ts'
import { forecastOf, type Reach, reachOf } from './forecast.ts'
import { type Model, modelOf } from './model.ts'
import { lineOf } from './outlook.ts'
import type { Side } from './scatter.ts'
import { inOwnUnit } from './tracks.ts'
import type { LegLimits, NoiseLeg } from './types.ts'

/** The bands of every leg, such that noise fails about `falseAlarmRate` of harmless pull requests, or fewer. */
export function learnNoise(legs: NoiseLeg[], falseAlarmRate: number): LegLimits[] {
  const models = legs.map(modelOf)
  const bars = barsOf(models, falseAlarmRate)
  return models.map((model, leg) => ({ metrics: metricBands(model, bars[leg]!), suite: suiteBand(model, bars[leg]!) }))
}

function metricBands(model: Model, { once, twice }: BothBars): LegLimits['metrics'] {
  const { measurements, worse } = model.leg
  const metrics: LegLimits['metrics'] = Array.from(worse, () => undefined)
  const all = [...measurements.keys()]
  const withReaches = (bars: Bars): { bar: number; reaches: Reach[] } => ({
    bar: bars.metric,
    reaches: all.map((at) => reachOf(model, at, bars)),
  })
  const [strict, loose] = [withReaches(once), withReaches(twice)]

  for (const fit of model.fits) {
    const { track } = fit
    const taken = all.filter((at) => !Number.isNaN(measurements[at]![track.metric]))
    if (taken.length === 0) continue
    const { bar, reaches } = taken.length > 1 ? loose : strict
    const values = taken.map((at) => measurements[at]![track.metric]!)
    const forecasts = taken.map((at) => forecastOf(fit, model, at, reaches[at]!))
    const line = (side: Side, height: number): number => {
      const lines = forecasts.map((forecast, i) =>
        inOwnUnit(track, taken[i]!, side * lineOf(side > 0 ? forecast.worse : forecast.better, height)),
      )
      return decidingLine(lines, values, side * track.worse)
    }
    const limit = line(1, bar)
    if (Number.isNaN(limit)) continue
    const { expected, worse: first } = forecasts[0]!
    metrics[track.metric] = {
      expected: inOwnUnit(track, taken[0]!, expected),
      limit,
      doubt: line(1, loose.bar),
      gain: line(-1, bar),
      relapse: inOwnUnit(track, taken[0]!, lineOf({ ...first, anchor: first.baseline + track.tick }, strict.bar)),
    }
  }
  return metrics
}

/**
 * Each measurement has a line of its own, since each had its own machine. This picks one that all the values are past
 * exactly when each is past its own.
 */
function decidingLine(lines: number[], values: number[], direction: number): number {
  const held = lines.find((line, i) => direction * (values[i]! - line) < 0)
  return held ?? lines.find((line) => values.every((value) => direction * (value - line) >= 0)) ?? NaN
}

/** The suite as it was in the measurement that speaks most for the pull request. */
function suiteBand({ suite, views }: Model, { once, twice }: BothBars): SuiteLimits | undefined {
  if (!suite?.gating) return undefined
  const whole = [...views.now.keys()].filter((at) => !Number.isNaN(views.now[at]!.slowdown))
  const bands = whole.map((at) => {
    const line = (bars: Bars): number => Math.exp(suite.line(at, 1, bars.ofSuite(suite)))
    return {
      slowdown: Math.exp(views.now[at]!.slowdown),
      doubt: line(twice),
      limit: line(whole.length > 1 ? twice : once),
    }
  })
  return bands.toSorted((a, b) => a.slowdown / a.limit - b.slowdown / b.limit)[0]
}
