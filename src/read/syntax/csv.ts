import { parse } from 'csv-parse/sync'
import { DeltagateError, messageOf } from '../../model/error.ts'
import { parseUnit } from '../../model/units.ts'
import { quote } from '../../model/validate.ts'
import { count } from '../../words/numbers.ts'
import { unitInName } from '../../words/unit-in-name.ts'
import { numberer } from '../ids.ts'
import { mendNumbers } from './csv-numbers.ts'

// A comma comes last: it wins no tie, because it also turns up inside numbers and names.
const DELIMITERS = ['\t', ';', '|', ',']
const SAMPLED_ROWS = 200
const SAMPLED_CHARACTERS = 1_000_000
// Three significant digits or more, with a fraction, other than a percentile such as 99.9 or 0.999
const MEASUREMENT = /^(?!9\d\.\d*[59]$|0\.9+5?$)(?=[0.]{0,9}[1-9](?:\.?\d){2})\d{1,20}\.(?!0+$)\d{1,20}$/
const OPTIONS = { relax_column_count: true, relax_quotes: true, record_delimiter: '\n' }

interface Dialect {
  delimiter: string
  headerRow: number
  /** How many of the sampled rows are as wide as the header. */
  support: number
}

/** The rows under the header as objects of text, with numbers in one spelling. Undefined when there is no table. */
export function parseCsv(text: string, path: string): { rows: object[]; warnings: string[] } | undefined {
  const dialects = DELIMITERS.flatMap((delimiter) => dialectOf(text, delimiter) ?? [])
  const dialect = dialects.toSorted((a, b) => b.support - a.support)[0]
  if (!dialect) return undefined

  const table = parseRows(text, dialect.delimiter, path).slice(dialect.headerRow)
  const isHeaded = !isRowOfData(table[0] ?? [])
  const header = isHeaded ? (table.shift() ?? []) : table[0]!.map((_, i) => `field ${i + 1}`)
  const rows: string[][] = []
  const strays: string[] = []
  for (const [index, cells] of table.entries()) {
    const place = (): string => `${path}, row ${dialect.headerRow + index + (isHeaded ? 2 : 1)}`
    if (filled(cells) === 0 || cells.every((cell, i) => cell === header[i] || /^:?--+:?$|^$/.test(cell))) continue
    if (filled(cells.slice(header.length)) > 0) {
      const cure = `Put quotes around cells that contain ${quote(dialect.delimiter)}.`
      throw new DeltagateError(`${place()} has ${cells.length} cells, but the header has ${header.length}. ${cure}`)
    }
    if (index === table.length - 1 && cells.length < (rows.at(-1) ?? header).length && !text.endsWith('\n'))
      throw new DeltagateError(`${place()} is cut off. Check that the program that wrote it finished.`)
    if (cells.length === 1 || (cells[0]!.startsWith('#') && cells.length < header.length)) strays.push(cells[0]!)
    else rows.push(cells)
  }

  const units = rows.length > 1 && isRowOfUnits(rows[0]!) ? rows.shift()! : []
  const names = namesOf(header.map((name, i) => withUnit(name, unitIn(units[i] ?? ''))))
  const warnings = mendNumbers(rows, names, dialect.delimiter, path)
  if (!isHeaded) warnings.push(`${path} has no header, so its columns are "field 1" and so on. Add a row of names.`)
  const stray = strays.find((line) => !line.startsWith('#'))
  if (stray)
    warnings.push(`${path}: passed over ${count(strays.length, 'line')} with no columns, such as ${quote(stray)}.`)
  const used = [...names.entries()].filter(([i]) => header[i] || rows.some((cells) => cells[i]))
  return { rows: rows.map((cells) => Object.fromEntries(used.map(([i, name]) => [name, cells[i] ?? '']))), warnings }
}

function parseRows(text: string, delimiter: string, path: string): string[][] {
  try {
    return tidy(parse(text, { ...OPTIONS, delimiter, ltrim: delimiter !== '\t' }))
  } catch (error) {
    throw new DeltagateError(`${path}: broken or cut-off CSV (${messageOf(error)}). Mend it, or write the file again.`)
  }
}

function tidy(rows: string[][]): string[][] {
  return rows.map((cells) => cells.map((cell) => cell.trim()))
}

function dialectOf(text: string, delimiter: string): Dialect | undefined {
  const start = text.slice(0, SAMPLED_CHARACTERS)
  if (!start.includes(delimiter)) return undefined
  const lenient = { ...OPTIONS, delimiter, ltrim: delimiter !== '\t', to: SAMPLED_ROWS, skip_records_with_error: true }
  const sample = tidy(parse(start, lenient))
  const rows = sample.filter((cells) => filled(cells) > 1)
  const width = commonest(rows.map((cells) => cells.length))
  const usual = commonest(rows.map(filled))
  // A title is narrower than the table, or padded with empty cells. A header may leave only an index column unnamed.
  const isHeader = (cells: string[]): boolean =>
    filled(cells) + (cells[0] ? 0 : 1) >= usual && cells.length >= width - 1 && filled(cells) > 1
  const headerRow = sample.findIndex(isHeader)
  if (headerRow < 0) return undefined
  return { delimiter, headerRow, support: rows.filter((cells) => cells.length === width).length }
}

/** A header may name its columns 1, 2 and 4, or 0.5 and 0.99, but not 16.68. */
function isRowOfData(cells: string[]): boolean {
  return cells.some((cell) => MEASUREMENT.test(cell))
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

function namesOf(header: string[]): string[] {
  const numbered = numberer(' ')
  return header.map((cell, i) => numbered(cell.replace(/^# ?(?=.)/, '') || `column ${i + 1}`))
}

function filled(cells: string[]): number {
  return cells.reduce((total, cell) => total + (cell ? 1 : 0), 0)
}

/** The larger wins a tie. */
function commonest(values: number[]): number {
  const times = (value: number): number => values.filter((other) => other === value).length
  return [...new Set(values)].toSorted((a, b) => times(b) - times(a) || b - a)[0] ?? 0
}
