// Finds results in text that was written for people: Markdown tables, aligned tables, and lines such as `parse: 12 ms`.
// They become one list of rows, each with the headings above it and the kind of table that it is from.
import { METADATA, OPTIONS, RUN_QUALIFIERS, SETTINGS } from '../../words/lexicon/layout.ts'
import { has, only, wordsOf } from '../../words/vocabulary.ts'
import { rowOfLine, type TextRow } from './text-lines.ts'
import { TableReader } from './text-tables.ts'

export const SECTION = '#heading'
/**
 * The key of a row's kind of table: the names of the table's first two columns, or `lines` for rows from single lines.
 */
export const KIND = '#table'

const LONGEST_LINE = 2000
const LONGEST_TITLE = 80
const LINES_AHEAD = 10
const FEWEST_ROWS = 3
// A number with a fraction that stands alone, or has a unit
const MEASUREMENT = /[\s|,]\d+\.\d+ ?\p{L}{0,3}(?:[\s|,]|$)/u
// ## Parsing
const HEADING = /^(#{1,6}) +(.*)/
// === Parsing ===      [parsing]      **Parsing**
const DECORATED = /^(?:[-=*#─━═]{2,} *(.*?\p{L}.*?) *[-=*#─━═]*|\[([^\]]*\p{L}[^\]]*)\]):?$/u
const UNDERLINE = /^ *[-=─━═]{3,}$/
// 2025-01-31T12:00:00Z, or a commit
const CHANGING = /20\d\d-\d\d-\d\d(?:[T ][\d:.]+Z?)?|\b(?=[a-f]*\d)(?=\d*[a-f])[a-f\d]{7,40}\b/g
/** The outline levels of titles that are not Markdown headings. They rank below Markdown's six levels. */
const LEVELS = { decorated: 7, leadIn: 8 }

export interface Text {
  rows: TextRow[]
  /** The number of the first line of what looks like a table, but gave no rows. */
  unreadLine?: number
}

export function parseText(text: string): Text {
  const lines = text
    .split('\n')
    .map((line) => (line.length > LONGEST_LINE ? '' : line.replaceAll('\u00A0', ' ').trimEnd()))
  const isMarkdown = lines.some((line) => HEADING.test(line))
  const outline = new Outline(lines.filter((line) => line.startsWith('# ')).length === 1)
  const unread: number[] = []
  let tables = new TableReader()

  for (const [index, line] of lines.entries()) {
    const cells = tables.read(line, lines.slice(index + 1, index + 1 + LINES_AHEAD))
    const figures = cells ? undefined : rowOfLine(line)
    const title = (cells ?? figures) ? undefined : titleOf(lines, index, isMarkdown)
    if (figures && !('name' in figures)) outline.addFields(figures)
    else if (figures) outline.add('lines', figures)
    else if (cells) outline.add(tables.kind, cells)
    else if (title) outline.enter(...title)
    else if (line === '') outline.endParagraph()
    if (title && title[0] < LEVELS.decorated) tables = new TableReader()
    if (!cells && !figures && MEASUREMENT.test(line)) unread.push(index + 1)
  }
  const unreadLine = unread.find((line, index) => unread[index + FEWEST_ROWS - 1] === line + FEWEST_ROWS - 1)
  return { rows: outline.rows, unreadLine }
}

/** Gives each row the titles that it stands under. */
class Outline {
  readonly rows: TextRow[] = []
  /** The highest level of heading that is kept. The document's own title is not, since it says nothing about a case. */
  readonly #firstLevel: number
  #titles: [level: number, name: string][] = []
  #fields?: TextRow
  #rowsBeforeTitle = 0

  constructor(hasOwnTitle: boolean) {
    this.#firstLevel = hasOwnTitle ? 2 : 1
  }

  enter(level: number, title: string): void {
    this.#leave(level)
    if (level >= this.#firstLevel) this.#titles.push([level, sectionNameOf(title)])
  }

  endParagraph(): void {
    if (this.rows.length > this.#rowsBeforeTitle && this.#titles.some(([level]) => level >= LEVELS.leadIn))
      this.#leave(LEVELS.leadIn)
  }

  add(kind: string, row: TextRow, names = this.#names()): TextRow | undefined {
    if (Object.keys(row).length === 0 || isAboutTheRun(this.#names().at(-1) ?? '')) return undefined
    this.rows.push({ ...row, [SECTION]: names.join('/'), [KIND]: kind })
    return this.rows.at(-1)
  }

  /** Joins the lines that name only a field, such as `mean: 12 ms`, into one row that is named after their title. */
  addFields(fields: TextRow): void {
    const [row, names] = [this.#fields, this.#names()]
    if (row && Object.keys(fields).every((key) => !Object.hasOwn(row, key))) Object.assign(row, fields)
    else this.#fields = this.add('lines', { name: names.at(-1) ?? 'results', ...fields }, names.slice(0, -1))
  }

  #leave(level: number): void {
    this.#titles = this.#titles.filter(([open]) => open < level)
    this.#fields = undefined
    this.#rowsBeforeTitle = this.rows.length
  }

  #names(): string[] {
    return this.#titles.map(([, name]) => name).filter(Boolean)
  }
}

function titleOf(lines: string[], index: number, isMarkdown: boolean): [level: number, text: string] | undefined {
  const [above = '', line = '', below = ''] = [lines[index - 1], lines[index], lines[index + 1]]
  const [, hashes, heading] = HEADING.exec(line) ?? []
  // Several such lines in a row are a comment.
  if (hashes === '#' && [above, below].some((other) => other.startsWith('# '))) return undefined
  if (hashes) return [hashes.length, heading!]
  if (line.length > LONGEST_TITLE || !/\p{L}/u.test(line) || /[\s=]\d+\.\d+ ?[nuµm]?s\b/.test(line)) return undefined
  const [, decorated, bracketed = decorated] = DECORATED.exec(line.trim()) ?? []
  if (bracketed ?? UNDERLINE.test(below)) return [LEVELS.decorated, bracketed ?? line]
  const indent = line.search(/\S/)
  const leadsIn = line.endsWith(':') || below.search(/\S/) > indent || (!isMarkdown && above === '' && below !== '')
  return leadsIn ? [LEVELS.leadIn + indent, line] : undefined
}

/** Whether a title introduces facts and not results: `Environment`, `System info` or `Test configuration`. */
function isAboutTheRun(title: string): boolean {
  const words = wordsOf(title)
  return (
    words.length < 4 &&
    (has(words.slice(-1), OPTIONS) || only(words, METADATA, SETTINGS, RUN_QUALIFIERS)) &&
    !only(words, RUN_QUALIFIERS)
  )
}

function sectionNameOf(title: string): string {
  return title
    .replace(CHANGING, '')
    .replace(/[*`]|^\s*\d+[.)] /g, '')
    .replace(/^[^\p{L}\d(]+|[\s:.,-]+$/gu, '')
}
