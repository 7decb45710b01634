// Text for a terminal.
import stringWidth from 'fast-string-width'
import picocolors from 'picocolors'
import type { Backtest } from '../history/backtest/result.ts'
import type { Trend } from '../history/trend/result.ts'
import type { Bisection } from '../model/bisection.ts'
import type { Report } from '../model/report.ts'
import {
  type Block,
  type Document,
  omission,
  type Phrase,
  plainText,
  type Span,
  type Table,
  type Tone,
  spanText,
} from './document.ts'
import { oneLine, printable } from './printable.ts'
import { backtestDocument } from './views/backtest.ts'
import { bisectionDocument } from './views/bisection.ts'
import { type Inspection, inspectionDocument } from './views/inspection.ts'
import type { ReportOptions, TrendOptions, Truncation } from './views/options.ts'
import { reportDocument } from './views/report.ts'
import { trendDocument } from './views/trend.ts'

const GAP = '  '
const INDENT = '  '
/** The most rows of a table that a comment would fold away, since a terminal cannot fold. */
const MOST_FOLDED_ROWS = 10
const SCREEN_LINES = 40

export interface Terminal {
  color: boolean
  /** In characters. Default: no limit. */
  width?: number
}

/** A terminal's width, and the colours that it gets. */
interface TextStyle {
  width: number
  bold: (text: string) => string
  tones: Record<Tone, (text: string) => string>
}

/** A report as text. A long one repeats its verdict at the end, as the first line may have scrolled out of sight. */
export function renderText(report: Report, terminal: Terminal & Pick<ReportOptions, 'run'>): string {
  const document = reportDocument(
    report,
    { subject: 'local', run: terminal.run },
    truncationFor(terminal, MOST_FOLDED_ROWS),
  )
  const text = documentText(document, terminal)
  const lines = text.split('\n')
  return lines.length > SCREEN_LINES ? `${text}\n${lines[0]}\n` : text
}

export function renderInspectionText(inspection: Inspection, terminal: Terminal): string {
  return documentText(inspectionDocument(inspection, truncationFor(terminal)), terminal)
}

export function renderBacktestText(backtest: Backtest, terminal: Terminal): string {
  return documentText(backtestDocument(backtest, {}, truncationFor(terminal)), terminal)
}

export function renderTrendText(trend: Trend, terminal: Terminal & Pick<TrendOptions, 'since'>): string {
  return documentText(trendDocument(trend, { since: terminal.since }, truncationFor(terminal)), terminal)
}

function truncationFor({ width }: Terminal, mostRows = 40): Truncation {
  // The figures beside an id take about 70 characters.
  const idLength = width ? Math.max(32, width - 70) : 120
  return { openRows: 40, mostRows, cleanRows: 40, idLength }
}

export function renderBisectionText(bisection: Bisection, terminal: Terminal): string {
  return documentText(
    bisectionDocument(bisection, { subject: 'local' }, truncationFor(terminal, MOST_FOLDED_ROWS)),
    terminal,
  )
}

function documentText({ tone, title, subtitle, blocks, advice }: Document, terminal: Terminal): string {
  const { bold, red, yellow, green, dim } = picocolors.createColors(terminal.color)
  const style = { width: terminal.width || Infinity, bold, tones: { bad: red, warn: yellow, good: green, quiet: dim } }
  const heading = printable(plainText(title))
  const parts = [
    [
      bold(tone === 'quiet' ? heading : style.tones[tone](heading)),
      ...(subtitle.length > 0 ? [line(subtitle, style)] : []),
    ],
    ...blocks.map((block) => blockLines(block, style)),
    advice.map((step) => line(step, style)),
  ]
  const texts = parts.filter((lines) => lines.length > 0).map((lines) => lines.join('\n'))
  return `${texts.join('\n\n')}\n`
}

function blockLines(block: Block, style: TextStyle): string[] {
  switch (block.kind) {
    case 'paragraph':
      return [line(block.text, style)]
    case 'yaml':
      return block.text.trimEnd().split('\n').map(printable)
    case 'list':
      return [...block.items.map((item) => `- ${line(item, style)}`), ...omissionLines(block.omitted, style)]
    case 'table':
      return [...tableLines(block, style), ...omissionLines(block.omitted, style)]
    case 'fold': {
      const inner = block.blocks.flatMap((each) => blockLines(each, { ...style, width: style.width - INDENT.length }))
      return [style.bold(line(block.title, style)), ...inner.map((text) => INDENT + text)]
    }
  }
}

/** A last column of words that would overflow the terminal goes on a line of its own below each row. */
function tableLines({ columns, rows }: Table, style: TextStyle): string[] {
  if (rows.length === 0) return []
  const titles = columns.map(({ title }): Phrase => [{ kind: 'quiet', text: title }])
  const grid = [titles, ...rows].map((row) => row.map((cell) => ({ text: line(cell, style), width: widthOf(cell) })))
  const widths = columns.map((_, i) => grid.reduce((most, row) => Math.max(most, row[i]!.width), 0))
  const overflows = widths.reduce((sum, width) => sum + GAP.length + width, -GAP.length) > style.width
  const aligned = overflows && columns.at(-1)?.prose ? columns.length - 1 : columns.length

  return grid.flatMap((row, index) => {
    const cells = row.slice(0, aligned).map(({ text, width }, i) => {
      const padding = ' '.repeat(widths[i]! - width)
      return columns[i]!.numeric ? padding + text : text + padding
    })
    const below = index > 0 && row[aligned]?.text
    return [cells.join(GAP).trimEnd(), ...(below ? [INDENT + style.tones.quiet(below)] : [])]
  })
}

/**
 * A cell's width in columns. The text is normalized first, so that a Hangul syllable counts once however it is
 * encoded.
 */
function widthOf(cell: Phrase): number {
  return stringWidth(printable(plainText(cell)).normalize())
}

function omissionLines(omitted: number, style: TextStyle): string[] {
  return omitted > 0 ? [style.tones.quiet(`${omission(omitted)} --report json has them all.`)] : []
}

/**
 * A phrase as a coloured line. If its spans together form a runner's command, that is broken up and the colours are
 * dropped.
 */
function line(phrase: Phrase, style: TextStyle): string {
  const texts = phrase.map((span) => oneLine(spanText(span)))
  const safe = printable(texts.join(''))
  return safe === texts.join('') ? texts.map((text, i) => painted(text, phrase[i]!, style)).join('') : safe
}

function painted(text: string, span: Span, { tones }: TextStyle): string {
  if (typeof span === 'string' || span.kind === 'code' || span.kind === 'link' || span.kind === 'emoji') return text
  return tones[span.kind](text)
}
