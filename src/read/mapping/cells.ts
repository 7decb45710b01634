// Reads the cells of a record. A CSV cell is text, so text that spells a number or a boolean counts as one.
import { isObject } from '../../model/collections.ts'
import { parseQuantity, parseUnit } from '../../model/units.ts'
import { BLANKS } from '../../words/lexicon/statuses.ts'
import { MULTIPLE_SUFFIXES } from '../../words/lexicon/units.ts'
import { booleanOf } from '../../words/status-words.ts'

export interface Quantity {
  value: number
  unit?: string
  spread?: number
}

const LONGEST_QUANTITY = 64
const UNIT = /^(?:%|[\p{L}][\p{L}/ ]*|\/\p{L}+)$/u
const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/
// 1,234,567.8 or 1 234 567
const GROUPED = /^[-+]?[1-9]\d{0,2}(?:[, _'\u00a0\u202f]\d{3})+(?![\d,])/
// 1h2m3.5s or 1m 30s
const COMPOUND_DURATION = /^(?:(\d+)h ?)?(\d+)m(?:in)? ?(\d+(?:\.\d+)?)s$/
// 0:01:23.45 or 1:23.45
const CLOCK_DURATION = /^(?:(\d+):)?(\d\d?):(\d\d(?:\.\d+)?)$/
// As NumPy, PyTorch and Julia print a number: np.float64(0.9), tensor(0.9), TrialEstimate(2 ms)
const PRINTED = /^(?:(?:np|numpy)\.\w+|tensor|Decimal|Trial|TrialEstimate)\('?([^,')]+).*\)$/

// ~48 ms (1.06x)
const REMARK = /^[~≈]|(?<=[\d\p{L}%]) +\([^()]*\)$/gu

/** Whether the cell says that there is no value. */
export function isBlank(cell: unknown): boolean {
  if (typeof cell !== 'string') return cell === undefined || cell === null
  const text = cell.trim()
  return text === '' || (text.length < 10 && BLANKS.has(text.toLowerCase()))
}

/** False for a blank, false, zero and an empty list or object. */
export function isTruthy(cell: unknown): boolean {
  if (isBlank(cell)) return false
  if (typeof cell === 'object') return Object.values(cell as object).some(isTruthy)
  return booleanOf(cell) ?? Number(cell) !== 0
}

/** The cell as text that does not depend on the order of keys; undefined when it is empty. */
export function textOf(cell: unknown): string | undefined {
  if (typeof cell === 'string') return cell.trim() || undefined
  if (typeof cell === 'number' || typeof cell === 'boolean') return String(cell)
  if (typeof cell !== 'object' || cell === null) return undefined
  const nested = (value: unknown): string =>
    typeof value === 'object' && value !== null ? `[${textOf(value) ?? ''}]` : (textOf(value) ?? '')
  const parts = isObject(cell)
    ? Object.keys(cell)
        .toSorted()
        .map((key) => `${key}=${nested(cell[key])}`)
    : (cell as unknown[]).map(nested)
  return parts.join(',') || undefined
}

/** Whether the cell spells one of the values, in any letter case. */
export function isOneOf(cell: unknown, values: unknown[]): boolean {
  const text = textOf(cell)?.toLowerCase()
  return values.some((value) => textOf(value)?.toLowerCase() === text)
}

/** Reads `12`, `"1,234.5"`, `"233.9us"`, `"1.2k"`, `"1m30s"` or `"12 ms ± 0.4 ms"`. Undefined unless it is finite. */
export function quantityOf(cell: unknown): Quantity | undefined {
  if (typeof cell === 'number') return Number.isFinite(cell) ? { value: cell } : undefined
  if (typeof cell !== 'string' || cell.length > LONGEST_QUANTITY) return undefined
  if (PLAIN_NUMBER.test(cell)) return { value: Number(cell) }
  const [written = '', margin] = cell
    .replace(PRINTED, '$1')
    .replace(REMARK, '')
    .split(/±|\+\/?-/)
  const quantity = readQuantity(written.trim())
  const spread = margin === undefined ? undefined : readQuantity(margin.trim())
  if (!quantity || !spread) return quantity
  if (spread.unit === '%' && quantity.unit !== '%') {
    return { ...quantity, spread: Math.abs((quantity.value * spread.value) / 100) }
  }
  const unit = quantity.unit ?? spread.unit
  return { value: quantity.value, unit, spread: Math.abs(valueInUnit(unit, spread) ?? 0) }
}

/** Whether the cell is a number, alone or with a unit that we know. `1080p` and `4x4` are names. */
export function isNumber(cell: unknown): boolean {
  const quantity = quantityOf(cell)
  if (quantity?.unit === undefined) return quantity !== undefined
  return quantity.unit === '%' || quantity.unit === 'x' || parseUnit(quantity.unit).better !== undefined
}

/** The samples in a cell: a list, a list written into a CSV cell as `[1.2, 1.3]`, or one value. */
export function samplesIn(cell: unknown): unknown[] {
  if (Array.isArray(cell)) return cell
  return typeof cell === 'string' && cell.startsWith('[') && cell.endsWith(']') ? cell.slice(1, -1).split(',') : [cell]
}

/** The quantity's number in `unit`; undefined when its own unit measures something else. */
export function valueInUnit(unit: string | undefined, quantity: Quantity): number | undefined {
  if (quantity.unit === undefined || quantity.unit === unit) return quantity.value
  if (unit === undefined) return undefined
  const [from, to] = [parseUnit(quantity.unit), parseUnit(unit)]
  return from.base === to.base ? (quantity.value * from.factor) / to.factor : undefined
}

function readQuantity(text: string): Quantity | undefined {
  const duration = COMPOUND_DURATION.exec(text) ?? CLOCK_DURATION.exec(text)
  if (duration) {
    return { value: Number(duration[1] ?? 0) * 3600 + Number(duration[2]) * 60 + Number(duration[3]), unit: 's' }
  }
  const plain = text.replace(GROUPED, (digits) => digits.replace(/[^-\d]/g, '')).replace(/^([-+]?\d+),(?=\d)/, '$1.')
  const parsed = parseQuantity(plain)
  if (!parsed || !Number.isFinite(parsed.value)) return undefined
  const [first = '', ...rest] = parsed.unit.split(' ')
  const multiple = MULTIPLE_SUFFIXES.get(first)
  const unit = multiple ? rest.join(' ') : parsed.unit
  const value = parsed.value * (multiple ?? 1)
  if (unit === '') return { value }
  return UNIT.test(unit) ? { value, unit } : undefined
}
