// How often a case went wrong in the runs of a paired measurement, and whether that is the change's doing or chance.
import jStat from 'jstat'
import type { Case } from '../model/run.ts'
import { count } from '../words/numbers.ts'
import type { CaseRounds, Side } from './rounds.ts'
import { fails, metricOf, outputsOf, valueOf } from './values.ts'

/** Fisher's exact test blames the change at this chance. */
const CHANCE = 0.02
/** A share of wrong runs that exceeds the baseline's by less than this is not worth more rounds. */
const RARE = 0.2

export type Failures = Record<Side, { wrong: number; runs: number }>

export function failedRuns(rounds: CaseRounds): Failures {
  const failures = tally(rounds, ({ status }) => (status === 'skip' ? undefined : fails(status)))
  // Some tools list a test only when it fails.
  const withUnlisted = (side: Side): Failures[Side] => {
    const { wrong, runs } = failures[side]
    return { wrong, runs: wrong === runs ? Math.max(runs, rounds.wholeRuns[side]) : runs }
  }
  return { baseline: withUnlisted('baseline'), current: withUnlisted('current') }
}

/** An output is wrong if it is not the baseline's latest, since its first run may be cold. */
export function wrongOutputs(rounds: CaseRounds): Failures {
  const textOf = (item: Case | undefined): string => (item && item.status !== 'fail' ? outputsOf(item).join('\n') : '')
  const right = textOf(rounds.entries.findLast(({ baseline }) => textOf(baseline))?.baseline)
  return tally(rounds, (item) => (right && textOf(item) ? textOf(item) !== right : undefined))
}

export function runsOverTolerance(rounds: CaseRounds, name: string, tolerance: number): Failures {
  return tally(rounds, (item) => {
    const metric = metricOf(item, name)
    return metric && Math.abs(valueOf(metric)) > tolerance
  })
}

/** Whether the change is to blame: it is wrong in most runs and the baseline in none, or the test says so. */
export function keepsFailing(failures: Failures): boolean {
  return (failures.baseline.wrong === 0 && shareOf(failures.current) > 1 / 2) || isSignificant(failures)
}

/** Whether more runs could still change that. */
export function isUnsettled(failures: Failures): boolean {
  const { baseline, current } = failures
  // One wrong run of the baseline does not make a known failure.
  const restsOnOneRun = baseline.runs === 1 && baseline.wrong === 1 && current.wrong > 0
  return restsOnOneRun || (shareOf(current) - shareOf(baseline) >= RARE && !isSignificant(failures))
}

/** `only in 1 of 6 runs`. */
export function howOften({ current }: Failures): string {
  return `only in ${current.wrong} of ${count(current.runs, 'run')}`
}

/** `isWrong` is undefined for a run that does not tell. */
function tally({ entries }: CaseRounds, isWrong: (item: Case) => boolean | undefined): Failures {
  const of = (side: Side): Failures[Side] => {
    const told = entries.flatMap((entry) => (entry[side] && isWrong(entry[side])) ?? [])
    return { wrong: told.filter(Boolean).length, runs: told.length }
  }
  return { baseline: of('baseline'), current: of('current') }
}

function shareOf({ wrong, runs }: Failures[Side]): number {
  return wrong / Math.max(1, runs)
}

/** A baseline that lacks the case counts as right in as many runs. */
function isSignificant({ baseline, current }: Failures): boolean {
  const baselineRuns = baseline.runs || current.runs
  const [runs, wrong] = [baselineRuns + current.runs, baseline.wrong + current.wrong]
  let chance = 0
  for (let ours = current.wrong; ours <= Math.min(wrong, current.runs); ours++) {
    const ways = jStat.combinationln(current.runs, ours) + jStat.combinationln(baselineRuns, wrong - ours)
    chance += Math.exp(ways - jStat.combinationln(runs, wrong))
  }
  return chance <= CHANCE
}
