// Decides whether the first row of a table is a header or data.
import { parseQuantity, parseUnit } from '../../model/units.ts'
import { DESCRIPTIONS, DIMENSIONS, NAMES, SUBJECTS, VARIANTS } from '../../words/lexicon/cases.ts'
import { PARAMETERS } from '../../words/lexicon/roles.ts'
import { statusOfText } from '../../words/status-words.ts'
import { only, wordsOf } from '../../words/vocabulary.ts'
import { isRound } from './numbers.ts'

/** A line that is drawn between rows, or one cell of it: `---`, `| :--: |`, `├───┼───┤`. */
export const RULE = /^(?=.*[-=─━═]{2}|.*\| ?:?-:? ?\|)[-=:+|\s\u2500-\u257F]+$/
const ROWS_EXAMINED = 20

/** Whether the cell is a number, alone or with a unit. A remark in brackets may follow. */
export function isFigure(cell: string): boolean {
  const unit = parseQuantity(cell.replace(/(?<=\d)[,_'](?=\d)|^[~<]| ?[(±].*/g, ''))?.unit.replace(/^[kKMG](?: |$)/, '')
  return unit !== undefined && (/^[%x×]?$/.test(unit) || parseUnit(unit).better !== undefined)
}

/**
 * Whether `first` is a header. It is data if it has a number or a status in every column where the rows below do. But a
 * header may name its columns 1, 2 and 4, so such round, rising numbers count as names if the first cell is a header's
 * word, or the rows below have fractions.
 */
export function isHeader(first: string[], rows: string[][]): boolean {
  const kindOf = (cell: string): string | undefined => (isFigure(cell) ? 'figure' : statusOfText(cell) && 'status')
  const below = (index: number): string[] => rows.slice(0, ROWS_EXAMINED).flatMap((row) => row[index] || [])
  const isTyped = (index: number): boolean => below(index).filter(kindOf).length > below(index).length / 2
  const figures = first.filter(isFigure).map(parseFloat)
  const areSteps = figures.every((value, i) => (isRound(value) || value < 100) && (i === 0 || value > figures[i - 1]!))
  if (figures.some((value) => !Number.isInteger(value) && !isRound(value) && !/^(?:99|0\.99)/.test(String(value))))
    return false

  const typed = [...first.keys()].filter(isTyped)
  if (rows.length === 0 || typed.length === 0) return figures.length === 0
  if (
    typed.some(
      (index) => first[index] && (!kindOf(first[index]) || below(index).some(isFigure) !== isFigure(first[index])),
    )
  )
    return true
  const isNamed = !first[0] || only(wordsOf(first[0]), NAMES, SUBJECTS, DIMENSIONS, VARIANTS, DESCRIPTIONS, PARAMETERS)
  const hasFractions = typed.some((index) => below(index).some((cell) => /\d[.,]\d/.test(cell)))
  return (
    isNamed ||
    (figures.length > 1 && areSteps && hasFractions && figures.every((value) => value < 1 || Number.isInteger(value)))
  )
}
