import { mean, median } from 'simple-statistics'
import { changePercent } from '../../compare/values.ts'
import { type Row, rowKey } from '../../model/report.ts'
import type { Alarm, LastingChange, MetricHistory } from './result.ts'
import type { GatingTrack } from './tracks.ts'

/** What a metric can detect is taken from this many of its latest replays, which had the most history. */
const LATEST_REPLAYS = 5

export function metricHistoriesOf(tracks: GatingTrack[], falseAlarms: Alarm[]): MetricHistory[] {
  const alarms = new Map<string, number>()
  for (const alarm of falseAlarms) alarms.set(rowKey(alarm), (alarms.get(rowKey(alarm)) ?? 0) + 1)
  return tracks
    .map(({ latest, numbers, steps, detectable }) => ({
      ...describe(latest),
      noisePercent: noisePercentOf(numbers, steps),
      detectablePercent: detectable.length > 0 ? median(detectable.slice(-LATEST_REPLAYS)) : undefined,
      falseAlarms: alarms.get(rowKey(latest)) ?? 0,
      values: numbers.map((value) => (Number.isNaN(value) ? null : value)),
    }))
    .sort((a, b) => b.noisePercent - a.noisePercent)
}

export function lastingChangesOf(tracks: GatingTrack[]): LastingChange[] {
  return tracks
    .flatMap(({ latest, steps }) =>
      steps.flatMap(({ index, before, after }) => {
        const percent = changePercent(before, after)
        if (percent === undefined) return []
        return { ...describe(latest), run: index, baseline: before, current: after, changePercent: percent }
      }),
    )
    .sort((a, b) => a.run - b.run || Math.abs(b.changePercent) - Math.abs(a.changePercent))
}

function describe({
  case: id,
  variant,
  metric,
  unit,
  better,
}: Row): Pick<Row, 'case' | 'variant' | 'metric' | 'unit' | 'better'> {
  return { case: id, variant, metric, unit, better }
}

/** The mean change between neighbouring runs, leaving out the lasting ones. */
function noisePercentOf(numbers: number[], steps: GatingTrack['steps']): number {
  const stepRuns = new Set(steps.map(({ index }) => index))
  const measured = numbers.map((value, run) => ({ value, run })).filter(({ value }) => !Number.isNaN(value))
  const changes = measured.slice(1).flatMap(({ value, run }, i) => {
    const before = measured[i]!.value
    if (stepRuns.has(run)) return []
    return value === before ? 0 : Math.abs(value - before) / mean([Math.abs(value), Math.abs(before)])
  })
  return changes.length > 0 ? mean(changes) * 100 : 0
}
