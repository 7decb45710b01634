// Which of a branch's runs a comparison needs, and so what the recent part of a history keeps.
import { isTime } from '../compare/values.ts'
import { caseKey } from '../model/run.ts'
import {
  filterCases,
  mapCases,
  type MetricShape,
  type Numbers,
  type PackedLeg,
  type Shape,
  unpackMetric,
  withoutSamples,
} from './packed.ts'
import type { ReadWith } from './read-with.ts'
import type { StoredRun } from './runs.ts'

/** The default of the `history` input, and the fewest runs that the recent part keeps. */
export const USUAL_WINDOW = 30
/**
 * The largest value of the `history` input. It is also the most runs for which a case that no longer runs is
 * remembered.
 */
export const LARGEST_WINDOW = 300

/** How many of the latest runs are kept whole. Each variant is counted by itself, since not every run has every variant. */
export interface Window {
  /** The number of runs of each variant. */
  size: number
  /** Whether the legs are shards of one variant. Otherwise each leg is a variant. */
  shards: boolean
}

/** The variant that a leg belongs to: its own name, or '' for every shard. */
export function variantOf(leg: string, { shards }: Pick<Window, 'shards'>): string {
  return shards ? '' : leg
}

/**
 * The cases that a set of legs has, and the metrics that were measured for each case. A case is known by its id within
 * a variant, so a case that moves between shards is still the same case.
 */
export class Coverage {
  /** By variant and case, the names of the measured metrics. */
  readonly #measured = new Map<string, Map<string, string[]>>()
  readonly #matrix: Pick<Window, 'shards'>

  constructor(matrix = { shards: false }, legs: readonly PackedLeg[] = []) {
    this.#matrix = matrix
    for (const leg of legs) this.add(leg)
  }

  hasCase(leg: string, { id, variant }: Shape): boolean {
    return this.#casesOf(leg).has(caseKey(id, variant))
  }

  /** Whether the coverage lacks the case, or lacks a metric that has a value in `numbers`. */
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
    const variant = variantOf(leg, this.#matrix)
    if (!this.#measured.has(variant)) this.#measured.set(variant, new Map())
    return this.#measured.get(variant)!
  }
}

function newlyMeasured({ status, metrics = [] }: Shape, numbers: Numbers[], known: string[]): string[] {
  if (status === 'fail' || status === 'skip') return []
  const isNew = (metric: MetricShape, i: number): boolean =>
    !known.includes(metric.name) && isMeasurement(metric, numbers[i]!)
  return metrics.filter(isNew).map(({ name }) => name)
}

/** A time of zero or less is no measurement. */
function isMeasurement(shape: MetricShape, numbers: Numbers): boolean {
  const metric = unpackMetric(shape, numbers)
  return metric.samples.length > 0 && (metric.samples.every((sample) => sample > 0) || !isTime(metric))
}

/**
 * Keeps the runs in the window whole. Of an older run it keeps only the cases with something that no newer run
 * measured, since those can still stand in as a baseline. If `wanted` is given, such a case must also be in it.
 */
export function trimmedToWindow(runs: StoredRun[], window: Window, wanted?: Coverage): StoredRun[] {
  const runsKept = new Map<string, number>()
  const newer = new Coverage(window)
  const trimLeg = (leg: PackedLeg): PackedLeg => {
    const isInWindow = (runsKept.get(variantOf(leg.name, window)) ?? 0) < window.size
    const standsIn = (shape: Shape, numbers: Numbers[]): boolean =>
      newer.lacks(leg.name, shape, numbers) && (!wanted || wanted.hasCase(leg.name, shape))
    return isInWindow ? leg : filterCases(leg, standsIn)
  }

  const kept: StoredRun[] = []
  for (const run of runs.toReversed()) {
    const legs = run.legs.map(trimLeg).filter(({ shapes }) => shapes.length > 0)
    for (const leg of legs) newer.add(leg)
    for (const variant of new Set(legs.map(({ name }) => variantOf(name, window)))) {
      runsKept.set(variant, (runsKept.get(variant) ?? 0) + 1)
    }
    if (legs.length > 0) kept.push({ ...run, legs })
  }
  return kept.slice(0, LARGEST_WINDOW).reverse()
}

/**
 * Drops the samples of all but each metric's newest measurement in each reading, since only the newest can be a
 * baseline. Older measurements keep one value.
 */
export function withoutOldSamples(runs: StoredRun[]): StoredRun[] {
  const newerByReading = new Map<ReadWith, Coverage>()
  const thinLeg = (leg: PackedLeg): PackedLeg => {
    const newer =
      newerByReading.get(leg.readWith) ?? newerByReading.set(leg.readWith, new Coverage()).get(leg.readWith)!
    const numbers = mapCases(leg, (shape, all) =>
      newer.lacks(leg.name, shape, all) ? all : all.map((each, i) => withoutSamples(shape.metrics![i]!, each)),
    )
    newer.add(leg)
    return { ...leg, numbers: numbers.flat() }
  }
  return runs
    .toReversed()
    .map((run) => ({ ...run, legs: run.legs.map(thinLeg) }))
    .reverse()
}
