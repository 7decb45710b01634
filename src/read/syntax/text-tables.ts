// Tables in text: with bars between their cells, as in Markdown, or with their columns lined up by spaces.
import { statusOfText } from '../../words/status-words.ts'
import { hasDirection } from '../../words/unit-in-name.ts'
import { numberer } from '../ids.ts'
import { isHeader, isFigure, RULE } from './header.ts'
import type { TextRow } from './text-lines.ts'

const BAR = /(?<!\\)[|│┃║]/
// Two ways to split a line into cells: at two or more spaces, or into words, where a number keeps its unit and margin.
const SPACED = /\S+(?: \S+)*/g
const WORDS = /(?:\S*\d(?: (?:[nuµμm]?s|sec|[kKMG]?i?B|\p{L}+\/\p{L}+|± \S+))+|\S+)(?: [([]\S+[)\]])?(?!\S)/gu

interface Cell {
  text: string
  start: number
}

/** Reads the tables in a text line by line, and remembers the latest header. */
export class TableReader {
  #header: Cell[] = []
  #hasBars = false
  /** Whether the line above was part of the table. After a gap, only a row that fits exactly continues the table. */
  #isOpen = false

  get kind(): string {
    return this.#header
      .slice(0, 2)
      .map(({ text }) => text)
      .join(', ')
  }

  /** Reads a line as a row. A header or a rule gives an empty row, and a line outside any table gives undefined. */
  read(line: string, below: string[]): TextRow | undefined {
    if (RULE.test(line)) return this.#isOpen ? {} : undefined
    const hasBars = BAR.test(line)
    const cells = this.#isOpen && !hasBars && !/\S {2}/.test(line) ? this.#wordsOf(line) : cellsOf(line, hasBars)
    const next = below.find((each) => !RULE.test(each) && !isStatusRow(each)) ?? ''
    const header = BAR.test(next) === hasBars && headerOf(line, cells, next, RULE.test(below[0] ?? ''), this.#isOpen)
    if (header) {
      ;[this.#header, this.#hasBars, this.#isOpen] = [header, hasBars, true]
      return {}
    }
    const texts = hasBars === this.#hasBars && cells.length > 1 ? this.#fit(line, cells) : undefined
    this.#isOpen = texts !== undefined
    if (!texts) return undefined
    const numbered = numberer(' ')
    const entries = this.#header.map(({ text }, index) => [numbered(text || `column ${index + 1}`), texts[index] ?? ''])
    // A row with nothing but a name is the title of a group of rows.
    return texts.filter(Boolean).length > 1 ? Object.fromEntries(entries) : {}
  }

  /** Splits a line that has only single spaces. It counts as a row only with a word for each column and a figure last. */
  #wordsOf(line: string): Cell[] {
    const words = split(line, WORDS)
    const values = words.slice(1 - this.#header.length)
    return words.length >= this.#header.length && isFigure(values.at(-1)!.text) ? words : words.slice(0, 1)
  }

  #fit(line: string, cells: Cell[]): string[] | undefined {
    const width = this.#header.length
    const texts = cells.map(({ text }) => text)
    if (!this.#isOpen)
      return width === cells.length && texts.some(isFigure) && !texts[0]!.endsWith(':') ? texts : undefined
    if (this.#hasBars || width === cells.length) return texts
    // A long name or a wide number leaves a single space.
    const words = split(line, WORDS).map(({ text }) => text)
    const values = words.slice(1 - width)
    if (words.length >= width && values.every(isFigure)) return [words.slice(0, 1 - width).join(' '), ...values]
    const placed = this.#header.map(() => '')
    for (const cell of cells) placed[this.#columnOf(cell)] = `${placed[this.#columnOf(cell)]} ${cell.text}`.trim()
    return placed
  }

  /** The column that starts or ends nearest to where the cell does. */
  #columnOf({ start, text }: Cell): number {
    const distances = this.#header.map((name) =>
      Math.min(Math.abs(name.start - start), Math.abs(name.start + name.text.length - start - text.length)),
    )
    return distances.indexOf(Math.min(...distances))
  }
}

/** The line's cells, if they name the columns of the row `below`. Inside a table, a new header needs a rule under it. */
function headerOf(
  line: string,
  cells: Cell[],
  below: string,
  isRuled: boolean,
  isInTable: boolean,
): Cell[] | undefined {
  const hasBars = BAR.test(line)
  // With single spaces throughout, only the name of a measure tells a header from a sentence.
  const isTight =
    !hasBars && cells.length === 1 && !/\S {2}/.test(below) && split(line, WORDS).some(({ text }) => hasDirection(text))
  const row = (isTight ? split(below, WORDS) : cellsOf(below, hasBars)).map(({ text }) => text)
  const names = cells.map(({ text }) => text)
  if (row.length < 2 || names.every((name) => !name) || (isInTable && (hasBars || !isRuled))) return undefined
  if (hasBars) return isRuled || (names.length === row.length && isHeader(names, [row])) ? cells : undefined
  if (!row.some(isFigure) || row.some((cell) => /[:=]$/.test(cell)) || /[,;:]$/.test(names[0]!)) return undefined
  // The names may be one space apart, and a column of labels may have none.
  const unlabelled = [{ text: '', start: 0 }, ...cells]
  const candidates = [
    cells,
    ...(cells[0]!.start > 0 ? [unlabelled] : []),
    ...(cells.length > 1 || isTight ? [split(line, WORDS)] : []),
  ]
  const header =
    candidates.find(({ length }) => length === row.length) ?? (isRuled && cells.length > 1 ? cells : undefined)
  return header &&
    isHeader(
      header.map(({ text }) => text),
      [row],
    )
    ? header
    : undefined
}

/** Whether the line is a failed or skipped row, such as `parse   SKIPPED   no GPU`. It is no guide to the columns. */
function isStatusRow(line: string): boolean {
  const texts = split(line, SPACED).map(({ text }) => text)
  return (
    !BAR.test(line) &&
    !texts.some(isFigure) &&
    texts.slice(1).some((text) => /fail|skip/.test(statusOfText(text) ?? ''))
  )
}

function cellsOf(line: string, hasBars: boolean): Cell[] {
  if (!hasBars) return split(line, SPACED)
  const texts = line
    .trim()
    .replace(/^[|│┃║]|[|│┃║]$/g, '')
    .split(BAR)
  return texts.map((text) => ({ text: plain(text), start: 0 }))
}

function split(line: string, pattern: RegExp): Cell[] {
  return Array.from(line.matchAll(pattern), ({ 0: text, index }) => ({ text: plain(text), start: index }))
}

/** The cell's text without emphasis, links, quotes, or emoji such as a winner's medal. */
function plain(cell: string): string {
  const text = cell
    .replace(/\*\*|`/g, '')
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replaceAll('\\|', '|')
    .trim()
    .replace(/^([*_'])(.+)\1$/, '$2')
  const undecorated = text.replace(/[\p{Extended_Pictographic}\uFE0F★]/gu, '').trim()
  return undecorated || text
}
