// Shifts older runs to today's level, so that a lasting change is taken neither for noise nor for other hardware.
import { levelStarts } from '../change-points.ts'
import { meanOf, minus } from '../series.ts'
import { membersOf, type Panel, speedsOf } from './panel.ts'
import type { ScaledMetric } from './scale.ts'

/** A level lasts at least this many runs, since one run at a new level may be luck. */
const SHORTEST_LEVEL = 2
/** A new level may not hold, so this share of its step, divided by its age in runs, counts as noise. */
const NEW_STEP_NOISE = 0.2
/** A level that has gone both up and down may do so again by itself, so this share of the step counts as noise. */
const UNDONE_STEP_NOISE = 0.12
/** For both shares, a step counts as at most this much (about 65%). A larger step is no more likely to be noise. */
const LARGEST_NOISY_STEP = 0.5

interface Levels {
  /** How far each run's level is above the latest. */
  heights: number[]
  /** The standard deviation to allow, since the latest level may not hold. */
  noise: number
}

/** Subtracts from every metric the steps of the whole suite, and then the metric's own steps. */
export function removeSteps(
  metrics: ScaledMetric[],
  panel: Panel,
  hardware: number[],
): { metrics: ScaledMetric[]; suiteLevelNoise: number } {
  const speeds = speedsOf(membersOf(panel, metrics))
  const suite = levelsOf(speeds, hardware)
  const level = (metric: ScaledMetric): ScaledMetric => {
    const metricLevels = levelsOf(metric.followsMachine ? minus(metric.past, speeds) : metric.past, hardware)
    const past = suite && metric.followsMachine ? minus(metric.past, suite.heights) : metric.past
    if (!metricLevels) return past === metric.past ? metric : { ...metric, past }
    return {
      ...metric,
      past: minus(past, metricLevels.heights),
      hiddenNoise: Math.hypot(metric.hiddenNoise, metricLevels.noise),
    }
  }
  return { metrics: metrics.map(level), suiteLevelNoise: suite?.noise ?? 0 }
}

/**
 * The levels of a series, or undefined if it has only one. A step at a change of recorded hardware belongs to the
 * hardware, and is left in.
 */
function levelsOf(series: readonly number[], hardware: number[]): Levels | undefined {
  const starts = levelStarts(series, SHORTEST_LEVEL)
  if (starts.length === 0) return undefined
  const heights = series.map(() => 0)
  let [latestOverAge, risen, fallen] = [0, 0, 0]
  for (const [i, start] of starts.entries()) {
    const [from, to] = [starts[i - 1] ?? 0, starts[i + 1]]
    if (hardwareChanged(hardware.slice(from, start), hardware.slice(start, to))) continue
    const fall = meanOf(series.slice(from, start)) - meanOf(series.slice(start, to))
    for (let run = 0; run < start; run++) heights[run]! += fall
    const size = Math.min(Math.abs(fall), LARGEST_NOISY_STEP)
    latestOverAge = size / (series.length - start)
    if (fall > 0) fallen = Math.max(fallen, size)
    else risen = Math.max(risen, size)
  }
  return { heights, noise: Math.max(NEW_STEP_NOISE * latestOverAge, UNDONE_STEP_NOISE * Math.min(risen, fallen)) }
}

function hardwareChanged(before: number[], after: number[]): boolean {
  return !before.includes(0) && after.every((kind) => kind !== 0 && !before.includes(kind))
}
