// The trend page's script: then against now, what changed, and a small chart for every metric.
import type { TrendMetric } from '../../../history/trend/result.ts'
import { lastRunOf, valueAt } from '../../../history/trend/since.ts'
import { count, formatValue } from '../../../words/numbers.ts'
import { joined, plainText } from '../../document.ts'
import { oneLine } from '../../printable.ts'
import { caveatText } from '../../views/trend-words.ts'
import type { TrendData } from '../page-data.ts'
import { onAddressChange, setAddress, addressKey } from './address.ts'
import { element } from './dom.ts'
import { filters } from './filters.ts'
import { showPage } from './page.ts'
import { keepDrawn } from './plot.ts'
import { changeList, outcomeOf } from './trend-changes.ts'
import { trendPlot } from './trend-chart.ts'
import { detailDialog } from './trend-detail.ts'
import { legendOf, metricTitleOf } from './trend-labels.ts'
import { sinceSection } from './trend-since.ts'
import { spanButtons, spanOf } from './trend-span.ts'
import { type TrendView, trendViewOf } from './trend-view.ts'

/** Cards are added this many at a time, as the end of the page comes near. */
const PAGE_CARDS = 48

function trendPage(data: TrendData): HTMLElement {
  const view = trendViewOf(data)
  const lastChange = (row: TrendMetric): string => {
    if (view.removed.has(row)) return 'removed'
    return row.informational ? 'never gates' : (view.changesOf(row).own.at(-1)?.outcome ?? 'none of its own')
  }
  const { controls, matching } = filters(view.metrics, [{ title: 'Last change', valueOf: lastChange }])
  return element(
    'div',
    {},
    sinceSection(view, data.since),
    changeList(view),
    element('h2', {}, 'Every metric'),
    controls,
    element('div', { class: 'toolbar' }, spanButtons(view), legendOf(view)),
    cardsOf(view, matching),
    detailDialog(view),
  )
}

/** A metric's latest value, and the last change of its own. */
function figuresOf(row: TrendMetric, { changesOf, words }: TrendView): HTMLElement[] {
  const last = changesOf(row).own.at(-1)
  const latest = oneLine(formatValue(valueAt(row, lastRunOf(row))!, row.unit))
  const remark = last ? joined([['At ', ...words.onset(last)], caveatText(last)], ' · ') : []
  return [
    element('span', { class: 'figures' }, latest, last && outcomeOf(last)),
    element('span', { class: 'remark quiet' }, plainText(remark)),
  ]
}

function cardsOf(view: TrendView, matching: () => TrendMetric[]): HTMLElement {
  const grid = element('div', { class: 'cards' })
  const status = element('p', { role: 'status', class: 'quiet' })
  let [listed, span, redraws] = [[] as TrendMetric[], spanOf(view), [] as (() => void)[]]

  const card = (row: TrendMetric): HTMLElement => {
    const area = element('div', { class: 'plot small', 'aria-hidden': 'true' })
    const classes = view.removed.has(row) ? 'card removed' : 'card'
    const made = element('button', { class: classes }, ...metricTitleOf(row, view), ...figuresOf(row, view), area)
    made.addEventListener('click', () => setAddress({ open: addressKey(row) }))
    redraws.push(keepDrawn(area, () => trendPlot({ row, view, span }, area)))
    return made
  }
  // Observing again fires the observer once more, which adds another page if the end is still in view.
  const addPage = (): void => {
    grid.append(...listed.slice(redraws.length, redraws.length + PAGE_CARDS).map(card))
    end.disconnect()
    if (redraws.length < listed.length) end.observe(status)
  }
  const end = new IntersectionObserver(([entry]) => entry!.isIntersecting && addPage(), { rootMargin: '600px' })

  onAddressChange(() => {
    const hasMoved = span.join() !== (span = spanOf(view)).join()
    if (listed === matching()) return hasMoved && redraws.forEach((redraw) => redraw())
    ;[listed, redraws] = [matching(), []]
    grid.replaceChildren()
    status.textContent = listed.length > 0 ? count(listed.length, 'metric') : 'No metric matches.'
    return addPage()
  })
  return element('section', {}, grid, status)
}

showPage(trendPage)
