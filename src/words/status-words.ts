// Reads a word or a phrase as a status or a boolean.
import type { Status } from '../model/run.ts'
import { FAILURES, NOES, SKIPS_AFTER_NOT, PASSES, RAN_OUT, SKIPS, YESES } from './lexicon/statuses.ts'
import { mentions, wordsOf } from './vocabulary.ts'

const LONGEST_STATUS = 200
// 0 errors      failures: 0
const ZERO_FAILURES = /(?<![\d.])0 (?:err|fail)\w*|\b(?:errors|failures|failed)[:=] ?0(?![\d.])/gi

/** What a status word, or a phrase such as `wrong_answer` or `not tested`, means. */
export function statusOfText(text: string): Status | undefined {
  const symbol = /^[✓✔✅✗✘❌]/u.exec(text.trim())
  const phrase = text.slice(0, LONGEST_STATUS).replace(ZERO_FAILURES, '')
  // A remark in parentheses counts only if the text before it gives no status.
  return symbol
    ? statusOfWords([symbol[0]])
    : (statusOfWords(wordsOf(phrase.split('(')[0]!)) ?? statusOfWords(wordsOf(phrase)))
}

function statusOfWords(words: string[]): Status | undefined {
  const [first = '', second = ''] = words
  if (first === 'flaky') return 'flaky'
  if (SKIPS.has(first) || (first === 'not' && SKIPS_AFTER_NOT.has(second))) return 'skip'
  if (first === 'no' && FAILURES.has(second)) return 'pass'
  if (mentions(words, FAILURES) || RAN_OUT.test(words.join(' '))) return 'fail'
  if (!mentions(words, PASSES)) return mentions(words, SKIPS) ? 'skip' : undefined
  return words.includes('not') || words.includes('no') ? 'fail' : 'pass'
}

/** What `true`, `Yes` or `0` means. A CSV cell is text, so text that spells a boolean counts as one. */
export function booleanOf(cell: unknown): boolean | undefined {
  if (typeof cell === 'boolean') return cell
  if (typeof cell !== 'string' && typeof cell !== 'number') return undefined
  const word = String(cell).trim().toLowerCase()
  if (YESES.has(word)) return true
  return NOES.has(word) ? false : undefined
}
