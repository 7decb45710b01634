// The large chart of the metric that the address names, in a dialog.
import type { Change, TrendMetric } from '../../../history/trend/result.ts'
import { isOfSuite, lastRunOf, valueAt } from '../../../history/trend/since.ts'
import { formatValue } from '../../../words/numbers.ts'
import { joined } from '../../document.ts'
import { oneLine } from '../../printable.ts'
import { caveatText, sizeText } from '../../views/trend-words.ts'
import { addressParameters, onAddressChange, setAddress, addressKey } from './address.ts'
import { button, element, phraseNodes } from './dom.ts'
import { keepDrawn, type Plot } from './plot.ts'
import { levelsText, outcomeOf, runNodes } from './trend-changes.ts'
import { trendPlot } from './trend-chart.ts'
import { legendOf, metricTitleOf } from './trend-labels.ts'
import { moveSpan, showSpan, type RunSpan, spanOf } from './trend-span.ts'
import type { TrendView } from './trend-view.ts'

/** A press that moves less than this many pixels is a tap or a click, not a drag. */
const LEAST_DRAG = 10
const ZOOM = 2
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }

export function detailDialog(view: TrendView): HTMLElement {
  const dialog = element('dialog', { 'aria-label': 'One metric' })
  const byKey = new Map(view.metrics.map((row) => [addressKey(row), row]))
  let open: { row: TrendMetric; redraw: () => void } | undefined
  dialog.addEventListener('close', () => addressParameters().has('open') && !dialog.open && setAddress({ open: '' }))
  dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close())
  const show = (): void => {
    const row = byKey.get(addressParameters().get('open') ?? '')
    if (row && row === open?.row) return open.redraw()
    open = row && { row, redraw: fillDetail(dialog, row, view) }
    if (!row) dialog.close()
    else if (!dialog.open) dialog.showModal()
  }
  // The dialog can open only once it is on the page.
  queueMicrotask(() => onAddressChange(show))
  return dialog
}

/** Fills the dialog with a metric's chart and changes. Returns a function that redraws the chart. */
function fillDetail(dialog: HTMLDialogElement, row: TrendMetric, view: TrendView): () => void {
  const area = element('div', {
    class: 'plot large',
    tabindex: '0',
    autofocus: '',
    role: 'img',
    'aria-label': 'The chart. The arrow keys read its runs.',
  })
  const readout = element('p', { class: 'readout', 'aria-live': 'polite' })
  const ring = element('span')
  const marker = element('div', { class: 'pointed' }, ring)
  let [pointed, plot] = [lastRunOf(row), undefined as Plot | undefined]
  const compare = button('Compare it with now', () => {
    setAddress({ open: '', since: view.keys[pointed] })
    document.querySelector('.since')!.scrollIntoView()
  })

  /** Reads the run in view that is nearest to `run`, and marks it on the chart. */
  const point = (run: number): void => {
    const [from, to] = spanOf(view)
    pointed = Math.max(from, Math.min(to, run))
    readout.replaceChildren(element('span', {}, ...runNodes(pointed, view), oneLine(factsOf(row, pointed, view))))
    compare.style.visibility = pointed < view.runs.length - 1 ? '' : 'hidden'
    if (!plot) return
    const [value, { box }] = [valueAt(row, pointed), plot]
    marker.style.left = `${plot.x(pointed) - box.left}px`
    ring.hidden = value === null
    ring.style.top = `${Math.max(0, Math.min(box.height, plot.y(value ?? 0) - box.top))}px`
  }
  point(pointed)
  area.addEventListener('keydown', (event) => {
    if (!(event.key in STEPS) || event.altKey) return
    event.preventDefault()
    point(pointed + STEPS[event.key]!)
  })
  area.addEventListener('dblclick', () => moveSpan(view, Infinity))

  const tools = [
    button('Earlier', () => moveSpan(view, 1, -1 / 2)),
    button('Later', () => moveSpan(view, 1, 1 / 2)),
    button('Zoom in', () => moveSpan(view, 1 / ZOOM)),
    button('Zoom out', () => moveSpan(view, ZOOM)),
  ]
  const { own, ofSuite } = view.changesOf(row)
  const changes = [...own, ...ofSuite].sort((a, b) => b.run - a.run)
  dialog.replaceChildren(
    element(
      'div',
      {},
      element(
        'div',
        { class: 'toolbar heading' },
        element('h2', {}, ...metricTitleOf(row, view)),
        button('Close', () => dialog.close()),
      ),
      element('div', { class: 'toolbar' }, element('div', { class: 'spans' }, ...tools), legendOf(view)),
      area,
      element('div', { class: 'toolbar reading' }, readout, compare),
      element('p', { class: 'quiet hint' }, 'Drag across the chart to zoom every chart. Click or tap to pick a run.'),
      element('ul', { class: 'changes' }, ...changes.map((change) => changeItem(change, view))),
    ),
  )
  return keepDrawn(area, () => {
    plot = trendPlot({ row, view, span: spanOf(view), isLarge: true }, area)
    plot.overlay.append(marker)
    followPointer(plot, point, (span) => showSpan(span, view))
    point(pointed)
  })
}

/**
 * A mouse, a finger and a pen all read a run by pointing, and zoom by dragging. After a click, the run stays picked
 * until the pointer leaves.
 */
function followPointer(plot: Plot, onPoint: (run: number) => void, onZoom: (span: RunSpan) => void): void {
  const { overlay, box } = plot
  const selection = element('div', { class: 'selection' })
  let start: number | undefined
  let isHeld = false
  const draggedOver = (event: PointerEvent): RunSpan => [start!, plot.placeAt(event)].sort((a, b) => a - b) as RunSpan
  const release = (): void => {
    start = undefined
    selection.remove()
  }
  overlay.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return
    start = plot.placeAt(event)
    isHeld = true
    overlay.setPointerCapture(event.pointerId)
    onPoint(Math.round(start))
  })
  overlay.addEventListener('pointermove', (event) => {
    if (!isHeld) onPoint(Math.round(plot.placeAt(event)))
    if (start === undefined) return
    const [from, to] = draggedOver(event)
    Object.assign(selection.style, { left: `${plot.x(from) - box.left}px`, width: `${plot.x(to) - plot.x(from)}px` })
    overlay.append(selection)
  })
  overlay.addEventListener('pointerup', (event) => {
    if (start === undefined) return
    const [from, to] = draggedOver(event)
    release()
    const isDrag = plot.x(to) - plot.x(from) >= LEAST_DRAG
    if (isDrag && Math.floor(to) > Math.ceil(from)) onZoom([Math.ceil(from), Math.floor(to)])
  })
  overlay.addEventListener('pointercancel', release)
  overlay.addEventListener('pointerleave', () => (isHeld = start !== undefined))
}

function factsOf(row: TrendMetric, run: number, { runs, hardware, machines }: TrendView): string {
  const value = valueAt(row, run)
  const facts = [
    value === null ? 'no value' : formatValue(value, row.unit, 4),
    hardware[machines[row.machine]![run] ?? -1],
    runs[run]!.imported && 'imported',
  ]
  return ` · ${facts.filter(Boolean).join(' · ')}`
}

/**
 * One change in the dialog's list. A change of the whole suite has neither sign nor colour, since this metric may have
 * gone the other way.
 */
function changeItem(change: Change, view: TrendView): HTMLElement {
  const size = isOfSuite(change)
    ? [`The whole suite became ${sizeText(change)}`]
    : [outcomeOf(change), ' ', levelsText(change)]
  const caveat = caveatText(change)
  const rest = joined([view.words.onset(change), caveat], ' · ')
  return element('li', { class: isOfSuite(change) ? 'quiet' : '' }, ...size, ' at ', ...phraseNodes(rest))
}
