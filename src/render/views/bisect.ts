// The command that finds the commit of a slowdown which the trend can only place in a range.
import type { Change, Onset, TrendRun } from '../../history/trend/result.ts'
import { globFor } from '../../model/glob.ts'
import { isSuiteRow } from '../../model/report.ts'
import { shellWord } from '../../words/shell.ts'
import { code, type Phrase } from '../document.ts'
import { changesByRun } from './trend-words.ts'

const COMMIT = /^[\da-f]{7,64}$/
/** Enough for a commit to be unique in the largest repositories. */
const COMMIT_DIGITS = 12
const LONGEST_CASE_FLAG = 500

type Range = Pick<Onset, 'lastBefore' | 'firstAfter'>

/** The narrowest range of runs that holds the start of changes which share their first run. */
export function sharedRange(changes: Change[]): Range {
  return {
    lastBefore: Math.max(...changes.map((change) => change.lastBefore)),
    firstAfter: Math.min(...changes.map((change) => change.firstAfter)),
  }
}

/**
 * For slowdowns that share their first run. It follows the whole suite if that slowed, and else the case that slowed
 * most. Empty unless both ends of the range are commits.
 */
export function bisectAdvice(slowdowns: Change[], runs: TrendRun[]): Phrase {
  const { lastBefore, firstAfter } = sharedRange(slowdowns)
  const [good = '', bad = ''] = [runs[lastBefore]?.commit, runs[firstAfter]?.commit]
  if (!COMMIT.test(good) || !COMMIT.test(bad) || good === bad) return []
  const [worst] = [...changesByRun(slowdowns).values()].flat() as [Change]
  const caseFlag = isSuiteRow(worst) ? '' : ` --case ${shellWord(globFor(worst.case))}`
  const range = `--good ${good.slice(0, COMMIT_DIGITS)} --bad ${bad.slice(0, COMMIT_DIGITS)}`
  const command = `deltagate bisect ${range}${caseFlag.length > LONGEST_CASE_FLAG ? '' : caseFlag} '<run>'`
  return ['To find the commit, with your benchmark command filled in: ', code(command)]
}
