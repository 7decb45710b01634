import { isObject } from '../../model/collections.ts'
import type { Mapping, StatusMapping } from '../../model/mapping.ts'
import { type Case, listOf, type Status } from '../../model/run.ts'
import { quote } from '../../model/validate.ts'
import { isBlank, isOneOf, textOf } from './cells.ts'
import { type Fields, nameOf, type Side } from './fields.ts'
import type { Row } from './records.ts'
import { isError, statusMeaning } from './status-words.ts'

export type Outcome = Pick<Case, 'status' | 'message'>

const LISTS = ['fail', 'skip', 'pass'] as const

/** Reads a record's status and message from the mapping's `status`, `error` and `message`. */
export function outcomeReader(mapping: Mapping, fields: Fields, side?: Side): (row: Row) => Outcome {
  const statuses = listOf(mapping.status).map((status) => statusReader(status, fields, side))
  const errors = listOf(mapping.error).map((field) => ({
    name: nameOf(field, side),
    get: fields.getter(field, side, 'expected'),
  }))
  const getMessage = fields.getter(mapping.message, side, 'expected')

  return (row) => {
    const found = statuses.map((read) => read(row))
    const stated = found.find((status) => status && status !== 'pass') ?? found.find(Boolean)
    const error = errors.find(({ get }) => isError(get(row)))
    const implied = errors.length > 0 ? 'pass' : undefined
    const status = error && stated !== 'skip' ? 'fail' : (stated ?? implied)
    if (status === undefined || status === 'pass') return status ? { status } : {}
    const message = messageIn(getMessage(row)) ?? (error && describeError(error.name, error.get(row)))
    return message ? { status, message } : { status }
  }
}

function statusReader(status: StatusMapping, fields: Fields, side?: Side): (row: Row) => Status | undefined {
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

  return (row) => {
    const cell = get(row)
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
