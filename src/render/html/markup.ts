// Documents as HTML.
import { type Block, type TableColumn, type Fold, omission, type Phrase, type Span, type Table } from '../document.ts'
import { oneLine } from '../printable.ts'

/** Text as HTML. It also escapes `@` and the backtick, which GitHub would act on in the title of a comment's fold. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"@`]/g, (character) => `&#${character.charCodeAt(0)};`)
}

export function phraseHtml(phrase: Phrase): string {
  return phrase.map(spanHtml).join('')
}

export function blockHtml(block: Block): string {
  switch (block.kind) {
    case 'paragraph':
      return `<p>${phraseHtml(block.text)}</p>`
    case 'yaml':
      return `<pre tabindex="0">${escapeHtml(block.text)}</pre>`
    case 'list':
      return `<ul>${block.items.map((item) => `<li>${phraseHtml(item)}</li>`).join('')}</ul>${omissionHtml(block.omitted)}`
    case 'table':
      return tableHtml(block) + omissionHtml(block.omitted)
    case 'fold':
      return `${foldStart(block)}${block.blocks.map(blockHtml).join('')}</details>`
  }
}

export function foldStart({ title, open }: Fold): string {
  return `<details${open ? ' open' : ''}><summary>${phraseHtml(title)}</summary>`
}

function spanHtml(span: Span): string {
  if (typeof span === 'string') return escapeHtml(oneLine(span))
  const text = escapeHtml(oneLine(span.text))
  if (span.kind === 'emoji') return `${text} `
  if (span.kind === 'code') return `<code>${text}</code>`
  if (span.kind === 'link') return `<a href="${escapeHtml(oneLine(span.url))}">${text}</a>`
  return `<span class="${span.kind}">${text}</span>`
}

function tableHtml({ columns, rows }: Table): string {
  const row = (tag: string, cells: Phrase[]): string => {
    return `<tr>${cells.map((cell, i) => `<${tag}${attributesOf(columns[i])}>${phraseHtml(cell)}</${tag}>`).join('')}</tr>`
  }
  const head = row(
    'th',
    columns.map(({ title }) => [title]),
  )
  const body = rows.map((cells) => row('td', cells)).join('')
  return `<div class="scroll" tabindex="0"><table class="stacked"><thead>${head}</thead><tbody>${body}</tbody></table></div>`
}

/** A phone has no room for the header row, so each numeric cell carries its column's title. */
function attributesOf(column: TableColumn | undefined): string {
  return column?.numeric ? ` class="numeric" data-title="${escapeHtml(column.title)}"` : ''
}

function omissionHtml(omitted: number): string {
  return omitted > 0 ? `<p class="quiet">${omission(omitted)}</p>` : ''
}
