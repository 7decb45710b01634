// Collects the runs of a paired measurement by case, and pools each side's runs into one that can be compared.
import { groupBy } from '../model/collections.ts'
import type { Row } from '../model/report.ts'
import { type Case, keyOfCase, listOf, type Metric, type Run, type Status } from '../model/run.ts'
import { areaOf } from '../words/metric-names.ts'
import { fails, followsMachine, metricOf, valueOf, varies } from './values.ts'

/** Timings repeat by chance only if they are coarse: together they must have fewer digits than this, after their first two. */
const TELLING_DIGITS = 3

export const SIDES = ['baseline', 'current'] as const
export type Side = (typeof SIDES)[number]

/**
 * How the sides were run. `alone` is a run outside the rounds, and `look` is a very short one, which proves no
 * slowdown. A round is in `turns` on all cores, in turns `pinned` to one core, or `together` on one core.
 */
export const KINDS = ['alone', 'look', 'turns', 'pinned', 'together'] as const
export type Kind = (typeof KINDS)[number]

/** Why a case's rounds cannot earn a tick. docs/verdicts.md explains each. */
export const CAVEATS = ['shared-core', 'other-benchmark', 'not-reached'] as const
export type Caveat = (typeof CAVEATS)[number]

export interface Conditions {
  kind: Kind
  /** The time that each case was given, where we chose it. */
  ms?: number
}

/** One run of each side, or of one. It may hold any part of the suite. */
export interface Measurement extends Conditions, Partial<Record<Side, Run>> {
  /** The whole suite ran, so a test that is listed only when it fails has passed if it is absent. */
  isWhole?: boolean
  /** By id, of any cases so far. */
  caveats?: Record<string, Caveat>
}

/** One case in one measurement. */
export interface Entry extends Conditions, Partial<Record<Side, Case>> {
  /** A side printed the very timings of all its earlier runs, as a task runner does from its cache. */
  isRepeat?: boolean
}

export interface CaseRounds {
  entries: Entry[]
  /** How often each side ran the whole suite to its end. */
  wholeRuns: Record<Side, number>
  /** The most rounds that it could have had. */
  mostRounds: number
  caveat?: Caveat
  /** What profiles say of its slowdown. */
  profiled?: Pick<Row, 'causes' | 'profile'>
}

export function isRound({ kind }: Conditions): boolean {
  return kind !== 'alone' && kind !== 'look'
}

/** The measurements of one machine. Ids are the current side's: rename the baseline's first. */
export class Rounds {
  /** By the key of each case. */
  readonly cases = new Map<string, CaseRounds>()
  readonly mostRounds: number
  readonly #wholeRuns = { baseline: 0, current: 0 }
  readonly #facts: Partial<Record<Side, Run>> = {}

  constructor(mostRounds: number) {
    this.mostRounds = mostRounds
  }

  add(measurement: Measurement): void {
    const { kind, ms, isWhole, caveats } = measurement
    const entries = new Map<CaseRounds, Entry>()
    for (const side of SIDES) {
      const run = measurement[side]
      if (!run) continue
      const { incomplete = [], ...facts } = this.#facts[side] ?? run
      this.#facts[side] = { ...facts, cases: [], incomplete: [...new Set([...incomplete, ...listOf(run.incomplete)])] }
      if (isWhole && !run.incomplete?.length) this.#wholeRuns[side]++
      for (const item of run.cases) {
        const rounds = this.#caseRounds(keyOfCase(item))
        entries.set(rounds, { kind, ms, ...entries.get(rounds), [side]: item })
      }
      markRepeats(entries, side)
    }
    for (const [rounds, entry] of entries) rounds.entries.push(entry)
    for (const rounds of caveats ? this.cases.values() : []) {
      const { id } = (rounds.entries[0]!.current ?? rounds.entries[0]!.baseline)!
      if (Object.hasOwn(caveats!, id)) rounds.caveat = caveats![id]
    }
  }

  /** All of a side's runs as one. Undefined if it has none. */
  pooled(side: Side): Run | undefined {
    const facts = this.#facts[side]
    return facts && { ...facts, cases: [...this.cases.values()].flatMap((each) => pooledCase(each, side) ?? []) }
  }

  #caseRounds(key: string): CaseRounds {
    if (!this.cases.has(key))
      this.cases.set(key, { entries: [], wholeRuns: this.#wholeRuns, mostRounds: this.mostRounds })
    return this.cases.get(key)!
  }
}

/** A case whose metrics have one sample for each run, and whose status is `flaky` if the runs disagree. */
export function pooledCase({ entries }: CaseRounds, side: Side): Case | undefined {
  const own = entries.filter((entry) => entry[side])
  const runs = own.map((entry) => entry[side]!)
  if (runs.length < 2) return runs[0]
  const named = groupBy(
    runs.flatMap(({ metrics = [] }) => metrics),
    ({ name }) => name,
  )
  const outputs = [...new Set(runs.flatMap(({ output }) => listOf(output)))]
  return {
    ...runs.at(-1)!,
    status: pooledStatus(runs.map(({ status }) => status)),
    message: (runs.find(({ status }) => fails(status)) ?? runs[0]!).message,
    output: outputs.length > 0 ? outputs : undefined,
    metrics: Array.from(named.values(), (all) => pooledMetric(all.at(-1)!, own, side)),
  }
}

function pooledStatus(statuses: (Status | undefined)[]): Status | undefined {
  if (statuses.every((status) => status === statuses[0])) return statuses[0]
  return statuses.some(fails) ? 'flaky' : 'pass'
}

function pooledMetric(latest: Metric, entries: Entry[], side: Side): Metric {
  const { name, unit, tolerance } = latest
  const isStated = (item: Case): boolean =>
    item.metrics?.some((metric) => metric.name === name && metric.unit === unit) ?? false
  const stated = entries.filter((entry) => isStated(entry[side]!))
  // One wrong run is a wrong result, so a numerical error keeps them all.
  const counted = tolerance === undefined ? representative(stated, latest) : stated
  const values = counted.flatMap((entry) => {
    const metric = metricOf(entry[side], name)
    return metric ? valueOf(metric) : []
  })
  const isLost = values.length < (tolerance === undefined ? counted.length / 2 : counted.length)
  if (isLost) return { ...latest, samples: [] }
  return { ...latest, samples: varies(values) ? values : values.slice(0, 1) }
}

/**
 * The runs that tell a metric's level. Where there are others, it leaves out the first, which may be cold; timings
 * that shared a core; and runs that were given another time than the latest.
 */
function representative(entries: Entry[], metric: Metric): Entry[] {
  const unshared = isTiming(metric) ? entries.filter(({ kind }) => kind !== 'together') : entries
  const usable = unshared.length > 0 ? unshared : entries
  const warm = usable.length > 1 ? usable.slice(1) : usable
  return warm.filter(({ ms }) => ms === warm.at(-1)!.ms)
}

function markRepeats(latest: Map<CaseRounds, Entry>, side: Side): void {
  const timingsIn = (entry: Entry): number[] =>
    (entry[side]?.metrics ?? []).filter((metric) => isTiming(metric) && metric.samples.length > 0).map(valueOf)
  const repeats: Entry[] = []
  let digits = 0
  for (const [{ entries }, entry] of latest) {
    const now = timingsIn(entry)
    const earlier = entries.filter((each) => each[side])
    if (now.length === 0 || earlier.length === 0) continue
    if (!earlier.every((each) => timingsIn(each).join() === now.join())) continue
    repeats.push(entry)
    for (const value of now) digits += Math.max(0, significantDigits(value) - 2)
  }
  if (digits >= TELLING_DIGITS) for (const entry of repeats) entry.isRepeat = true
}

function isTiming(metric: Metric): boolean {
  return followsMachine({ metric, area: areaOf(metric) })
}

/** Converting a unit leaves errors beyond the twelfth digit. */
function significantDigits(value: number): number {
  return value.toExponential(11).replace(/0*e.*|\D/g, '').length
}
