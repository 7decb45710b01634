// Works out whether each CSV column uses a decimal point or a decimal comma, since spreadsheets follow the locale. The
// evidence, best first, is the column's own cells, then the columns that are named as measurements, then the delimiter.
// Other columns are no evidence, because their cells may be text such as `128,64` or an address.
import { DeltagateError } from '../../model/error.ts'
import { quote } from '../../model/validate.ts'
import { hasDirection, isFieldName } from '../../words/unit-in-name.ts'
import { type DecimalMark, decimalMarkOf, plainDigits } from './numbers.ts'

// -1.234,5 ms
const QUANTITY =
  /^([-+−]?)([.,]?\d(?:[\d.,]|[ '’_\u00A0\u202F](?=\d{3}(?!\d))){0,40})((?:e[-+]?\d+)?(?:\s?[\p{L}%][\p{L}/]{0,20})?)$/iu
// -1234.5, as nearly every number is written
const PLAIN = /^-?\d{1,20}(?:\.\d{1,20})?$/

/** How the numbers of the column at `index` are written. */
interface Notation {
  index: number
  /** The decimal marks that the column's cells leave no doubt of: `1,5` proves a comma. */
  marks: Set<DecimalMark>
  /** A cell that could be read with either mark, such as `1,234`. */
  doubtful?: string
}

/** Rewrites the numeric columns' cells with a decimal point and no grouping. Returns a warning for each guess. */
export function mendNumbers(rows: string[][], names: string[], delimiter: string, path: string): string[] {
  const notations = names.flatMap((_, index) => notationOf(rows, index) ?? [])
  const isMeasured = ({ index }: Notation): boolean => hasDirection(names[index]!) || isFieldName(names[index]!)
  const proven = new Set(notations.filter(isMeasured).flatMap(({ marks }) => [...marks]))
  const hasPoints = notations.some(({ marks, doubtful }) => marks.has('.') || doubtful?.includes('.'))
  const warnings: string[] = []

  function markOf(notation: Notation): DecimalMark | undefined {
    const { index, marks, doubtful } = notation
    // Beside decimal points, "3,5" is a list and 192.168.100.200 an address.
    if (marks.has(',') && hasPoints && !proven.has(',') && !isMeasured(notation)) return undefined
    if (marks.size > 0) return marks.size === 1 ? [...marks][0] : undefined
    if (proven.size === 1) return [...proven][0]
    if (!doubtful || (!doubtful.includes(',') && delimiter !== ';')) return '.'
    const place = `${path}: ${quote(doubtful)} in the column ${quote(names[index])}`
    const cure = 'Write numbers with a decimal point and no thousands separator, between commas.'
    if (doubtful.includes(',') && (proven.size > 0 || (delimiter !== ',' && delimiter !== ';')))
      throw new DeltagateError(`${place} could have a decimal comma or a thousands separator. ${cure}`)
    warnings.push(`${place} was read as ${delimiter === ';' ? 'having decimals' : 'over a thousand'}. ${cure}`)
    return delimiter === ';' && doubtful.includes(',') ? ',' : '.'
  }

  for (const notation of notations) {
    const mark = markOf(notation)
    if (!mark) continue
    for (const cells of rows) {
      const cell = cells[notation.index] ?? ''
      if (mark === '.' && PLAIN.test(cell)) continue
      const [, sign = '', digits, rest] = QUANTITY.exec(cell) ?? []
      if (digits) cells[notation.index] = `${sign.replace('−', '-')}${plainDigits(digits, mark)}${rest}`
    }
  }
  return warnings
}

/** The notation of a column. Undefined if some cell has a digit in it and is not a number. */
function notationOf(rows: string[][], index: number): Notation | undefined {
  const notation: Notation = { index, marks: new Set() }
  for (const { [index]: cell = '' } of rows) {
    const provesNothingNew = (notation.marks.has('.') || !cell.includes('.')) && PLAIN.test(cell)
    if (provesNothingNew) continue
    const digits = QUANTITY.exec(cell)?.[2]
    if (digits === undefined && !/\d/.test(cell)) continue
    const mark = digits === undefined ? undefined : decimalMarkOf(digits)
    if (mark === undefined) return undefined
    if (mark === 'either') notation.doubtful = notation.doubtful?.includes(',') ? notation.doubtful : cell
    else if (mark !== 'none') notation.marks.add(mark)
  }
  return notation
}
