// A table that sorts, filters and opens its rows. It draws a page of rows at a time, so its size hardly matters.
import { count } from '../../../words/numbers.ts'
import type { Named } from '../../views/names.ts'
import { type Child, element } from './dom.ts'
import { type Facet, filters } from './filters.ts'

const PAGE_ROWS = 100

export interface SortableColumn<T> {
  title: string
  numeric?: boolean
  cell: (entry: T) => Child
  /** Entries without a key come last in either direction. */
  sortKey?: (entry: T) => string | number | undefined
}

export interface TableSpec<T> {
  entries: T[]
  /** The first column's cell is the button that opens the row. */
  columns: SortableColumn<T>[]
  /** Besides the metric and the variant. */
  facets: Facet<T>[]
  details: (entry: T) => HTMLElement
  opensFirst: boolean
}

interface Order<T> {
  column: SortableColumn<T>
  descending: boolean
}

export function dataTable<T extends Named>({
  entries,
  facets,
  details,
  opensFirst,
  ...spec
}: TableSpec<T>): HTMLElement {
  const columns = spec.columns.filter(({ cell }) => entries.some((entry) => cell(entry)))
  const { controls, matching } = filters(entries, facets)
  const body = element('tbody')
  const status = element('p', { role: 'status', class: 'quiet' })
  const more = element('button', { class: 'more' }, 'Show more')
  let order: Order<T> | undefined
  let listed: T[] = []
  let shown = 0

  const showPage = (): HTMLElement[] => {
    const rows = listed.slice(shown, shown + PAGE_ROWS).map((entry) => appendRow(body, entry, columns, details))
    shown += rows.length
    status.textContent =
      listed.length > 0 ? `Showing ${count(shown, 'of', 'of')} ${count(listed.length, 'row')}` : 'No row matches.'
    more.hidden = shown === listed.length
    return rows
  }
  const refresh = (): HTMLElement[] => {
    listed = order ? sorted(matching(), order) : matching()
    shown = 0
    body.replaceChildren()
    return showPage()
  }
  const head = headerRow(columns, (chosen) => {
    order = chosen
    refresh()
  })
  controls.addEventListener('input', refresh)
  more.addEventListener('click', () => showPage()[0]?.focus())
  const [first] = refresh()
  if (opensFirst) first?.click()

  const table = element('table', { class: 'rows' }, element('thead', {}, head), body)
  return element(
    'section',
    {},
    controls,
    element('div', { class: 'scroll' }, table),
    element('footer', {}, status, more),
  )
}

/** A click on a title sorts by it, a second reverses that, and a third restores the first order. */
function headerRow<T>(columns: SortableColumn<T>[], onSort: (order: Order<T> | undefined) => void): HTMLElement {
  const cells = columns.map((column) => {
    const title = column.sortKey ? element('button', {}, column.title) : column.title
    const cell = element('th', { scope: 'col', class: column.numeric ? 'numeric' : '' }, title)
    if (typeof title === 'string') return cell
    const cycle = column.numeric ? ['descending', 'ascending'] : ['ascending', 'descending']
    title.addEventListener('click', () => {
      const next = cycle[cycle.indexOf(cell.getAttribute('aria-sort') ?? '') + 1]
      for (const other of cells) other.removeAttribute('aria-sort')
      if (next) cell.setAttribute('aria-sort', next)
      onSort(next ? { column, descending: next === 'descending' } : undefined)
    })
    return cell
  })
  return element('tr', {}, ...cells)
}

function sorted<T>(entries: T[], { column, descending }: Order<T>): T[] {
  const collator = new Intl.Collator('en', { numeric: true })
  const keyed = entries.map((entry) => ({ entry, key: column.sortKey?.(entry) }))
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined)
    const difference = typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b))
    return descending ? -difference : difference
  })
  return keyed.map(({ entry }) => entry)
}

/** Returns the button that opens the row. */
function appendRow<T>(
  body: HTMLElement,
  entry: T,
  columns: SortableColumn<T>[],
  details: TableSpec<T>['details'],
): HTMLElement {
  const [first, ...rest] = columns
  const toggle = element('button', { 'aria-expanded': 'false' }, first!.cell(entry))
  const cells = rest.map(({ numeric, cell }) => element('td', { class: numeric ? 'numeric' : '' }, cell(entry)))
  const row = element('tr', {}, element('th', { scope: 'row' }, toggle), ...cells)
  let panel: HTMLElement | undefined
  toggle.addEventListener('click', () => {
    panel ??= element('tr', { class: 'details' }, element('td', { colspan: String(columns.length) }, details(entry)))
    const opens = toggle.getAttribute('aria-expanded') === 'false'
    toggle.setAttribute('aria-expanded', String(opens))
    if (opens) row.after(panel)
    else panel.remove()
  })
  body.append(row)
  return toggle
}
