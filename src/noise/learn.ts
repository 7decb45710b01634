import { type Bars, barsOf } from './bars.ts'
import type { Fit } from './fit.ts'
import { forecastOf, type Reach } from './forecast.ts'
import { type Model, modelOf } from './model.ts'
import { lineOf } from './outlook.ts'
import type { Side } from './scatter.ts'
import { inOwnUnit } from './tracks.ts'
import type { NoiseBands, NoiseLeg } from './types.ts'

interface BothBars {
  once: Bars
  twice: Bars
}

/** The bands of every leg, such that noise fails about `falseAlarmRate` of harmless pull requests, or fewer. */
export function learnNoise(legs: NoiseLeg[], falseAlarmRate: number): NoiseBands[] {
  const models = legs.map(modelOf)
  const bars = barsOf(models, falseAlarmRate)
  return models.map((model) => bandsOf(model, bars))
}

function bandsOf(model: Model, bars: BothBars): NoiseBands {
  const { leg, fits, views } = model
  const band = (): Float64Array => new Float64Array(leg.worse.length).fill(NaN)
  const bands = { expected: band(), limit: band(), doubt: band(), gain: band(), suite: suiteBand(model, bars) }
  const all = [...views.now.keys()]
  const reaches = all.map((measurement) => reachOf(model, measurement, all.length > 1 ? bars.twice : bars.once))
  for (const fit of fits) {
    const taken = all.filter((measurement) => !Number.isNaN(leg.measurements[measurement]![fit.track.metric]))
    if (taken.length > 0) fillBand(bands, fit, model, taken, reaches, bars)
  }
  return bands
}

function fillBand(bands: NoiseBands, fit: Fit, model: Model, taken: number[], reaches: Reach[], bars: BothBars): void {
  const { track } = fit
  const forecasts = taken.map((measurement) => forecastOf(fit, model, measurement, reaches[measurement]!))
  const values = taken.map((measurement) => model.leg.measurements[measurement]![track.metric]!)
  const line = (side: Side, bar: number): number => {
    const lines = forecasts.map(({ worse, better }, i) =>
      inOwnUnit(track, taken[i]!, side * lineOf(side > 0 ? worse : better, bar)),
    )
    return decidingLine(lines, values, side * track.worse)
  }
  const bar = (taken.length > 1 ? bars.twice : bars.once).ofMetric(fit)
  bands.expected[track.metric] = inOwnUnit(track, taken[0]!, forecasts[0]!.expected)
  bands.limit[track.metric] = line(1, bar)
  bands.doubt[track.metric] = line(1, bars.twice.ofMetric(fit))
  bands.gain[track.metric] = line(-1, bar)
}

/**
 * Each measurement has a line of its own, since each had its own machine. This picks one that all the values are past
 * exactly when each is past its own.
 */
function decidingLine(lines: number[], values: number[], direction: number): number {
  const held = lines.find((line, i) => direction * (values[i]! - line) < 0)
  return held ?? lines.find((line) => values.every((value) => direction * (value - line) >= 0))!
}

export function reachOf({ suite }: Model, measurement: number, bars: Bars): Reach {
  const towards = (side: Side): number => (suite ? lineOf(suite.outlook(measurement, side), bars.ofSuite(suite)) : 0)
  return { slower: towards(1), faster: towards(-1) }
}

/** The suite as it was in the measurement that speaks most for the pull request. */
function suiteBand({ suite, views }: Model, bars: BothBars): NoiseBands['suite'] {
  if (!suite?.gating) return undefined
  const whole = [...views.now.keys()].filter((measurement) => !Number.isNaN(views.now[measurement]!.slowdown))
  const bands = whole.map((measurement) => {
    const line = (of: Bars): number => Math.exp(lineOf(suite.outlook(measurement, 1), of.ofSuite(suite)))
    const slowdown = Math.exp(views.now[measurement]!.slowdown)
    return { slowdown, doubt: line(bars.twice), limit: line(whole.length > 1 ? bars.twice : bars.once) }
  })
  return bands.toSorted((a, b) => a.slowdown / a.limit - b.slowdown / b.limit)[0]
}
