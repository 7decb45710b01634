// Hosted runners come in a few kinds, each with its own pattern across cases. A run is compared with its look-alikes.
import { countOf } from '../series.ts'
import { FEWEST_IN_PANEL, FEWEST_VALUES, LIKENESS_POWER } from './constants.ts'
import { comparerOf, type Likeness, STRANGERS } from './distance.ts'
import type { Track } from './tracks.ts'
import type { NoiseLeg } from './types.ts'

/** A run on other recorded hardware counts only where none on the same has the metric. */
const OTHER_HARDWARE = 1e-12
/** A measurement of less of the panel may be of the suspects alone, whose slowdown would pass for the machine's. */
const WHOLE_ENOUGH = 0.8

/** How one run sees each base-branch run. */
export interface View {
  /** They sum to 1. A run gives itself none. */
  weights: Float64Array
  /** How much slower this run was as a whole than that one. */
  offsets: Float64Array
  /** The weighted mean of the offsets; NaN for a measurement of too few cases to tell. */
  slowdown: number
  /** Every other run was on other recorded hardware. */
  alone: boolean
}

/** The views from each base-branch run, and from each measurement. */
export interface Views {
  past: View[]
  now: View[]
}

export function viewsOf(panel: Track[], { history: kinds, measurements }: NoiseLeg['hardware']): Views {
  const compare = comparerOf(panel)
  const runs = kinds.map((_, run) => panel.map(({ past }) => past[run]!))
  const earlier = runs.map((values, run) => runs.slice(0, run).map((other) => compare(values, other)))
  const between = (run: number, other: number): Likeness | undefined => {
    if (other <= run) return earlier[run]![other]
    const { offset, distance } = earlier[other]![run]!
    return { offset: -offset, distance }
  }
  return {
    past: kinds.map((kind, run) => viewOf(kind, kinds, (other) => between(run, other))),
    now: measurements.map((kind, measurement) => {
      const values = panel.map(({ now }) => now[measurement]!)
      const whole = countOf(values) >= Math.max(FEWEST_IN_PANEL, WHOLE_ENOUGH * panel.length)
      const view = viewOf(kind, kinds, (other) => (whole ? compare(values, runs[other]!) : STRANGERS))
      return whole ? view : { ...view, slowdown: NaN }
    }),
  }
}

function viewOf(kind: number, kinds: number[], likenessTo: (other: number) => Likeness | undefined): View {
  const weights = new Float64Array(kinds.length)
  const offsets = new Float64Array(kinds.length)
  let total = 0
  let slowdown = 0
  let alone = true
  kinds.forEach((otherKind, other) => {
    const likeness = likenessTo(other)
    if (!likeness) return
    const akin = kind === otherKind || kind === 0 || otherKind === 0
    if (akin) alone = false
    const weight = likeness.distance ** -LIKENESS_POWER * (akin ? 1 : OTHER_HARDWARE)
    weights[other] = weight
    offsets[other] = likeness.offset
    total += weight
    slowdown += weight * likeness.offset
  })
  return { weights: weights.map((weight) => weight / total), offsets, slowdown: slowdown / total, alone }
}

/** The residual of the only run on its hardware shows that hardware, not noise. It becomes a gap, if enough remain. */
export function withoutLoners(residuals: number[], { past }: Views): number[] {
  if (!past.some(({ alone }) => alone)) return residuals
  const rest = residuals.map((residual, run) => (past[run]!.alone ? NaN : residual))
  return countOf(rest) >= FEWEST_VALUES ? rest : residuals
}
