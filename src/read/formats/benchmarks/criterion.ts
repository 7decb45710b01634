// What criterion's three formats share: a benchmark may declare how many bytes or elements one iteration handles.
import type { Metric } from '../../../model/run.ts'
import { parseUnit } from '../../../model/units.ts'
import { metric } from '../cases.ts'

/** The time with the declared amount as its work, and the throughput that follows from the two. */
export function withThroughput(time: Metric, amount: number | undefined, thing = ''): Metric[] {
  const { base, factor } = parseUnit(time.unit ?? '')
  if (!amount || base !== 's') return [time]
  const rates = time.samples.map((sample) => amount / (sample * factor))
  return [{ ...time, work: amount }, metric('throughput', rates, { unit: `${thing.toLowerCase()}/s`, gate: false })]
}

/**
 * As `withThroughput`, for console output. That prints the throughput and not the amount, so the amount is worked out
 * from the rate and the time, which have five digits each.
 */
export function withPrintedThroughput(time: Metric, rate: number, unit: string): Metric[] {
  const [timeUnit, rateUnit] = [parseUnit(time.unit ?? ''), parseUnit(unit)]
  const duration = time.samples[0]!
  const throughput = metric('throughput', rate, { unit, gate: false, spread: (rate * time.spread!) / duration })
  const amount = Number((duration * timeUnit.factor * rate * rateUnit.factor).toPrecision(5))
  if (timeUnit.base !== 's' || !rateUnit.base.endsWith('/s') || !(amount > 0)) return [time, throughput]
  // The amount is approximate, and `sameWork` compares whole numbers exactly, so the amount must not be whole.
  return [{ ...time, work: Number.isInteger(amount) ? amount + 0.0001 : amount }, throughput]
}
