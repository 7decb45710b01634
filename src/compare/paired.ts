// Turns what the rounds showed of one metric into its finding and its figures.
import { estimate, isBeyond } from '../stats/paired.ts'
import { count, formatPercent } from '../words/numbers.ts'
import type { Finding, Judged } from './finding.ts'
import type { Trial } from './rounds.ts'
import { valueOf } from './values.ts'

/** `falseAlarmRate` is the whole comparison's: a slowdown that would fail if it were the only case is suspect. */
export function judgeTrial(trial: Trial, falseAlarmRate: number): Pick<Judged, 'finding' | 'figures'> {
  const { series, differences, decision, lines } = trial
  const percentOf = (difference: number): number => Math.expm1(series.sign * difference) * 100
  const { low, centre, high } = estimate(differences)
  const [lowPercent, highPercent] = [percentOf(low), percentOf(high)].sort((a, b) => a - b) as [number, number]

  const looksWorse = centre > lines.worse && isBeyond(differences, 0, 1, falseAlarmRate)
  const [outcome, reason] = outcomeOf(trial, looksWorse, percentOf(lines.margin))
  const expected = valueOf(series.baseline!.metric)
  const limit = expected * Math.exp(series.sign * (decision === 'worse' ? lines.worse : lines.margin))
  return {
    finding: { outcome, reason, expected, limit, evidence: 'paired', unchecked: decision ? undefined : 'undecided' },
    figures: {
      changePercent: percentOf(centre),
      paired: { lowPercent, highPercent, roundPercents: differences.map(percentOf) },
    },
  }
}

function outcomeOf(
  { decision, differences, threshold }: Trial,
  looksWorse: boolean,
  marginPercent: number,
): [outcome: Finding['outcome'], reason: string] {
  const rounds = count(differences.length, 'round')
  const beyond = `by more than the ${formatPercent(threshold * 100)} threshold and the scatter of ${rounds}`
  if (decision === 'worse') return ['regressed', `worse ${beyond}`]
  if (decision === 'better') return ['improved', `better ${beyond}`]
  const margin = formatPercent(marginPercent)
  if (decision === 'clear') return ['unchanged', `${rounds} show that it is not ${margin} worse`]
  if (looksWorse) return ['suspect', `looks worse, but ${rounds} do not prove it`]
  return ['unchanged', `${rounds} cannot rule out that it is ${margin} worse`]
}
