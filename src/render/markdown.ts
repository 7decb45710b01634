// GitHub's Markdown, within a size. Nothing untrusted in it becomes markup, a link, a mention or an emoji.
import type { Backtest } from '../history/backtest/result.ts'
import type { Change, Trend } from '../history/trend/result.ts'
import type { Bisection } from '../model/bisection.ts'
import type { Report } from '../model/report.ts'
import {
  type Block,
  type TableColumn,
  type Document,
  type Fold,
  joined,
  type List,
  omission,
  type Phrase,
  type Span,
  type Table,
} from './document.ts'
import { foldStart } from './html/markup.ts'
import { oneLine } from './printable.ts'
import { backtestDocument } from './views/backtest.ts'
import { bisectionDocument } from './views/bisection.ts'
import { mergeDocument, newsDocument } from './views/news.ts'
import type { ReportOptions, TrendOptions, Truncation } from './views/options.ts'
import { reportDocument } from './views/report.ts'
import { type News, trendDocument } from './views/trend.ts'

const TRUNCATION: Truncation = { openRows: 10, mostRows: 100, cleanRows: 10, idLength: 56 }
const CUT_SHORT = 'The rest did not fit.'

/**
 * The next piece of prose: a stretch in backticks or in double quotes that stands as a word, a bracket that opens one,
 * any other word, the punctuation that ends a word, or white space.
 */
const PIECE = /(?<![^\s(])(?:`([^`]+)`|"((?:[^"\\]|\\.){1,500})")(?=[.,;:?)]*(?!\S))|\((?=["`])|\S*[^\s.,;:]|\S+|\s+/g
/** Text that GitHub would not show as it is: Markdown and HTML syntax, URLs, :emoji:, GH-12 and commit ids. */
const ACTIVE = /[\\`*_[\]<>&|~$@#]|:[\w/+-]|www\.|[a-z]{2}-\d|\b(?=[a-f]*\d)[\da-f]{7,}\b/i
/** What would start a list or a rule at the beginning of a line. */
const BLOCK_START = /^(\d*)([-+]|(?<=\d)[.)](?!\S))/

export interface MarkdownOptions extends ReportOptions {
  /** The most UTF-8 bytes to write. Default: no limit. */
  maxBytes?: number
}

/** The comment, the check's summary and the job summary. */
export function renderMarkdown(report: Report, options: MarkdownOptions = {}): string {
  return documentMarkdown(reportDocument(report, options, TRUNCATION), options.maxBytes ?? Infinity)
}

export function renderBacktestMarkdown(backtest: Backtest, options: TrendOptions = {}): string {
  return documentMarkdown(backtestDocument(backtest, options, { ...TRUNCATION, openRows: 20 }), Infinity)
}

export function renderTrendMarkdown(trend: Trend, options: TrendOptions): string {
  return documentMarkdown(trendDocument(trend, options, TRUNCATION), Infinity)
}

export function renderBisectionMarkdown(bisection: Bisection): string {
  return documentMarkdown(bisectionDocument(bisection, { subject: 'local' }, TRUNCATION), Infinity)
}

export function renderNewsMarkdown(trend: Trend, news: News[], options: TrendOptions, maxBytes: number): string {
  return documentMarkdown(newsDocument(trend, news, options, TRUNCATION), maxBytes)
}

export function renderMergeMarkdown(trend: Trend, changes: Change[], options: TrendOptions, maxBytes: number): string {
  return documentMarkdown(mergeDocument(trend, changes, options, TRUNCATION), maxBytes)
}

/** The bytes left for rows. Once one row does not fit, no later row is shown. */
interface Remaining {
  bytes: number
}

/** The document within `maxBytes`. It drops the least important rows first and counts them, and then whole blocks. */
function documentMarkdown(document: Document, maxBytes: number): string {
  for (let kept = document.blocks.length; kept >= 0; kept--) {
    const blocks = document.blocks.slice(0, kept)
    if (kept < document.blocks.length) blocks.push({ kind: 'paragraph', text: [CUT_SHORT] })
    const write = (bytes: number): string => page({ ...document, blocks }, { bytes })
    const spare = maxBytes - Buffer.byteLength(write(0))
    if (spare >= 0) return write(spare)
  }
  const titleOnly = [`${heading(document)}\n`, `${document.emoji}\n`]
  return titleOnly.find((text) => Buffer.byteLength(text) <= maxBytes) ?? ''
}

function page(document: Document, remaining: Remaining): string {
  const { subtitle, blocks, advice } = document
  const folds = blocks.filter((block) => block.kind === 'fold')
  const steps = advice.map(lineMarkdown)
  // With nothing in plain view, the second line opens the folds, and a clean report stays two lines long.
  const allFolded = folds.length > 0 && folds.length === blocks.length && !folds.some((fold) => fold.open)
  const parts = allFolded
    ? [heading(document), blockMarkdown(mergedFold(document, folds), remaining)]
    : [`${heading(document)}\n${lineMarkdown(subtitle)}`.trim(), ...blocksMarkdown(blocks, remaining)]
  const next = steps.length > 1 ? steps.map((step) => `- ${step}`).join('\n') : steps.join('')
  return `${paragraphs(...parts, next)}\n`
}

function heading({ emoji, title }: Document): string {
  return `### ${emoji} ${phraseMarkdown(title)}`
}

/** One fold that holds all the others, titled with the subtitle and their titles. */
function mergedFold({ subtitle }: Document, folds: Fold[]): Fold {
  return {
    kind: 'fold',
    title: joined([subtitle, ...folds.map((fold) => fold.title)], ' · '),
    blocks: folds.length === 1 ? folds[0]!.blocks : folds,
  }
}

/** The blocks in order. Those in plain view take their share of the remaining bytes before any fold does. */
function blocksMarkdown(blocks: Block[], remaining: Remaining): string[] {
  const inView = blocks.map((block) => (block.kind === 'fold' ? '' : blockMarkdown(block, remaining)))
  return blocks.map((block, i) => (block.kind === 'fold' ? blockMarkdown(block, remaining) : inView[i]!))
}

function blockMarkdown(block: Block, remaining: Remaining): string {
  switch (block.kind) {
    case 'paragraph':
      return lineMarkdown(block.text)
    case 'yaml': {
      const fence = fenceFor(block.text, 3)
      return [`${fence}yaml`, ...block.text.trimEnd().split('\n').map(oneLine), fence].join('\n')
    }
    case 'list':
      return listMarkdown(block, remaining)
    case 'table':
      return tableMarkdown(block, remaining)
    case 'fold':
      return paragraphs(foldStart(block), ...blocksMarkdown(block.blocks, remaining), '</details>')
  }
}

function listMarkdown({ items, omitted }: List, remaining: Remaining): string {
  return writeWhileFits(items, omitted, remaining, (item) => `- ${lineMarkdown(item)}`)
}

function tableMarkdown({ columns, rows, omitted }: Table, remaining: Remaining): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`
  const head = [columns.map(headerCell), columns.map(({ numeric }) => (numeric ? '--:' : '---'))].map(line)
  return writeWhileFits(rows, omitted, remaining, (row, i) =>
    [...(i === 0 ? head : []), line(row.map(cellMarkdown))].join('\n'),
  )
}

/** A column's title with no-break spaces, which keep the column wide enough for a value and its unit. */
function headerCell({ title }: TableColumn): string {
  return title.replaceAll(' ', '\u00a0')
}

/** Writes entries until the remaining bytes run out, and then a line that counts the rest. */
function writeWhileFits<T>(
  entries: T[],
  omitted: number,
  remaining: Remaining,
  write: (entry: T, index: number) => string,
): string {
  const lines: string[] = []
  for (const [i, entry] of entries.entries()) {
    if (remaining.bytes <= 0) break
    const line = write(entry, i)
    remaining.bytes -= Buffer.byteLength(`${line}\n\n`)
    if (remaining.bytes >= 0) lines.push(line)
  }
  const left = omitted + entries.length - lines.length
  return paragraphs(lines.join('\n'), left > 0 ? omission(left) : '')
}

function paragraphs(...texts: string[]): string {
  return texts.filter(Boolean).join('\n\n')
}

function phraseMarkdown(phrase: Phrase): string {
  return phrase.map(spanMarkdown).join('').trim()
}

/** A phrase that begins a paragraph or a list item. */
function lineMarkdown(phrase: Phrase): string {
  return phraseMarkdown(phrase).replace(BLOCK_START, '$1\\$2')
}

/**
 * A phrase as a table's cell. Pipes are escaped, because a table splits at them even inside code. Parsers disagree on a
 * backslash before an escaped pipe, so a zero-width space goes between them.
 */
function cellMarkdown(phrase: Phrase): string {
  return phraseMarkdown(phrase).replaceAll('\\|', '\\\u200b|').replaceAll('|', '\\|')
}

/** Backticks that outnumber every run of them in `text`. */
function fenceFor(text: string, least: number): string {
  const runs: string[] = text.match(/`+/g) ?? []
  return '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), least))
}

function spanMarkdown(span: Span): string {
  if (typeof span === 'string') return prose(span)
  switch (span.kind) {
    case 'code':
      return codeSpan(oneLine(span.text))
    case 'emoji':
      return `${span.text}\u00a0`
    case 'link':
      return `[${prose(span.text)}](${span.url.replace(/[\s()<>]/g, (character) => `%${character.charCodeAt(0).toString(16)}`)})`
    case 'bad':
      return `**${prose(span.text)}**`
    default:
      return prose(span.text)
  }
}

/**
 * Untrusted text as Markdown. Each run of `ACTIVE` words becomes code, and a quoted name that does so loses its
 * quotes.
 */
function prose(text: string): string {
  const parts: { text: string; code?: 'name' | 'active' }[] = []
  for (const [word, inBackticks, inQuotes] of oneLine(text).matchAll(PIECE)) {
    const [previous, gap] = [parts.at(-2), parts.at(-1)]
    if (inBackticks !== undefined) parts.push({ text: inBackticks, code: 'name' })
    else if (!ACTIVE.test(word)) parts.push({ text: word })
    else if (inQuotes !== undefined) parts.push({ text: inQuotes.replace(/\\(["\\])/g, '$1'), code: 'name' })
    else if (previous?.code === 'active' && !gap!.code && !gap!.text.trim()) previous.text += parts.pop()!.text + word
    else parts.push({ text: word, code: 'active' })
  }
  return parts.map((part) => (part.code ? codeSpan(part.text) : part.text)).join('')
}

function codeSpan(text: string): string {
  const fence = fenceFor(text, 1)
  const padding = /^$|^[` ]|[` ]$/.test(text) ? ' ' : ''
  return `${fence}${padding}${text}${padding}${fence}`
}
