import type { Phrase } from '../../document.ts'
import { oneLine } from '../../printable.ts'
import { sparkline } from '../../views/figures.ts'

export type Child = Node | string | false | undefined

/** An element with these attributes and children. Strings become text nodes, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag)
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value)
  node.append(...children.filter((child) => child !== false && child !== undefined))
  return node
}

export function phraseNodes(phrase: Phrase): Child[] {
  return phrase.map((span) => {
    if (typeof span === 'string') return oneLine(span)
    const text = oneLine(span.text)
    if (span.kind === 'link') return element('a', { href: span.url }, element('code', {}, text))
    return span.kind === 'code' ? element('code', {}, text) : element('span', { class: span.kind }, text)
  })
}

export function button(text: string, act: () => void): HTMLButtonElement {
  const made = element('button', { class: 'more', type: 'button' }, text)
  made.addEventListener('click', act)
  return made
}

/** A list of terms and their values. A term with an empty value is left out. */
export function facts(entries: Record<string, string | undefined>): HTMLElement {
  const known = Object.entries(entries).filter(([, value]) => value)
  return element(
    'dl',
    {},
    ...known.map(([term, value]) => element('div', {}, element('dt', {}, term), element('dd', {}, oneLine(value!)))),
  )
}

/** An entry of a legend: a key, drawn by its classes and its glyph, and what the key means. */
export function legendItem(classes: string, glyph: string, meaning: string): HTMLElement {
  return element('li', {}, element('span', { class: `key ${classes}`, 'aria-hidden': 'true' }, glyph), oneLine(meaning))
}

/** A sparkline, hidden from screen readers, which get the values in the opened row. */
export function sparklineNode(values: (number | null)[], length: number): HTMLElement | undefined {
  const bars = sparkline(values, length)
  return bars ? element('span', { class: 'trend', 'aria-hidden': 'true' }, bars) : undefined
}

/** Whether the window is as narrow as a phone's. The style sheets use the same width. */
export function isNarrow(): boolean {
  return matchMedia('(max-width: 40rem)').matches
}
