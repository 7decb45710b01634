// Another tool may have stored means where deltagate takes medians, so imported values can differ from measured values
// by a constant factor.
import { mean } from 'simple-statistics'
import { medianOf, quantileOf } from '../stats/series.ts'
import { measuredValuesOf, type RunValues, type Series } from './alignment.ts'
import { followsMachine, valueOf } from './values.ts'

/**
 * Where the import ends, this many runs on each side give the level. The last `RANGE_RUNS` imported runs give the
 * range.
 */
const LEVEL_RUNS = 10
const RANGE_RUNS = 30

/**
 * Scales a series' imported values to the level of deltagate's own values, in place. An imported baseline is scaled
 * too.
 */
export function levelImported(series: Series, history: RunValues[]): void {
  const { index, baseline } = series
  const imported = history.filter((run) => run.imported)
  const measured = measuredValuesOf(
    series,
    history.filter((run) => !run.imported),
  ).slice(0, LEVEL_RUNS)
  const areMeans = imported.at(-1)!.imported === 'means' && followsMachine(series)
  const factor =
    measured.length > 0
      ? stepBetween(measuredValuesOf(series, imported), measured)
      : areMeans
        ? medianOverMean(series)
        : 1
  if (!(factor > 0 && factor < Infinity) || factor === 1) return
  for (const { values } of imported) values[index]! *= factor
  if (!baseline || measured.length > 0) return
  baseline.value *= factor
  baseline.metric = { ...baseline.metric, samples: [baseline.value] }
}

/**
 * The factor from the imported values to deltagate's own. It is 1 unless deltagate's values all lie so far to one side
 * that chance would put them there only once in thirty times (a sign test).
 */
function stepBetween(importedValues: number[], measured: number[]): number {
  const share = Math.min(1 / 2, RANGE_RUNS ** (-1 / measured.length))
  const [low, high] = [share, 1 - share].map((each) => quantileOf(importedValues.slice(-RANGE_RUNS), each))
  const isStep = measured.every((value) => value < low!) || measured.every((value) => value > high!)
  return isStep ? medianOf(measured) / medianOf(importedValues.slice(-LEVEL_RUNS)) : 1
}

/**
 * The factor to use when the history has no run of deltagate's own: the current run's median over its mean. That
 * amounts to comparing means with means.
 */
function medianOverMean({ metric }: Series): number {
  return valueOf(metric) / (metric.mean ?? mean(metric.samples))
}
