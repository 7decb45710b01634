// Holds one metric's shift against its measured values and the suite's: how much of the move is the metric's own.
import type { ScaledMetric } from '../noise/scale.ts'
import { medianOf } from '../series.ts'
import { RATIO } from './plain.ts'
import type { Located } from './scan.ts'
import { moveOf, type Sides } from './sides.ts'
import { isOfSuite, type Suite, type SuiteShift } from './suite.ts'

/** A part of a move that is under this share of the rest is not worth telling apart. */
const SLIGHT = 1 / 3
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
  if (!metric.timing) return move * shift > 0 || !hasPassed ? { machine: 0, mayBeHardware: false } : undefined
  const moves = isOfSuite(metric) ? suite.movesOver(sides) : []
  const typical = medianOf(moves)
  const beyond = Math.abs(move - typical)
  const wentAlong = typical / move > SLIGHT
  const isShared = suite.sharesMachine(sides)
  // A shift of the suite, or a new machine, stands for a plain step that is not far from the typical timing's.
  if (!hasPassed && ((withSuite && wentAlong) || isShared === false) && beyond < Math.log(RATIO.large)) return undefined

  // Without a new machine, the two sides may still have had different mixes of the usual ones. The model then knows
  // the size better than the medians do, provided that the other timings differ between the sides too.
  const isMixed = hasPassed && medianOf(moves.map(Math.abs)) > SLIGHT * Math.abs(move - shift)
  const isMachine = metric.followsMachine && (withSuite ? withSuite.cause === 'hardware' : isMixed)
  const machine = isMachine ? (hasPassed ? move - shift : typical) : 0
  if ((move - machine) * (hasPassed ? shift : move) <= 0) return undefined

  const isUnsure = withSuite ? withSuite.cause !== 'code' : !hasPassed && !isShared && wentAlong
  return {
    machine: Math.abs(machine) > SLIGHT * Math.abs(move - machine) ? machine : 0,
    mayBeHardware: isShared === false || (isUnsure && beyond < MACHINE_REACH),
  }
}
