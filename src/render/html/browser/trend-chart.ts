// One metric over time: a point for each run, marked by its hardware, and a line at each lasting change.
import type { Onset, TrendMetric } from '../../../history/trend/result.ts'
import { valueAt } from '../../../history/trend/since.ts'
import { colour, padded, Plot, type Range } from './plot.ts'
import type { RunSpan } from './trend-span.ts'
import type { TrendView } from './trend-view.ts'

/**
 * The scale leaves out this share of the values at each end, if they would squeeze the rest. Those values are drawn on
 * its edge.
 */
const OUTLYING = 0.02
const DOUBT_OPACITY = 0.15
/**
 * A marker for each kind of hardware, so that kinds differ in shape as well as colour. Further kinds share the last
 * marker.
 */
export const MARKERS = ['●', '■', '▲', '◆', '▼', '✚']

export interface TrendChart {
  row: TrendMetric
  view: TrendView
  span: RunSpan
  /** A large chart labels its runs. */
  isLarge?: boolean
}

export function markerOf(kind: number): number {
  return Math.min(kind, MARKERS.length - 1)
}

export function trendPlot(chart: TrendChart, area: HTMLElement): Plot {
  const { row, view, span, isLarge } = chart
  const values = Array.from({ length: span[1] - span[0] + 1 }, (_, i) => valueAt(row, span[0] + i))
  const [low, high] = rangeOf(values)
  const shown = values.map((value) => (value === null ? null : Math.max(low, Math.min(high, value))))
  const labelOf = (run: number): string[] => [view.words.names[run]!.slice(-12), view.words.date(run) ?? '']
  const plot = new Plot(area, { places: span, values: [low, high], unit: row.unit, ...(isLarge && { labelOf }) })
  drawBackground(plot, chart)
  plot.line(plot.pointsOf(shown), { tone: 'line', width: 1 })
  drawPoints(plot, chart, shown)
  return plot
}

function rangeOf(values: (number | null)[]): Range {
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

/**
 * Shades the imported runs, and draws a vertical line before the first run of each change, over a tint on the other runs
 * in which it may have begun. The metric's own change is a solid line, and a change of machine a dashed one. A change of
 * the whole suite is dotted and neither red nor green, since this metric may not have moved with the suite.
 */
function drawBackground(plot: Plot, { row, view }: TrendChart): void {
  const { context, box } = plot
  const before = (run: number): number => plot.x(run - 0.5)
  const shade = (from: number, to: number, tone: string, opacity: number): void => {
    Object.assign(context, { fillStyle: colour(tone), globalAlpha: opacity })
    context.fillRect(before(from), box.top, before(to) - before(from), box.height)
    context.globalAlpha = 1
  }
  const mark = ({ run, lastBefore, firstAfter }: Onset, tone: string, dash: number[]): void => {
    shade(lastBefore + 1, firstAfter, tone, DOUBT_OPACITY)
    plot.line(
      [
        [before(run), box.top],
        [before(run), box.bottom],
      ],
      { tone, dash },
    )
  }
  const imported = view.runs.findLastIndex((run) => run.imported) + 1
  if (imported < view.runs.length) shade(0, imported, 'grid', 0.5)
  const { own, ofSuite } = view.changesOf(row)
  for (const change of view.machineChanges)
    if (row.timing && change.variant === row.variant) mark(change, 'quiet', [5, 4])
  for (const change of ofSuite) mark(change, 'expected', [1.5, 3])
  for (const change of own) mark(change, change.outcome === 'regressed' ? 'bad' : 'good', [])
}

function drawPoints(plot: Plot, { row, view, span }: TrendChart, values: (number | null)[]): void {
  const radius = Math.max(0.8, Math.min(3, plot.box.width / values.length / 1.6))
  const paths = new Map<number | null, Path2D>()
  for (const [i, value] of values.entries()) {
    if (value === null) continue
    const kind = view.machines[row.machine]![span[0] + i] ?? null
    const marker = kind === null ? null : markerOf(kind)
    const path = paths.get(marker) ?? paths.set(marker, new Path2D()).get(marker)!
    addMarker(path, marker ?? 0, plot.x(span[0] + i), plot.y(value), radius)
  }
  for (const [marker, path] of paths) {
    plot.context.fillStyle = colour(
      marker === null ? (view.hardware.length > 0 ? 'past' : 'present') : `kind-${marker}`,
    )
    plot.context.fill(path)
  }
}

/** The corners of each marker after the circle, as x and y in turn. */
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

function addMarker(path: Path2D, marker: number, x: number, y: number, radius: number): void {
  // Shapes cannot be told apart at this size, and a square is by far the cheapest.
  if (radius < 1.5) return path.rect(x - radius, y - radius, 2 * radius, 2 * radius)
  const corners = SHAPES[marker - 1]
  path.moveTo(x + radius * (corners?.[0] ?? 1), y + radius * (corners?.[1] ?? 0))
  if (!corners) return path.arc(x, y, radius, 0, 2 * Math.PI)
  for (let i = 2; i < corners.length; i += 2) path.lineTo(x + radius * corners[i]!, y + radius * corners[i + 1]!)
  path.closePath()
}
