import { count } from '../../../words/numbers.ts'
import type { Named } from '../../views/names.ts'
import { element } from './dom.ts'

/** A property that entries can be picked by. One with fewer than two values is not offered. */
export interface Facet<T> {
  title: string
  valueOf: (entry: T) => string
}

export interface Filters<T> {
  controls: HTMLElement
  matching: () => T[]
}

/** A search box, in which every word must occur in an entry's names, and a menu for each facet. */
export function filters<T extends Named>(entries: T[], ownFacets: Facet<T>[]): Filters<T> {
  const facets: Facet<T>[] = [
    ...ownFacets,
    { title: 'Metric', valueOf: (entry) => entry.metric },
    { title: 'Variant', valueOf: (entry) => entry.variant ?? '' },
  ]
  const search = element('input', { type: 'search', placeholder: 'Press / to search' })
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === search) return
    event.preventDefault()
    search.focus()
  })
  const menus = facets.map((facet) => ({ facet, menu: menuFor(entries, facet) })).filter(({ menu }) => menu.length > 2)
  const controls = element(
    'div',
    { class: 'filters', role: 'search' },
    element('label', { class: 'search' }, 'Filter', search),
    ...menus.map(({ facet, menu }) => element('label', {}, facet.title, menu)),
  )
  const texts = entries.map((entry) => [entry.case, entry.variant, entry.metric].join(' ').toLowerCase())
  const matching = (): T[] => {
    const words = search.value.toLowerCase().split(/\s+/)
    const picks = menus
      .filter(({ menu }) => menu.selectedIndex > 0)
      .map(({ facet, menu }) => ({ facet, value: menu.value }))
    return entries.filter(
      (entry, i) =>
        words.every((word) => texts[i]!.includes(word)) &&
        picks.every(({ facet, value }) => facet.valueOf(entry) === value),
    )
  }
  return { controls, matching }
}

function menuFor<T>(entries: T[], { valueOf }: Facet<T>): HTMLSelectElement {
  const counts = new Map<string, number>()
  for (const value of entries.map(valueOf)) counts.set(value, (counts.get(value) ?? 0) + 1)
  const menu = element('select', {}, element('option', {}, 'All'))
  for (const [value, total] of counts) {
    menu.append(element('option', { value }, `${value || 'none'} (${count(total, 'row')})`))
  }
  return menu
}
