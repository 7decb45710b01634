// How often a case went wrong in the runs of a paired measurement, and whether that is the change's doing or chance.
import jStat from 'jstat'
import type { Case } from '../model/run.ts'
import { count } from '../words/numbers.ts'
import type { CaseRounds, Side } from './rounds.ts'
import { fails, metricOf, outputsOf, valueOf } from './values.ts'

/** The significance level at which Fisher's exact test blames the change. */
const SIGNIFICANCE_LEVEL = 0.02
/** More rounds are not worth it if the share of wrong runs exceeds the baseline's share by less than this. */
const LEAST_EXCESS_SHARE = 0.2

export type Failures = Record<Side, { wrong: number; runs: number }>

export function failedRuns(rounds: CaseRounds): Failures {
  const failures = countWrongRuns(rounds, ({ status }) => (status === 'skip' ? undefined : fails(status)))
  // Some tools list a test only when it fails.
  const withUnlisted = (side: Side): Failures[Side] => {
    const { wrong, runs } = failures[side]
    return { wrong, runs: wrong === runs ? Math.max(runs, rounds.wholeRuns[side]) : runs }
  }
  return { baseline: withUnlisted('baseline'), current: withUnlisted('current') }
}

/**
 * Counts the runs whose output differs from the baseline's latest output. The latest is the standard, since the
 * baseline's first run may be cold.
 */
export function wrongOutputs(rounds: CaseRounds): Failures {
  const textOf = (item: Case | undefined): string => (item && item.status !== 'fail' ? outputsOf(item).join('\n') : '')
  const right = textOf(rounds.entries.findLast(({ baseline }) => textOf(baseline))?.baseline)
  return countWrongRuns(rounds, (item) => (right && textOf(item) ? textOf(item) !== right : undefined))
}

export function runsOverTolerance(rounds: CaseRounds, name: string, tolerance: number): Failures {
  return countWrongRuns(rounds, (item) => {
    const metric = metricOf(item, name)
    return metric && Math.abs(valueOf(metric)) > tolerance
  })
}

/**
 * Whether the change is to blame: it is wrong in most runs and the baseline in none, or Fisher's exact test is
 * significant.
 */
export function keepsFailing(failures: Failures): boolean {
  return (failures.baseline.wrong === 0 && shareOf(failures.current) > 1 / 2) || isSignificant(failures)
}

/** Whether more runs could still change the answer of `keepsFailing`. */
export function isUnsettled(failures: Failures): boolean {
  const { baseline, current } = failures
  // One wrong run of the baseline does not make a known failure.
  const restsOnOneRun = baseline.runs === 1 && baseline.wrong === 1 && current.wrong > 0
  return restsOnOneRun || (shareOf(current) - shareOf(baseline) >= LEAST_EXCESS_SHARE && !isSignificant(failures))
}

/** A phrase such as `only in 1 of 6 runs`. */
export function howOften({ current }: Failures): string {
  return `only in ${current.wrong} of ${count(current.runs, 'run')}`
}

/** Counts each side's runs and its wrong runs. A run for which `isWrong` gives undefined is not counted. */
function countWrongRuns({ entries }: CaseRounds, isWrong: (item: Case) => boolean | undefined): Failures {
  const of = (side: Side): Failures[Side] => {
    const answers = entries.flatMap((entry) => (entry[side] && isWrong(entry[side])) ?? [])
    return { wrong: answers.filter(Boolean).length, runs: answers.length }
  }
  return { baseline: of('baseline'), current: of('current') }
}

function shareOf({ wrong, runs }: Failures[Side]): number {
  return wrong / Math.max(1, runs)
}

/** Fisher's exact test, one-sided. A baseline that lacks the case counts as right in as many runs as the change had. */
function isSignificant({ baseline, current }: Failures): boolean {
  const baselineRuns = baseline.runs || current.runs
  const [runs, wrong] = [baselineRuns + current.runs, baseline.wrong + current.wrong]
  let chance = 0
  for (let wrongInCurrent = current.wrong; wrongInCurrent <= Math.min(wrong, current.runs); wrongInCurrent++) {
    const ways =
      jStat.combinationln(current.runs, wrongInCurrent) + jStat.combinationln(baselineRuns, wrong - wrongInCurrent)
    chance += Math.exp(ways - jStat.combinationln(runs, wrong))
  }
  return chance <= SIGNIFICANCE_LEVEL
}
