// Brings older runs to today's level, so that a lasting change is taken neither for noise nor for other hardware.
import { meanOf, minus } from '../series.ts'
import { LARGEST_DOUBTED_STEP, SPELL_DOUBT, STEP_DOUBT } from './constants.ts'
import { speedsOf } from './panel.ts'
import { levelStarts } from './segments.ts'
import type { Track } from './tracks.ts'

/** One run at a new level may be luck. */
const SHORTEST_LEVEL = 2

interface Steps {
  /** How far each run's level is above the latest. */
  heights: number[]
  /** The noise to allow, since the latest level may not hold. */
  doubt: number
}

/** Takes the suite's lasting changes and its own out of every track. Returns the doubt about the suite's level. */
export function removeSteps(tracks: Track[], panel: Track[], hardware: number[]): number {
  const speeds = speedsOf(panel)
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

function stepsOf(series: number[], hardware: number[]): Steps | undefined {
  const starts = levelStarts(series, SHORTEST_LEVEL)
  if (starts.length === 0) return undefined
  const heights = series.map(() => 0)
  let [youth, risen, fallen] = [0, 0, 0]
  for (const [i, start] of starts.entries()) {
    const [from, to] = [starts[i - 1] ?? 0, starts[i + 1]]
    if (hardwareChanged(hardware.slice(from, start), hardware.slice(start, to))) continue
    const fall = meanOf(series.slice(from, start)) - meanOf(series.slice(start, to))
    for (let run = 0; run < start; run++) heights[run]! += fall
    const size = Math.min(Math.abs(fall), LARGEST_DOUBTED_STEP)
    youth = size / (series.length - start)
    if (fall > 0) fallen = Math.max(fallen, size)
    else risen = Math.max(risen, size)
  }
  // A level that has gone both ways may do so again by itself.
  return { heights, doubt: Math.max(STEP_DOUBT * youth, SPELL_DOUBT * Math.min(risen, fallen)) }
}

function hardwareChanged(before: number[], after: number[]): boolean {
  return !before.includes(0) && after.every((kind) => kind !== 0 && !before.includes(kind))
}
