// Brings older runs to today's level, so that a lasting change is neither taken for noise nor for other hardware.
import { FEWEST_TO_STAND_APART, LARGEST_DOUBTED_STEP, SPELL_DOUBT, STEADIER, STEP_DOUBT } from './constants.ts'
import { levelStarts } from './segments.ts'
import { countOf, jitterOf, meanOf, medianOf, minus } from './series.ts'
import type { Track } from './tracks.ts'

/** How slow each base-branch run was as a whole. */
export function speedsOf(panel: Track[], runs: number): number[] {
  const means = panel.map(({ past }) => meanOf(past))
  return Array.from({ length: runs }, (_, run) => medianOf(panel.map(({ past }, i) => past[run]! - means[i]!)))
}

/** A timing that holds still while the others move together is bound by something else: a sleep, or another machine. */
export function ignoresMachine({ past }: Track, speeds: number[]): boolean {
  return countOf(past) >= FEWEST_TO_STAND_APART && jitterOf(past) < STEADIER * jitterOf(minus(past, speeds))
}

/**
 * Takes the lasting changes out of every track: first those of the whole suite, then its own. Returns the noise to
 * allow for a level of the whole suite that is still new.
 */
export function removeSteps(tracks: Track[], speeds: number[], hardware: number[]): number {
  const suite = stepsOf(speeds, hardware)
  for (const track of tracks) {
    const own = stepsOf(track.followsMachine ? minus(track.past, speeds) : track.past, hardware)
    if (suite && track.followsMachine) track.past = minus(track.past, suite.heights)
    if (!own) continue
    track.past = minus(track.past, own.heights)
    track.hiddenNoise = Math.hypot(track.hiddenNoise, own.doubt)
  }
  return suite?.doubt ?? 0
}

/** How far each run's level is above the latest, and how unsure the latest still is. */
function stepsOf(series: number[], hardware: number[]): { heights: number[]; doubt: number } | undefined {
  const starts = levelStarts(series)
  if (starts.length === 0) return undefined
  const heights = series.map(() => 0)
  let doubt = 0
  let [risen, fallen] = [0, 0]
  starts.forEach((start, i) => {
    const [from, to] = [starts[i - 1] ?? 0, starts[i + 1]]
    if (hardwareChanged(hardware.slice(from, start), hardware.slice(start, to))) return
    const fall = meanOf(series.slice(from, start)) - meanOf(series.slice(start, to))
    for (let run = 0; run < start; run++) heights[run]! += fall
    const size = Math.min(Math.abs(fall), LARGEST_DOUBTED_STEP)
    doubt = (STEP_DOUBT * size) / (series.length - start)
    if (fall > 0) fallen = Math.max(fallen, size)
    else risen = Math.max(risen, size)
  })
  // A level that has gone both ways may do so again by itself.
  return { heights, doubt: Math.max(doubt, SPELL_DOUBT * Math.min(risen, fallen)) }
}

function hardwareChanged(before: number[], after: number[]): boolean {
  return !before.includes(0) && after.every((kind) => kind !== 0 && !before.includes(kind))
}
