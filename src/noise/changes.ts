import { median } from 'simple-statistics'

export interface Step {
  /** The first run at the new level. */
  index: number
  before: number
  after: number
}

const WINDOW = 10

function contrast(before: number[], after: number[]): number {
  const [a, b] = [median(before), median(after)]
  const squares = before.reduce((sum, x) => sum + (x - a) ** 2, 0) + after.reduce((sum, x) => sum + (x - b) ** 2, 0)
  if (Math.abs(b - a) <= 0.02 * Math.abs(a)) return 0
  return Math.abs(b - a) / Math.sqrt(squares / (before.length + after.length - 2))
}

/** Lasting changes in a series, oldest first. NaN is a gap. */
export function findSteps(values: ArrayLike<number>): Step[] {
  const runs = Array.from(values, (_, run) => run).filter((run) => Number.isFinite(values[run]))
  const series = runs.map((run) => values[run]!)
  const within = (from: number, to: number): Step[] => {
    let best = { at: 0, contrast: 4, before: 0, after: 0 }
    for (let at = from + 4; at <= to - 4; at++) {
      const [before, after] = [
        series.slice(Math.max(from, at - WINDOW), at),
        series.slice(at, Math.min(to, at + WINDOW)),
      ]
      const found = contrast(before, after)
      if (found > best.contrast) best = { at, contrast: found, before: median(before), after: median(after) }
    }
    if (!best.at) return []
    const step = { index: runs[best.at]!, before: best.before, after: best.after }
    return [...within(from, best.at), step, ...within(best.at, to)]
  }
  return within(0, series.length)
}

/** A lasting change from the start of a series to its end that noise does not explain. */
export function findDrift(values: ArrayLike<number>): { from: number; to: number; runs: number } | undefined {
  const series = Array.from(values).filter(Number.isFinite)
  if (series.length < 10) return undefined
  const [from, to] = [median(series.slice(0, 3)), median(series.slice(-3))]
  const jumps = series.slice(1).reduce((sum, x, run) => sum + Math.abs(x - series[run]!), 0) / (series.length - 1)
  return Math.abs(to - from) > Math.max(8 * jumps, 0.05 * Math.abs(from))
    ? { from, to, runs: series.length }
    : undefined
}
