// What the small charts and the large one are labelled with.
import type { TrendMetric } from '../../../history/trend/result.ts'
import { isOfSuite, lastRunOf } from '../../../history/trend/since.ts'
import { oneLine } from '../../printable.ts'
import { element, legendItem } from './dom.ts'
import { markerOf, MARKERS } from './trend-chart.ts'
import type { TrendView } from './trend-view.ts'

export function legendOf({ hardware, runs, changes, machineChanges, words }: TrendView): HTMLElement {
  return element(
    'ul',
    { class: 'legend' },
    legendItem('bad', '│', 'Regressed'),
    legendItem('good', '│', 'Improved'),
    changes.some((change) => words.doubt(change).length > 0) && legendItem('doubt', '', 'Where it may have begun'),
    changes.some(isOfSuite) && legendItem('suite', '┊', 'Whole suite moved'),
    machineChanges.length > 0 && legendItem('past', '╎', 'Other machine'),
    runs[0]!.imported && !runs.at(-1)!.imported && legendItem('band', '', 'Imported'),
    ...hardware.map((name, kind) => legendItem(`kind-${markerOf(kind)}`, MARKERS[markerOf(kind)]!, name)),
  )
}

export function metricTitleOf(row: TrendMetric, { removed, words }: TrendView): HTMLElement[] {
  const last = lastRunOf(row)
  const about = [
    row.metric,
    row.variant,
    row.better === 'higher' && 'higher is better',
    row.informational && 'never gates',
    removed.has(row) && `removed after ${words.date(last) ?? words.names[last]}`,
  ]
  return [
    element('span', { class: 'name' }, oneLine(row.case)),
    element('span', { class: 'quiet' }, oneLine(about.filter(Boolean).join(' · '))),
  ]
}
