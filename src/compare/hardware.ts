// Timings that were measured on other hardware than their baseline.
import { groupBy } from '../model/collections.ts'
import { differingKey } from '../model/run.ts'
import type { Series } from './align.ts'
import { followsMachine, valueOf } from './values.ts'

/** Between machines that are alike on the whole, one case can differ this much: only one may have its instructions. */
const MOST_FOR_ONE_CASE = 4

/** The key in which the recorded hardware differs from the baseline's, unless learned history bridges that. */
export function unfamiliarHardware(series: Series, learned: boolean): string | undefined {
  if (learned && series.match.hardwareSeen) return undefined
  const key = differingKey(series.match.environment, series.baseline?.environment)
  return key !== undefined && followsMachine(series) ? key : undefined
}

/**
 * For each leg on other hardware, the largest slowdown of one timing that the hardware could explain. It is the
 * typical slowdown, with a margin that grows as the machines differ. A leg of one case has nothing to tell that by.
 */
export function hardwareAllowances(series: Series[]): Map<number, number> {
  const moved = series.filter((entry) => entry.better && unfamiliarHardware(entry, false) !== undefined)
  const allowances = new Map<number, number>()
  for (const [leg, members] of groupBy(moved, ({ match }) => match.leg)) {
    const cases = [...groupBy(members, ({ match }) => match).values()]
    const slowdowns = cases
      .map((timings) => slowdownOf(timings[0]!))
      .filter((factor) => factor > 0 && factor < Infinity)
    if (slowdowns.length < 2) continue
    const typical = slowdowns.sort((a, b) => a - b)[(slowdowns.length - 1) >> 1]!
    allowances.set(leg, MOST_FOR_ONE_CASE * typical * Math.max(typical, 1 / typical))
  }
  return allowances
}

function slowdownOf({ metric, baseline, sign }: Series): number {
  return metric.unit === baseline!.metric.unit ? (valueOf(metric) / valueOf(baseline!.metric)) ** sign : NaN
}
