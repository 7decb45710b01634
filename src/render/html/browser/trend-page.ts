// The trend page: what changed, a small chart for every metric, and a large one for the metric that is open.
import { count, formatValue } from '../../../words/numbers.ts'
import { oneLine } from '../../printable.ts'
import type { TrendData, TrendRow } from '../page-data.ts'
import { addressed, follow, go, keyOf } from './address.ts'
import { element } from './dom.ts'
import { filters } from './filters.ts'
import { keepDrawn } from './plot.ts'
import { changeList, changeWords, levelWords, runWords } from './trend-changes.ts'
import { lookOf, LOOKS, type Span, trendPlot, valueAt } from './trend-chart.ts'

/** Cards are added this many at a time, as the end of the page comes near. */
const PAGE_CARDS = 48
const SPANS = [500, 100, 30]
const FEWEST_IN_VIEW = 5

export function trendPage(data: TrendData): HTMLElement {
  const history = (row: TrendRow): string =>
    row.informational ? 'never gates' : (data.changes[row.changes.at(-1)!]?.outcome ?? 'steady')
  const { controls, matching } = filters(data.rows, [{ title: 'Last change', valueOf: history }])
  return element(
    'div',
    {},
    changeList(data),
    element('h2', {}, 'Every metric'),
    controls,
    element('div', { class: 'toolbar' }, spanButtons(data), legendOf(data)),
    cardsOf(data, matching),
    detailOf(data),
  )
}

/** `from` and `to` count runs from 1. Either may be left out. */
function spanOf({ runs }: TrendData): Span {
  const bound = (key: string, otherwise: number): number =>
    Math.max(0, Math.min(runs.length - 1, (Math.round(Number(addressed().get(key))) || otherwise) - 1))
  const from = bound('from', 1)
  return [from, Math.max(from, bound('to', runs.length))]
}

function showSpan([from, to]: Span, { runs }: TrendData): void {
  go({ from: from > 0 ? String(from + 1) : '', to: to < runs.length - 1 ? String(to + 1) : '' })
}

function button(text: string, act: () => void): HTMLButtonElement {
  const made = element('button', { class: 'more' }, text)
  made.addEventListener('click', act)
  return made
}

function spanButtons(data: TrendData): HTMLElement {
  const { length } = data.runs
  const buttons = [length, ...SPANS.filter((size) => size < length)].map((size) => {
    const made = button(size === length ? `All ${count(length, 'run')}` : `Last ${size}`, () =>
      showSpan([length - size, length - 1], data),
    )
    follow(() => (made.ariaPressed = String(spanOf(data).join() === [length - size, length - 1].join())))
    return made
  })
  return element('div', { class: 'spans', role: 'group', 'aria-label': 'Runs shown' }, ...buttons)
}

function legendOf({ hardware, runs, machineChanges }: TrendData): HTMLElement {
  const key = (look: string, glyph: string, text: string): HTMLElement =>
    element('li', {}, element('span', { class: `key ${look}`, 'aria-hidden': 'true' }, glyph), oneLine(text))
  return element(
    'ul',
    { class: 'legend' },
    key('bad', '│', 'Regressed'),
    key('good', '│', 'Improved'),
    machineChanges.length > 0 && key('past', '┆', 'Other machine'),
    runs[0]!.imported && !runs.at(-1)!.imported && key('band', '', 'Imported'),
    ...hardware.map((name, kind) => key(`kind-${lookOf(kind)}`, LOOKS[lookOf(kind)]!, name)),
  )
}

function titleOf(row: TrendRow): HTMLElement[] {
  const about = [
    row.metric,
    row.variant,
    row.better === 'higher' && 'higher is better',
    row.informational && 'never gates',
  ]
  return [
    element('span', { class: 'name' }, oneLine(row.case)),
    element('span', { class: 'quiet' }, oneLine(about.filter(Boolean).join(' · '))),
  ]
}

function cardsOf(data: TrendData, matching: () => TrendRow[]): HTMLElement {
  const grid = element('div', { class: 'cards' })
  const status = element('p', { role: 'status', class: 'quiet' })
  let [listed, span, redraws] = [[] as TrendRow[], spanOf(data), [] as (() => void)[]]

  const card = (row: TrendRow): HTMLElement => {
    const area = element('div', { class: 'plot small', 'aria-hidden': 'true' })
    const last = data.changes[row.changes.at(-1)!]
    const latest = formatValue(valueAt(row, row.firstRun + row.values.length - 1)!, row.unit)
    const figures = element('span', { class: 'figures' }, latest, last && changeWords(last))
    const made = element('button', { class: 'card' }, ...titleOf(row), figures, area)
    made.addEventListener('click', () => go({ open: keyOf(row) }))
    redraws.push(keepDrawn(area, (width) => trendPlot({ row, data, span }, width, area)))
    return made
  }
  // Observing anew reports again, in case one more page did not push the end out of view.
  const addPage = (): void => {
    grid.append(...listed.slice(redraws.length, redraws.length + PAGE_CARDS).map(card))
    end.disconnect()
    if (redraws.length < listed.length) end.observe(status)
  }
  const end = new IntersectionObserver(([entry]) => entry!.isIntersecting && addPage(), { rootMargin: '600px' })

  follow(() => {
    const hasMoved = span.join() !== (span = spanOf(data)).join()
    if (listed === matching()) return hasMoved && redraws.forEach((redraw) => redraw())
    ;[listed, redraws] = [matching(), []]
    grid.replaceChildren()
    status.textContent = listed.length > 0 ? count(listed.length, 'metric') : 'No metric matches.'
    return addPage()
  })
  return element('section', {}, grid, status)
}

/** A dialog for the metric that the address names. */
function detailOf(data: TrendData): HTMLElement {
  const dialog = element('dialog', { 'aria-label': 'One metric' })
  const byKey = new Map(data.rows.map((row) => [keyOf(row), row]))
  let open: { row: TrendRow; redraw: () => void } | undefined
  dialog.addEventListener('close', () => addressed().has('open') && !dialog.open && go({ open: '' }))
  dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close())
  const show = (): void => {
    const row = byKey.get(addressed().get('open') ?? '')
    if (row && row === open?.row) return open.redraw()
    open = row && { row, redraw: fillDetail(dialog, row, data) }
    if (!row) dialog.close()
    else if (!dialog.open) dialog.showModal()
  }
  // It can open only once it is on the page.
  queueMicrotask(() => follow(show))
  return dialog
}

/** Returns the way to redraw its chart. */
function fillDetail(dialog: HTMLDialogElement, row: TrendRow, data: TrendData): () => void {
  const area = element('div', {
    class: 'plot large',
    tabindex: '0',
    role: 'img',
    'aria-label': 'The chart. The arrow keys read its runs.',
  })
  const readout = element('p', { class: 'readout', 'aria-live': 'polite' })
  let pointed = row.firstRun + row.values.length - 1
  const onPoint = (run: number): void => {
    const [value, kind] = [valueAt(row, run), data.machines[row.machine]![run]]
    const facts = [
      value === null ? 'no value' : formatValue(value, row.unit, 4),
      data.hardware[kind ?? -1],
      data.runs[run]!.imported && 'imported',
    ]
    readout.replaceChildren(
      element('span', {}, ...runWords(run, data), oneLine(` · ${facts.filter(Boolean).join(' · ')}`)),
    )
    pointed = run
  }
  onPoint(pointed)
  area.addEventListener('keydown', ({ key }) => {
    const next = pointed + Number(key === 'ArrowRight') - Number(key === 'ArrowLeft')
    if (data.runs[next]) onPoint(next)
  })
  const zoom = (factor: number, centre = pointed): void => {
    const [from, to] = spanOf(data)
    const size = Math.min(data.runs.length, Math.max(FEWEST_IN_VIEW, Math.round((to - from + 1) * factor)))
    const first = Math.max(0, Math.min(data.runs.length - size, centre - (size >> 1)))
    showSpan([first, first + size - 1], data)
  }
  area.addEventListener('dblclick', () => zoom(Infinity))

  const changes = row.changes.toReversed().map((index) => {
    const change = data.changes[index]!
    return element(
      'li',
      {},
      changeWords(change),
      ` ${levelWords(change)} since `,
      element('span', { class: 'when' }, ...runWords(change.run, data)),
    )
  })
  const tools = [
    button('Zoom in', () => zoom(1 / 3)),
    button('Zoom out', () => zoom(3)),
    button('Close', () => dialog.close()),
  ]
  dialog.replaceChildren(
    element(
      'div',
      {},
      element(
        'div',
        { class: 'toolbar' },
        element('h2', {}, ...titleOf(row)),
        element('div', { class: 'spans' }, ...tools),
      ),
      legendOf(data),
      area,
      readout,
      element(
        'p',
        { class: 'quiet hint' },
        'Drag across the chart to zoom every chart, and double-click to see all runs.',
      ),
      element('ul', { class: 'changes' }, ...changes),
    ),
  )
  return keepDrawn(area, (width) =>
    trendPlot({ row, data, span: spanOf(data), onPoint, onZoom: (span) => showSpan(span, data) }, width, area),
  )
}
