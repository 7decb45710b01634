// Prediction intervals: how far noise alone could move each metric of a measurement, and the suite as a whole.
import type { Limits, SuiteLimits } from '../limits.ts'
import { clamp, latestOf, withoutGaps } from '../series.ts'
import type { LegCritical, CriticalValues, Model } from './critical-values.ts'
import { ceilingOf, type CeilingContext } from './excursions.ts'
import { noiseDeviationOf, type Fit, predict, type NoiseSide } from './regression.ts'
import { inOwnUnit, type ScaledMetric } from './scale.ts'
import { suiteDeviationOf } from './suite.ts'

/** A change must also be worse than what the base branch has already shown, by at least this share of its margin. */
const PRECEDENT_SHARE = 0.4

/**
 * One side of a prediction interval. Positions are on the common scale, with the sign chosen so that they grow towards
 * that side.
 */
interface HalfInterval {
  /** Where the margin is measured from. */
  centre: number
  /** Where the baseline run already stood, which is not the pull request's doing. */
  baseline: number
  deviation: number
}

/** What to expect of one metric in one measurement. */
interface Prediction {
  expected: number
  worse: HalfInterval
  better: HalfInterval
}

/** The suite's interval: how much slower, and how much faster, the machine alone could have made a measurement. */
interface MachineRange {
  slower: number
  faster: number
}

/**
 * The limits of each metric, in the order of the leg's tables. A metric that was measured twice is held to the lower
 * critical values.
 */
export function metricLimitsOf(model: Model, { once, twice }: CriticalValues): (Limits | undefined)[] {
  const { leg } = model
  const all = [...leg.measurements.keys()]
  const rangesAt = ({ suite }: LegCritical): MachineRange[] =>
    all.map((at) => ({ slower: suiteBound(model, at, 1, suite), faster: suiteBound(model, at, -1, suite) }))
  const [rangesOnce, rangesTwice] = [rangesAt(once), rangesAt(twice)]

  const limitsOf = (fit: Fit): Limits | undefined => {
    const { metric } = fit
    const taken = all.filter((at) => !Number.isNaN(leg.measurements[at]![metric.index]))
    if (taken.length === 0) return undefined
    const [critical, ranges] = taken.length > 1 ? [twice, rangesTwice] : [once, rangesOnce]
    const values = taken.map((at) => leg.measurements[at]![metric.index]!)
    const predictions = taken.map((at) => predictionOf(fit, model, at, ranges[at]!))
    const boundAt = (side: NoiseSide, criticalValue: number): number => {
      const bounds = predictions.map(({ worse, better }, i) => {
        const bound = inOwnUnit(metric, taken[i]!, side * boundOf(side > 0 ? worse : better, criticalValue))
        return side > 0 ? underCeiling(bound, metric, model, { at: taken[i]!, raised: critical.ceiling }) : bound
      })
      return decidingBound(bounds, values, side * metric.worse)
    }
    const limit = boundAt(1, critical.metric)
    if (Number.isNaN(limit)) return undefined
    const { expected, worse } = predictions[0]!
    const relapse = boundOf({ ...worse, centre: worse.baseline + metric.tick }, once.metric)
    return {
      expected: inOwnUnit(metric, taken[0]!, expected),
      limit,
      doubt: boundAt(1, twice.metric),
      gain: boundAt(-1, critical.metric),
      relapse: inOwnUnit(metric, taken[0]!, relapse),
    }
  }

  const limits = Array.from<Limits | undefined>({ length: leg.worse.length })
  for (const fit of model.fits) limits[fit.metric.index] = limitsOf(fit)
  return limits
}

/** The suite's limits, from the measurement that is most favourable to the pull request. */
export function suiteLimitsOf(model: Model, { once, twice }: CriticalValues): SuiteLimits | undefined {
  if (!model.suite?.gating) return undefined
  const { now } = model.neighbours
  const whole = [...now.keys()].filter((at) => !Number.isNaN(now[at]!.slowdown))
  const critical = whole.length > 1 ? twice : once
  const limits = whole.map((at) => ({
    slowdown: Math.exp(now[at]!.slowdown),
    doubt: Math.exp(suiteBound(model, at, 1, twice.suite)),
    limit: Math.exp(suiteBound(model, at, 1, critical.suite)),
  }))
  return limits.toSorted((a, b) => a.slowdown / a.limit - b.slowdown / b.limit)[0]
}

/**
 * The end of an interval. It lies a margin of `critical` standard deviations beyond the centre, and also beyond the
 * baseline. The farther the baseline is from the centre, the more likely it is a new level, so the more of the margin
 * is counted from the baseline.
 */
function boundOf({ centre, baseline, deviation }: HalfInterval, critical: number): number {
  const margin = critical * deviation
  return Math.max(centre + margin, baseline + clamp(baseline - centre, PRECEDENT_SHARE * margin, margin))
}

/** A bound on the worse side, in the metric's unit, or the metric's ceiling if that is stricter. */
function underCeiling(
  bound: number,
  metric: ScaledMetric,
  { leg, neighbours }: Model,
  { at, raised }: Omit<CeilingContext, 'machineOffset'>,
): number {
  const baseline = latestOf(metric.past)
  const ratio = bound / leg.history[baseline]![metric.index]!
  // Most bounds are nowhere near the ceiling, which then need not be worked out.
  if (ratio > 1 / 2 && ratio < 2) return bound
  const ceiling = ceilingOf(leg, metric.index, { at, raised, machineOffset: neighbours.now[at]!.offsets[baseline]! })
  return ceiling !== undefined && metric.worse * ceiling < metric.worse * bound ? ceiling : bound
}

/** How far towards one side the machine alone could have moved a measurement; 0 when the model has no suite. */
function suiteBound({ suite, neighbours, inflation }: Model, at: number, side: NoiseSide, critical: number): number {
  if (!suite) return 0
  const { slowdown, offsets } = neighbours.now[at]!
  const baselineAsSeenNow = slowdown - offsets[suite.baseline]! || 0
  const half = {
    centre: Math.max(0, side * suite.referenceShift[at]!),
    baseline: Math.max(side * neighbours.past[suite.baseline]!.slowdown, side * baselineAsSeenNow),
    deviation: suiteDeviationOf(suite, side) * inflation.now[at]!,
  }
  // A speed that two base-branch runs reached is taken for a kind of runner, however rare, and is within the bound.
  const reachedTwice = withoutGaps(suite.residuals)
    .map((residual) => side * residual)
    .sort((a, b) => b - a)[1]!
  return Math.max(boundOf(half, critical), reachedTwice + PRECEDENT_SHARE * critical * half.deviation)
}

function predictionOf(fit: Fit, { neighbours, inflation }: Model, at: number, range: MachineRange): Prediction {
  const { metric, residuals } = fit
  const near = neighbours.now[at]!
  const { usual, slowdown } = predict(fit, near)
  const machine = clamp(slowdown, -range.faster, range.slower)
  const machineUnknown = metric.followsMachine && Number.isNaN(near.slowdown)
  const reference = metric.referenceShift?.[at] ?? NaN
  const baseline = latestOf(metric.past)
  const baselineAsSeenNow =
    metric.past[baseline]! - usual + (metric.followsMachine ? near.offsets[baseline]! - slowdown : 0)

  const half = (side: NoiseSide, most: number, mostOpposite: number): HalfInterval => {
    const byMachine = machineUnknown ? most : machineAllowance(side * slowdown, most, mostOpposite)
    const byReference = side * reference || -Infinity
    const baselineAhead = Math.max(side * residuals[baseline]! || -Infinity, side * baselineAsSeenNow)
    return {
      centre: side * usual + Math.max(byMachine, byReference) + metric.tick,
      baseline: side * usual + Math.max(side * machine, byReference) + baselineAhead,
      deviation: noiseDeviationOf(fit, side) * (metric.timing ? inflation.now[at]! : 1),
    }
  }
  return {
    expected: usual + (!metric.divisor && reference > Math.max(machine, 0) ? reference : machine),
    worse: half(1, range.slower, range.faster),
    better: half(-1, range.faster, range.slower),
  }
}

/**
 * How much of a change towards one side is put down to the machine, when the other timings moved that way by `shift`.
 *
 * A negative `shift` never tightens a limit. If it is close to the most that a machine can do (`mostOpposite`), it is
 * probably the pull request's doing, and hides what the machine did. The machine then gets the benefit of the doubt.
 */
function machineAllowance(shift: number, most: number, mostOpposite: number): number {
  return clamp(shift >= 0 ? shift : -2 * shift - mostOpposite, 0, most)
}

/**
 * Picks one bound to report for several measurements, each of which has its own bound because it had its own machine.
 * All the values are past the chosen bound exactly when each value is past its own.
 */
function decidingBound(bounds: number[], values: number[], direction: number): number {
  const held = bounds.find((bound, i) => direction * (values[i]! - bound) < 0)
  return held ?? bounds.find((bound) => values.every((value) => direction * (value - bound) >= 0)) ?? NaN
}
