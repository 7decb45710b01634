// One metric over time: a point for each run, marked by its hardware, and a line at each lasting change.
import uPlot from 'uplot'
import type { TrendData, TrendRow } from '../page-data.ts'
import { axisStyle, colour, padded, valueAxis } from './plot.ts'

const HEIGHTS = { small: 120, large: 340 }
const TICK_SPACE = 110
/** The scale leaves out this share of the values at each end, if they would squeeze the rest. They sit on its edge. */
const OUTLYING = 0.02
/** Kinds of hardware differ in shape as well as colour. Further ones share the last look. */
export const LOOKS = ['●', '■', '▲', '◆', '▼', '✚']

/** The first and the last run in view. */
export type Span = [from: number, to: number]

export interface TrendChart {
  row: TrendRow
  data: TrendData
  span: Span
  /** The large chart has these. */
  onPoint?: (run: number) => void
  onZoom?: (span: Span) => void
}

export function valueAt({ values, firstRun, scale }: TrendRow, run: number): number | null {
  const value = values[run - firstRun]
  return typeof value === 'number' ? value * scale : null
}

export function lookOf(kind: number): number {
  return Math.min(kind, LOOKS.length - 1)
}

export function trendPlot(chart: TrendChart, width: number, area: HTMLElement): uPlot {
  const { row, span, onPoint, onZoom } = chart
  const runs = Array.from({ length: span[1] - span[0] + 1 }, (_, i) => span[0] + i)
  const values = runs.map((run) => valueAt(row, run))
  const [low, high] = rangeOf(values)
  const shown = values.map((value) => (value === null ? null : Math.max(low, Math.min(high, value))))
  const zoom = (plot: uPlot): void => {
    const { left, width: wide } = plot.select
    const [from, to] = [Math.ceil(plot.posToVal(left, 'x')), Math.floor(plot.posToVal(left + wide, 'x'))]
    if (to > from) onZoom?.([from, to])
  }
  const options: uPlot.Options = {
    width,
    height: onPoint ? HEIGHTS.large : HEIGHTS.small,
    padding: [8, onPoint ? 36 : 6, onPoint ? 0 : 8, 0],
    legend: { show: false },
    cursor: {
      show: Boolean(onPoint),
      y: false,
      drag: { x: true, y: false, setScale: false, dist: 4 },
      points: { size: 11 },
    },
    scales: { x: { time: false, range: [span[0] - 0.5, span[1] + 0.5] }, y: { range: [low, high] } },
    axes: [
      onPoint ? runAxis(chart, width) : { show: false },
      { ...valueAxis(row.unit), size: 64, space: 32, font: '11px system-ui' },
    ],
    series: [{}, { stroke: colour('line'), width: 1, spanGaps: true, points: { show: false } }],
    hooks: {
      drawAxes: [(plot) => drawBackground(plot, chart)],
      draw: [(plot) => drawPoints(plot, chart)],
      setCursor: [({ cursor }) => (typeof cursor.idx === 'number' ? onPoint?.(runs[cursor.idx]!) : undefined)],
      setSelect: [zoom],
    },
  }
  return new uPlot(options, [runs, shown], area)
}

function rangeOf(values: (number | null)[]): [low: number, high: number] {
  const sorted = Float64Array.from(values.filter((value) => value !== null)).sort()
  if (sorted.length === 0) return [0, 1]
  const cut = Math.floor(sorted.length * OUTLYING)
  const [low, high] = [sorted[cut]!, sorted[sorted.length - 1 - cut]!]
  // The latest value is always on the scale.
  const latest = values.findLast((value) => value !== null)!
  return padded(
    Math.min(latest, Math.max(sorted[0]!, 2 * low - high)),
    Math.max(latest, Math.min(sorted.at(-1)!, 2 * high - low)),
  )
}

/** Each tick has its run's date above its commit. */
function runAxis({ data, span: [from, to] }: TrendChart, width: number): uPlot.Axis {
  const step = Math.ceil((to - from + 1) / Math.max(2, Math.floor(width / TICK_SPACE) - 1))
  return {
    ...axisStyle(),
    size: 44,
    grid: { show: false },
    splits: () => Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, i) => to - i * step).reverse(),
    values: (_, ticks) =>
      ticks.map((run) => [data.runs[run]?.date, data.runs[run]?.name.slice(-12)].filter(Boolean).join('\n')),
  }
}

/** Imported runs are shaded. A change has a line before its first run, and the machine's is dashed. */
function drawBackground(plot: uPlot, { row, data, span }: TrendChart): void {
  const { ctx, bbox } = plot
  const x = (run: number): number => plot.valToPos(run - 0.5, 'x', true)
  const line = (run: number, tone: string, dash: number[]): void => {
    ctx.strokeStyle = colour(tone)
    ctx.setLineDash(dash.map((length) => length * uPlot.pxRatio))
    ctx.beginPath()
    ctx.moveTo(x(run), bbox.top)
    ctx.lineTo(x(run), bbox.top + bbox.height)
    ctx.stroke()
  }
  const inView = ({ run }: { run: number }): boolean => run >= span[0] && run <= span[1]
  ctx.save()
  const imported = data.runs.findLastIndex((run) => run.imported) + 1
  ctx.fillStyle = colour('grid')
  ctx.globalAlpha = 0.5
  if (imported > span[0] && imported < data.runs.length)
    ctx.fillRect(bbox.left, bbox.top, x(Math.min(imported, span[1] + 1)) - bbox.left, bbox.height)
  ctx.globalAlpha = 1
  ctx.lineWidth = 1.5 * uPlot.pxRatio
  for (const { run, variant } of data.machineChanges.filter(inView))
    if (variant === row.variant) line(run, 'quiet', [3, 4])
  for (const { run, outcome } of row.changes.map((index) => data.changes[index]!).filter(inView)) {
    line(run, outcome === 'regressed' ? 'bad' : 'good', [])
  }
  ctx.restore()
}

function drawPoints(plot: uPlot, { row, data }: TrendChart): void {
  const { ctx, bbox } = plot
  const [runs, values] = plot.data as [number[], (number | null)[]]
  const radius = Math.max(0.8 * uPlot.pxRatio, Math.min(3 * uPlot.pxRatio, bbox.width / runs.length / 1.6))
  const paths = new Map<number | null, Path2D>()
  for (const [i, run] of runs.entries()) {
    const value = values[i]
    if (typeof value !== 'number') continue
    const kind = data.machines[row.machine]![run] ?? null
    const look = kind === null ? null : lookOf(kind)
    const path = paths.get(look) ?? paths.set(look, new Path2D()).get(look)!
    addMark(path, look ?? 0, plot.valToPos(run, 'x', true), plot.valToPos(value, 'y', true), radius)
  }
  ctx.save()
  for (const [look, path] of paths) {
    ctx.fillStyle = colour(look === null ? (data.hardware.length > 0 ? 'past' : 'present') : `kind-${look}`)
    ctx.fill(path)
  }
  ctx.restore()
}

/** The corners of each look after the circle, as x and y in turn. */
const SHAPES = [
  [-1, -1, 1, -1, 1, 1, -1, 1],
  [0, -1.3, 1.2, 1, -1.2, 1],
  [0, -1.4, 1.2, 0, 0, 1.4, -1.2, 0],
  [0, 1.3, 1.2, -1, -1.2, -1],
  [
    -0.4, -1.3, 0.4, -1.3, 0.4, -0.4, 1.3, -0.4, 1.3, 0.4, 0.4, 0.4, 0.4, 1.3, -0.4, 1.3, -0.4, 0.4, -1.3, 0.4, -1.3,
    -0.4, -0.4, -0.4,
  ],
]

function addMark(path: Path2D, look: number, x: number, y: number, radius: number): void {
  // Shapes cannot be told apart at this size, and a square is by far the cheapest.
  if (radius < 1.5 * uPlot.pxRatio) return path.rect(x - radius, y - radius, 2 * radius, 2 * radius)
  const corners = SHAPES[look - 1]
  path.moveTo(x + radius * (corners?.[0] ?? 1), y + radius * (corners?.[1] ?? 0))
  if (!corners) return path.arc(x, y, radius, 0, 2 * Math.PI)
  for (let i = 2; i < corners.length; i += 2) path.lineTo(x + radius * corners[i]!, y + radius * corners[i + 1]!)
  path.closePath()
}
