// Runs a schedule's jobs on the two sides' real processes, within the time limit.
import type { Side } from '../../compare/rounds.ts'
import { OutOfTime } from '../sides/checkout.ts'
import type { Driver } from './driver.ts'
import { pair } from '../process/pairing.ts'
import { type Rig, TOO_SLOW } from './schedule.ts'
import type { TimeLimit } from '../process/time-limit.ts'

/** A case hangs if it is silent for `times` as long as it took on the baseline, and for at least `leastMs`. */
const HANG = { times: 10, leastMs: 2000 }

/** The `Rig` for real processes. `drivers` is read again for each job, since the baseline may be rebuilt. */
export function rigOf(drivers: Record<Side, Driver>, limit: TimeLimit): Rig {
  return async ({ targets, kind, effort, first, round, isWatched, patienceMs }) => {
    if (!limit.allows(0)) return undefined
    // A case that the baseline lacks has no expected time, so the longest measurement so far stands in.
    let baselineMs = targets.baseline.length > 0 && first === 'baseline' ? 0 : limit.longestMs
    try {
      return await limit.spend(
        (signal) =>
          pair(kind, first, async (side, launch) => {
            if (targets[side].length === 0) return undefined
            const observed = await drivers[side].run(targets[side], effort, { ...launch, signal, round, isWatched })
            if (side === 'baseline') baselineMs = observed.ms
            return observed
          }),
        patienceMs,
      )
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error
      if (limit.leftMs > 0) return TOO_SLOW
      const { checkout, outcome } = error
      const isSilent = outcome.silentMs > Math.max(HANG.times * baselineMs, HANG.leastMs)
      if (checkout.side === 'baseline' || !isSilent) return undefined
      checkout.log(outcome.output)
      throw checkout.hang('run', checkout.clean(targets.current[0]!.id))
    }
  }
}
