// Where the threshold and the noise together draw each line for one metric.
import { NOTEWORTHY, ROUNDING, SURE_FACTOR } from './defaults.ts'
import type { Series } from './types.ts'
import { worseSign, type Yardstick } from './yardstick.ts'

/** In the metric's unit. A line that does not apply is infinitely far. */
export interface Lines {
  expected: number
  /** Past this is a regression. */
  limit: number
  /** Past this, in the good direction, is an improvement. */
  gain: number
  /** Past this deserves a second measurement. */
  doubt: number
  /** The maintainer's own threshold, whatever the noise. */
  ownThreshold: number
  /** Without history: worth showing, though it cannot fail. */
  noteworthy: number
  /** With history: gives back a speed-up that only the baseline run shows. */
  relapse: number
  /** With history: twice as bad as both the baseline and the expected value. */
  doubled: number
}

/** A reference can excuse a change, but never makes one. */
export function linesOf(series: Series, was: number, yard: Yardstick): Lines {
  const sign = worseSign(series)
  const never = sign * Infinity
  const worst = (a: number, b: number): number => (sign * a > sign * b ? a : b)
  const best = (a: number, b: number): number => (sign * a > sign * b ? b : a)
  const worseBy = (fraction: number): number => was + sign * Math.abs(was) * fraction
  const [worseMachine, betterMachine] = [worst(yard.machineFactor, 1), best(yard.machineFactor, 1)]
  const own = series.policy.threshold
  const threshold = worseBy(own ?? yard.threshold)
  const learned = yard.evidence === 'history'
  return {
    expected: yard.expected * worseMachine,
    limit: worst(threshold, yard.limit) * worseMachine,
    gain: best(worseBy(-(own ?? yard.gainThreshold)), yard.gain) * betterMachine,
    doubt: worst(threshold, yard.doubt) * worseMachine,
    ownThreshold: own === undefined ? never : threshold,
    noteworthy: lacksHistory(yard) ? worst(worseBy(NOTEWORTHY), yard.doubt) * worseMachine : never,
    relapse: yard.relapse === undefined ? never : worst(worseBy(own ?? NOTEWORTHY), yard.relapse),
    doubled: learned && was > 0 && yard.expected > 0 ? worst(was, yard.expected) * SURE_FACTOR ** sign : never,
  }
}

/** Whether a value has moved from the baseline `was` to a line or beyond, in a direction (1 is up). */
export function reaches(value: number, line: number, was: number, direction: number): boolean {
  const slack = Math.abs(was) * ROUNDING
  return direction * (value - was) > slack && direction * (value - line) >= -slack
}

/** The metric is noisy, and only this run and the baseline tell how much. */
export function lacksHistory({ evidence }: Yardstick): boolean {
  return evidence === 'samples' || evidence === 'single-run'
}
