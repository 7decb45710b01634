// The timings that both sides measured comparably. Together they show what happened to the suite, and to the machine.
import { groupBy } from '../model/collections.ts'
import { differingKey, sameWork } from '../model/run.ts'
import { quote } from '../model/validate.ts'
import type { Series } from './alignment.ts'
import { followsMachine } from './values.ts'

/**
 * Between two machines that are equally fast on the whole, one case can differ by this factor, since only one machine
 * may have the instructions that it uses.
 */
const MOST_FOR_ONE_CASE = 4

export interface Timing {
  series: Series
  slowdown: number
}

export function timingsOf(all: Series[]): Timing[] {
  const timings: Timing[] = []
  for (const series of all) {
    const slowdown = slowdownOf(series)
    if (slowdown !== undefined) timings.push({ series, slowdown })
  }
  return timings
}

/**
 * The slowdown as a factor, where above 1 is slower for times and rates alike. Undefined unless the series is a gating
 * timing on both sides.
 */
export function slowdownOf(series: Series): number | undefined {
  const { gates, better, value, baseline, sign } = series
  if (!gates || !better || !baseline || !followsMachine(series) || whyIncomparable(series)) return undefined
  const slowdown = (value / baseline.value) ** sign
  return slowdown > 0 && slowdown < Infinity ? slowdown : undefined
}

export function whyIncomparable({ match, metric, baseline }: Series): string | undefined {
  if (!baseline) return undefined
  if (baseline.metric.unit !== metric.unit) {
    return `its unit changed from ${baseline.metric.unit ?? 'none'} to ${metric.unit ?? 'none'}, which do not convert`
  }
  const [was, now] = sameWork(baseline.metric, metric) ? [baseline.item, match.current] : [baseline.metric, metric]
  return sameWork(was, now) ? undefined : `it did different work: ${quote(was.work)} before, ${quote(now.work)} now`
}

/**
 * The key of the environment, such as `cpu`, in which a timing's hardware differs from the baseline's. Undefined if
 * none differs, or if the noise was `learned` from a history that has seen this hardware.
 */
export function unfamiliarHardware(series: Series, learned: boolean): string | undefined {
  if (learned && series.match.hardwareSeen) return undefined
  const key = differingKey(series.match.environment, series.baseline?.environment)
  return key !== undefined && followsMachine(series) ? key : undefined
}

/**
 * For each leg on other hardware, the largest slowdown of one timing that the hardware could explain. It is the typical
 * slowdown, with a margin that grows as the machines differ. The typical slowdown is the lower median, so that of two
 * cases the one that slowed less sets it. A leg of one case gets no entry.
 */
export function hardwareAllowances(timings: Timing[]): Map<number, number> {
  const moved = timings.filter(({ series }) => unfamiliarHardware(series, false) !== undefined)
  const allowances = new Map<number, number>()
  for (const [leg, members] of groupBy(moved, ({ series }) => series.match.leg)) {
    const byCase = new Map(members.map(({ series, slowdown }) => [series.match, slowdown]))
    if (byCase.size < 2) continue
    const typical = [...byCase.values()].sort((a, b) => a - b)[(byCase.size - 1) >> 1]!
    allowances.set(leg, MOST_FOR_ONE_CASE * typical * Math.max(typical, 1 / typical))
  }
  return allowances
}
