// How far two sides' samples may differ by chance, for comparisons that have no history.
//
// The test is the Mann-Whitney U test, which holds for skewed, two-mode and tied samples alike. Its limit comes from
// the matching confidence bound on the shift between the sides (Hodges and Lehmann), so that a median is past its limit
// exactly when the test rejects.
import jStat from 'jstat'
import { probit, sumNthPowerDeviations } from 'simple-statistics'
import { clamp, medianOf, quantileOfSorted, sortedValuesOf } from './series.ts'

/** Without a measure of noise, only a change by this factor is beyond doubt. */
export const SURE_FACTOR = 2

/**
 * The distribution of U is counted exactly up to this many pairs of samples. Above that, the normal approximation is
 * used, which errs on the safe side.
 */
const MOST_PAIRS_COUNTED = 2500
/** Tukey's fence: a sample this many interquartile ranges outside the quartiles is an outlier. */
const FENCE = 1.5
/**
 * At most this share of a side's samples can be outliers. More samples than that are a second mode, or the change
 * itself.
 */
const OUTLIER_SHARE = 0.2
/** This many bisections find a bound to one part in 4,000 of the samples' range. */
const BOUND_BISECTIONS = 12
/**
 * With too few samples for the U test, a shift must be this many times the range of samples that is common in the
 * suite.
 */
const RANGE_MARGIN = 1.25
/**
 * A range is common only if at least this share of the sides has it, so that a few wild cases do not widen every limit.
 */
const LEAST_COMMON_SHARE = 0.1
/** Sides whose samples lie within this of each other are all equally steady. */
const STEADY_RANGE = 0.02
const LEAST_EXPONENT = Math.floor(Math.log2(STEADY_RANGE))

/** Given the chance of a false alarm, the value that the current median must pass in a direction (1 is up). */
export type CriticalValue = (chance: number, direction: number) => number

/** The critical values for one chance of a false alarm and one pair of sample sizes. */
interface SampleCritical {
  /**
   * The bound on the shift is the pairwise difference of this rank. It is 0 if the samples are so few that no ordering
   * is rare enough.
   */
  rank: number
  /**
   * Used when `rank` is 0: the quantile of Student's t, and the share of lucky orderings that may be taken for a
   * change.
   */
  t: number
  luckyShare: number
}

type SamplePair = [baseline: number[], current: number[]]

/** Tests the metrics of one suite. */
export class SampleTest {
  readonly #suite: () => SamplePair[]
  readonly #criticals = new Map<number, Map<number, SampleCritical>>()
  readonly #rangesBeside = new Map<number, Float64Array>()
  /** The range of the log samples on each side of each timing: baseline, current, baseline, current and so on. */
  #ranges: Float64Array | undefined

  /**
   * `suite` gives the samples of all the suite's timings. It is called only if some metric has too few samples for the
   * U test.
   */
  constructor(suite: () => SamplePair[]) {
    this.#suite = suite
  }

  /**
   * Compares two sides, at least one of which has several samples. Positive samples are tested as logarithms, since
   * their noise is a factor.
   */
  compare(baseline: number[], current: number[]): CriticalValue {
    const before = sortedValuesOf(baseline)
    const after = sortedValuesOf(current)
    const positive = before[0]! > 0 && after[0]! > 0
    const onScale = positive ? Math.log : Number
    const from = onScale(medianOf(before))
    const to = onScale(medianOf(after))
    const [was, now] = positive ? withoutOutliers(logsOf(before), logsOf(after)) : withoutOutliers(before, after)
    const range = Math.max(trimmedRangeOf(was), trimmedRangeOf(now))
    let error: number | undefined

    return (chance, direction) => {
      const { rank, t, luckyShare } = this.#critical(was.length, now.length, chance)
      const proven = direction > 0 ? shiftBound(was, now, rank || 1) : shiftBound(now, was, rank || 1)
      let margin = direction * (to - from) - proven
      if (rank === 0) {
        // With so few samples, even sides that do not overlap are too likely by chance. So the shift must also pass a t
        // test, and exceed the suite's common range. A gap of a factor of two between the sides is always enough.
        const modes = positive ? RANGE_MARGIN * this.#commonRange(range, luckyShare) : 0
        const assumed = Math.max(t * (error ??= standardError(was, now)), modes)
        margin = Math.max(margin, positive ? Math.min(assumed, margin + Math.log(SURE_FACTOR)) : assumed)
      }
      return positive ? Math.exp(from + direction * margin) : from + direction * margin
    }
  }

  #critical(n: number, m: number, chance: number): SampleCritical {
    if (!this.#criticals.has(chance)) this.#criticals.set(chance, new Map())
    const bySize = this.#criticals.get(chance)!
    const size = n * 2 ** 26 + m
    if (!bySize.has(size)) {
      const rank = criticalRank(n, m, chance)
      const t = rank > 0 ? 0 : -jStat.studentt.inv(chance, n + m - 2)
      bySize.set(size, { rank, t, luckyShare: clamp(chance * orderings(n, m), LEAST_COMMON_SHARE, 1) })
    }
    return bySize.get(size)!
  }

  /**
   * The range of samples that is common in the suite. A few samples can all fall in one mode by luck, and look steady,
   * and the rest of the suite shows how often that happens. Take the timings with one side about as steady as `range`:
   * this returns the range that `share` of them exceed on their other side.
   */
  #commonRange(range: number, share: number): number {
    const exponent = Math.max(LEAST_EXPONENT, Math.ceil(Math.log2(2 * range)))
    let ranges = this.#rangesBeside.get(exponent)
    if (!ranges) {
      const steady = Math.max(STEADY_RANGE, 2 ** exponent)
      this.#ranges ??= logRangesOf(this.#suite())
      ranges = this.#ranges.filter((_, side, all) => all[side ^ 1]! <= steady).sort()
      this.#rangesBeside.set(exponent, ranges)
    }
    return ranges.length > 0 ? quantileOfSorted(ranges, 1 - share) : 0
  }
}

function logRangesOf(suite: SamplePair[]): Float64Array {
  const ranges: number[] = []
  for (const sides of suite) {
    const was = sortedValuesOf(sides[0])
    const now = sortedValuesOf(sides[1])
    if (hasRange(was) && hasRange(now)) ranges.push(trimmedRangeOf(was, Math.log), trimmedRangeOf(now, Math.log))
  }
  return Float64Array.from(ranges)
}

/** Replaces each sample with its logarithm, in place. */
function logsOf(samples: number[]): number[] {
  for (let i = 0; i < samples.length; i++) samples[i] = Math.log(samples[i]!)
  return samples
}

/** The number of ways to interleave n and m samples. */
function orderings(n: number, m: number): number {
  let ways = 1
  for (let i = 1; i <= Math.min(n, m); i++) ways *= (Math.max(n, m) + i) / i
  return ways
}

/** The largest k for which U < k has at most this chance, when both sides come from one distribution. */
function criticalRank(n: number, m: number, chance: number): number {
  const pairs = n * m
  if (pairs > MOST_PAIRS_COUNTED) {
    return Math.max(0, Math.floor((pairs + 1) / 2 + probit(chance) * Math.sqrt((pairs * (n + m + 1)) / 12)))
  }
  // The orderings with each U are the coefficients of the Gaussian binomial: the product of (1 - q^(m+i)) / (1 - q^i).
  const ways = new Float64Array(Math.floor(pairs / 2) + 1)
  ways[0] = 1
  for (let i = 1; i <= n; i++) {
    for (let u = ways.length - 1; u >= m + i; u--) ways[u]! -= ways[u - m - i]!
    for (let u = i; u < ways.length; u++) ways[u]! += ways[u - i]!
  }
  let left = chance * orderings(n, m)
  const rank = ways.findIndex((count) => (left -= count) < 0)
  return rank < 0 ? ways.length : rank
}

/**
 * The Hodges-Lehmann bound on the shift, found by bisection: the difference of this rank, counted from the smallest,
 * among all `high[j] - low[i]`. The result is just under that difference, so that a tie proves nothing.
 */
function shiftBound(low: number[], high: number[], rank: number): number {
  let under = high[0]! - low[low.length - 1]!
  let over = high[high.length - 1]! - low[0]!
  const precision = (over - under) / 2 ** BOUND_BISECTIONS
  for (let step = 0; rank > 1 && step < BOUND_BISECTIONS; step++) {
    const middle = (under + over) / 2
    let count = 0
    for (let i = 0, j = 0; i < low.length; i++) {
      while (j < high.length && high[j]! - low[i]! <= middle) j++
      count += j
    }
    if (count < rank) under = middle
    else over = middle
  }
  return under - precision
}

/**
 * Leaves out each side's few outliers, such as stalls. The fences come from both sides pooled, which keeps the test
 * fair.
 */
function withoutOutliers(was: number[], now: number[]): [number[], number[]] {
  const pooled = sortedValuesOf(was.concat(now))
  const first = quantileOfSorted(pooled, 0.25)
  const third = quantileOfSorted(pooled, 0.75)
  const reach = FENCE * (third - first)
  const isInside = (sample: number): boolean => sample >= first - reach && sample <= third + reach
  const inside = (side: number[]): number[] => {
    if (isInside(side[0]!) && isInside(side[side.length - 1]!)) return side
    const kept = side.filter(isInside)
    return side.length - kept.length <= OUTLIER_SHARE * side.length ? kept : side
  }
  return [inside(was), inside(now)]
}

/** The standard error of the difference of the means, as in Student's two-sample t test. */
function standardError(was: number[], now: number[]): number {
  const squares = sumNthPowerDeviations(was, 2) + sumNthPowerDeviations(now, 2)
  return Math.sqrt((squares / (was.length + now.length - 2)) * (1 / was.length + 1 / now.length))
}

/** The range of sorted values, without the share at each end that may be outliers. */
function trimmedRangeOf(values: number[], onScale: (value: number) => number = Number): number {
  const cut = Math.floor(values.length * OUTLIER_SHARE)
  return onScale(values[values.length - 1 - cut]!) - onScale(values[cut]!)
}

/** Whether sorted samples have a range on a log scale: there are several, and all are positive. */
function hasRange(samples: number[]): boolean {
  return samples.length > 1 && samples[0]! > 0
}
