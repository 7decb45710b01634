// Splits one metric's shift into the machine's part and the metric's own part, by comparing it with the measured values
// and with the suite.
import type { ScaledMetric } from '../noise/scale.ts'
import { medianOf } from '../series.ts'
import { RATIO } from './plain.ts'
import type { LocatedShift } from './scan.ts'
import { moveOf, type RunsAround } from './sides.ts'
import { countsTowardsSuite, areMovesAlike, type SuiteScan, type SuiteShift } from './suite.ts'

/** A part of a move is slight, and is not reported separately, if it is under this share of the rest. */
const SLIGHT = 1 / 3
const LARGE = Math.log(RATIO.large)
/** The most that an unrecorded change of machine can move one timing, beyond what it does to the suite. */
const MOST_TIMING_SHIFT_BY_MACHINE = Math.log(4)

export interface MachinePart {
  /** The machine's part of the measured move, on the common scale. 0 if it is slight. */
  machine: number
  /** The machine changed at the same time, or may have. */
  mayBeHardware: boolean
}

/**
 * The machine's part in a metric's shift. Undefined if nothing of the shift is left for the metric itself. `withSuite`
 * is the suite's shift at about the same run, if there is one.
 */
export function machinePartOf(
  metric: ScaledMetric,
  { shift, hasPassed }: LocatedShift,
  sides: RunsAround,
  suite: SuiteScan,
  withSuite: SuiteShift | undefined,
): MachinePart | undefined {
  const move = moveOf(metric.past, sides)
  const moves = countsTowardsSuite(metric) ? suite.movesOver(sides) : []
  const typical = medianOf(moves)
  const beyond = Math.abs(move - typical)
  const isShared = metric.timing ? suite.sharesMachine(sides) : true
  if (!hasPassed) {
    // A plain step that is close to the typical timing's move is explained by a new machine, or by a shift of the whole
    // suite.
    if (beyond < LARGE && (isShared === false || (withSuite && areMovesAlike(moves)))) return undefined
    // If the model finds less than half of a plain step, it has explained the step by a spell on a known kind of
    // machine. That is accepted unless the step is large.
    if (countsTowardsSuite(metric) && Math.abs(move) < LARGE && shift / move < 1 / 2) return undefined
  }

  // Even without a new machine, the two sides may have had different mixes of the usual machines. The model then
  // estimates the shift better than the medians do, provided that the other timings differ between the sides too.
  const isMixed = hasPassed && medianOf(moves.map(Math.abs)) > SLIGHT * Math.abs(move - shift)
  const isMachine = metric.followsMachine && (withSuite ? withSuite.cause === 'hardware' : isMixed)
  const modelled = hasPassed ? shift : move - typical
  const metricPart = isMachine && valuesShow(modelled, metric.past, sides) ? modelled : move
  if (hasPassed && metricPart / shift < SLIGHT) return undefined

  const isUnsure = withSuite ? withSuite.cause !== 'code' : !hasPassed && !isShared && typical / move > SLIGHT
  return {
    machine: Math.abs(move - metricPart) > SLIGHT * Math.abs(metricPart) ? move - metricPart : 0,
    mayBeHardware: isShared === false || (metric.timing && isUnsure && beyond < MOST_TIMING_SHIFT_BY_MACHINE),
  }
}

/**
 * Whether some value after the shift is `size` away from some value before it. If none is, it was the other timings
 * that moved.
 */
function valuesShow(size: number, series: readonly number[], { before, after }: RunsAround): boolean {
  return before.some((earlier) => after.some((later) => (series[later]! - series[earlier]!) / size >= 1))
}
