// Holds one metric's shift against its measured values and the suite's: how much of the move is the metric's own.
import type { ScaledMetric } from '../noise/scale.ts'
import { medianOf } from '../series.ts'
import { RATIO } from './plain.ts'
import type { Located } from './scan.ts'
import { moveOf, type Sides } from './sides.ts'
import { isOfSuite, movedTogether, type Suite, type SuiteShift } from './suite.ts'

/** A part of a move that is under this share of the rest is not worth telling apart. */
const SLIGHT = 1 / 3
const LARGE = Math.log(RATIO.large)
/** What a machine that is not recorded can do to one timing, beyond what it does to the suite. */
const MACHINE_REACH = Math.log(4)

export interface MachinePart {
  /** The machine's part of the measured move, on the common scale. 0 if it is slight. */
  machine: number
  /** The machine changed at the same time, or may have. */
  mayBeHardware: boolean
}

/** Undefined if no shift of the metric's own remains. `withSuite` is the suite's shift at about the same run. */
export function machinePartOf(
  metric: ScaledMetric,
  { shift, hasPassed }: Located,
  sides: Sides,
  suite: Suite,
  withSuite: SuiteShift | undefined,
): MachinePart | undefined {
  const move = moveOf(metric.past, sides)
  const moves = isOfSuite(metric) ? suite.movesOver(sides) : []
  const typical = medianOf(moves)
  const beyond = Math.abs(move - typical)
  const isShared = metric.timing ? suite.sharesMachine(sides) : true
  if (!hasPassed) {
    // A new machine, or a shift of the whole suite, stands for a plain step that is not far from the typical timing's.
    if (beyond < LARGE && (isShared === false || (withSuite && movedTogether(moves)))) return undefined
    // Unless the step is large, the model may put it down to a spell on a known kind of machine.
    if (isOfSuite(metric) && Math.abs(move) < LARGE && shift / move < 1 / 2) return undefined
  }

  // Without a new machine, the two sides may still have had different mixes of the usual ones. The model then knows
  // the size better than the medians do, provided that the other timings differ between the sides too.
  const isMixed = hasPassed && medianOf(moves.map(Math.abs)) > SLIGHT * Math.abs(move - shift)
  const isMachine = metric.followsMachine && (withSuite ? withSuite.cause === 'hardware' : isMixed)
  const modelled = hasPassed ? shift : move - typical
  const own = isMachine && isShown(modelled, metric.past, sides) ? modelled : move
  if (hasPassed && own / shift < SLIGHT) return undefined

  const isUnsure = withSuite ? withSuite.cause !== 'code' : !hasPassed && !isShared && typical / move > SLIGHT
  return {
    machine: Math.abs(move - own) > SLIGHT * Math.abs(own) ? move - own : 0,
    mayBeHardware: isShared === false || (metric.timing && isUnsure && beyond < MACHINE_REACH),
  }
}

/** Whether some value after is that far from some value before. If none is, it was the other timings that moved. */
function isShown(size: number, series: readonly number[], { before, after }: Sides): boolean {
  return before.some((earlier) => after.some((later) => (series[later]! - series[earlier]!) / size >= 1))
}
