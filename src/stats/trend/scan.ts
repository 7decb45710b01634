// Scans one series for lasting shifts. A split is a point between two runs. At each split, the runs after it are
// predicted from their nearest neighbours before it, as a pull request's run would be. A shift is a residual (value
// minus prediction) that all the runs after the split share.
import { medianOf, withoutGaps } from '../series.ts'
import { BAND, type Likeness, RUNS_AHEAD, RUNS_BEFORE } from '../noise/likeness.ts'

/** A shift is judged on this many runs. At the end of a series, a strong shift needs only `FEWEST_CONFIRMING_RUNS`. */
export const CONFIRMING_RUNS = 5
export const FEWEST_CONFIRMING_RUNS = 3
const FEWEST_BEFORE = 4
/** A shift is strong if it scores this many times its critical value. A weaker one must also hold in later runs. */
const STRONG = 2.5
/** A residual this many runs back counts e times less towards the noise. */
const NOISE_MEMORY = 15
/** A few values can agree by luck, so the noise of `n` values is multiplied by 1 + (this / n)². */
const SHORT_HISTORY = 5
/** The width, in standard deviations, of the Cauchy M-estimate of a shift. */
const CAUCHY_WIDTH = 4
/** As a log-likelihood ratio: another run is a plausible start of a shift unless it is twenty times less likely. */
const PLAUSIBLE = Math.log(20)

/**
 * A split is quiet, and is skipped, if its mean residual is under this many standard deviations for each unit of the
 * critical value. No shift so small could pass, even if the deviation was estimated `REFRESH_RUNS` ago.
 */
const QUIET = 0.2
const REFRESH_RUNS = 10

const FADING = Array.from({ length: RUNS_BEFORE + 1 }, (_, back) => Math.exp(-back / NOISE_MEMORY))

/** One series as the scan takes it. */
export interface ScanInput {
  /** On the common scale, with NaN for a gap. */
  values: readonly number[]
  /** The weight of the machine's speed in a prediction: 1 for a timing that follows the machine, otherwise 0. */
  machine: number
  /** Whether the values may differ from one kind of machine to another. */
  timing: boolean
  /** The least standard deviation to allow. */
  floor: number
}

/** The difference between the runs just after one split and what the runs before it predict. */
export interface Contrast {
  run: number
  shift: number
  /** The shift in standard errors. */
  size: number
  /** The mean of `size` and the size in the run that shows the shift least. It is zero unless the runs agree. */
  score: number
  /** Most of the runs after the split were on recorded hardware that too few earlier runs had. */
  isOtherHardware: boolean
}

/** Where a shift begins: the first run at the new level, and the range of runs that could be the first instead. */
export interface ShiftStart {
  run: number
  earliest: number
  latest: number
}

/** A shift that the scan found, with its start. */
export interface LocatedShift extends ShiftStart, Pick<Contrast, 'shift' | 'score'> {
  /** False for a plain step that the model alone would not have found. */
  hasPassed: boolean
}

/** The score that a shift must exceed: the `least` anywhere in a series, and `at` one split. */
interface CriticalScore {
  least: number
  at: (contrast: Contrast) => number
}

/** The contrast at every split, with no shift taken out. */
export function contrastsOf(series: ScanInput, likeness: Likeness): (Contrast | undefined)[] {
  const scan = new Scan(series, likeness, 0)
  return series.values.map((_, run) => scan.moveTo(run).contrast())
}

/**
 * The shifts of a series, oldest first: the `plain` steps, and every other shift that exceeds its critical value. Each
 * shift is subtracted from the series before the next is looked for.
 */
export function scanForShifts(
  series: ScanInput,
  likeness: Likeness,
  { least, at: criticalAt }: CriticalScore,
  plain: ShiftStart[],
): LocatedShift[] {
  const found: LocatedShift[] = []
  let scan = new Scan(series, likeness, 0)
  let best: LocatedShift | undefined
  let plainSoFar = 0
  const passes = (contrast: Contrast): boolean => {
    const critical = criticalAt(contrast)
    return contrast.score > critical * STRONG || (contrast.score > critical && scan.holdsLater(contrast))
  }
  for (let run = 0; run <= series.values.length; run++) {
    const next = plain[plainSoFar]
    if (best && (run > best.run + CONFIRMING_RUNS || run === series.values.length || run === next?.run)) {
      const { run: first, shift } = best
      found.push(best)
      best = undefined
      const values = scan.series.values.map((value, each) => (each < first ? value : value - shift))
      run = first + FEWEST_CONFIRMING_RUNS
      scan = new Scan({ ...series, values }, likeness, run)
    }
    if (run === next?.run) {
      const contrast = scan.moveTo(run).contrast()
      const hasPassed = contrast !== undefined && passes(contrast)
      best = { ...next, shift: hasPassed ? contrast.shift : scan.medianResidual(), score: Infinity, hasPassed }
      plainSoFar++
    }
    // Runs that include a plain step would show a part of that step.
    if ((next && next.run - run < FEWEST_CONFIRMING_RUNS) || scan.moveTo(run).isQuiet(least)) continue
    const contrast = scan.contrast()
    if (contrast?.score && (!best || isBetterPlaced(contrast, best)) && passes(contrast)) best = scan.locate(contrast)
  }
  return found
}

/** Whether `contrast` is the same shift as `best`, with a better first run. */
function isBetterPlaced(contrast: Contrast, best: LocatedShift): boolean {
  return contrast.score > best.score && contrast.shift * best.shift > 0
}

/** A split that moves through a series. Each run's prediction is kept as a running sum over the runs before the split. */
class Scan {
  readonly series: ScanInput
  readonly #likeness: Likeness
  readonly #values: Float64Array
  readonly #sums: Float64Array
  readonly #weights: Float64Array
  #split: number
  /** The runs of the latest contrast, and the noise that it found. */
  readonly #after: number[] = []
  #deviation = 0

  constructor(series: ScanInput, likeness: Likeness, firstSplit: number) {
    this.series = series
    this.#likeness = likeness
    this.#values = new Float64Array(series.values)
    this.#sums = new Float64Array(series.values.length)
    this.#weights = new Float64Array(series.values.length)
    this.#split = Math.max(0, firstSplit - RUNS_BEFORE - BAND)
  }

  moveTo(split: number): this {
    const { machine } = this.series
    const sums = this.#sums
    const totals = this.#weights
    for (; this.#split < split; this.#split++) {
      const value = this.#values[this.#split]!
      if (Number.isNaN(value)) continue
      const { first, weights, offsets } = this.#likeness.bands[this.#split]!
      for (let i = 0; i < weights.length; i++) {
        sums[first + i]! += weights[i]! * (value + machine * offsets[i]!)
        totals[first + i]! += weights[i]!
      }
    }
    return this
  }

  /** Whether the next runs are too near their predictions to be a shift. It spares most splits a full contrast. */
  isQuiet(critical: number): boolean {
    if (this.#split + FEWEST_CONFIRMING_RUNS > this.#values.length) return true
    if (this.#split % REFRESH_RUNS === 0) this.#deviation = this.#noise()
    let sum = 0
    for (let run = this.#split; run < this.#split + FEWEST_CONFIRMING_RUNS; run++) sum += this.#residual(run)
    return Math.abs(sum) < QUIET * critical * FEWEST_CONFIRMING_RUNS * this.#deviation
  }

  /** The median residual of the runs of the latest contrast. Unlike the contrast, it needs no estimate of the noise. */
  medianResidual(): number {
    return medianOf(this.#after.map((run) => this.#residual(run)))
  }

  /** The contrast at this split, by a Cauchy M-estimate of the residuals. Undefined if a side has too few runs. */
  contrast(): Contrast | undefined {
    const run = this.#split
    const isOtherHardware = this.#chooseAfter()
    const after = this.#after
    if (after[0] !== run || after.length < FEWEST_CONFIRMING_RUNS) return undefined
    const deviation = (this.#deviation = this.#noise())
    if (Number.isNaN(deviation)) return undefined

    const residuals = after.map((each) => this.#residual(each))
    let shift = medianOf(residuals)
    let total = 0
    for (let round = 0; round < 2; round++) {
      let sum = 0
      total = 0
      for (let i = 0; i < after.length; i++) {
        const weight =
          1 / (this.#inflation(after[i]!) ** 2 + ((residuals[i]! - shift) / (CAUCHY_WIDTH * deviation)) ** 2)
        sum += weight * residuals[i]!
        total += weight
      }
      shift = sum / total
    }
    const size = (Math.abs(shift) * Math.sqrt(total)) / deviation
    let weakest = 1
    let dissenting = 0
    for (const residual of residuals) {
      weakest = Math.min(weakest, residual / shift)
      if (residual / shift < 1 / 3) dissenting++
    }
    const agrees = dissenting <= (after.length < CONFIRMING_RUNS ? 0 : 1)
    const score = agrees ? (size * (1 + Math.max(-1, weakest))) / 2 : 0
    return { run, shift, size, score, isOtherHardware }
  }

  /** Whether the shift has all its confirming runs, and the runs after those mostly stay at the new level. */
  holdsLater({ run, shift }: Contrast): boolean {
    const from = this.#after.at(-1)! + 1
    const later = this.series.values.slice(from, run + RUNS_AHEAD)
    const shares = withoutGaps(later.map((_, i) => this.#residual(from + i) / shift))
    const holds = shares.length < FEWEST_CONFIRMING_RUNS || medianOf(shares) > 1 / 2
    return this.#after.length === CONFIRMING_RUNS && holds
  }

  /**
   * The shift with the likelihood interval of its first run. The interval widens over gaps, which could be at either
   * level, and reaches back before a gradual rise, which has no single first run.
   */
  locate({ run, shift, score, isOtherHardware }: Contrast): LocatedShift {
    const reach = (start: number, step: number): number => {
      let [against, farthest] = [0, 0]
      for (let moved = 0; moved < RUNS_AHEAD && this.series.values[start + step * moved] !== undefined; moved++) {
        const each = start + step * moved
        const variance = (this.#deviation * this.#inflation(each)) ** 2
        if (isOtherHardware || !this.#isAlone(each))
          against += (step * (this.#residual(each) - shift / 2) * shift) / variance || 0
        if (against < PLAUSIBLE) farthest = moved + 1
      }
      return farthest
    }
    const isGradual = (this.#residual(run) - this.#residual(run - 1)) / shift < 1 / 2
    const back = Math.max(reach(run - 1, -1), isGradual ? CONFIRMING_RUNS : 0)
    return { run, shift, score, earliest: run - back, latest: run + reach(run, 1), hasPassed: true }
  }

  /**
   * Chooses the runs after the split: the next ones with a value. Runs on unfamiliar hardware are skipped unless they
   * are the majority. Returns whether they are.
   */
  #chooseAfter(): boolean {
    const after = this.#after
    const end = Math.min(this.#split + RUNS_AHEAD, this.series.values.length)
    const choose = (takesAlone: boolean): void => {
      after.length = 0
      for (let run = this.#split; run < end && after.length < CONFIRMING_RUNS; run++) {
        if (!Number.isNaN(this.#residual(run)) && (takesAlone || !this.#isAlone(run))) after.push(run)
      }
    }
    choose(true)
    const alone = after.reduce((sum, run) => sum + Number(this.#isAlone(run)), 0)
    if (alone === 0 || alone * 2 > after.length) return alone > 0
    choose(false)
    return false
  }

  /**
   * The standard deviation of the noise: a power mean, with exponent 1.5, of the earlier runs' leave-one-out residuals.
   * Outliers raise that mean, but one outlier does not dominate it.
   */
  #noise(): number {
    const split = this.#split
    const { timing } = this.series
    const { inflation, alone } = this.#likeness.splits[split]!
    let sum = 0
    let total = 0
    let count = 0
    for (let back = Math.min(split, RUNS_BEFORE); back > 0; back--) {
      const size = Math.abs(this.#residual(split - back)) / (timing ? inflation[RUNS_BEFORE - back]! : 1)
      if (Number.isNaN(size) || (timing && alone[RUNS_BEFORE - back])) continue
      const weight = FADING[back]!
      sum += weight * size * Math.sqrt(size)
      total += weight
      count++
    }
    if (count < FEWEST_BEFORE) return NaN
    const fromFew = 1 + (SHORT_HISTORY / count) ** 2
    return fromFew * Math.sqrt(Math.cbrt(sum / total) ** 4 + this.series.floor ** 2)
  }

  #residual(run: number): number {
    return this.#values[run]! - this.#sums[run]! / this.#weights[run]!
  }

  #inflation(run: number): number {
    return this.series.timing ? this.#likeness.splits[this.#split]!.inflation[run - this.#split + RUNS_BEFORE]! : 1
  }

  #isAlone(run: number): boolean {
    return this.series.timing && this.#likeness.splits[this.#split]!.alone[run - this.#split + RUNS_BEFORE] === 1
  }
}
