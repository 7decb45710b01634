import { median } from 'simple-statistics'
import { type Row, WHOLE_SUITE } from '../../model/report.ts'
import { isTiming } from '../../model/units.ts'
import type { Alarm } from './result.ts'
import type { GatingTrack, Tracks } from './tracks.ts'

/** How many later runs hindsight looks at. */
const RUNS_AHEAD = 3

export function alarmOf(row: Row, run: number, tracks: Tracks, gating: GatingTrack[]): Alarm {
  const { case: id, variant, metric, changePercent, evidence, reason } = row
  const lasted = id === WHOLE_SUITE ? suiteStayedSlow(variant, run, gating) : stayed(row, run, tracks)
  return { case: id, variant, metric, changePercent, evidence, reason, lasted }
}

/** Whether the next runs are mostly nearer to the regressed value than to its baseline. */
function stayed(row: Row, run: number, tracks: Tracks): boolean | undefined {
  const values = tracks.get(row)?.values ?? []
  const later = values
    .slice(run + 1)
    .filter((value) => value !== undefined)
    .slice(0, RUNS_AHEAD)
  if (later.length === 0) return undefined
  const { baseline, current, limit } = row
  const like = (value: Row['current']): boolean => {
    if (typeof value !== 'number' || typeof current !== 'number') return value === current
    const line = typeof baseline === 'number' ? (baseline + current) / 2 : (limit ?? current)
    return value > line === current > line
  }
  return later.filter(like).length * 2 > later.length
}

function suiteStayedSlow(variant: string | undefined, run: number, gating: GatingTrack[]): boolean | undefined {
  const shares = gating
    .filter(({ latest }) => latest.variant === variant && (!latest.unit || isTiming(latest.unit)))
    .flatMap(({ numbers }) => {
      const [before, now] = [numbers[run - 1]!, numbers[run]!]
      const later = numbers.slice(run + 1, run + 1 + RUNS_AHEAD).filter(Number.isFinite)
      return later.length > 0 ? [(median(later) - before) / (now - before)] : []
    })
    .filter(Number.isFinite)
  return shares.length > 0 ? median(shares) > 0.5 : undefined
}
