// One row of a table, whose name is the button that opens its details.
import { clip, oneLine } from '../../printable.ts'
import { LONGEST_LABEL, type Named, shortenIds } from '../../views/names.ts'
import { addressKey } from './address.ts'
import { type Child, element, facts } from './dom.ts'
import { columnClass, type SortableColumn } from './table-header.ts'

const LONGEST_ID = 100
/** A cell with more characters than this may wrap, so that it does not push the next columns out of view. */
const LONGEST_UNWRAPPED = 20

export interface TableRow {
  key: string
  node: HTMLElement
  button: HTMLElement
  /** The row must be in its table by then. */
  setOpen: (isOpen: boolean) => void
}

/** The columns of the case, the metric and the variant. Long names are shortened, and whole in the opened row. */
export function nameCells<T extends Named>(entries: T[]): SortableColumn<T>[] {
  const shorten = shortenIds(entries, entries, LONGEST_ID)
  const labelColumn = (title: string, key: 'metric' | 'variant'): SortableColumn<T> => ({
    title,
    essential: true,
    cell: (entry) => oneLine(clip(entry[key] ?? '', LONGEST_LABEL)),
    sortKey: (entry) => entry[key],
  })
  return [
    {
      title: 'Case',
      cell: (entry) => (entry.case === '*' ? 'Whole suite' : oneLine(shorten(entry.case))),
      sortKey: (entry) => entry.case,
    },
    labelColumn('Metric', 'metric'),
    labelColumn('Variant', 'variant'),
  ]
}

/** `details` is called when the row first opens. */
export function tableRow<T extends Named>(
  entry: T,
  columns: SortableColumn<T>[],
  details: (entry: T) => Child[],
): TableRow {
  const button = element('button', { 'aria-expanded': 'false' }, columns[0]!.cell(entry))
  const cells = columns.slice(1).map((column, index) => {
    const label = column.labelled && { 'data-title': column.title }
    const cell = element('td', { class: columnClass(column, index + 1), ...label }, column.cell(entry))
    cell.classList.toggle('long', cell.textContent.length > LONGEST_UNWRAPPED)
    return cell
  })
  const node = element('tr', {}, element('th', { scope: 'row' }, button), ...cells)
  const makeDetails = (): HTMLElement => {
    const panel = element('div', { class: 'panel' }, ...details(entry), longNames(entry))
    return element('tr', { class: 'details' }, element('td', { colspan: String(columns.length) }, panel))
  }
  let detailsRow: HTMLElement | undefined
  const setOpen = (isOpen: boolean): void => {
    if (button.ariaExpanded === String(isOpen)) return
    button.ariaExpanded = String(isOpen)
    detailsRow ??= makeDetails()
    if (isOpen) node.after(detailsRow)
    else detailsRow.remove()
  }
  return { key: addressKey(entry), node, button, setOpen }
}

/** The names that `nameCells` may have shortened. */
function longNames({ case: id, metric, variant = '' }: Named): HTMLElement {
  const ifLonger = (name: string, length: number): string => (name.length > length ? name : '')
  return facts({
    Case: ifLonger(id, LONGEST_ID),
    Metric: ifLonger(metric, LONGEST_LABEL),
    Variant: ifLonger(variant, LONGEST_LABEL),
  })
}
