// Line charts. Series differ in shape as well as colour, and each chart's numbers are there as text too.
import uPlot from 'uplot'
import { formatValue } from '../../../words/numbers.ts'
import { element } from './dom.ts'
import { axisStyle, colour, keepDrawn, padded, valueAxis } from './plot.ts'

const HEIGHT = 220
const TICK_SPACE = 90
const LONGEST_TICK = 12
/** A guide widens the scale by at most this many times the span of the values, which counts as at least a share of them. */
const GUIDE_REACH = 0.75
const LEAST_SPAN = 0.1
const MOST_POINTS_DRAWN = 120

/** `past` is hollow points on a line, `present` solid points on a line, and `marked` large solid points alone. */
export type Look = 'past' | 'present' | 'marked'

export interface Series {
  name: string
  look: Look
  values: (number | null)[]
}

export interface Chart {
  title: string
  unit: string | undefined
  /** What the horizontal axis counts, and a label for each place on it. */
  axis: string
  labels: string[]
  series: Series[]
  band?: { name: string; from: number; to: number }
  limit?: { name: string; value: number }
  expected?: number
}

const GLYPHS: Record<Look, string> = { past: '○', present: '●', marked: '●' }

/** From `limit` to the same distance, as a ratio, on the other side of `centre`. */
export function bandAround(name: string, centre: number, limit: number): Chart['band'] {
  const mirrored = centre * limit > 0 ? centre ** 2 / limit : 2 * centre - limit
  return { name, from: Math.min(limit, mirrored), to: Math.max(limit, mirrored) }
}

export function chartFigure(chart: Chart): HTMLElement {
  const { title, series, band, limit, expected, unit } = chart
  const area = element('div', {
    class: 'plot',
    role: 'img',
    'aria-label': `${title}. Its values are in the table below.`,
  })
  const readout = element('p', { class: 'readout quiet' })
  const key = (look: string, glyph: string, text: string): HTMLElement =>
    element('li', {}, element('span', { class: `key ${look}`, 'aria-hidden': 'true' }, glyph), text)
  const legend = element(
    'ul',
    { class: 'legend' },
    ...series.map(({ look, name }) => key(look, GLYPHS[look], name)),
    band && key('band', '', `${band.name}: ${formatValue(band.from, unit)} to ${formatValue(band.to, unit)}`),
    expected !== undefined && key('expected', '', `Expected ${formatValue(expected, unit)}`),
    limit && key('limit', '', `${limit.name} ${formatValue(limit.value, unit)}`),
  )
  const values = element('details', {}, element('summary', {}, 'Values'))
  values.addEventListener('click', () => values.append(valuesTable(chart)), { once: true })
  keepDrawn(area, (width) => new uPlot(plotOptions(chart, width, readout), plotData(chart), area))
  return element('figure', {}, element('figcaption', {}, title), legend, area, readout, values)
}

function plotData({ labels, series }: Chart): uPlot.AlignedData {
  return [labels.map((_, i) => i), ...series.map(({ values }) => labels.map((_, i) => values[i] ?? null))]
}

function plotOptions(chart: Chart, width: number, readout: HTMLElement): uPlot.Options {
  const { labels, series, unit, band, limit, expected } = chart
  const guides = [band?.from, band?.to, limit?.value, expected].filter((value) => value !== undefined)
  const step = Math.ceil(labels.length / Math.max(1, Math.floor(width / TICK_SPACE) - 1))
  return {
    width,
    height: HEIGHT,
    padding: [10, 30, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: {
      x: { time: false, range: [-0.5, labels.length - 0.5] },
      y: { range: (_, low, high) => rangeOf(low, high, guides) },
    },
    axes: [
      {
        ...axisStyle(),
        size: 28,
        grid: { show: false },
        splits: () => labels.map((_, i) => i).filter((i) => (labels.length - 1 - i) % step === 0),
        values: (_, ticks) => ticks.map((i) => tickLabel(labels[i] ?? '')),
      },
      valueAxis(unit),
    ],
    series: [{}, ...series.map(seriesOptions)],
    hooks: {
      drawAxes: [(plot) => drawGuides(plot, chart)],
      setCursor: [({ cursor }) => void (readout.textContent = readoutAt(chart, cursor.idx))],
    },
  }
}

function seriesOptions({ look, values }: Series): uPlot.Series {
  const stroke = colour(look)
  const marked = look === 'marked'
  return {
    stroke,
    width: marked ? 0 : 1.5,
    dash: look === 'past' ? [3 * uPlot.pxRatio, 2 * uPlot.pxRatio] : [],
    points: {
      show: marked || values.length <= MOST_POINTS_DRAWN,
      size: marked ? 12 : 7,
      width: 1.5,
      fill: look === 'past' ? colour('panel') : stroke,
    },
  }
}

function drawGuides(plot: uPlot, { band, limit, expected }: Chart): void {
  const { ctx, bbox } = plot
  const y = (value: number): number => plot.valToPos(value, 'y', true)
  ctx.save()
  ctx.beginPath()
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height)
  ctx.clip()
  if (band) {
    ctx.fillStyle = colour('band')
    ctx.fillRect(bbox.left, y(band.to), bbox.width, y(band.from) - y(band.to))
  }
  const line = (value: number, tone: string, dash: number[]): void => {
    ctx.strokeStyle = colour(tone)
    ctx.lineWidth = 1.5 * uPlot.pxRatio
    ctx.setLineDash(dash.map((length) => length * uPlot.pxRatio))
    ctx.beginPath()
    ctx.moveTo(bbox.left, y(value))
    ctx.lineTo(bbox.left + bbox.width, y(value))
    ctx.stroke()
  }
  if (expected !== undefined) line(expected, 'expected', [])
  if (limit) line(limit.value, 'bad', [8, 5])
  ctx.restore()
}

function readoutAt({ labels, series, unit }: Chart, index: number | null | undefined): string {
  if (typeof index !== 'number') return ''
  const values = series.flatMap(({ name, values }) => {
    const value = values[index]
    return typeof value === 'number' ? [`${name} ${formatValue(value, unit)}`] : []
  })
  return [labels[index], ...values].join(' · ')
}

function valuesTable({ axis, labels, series, unit }: Chart): HTMLElement {
  const text = (value: number | null | undefined): string => (typeof value === 'number' ? formatValue(value, unit) : '')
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

/** The values, and the guides as far as they leave the values a good part of the height. */
function rangeOf(low: number, high: number, guides: number[]): uPlot.Range.MinMax {
  const reach = GUIDE_REACH * Math.max(high - low, Math.abs(high) * LEAST_SPAN)
  const near = guides.map((guide) => Math.max(low - reach, Math.min(high + reach, guide)))
  return padded(Math.min(low, ...near), Math.max(high, ...near))
}

/** The part before a comma. Of a long name, the end differs most. */
function tickLabel(label: string): string {
  const [first = ''] = label.replace(/\.\w+(?=,|$)/, '').split(',')
  return first.length <= LONGEST_TICK ? first : `…${first.slice(1 - LONGEST_TICK)}`
}
