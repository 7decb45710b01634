import { NOT_FINITE } from '../../words/lexicon/statuses.ts'

export type DecimalMark = '.' | ','

const GROUPING = /[ '’_\u00A0\u202F]/g
// 1,234,567.8 and 12,34,567.8; 1.234.567,8
const WITH_POINT = /^(?:\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?$/
const WITH_COMMA = /^(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?$/

/** The decimal mark that these digits were written with: `either` for 1,234. Undefined when they are no number. */
export function decimalMarkOf(digits: string): DecimalMark | 'none' | 'either' | undefined {
  const marked = digits.replace(GROUPING, '')
  if (/^\d+$/.test(marked)) return 'none'
  const [point, comma] = [WITH_POINT.test(marked), WITH_COMMA.test(marked)]
  if (point && comma) return 'either'
  if (point) return '.'
  return comma ? ',' : undefined
}

/** The digits with no grouping and with a decimal point. */
export function plainDigits(digits: string, mark: DecimalMark): string {
  const marked = digits.replace(GROUPING, '')
  return mark === '.' ? marked.replaceAll(',', '') : marked.replaceAll('.', '').replace(',', '.')
}

/** A number in a tool's console output, where 1,234 is over a thousand and 1,5 is not. NaN when it is no number. */
export function parseNumber(written: string): number {
  if (!written.includes(',')) return written.trim() ? Number(written.replace(GROUPING, '')) : NaN
  const mark = decimalMarkOf(written)
  return mark ? Number(plainDigits(written, mark === ',' ? ',' : '.')) : NaN
}

/** Whether the value is NaN or infinite, as a number or as text, or is the null that JSON writers put for those. */
export function isLostNumber(value: unknown): boolean {
  if (typeof value === 'string') return NOT_FINITE.test(value.trim())
  return value === null || (typeof value === 'number' && !Number.isFinite(value))
}

/**
 * Whether a person might have chosen the number: it has at most two significant digits, or is 1, 3 or 5 times a power
 * of two. 250 and 4096 are round, and 1372 is not. Settings tend to be round, and measurements do not.
 */
export function isRound(value: number): boolean {
  if (value === Number(value.toPrecision(2))) return true
  return [1, 3, 5].some((multiple) => Number.isInteger(Math.log2(value / multiple)))
}
