// The panel: the timings that tell what kind of machine a run had.
import { countOf, jitterOf, meanOf, medianOf, minus } from '../series.ts'
import { FEWEST_IN_PANEL, FEWEST_TO_STAND_APART, MOST_IN_PANEL, STEADIER } from './constants.ts'
import type { Track } from './tracks.ts'

/** Empty if there are too few timings to outvote a regression. Clears `followsMachine` where it does not hold. */
export function choosePanel(tracks: Track[], cases: Int32Array): Track[] {
  const timings = tracks.filter(({ followsMachine }) => followsMachine)
  const gating = timings.filter((track) => track.gating)
  const sample = sampleOf(onePerCase(gating.length > 0 ? gating : timings, cases))
  const speeds = speedsOf(sample)
  const machineJitter = jitterOf(speeds)
  for (const track of timings) track.followsMachine = !standsApart(track, speeds, machineJitter)
  const panel = sample.filter(({ followsMachine }) => followsMachine)
  if (panel.length >= FEWEST_IN_PANEL) return panel
  for (const track of timings) track.followsMachine = false
  return []
}

/** How slow each base-branch run was as a whole; NaN for a run that has none of the panel. */
export function speedsOf(panel: Track[]): number[] {
  const means = panel.map(({ past }) => meanOf(past))
  return Array.from(panel[0]?.past ?? [], (_, run) => {
    const deviations = panel.map(({ past }, i) => past[run]! - means[i]!)
    return countOf(deviations) > 0 ? medianOf(deviations) : NaN
  })
}

/** A case's timings regress together, so they get one vote. */
function onePerCase(tracks: Track[], cases: Int32Array): Track[] {
  return tracks.filter(({ metric }, i) => i === 0 || cases[metric] !== cases[tracks[i - 1]!.metric])
}

/** Spread evenly from the fastest to the slowest, and so the same whatever the order of the cases. */
function sampleOf(tracks: Track[]): Track[] {
  const ranked = tracks
    .map((track) => ({ track, size: meanOf(track.past) }))
    .sort((a, b) => a.size - b.size || (a.track.now[0] || 0) - (b.track.now[0] || 0))
  const length = Math.min(tracks.length, MOST_IN_PANEL)
  return Array.from({ length }, (_, i) => ranked[Math.floor(((i + 0.5) * ranked.length) / length)]!.track)
}

/** A timing that holds still while the others move together is bound by something else: a sleep, or another machine. */
function standsApart({ past }: Track, speeds: number[], machineJitter: number): boolean {
  const own = jitterOf(past)
  return own < machineJitter && countOf(past) >= FEWEST_TO_STAND_APART && own < STEADIER * jitterOf(minus(past, speeds))
}
