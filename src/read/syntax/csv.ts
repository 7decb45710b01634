// Finds the table in a CSV file as people save it: with any delimiter, a title, a row of units or a repeated header.
import { parse } from 'csv-parse/sync'
import { DeltagateError, messageOf } from '../../model/error.ts'
import { parseUnit } from '../../model/units.ts'
import { quote } from '../../model/validate.ts'
import { count } from '../../words/numbers.ts'
import { unitInName } from '../../words/unit-in-name.ts'
import { numberer } from '../ids.ts'
import { mendNumbers } from './csv-numbers.ts'
import { isHeader, RULE } from './header.ts'

// The comma comes last, so that it loses a tie: commas also turn up inside numbers and names.
const DELIMITERS = ['\t', ';', '|', ',']
const SAMPLED_ROWS = 200
const SAMPLED_CHARACTERS = 1_000_000
const OPTIONS = { relax_column_count: true, relax_quotes: true, record_delimiter: '\n' }

interface Dialect {
  delimiter: string
  headerRow: number
  /** How many of the sampled rows are as wide as the header. */
  support: number
}

interface Body {
  header: string[]
  /** False when the header is made up, because the first row is data. */
  isHeaded: boolean
  rows: string[][]
  /** Comments, and lines with a single cell. */
  strays: string[]
}

export interface Csv {
  rows: object[]
  delimiter: string
  warnings: string[]
}

/** The rows under the header as objects of text, with numbers in one spelling. Undefined when there is no table. */
export function parseCsv(text: string, path: string): Csv | undefined {
  const dialects = DELIMITERS.flatMap((delimiter) => dialectOf(text, delimiter) ?? [])
  const dialect = dialects.toSorted((a, b) => b.support - a.support)[0]
  if (!dialect) return undefined

  const { header, isHeaded, rows, strays } = readBody(text, dialect, path)
  const units = rows.length > 1 && isRowOfUnits(rows[0]!) ? rows.shift()! : []
  const names = columnNamesOf(header.map((name, i) => withUnit(name, unitIn(units[i] ?? ''))))
  const warnings = mendNumbers(rows, names, dialect.delimiter, path)
  if (!isHeaded) warnings.push(`${path} has no header, so its columns are "field 1" and so on. Add a row of names.`)
  const stray = strays.find((line) => !line.startsWith('#'))
  if (stray)
    warnings.push(`${path}: passed over ${count(strays.length, 'line')} with no columns, such as ${quote(stray)}.`)
  const used = [...names.keys()].filter((i) => header[i] || rows.some((cells) => cells[i]))
  return { rows: objectsOf(rows, names, used), delimiter: dialect.delimiter, warnings }
}

/** Splits the text into the header, the rows and stray lines. A row that is too wide or cut off is an error. */
function readBody(text: string, { delimiter, headerRow }: Dialect, path: string): Body {
  const table = parseRows(text, delimiter, path)
  const first = table[headerRow] ?? []
  const isHeaded = isHeader(
    first,
    table.slice(headerRow + 1, headerRow + SAMPLED_ROWS).filter((cells) => countFilled(cells) > 1),
  )
  const header = isHeaded ? first : first.map((_, i) => `field ${i + 1}`)
  const isHeaderOrRule = (cell: string, i: number): boolean => cell === '' || cell === header[i] || RULE.test(cell)
  const rows: string[][] = []
  const strays: string[] = []
  for (let index = isHeaded ? headerRow + 1 : headerRow; index < table.length; index++) {
    const cells = table[index]!
    if (cells.every(isHeaderOrRule)) continue
    if (cells.length > header.length && countFilled(cells.slice(header.length)) > 0) {
      const fault = `${path}, row ${index + 1} has ${cells.length} cells, but the header has ${header.length}.`
      throw new DeltagateError(`${fault} Put quotes around cells that contain ${quote(delimiter)}.`)
    }
    if (index === table.length - 1 && cells.length < (rows.at(-1) ?? header).length && !text.endsWith('\n'))
      throw new DeltagateError(`${path}, row ${index + 1} is cut off. Check that the program that wrote it finished.`)
    if (cells.length === 1 || (cells.length < header.length && cells[0]!.startsWith('#'))) strays.push(cells[0]!)
    else rows.push(cells)
  }
  return { header, isHeaded, rows, strays }
}

function objectsOf(rows: string[][], names: string[], used: number[]): object[] {
  // Copies of one object share its shape, and keep a column named `__proto__` as a key of their own.
  const blank = Object.fromEntries(used.map((i) => [names[i]!, '']))
  return rows.map((cells) => {
    const object = { ...blank }
    for (const i of used) object[names[i]!] = cells[i] ?? ''
    return object
  })
}

function parseRows(text: string, delimiter: string, path: string): string[][] {
  const ltrim = delimiter !== '\t'
  // Without quotes, splitting gives the same cells as the parser at a fraction of its cost.
  if (!text.includes('"')) {
    const lines = text.split('\n')
    if (ltrim && lines.at(-1)!.trim() === '') lines.pop()
    return lines.map((line) => trimInPlace(line.split(delimiter)))
  }
  try {
    return parse(text, { ...OPTIONS, delimiter, ltrim }).map(trimInPlace)
  } catch (error) {
    throw new DeltagateError(`${path}: broken or cut-off CSV (${messageOf(error)}). Mend it, or write the file again.`)
  }
}

function trimInPlace(cells: string[]): string[] {
  for (let i = 0; i < cells.length; i++) cells[i] = cells[i]!.trim()
  return cells
}

function dialectOf(text: string, delimiter: string): Dialect | undefined {
  const start = text.slice(0, SAMPLED_CHARACTERS)
  if (!start.includes(delimiter)) return undefined
  const lenient = { ...OPTIONS, delimiter, ltrim: delimiter !== '\t', to: SAMPLED_ROWS, skip_records_with_error: true }
  const sample = parse(start, lenient).map(trimInPlace)
  const rows = sample.filter((cells) => countFilled(cells) > 1)
  const width = commonest(rows.map((cells) => cells.length))
  const usual = commonest(rows.map(countFilled))
  // A title is narrower than the table, or padded with empty cells. A header may leave only an index column unnamed.
  const isFirst = (cells: string[]): boolean =>
    countFilled(cells) + (cells[0] ? 0 : 1) >= usual && cells.length >= width - 1 && countFilled(cells) > 1
  const headerRow = sample.findIndex(isFirst)
  if (headerRow < 0) return undefined
  return { delimiter, headerRow, support: rows.filter((cells) => cells.length === width).length }
}

function unitIn(cell: string): string | undefined {
  const unit = cell.replace(/^[([]|[)\]]$/g, '')
  return unit === '%' || parseUnit(unit).better ? unit : undefined
}

function isRowOfUnits(cells: string[]): boolean {
  return cells.every((cell) => /^(?:-|units?|)$/i.test(cell) || unitIn(cell))
}

function withUnit(name: string, unit: string | undefined): string {
  return unit && !unitInName(name) ? `${name} (${unit})` : name
}

function columnNamesOf(header: string[]): string[] {
  const numbered = numberer(' ')
  return header.map((cell, i) => numbered(cell.replace(/^# ?(?=.)/, '') || `column ${i + 1}`))
}

function countFilled(cells: string[]): number {
  return cells.reduce((total, cell) => total + (cell ? 1 : 0), 0)
}

/** The most frequent value. The larger value wins a tie. */
function commonest(values: number[]): number {
  const times = (value: number): number => values.filter((other) => other === value).length
  return [...new Set(values)].toSorted((a, b) => times(b) - times(a) || b - a)[0] ?? 0
}
