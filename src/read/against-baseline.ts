// What only the baseline can tell about how to read the current run.
import { keyOfCase, type Run } from '../model/run.ts'
import { quote } from '../model/validate.ts'
import { count } from '../words/numbers.ts'
import type { Reading } from './reading.ts'

/** Whether tests that look retried in the current run are different tests in the baseline. */
export function hasNamesakesOf(baseline: Run, { retried }: Reading): boolean {
  if (retried.length === 0) return false
  const seconds = new Set(retried.map((id) => `${id} #2`))
  return baseline.cases.some(({ id }) => seconds.has(id))
}

/** A case with no status counts as a pass, which is wrong if its record has lost the one that it had. */
export function withLostStatuses(reading: Reading, baseline: Run): Reading {
  const { run, warnings } = reading
  if (run.cases.some(({ status }) => status === 'pass')) return reading
  const passed = new Set(baseline.cases.filter(({ status }) => status === 'pass').map(keyOfCase))
  const lost = run.cases.filter((item) => item.status === undefined && passed.has(keyOfCase(item)))
  if (lost.length === 0) return reading
  const where = `${count(lost.length, 'case')}, such as ${quote(lost[0]!.id)}`
  const gap = `The status that the baseline has is blank or gone in ${where}. Check that the harness still writes it.`
  return { ...reading, run: { ...run, incomplete: [...(run.incomplete ?? []), gap] }, warnings: [...warnings, gap] }
}
