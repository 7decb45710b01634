import type { Status } from '../../model/run.ts'
import { mentions, vocabulary, wordsOf } from '../../words/metric-names.ts'
import { booleanOf, isTruthy } from './cells.ts'

const PASSES = vocabulary(`pass passed passing ok okay success successful succeeded correct complete completed done
  finished good valid verified match matched accepted solved resolved optimal feasible sat unsat satisfiable unsatisfiable
  converged green xpass xpassed warn warning
  ✓ ✔ ✅`)
const FAILURES = vocabulary(`fail failed failing failure error errors errored err incorrect wrong mismatch invalid bad
  broken crash crashed panic panicked exception abort aborted killed timeout timedout timed oom segfault sigsegv sigabrt sigkill
  unsuccessful
  unsolved unresolved incomplete rejected diverged red ko nok dnf timelimit memout tle mle ✗ ✘ ❌`)
const SKIPS = vocabulary(`skip skipped ignore ignored pending todo disabled unsupported unavailable untested notrun
  excluded cancelled canceled xfail xfailed`)
const NOT_DONE = vocabulary('run tested executed supported applicable implemented available measured selected started')
const EXIT_CODES = vocabulary('exit exitcode returncode retcode rc errno code')
const RAN_OUT = /^(?:out of memory|(?:time|memory|mem) (?:limit|out)\b)/
const LONGEST_STATUS = 200

/** What a status word, or a phrase such as `wrong_answer` or `not tested`, means. */
export function statusOfText(text: string): Status | undefined {
  const symbol = /^[✓✔✅✗✘❌]/u.exec(text.trim())
  const words = symbol ? [symbol[0]] : wordsOf(text.slice(0, LONGEST_STATUS))
  const [first = '', second = ''] = words
  if (first === 'flaky') return 'flaky'
  if (SKIPS.has(first) || (first === 'not' && NOT_DONE.has(second))) return 'skip'
  if (first === 'no' && FAILURES.has(second)) return 'pass'
  if (mentions(words, FAILURES) || RAN_OUT.test(words.join(' '))) return 'fail'
  if (!mentions(words, PASSES)) return mentions(words, SKIPS) ? 'skip' : undefined
  return words.includes('not') || words.includes('no') ? 'fail' : 'pass'
}

/** Reads the cells of a status field. Its name tells what true and zero mean: `passed`, `failed`, `exit_code`. */
export function statusMeaning(fieldName: string): (cell: string) => Status | undefined {
  const words = wordsOf(fieldName.split('.').at(-1)!)
  const named = mentions(words, EXIT_CODES) ? 'fail' : statusOfText(words.join(' '))
  const whenSet = named === 'fail' || named === 'skip' ? named : undefined
  const mayBeHttp = !whenSet || words.includes('status') || words.includes('http')
  return (cell) => {
    const number = Number(cell)
    if (mayBeHttp && Number.isInteger(number) && number >= 200 && number < 600) return number < 400 ? 'pass' : 'fail'
    const flag = booleanOf(cell) ?? (number === 0 || number === 1 ? number === 1 : undefined)
    if (whenSet && (flag !== undefined || Number.isFinite(number))) return isTruthy(cell) ? whenSet : 'pass'
    if (flag === undefined) return statusOfText(cell)
    return flag ? 'pass' : 'fail'
  }
}

/** Whether an error field reports an error. Some harnesses write `ok` there when all is well. */
export function isError(cell: unknown): boolean {
  if (!isTruthy(cell)) return false
  return typeof cell !== 'string' || !/^(?:ok|okay|success|pass|passed|no errors?|\[\]|\{\})$/i.test(cell.trim())
}
