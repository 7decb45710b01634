// A table that sorts, filters and opens its rows. It draws a page of rows at a time, so its size hardly matters.
import { count } from '../../../words/numbers.ts'
import type { Named } from '../../views/names.ts'
import { addressed, follow, go, keyOf } from './address.ts'
import { type Child, element } from './dom.ts'
import { type Facet, filters } from './filters.ts'

const PAGE_ROWS = 100
/** An open row further down than this is put first, and not paged to. */
const MOST_PAGED_TO = 2000
/** Says that every row was closed, where no word would open the first. */
const NONE_OPEN = '-'

export interface SortableColumn<T> {
  title: string
  numeric?: boolean
  /** A narrow screen shows only the first column and these. */
  essential?: boolean
  /** A narrow screen puts its title before each of its cells, which would otherwise be bare numbers. */
  labelled?: boolean
  cell: (entry: T) => Child
  /** Entries without a key come last in either direction. */
  sortKey?: (entry: T) => string | number | undefined
}

export interface TableSpec<T> {
  entries: T[]
  /** The first column's cell is the button that opens the row. */
  columns: SortableColumn<T>[]
  /** Besides the group, the metric and the variant. */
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
  const openKeys = (): string[] => {
    const named = addressed().getAll('open')
    return named.length === 0 && opensFirst ? [keyOf(entries[0]!)] : named.filter((key) => key !== NONE_OPEN)
  }
  const toggle = (key: string): void => {
    const open = openKeys().includes(key) ? openKeys().filter((other) => other !== key) : [...openKeys(), key]
    go({ open: open.length > 0 ? open : NONE_OPEN }, { replaces: true })
  }
  let view: { found: T[]; sort: string | null; listed: T[] } | undefined
  let rows: TableRow[] = []

  const showUpTo = (length: number): void => {
    const { listed } = view!
    for (const entry of listed.slice(rows.length, length)) rows.push(appendRow(body, entry, columns, details, toggle))
    for (const row of rows) row.setOpen(openKeys().includes(row.key))
    status.textContent =
      listed.length > 0 ? `Showing ${count(rows.length, 'of', 'of')} ${count(listed.length, 'row')}` : 'No row matches.'
    more.hidden = rows.length === listed.length
  }
  const head = headerRow(columns)
  follow(() => {
    const [found, sort, open] = [matching(), addressed().get('sort'), new Set(openKeys())]
    if (view?.found !== found || view.sort !== sort) {
      const order = orderOf(columns)
      const listed = order ? sorted(found, order) : found
      const far = new Set(listed.slice(MOST_PAGED_TO).filter((entry) => open.has(keyOf(entry))))
      view = { found, sort, listed: [...far, ...listed.filter((entry) => !far.has(entry))] }
      rows = []
      body.replaceChildren()
    }
    const lastOpen = view.listed.slice(0, MOST_PAGED_TO).findLastIndex((entry) => open.has(keyOf(entry)))
    showUpTo(Math.max(PAGE_ROWS, lastOpen + 1))
  })
  more.addEventListener('click', () => {
    const { length } = rows
    showUpTo(length + PAGE_ROWS)
    rows[length]?.button.focus()
  })
  const linked = addressed().get('open')
  requestAnimationFrame(() =>
    rows
      .find(({ key }) => key === linked)
      ?.button.closest('tr')!
      .nextElementSibling?.scrollIntoView({ block: 'nearest' }),
  )

  const table = element('table', { class: 'rows' }, element('thead', {}, head), body)
  return element(
    'section',
    {},
    controls,
    element('div', { class: 'scroll' }, table),
    element('footer', {}, status, more),
  )
}

/** `sort=change` is ascending, and `sort=-change` descending. */
function orderOf<T>(columns: SortableColumn<T>[]): Order<T> | undefined {
  const sort = addressed().get('sort') ?? ''
  const column = columns.find(({ title }) => title.toLowerCase() === sort.replace(/^-/, ''))
  return column && { column, descending: sort.startsWith('-') }
}

function classOf({ numeric, essential }: Pick<SortableColumn<never>, 'numeric' | 'essential'>, index: number): string {
  return [numeric && 'numeric', index > 0 && !essential && 'detail'].filter(Boolean).join(' ')
}

/** A click on a title sorts by it, a second reverses that, and a third restores the first order. */
function headerRow<T>(columns: SortableColumn<T>[]): HTMLElement {
  const cells = columns.map((column, index) => {
    const title = column.sortKey ? element('button', {}, column.title) : column.title
    const cell = element('th', { scope: 'col', class: classOf(column, index) }, title)
    if (typeof title === 'string') return cell
    const name = column.title.toLowerCase()
    const cycle = column.numeric ? [`-${name}`, name] : [name, `-${name}`]
    title.addEventListener('click', () => go({ sort: cycle[cycle.indexOf(addressed().get('sort') ?? '') + 1] }))
    follow(() => {
      const order = orderOf([column])
      cell.ariaSort = order ? (order.descending ? 'descending' : 'ascending') : null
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
    const difference =
      typeof a === 'number' && typeof b === 'number' ? a - b || 0 : collator.compare(String(a), String(b))
    return descending ? -difference : difference
  })
  return keyed.map(({ entry }) => entry)
}

interface TableRow {
  key: string
  button: HTMLElement
  setOpen: (isOpen: boolean) => void
}

function appendRow<T extends Named>(
  body: HTMLElement,
  entry: T,
  columns: SortableColumn<T>[],
  details: TableSpec<T>['details'],
  toggle: (key: string) => void,
): TableRow {
  const key = keyOf(entry)
  const button = element('button', { 'aria-expanded': 'false' }, columns[0]!.cell(entry))
  const cells = columns.slice(1).map((column, index) => {
    const label = column.labelled && { 'data-title': column.title }
    return element('td', { class: classOf(column, index + 1), ...label }, column.cell(entry))
  })
  const row = element('tr', {}, element('th', { scope: 'row' }, button), ...cells)
  button.addEventListener('click', () => toggle(key))
  body.append(row)
  let panel: HTMLElement | undefined
  const setOpen = (isOpen: boolean): void => {
    if (button.ariaExpanded === String(isOpen)) return
    button.ariaExpanded = String(isOpen)
    panel ??= element('tr', { class: 'details' }, element('td', { colspan: String(columns.length) }, details(entry)))
    if (isOpen) row.after(panel)
    else panel.remove()
  }
  return { key, button, setOpen }
}
