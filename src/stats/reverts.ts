// Recognises a slowdown that was merged, was reverted, and now comes again. A model that learns from history takes the
// first time for noise, and widens the limits of the very metric that slowed.
import { jitterOf, LEAST_NOISE, medianOf, withoutGaps } from './series.ts'

/** The slowdown must stand out from the usual runs by this many times their jitter. */
const JITTERS = 6
const FEWEST_OTHER_RUNS = 4
/** A spell is a stretch of slow runs. More spells than this are a kind of runner, or noise. */
const MOST_SPELLS = 2

/**
 * Whether `now` is as bad as one or two past spells that ended, and far outside the noise of all other runs. The values
 * are logarithms, higher is worse, and `past` ends with the baseline.
 */
export function repeatsRevert(past: readonly number[], now: number): boolean {
  const values = withoutGaps(past)
  const halfway = (values.at(-1)! + now) / 2
  const usual = values.filter((value) => value < halfway)
  const spells = values.filter((value, run) => value >= halfway && !(values[run - 1]! >= halfway)).length
  if (spells === 0 || spells > MOST_SPELLS || usual.length < FEWEST_OTHER_RUNS) return false
  return now - medianOf(usual) > JITTERS * Math.max(jitterOf(usual), LEAST_NOISE)
}
