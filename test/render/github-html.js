// Reads Markdown the way a browser would get it from GitHub.
import { marked } from 'marked'

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"' }

export function htmlOf(markdown) {
  return marked.parse(markdown, { async: false })
}

export function textOf(html) {
  return html
    .replace(/<[^>]*>/g, '')
    .replace(/&#(\d+);|&(\w+);/g, (_, number, name) => (number ? String.fromCharCode(number) : ENTITIES[name]))
    .replaceAll('\u00a0', ' ')
}

/** Every table, as rows of cell texts with the titles first. */
export function tablesOf(markdown) {
  const inside = (html, tag) =>
    [...html.matchAll(new RegExp(`<(${tag})(?: [^>]*)?>(.*?)</\\1>`, 'gs'))].map((match) => match[2])
  return inside(htmlOf(markdown), 'table').map((table) =>
    inside(table, 'tr').map((row) => inside(row, 't[hd]').map(textOf)),
  )
}

/** What shows before any fold is opened. */
export function inView(markdown) {
  return markdown.replace(/(<details><summary>.*<\/summary>)[^]*?<\/details>/g, '$1')
}
