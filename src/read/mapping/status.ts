// Reads whether a record passed.
import { isObject } from '../../model/collections.ts'
import type { Mapping, StatusMapping } from '../../model/mapping.ts'
import { type Case, listOf, type Status } from '../../model/run.ts'
import { quote } from '../../model/validate.ts'
import { EXIT_CODES, NO_ERRORS } from '../../words/lexicon/statuses.ts'
import { booleanOf, statusOfText } from '../../words/status-words.ts'
import { mentions, wordsOf } from '../../words/vocabulary.ts'
import { isBlank, isOneOf, isTruthy, textOf } from './cells.ts'
import { type Fields, type NamedSide, nameOf } from './fields.ts'
import type { DataRecord } from './records.ts'

const LISTS = ['fail', 'skip', 'pass'] as const

/** Reads a record's status and message from the mapping's `status`, `error` and `message`. */
export function statusReader(
  mapping: Mapping,
  fields: Fields,
  side?: NamedSide,
): (record: DataRecord) => Pick<Case, 'status' | 'message'> {
  const statuses = listOf(mapping.status).map((status) => statusFieldReader(status, fields, side))
  const errors = listOf(mapping.error).map((field) => ({
    name: nameOf(field, side),
    get: fields.getter(field, side, 'expected'),
  }))
  const getMessage = fields.getter(mapping.message, side, 'expected')
  if (statuses.length + errors.length === 0) return () => ({})

  return (record) => {
    const found = statuses.map((read) => read(record))
    const stated = found.find((status) => status && status !== 'pass') ?? found.find(Boolean)
    const error = errors.find(({ get }) => isError(get(record)))
    const implied = errors.length > 0 ? 'pass' : undefined
    const status = error && stated !== 'skip' ? 'fail' : (stated ?? implied)
    if (status === undefined || status === 'pass') return status ? { status } : {}
    const message = messageIn(getMessage(record)) ?? (error && describeError(error.name, error.get(record)))
    return message ? { status, message } : { status }
  }
}

function statusFieldReader(
  status: StatusMapping,
  fields: Fields,
  side?: NamedSide,
): (record: DataRecord) => Status | undefined {
  const get = fields.getter(status, side)
  const name = nameOf(status, side)
  const lists = typeof status === 'object' && 'field' in status ? status : undefined
  const usualMeaning = statusMeaning(name)
  const meanings = new Map<string, Status | undefined>()
  // Someone who lists only the passes has said that any unknown word is a failure.
  const othersFail = lists?.pass !== undefined && lists.fail === undefined
  const unknown =
    `the field ${quote(name)} has an unknown status such as {}, which counts as a failure. ` +
    `Say what it means: status: { field: ${name}, pass: [...], fail: [...], skip: [...] }.`

  return (record) => {
    const cell = get(record)
    const text = textOf(cell) ?? ''
    if (!meanings.has(text)) {
      const listed = LISTS.find((list) => isOneOf(cell, listOf(lists?.[list])))
      const usual = isBlank(cell) || typeof cell === 'object' ? undefined : usualMeaning(text)
      meanings.set(text, listed ?? usual)
    }
    const meaning = meanings.get(text)
    if (meaning || isBlank(cell)) return meaning
    if (!othersFail) fields.fault(unknown, cell)
    return 'fail'
  }
}

function describeError(name: string, cell: unknown): string | undefined {
  const message = messageIn(cell)
  return message && /^(?:[-\d.]+|true)$/i.test(message) ? `${name}: ${message}` : message
}

function messageIn(cell: unknown): string | undefined {
  if (Array.isArray(cell)) return cell.map(messageIn).find(Boolean)
  return textOf(isObject(cell) ? (cell.message ?? cell.msg ?? cell.reason ?? cell) : cell)
}

/** Gives a reader for a status field's cells. The field's name says what true and zero mean: `passed`, `exit_code`. */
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
