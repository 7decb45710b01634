// The panel: a sample of the timings, which together tell how fast a run's machine was and of what kind.
import { countValues, jitterOf, meanOf, medianOf, minus } from '../series.ts'
import { type ScaledMetric, STEADIER } from './scale.ts'

/** Enough timings to outvote one that regressed. */
export const FEWEST_IN_PANEL = 3
/** More timings than this cost time and tell no more. */
const MOST_IN_PANEL = 64
/** In fewer runs than this, a timing can seem to ignore the machine by luck. */
const FEWEST_TO_IGNORE_MACHINE = 12

/** The panel's members, as positions in the list of metrics. Every stage keeps that list in the same order. */
export type Panel = readonly number[]

export function membersOf<Item>(panel: Panel, items: readonly Item[]): Item[] {
  return panel.map((position) => items[position]!)
}

/**
 * Chooses the panel. It also returns the metrics, with `followsMachine` cleared where history contradicts it. With too
 * few timings the panel is empty, and no metric follows the machine.
 */
export function choosePanel(scaled: ScaledMetric[], cases: Int32Array): { metrics: ScaledMetric[]; panel: Panel } {
  const timings = scaled.filter(({ followsMachine }) => followsMachine)
  const gating = timings.filter((metric) => metric.gating)
  const sample = sampleOf(firstOfEachCase(gating.length > 0 ? gating : timings, cases))
  const speeds = speedsOf(sample)
  const machineJitter = jitterOf(speeds)
  const follows = (metric: ScaledMetric): boolean => !ignoresMachine(metric, speeds, machineJitter)
  const members = sample.filter(follows)
  const enough = members.length >= FEWEST_IN_PANEL
  return {
    metrics: scaled.map((metric) =>
      !metric.followsMachine || (enough && follows(metric)) ? metric : { ...metric, followsMachine: false },
    ),
    panel: enough ? members.map((member) => scaled.indexOf(member)) : [],
  }
}

/**
 * How slow each base-branch run was as a whole: the median of its timings' deviations from their means. NaN for a run
 * with none of the timings.
 */
export function speedsOf(timings: ScaledMetric[]): number[] {
  const means = timings.map(({ past }) => meanOf(past))
  return Array.from(timings[0]?.past ?? [], (_, run) => {
    const deviations = timings.map(({ past }, i) => past[run]! - means[i]!)
    return countValues(deviations) > 0 ? medianOf(deviations) : NaN
  })
}

/** The first timing of each case. A case's timings regress together, so they get only one vote. */
function firstOfEachCase(timings: ScaledMetric[], cases: Int32Array): ScaledMetric[] {
  return timings.filter(({ index }, i) => i === 0 || cases[index] !== cases[timings[i - 1]!.index])
}

/**
 * A systematic sample of the timings, ranked from fastest to slowest. The ranking makes it independent of the order of
 * the cases.
 */
function sampleOf(timings: ScaledMetric[]): ScaledMetric[] {
  const ranked = timings
    .map((metric) => ({ metric, size: meanOf(metric.past) }))
    .sort((a, b) => a.size - b.size || (a.metric.now[0] || 0) - (b.metric.now[0] || 0))
  const length = Math.min(timings.length, MOST_IN_PANEL)
  return Array.from({ length }, (_, i) => ranked[Math.floor(((i + 0.5) * ranked.length) / length)]!.metric)
}

/**
 * Whether a timing holds still while the other timings move together. It then waits on something else, such as a sleep
 * or another machine.
 */
function ignoresMachine({ past }: ScaledMetric, speeds: number[], machineJitter: number): boolean {
  const jitter = jitterOf(past)
  if (!(jitter < machineJitter) || countValues(past) < FEWEST_TO_IGNORE_MACHINE) return false
  return jitter < STEADIER * jitterOf(minus(past, speeds))
}
