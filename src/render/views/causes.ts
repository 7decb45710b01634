// Where the extra time of a slowdown went, according to the profiles of both sides.
import { groupBy } from '../../model/collections.ts'
import type { Cause, Profile } from '../../model/profile.ts'
import type { Row } from '../../model/report.ts'
import { caseKey } from '../../model/run.ts'
import { count, formatPercent } from '../../words/numbers.ts'
import { type Block, code, joined, list, paragraph, type Phrase } from '../document.ts'
import { onePerCase } from './findings.ts'
import { caseOnVariant, type Shorten } from './names.ts'

const LONGEST_FILE = 120
const MOST_CASES_NAMED = 3

const WITHOUT_A_CAUSE: Record<Exclude<Profile['answer'], 'causes'>, string> = {
  even: "The extra time is spread evenly over the case's functions.",
  waiting: 'The extra time is not spent on the processor, so the case waits: for a sleep, a lock or I/O.',
  outside:
    "The extra time is outside the project's own code: in the benchmark itself, or in a library that it calls directly.",
  unclear: 'The profiles could not tell where the extra time goes.',
}

/**
 * One line for each profiled case among `regressions`. Cases with the same answer share a line, which names them
 * unless the only findings `inView` are that case's.
 */
export function causeBlocks(regressions: Row[], inView: Row[], style: { shorten: Shorten; openRows: number }): Block[] {
  const withCausesFirst = [...regressions.filter(hasCause), ...regressions.filter((row) => row.profile)]
  const groups = [...groupBy(onePerCase(withCausesFirst), (row) => JSON.stringify(profileWords(row))).values()]
  if (groups.length === 0) return []
  const cases = new Set([...inView, ...withCausesFirst].map((row) => caseKey(row.case, row.variant)))
  const line = (rows: Row[]): Phrase =>
    joined([cases.size > 1 && caseNames(rows, style.shorten), profileWords(rows[0]!)], ': ')
  return [groups.length > 1 ? list(groups, style.openRows, line) : paragraph(...line(groups[0]!))]
}

export function hasCause({ causes = [] }: Row): boolean {
  return causes.length > 0
}

/** `80% of the extra time is in validate (load.go:12), which this change edits.` */
export function causeSentence(cause: Cause): Phrase {
  const share = formatPercent(Math.round(cause.percent) || cause.percent)
  return [`${share} of the extra time is in `, ...place(cause), cause.edited ? ', which this change edits.' : '.']
}

/** `a, b, c and 2 more`. */
export function caseNames(rows: Row[], shorten: Shorten): Phrase {
  const named = rows.slice(0, MOST_CASES_NAMED).map((row) => caseOnVariant(row, shorten))
  const others = rows.length - named.length
  return joined([joined(named, ', '), others > 0 && count(others, 'more', 'more')], ' and ')
}

/** The second cause is given without its share, because shares can overlap and would seem to exceed the whole. */
export function profileWords({ causes: [first, second] = [], profile }: Row): Phrase {
  if (first) return [...causeSentence(first), ...(second ? [' Next likeliest: ', ...place(second), '.'] : [])]
  return [WITHOUT_A_CAUSE[!profile || profile.answer === 'causes' ? 'unclear' : profile.answer]]
}

/** A long path loses its start, since the file's name tells most. */
function place({ function: name, file, line }: Cause): Phrase {
  const path = file.length > LONGEST_FILE ? `…${file.slice(-LONGEST_FILE)}` : file
  return [code(name), ' (', code(`${path}:${line}`), ')']
}
