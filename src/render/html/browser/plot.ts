// What every chart shares.
import type uPlot from 'uplot'
import { formatValue } from '../../../words/numbers.ts'

/** Draws while `area` is in or near view, and again when its width or the colour scheme changes. Returns a way to redraw. */
export function keepDrawn(area: HTMLElement, draw: (width: number) => uPlot): () => void {
  const scheme = matchMedia('(prefers-color-scheme: dark)')
  let plot: uPlot | undefined
  let isNear = true
  const redraw = (): void => {
    plot?.destroy()
    plot = isNear && area.clientWidth > 0 ? draw(area.clientWidth) : undefined
    if (plot) scheme.addEventListener('change', redraw)
    else scheme.removeEventListener('change', redraw)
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

export function axisStyle(): uPlot.Axis {
  return { stroke: colour('quiet'), grid: { stroke: colour('grid'), width: 1 }, ticks: { show: false } }
}

export function valueAxis(unit: string | undefined): uPlot.Axis {
  return { ...axisStyle(), size: 72, values: (_, ticks) => ticks.map((value) => formatValue(value, tickUnit(unit))) }
}

/** At least a few percent tall, so that the ticks differ in their three digits. */
export function padded(low: number, high: number): [low: number, high: number] {
  const margin = Math.max((high - low) * 0.1, Math.abs(high) * 0.025) || 1
  return [low >= 0 ? Math.max(0, low - margin) : low - margin, high + margin]
}

/** Only a short unit fits beside a tick. A long rate keeps its `/s`, which has it written as `12.0k`. */
function tickUnit(unit = ''): string {
  if (unit.length <= 3) return unit
  if (/^[sB]\//.test(unit)) return unit.charAt(0)
  return unit.endsWith('/s') ? '/s' : ''
}

export function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`)
}
