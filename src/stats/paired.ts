// The sequential test on rounds in which both sides were measured.
// docs/internals/paired.md gives the method and its figures.
//
// A difference is the log of one round's slowdown. A coin toss orders the sides in each round, so if nothing changed,
// the differences are symmetric about zero. A look is one test of the differences so far.
import jStat from 'jstat'
import { SURE_FACTOR } from './samples.ts'
import { medianOf } from './series.ts'

export const FEWEST_ROUNDS = 3
/**
 * A change by a factor of two is proof, as it is without pairing, if every round shows at least a factor of √2. An
 * early look needs this many such rounds. The last look accepts any number, so that a further round cannot weaken a
 * verdict.
 */
const SURE_ROUNDS = 4
/**
 * On a machine with two speeds, this is the chance in each round that a given side runs at the slow speed and the other
 * side at the fast speed. A streak of such rounds has no scatter to warn the t test, so nothing is proven until a
 * streak that long is rare enough.
 */
const UNLUCKY_ROUND = 0.25
/**
 * A difference's influence levels off at `1 + BEND / rounds` times the median size of the differences. An earlier bend
 * would be more robust, but would make a few rounds look alike, and so make their t too large.
 */
const BEND = 20
/** The share of the false-alarm rate that is kept for the last round. The earlier looks share the rest. */
const KEPT_FOR_LAST = 0.6
/** The chance, at each look, of clearing a slowdown as large as the margin. */
const MISS = 0.01
/** The chance in each tail of the 95% interval that is shown. */
const INTERVAL_TAIL = 0.025
/** The median absolute deviation of a normal distribution, in standard deviations. */
const MEDIAN_DEVIATION = 0.6745
/**
 * How many standard errors an estimate typically has to be from the margin to clear a metric, or from zero to prove a
 * change.
 */
const STANDARD_ERRORS = { toClear: 3, toProve: 7 }
const ROUNDS_TO_TRUST = 6
const BISECTIONS = 30
const ROUNDING = 1e-9

export type LookDecision = 'worse' | 'better' | 'clear'

export interface Estimate {
  low: number
  centre: number
  high: number
}

/**
 * The lines that a change is tested against, as logs of slowdowns. A change counts once it reaches `worse` or `better`.
 * A metric is clear once it is shown to be under `margin`.
 */
export interface Lines {
  better: number
  worse: number
  margin: number
}

/**
 * Splits the chance of a false alarm between the looks, as a Haybittle-Peto boundary does: early looks are strict. The
 * parts add up to `chance`, so it does not matter how the looks are correlated, or when the last look comes.
 */
export function chancesOf(chance: number, mostRounds: number): { early: number; last: number } {
  const earlyLooks = mostRounds - FEWEST_ROUNDS
  if (earlyLooks <= 0) return { early: 0, last: chance }
  return { early: (chance * (1 - KEPT_FOR_LAST)) / earlyLooks, last: chance * KEPT_FOR_LAST }
}

/**
 * What the differences so far prove, if anything. At the last look, an improvement that is likely but unproven counts
 * as `clear`.
 */
export function look(differences: number[], lines: Lines, chance: number, isLast: boolean): LookDecision | undefined {
  const isFew = differences.length < FEWEST_ROUNDS
  if (differences.length === 0 || (isFew && !isLast)) return undefined
  const reaches = (direction: number, line: number): boolean =>
    direction * (isFew ? medianOf(differences) - line : robustT(differences, line)) >= 0
  const sure = Math.log(SURE_FACTOR) - ROUNDING
  const isSure = (direction: number): boolean =>
    (isLast || differences.length >= SURE_ROUNDS) &&
    differences.every((each) => direction * each >= sure / 2) &&
    reaches(direction, direction * sure)
  const isSignificant = (direction: number): boolean =>
    differences.length >= roundsToRuleOutLuck(chance) && isBeyond(differences, 0, direction, chance)
  const isProven = (direction: number, line: number): boolean =>
    reaches(direction, line) && (isSignificant(direction) || isSure(direction))
  if (isProven(1, lines.worse)) return 'worse'
  if (isProven(-1, lines.better)) return 'better'

  if (isFew) return undefined
  const isUnderMargin = robustT(differences, lines.worse) <= 0 && isBeyond(differences, lines.margin, -1, MISS)
  const mayBeBetter = robustT(differences, lines.better) < 0 && isBeyond(differences, 0, -1, MISS)
  return isUnderMargin && (isLast || !mayBeBetter) ? 'clear' : undefined
}

/** The number of rounds after which a streak of unlucky rounds is rarer than `chance`. */
export function roundsToRuleOutLuck(chance: number): number {
  return Math.max(FEWEST_ROUNDS, Math.ceil(Math.log(chance) / Math.log(UNLUCKY_ROUND)))
}

/** The standard deviation of a round's difference, estimated from the median absolute deviation. */
export function scatterOf(differences: number[]): number {
  const centre = medianOf(differences)
  return medianOf(differences.map((difference) => Math.abs(difference - centre))) / MEDIAN_DEVIATION
}

/**
 * About how many rounds with this scatter would decide a change of `centre`. It is used only to order the work. By
 * default `centre` is the median so far, or zero while the rounds are few, since a few rounds say little and most cases
 * have not changed.
 */
export function roundsToDecide(
  { differences, lines }: { differences: number[]; lines: Lines },
  scatter: number,
  centre = differences.length >= ROUNDS_TO_TRUST ? medianOf(differences) : 0,
): number {
  const isChange = centre > lines.worse || centre < lines.better
  const errors = isChange ? STANDARD_ERRORS.toProve / centre : STANDARD_ERRORS.toClear / (lines.margin - centre)
  return Math.ceil((errors * scatter) ** 2) + FEWEST_ROUNDS
}

/** Whether the change lies beyond `line` in a direction (1 is slower), at a one-sided chance of being wrong. */
export function isBeyond(differences: number[], line: number, direction: number, chance: number): boolean {
  if (differences.length < FEWEST_ROUNDS) return false
  return direction * robustT(differences, line) > criticalValue(chance, differences.length)
}

/**
 * The robust estimate of the change, and its 95% interval: the values that the test would not reject, found by
 * bisection.
 */
export function estimate(differences: number[]): Estimate {
  if (differences.length < FEWEST_ROUNDS) return { low: -Infinity, centre: medianOf(differences), high: Infinity }
  const [least, most] = [Math.min(...differences), Math.max(...differences)]
  const critical = criticalValue(INTERVAL_TAIL, differences.length)
  const reach = (most - least) * critical
  const where = (wanted: number): number => {
    let [below, above] = [least - reach, most + reach]
    for (let step = 0; step < BISECTIONS; step++) {
      const middle = (below + above) / 2
      if (robustT(differences, middle) > wanted) below = middle
      else above = middle
    }
    return (below + above) / 2
  }
  return { low: where(critical), centre: where(0), high: where(-critical) }
}

/**
 * Student's t of the differences from `line`. The large differences are first shrunk with tanh, so that no round
 * decides alone.
 */
function robustT(differences: number[], line: number): number {
  const residuals = differences.map((difference) => difference - line)
  const sizes = residuals.map(Math.abs)
  // A coarse timer can make most differences exactly zero.
  const scale = (1 + BEND / sizes.length) * (medianOf(sizes) || Math.max(...sizes))
  if (scale === 0) return 0
  const scores = residuals.map((residual) => Math.tanh(residual / scale))
  const mean = scores.reduce((sum, score) => sum + score) / scores.length
  const squares = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0)
  return mean / Math.sqrt(squares / (scores.length * (scores.length - 1)))
}

const criticalValues = new Map<string, number>()

function criticalValue(chance: number, rounds: number): number {
  const key = `${chance} ${rounds}`
  if (!criticalValues.has(key)) criticalValues.set(key, -jStat.studentt.inv(chance, rounds - 1))
  return criticalValues.get(key)!
}
