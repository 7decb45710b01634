// Line charts. Series differ in shape as well as colour, and each chart's numbers are there as text too.
import { element, legendItem } from './dom.ts'
import { colour, keepDrawn, padded, Plot, type Range } from './plot.ts'

const LONGEST_TICK = 12
/** A far guide widens the scale by at most this many times the values' span. */
const GUIDE_REACH = 0.75
/** The span of steady values counts as this share of the highest. */
const LEAST_SPAN = 0.1
const MOST_POINTS_DRAWN = 120

/** `past` is hollow points on a line, `present` solid points on a line, and `marked` large solid points alone. */
export type SeriesStyle = 'past' | 'present' | 'marked'

export interface ChartSeries {
  name: string
  style: SeriesStyle
  values: (number | null)[]
}

export interface Chart {
  title: string
  unit: string | undefined
  /** Writes a value in the legend, the readout and the table of values. */
  format: (value: number) => string
  /** What the horizontal axis counts, and a label for each place on it. */
  axis: string
  labels: string[]
  series: ChartSeries[]
  band?: { name: string; from: number; to: number }
  limit?: Level
  expected?: Level
  /** The scale takes in the guides, which are the band and the two levels, however far they are from the values. */
  fitsGuides?: boolean
}

/** A horizontal line, and its words in the legend. */
interface Level {
  label: string
  value: number
}

const GLYPHS: Record<SeriesStyle, string> = { past: '○', present: '●', marked: '●' }

/** The band from `limit` to its mirror image in `centre`, by ratio: 110 around 100 gives 90.9 to 110. */
export function bandAround(name: string, centre: number, limit: number): Chart['band'] {
  const mirrored = centre * limit > 0 ? centre ** 2 / limit : 2 * centre - limit
  return { name, from: Math.min(limit, mirrored), to: Math.max(limit, mirrored) }
}

export function chartFigure(chart: Chart): HTMLElement {
  const { title, series, band, limit, expected, format } = chart
  const area = element('div', {
    class: 'plot',
    role: 'img',
    'aria-label': `${title}. Its values are in the table below.`,
  })
  const readout = element('p', { class: 'readout quiet' })
  const legend = element(
    'ul',
    { class: 'legend' },
    ...series.map(({ style, name }) => legendItem(style, GLYPHS[style], name)),
    band && legendItem('band', '', `${band.name}: ${format(band.from)} to ${format(band.to)}`),
    expected && legendItem('expected', '', expected.label),
    limit && legendItem('limit', '', limit.label),
  )
  const values = element('details', {}, element('summary', {}, 'Values'))
  values.addEventListener('click', () => values.append(valuesTable(chart)), { once: true })
  keepDrawn(area, () => draw(chart, area, readout))
  return element('figure', {}, element('figcaption', {}, title), legend, area, readout, values)
}

function draw(chart: Chart, area: HTMLElement, readout: HTMLElement): void {
  const { labels, series, unit, band, limit, expected } = chart
  const plot = new Plot(area, {
    places: [0, labels.length - 1],
    values: rangeOf(chart),
    unit,
    labelOf: (place) => [tickLabel(labels[place] ?? '')],
  })
  const { context, box, overlay } = plot
  if (band) {
    const [top, bottom] = [Math.max(box.top, plot.y(band.to)), Math.min(box.bottom, plot.y(band.from))]
    context.fillStyle = colour('band')
    context.fillRect(box.left, top, box.width, Math.max(0, bottom - top))
  }
  if (expected) plot.level(expected.value, { tone: 'expected' })
  if (limit) plot.level(limit.value, { tone: 'bad', dash: [8, 5] })
  for (const each of series) drawSeries(plot, each)
  const read = (event: MouseEvent): void =>
    void (readout.textContent = readoutAt(chart, Math.round(plot.placeAt(event))))
  overlay.addEventListener('pointermove', read)
  overlay.addEventListener('pointerdown', read)
}

function drawSeries(plot: Plot, { style, values }: ChartSeries): void {
  const { context } = plot
  const points = plot.pointsOf(values)
  if (style !== 'marked') plot.line(points, { tone: style, dash: style === 'past' ? [3, 2] : [] })
  if (style !== 'marked' && values.length > MOST_POINTS_DRAWN) return
  Object.assign(context, {
    strokeStyle: colour(style),
    fillStyle: colour(style === 'past' ? 'panel' : style),
    lineWidth: 1.5,
  })
  context.setLineDash([])
  for (const [x, y] of points) {
    context.beginPath()
    context.arc(x, y, style === 'marked' ? 5.25 : 2.75, 0, 2 * Math.PI)
    context.fill()
    context.stroke()
  }
}

function readoutAt({ labels, series, format }: Chart, index: number): string {
  const values = series.flatMap(({ name, values }) => {
    const value = values[index]
    return typeof value === 'number' ? [`${name} ${format(value)}`] : []
  })
  return [labels[index], ...values].join(' · ')
}

function valuesTable({ axis, labels, series, format }: Chart): HTMLElement {
  const text = (value: number | null | undefined): string => (typeof value === 'number' ? format(value) : '')
  const table = element(
    'table',
    {},
    element('tr', {}, element('th', {}, axis), ...series.map(({ name }) => element('th', {}, name))),
  )
  for (const [i, label] of labels.entries()) {
    table.append(
      element('tr', {}, element('td', {}, label), ...series.map(({ values }) => element('td', {}, text(values[i])))),
    )
  }
  return table
}

/** The vertical scale. It takes in every value, and the guides as far as that leaves the values most of the height. */
function rangeOf({ series, band, limit, expected, fitsGuides }: Chart): Range {
  const sorted = Float64Array.from(series.flatMap(({ values }) => values.filter((value) => value !== null))).sort()
  const [least = 0, most = 0] = [sorted[0], sorted.at(-1)]
  const reach = fitsGuides ? Infinity : GUIDE_REACH * Math.max(most - least, Math.abs(most) * LEAST_SPAN)
  const guides = [band?.from, band?.to, limit?.value, expected?.value]
    .filter((guide) => guide !== undefined)
    .map((guide) => Math.max(least - reach, Math.min(most + reach, guide)))
  const [low, high] = [Math.min(least, ...guides), Math.max(most, ...guides)]
  // A limit gives the scale its meaning, so a scale that has one is not widened to make steady values look flat.
  return limit && high > low ? padded(low, high, 0) : padded(low, high)
}

/** A label up to its first comma, without a file extension. A long one keeps its end, where names differ most. */
function tickLabel(label: string): string {
  const [first = ''] = label.replace(/\.\w+(?=,|$)/, '').split(',')
  return first.length <= LONGEST_TICK ? first : `…${first.slice(1 - LONGEST_TICK)}`
}
