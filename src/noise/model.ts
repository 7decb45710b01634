// Everything that one leg's history says, before any false-alarm rate is applied.
import { MOST_RUNS } from './constants.ts'
import { type Fit, fitsOf } from './fit.ts'
import { ignoresMachine, removeSteps, speedsOf } from './levels.ts'
import { type Views, viewsOf } from './likeness.ts'
import { panelOf } from './panel.ts'
import { type SuiteNoise, suiteNoiseOf } from './suite.ts'
import { type Widenings, wideningsOf } from './surprise.ts'
import { tracksOf } from './tracks.ts'
import type { NoiseLeg } from './types.ts'

export interface Model {
  leg: NoiseLeg
  fits: Fit[]
  views: Views
  widenings: Widenings
  /** Absent when there are too few timings to tell the machine from the cases. */
  suite: SuiteNoise | undefined
}

export function modelOf(wholeLeg: NoiseLeg): Model {
  const leg = latestRunsOf(wholeLeg)
  const tracks = tracksOf(leg)
  const speeds = speedsOf(panelOf(tracks), leg.history.length)
  for (const track of tracks) track.followsMachine &&= !ignoresMachine(track, speeds)
  const panel = panelOf(tracks)
  if (panel.length === 0) for (const track of tracks) track.followsMachine = false

  const newLevelNoise = removeSteps(tracks, speeds, leg.hardware.history)
  const views = viewsOf(panel, speedsOf(panel, leg.history.length), leg.hardware)
  const fits = fitsOf(tracks, views)
  const members = new Set(panel)
  const widenings = wideningsOf(
    fits.filter(({ track }) => members.has(track)),
    views,
  )
  const suite = panel.length > 0 ? suiteNoiseOf(panel, views, widenings, newLevelNoise) : undefined
  return { leg, fits, views, widenings, suite }
}

function latestRunsOf(leg: NoiseLeg): NoiseLeg {
  const latest = <T, Table extends { history: T[] }>(table: Table): Table => ({
    ...table,
    history: table.history.slice(-MOST_RUNS),
  })
  return { ...latest(leg), hardware: latest(leg.hardware), references: leg.references && latest(leg.references) }
}
