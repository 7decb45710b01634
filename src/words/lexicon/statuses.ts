// Words that say whether a case ran and passed.
import { vocabulary } from '../vocabulary.ts'

// What a cell says

export const BLANKS = vocabulary('- -- – — n/a na none null nil undefined')
export const YESES = vocabulary('true yes y 1')
export const NOES = vocabulary('false no n 0')
/** The words that mean true or false whatever their field is called. */
export const FLAG_WORDS = new Map([
  ...Array.from(vocabulary('true yes pass passed ok success ✓ ✔ ✅'), (word) => [word, true] as const),
  ...Array.from(vocabulary('false no fail failed failure error timeout ✗ ✘ ❌'), (word) => [word, false] as const),
])
export const NOT_FINITE = /^[-+]?(?:nan|inf|infinity|∞)$/i
export const SUCCEEDED = vocabulary('success successful succeeded ok')
export const SKIPPED = vocabulary('skip skipped')
export const PASSES = vocabulary(
  `pass passed passing okay correct complete completed done finished good valid verified match matched accepted solved
  resolved optimal feasible sat unsat satisfiable unsatisfiable converged green xpass xpassed warn warning ✓ ✔ ✅`,
  SUCCEEDED,
)
export const FAILURES = vocabulary(`
  fail failed failing failure error errors errored err incorrect wrong mismatch invalid bad broken crash crashed
  panic panicked exception abort aborted killed timeout timedout timed oom segfault sigsegv sigabrt sigkill
  unsuccessful unsolved unresolved incomplete rejected diverged red ko nok dnf timelimit memout tle mle ✗ ✘ ❌`)
/** Failures in several words. */
export const RAN_OUT = /^(?:out of memory|(?:time|memory|mem) (?:limit|out)\b)/
export const SKIPS = vocabulary(
  `ignore ignored pending todo disabled unsupported unavailable untested notrun excluded cancelled canceled xfail
  xfailed`,
  SKIPPED,
)
/** Words that mean a skip when they follow "not": `not tested`. */
export const SKIPS_AFTER_NOT = vocabulary(`
  run tested executed supported applicable implemented available measured selected started`)
/** What some harnesses write in an error field when all is well. */
export const NO_ERRORS = new Set(['ok', 'okay', 'success', 'pass', 'passed', 'no error', 'no errors', '[]', '{}'])

// What a field is called

export const STATUS_NAMES = vocabulary(`
  status state outcome verdict result conclusion disposition correctness validation check`)
/** Names of flags for a correct result. Where a record has such a flag, its `SUCCEEDED` flags are not used. */
export const CORRECT = vocabulary(`
  correct correctness pass passed verified valid match matched resolved solved allclose`)
export const FAILED = vocabulary('failed fail timeout timed out crashed aborted oom')
/** Words that may accompany the name of a flag: `is_correct`, `all_passed`. */
export const FLAG_QUALIFIERS = vocabulary('is was has did all overall up run error failure')
/** Words for what a flag or a status is about: `output_correct`. */
export const CHECKED = vocabulary('output result answer test check exact execution checksum validation')
/** Words in the name of a status field that make zero mean a pass. */
export const EXIT_CODES = vocabulary('exit exitcode returncode retcode rc errno code')
/** The whole name of a field that is surely an exit code. */
export const EXIT_CODE_NAME = /^(?:(?:exit|return) ?(?:code|status)|exit|rc|retcode)$/
export const ERRORS = vocabulary('error err exception failure traceback')
/** Words that may accompany one of `ERRORS`: `error_count`, `has_error`. */
export const ERROR_QUALIFIERS = vocabulary('count num n has is type code')
export const MESSAGES = vocabulary('message msg reason detail')
/** Keys that show an object to be a record, even if the object has no other key. */
export const STATUS_KEYS = vocabulary('error exception status passed skipped failed')
/** Names of flags that exclude a record from the results. */
export const LEFT_OUT = vocabulary('warmup warm exclude excluded ignore ignored discard discarded infra infrastructure')
/** Fields that may say `warmup`. */
export const PHASES = vocabulary('phase stage kind type run')

// What a case was given and what it produced

export const HASHES = vocabulary('sha sha1 sha256 md5 hash digest checksum crc crc32 fingerprint')
export const INPUTS = vocabulary('input payload prompt corpus dataset request workload')
export const OUTPUTS = vocabulary('output out content result response answer text completion stdout')
/** The whole name of a field that holds what a case computed. */
export const COMPUTED = vocabulary('result output answer checksum')
export const SAMENESS = vocabulary('exact equal same match identical')
