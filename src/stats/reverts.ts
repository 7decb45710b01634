// A slowdown that was merged and then reverted looks like noise to a model that learns from history, and widens the
// limits of the very metric that it hit. This recognises the same slowdown when it comes again.
import { jitterOf, LEAST_NOISE, medianOf, present } from './series.ts'

/** A revert stands out from the other runs by this many times their jitter. */
const JITTERS = 6
const FEWEST_OTHER_RUNS = 4
/** What has come and gone more often than this is a kind of runner, or noise. */
const MOST_SPELLS = 2

/**
 * Whether `now` is as bad as one or two past spells that ended, and far outside the noise of all other runs. The values
 * are logarithms, higher is worse, and `past` ends with the baseline.
 */
export function repeatsRevert(past: readonly number[], now: number): boolean {
  const values = present(past)
  const halfway = (values.at(-1)! + now) / 2
  const usual = values.filter((value) => value < halfway)
  const spells = values.filter((value, run) => value >= halfway && !(values[run - 1]! >= halfway)).length
  if (spells === 0 || spells > MOST_SPELLS || usual.length < FEWEST_OTHER_RUNS) return false
  return now - medianOf(usual) > JITTERS * Math.max(jitterOf(usual), LEAST_NOISE)
}
