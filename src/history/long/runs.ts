// The runs of a long timeline, oldest first. Each keeps one value for every metric, its statuses and its machine.
import { valueOf } from '../../compare/values.ts'
import { groupBy } from '../../model/collections.ts'
import { type Case, caseKey, type Run } from '../../model/run.ts'
import { momentOf } from '../../model/time.ts'
import { type PackedLeg, type Packer, unpackLeg } from '../packed.ts'
import type { TimelineRun } from '../timeline.ts'
import { Translation } from '../translation.ts'

/** Past either, the oldest runs go. docs/history-format.md states the same figures. */
export const TIMELINE_LIMITS = { runs: 10_000, values: 3_000_000 }
/** More would only store the error of floating point. */
const DIGITS = 9

/** Its legs are the machines that measured it. A leg is named by its shard, and its cases name their variant. */
export interface StoredRun extends TimelineRun, Pick<Run, 'imported'> {
  /** The workflow run that measured it. Absent if it was imported without one. */
  id?: number
  attempt?: number
}

export function storedRunOf(run: Run, about: Omit<StoredRun, 'legs'>, packer: Packer): StoredRun {
  const machines = groupBy(run.cases, ({ shard = '', variant }) => caseKey(shard, variant))
  const legs = Array.from(machines.values(), (cases) => {
    const { shard: name = '', environment = run.environment } = cases[0]!
    return packer.pack({ name, run: { deltagate: 1, environment, runner: run.runner, cases: cases.map(summaryOf) } })
  })
  return { ...about, imported: run.imported, legs }
}

function summaryOf({ id, variant, status, work, metrics }: Case): Case {
  const summaries = metrics?.map((metric) => {
    const value = metric.samples.length > 0 ? valueOf(metric) : NaN
    const rounded = Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS))
    const { name, unit, better, area, tolerance, exact, gate } = metric
    // Work that is worked out from rounded figures differs in every run.
    const exactWork = typeof metric.work === 'number' && !Number.isInteger(metric.work) ? undefined : metric.work
    const samples = Number.isFinite(rounded) ? [rounded] : []
    return { name, samples, unit, better, area, tolerance, work: exactWork, exact, gate }
  })
  return { id, variant, status, work, metrics: summaries }
}

export function nativeRunOf({ commit, time, imported, legs }: StoredRun): Run {
  const { environment, runner } = legs[0]!
  const isOneMachine = legs.length === 1 && legs[0]!.name === ''
  const cases = legs.flatMap((leg) => {
    const own = unpackLeg(leg).run.cases
    return isOneMachine
      ? own
      : own.map((item) => ({ ...item, shard: leg.name || undefined, environment: leg.environment }))
  })
  return { deltagate: 1, commit, time, environment: isOneMachine ? environment : undefined, runner, imported, cases }
}

/**
 * Each run of either list once, in its latest attempt. Workflow runs go in the order of their ids, which is that of
 * their pushes however they raced, and any others go before them, by time.
 */
export function mergedRuns(known: readonly StoredRun[], added: readonly StoredRun[]): StoredRun[] {
  const runs = [...known]
  const keysOf = ({ id, commit, time }: StoredRun): string[] => [`${commit} ${time}`, `${commit} ${id ?? time}`]
  const places = new Map(known.flatMap((run, place) => keysOf(run).map((key) => [key, place])))
  for (const run of added) {
    const [byTime, byId] = keysOf(run).map((key) => places.get(key))
    // Two workflow runs of one commit can start in the same second.
    const place = byId ?? (byTime !== undefined && runs[byTime]!.id === undefined ? byTime : undefined)
    if (place === undefined) runs.push(run)
    else if (place === byId && (run.attempt ?? 0) > (runs[place]!.attempt ?? 0)) runs[place] = run
  }
  const unnumbered = runs.filter(({ id }) => id === undefined)
  return [
    ...unnumbered.sort((a, b) => momentOf(a.time) - momentOf(b.time)),
    ...runs.filter(({ id }) => id !== undefined).sort((a, b) => a.id! - b.id!),
  ]
}

/** The newest runs that fit. */
export function withinLimits(runs: StoredRun[]): StoredRun[] {
  let values = 0
  const tooOld = runs.findLastIndex(({ legs }, index) => {
    for (const { shapes, numbers } of legs) values += Math.max(shapes.length, numbers.length)
    return index < runs.length - 1 && (values > TIMELINE_LIMITS.values || runs.length - index > TIMELINE_LIMITS.runs)
  })
  return runs.slice(tooOld + 1)
}

/** Follows a change in how results are read, which one run shows: as it was stored, and as it is read now. */
export function translated(runs: StoredRun[], stored: StoredRun, now: StoredRun): StoredRun[] {
  const text = ({ legs }: StoredRun): string => JSON.stringify(legs.map(({ shapes, numbers }) => [shapes, numbers]))
  if (text(stored) === text(now)) return runs
  const translation = new Translation(stored.legs, now.legs)
  // Runs share their shapes, and must go on doing so to fit in memory.
  const converted = new Map<PackedLeg['shapes'], PackedLeg['shapes']>()
  const follow = (leg: PackedLeg): PackedLeg => {
    const result = translation.apply(leg, true)
    if (!converted.has(leg.shapes)) converted.set(leg.shapes, result.shapes)
    return { ...result, shapes: converted.get(leg.shapes)! }
  }
  return runs.map((run) => ({ ...run, legs: run.legs.map(follow) }))
}
