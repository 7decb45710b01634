// A table's columns: their titles, and the order that choosing a title gives the rows.
import { addressParameters, onAddressChange, setAddress } from './address.ts'
import { type Child, element } from './dom.ts'

export interface SortableColumn<T> {
  title: string
  numeric?: boolean
  /** A narrow screen shows only the first column and the essential ones. */
  essential?: boolean
  /** A narrow screen puts the title before each cell, which would otherwise be a bare number. */
  labelled?: boolean
  cell: (entry: T) => Child
  /** Entries without a key come last in either direction. */
  sortKey?: (entry: T) => string | number | undefined
}

interface Order<T> {
  column: SortableColumn<T>
  descending: boolean
}

export function columnClass<T>({ numeric, essential }: SortableColumn<T>, index: number): string {
  return [numeric && 'numeric', index > 0 && !essential && 'wide-only'].filter(Boolean).join(' ')
}

/** A click on a title sorts by it, a second click reverses the order, and a third restores the original order. */
export function headerRow<T>(columns: SortableColumn<T>[]): HTMLElement {
  const cells = columns.map((column, index) => {
    const title = column.sortKey ? element('button', {}, column.title) : column.title
    const cell = element('th', { scope: 'col', class: columnClass(column, index) }, title)
    if (typeof title === 'string') return cell
    const name = column.title.toLowerCase()
    const cycle = column.numeric ? [`-${name}`, name] : [name, `-${name}`]
    title.addEventListener('click', () =>
      setAddress({ sort: cycle[cycle.indexOf(addressParameters().get('sort') ?? '') + 1] }),
    )
    onAddressChange(() => {
      const order = orderOf([column])
      cell.ariaSort = order ? (order.descending ? 'descending' : 'ascending') : null
    })
    return cell
  })
  return element('tr', {}, ...cells)
}

/** The entries in the order that the address asks for, or else as they are. */
export function sorted<T>(entries: T[], columns: SortableColumn<T>[]): T[] {
  const order = orderOf(columns)
  if (!order) return entries
  const { column, descending } = order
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

/** `sort=change` is ascending, and `sort=-change` descending. */
function orderOf<T>(columns: SortableColumn<T>[]): Order<T> | undefined {
  const sort = addressParameters().get('sort') ?? ''
  const column = columns.find(({ title }) => title.toLowerCase() === sort.replace(/^-/, ''))
  return column && { column, descending: sort.startsWith('-') }
}
