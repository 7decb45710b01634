// Documents as terminal text.
import picocolors from 'picocolors'
import {
  type Block,
  type Document,
  omission,
  type Phrase,
  plainText,
  type Span,
  type Table,
  type Tone,
  wordsOf,
} from '../document.ts'
import { oneLine, printable } from '../printable.ts'
import { widthOf } from './width.ts'

const GAP = '  '
const INDENT = '  '

export interface TextOptions {
  color: boolean
  /** The terminal's width. Default: no limit. */
  columns?: number
}

interface Pen {
  columns: number
  bold: (text: string) => string
  tones: Record<Tone, (text: string) => string>
}

export function documentText({ tone, title, subtitle, blocks, advice }: Document, options: TextOptions): string {
  const { bold, red, yellow, green, dim } = picocolors.createColors(options.color)
  const pen = { columns: options.columns || Infinity, bold, tones: { bad: red, warn: yellow, good: green, quiet: dim } }
  const heading = printable(plainText(title))
  const parts = [
    [
      bold(tone === 'quiet' ? heading : pen.tones[tone](heading)),
      ...(subtitle.length > 0 ? [line(subtitle, pen)] : []),
    ],
    ...blocks.map((block) => blockLines(block, pen)),
    advice.map((step) => line(step, pen)),
  ]
  const texts = parts.filter((lines) => lines.length > 0).map((lines) => lines.join('\n'))
  return `${texts.join('\n\n')}\n`
}

function blockLines(block: Block, pen: Pen): string[] {
  switch (block.kind) {
    case 'paragraph':
      return [line(block.text, pen)]
    case 'yaml':
      return block.text.trimEnd().split('\n').map(printable)
    case 'list':
      return [...block.items.map((item) => `- ${line(item, pen)}`), ...omissionLines(block.omitted, pen)]
    case 'table':
      return [...tableLines(block, pen), ...omissionLines(block.omitted, pen)]
    case 'fold': {
      const inner = block.blocks.flatMap((each) => blockLines(each, { ...pen, columns: pen.columns - INDENT.length }))
      return [pen.bold(line(block.title, pen)), ...inner.map((text) => INDENT + text)]
    }
  }
}

/** A last column of words that would overflow the terminal goes on a line of its own below each row. */
function tableLines({ columns, rows }: Table, pen: Pen): string[] {
  if (rows.length === 0) return []
  const titles = columns.map(({ title }): Phrase => [{ kind: 'quiet', text: title }])
  const grid = [titles, ...rows].map((row) =>
    row.map((cell) => ({ text: line(cell, pen), width: widthOf(printable(plainText(cell))) })),
  )
  const widths = columns.map((_, i) => grid.reduce((most, row) => Math.max(most, row[i]!.width), 0))
  const overflows = widths.reduce((sum, width) => sum + GAP.length + width, -GAP.length) > pen.columns
  const aligned = overflows && columns.at(-1)?.prose ? columns.length - 1 : columns.length

  return grid.flatMap((row, index) => {
    const cells = row.slice(0, aligned).map(({ text, width }, i) => {
      const padding = ' '.repeat(widths[i]! - width)
      return columns[i]!.numeric ? padding + text : text + padding
    })
    const below = index > 0 && row[aligned]?.text
    return [cells.join(GAP).trimEnd(), ...(below ? [INDENT + pen.tones.quiet(below)] : [])]
  })
}

function omissionLines(omitted: number, pen: Pen): string[] {
  return omitted > 0 ? [pen.tones.quiet(`${omission(omitted)} --report json has them all.`)] : []
}

/** A phrase that is unsafe as a whole, such as one that starts like a command, is defused and loses its colours. */
function line(phrase: Phrase, pen: Pen): string {
  const texts = phrase.map((span) => oneLine(wordsOf(span)))
  const safe = printable(texts.join(''))
  return safe === texts.join('') ? texts.map((text, i) => painted(text, phrase[i]!, pen)).join('') : safe
}

function painted(text: string, span: Span, { tones }: Pen): string {
  if (typeof span === 'string' || span.kind === 'code' || span.kind === 'link' || span.kind === 'emoji') return text
  return tones[span.kind](text)
}
