// Finds the changes that could be an effect of the length of a case's runs: in its timing, or in an amortized count. An
// amortized count, such as allocations per operation, spreads a fixed cost over the iterations.
import type { Series } from '../../compare/alignment.ts'
import type { OpenCase } from '../../compare/open-cases.ts'
import { type Side, SIDES } from '../../compare/rounds.ts'
import { differenceIn, latestRounds, PAIRED_THRESHOLD, valueInEntry } from '../../compare/trial.ts'
import { FINE_THRESHOLD, isCounted, varies } from '../../compare/values.ts'
import { FEWEST_ROUNDS, isBeyond } from '../../stats/paired.ts'
import { medianOf, withoutGaps } from '../../stats/series.ts'

/** The significance level at which a change is worth checking in a longer run. */
const LIKELY = 0.02

/** The largest change that the latest rounds agree on, as the log of a slowdown, or zero. */
export function likelyChangeIn(open: OpenCase[]): number {
  const changes = open.flatMap(({ match }) => match.series.map(likelyChangeOf))
  return changes.reduce((largest, change) => (Math.abs(change) > Math.abs(largest) ? change : largest), 0)
}

/**
 * Whether a gating amortized count differs between the sides. The cause may be that sides which run for a time do
 * different numbers of iterations.
 */
export function countsDiffer(series: Series): boolean {
  const { entries } = series.match.rounds!
  return series.gates && isAmortized(series) && entries.some((entry) => differenceIn(entry, series, 1))
}

/** Whether the series is an amortized count, which shows in its varying between the runs of one side. */
function isAmortized(series: Series): boolean {
  const valuesOn = (side: Side): number[] =>
    withoutGaps(series.match.rounds!.entries.map((entry) => valueInEntry(entry, side, series)))
  return isCounted(series.metric) && SIDES.some((side) => varies(valuesOn(side)))
}

/**
 * The change that the latest rounds agree on, or zero. Always zero for a count that does not depend on the run's
 * length.
 */
function likelyChangeOf(series: Series): number {
  const { entries } = series.match.rounds!
  const counted = isCounted(series.metric)
  if (!series.gates || (counted && !isAmortized(series))) return 0
  const differences = latestRounds(entries).map((entry) => differenceIn(entry, series, Number(counted)))
  const change = medianOf(differences)
  const least = Math.log1p(series.policy.threshold ?? (counted ? FINE_THRESHOLD : PAIRED_THRESHOLD))
  const direction = Math.sign(change)
  // The test is repeated after every round, so each later test uses a stricter level.
  const chance = LIKELY / (differences.length - FEWEST_ROUNDS + 1) ** 2
  const isLarge = differences.every((each) => direction * each > Math.log(Math.SQRT2))
  return Math.abs(change) >= least && (isLarge || isBeyond(differences, 0, direction, chance)) ? change : 0
}
