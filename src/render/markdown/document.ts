// Documents as GitHub's Markdown, within a size.
import {
  type Block,
  type Column,
  type Document,
  type Fold,
  joined,
  type List,
  omission,
  type Table,
} from '../document.ts'
import { foldStart } from '../html/markup.ts'
import { oneLine } from '../printable.ts'
import { cellMarkdown, fenceFor, lineMarkdown, phraseMarkdown } from './inline.ts'

const CUT_SHORT = 'The rest did not fit.'

/** The bytes left for rows. Once one row does not fit, no later row is shown. */
interface Budget {
  bytes: number
}

/** Cuts from the least important end: first rows, which are counted, and then whole blocks. */
export function documentMarkdown(document: Document, maxBytes: number): string {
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

function page(document: Document, budget: Budget): string {
  const { subtitle, blocks, advice } = document
  const folds = blocks.filter((block) => block.kind === 'fold')
  const steps = advice.map(lineMarkdown)
  // With nothing in plain view, the second line opens the folds, and a clean report stays two lines long.
  const allFolded = folds.length > 0 && folds.length === blocks.length && !folds.some((fold) => fold.open)
  const parts = allFolded
    ? [heading(document), blockMarkdown(mergedFold(document, folds), budget)]
    : [`${heading(document)}\n${lineMarkdown(subtitle)}`.trim(), ...blocksMarkdown(blocks, budget)]
  const next = steps.length > 1 ? steps.map((step) => `- ${step}`).join('\n') : steps.join('')
  return `${paragraphs(...parts, next)}\n`
}

function heading({ emoji, title }: Document): string {
  return `### ${emoji} ${phraseMarkdown(title)}`
}

function mergedFold({ subtitle }: Document, folds: Fold[]): Fold {
  return {
    kind: 'fold',
    title: joined([subtitle, ...folds.map((fold) => fold.title)], ' · '),
    blocks: folds.length === 1 ? folds[0]!.blocks : folds,
  }
}

/** What is in plain view gets its rows before any fold does. */
function blocksMarkdown(blocks: Block[], budget: Budget): string[] {
  const inView = blocks.map((block) => (block.kind === 'fold' ? '' : blockMarkdown(block, budget)))
  return blocks.map((block, i) => (block.kind === 'fold' ? blockMarkdown(block, budget) : inView[i]!))
}

function blockMarkdown(block: Block, budget: Budget): string {
  switch (block.kind) {
    case 'paragraph':
      return lineMarkdown(block.text)
    case 'yaml': {
      const fence = fenceFor(block.text, 3)
      return [`${fence}yaml`, ...block.text.trimEnd().split('\n').map(oneLine), fence].join('\n')
    }
    case 'list':
      return listMarkdown(block, budget)
    case 'table':
      return tableMarkdown(block, budget)
    case 'fold':
      return paragraphs(foldStart(block), ...blocksMarkdown(block.blocks, budget), '</details>')
  }
}

function listMarkdown({ items, omitted }: List, budget: Budget): string {
  return fitted(items, omitted, budget, (item) => `- ${lineMarkdown(item)}`)
}

function tableMarkdown({ columns, rows, omitted }: Table, budget: Budget): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`
  const head = [columns.map(headerCell), columns.map(({ numeric }) => (numeric ? '--:' : '---'))].map(line)
  return fitted(rows, omitted, budget, (row, i) => [...(i === 0 ? head : []), line(row.map(cellMarkdown))].join('\n'))
}

/** A title that cannot wrap keeps its column wide enough for a value and its unit. */
function headerCell({ title }: Column): string {
  return title.replaceAll(' ', '\u00a0')
}

function fitted<T>(entries: T[], omitted: number, budget: Budget, write: (entry: T, index: number) => string): string {
  const lines: string[] = []
  for (const [i, entry] of entries.entries()) {
    if (budget.bytes <= 0) break
    const line = write(entry, i)
    budget.bytes -= Buffer.byteLength(`${line}\n\n`)
    if (budget.bytes >= 0) lines.push(line)
  }
  const left = omitted + entries.length - lines.length
  return paragraphs(lines.join('\n'), left > 0 ? omission(left) : '')
}

function paragraphs(...texts: string[]): string {
  return texts.filter(Boolean).join('\n\n')
}
