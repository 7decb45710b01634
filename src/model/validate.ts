import { distance } from 'fastest-levenshtein'
import type * as z from 'zod'
import { DeltagateError } from './error.ts'

type Issue = z.core.$ZodIssue
type Path = readonly PropertyKey[]

const MOST_ISSUES_SHOWN = 5
const LONGEST_QUOTE = 60

/**
 * Parses `value`, or throws one error that names `source` and the path of each fault. If `value` is part of a larger
 * document, `at` is its path there.
 */
export function validate<T>(schema: z.ZodType<T>, value: unknown, source: string, at: Path = []): T {
  const parsed = schema.safeParse(value, { reportInput: true, error: issueMessage })
  if (parsed.success) return parsed.data
  const faults = parsed.error.issues.flatMap((issue) => describe(issue, at))
  const more = faults.length > MOST_ISSUES_SHOWN ? ` (and ${faults.length - MOST_ISSUES_SHOWN} more)` : ''
  throw new DeltagateError(`${source}: ${faults.slice(0, MOST_ISSUES_SHOWN).join('; ')}${more}`)
}

/** The candidate that `word` is probably a misspelling of. */
export function closestTo(word: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined
  let bestDistance = Math.max(2, Math.floor(word.length / 3)) + 1
  for (const candidate of candidates) {
    const apart = distance(word.toLowerCase(), candidate.toLowerCase())
    if (apart < bestDistance) [best, bestDistance] = [candidate, apart]
  }
  return best
}

/** A value as it would be typed, cut short for use in a message. */
export function quote(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? 'nothing')
  if (text.length <= LONGEST_QUOTE) return text
  return `${text.slice(0, LONGEST_QUOTE)}…${typeof value === 'string' ? '"' : ''}`
}

function issueMessage(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'unrecognized_keys': {
      const known = Object.keys((issue.inst as z.ZodObject).shape).filter((key) => key !== '$schema')
      return issue.keys.map((key) => `unknown key ${quote(key)}: ${suggest(key, known)}`).join('; ')
    }
    case 'invalid_value':
      return `${quote(issue.input)} is not allowed here: use ${issue.values.map(String).join(' or ')}`
    case 'invalid_type':
      if (issue.input === undefined) return 'is missing: add it'
      if (issue.expected === 'string' && typeof issue.input === 'number') return `put quotes around ${issue.input}`
      return `write ${nameOfType(issue.expected)} here, not ${quote(issue.input)}`
    default:
      return undefined
  }
}

function suggest(key: string, known: string[]): string {
  const near = closestTo(key, known)
  return near ? `did you mean "${near}"?` : `use one of ${known.join(', ')}`
}

function nameOfType(type: string): string {
  const names: Record<string, string> = {
    string: 'text',
    boolean: 'true or false',
    array: 'a list',
    object: 'keys and values',
    record: 'keys and values',
    int: 'a whole number',
  }
  return names[type] ?? `a ${type}`
}

function describe(issue: Issue, at: Path): string[] {
  const path = [...at, ...issue.path]
  if (issue.code === 'invalid_union' && issue.errors.length > 0) {
    // Of the union's alternatives, the user probably meant the one of the right type with the fewest faults.
    const wrongType = (fault: Issue): boolean => fault.code === 'invalid_type' && fault.path.length === 0
    const meant = issue.errors.filter((faults) => !faults.some(wrongType)).toSorted((a, b) => a.length - b.length)
    return (meant[0] ?? issue.errors[0] ?? []).flatMap((fault) => describe(fault, path))
  }
  const place = path.map((key, i) => (typeof key === 'number' ? `[${key}]` : `${i ? '.' : ''}${String(key)}`)).join('')
  return [place ? `${place}: ${issue.message}` : issue.message]
}
