// The value past which a row fails, as the table, the opened row and its chart all give it.
import type { Row } from '../../../model/report.ts'
import { digitsToTell, formatValue } from '../../../words/numbers.ts'
import { gatingLimit, valueText } from '../../views/figures.ts'

const MOST_BUDGET_DIGITS = 6

/**
 * Empty if the row cannot fail by its value. A budget keeps the digits that it was written with: 0.9995 is never 1.00.
 */
export function limitText(row: Row): string {
  const limit = gatingLimit(row)
  if (limit === undefined || row.evidence !== 'budget') return valueText(limit, row)
  const written = Math.abs(limit).toExponential().indexOf('e') - 1
  const isRounded =
    written > digitsToTell(limit, [row.baseline, row.current], row.unit) && written <= MOST_BUDGET_DIGITS
  return isRounded ? formatValue(limit, row.unit, written) : valueText(limit, row)
}
