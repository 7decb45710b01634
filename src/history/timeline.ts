// The runs of one branch in order, and which of them are worth keeping.
import { caseKey, type Leg, type Run } from '../model/run.ts'
import { filterCases, type PackedLeg, type Shape, unpackLeg } from './packed.ts'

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

type CaseName = Pick<Shape, 'id' | 'variant'>

/** Cases, each by its id within a variant. So a case that moves between shards is still the same one. */
export class CaseSet {
  readonly #byVariant = new Map<string, Set<string>>()
  readonly #window: Window | undefined

  /** Without a window, each leg is a variant. */
  constructor(window?: Window) {
    this.#window = window
  }

  get size(): number {
    return [...this.#byVariant.values()].reduce((total, { size }) => total + size, 0)
  }

  has(leg: string, { id, variant }: CaseName): boolean {
    return this.#keysOf(leg).has(caseKey(id, variant))
  }

  add(leg: string, cases: readonly CaseName[]): void {
    const keys = this.#keysOf(leg)
    for (const { id, variant } of cases) keys.add(caseKey(id, variant))
  }

  delete(leg: string, cases: readonly CaseName[]): void {
    const keys = this.#keysOf(leg)
    for (const { id, variant } of cases) keys.delete(caseKey(id, variant))
  }

  #keysOf(leg: string): Set<string> {
    const variant = this.#window?.variantOf(leg) ?? leg
    if (!this.#byVariant.has(variant)) this.#byVariant.set(variant, new Set())
    return this.#byVariant.get(variant)!
  }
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
   * Keeps the runs in the window whole. Of older runs it keeps the cases that no newer run has, which can still stand
   * in as those cases' baseline: all of them, or those that are `wanted`.
   */
  trim(window: Window, wanted?: CaseSet): Timeline<R> {
    const runsKept = new Map<string, number>()
    const seen = new CaseSet(window)
    const trimLeg = (leg: PackedLeg): PackedLeg => {
      const isInWindow = (runsKept.get(window.variantOf(leg.name)) ?? 0) < window.size
      const standsIn = (shape: Shape): boolean => !seen.has(leg.name, shape) && (!wanted || wanted.has(leg.name, shape))
      const kept = isInWindow ? leg : filterCases(leg, standsIn)
      seen.add(leg.name, kept.shapes)
      return kept
    }

    const runs: R[] = []
    for (const run of this.runs) {
      const legs = run.legs.map(trimLeg).filter(({ shapes }) => shapes.length > 0)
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
