// A pattern that matches no file gives a size of zero. So a size of zero is no measurement, and no improvement.
import { type Case, keyOfCase, type Metric, type Run } from '../model/run.ts'
import { isFileSize, metricOf, valueOf } from './values.ts'

/**
 * The sizes of the current run that are zero and count as unmeasured. A file that is empty in the baseline too may
 * really be empty, so its size counts as measured, provided that the run has some other size above zero.
 */
export function emptySizesOf(current: Run, baseline: Run | undefined): Set<Metric> {
  const empty: [Case, Metric][] = []
  for (const item of current.cases) {
    for (const metric of item.metrics ?? []) if (isZero(metric) && isFileSize(metric, item)) empty.push([item, metric])
  }
  const hasSize = (item: Case): boolean =>
    item.metrics?.some((each) => isFileSize(each, item) && valueOf(each) > 0) ?? false
  const trusted = empty.length > 0 && baseline && current.cases.some(hasSize) ? baseline.cases : []
  const before = new Map(trusted.map((item) => [keyOfCase(item), item]))
  const wasEmpty = (item: Case, { name }: Metric): boolean => isZero(metricOf(before.get(keyOfCase(item)), name))
  return new Set(empty.filter(([item, metric]) => !wasEmpty(item, metric)).map(([, metric]) => metric))
}

function isZero(metric: Metric | undefined): boolean {
  return metric !== undefined && metric.samples.includes(0) && valueOf(metric) === 0
}
