// The one type of stored run, and how lists of them are merged and ordered. Every list is oldest first.
import { groupBy } from '../model/collections.ts'
import { caseKey, type Run } from '../model/run.ts'
import { momentOf } from '../model/time.ts'
import { type PackedLeg, type Packer, summaryOf, unpackLeg } from './packed.ts'
import { UNKNOWN_READING } from './read-with.ts'

/**
 * A timeline drops its oldest runs once it is past either limit. docs/internals/history-format.md states the same
 * figures.
 */
export const TIMELINE_LIMITS = { runs: 10_000, values: 3_000_000 }

/** What was measured on one commit at one time. */
export interface StoredRun extends Pick<Run, 'imported'> {
  /** The workflow run that measured it. Absent if it was imported without one. */
  id?: number
  attempt?: number
  commit: string
  time: string
  /** A run that was read in several ways has the legs of each reading. */
  legs: PackedLeg[]
}

/**
 * Stores a run that did not come from deltagate's artifacts, such as an imported run. It gets one joined leg for each
 * machine.
 */
export function storedRunOf(run: Run, packer: Packer): StoredRun {
  const { commit = '', time = '', imported, runner } = run
  const machines = groupBy(run.cases, ({ shard = '', variant }) => caseKey(shard, variant))
  const legs = Array.from(machines.values(), (cases) => {
    const { environment = run.environment } = cases[0]!
    const own = cases.map(({ environment: _environment, ...item }) => item)
    return packer.summarize({ name: '', run: { deltagate: 1, environment, runner, cases: own } }, UNKNOWN_READING)
  })
  return { commit, time, imported, legs }
}

/** Unpacks a stored run. Its legs must be joined legs, as `storedRunOf` and `Readings.joined` give. */
export function nativeRunOf({ commit, time, imported, legs }: StoredRun): Run {
  const { environment, runner } = legs[0]!
  const isOneMachine = legs.length === 1
  const cases = legs.flatMap((leg) => {
    const own = unpackLeg(leg).run.cases
    return isOneMachine ? own : own.map((item) => ({ ...item, environment: item.environment ?? leg.environment }))
  })
  return { deltagate: 1, commit, time, environment: isOneMachine ? environment : undefined, runner, imported, cases }
}

export function summarizedRun(run: StoredRun): StoredRun {
  return { ...run, legs: run.legs.map(summaryOf) }
}

/** Keeps the legs that pass `isKept`, and drops the runs that are left with none. */
export function filterLegs(runs: StoredRun[], isKept: (leg: PackedLeg, run: StoredRun) => boolean): StoredRun[] {
  return runs
    .map((run) => ({ ...run, legs: run.legs.filter((leg) => isKept(leg, run)) }))
    .filter(({ legs }) => legs.length > 0)
}

/**
 * Makes a function that finds a run's index in `runs`. Runs match by commit and id, or by commit and time if either
 * lacks an id.
 */
export function placesIn(runs: StoredRun[]): (run: StoredRun) => number | undefined {
  const byCommit = groupBy(runs.keys(), (place) => runs[place]!.commit)
  return ({ id, commit, time }) =>
    byCommit.get(commit)?.find((place) => {
      const known = runs[place]!
      return id === undefined || known.id === undefined ? known.time === time : known.id === id
    })
}

/**
 * Merges two lists, with each run once. Both lists keep their order. Where neither list orders two runs, the run that
 * started earlier goes first.
 */
export function mergedRuns(known: StoredRun[], added: StoredRun[]): StoredRun[] {
  const placeOf = placesIn(known)
  const updated = [...known]
  const before = new Map<number, StoredRun[]>()
  let next = 0
  for (const run of added) {
    const place = placeOf(run)
    if (place === undefined) {
      while (next < known.length && startedBefore(known[next]!, run)) next++
      if (!before.has(next)) before.set(next, [])
      before.get(next)!.push(run)
    } else {
      updated[place] = mergedRun(updated[place]!, run)
      next = Math.max(next, place + 1)
    }
  }
  return [...updated.flatMap((run, place) => [...(before.get(place) ?? []), run]), ...(before.get(known.length) ?? [])]
}

function startedBefore(a: StoredRun, b: StoredRun): boolean {
  if (a.id !== undefined && b.id !== undefined) return a.id < b.id
  const lead = momentOf(b.time) - momentOf(a.time)
  return lead === 0 || Number.isNaN(lead) ? a.id === undefined : lead > 0
}

/**
 * Merges two copies of one run. A later attempt's legs replace the earlier attempt's legs of the same name. Within one
 * attempt, each reading of a leg is taken from the copy with the most cases.
 */
export function mergedRun(known: StoredRun, added: StoredRun): StoredRun {
  if ((known.attempt ?? 1) !== (added.attempt ?? 1)) {
    const [later, earlier] = (known.attempt ?? 1) > (added.attempt ?? 1) ? [known, added] : [added, known]
    const kept = earlier.legs.filter((leg) => !later.legs.some(({ name }) => name === leg.name))
    return { ...later, legs: [...later.legs, ...kept] }
  }
  const copiesIn = ({ legs }: StoredRun): Map<string, PackedLeg[]> =>
    groupBy(legs, ({ name, readWith }) => caseKey(name, readWith))
  const size = (legs: PackedLeg[] = []): number => legs.reduce((sum, { shapes }) => sum + shapes.length, 0)
  const fullest = copiesIn(known)
  for (const [key, legs] of copiesIn(added)) {
    if (!fullest.has(key) || size(legs) > size(fullest.get(key))) fullest.set(key, legs)
  }
  return { ...added, ...known, legs: [...fullest.values()].flat() }
}

/**
 * Sorts the runs whose commits are on `line` into the order of those commits. `line` is newest first. Every other run
 * keeps its place.
 */
export function inCommitOrder(runs: StoredRun[], line: string[]): StoredRun[] {
  const depths = new Map(line.map((commit, depth) => [commit, depth]))
  const onLine = runs.filter(({ commit }) => depths.has(commit))
  onLine.sort((a, b) => depths.get(b.commit)! - depths.get(a.commit)!)
  let next = 0
  return runs.map((run) => (depths.has(run.commit) ? onLine[next++]! : run))
}

/** The newest runs that fit in a timeline. */
export function withinLimits(runs: StoredRun[]): StoredRun[] {
  let values = 0
  const tooOld = runs.findLastIndex(({ legs }, index) => {
    for (const { shapes, numbers } of legs) values += Math.max(shapes.length, numbers.length)
    return index < runs.length - 1 && (values > TIMELINE_LIMITS.values || runs.length - index > TIMELINE_LIMITS.runs)
  })
  return runs.slice(tooOld + 1)
}
