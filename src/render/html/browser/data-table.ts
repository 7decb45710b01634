// A table that sorts, filters and opens its rows. It draws a page of rows at a time, so its size hardly matters.
import { count, formatValue } from '../../../words/numbers.ts'
import type { Named } from '../../views/names.ts'
import { addressKey, addressParameters, onAddressChange, setAddress } from './address.ts'
import { button, type Child, element } from './dom.ts'
import { type Facet, filters } from './filters.ts'
import { headerRow, type SortableColumn, sorted } from './table-header.ts'
import { nameCells, type TableRow, tableRow } from './table-row.ts'

const PAGE_ROWS = 100

export interface TableSpec<T> {
  entries: T[]
  /** The columns after the case, the metric and the variant. One that is empty throughout is left out. */
  columns: SortableColumn<T>[]
  /** The menus besides the group, the metric and the variant. */
  facets: Facet<T>[]
  details: (entry: T) => Child[]
  /** The first entry starts open, unless the address names a row. */
  opensFirst: boolean
}

export function dataTable<T extends Named>({ entries, facets, details, ...spec }: TableSpec<T>): HTMLElement {
  const columns = [...nameCells(entries), ...spec.columns].filter(({ cell }) => entries.some((entry) => cell(entry)))
  const { controls, matching } = filters(entries, facets)
  const body = element('tbody')
  const status = element('p', { role: 'status', class: 'quiet' })
  /** `ordered` is `matched` in the order of `sort`. `rows` are drawn for its entries from the index `start` on. */
  let view = { matched: [] as T[], sort: null as string | null, ordered: [] as T[], start: 0, rows: [] as TableRow[] }
  /**
   * The row that opened by itself. It stays out of the address, so that a link names only rows that the reader chose.
   */
  let defaultKey = spec.opensFirst ? addressKey(entries[0]!) : undefined

  const refresh = (): void => {
    const { ordered, start, rows } = view
    const open = new Set([defaultKey, ...chosenKeys()])
    for (const row of rows) row.setOpen(open.has(row.key))
    status.textContent = statusText(start, rows.length, ordered.length)
    earlier.hidden = start === 0
    more.hidden = start + rows.length === ordered.length
  }
  const toggle = (key: string): void => {
    const wasOpen = key === defaultKey || chosenKeys().includes(key)
    if (key === defaultKey) defaultKey = undefined
    const others = chosenKeys().filter((other) => other !== key)
    setAddress({ open: wasOpen ? others : [...others, key] }, { replaces: true })
    refresh()
  }
  const pageAt = (start: number): TableRow[] =>
    view.ordered.slice(start, start + PAGE_ROWS).map((entry) => {
      const row = tableRow(entry, columns, details)
      row.button.addEventListener('click', () => toggle(row.key))
      return row
    })
  const showOnlyPage = (start: number): void => {
    view = { ...view, start, rows: pageAt(start) }
    body.replaceChildren(...view.rows.map(({ node }) => node))
  }
  const earlier = button('Show earlier rows', () => {
    view.start -= PAGE_ROWS
    const page = pageAt(view.start)
    view.rows.unshift(...page)
    body.prepend(...page.map(({ node }) => node))
    refresh()
    page.at(-1)!.button.focus()
  })
  const more = button('Show more', () => {
    const page = pageAt(view.start + view.rows.length)
    view.rows.push(...page)
    body.append(...page.map(({ node }) => node))
    refresh()
    page[0]!.button.focus()
  })

  /** Shows the row that a link's author opened last, among those that pass the filters. */
  const revealLinkedRow = (): void => {
    const keys = chosenKeys()
    if (keys.length === 0) return
    defaultKey = undefined
    const allKeys = view.ordered.map(addressKey)
    const index = keys.map((key) => allKeys.indexOf(key)).findLast((found) => found >= 0)
    if (index === undefined) return
    if (!view.rows[index - view.start]) showOnlyPage(index - (index % PAGE_ROWS))
    const row = view.rows[index - view.start]!
    // On the first call the table is not yet on the page.
    requestAnimationFrame(() => {
      row.node.scrollIntoView()
      row.button.focus({ preventScroll: true })
    })
  }
  onAddressChange((isNavigation) => {
    const [matched, sort] = [matching(), addressParameters().get('sort')]
    if (view.matched !== matched || view.sort !== sort) {
      view = { ...view, matched, sort, ordered: sorted(matched, columns) }
      showOnlyPage(0)
    }
    if (isNavigation) revealLinkedRow()
    refresh()
  })

  const table = element('table', { class: 'rows' }, element('thead', {}, headerRow(columns)), body)
  return element(
    'section',
    {},
    controls,
    earlier,
    element('div', { class: 'scroll' }, table),
    element('footer', {}, status, more),
  )
}

/** The rows that the reader opened, in the order of opening. */
function chosenKeys(): string[] {
  return addressParameters().getAll('open')
}

function statusText(start: number, drawn: number, total: number): string {
  if (total === 0) return 'No row matches.'
  const range = start > 0 ? `${formatValue(start + 1)} to ${formatValue(start + drawn)}` : formatValue(drawn)
  return `Showing ${range} of ${count(total, 'row')}`
}
