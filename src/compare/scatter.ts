// How far two sides' samples may differ by chance, for comparisons that have no history.
import { median, probit, sampleVariance } from 'simple-statistics'
import type { Metric } from '../model/run.ts'
import { SURE_FACTOR } from './defaults.ts'

/** Given the chance of a false alarm, the value that the current side must pass in a direction (1 is up). */
export type Scatter = (chance: number, direction: number) => number

interface Estimate {
  varianceOfCentre: number
  degreesOfFreedom: number
}

const TRIMMED_SHARE = 0.2

/** Undefined when neither side has several samples or a reported error. */
export function scatterOf(baseline: Metric, current: Metric): Scatter | undefined {
  const sides = [baseline.samples, current.samples]
  if (sides.every((samples) => samples.length === 1)) {
    const errorBars = (baseline.spread ?? 0) + (current.spread ?? 0)
    return errorBars > 0 ? (_, direction) => baseline.samples[0]! + direction * errorBars : undefined
  }

  const positive = sides.every((samples) => samples.every((sample) => sample > 0))
  const [was, now] = sides.map((samples) =>
    samples.map((sample) => (positive ? Math.log(sample) : sample)).sort((a, b) => a - b),
  ) as [number[], number[]]
  const centre = median(baseline.samples)
  return (chance, direction) => {
    // The trimmed test sees past one stalled sample; the plain one is sharper when there is none.
    const margin = Math.min(marginOf(was, now, 0, chance / 2), marginOf(was, now, TRIMMED_SHARE, chance / 2))
    if (!positive) return centre + direction * margin
    return centre * Math.exp(direction * Math.min(margin, clearGap(was, now, direction)))
  }
}

/** Yuen's two-sample t test, which is the ordinary one when nothing is trimmed. The samples are sorted. */
function marginOf(was: number[], now: number[], trimmedShare: number, chance: number): number {
  // A side with one sample borrows the other's scatter.
  const estimates = [was, now].map((samples, side): Estimate => {
    if (samples.length > 1) return estimate(samples, trimmedShare)
    return { varianceOfCentre: sampleVariance(side === 0 ? now : was), degreesOfFreedom: 0 }
  })
  const sum = (key: keyof Estimate): number => estimates[0]![key] + estimates[1]![key]
  return studentQuantile(chance, sum('degreesOfFreedom')) * Math.sqrt(sum('varianceOfCentre'))
}

function estimate(sorted: number[], trimmedShare: number): Estimate {
  const cut = Math.floor(sorted.length * trimmedShare)
  const kept = sorted.length - 2 * cut
  const winsorized = sorted.map((sample) => Math.min(Math.max(sample, sorted[cut]!), sorted.at(-1 - cut)!))
  const varianceOfCentre = ((sorted.length - 1) * sampleVariance(winsorized)) / (kept * (kept - 1))
  return { varianceOfCentre, degreesOfFreedom: kept - 1 }
}

/** A t test on very few samples proves almost nothing, yet sides whose nearest samples are twice apart do differ. */
function clearGap(was: number[], now: number[], direction: number): number {
  const [from, to] = direction > 0 ? [was.at(-1)!, now[0]!] : [was[0]!, now.at(-1)!]
  return Math.abs(from - median(was)) + Math.abs(to - median(now)) + Math.log(SURE_FACTOR)
}

/** The upper quantile of Student's t: exact for one and two degrees of freedom, and a close approximation above. */
function studentQuantile(chance: number, degrees: number): number {
  if (degrees === 1) return 1 / Math.tan(Math.PI * chance)
  if (degrees === 2) return (1 - 2 * chance) / Math.sqrt(2 * chance * (1 - chance))
  return Math.sqrt(degrees * Math.expm1((probit(chance) ** 2 * (degrees - 1.5)) / (degrees - 1) ** 2))
}
