// Corrections to the reading of the current run that need the baseline as evidence.
import { type Case, keyOfCase, type Metric, type Run } from '../model/run.ts'
import { quote } from '../model/validate.ts'
import { count, FLAG_UNIT } from '../words/numbers.ts'
import type { Reading } from './reading.ts'

/** Whether tests that were taken for retries in the current run are, in the baseline, different tests of one name. */
export function hasNamesakesOf(baseline: Run, { retried }: Reading): boolean {
  if (retried.length === 0) return false
  const seconds = new Set(retried.map((id) => `${id} #2`))
  return baseline.cases.some(({ id }) => seconds.has(id))
}

/**
 * Marks the run incomplete if no case has the status `pass`, and cases that passed in the baseline have no status. A
 * case with no status counts as a pass, so a harness that stopped writing statuses would otherwise go unnoticed.
 */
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

/**
 * Drops the samples that the current run inherited from the baseline. A log that each run appends to starts with the
 * baseline's samples, which would outvote the new ones. If every metric of every case starts with the baseline's
 * samples, the metrics that have grown keep only their new samples: after `[10, 11]`, `[10, 11, 15]` becomes `[15]`.
 */
export function withoutInheritedSamples(reading: Reading, baseline: Run): Reading {
  const { run } = reading
  if (!run.cases.some(({ metrics }) => metrics?.some(({ samples }) => samples.length > 1))) return reading
  const olds = new Map(baseline.cases.map((item) => [keyOfCase(item), item]))
  const inheritedBy = (item: Case, { name }: Metric): number[] =>
    olds.get(keyOfCase(item))?.metrics?.find((metric) => metric.name === name)?.samples ?? []
  let hasGrown = false
  for (const item of run.cases) {
    for (const metric of item.metrics ?? []) {
      const inherited = metric.unit === FLAG_UNIT ? [] : inheritedBy(item, metric)
      if (inherited.some((sample, index) => sample !== metric.samples[index])) return reading
      hasGrown ||= inherited.length > 0 && inherited.length < metric.samples.length
    }
  }
  if (!hasGrown) return reading
  const withNewSamples = (item: Case): Case => {
    const metrics = item.metrics?.map((metric) => {
      const added = metric.samples.slice(inheritedBy(item, metric).length)
      return added.length > 0 ? { ...metric, samples: added } : metric
    })
    return metrics ? { ...item, metrics } : item
  }
  const note = "The results start with the baseline's, as a growing log does. Only what was added is compared."
  return { ...reading, run: { ...run, cases: run.cases.map(withNewSamples) }, notes: [...reading.notes, note] }
}
