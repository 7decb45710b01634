// What every chart shares: a canvas with a value axis, on which places (runs, rounds or samples) are evenly spaced.
import { formatValue } from '../../../words/numbers.ts'
import { element } from './dom.ts'

const FONT = { size: 11, lineHeight: 15 }
/** In pixels: the least room for each tick, and the margins around the plotting area. */
const TICK_SPACE = { value: 32, place: 100 }
const MARGIN = { top: 8, left: 60, ofTicks: 5, right: 6, rightOfLabels: 36, bottom: 8 }
const TICK_DIGITS = { least: 3, most: 12 }

export type Range = [low: number, high: number]

export interface Axes {
  /** The first and the last place in view. */
  places: Range
  values: Range
  unit: string | undefined
  /** A place's label, as lines. Without it the chart has no horizontal axis. */
  labelOf?: (place: number) => string[]
}

interface Tick {
  value: number
  text: string
}

export interface Stroke {
  /** The name of a colour in the style sheet. */
  tone: string
  width?: number
  dash?: number[]
}

/** A Plot fills `area` with a canvas and draws the axes. Whatever is drawn later is clipped to `box`. */
export class Plot {
  readonly context: CanvasRenderingContext2D
  /** The plotting area within the canvas, in CSS pixels. */
  readonly box: DOMRect
  /** An element that covers `box`, to take pointer events and hold marks. */
  readonly overlay = element('div', { class: 'overlay' })
  readonly #axes: Axes

  constructor(area: HTMLElement, axes: Axes) {
    const { clientWidth: width, clientHeight: height } = area
    const canvas = Object.assign(element('canvas'), {
      width: width * devicePixelRatio,
      height: height * devicePixelRatio,
    })
    const lines = axes.labelOf?.(axes.places[1]).length ?? 0
    const right = lines > 0 ? MARGIN.rightOfLabels : MARGIN.right
    const bottom = MARGIN.bottom + lines * FONT.lineHeight
    const context = canvas.getContext('2d')!
    context.font = `${FONT.size}px system-ui`
    const ticks = valueTicks(axes, (height - MARGIN.top - bottom) / TICK_SPACE.value)
    const left = Math.max(
      MARGIN.left,
      ...ticks.map(({ text }) => Math.ceil(context.measureText(text).width) + MARGIN.ofTicks),
    )
    const box = new DOMRect(left, MARGIN.top, width - left - right, height - MARGIN.top - bottom)
    this.box = box
    this.#axes = axes
    this.overlay.style.inset = `${box.top}px ${right}px ${bottom}px ${box.left}px`
    area.replaceChildren(canvas, this.overlay)
    this.context = context
    this.context.scale(devicePixelRatio, devicePixelRatio)
    this.#drawAxes(ticks)
    this.context.beginPath()
    this.context.rect(box.left, box.top - MARGIN.top / 2, box.width + MARGIN.right, box.height + MARGIN.top)
    this.context.clip()
  }

  x(place: number): number {
    const [first, last] = this.#axes.places
    return this.box.left + (this.box.width * (place - first + 0.5)) / (last - first + 1)
  }

  y(value: number): number {
    const [low, high] = this.#axes.values
    return this.box.bottom - (this.box.height * (value - low)) / (high - low)
  }

  /** The place under a pointer, with a fraction. */
  placeAt({ clientX }: MouseEvent): number {
    const [first, last] = this.#axes.places
    const { left, width } = this.overlay.getBoundingClientRect()
    return first - 0.5 + (last - first + 1) * Math.max(0, Math.min(1, (clientX - left) / width))
  }

  /** Joins points that are given in pixels. */
  line(points: [x: number, y: number][], { tone, width = 1.5, dash = [] }: Stroke): void {
    const { context } = this
    Object.assign(context, { strokeStyle: colour(tone), lineWidth: width, lineJoin: 'round' })
    context.setLineDash(dash)
    context.beginPath()
    for (const [x, y] of points) context.lineTo(x, y)
    context.stroke()
  }

  /** Draws a horizontal line at a value, through the middle of a pixel so that it is sharp. */
  level(value: number, stroke: Stroke): void {
    const y = Math.floor(this.y(value)) + 0.5
    this.line(
      [
        [this.box.left, y],
        [this.box.right, y],
      ],
      stroke,
    )
  }

  /** The pixel position of each value that is not null. `values` starts at the first place in view. */
  pointsOf(values: (number | null)[]): [x: number, y: number][] {
    const [first] = this.#axes.places
    return values.flatMap((value, i) => (value === null ? [] : [[this.x(first + i), this.y(value)]]))
  }

  #drawAxes(ticks: Tick[]): void {
    const { context, box } = this
    const { places, labelOf } = this.#axes
    Object.assign(context, { fillStyle: colour('quiet'), textBaseline: 'middle' })
    context.textAlign = 'right'
    for (const { value, text } of ticks) {
      this.level(value, { tone: 'grid', width: 1 })
      context.fillText(text, box.left - MARGIN.ofTicks, this.y(value))
    }
    if (!labelOf) return
    context.textAlign = 'center'
    const step = Math.ceil((places[1] - places[0] + 1) / Math.max(2, Math.floor(box.width / TICK_SPACE.place)))
    for (let place = places[1]; place >= places[0]; place -= step) {
      for (const [i, text] of labelOf(place).entries())
        context.fillText(text, this.x(place), box.bottom + (i + 1) * FONT.lineHeight)
    }
  }
}

/** About `wanted` multiples of 1, 2 or 5 times a power of ten, written with enough digits to tell them apart. */
function valueTicks({ values: [low, high], unit }: Axes, wanted: number): Tick[] {
  const least = (high - low) / Math.ceil(wanted + 1)
  const power = 10 ** Math.floor(Math.log10(least))
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10)
  const first = Math.ceil(low / step)
  const length = Math.floor(high / step) - first + 1
  const magnitude = (value: number): number => Math.floor(Math.log10(value))
  const digits = Math.min(
    TICK_DIGITS.most,
    Math.max(TICK_DIGITS.least, magnitude(Math.max(high, -low)) - magnitude(step) + 1),
  )
  return Array.from({ length }, (_, i) => {
    const value = Number(((first + i) * step).toPrecision(TICK_DIGITS.most))
    return { value, text: formatValue(value, tickUnit(unit), digits) }
  })
}

/**
 * Calls `draw` once `area` has a width, and again when its size or the colour scheme changes. A small chart is drawn
 * only while it is near the window, to save memory. Returns a function that redraws.
 */
export function keepDrawn(area: HTMLElement, draw: () => void): () => void {
  const scheme = matchMedia('(prefers-color-scheme: dark)')
  let isNear = true
  const redraw = (): void => {
    if (isNear && area.clientWidth > 0) {
      scheme.addEventListener('change', redraw)
      return draw()
    }
    scheme.removeEventListener('change', redraw)
    area.replaceChildren()
  }
  const resized = new ResizeObserver(redraw)
  if (!area.classList.contains('small')) resized.observe(area)
  else {
    const notice = (entries: IntersectionObserverEntry[]): void => {
      isNear = entries.at(-1)!.isIntersecting
      if (isNear) return resized.observe(area)
      resized.disconnect()
      redraw()
    }
    isNear = false
    new IntersectionObserver(notice, { rootMargin: '300px' }).observe(area)
  }
  return redraw
}

/** A range with a margin at each end. The margin is at least `leastShare` of `high`, so that steady values look flat. */
export function padded(low: number, high: number, leastShare = 0.03): Range {
  const margin = Math.max((high - low) * 0.1, Math.abs(high) * leastShare) || 1
  return [low >= 0 ? Math.max(0, low - margin) : low - margin, high + margin]
}

/**
 * The unit to write beside a tick, where only a short one fits. A long rate keeps `/s`, so that it is still scaled:
 * `12.0k`.
 */
function tickUnit(unit = ''): string {
  if (unit.length <= 3) return unit
  if (/^[sB]\//.test(unit)) return unit.charAt(0)
  return unit.endsWith('/s') ? '/s' : ''
}

export function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`)
}
