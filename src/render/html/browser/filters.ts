import { count } from '../../../words/numbers.ts'
import { oneLine } from '../../printable.ts'
import { groupOf, sharedFolder } from '../../views/groups.ts'
import type { Named } from '../../views/names.ts'
import { addressParameters, onAddressChange, setAddress } from './address.ts'
import { element } from './dom.ts'

/** Stands in the address for the entries that have no such property. */
const NONE = 'none'

/** A property by which a menu filters the entries. A facet with fewer than two values gets no menu. */
export interface Facet<T> {
  title: string
  valueOf: (entry: T) => string
}

export interface Filters<T> {
  controls: HTMLElement
  /** The entries that pass the filters in the address. It returns the same array until the filters change. */
  matching: () => T[]
}

/** A search box, in which every word must occur in an entry's names, and a menu for each facet. */
export function filters<T extends Named>(entries: T[], ownFacets: Facet<T>[]): Filters<T> {
  const shared = sharedFolder(entries.filter((entry) => entry.case !== '*'))
  const facets: Facet<T>[] = [
    ...ownFacets,
    { title: 'Group', valueOf: (entry) => groupOf(entry.case, shared).slice(shared.length, -1) },
    { title: 'Metric', valueOf: (entry) => entry.metric },
    { title: 'Variant', valueOf: (entry) => entry.variant ?? '' },
  ]
  const search = searchBox()
  const menus = facets
    .map(({ title, valueOf }) => ({
      title,
      key: title.toLowerCase(),
      values: entries.map((entry) => valueOf(entry) || NONE),
    }))
    .map((facet) => ({ ...facet, menu: menuFor(facet.key, facet.values) }))
    .filter(({ menu }) => menu.length > 2)
  const controls = element(
    'div',
    { class: 'filters', role: 'search' },
    element('label', { class: 'search' }, 'Filter', search),
    ...menus.map(({ title, menu }) => element('label', {}, title, menu)),
  )
  onAddressChange(() => {
    const parameters = addressParameters()
    search.value = parameters.get('q') ?? ''
    for (const { key, menu } of menus) menu.value = parameters.get(key) ?? ''
  })

  const texts = entries.map((entry) => [entry.case, entry.variant, entry.metric].join(' ').toLowerCase())
  let last: { query: string; found: T[] } | undefined
  const matching = (): T[] => {
    const words = search.value.toLowerCase().split(/\s+/)
    const picks = menus.map(({ values, menu }) => ({ values, value: menu.value })).filter(({ value }) => value)
    const query = JSON.stringify([words, menus.map(({ menu }) => menu.value)])
    const fits = (_: T, i: number): boolean =>
      words.every((word) => texts[i]!.includes(word)) && picks.every(({ values, value }) => values[i] === value)
    if (last?.query !== query) last = { query, found: entries.filter(fits) }
    return last.found
  }
  return { controls, matching }
}

/**
 * The search box. Autocomplete is off, since its value comes from the address and the browser must not restore another.
 */
function searchBox(): HTMLInputElement {
  const search = element('input', { type: 'search', placeholder: 'Press / to search', autocomplete: 'off' })
  search.addEventListener('input', () => setAddress({ q: search.value }, { replaces: addressParameters().has('q') }))
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target instanceof HTMLInputElement) return
    event.preventDefault()
    search.focus()
  })
  return search
}

function menuFor(key: string, values: string[]): HTMLSelectElement {
  const counts = new Map<string, number>()
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1)
  const menu = element('select', { autocomplete: 'off' }, element('option', { value: '' }, 'All'))
  for (const [value, total] of counts)
    menu.append(element('option', { value }, `${oneLine(value)} (${count(total, 'row')})`))
  menu.addEventListener('input', () => setAddress({ [key]: menu.value }))
  return menu
}
