// Phrases as Markdown in which nothing untrusted becomes markup, a link, a mention or an emoji.
import type { Phrase, Span } from '../document.ts'
import { oneLine } from '../printable.ts'

/** A `quoted` stretch between spaces, or else a word, the punctuation that ends it, or white space. */
const WORD = /(?<!\S)`([^`]+)`(?=[.,;:)]*(?!\S))|\S*[^\s.,;:]|\S+|\s+/g
/** Markdown and HTML syntax, then what GitHub links or replaces: URLs, :emoji:, GH-12 and commit ids. */
const ACTIVE = /[\\`*_[\]<>&|~$@#]|:[\w/+-]|www\.|[a-z]{2}-\d|\b(?=[a-f]*\d)[\da-f]{7,}\b/i
/** What would start a list or a rule at the beginning of a line. */
const BLOCK_START = /^(\d*)([-+]|(?<=\d)[.)](?!\S))/

export function phraseMarkdown(phrase: Phrase): string {
  return phrase.map(spanMarkdown).join('').trim()
}

/** A phrase that begins a paragraph or a list item. */
export function lineMarkdown(phrase: Phrase): string {
  return phraseMarkdown(phrase).replace(BLOCK_START, '$1\\$2')
}

/** A table splits at pipes even inside code. Parsers disagree on `\\|`, so a zero-width space parts the two. */
export function cellMarkdown(phrase: Phrase): string {
  return phraseMarkdown(phrase).replaceAll('\\|', '\\\u200b|').replaceAll('|', '\\|')
}

/** Backticks that outnumber every run of them in `text`. */
export function fenceFor(text: string, least: number): string {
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

/** Harmless words stay as they are, and each run of others becomes code. */
function prose(text: string): string {
  const parts: { text: string; code?: 'quoted' | 'active' }[] = []
  for (const [word, quoted] of oneLine(text).matchAll(WORD)) {
    const [previous, gap] = [parts.at(-2), parts.at(-1)]
    if (quoted !== undefined) parts.push({ text: quoted, code: 'quoted' })
    else if (!ACTIVE.test(word)) parts.push({ text: word })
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
