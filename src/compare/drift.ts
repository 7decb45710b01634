import type { Drift } from '../model/report.ts'
import { findDrift } from '../stats/change-points.ts'
import { NOTEWORTHY } from './defaults.ts'
import type { Alignment } from './types.ts'
import { changePercent } from './values.ts'
import { worseSign } from './yardstick.ts'

/** Lasting worsenings of gating metrics on the base branch, largest first. */
export function driftOf({ series, history }: Alignment): Drift[] {
  const drifts: Drift[] = []
  const past = new Float64Array(history.length)
  for (const entry of series) {
    const { pair, metric, index, better, gates } = entry
    if (!gates || !better || metric.tolerance !== undefined) continue
    for (let run = 0; run < past.length; run++) past[run] = history[run]!.values[index]!
    const drift = findDrift(past)
    const percent = drift && changePercent(drift.from, drift.to)
    if (!drift || percent === undefined || worseSign(entry) * percent < NOTEWORTHY * 100) continue
    const { id, variant } = pair.current
    drifts.push({ case: id, variant, metric: metric.name, unit: metric.unit, better, ...drift, changePercent: percent })
  }
  return drifts.sort((a, b) => Math.abs(b.changePercent) - Math.abs(a.changePercent))
}
