// Everything that one leg's history says, before any false-alarm rate is applied.
import { MOST_RUNS } from './constants.ts'
import { type Fit, fitsOf } from './fit.ts'
import { removeSteps } from './levels.ts'
import { type Views, viewsOf } from './likeness.ts'
import { choosePanel } from './panel.ts'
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
  const panel = choosePanel(tracks, leg.cases)
  const hiddenSuiteNoise = removeSteps(tracks, panel, leg.hardware.history)
  const views = viewsOf(panel, leg.hardware)
  const fits = fitsOf(tracks, views)
  const members = new Set(panel)
  const panelFits = fits.filter(({ track }) => members.has(track))
  const widenings = wideningsOf(panelFits, views)
  return { leg, fits, views, widenings, suite: suiteNoiseOf(panel, views, widenings, hiddenSuiteNoise) }
}

function latestRunsOf(leg: NoiseLeg): NoiseLeg {
  const latest = <Table extends { history: unknown[] }>(table: Table): Table => ({
    ...table,
    history: table.history.slice(-MOST_RUNS),
  })
  return { ...latest(leg), hardware: latest(leg.hardware), references: leg.references && latest(leg.references) }
}
