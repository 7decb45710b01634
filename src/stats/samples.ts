// How far two sides' samples may differ by chance, for comparisons that have no history.
import { medianSorted, probit, sampleVariance } from 'simple-statistics'

/** With no measure of noise, only this factor is beyond doubt. */
export const SURE_FACTOR = 2
const TRIMMED_SHARE = 0.2

/** Given the chance of a false alarm, the value that the current median must pass in a direction (1 is up). */
export type CriticalValue = (chance: number, direction: number) => number

interface StandardError {
  error: number
  degreesOfFreedom: number
}

/** One side needs several samples. Positive samples are tested as logarithms, since their noise is a factor. */
export function testSamples(baseline: number[], current: number[]): CriticalValue {
  const positive = baseline.every(isPositive) && current.every(isPositive)
  const sorted = (samples: number[]): number[] => samples.toSorted((a, b) => a - b)
  const centre = medianSorted(sorted(baseline))
  const [was, now] = [
    sorted(positive ? baseline.map(Math.log) : baseline),
    sorted(positive ? current.map(Math.log) : current),
  ]
  const [plain, trimmed] = [standardError(was, now, 0), standardError(was, now, TRIMMED_SHARE)]
  return (chance, direction) => {
    // The trimmed test sees past one stalled sample; the plain one is sharper when there is none.
    const margin = Math.min(marginOf(plain, chance / 2), marginOf(trimmed, chance / 2))
    if (!positive) return centre + direction * margin
    return centre * Math.exp(direction * Math.min(margin, clearGap(was, now, direction)))
  }
}

function isPositive(sample: number): boolean {
  return sample > 0
}

/** Of the difference in Yuen's two-sample t test, which is the ordinary one when nothing is trimmed. */
function standardError(was: number[], now: number[], trimmedShare: number): StandardError {
  let [variance, degreesOfFreedom] = [0, 0]
  for (const sorted of [was, now]) {
    if (sorted.length === 1) {
      // A side with one sample borrows the other's scatter.
      variance += sampleVariance(sorted === was ? now : was)
      continue
    }
    const cut = Math.floor(sorted.length * trimmedShare)
    const kept = sorted.length - 2 * cut
    const winsorized = sorted.map((sample) => Math.min(Math.max(sample, sorted[cut]!), sorted.at(-1 - cut)!))
    variance += ((sorted.length - 1) * sampleVariance(winsorized)) / (kept * (kept - 1))
    degreesOfFreedom += kept - 1
  }
  return { error: Math.sqrt(variance), degreesOfFreedom }
}

function marginOf({ error, degreesOfFreedom }: StandardError, chance: number): number {
  return studentQuantile(chance, degreesOfFreedom) * error
}

/** A t test on very few samples proves almost nothing, yet sides whose nearest samples are twice apart do differ. */
function clearGap(was: number[], now: number[], direction: number): number {
  const [from, to] = direction > 0 ? [was.at(-1)!, now[0]!] : [was[0]!, now.at(-1)!]
  return Math.abs(from - medianSorted(was)) + Math.abs(to - medianSorted(now)) + Math.log(SURE_FACTOR)
}

/** The upper quantile of Student's t: exact for one and two degrees of freedom, and a close approximation above. */
function studentQuantile(chance: number, degrees: number): number {
  if (degrees === 1) return 1 / Math.tan(Math.PI * chance)
  if (degrees === 2) return (1 - 2 * chance) / Math.sqrt(2 * chance * (1 - chance))
  return Math.sqrt(degrees * Math.expm1((probit(chance) ** 2 * (degrees - 1.5)) / (degrees - 1) ** 2))
}
