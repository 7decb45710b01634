import type { Status } from '../../model/run.ts'
import { EXIT_CODES, NO_ERRORS } from '../../words/lexicon/statuses.ts'
import { booleanOf, statusOfText } from '../../words/status-words.ts'
import { mentions, wordsOf } from '../../words/vocabulary.ts'
import { isTruthy } from './cells.ts'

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

/** Whether an error field reports an error. */
export function isError(cell: unknown): boolean {
  if (!isTruthy(cell)) return false
  return typeof cell !== 'string' || !NO_ERRORS.has(cell.trim().toLowerCase())
}
