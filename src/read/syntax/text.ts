// Finds results in text that was written for people: Markdown tables, aligned tables, and lines such as `parse: 12 ms`.
// They become one list of rows, each with the headings above it as its `section`.
import { rowOfLine, type Row } from './text-lines.ts'
import { TableReader } from './text-tables.ts'

const LONGEST_LINE = 2000
const LONGEST_TITLE = 80
// ## Parsing
const HEADING = /^(#{1,6}) +(.*)/
// === Parsing ===      [parsing]      **Parsing**
const DECORATED = /^(?:[-=*#─━═]{2,} *(.*?\p{L}.*?) *[-=*#─━═]*|\[([^\]]*\p{L}[^\]]*)\]):?$/u
const UNDERLINE = /^ *[-=─━═]{3,}$/
// 2025-01-31T12:00:00Z, or a commit
const CHANGING = /20\d\d-\d\d-\d\d(?:[T ][\d:.]+Z?)?|\b(?=[a-f]*\d)(?=\d*[a-f])[a-f\d]{7,40}\b/g
/** Titles rank below Markdown's six levels of heading. */
const LEVELS = { decorated: 7, leadIn: 8 }

export function parseText(text: string): Row[] {
  const lines = text.split('\n').map((line) => (line.length > LONGEST_LINE ? '' : line.replaceAll('\u00A0', ' ').trimEnd()))
  const isMarkdown = lines.some((line) => HEADING.test(line))
  const rows: Row[] = []
  let titles: [level: number, text: string][] = []
  let tables = new TableReader()
  /** The lines that name a field, such as `mean: 12 ms`, are together one row, named after their title. */
  let fields: Row | undefined

  for (const [index, line] of lines.entries()) {
    const names = titles.map(([, title]) => title).filter(Boolean)
    const cells = tables.read(line, lines.slice(index + 1, index + 3))
    const found = cells ? undefined : rowOfLine(line)
    if (cells && Object.keys(cells).length > 0) rows.push({ section: names.join('/'), ...cells })
    else if (found && 'name' in found) rows.push({ section: names.join('/'), ...found })
    else if (found) {
      if (!fields || Object.keys(found).some((key) => Object.hasOwn(fields!, key)))
        rows.push((fields = { section: names.slice(0, -1).join('/'), name: names.at(-1) ?? 'results' }))
      Object.assign(fields, found)
    } else if (!cells) {
      const title = titleOf(lines, index, isMarkdown)
      if (!title) continue
      titles = [...titles.filter(([level]) => level < title[0]), [title[0], nameOf(title[1])]]
      fields = undefined
      if (title[0] < LEVELS.decorated) tables = new TableReader()
    }
  }
  return withoutCommonTitle(rows)
}

function titleOf(lines: string[], index: number, isMarkdown: boolean): [level: number, text: string] | undefined {
  const [above = '', line = '', below = ''] = [lines[index - 1], lines[index], lines[index + 1]]
  const [, hashes, heading] = HEADING.exec(line) ?? []
  if (hashes) return [hashes.length, heading!]
  if (line.length > LONGEST_TITLE || !/\p{L}/u.test(line)) return undefined
  const [, decorated, bracketed = decorated] = DECORATED.exec(line.trim()) ?? []
  if (bracketed ?? UNDERLINE.test(below)) return [LEVELS.decorated, bracketed ?? line]
  const indent = line.search(/\S/)
  const leadsIn = line.endsWith(':') || below.search(/\S/) > indent || (!isMarkdown && above === '' && below !== '')
  return leadsIn ? [LEVELS.leadIn + indent, line] : undefined
}

function nameOf(title: string): string {
  return title
    .replace(CHANGING, '')
    .replace(/[*`]|^\s*\d+[.)] /g, '')
    .replace(/^[^\p{L}\d(]+|[\s:.,-]+$/gu, '')
}

/** The document's own title says nothing about a case. */
function withoutCommonTitle(rows: Row[]): Row[] {
  const [title] = rows[0]?.section!.split('/') ?? []
  const isCommon = rows.every(({ section }) => section!.startsWith(`${title}/`))
  return isCommon ? rows.map((row) => ({ ...row, section: row.section!.slice(title!.length + 1) })) : rows
}
