// The runs of one branch in order, and which of them are worth keeping.
import { isTime } from '../compare/values.ts'
import { caseKey, type Leg, type Run } from '../model/run.ts'
import {
  filterCases,
  mapCases,
  type MetricShape,
  type Numbers,
  type PackedLeg,
  type Shape,
  unpackLeg,
  unpackMetric,
} from './packed.ts'

/** The most runs that are learned from, and that a case which no longer runs is remembered for. */
export const MOST_RUNS = 300

/** What was measured on one commit at one time, wherever that was. */
export interface TimelineRun {
  commit: string
  time: string
  legs: PackedLeg[]
}

/** How far back runs are kept whole. Each variant is counted by itself, since not every run has every variant. */
export class Window {
  /** Runs of each variant. */
  readonly size: number
  readonly #shards: boolean

  /** With `shards` the legs are parts of one variant. Otherwise each leg is a variant. */
  constructor(size: number, shards: boolean) {
    this.size = size
    this.#shards = shards
  }

  variantOf(leg: string): string {
    return this.#shards ? '' : leg
  }
}

/**
 * Which cases some legs have, and which metrics of each they measured. A case is known by its id within a variant, so
 * one that moves between shards is still the same one.
 */
export class Coverage {
  /** By variant and case, the names of the measured metrics. */
  readonly #measured = new Map<string, Map<string, string[]>>()
  readonly #window: Window | undefined

  /** Without a window, each leg is a variant. */
  constructor(window?: Window, legs: readonly PackedLeg[] = []) {
    this.#window = window
    for (const leg of legs) this.add(leg)
  }

  hasCase(leg: string, { id, variant }: Shape): boolean {
    return this.#casesOf(leg).has(caseKey(id, variant))
  }

  /** Whether it lacks the case, or a value for a metric that these numbers measure. */
  lacks(leg: string, shape: Shape, numbers: Numbers[]): boolean {
    const known = this.#casesOf(leg).get(caseKey(shape.id, shape.variant))
    return !known || newlyMeasured(shape, numbers, known).length > 0
  }

  add(leg: PackedLeg): void {
    const cases = this.#casesOf(leg.name)
    mapCases(leg, (shape, numbers) => {
      const key = caseKey(shape.id, shape.variant)
      const known = cases.get(key)
      const added = newlyMeasured(shape, numbers, known ?? [])
      if (!known || added.length > 0) cases.set(key, added.concat(known ?? []))
    })
  }

  #casesOf(leg: string): Map<string, string[]> {
    const variant = this.#window?.variantOf(leg) ?? leg
    if (!this.#measured.has(variant)) this.#measured.set(variant, new Map())
    return this.#measured.get(variant)!
  }
}

function newlyMeasured({ status, metrics = [] }: Shape, numbers: Numbers[], known: string[]): string[] {
  if (status === 'fail' || status === 'skip') return []
  const isNew = (metric: MetricShape, i: number): boolean =>
    !known.includes(metric.name) && hasValue(metric, numbers[i]!)
  return metrics.filter(isNew).map(({ name }) => name)
}

/** A time of zero or less is no measurement. */
function hasValue(shape: MetricShape, numbers: Numbers): boolean {
  const metric = unpackMetric(shape, numbers)
  return metric.samples.length > 0 && (metric.samples.every((sample) => sample > 0) || !isTime(metric))
}

/**
 * Runs, newest first. They stay packed until they are read, and a timeline made from another shares its legs. A run
 * may say more than a `TimelineRun` does, such as which workflow run measured it: that is kept, and never looked at.
 */
export class Timeline<R extends TimelineRun = TimelineRun> {
  readonly runs: readonly R[]

  constructor(runs: readonly R[] = []) {
    this.runs = runs
  }

  withNewest(run: R): Timeline<R> {
    return new Timeline([run, ...this.runs])
  }

  /** Leaves out legs, and the runs that then have none. */
  filterLegs(isKept: (leg: PackedLeg, run: R) => boolean): Timeline<R> {
    const runs = this.runs.map((run) => ({ ...run, legs: run.legs.filter((leg) => isKept(leg, run)) }))
    return new Timeline(runs.filter(({ legs }) => legs.length > 0))
  }

  /**
   * Keeps the runs in the window whole. Of older runs it keeps the cases with something that no newer run measured,
   * which can still stand in as a baseline: all of them, or those that are `wanted`.
   */
  trim(window: Window, wanted?: Coverage): Timeline<R> {
    const runsKept = new Map<string, number>()
    const newer = new Coverage(window)
    const trimLeg = (leg: PackedLeg): PackedLeg => {
      const isInWindow = (runsKept.get(window.variantOf(leg.name)) ?? 0) < window.size
      const standsIn = (shape: Shape, numbers: Numbers[]): boolean =>
        newer.lacks(leg.name, shape, numbers) && (!wanted || wanted.hasCase(leg.name, shape))
      return isInWindow ? leg : filterCases(leg, standsIn)
    }

    const runs: R[] = []
    for (const run of this.runs) {
      const legs = run.legs.map(trimLeg).filter(({ shapes }) => shapes.length > 0)
      for (const leg of legs) newer.add(leg)
      for (const variant of new Set(legs.map(({ name }) => window.variantOf(name)))) {
        runsKept.set(variant, (runsKept.get(variant) ?? 0) + 1)
      }
      if (legs.length > 0) runs.push({ ...run, legs })
    }
    return new Timeline(runs.slice(0, MOST_RUNS))
  }

  /**
   * The runs as a comparison takes them: the newest as the baseline, and the others oldest first. Those are unpacked
   * one at a time, and can be read once. `join` makes one run of a run's legs.
   */
  unpack(join: (legs: Leg[]) => Run): { baseline: Run | undefined; history: Iterable<Run> } {
    const [newest, ...older] = this.runs
    const unpackRun = ({ commit, time, legs }: R): Run => ({ ...join(legs.map(unpackLeg)), commit, time })
    function* history(): Generator<Run> {
      for (const run of older.toReversed()) yield unpackRun(run)
    }
    return { baseline: newest && unpackRun(newest), history: history() }
  }
}
