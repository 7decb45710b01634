// What a report says, apart from how Markdown, a terminal or HTML shows it. Every string in it may be untrusted.
import { count } from '../words/numbers.ts'
import { oneLine } from './printable.ts'

export type Tone = 'bad' | 'warn' | 'good' | 'quiet'

export type Span =
  | string
  | { kind: 'code' | Tone; text: string }
  | { kind: 'link'; text: string; url: string }
  /** An emoji only repeats the words beside it, so a medium may leave it out. */
  | { kind: 'emoji'; text: string }

export type Phrase = Span[]

export interface TableColumn {
  title: string
  numeric?: boolean
  /** Holds sentences, which a narrow medium may move below their row. */
  prose?: boolean
}

export interface Table {
  kind: 'table'
  columns: TableColumn[]
  rows: Phrase[][]
  /** How many further rows were left out. */
  omitted: number
}

export interface List {
  kind: 'list'
  items: Phrase[]
  omitted: number
}

export interface Fold {
  kind: 'fold'
  title: Phrase
  blocks: Block[]
  /** Unfolded to begin with. */
  open?: boolean
}

export type Block = Table | List | Fold | { kind: 'paragraph'; text: Phrase } | { kind: 'yaml'; text: string }

export interface Document {
  emoji: string
  tone: Tone
  title: Phrase
  subtitle: Phrase
  /** The most important first. */
  blocks: Block[]
  /** The steps to take next. They come last, and are kept when `blocks` must be cut. */
  advice: Phrase[]
}

export function code(text: string): Span {
  return { kind: 'code', text }
}

export function toned(tone: Tone | undefined, text: string): Span {
  return tone ? { kind: tone, text } : text
}

export function paragraph(...text: Phrase): Block {
  return { kind: 'paragraph', text }
}

/** A fold, or nothing if it has no title. */
export function section(title: string, blocks: Block[], { open = false } = {}): Block[] {
  return title ? [{ kind: 'fold', title: [title], blocks, open }] : []
}

/** `3 faster`, or nothing for no entries. */
export function tally(entries: unknown[], singular: string, plural = singular): string {
  return entries.length > 0 ? count(entries.length, singular, plural) : ''
}

/** A list of the first `most` entries. */
export function list<T>(entries: T[], most: number, item: (entry: T) => Phrase): List {
  return { kind: 'list', items: entries.slice(0, most).map(item), omitted: Math.max(0, entries.length - most) }
}

export type ColumnOf<T> = TableColumn & { cell: (entry: T, index: number) => Phrase | string }

/** A table with a row for each entry, and no empty column. `total` includes the entries that the caller left out. */
export function table<T>(entries: T[], columns: ColumnOf<T>[], total = entries.length): Table {
  const filled = columns
    .map(({ cell, ...column }) => ({ column, cells: entries.map((entry, i) => phraseOf(cell(entry, i))) }))
    .filter(({ cells }) => cells.some((cell) => cell.length > 0))
  return {
    kind: 'table',
    columns: filled.map(({ column }) => column),
    rows: entries.map((_, i) => filled.map(({ cells }) => cells[i]!)),
    omitted: total - entries.length,
  }
}

/** Joins the parts with a separator, skipping those that are empty, false or undefined. */
export function joined(parts: (Phrase | string | false | undefined)[], separator: string): Phrase {
  return parts
    .map((part) => phraseOf(part || ''))
    .filter((part) => part.length > 0)
    .flatMap((part, i) => (i === 0 ? part : [separator, ...part]))
}

export function capitalized([first, ...rest]: Phrase): Phrase {
  if (first === undefined) return []
  return [typeof first === 'string' ? first.charAt(0).toUpperCase() + first.slice(1) : first, ...rest]
}

/** A phrase as one line of text, without its emoji, links or tones. */
export function plainText(phrase: Phrase): string {
  return oneLine(phrase.map(spanText).join(''))
}

export function spanText(span: Span): string {
  if (typeof span === 'string') return span
  return span.kind === 'emoji' ? '' : span.text
}

function phraseOf(part: Phrase | string): Phrase {
  if (typeof part !== 'string') return part
  return part ? [part] : []
}

/** The line that counts the rows which a table or list leaves out. */
export function omission(omitted: number): string {
  return `… and ${count(omitted, 'more row')} not shown.`
}
