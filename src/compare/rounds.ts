// Collects the runs of a paired measurement by case, and pools each side's runs into one that can be compared.
import { groupBy } from '../model/collections.ts'
import type { Row } from '../model/report.ts'
import { type Case, keyOfCase, listOf, type Metric, type Run, type Status } from '../model/run.ts'
import { areaOf } from '../words/metric-names.ts'
import { fails, followsMachine, metricOf, valueOf, varies } from './values.ts'

/**
 * Repeated timings are taken to come from a cache if they have at least this many significant digits in all, not
 * counting each timing's first two. Only coarser timings repeat by chance.
 */
const TELLING_DIGITS = 3

export const SIDES = ['baseline', 'current'] as const
export type Side = (typeof SIDES)[number]

/**
 * How the sides were run. `alone` is a run outside the rounds, and `look` is a very short one, which proves no
 * slowdown. A round is in `turns` on all cores, in turns `pinned` to one core, or `together` on one core.
 */
export const KINDS = ['alone', 'look', 'turns', 'pinned', 'together'] as const
export type Kind = (typeof KINDS)[number]

/** Why a case's rounds cannot earn a tick. docs/internals/verdicts.md explains each. */
export const CAVEATS = ['shared-core', 'other-benchmark', 'not-reached'] as const
export type Caveat = (typeof CAVEATS)[number]

/** How one measurement was run. */
export interface RunConditions {
  kind: Kind
  /** The time that each case was given to run, if deltagate chose it. */
  ms?: number
}

/** One run of each side, or of one. It may hold any part of the suite. */
export interface Measurement extends RunConditions, Partial<Record<Side, Run>> {
  /** The whole suite ran, so a test that is listed only when it fails has passed if it is absent. */
  isWhole?: boolean
  /** Caveats by case id. They may be about any case that was measured so far. */
  caveats?: Record<string, Caveat>
}

/** One case in one measurement. */
export interface CaseEntry extends RunConditions, Partial<Record<Side, Case>> {
  /** A side printed exactly the timings of all its earlier runs, as a task runner does from its cache. */
  isRepeat?: boolean
}

export interface CaseRounds {
  entries: CaseEntry[]
  /** How often each side ran the whole suite to its end. */
  wholeRuns: Record<Side, number>
  /** The most rounds that the case could have had. */
  mostRounds: number
  caveat?: Caveat
  /** What profiles say about the case's slowdown. */
  profiled?: Pick<Row, 'causes' | 'profile'>
}

export function countsAsRound({ kind }: RunConditions): boolean {
  return kind !== 'alone' && kind !== 'look'
}

/**
 * The measurements of one machine, collected by case. Ids are the current side's, so apply `renames` to the baseline
 * before adding it.
 */
export class Rounds {
  /** The rounds of each case, by the case's key. */
  readonly cases = new Map<string, CaseRounds>()
  readonly mostRounds: number
  readonly #wholeRuns = { baseline: 0, current: 0 }
  readonly #facts: Partial<Record<Side, Run>> = {}

  constructor(mostRounds: number) {
    this.mostRounds = mostRounds
  }

  add(measurement: Measurement): void {
    const { kind, ms, isWhole, caveats } = measurement
    const entries = new Map<CaseRounds, CaseEntry>()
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

  /** All of a side's runs pooled into one run. Undefined if the side has none. */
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

/**
 * One side's runs of a case, pooled. Each metric has one sample for each run, and the status is `flaky` if the runs
 * disagree.
 */
export function pooledCase({ entries }: CaseRounds, side: Side): Case | undefined {
  const entriesOfSide = entries.filter((entry) => entry[side])
  const runs = entriesOfSide.map((entry) => entry[side]!)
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
    metrics: Array.from(named.values(), (all) => pooledMetric(all.at(-1)!, entriesOfSide, side)),
  }
}

function pooledStatus(statuses: (Status | undefined)[]): Status | undefined {
  if (statuses.every((status) => status === statuses[0])) return statuses[0]
  return statuses.some(fails) ? 'flaky' : 'pass'
}

function pooledMetric(latest: Metric, entries: CaseEntry[], side: Side): Metric {
  const { name, unit, tolerance } = latest
  const isStated = (item: Case): boolean =>
    item.metrics?.some((metric) => metric.name === name && metric.unit === unit) ?? false
  const stated = entries.filter((entry) => isStated(entry[side]!))
  // One wrong run is a wrong result, so a numerical error keeps the values of all runs.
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
 * The runs that tell a metric's level. As long as some run remains, it leaves out timings that shared a core, the first
 * run (which may be cold), and runs that were given another time than the latest.
 */
function representative(entries: CaseEntry[], metric: Metric): CaseEntry[] {
  const unshared = isTimingMetric(metric) ? entries.filter(({ kind }) => kind !== 'together') : entries
  const usable = unshared.length > 0 ? unshared : entries
  const warm = usable.length > 1 ? usable.slice(1) : usable
  return warm.filter(({ ms }) => ms === warm.at(-1)!.ms)
}

/** Sets `isRepeat` on the latest entries if the side printed the same timings as in all its earlier runs. */
function markRepeats(latest: Map<CaseRounds, CaseEntry>, side: Side): void {
  const timingsIn = (entry: CaseEntry): number[] =>
    (entry[side]?.metrics ?? []).filter((metric) => isTimingMetric(metric) && metric.samples.length > 0).map(valueOf)
  const repeats: CaseEntry[] = []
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

function isTimingMetric(metric: Metric): boolean {
  return followsMachine({ metric, area: areaOf(metric) })
}

/** The number of significant digits, up to twelve. Converting a unit leaves rounding errors beyond the twelfth. */
function significantDigits(value: number): number {
  return value.toExponential(11).replace(/0*e.*|\D/g, '').length
}
