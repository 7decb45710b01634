// What only the baseline can tell about how to read the current run.
import { type Case, caseKey, type Metric, type Run } from '../model/run.ts'
import { quote } from '../model/validate.ts'
import { count } from '../words/numbers.ts'
import { WORK_ROUNDING } from './observations.ts'
import type { Reading } from './reading.ts'

/** Whether tests that look retried in the current run are different tests in the baseline. */
export function hasNamesakesOf(baseline: Run, { retried }: Reading): boolean {
  if (retried.length === 0) return false
  const seconds = new Set(retried.map((id) => `${id} #2`))
  return baseline.cases.some(({ id }) => seconds.has(id))
}

/** A case with no status counts as a pass, which is wrong if its record has lost the one that it had. */
export function describeLostStatuses(current: Run, baseline: Run): string[] {
  if (current.cases.some(({ status }) => status === 'pass')) return []
  const passed = new Set(baseline.cases.filter(({ status }) => status === 'pass').map(keyOf))
  const lost = current.cases.filter((item) => item.status === undefined && passed.has(keyOf(item)))
  if (lost.length === 0) return []
  return [
    `The status that the baseline has is blank or gone in ${count(lost.length, 'case')}, such as ${quote(lost[0]!.id)}. Check that the harness still writes it.`,
  ]
}

/** Where a benchmark declares other work than in the baseline, its throughput gates in place of its time. */
export function gateOnThroughput(current: Run, baseline: Run): Case[] {
  if (!current.cases.some(declaredWork)) return current.cases
  const before = new Map(baseline.cases.map((item) => [keyOf(item), declaredWork(item)]))
  return current.cases.map((item) => {
    const [was, now] = [before.get(keyOf(item)), declaredWork(item)]
    if (!was || !now || isSameAmount(was, now)) return item
    const [time, { gate: _, ...throughput }, ...others] = item.metrics as [Metric, Metric, ...Metric[]]
    return { ...item, metrics: [{ ...time, gate: false }, throughput, ...others] }
  })
}

function isSameAmount(a: number, b: number): boolean {
  return Number.isInteger(a) && Number.isInteger(b) ? a === b : Math.abs(a - b) <= WORK_ROUNDING * a
}

function declaredWork({ metrics = [] }: Case): number | undefined {
  const [time, throughput] = metrics
  const isDeclared = time?.name === 'time' && time.gate !== false && throughput?.name === 'throughput'
  return isDeclared && typeof time.work === 'number' ? time.work : undefined
}

function keyOf({ id, variant }: Case): string {
  return caseKey(id, variant)
}
