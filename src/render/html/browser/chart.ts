// Line charts. Series differ in shape as well as colour, and each chart's numbers are there as text too.
import uPlot from 'uplot'
import { formatValue } from '../../../words/numbers.ts'
import { element } from './dom.ts'

const HEIGHT = 220
const TICK_SPACE = 90
const LONGEST_TICK = 10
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
}

const GLYPHS: Record<Look, string> = { past: '○', present: '●', marked: '●' }

/** From `limit` to the same distance, as a ratio, on the other side of `centre`. */
export function bandAround(name: string, centre: number, limit: number): Chart['band'] {
  const mirrored = centre * limit > 0 ? centre ** 2 / limit : 2 * centre - limit
  return { name, from: Math.min(limit, mirrored), to: Math.max(limit, mirrored) }
}

export function chartFigure(chart: Chart): HTMLElement {
  const { title, series, band, limit, unit } = chart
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
    limit && key('limit', '', `${limit.name} ${formatValue(limit.value, unit)}`),
  )
  const values = element('details', {}, element('summary', {}, 'Values'))
  values.addEventListener('click', () => values.append(valuesTable(chart)), { once: true })
  keepDrawn(area, (width) => new uPlot(plotOptions(chart, width, readout), plotData(chart), area))
  return element('figure', {}, element('figcaption', {}, title), legend, area, readout, values)
}

/** Draws while `area` is on the page, and again when its width or the colour scheme changes. */
function keepDrawn(area: HTMLElement, draw: (width: number) => uPlot): void {
  const scheme = matchMedia('(prefers-color-scheme: dark)')
  let plot: uPlot | undefined
  const redraw = (): void => {
    plot?.destroy()
    plot = area.clientWidth > 0 ? draw(area.clientWidth) : undefined
    if (plot) scheme.addEventListener('change', redraw)
    else scheme.removeEventListener('change', redraw)
  }
  new ResizeObserver(redraw).observe(area)
}

function plotData({ labels, series }: Chart): uPlot.AlignedData {
  return [labels.map((_, i) => i), ...series.map(({ values }) => labels.map((_, i) => values[i] ?? null))]
}

function plotOptions(chart: Chart, width: number, readout: HTMLElement): uPlot.Options {
  const { labels, series, unit, band, limit } = chart
  const guides = [band?.from, band?.to, limit?.value].filter((value) => value !== undefined)
  const axis = { stroke: colour('quiet'), grid: { stroke: colour('grid'), width: 1 }, ticks: { show: false } }
  const step = Math.ceil(labels.length / Math.max(1, Math.floor(width / TICK_SPACE) - 1))
  return {
    width,
    height: HEIGHT,
    padding: [10, 30, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: {
      x: { time: false, range: [-0.5, labels.length - 0.5] },
      y: { range: (_, low, high) => padded(Math.min(low, ...guides), Math.max(high, ...guides)) },
    },
    axes: [
      {
        ...axis,
        size: 28,
        grid: { show: false },
        splits: () => labels.map((_, i) => i).filter((i) => (labels.length - 1 - i) % step === 0),
        values: (_, ticks) => ticks.map((i) => tickLabel(labels[i] ?? '', i)),
      },
      { ...axis, size: 72, values: (_, ticks) => ticks.map((value) => formatValue(value, tickUnit(unit))) },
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

function drawGuides(plot: uPlot, { band, limit }: Chart): void {
  const { ctx, bbox } = plot
  const y = (value: number): number => plot.valToPos(value, 'y', true)
  ctx.save()
  if (band) {
    ctx.fillStyle = colour('band')
    ctx.fillRect(bbox.left, y(band.to), bbox.width, y(band.from) - y(band.to))
  }
  if (limit) {
    ctx.strokeStyle = colour('bad')
    ctx.lineWidth = 1.5 * uPlot.pxRatio
    ctx.setLineDash([8 * uPlot.pxRatio, 5 * uPlot.pxRatio])
    ctx.beginPath()
    ctx.moveTo(bbox.left, y(limit.value))
    ctx.lineTo(bbox.left + bbox.width, y(limit.value))
    ctx.stroke()
  }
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

/** At least a few percent tall, so that the ticks differ in their three digits. */
function padded(low: number, high: number): uPlot.Range.MinMax {
  const margin = Math.max((high - low) * 0.1, Math.abs(high) * 0.025) || 1
  return [low >= 0 ? Math.max(0, low - margin) : low - margin, high + margin]
}

/** The part before a comma, or the place's number if that is too long. */
function tickLabel(label: string, index: number): string {
  const [first = ''] = label.split(',')
  return first.length <= LONGEST_TICK ? first : `#${index + 1}`
}

/** Only a short unit fits beside a tick. A long rate keeps its `/s`, which has it written as `12.0k`. */
function tickUnit(unit = ''): string {
  if (unit.length <= 3) return unit
  if (/^[sB]\//.test(unit)) return unit.charAt(0)
  return unit.endsWith('/s') ? '/s' : ''
}

function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`)
}
