// The sequential test on rounds in which both sides were measured. docs/paired.md gives the method and its figures.
// A difference is the log of one round's slowdown. A coin orders each round, so under no change they are symmetric.
import jStat from 'jstat'
import { SURE_FACTOR } from './samples.ts'
import { medianOf } from './series.ts'

export const FEWEST_ROUNDS = 3
/**
 * A factor of two is proof, as it is without pairing, if every round shows at least its square root. Before the last look
 * that takes this many rounds. At the last any number does, so that a further round cannot weaken a verdict.
 */
const SURE_ROUNDS = 4
/**
 * On a machine with two speeds, the chance in each round that a given side gets the slow one and the other the fast one.
 * A streak of that has no scatter to warn the t test, so no proof counts until such a streak is rare enough.
 */
const UNLUCKY_ROUND = 0.25
/**
 * A difference's weight levels off at `1 + BEND / rounds` times the median size. An earlier bend is more robust, but
 * would make a few rounds look alike, and their t too large.
 */
const BEND = 20
/** The share of the false-alarm rate that is kept for the last round. The earlier looks share the rest. */
const KEPT_FOR_LAST = 0.6
/** The chance, at each look, of clearing a slowdown as large as the margin. */
const MISS = 0.01
/** Each tail of the interval that is shown. */
const TAIL = 0.025
/** Of a normal distribution, in standard deviations. */
const MEDIAN_DEVIATION = 0.6745
/** How far an estimate typically has to be from the margin, or from zero. */
const STANDARD_ERRORS = { toClear: 3, toProve: 7 }
const ROUNDS_TO_TRUST = 6
const BISECTIONS = 30
const ROUNDING = 1e-9

export type Decision = 'worse' | 'better' | 'clear'

export interface Estimate {
  low: number
  centre: number
  high: number
}

/** Logs of slowdowns. A change counts from `worse` or `better` on, and a case is clear once it is under `margin`. */
export interface Lines {
  better: number
  worse: number
  margin: number
}

/**
 * Splits the chance of a false alarm between the looks, as a Haybittle-Peto boundary does: early looks are strict.
 * The parts add up to the whole, so it does not matter how the looks are correlated, or when the last one comes.
 */
export function chancesOf(chance: number, mostRounds: number): { early: number; last: number } {
  const earlyLooks = mostRounds - FEWEST_ROUNDS
  if (earlyLooks <= 0) return { early: 0, last: chance }
  return { early: (chance * (1 - KEPT_FOR_LAST)) / earlyLooks, last: chance * KEPT_FOR_LAST }
}

/** What the differences so far prove, if anything. At the last look, a gain that is only likely is clear. */
export function look(differences: number[], lines: Lines, chance: number, isLast: boolean): Decision | undefined {
  const isFew = differences.length < FEWEST_ROUNDS
  if (differences.length === 0 || (isFew && !isLast)) return undefined
  const reaches = (direction: number, line: number): boolean =>
    direction * (isFew ? medianOf(differences) - line : statistic(differences, line)) >= 0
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
  const isUnderMargin = statistic(differences, lines.worse) <= 0 && isBeyond(differences, lines.margin, -1, MISS)
  const mayBeBetter = statistic(differences, lines.better) < 0 && isBeyond(differences, 0, -1, MISS)
  return isUnderMargin && (isLast || !mayBeBetter) ? 'clear' : undefined
}

/** The rounds after which a streak of luck is rarer than `chance`. */
export function roundsToRuleOutLuck(chance: number): number {
  return Math.max(FEWEST_ROUNDS, Math.ceil(Math.log(chance) / Math.log(UNLUCKY_ROUND)))
}

/** The standard deviation of a round, as the median deviation gives it. */
export function scatterOf(differences: number[]): number {
  const centre = medianOf(differences)
  return medianOf(differences.map((difference) => Math.abs(difference - centre))) / MEDIAN_DEVIATION
}

/**
 * About how many rounds with this scatter would decide a change. It only orders the work. By default the change is the one
 * so far, or none while the rounds are few, since they say little of it and most cases have none.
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
  return direction * statistic(differences, line) > criticalValue(chance, differences.length)
}

/** The robust estimate of the change, and its 95% interval: the values that the test would not reject. */
export function estimate(differences: number[]): Estimate {
  if (differences.length < FEWEST_ROUNDS) return { low: -Infinity, centre: medianOf(differences), high: Infinity }
  const [least, most] = [Math.min(...differences), Math.max(...differences)]
  const critical = criticalValue(TAIL, differences.length)
  const reach = (most - least) * critical
  const where = (wanted: number): number => {
    let [below, above] = [least - reach, most + reach]
    for (let step = 0; step < BISECTIONS; step++) {
      const middle = (below + above) / 2
      if (statistic(differences, middle) > wanted) below = middle
      else above = middle
    }
    return (below + above) / 2
  }
  return { low: where(critical), centre: where(0), high: where(-critical) }
}

/** Student's t of the differences from `line`, after tanh has bent the large ones so that no round decides alone. */
function statistic(differences: number[], line: number): number {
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
