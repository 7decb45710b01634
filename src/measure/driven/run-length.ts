// What in a case's rounds could come from the length of its runs: a change in its timing, or in an amortized count.
import type { Series } from '../../compare/alignment.ts'
import type { OpenCase } from '../../compare/open-cases.ts'
import { type Side, SIDES } from '../../compare/rounds.ts'
import { differenceIn, latestRounds, PAIRED_THRESHOLD, valueInEntry } from '../../compare/trial.ts'
import { FINE_THRESHOLD, isCounted, varies } from '../../compare/values.ts'
import { FEWEST_ROUNDS, isBeyond } from '../../stats/paired.ts'
import { medianOf, withoutGaps } from '../../stats/series.ts'

/** A change is worth a longer run at this chance. */
const LIKELY = 0.02

/** The largest change that the latest rounds agree on, as the log of a slowdown, or zero. */
export function likelyChangeIn(open: OpenCase[]): number {
  const changes = open.flatMap(({ match }) => match.series.map(likelyChangeOf))
  return changes.reduce((largest, change) => (Math.abs(change) > Math.abs(largest) ? change : largest), 0)
}

/** An amortized count depends on the number of iterations, which differs between sides that go by the clock. */
export function countsDiffer(series: Series): boolean {
  const { entries } = series.match.rounds!
  return series.gates && isAmortized(series) && entries.some((entry) => differenceIn(entry, series, 1))
}

/** A count that differs between the runs of one side. */
function isAmortized(series: Series): boolean {
  const valuesOn = (side: Side): number[] =>
    withoutGaps(series.match.rounds!.entries.map((entry) => valueInEntry(entry, side, series)))
  return isCounted(series.metric) && SIDES.some((side) => varies(valuesOn(side)))
}

/** A count that the length of a run leaves alone has none. */
function likelyChangeOf(series: Series): number {
  const { entries } = series.match.rounds!
  const counted = isCounted(series.metric)
  if (!series.gates || (counted && !isAmortized(series))) return 0
  const differences = latestRounds(entries).map((entry) => differenceIn(entry, series, Number(counted)))
  const change = medianOf(differences)
  const least = Math.log1p(series.policy.threshold ?? (counted ? FINE_THRESHOLD : PAIRED_THRESHOLD))
  const direction = Math.sign(change)
  // It is asked after every round, so later answers must be surer.
  const chance = LIKELY / (differences.length - FEWEST_ROUNDS + 1) ** 2
  const isLarge = differences.every((each) => direction * each > Math.log(Math.SQRT2))
  return Math.abs(change) >= least && (isLarge || isBeyond(differences, 0, direction, chance)) ? change : 0
}
