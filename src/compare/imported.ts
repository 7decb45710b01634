// Another tool may have stored means where we take medians, so imported values can sit a constant factor from ours.
import { mean } from 'simple-statistics'
import { medianOf, quantileOf } from '../stats/series.ts'
import { measuredValuesOf, type RunValues, type Series } from './alignment.ts'
import { followsMachine, valueOf } from './values.ts'

/** The runs on each side of the import's end that give its level, and that give its range. */
const LEVEL_RUNS = 10
const RANGE_RUNS = 30

/** Brings a series' imported values, and its baseline if that is one of them, to the level of our own. */
export function levelImported(series: Series, history: RunValues[]): void {
  const { index, baseline } = series
  const imported = history.filter((run) => run.imported)
  const ours = measuredValuesOf(
    series,
    history.filter((run) => !run.imported),
  ).slice(0, LEVEL_RUNS)
  const areMeans = imported.at(-1)!.imported === 'means' && followsMachine(series)
  const factor =
    ours.length > 0 ? stepBetween(measuredValuesOf(series, imported), ours) : areMeans ? medianOverMean(series) : 1
  if (!(factor > 0 && factor < Infinity) || factor === 1) return
  for (const { values } of imported) values[index]! *= factor
  if (!baseline || ours.length > 0) return
  baseline.value *= factor
  baseline.metric = { ...baseline.metric, samples: [baseline.value] }
}

/** 1 unless ours all lie so far to one side that chance would put them there once in thirty times (a sign test). */
function stepBetween(theirs: number[], ours: number[]): number {
  const share = Math.min(1 / 2, RANGE_RUNS ** (-1 / ours.length))
  const [low, high] = [share, 1 - share].map((each) => quantileOf(theirs.slice(-RANGE_RUNS), each))
  const isStep = ours.every((value) => value < low!) || ours.every((value) => value > high!)
  return isStep ? medianOf(ours) / medianOf(theirs.slice(-LEVEL_RUNS)) : 1
}

/** With no run of ours to go by, the current run's own skew makes it a comparison of means with means. */
function medianOverMean({ metric }: Series): number {
  return valueOf(metric) / (metric.mean ?? mean(metric.samples))
}
