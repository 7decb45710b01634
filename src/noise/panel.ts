import { FEWEST_IN_PANEL, MOST_IN_PANEL } from './constants.ts'
import { meanOf } from './series.ts'
import type { Track } from './tracks.ts'

/**
 * The timings that tell what kind of machine a run had; none if there are too few to outvote a regression. A large
 * suite gives a sample spread evenly from its fastest to its slowest, whatever the order of its cases.
 */
export function panelOf(tracks: Track[]): Track[] {
  const timings = tracks.filter(({ followsMachine }) => followsMachine)
  const members = timings.some(({ gating }) => gating) ? timings.filter(({ gating }) => gating) : timings
  if (members.length < FEWEST_IN_PANEL) return []
  const ranked = members
    .map((track) => ({ track, size: meanOf(track.past) }))
    .sort((a, b) => a.size - b.size || (a.track.now[0] || 0) - (b.track.now[0] || 0))
  const length = Math.min(members.length, MOST_IN_PANEL)
  return Array.from({ length }, (_, i) => ranked[Math.floor(((i + 0.5) * ranked.length) / length)]!.track)
}
