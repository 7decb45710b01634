import type { Row } from '../model/report.ts'
import type { Area, Case, Environment, Metric, Run } from '../model/run.ts'
import type { Direction } from '../model/units.ts'
import type { Policy } from './rules.ts'

/** The runs of one comparison, already parsed. */
export interface Runs {
  current: Run
  baseline?: Run
  /** Oldest first, without the baseline. Read once and not kept, so it can be a generator. */
  history?: Iterable<Run>
  remeasured?: Iterable<Run>
}

/** A case of the current run, with what the other runs say about it. */
export interface Pair {
  current: Case
  environment: Environment | undefined
  /** Index of its machine: one for each variant and shard. */
  leg: number
  series: Series[]
  baseline: Case | undefined
  baselineEnvironment: Environment | undefined
  /** Where `baseline` came from, when the baseline run lacks the case. */
  standIn: { run: number; commit: string | undefined } | undefined
  remeasured: Case[] | undefined
  /** Separate spells of failure on the base branch. */
  failureSpells: number
  failedLast: boolean
  /** Its outputs on the base branch, oldest first, where it did the same work. */
  pastOutputs: string[] | undefined
  /** Whether a base-branch run measured it on the hardware of this one. */
  hardwareSeen: boolean
}

/** One metric of one case of the current run. */
export interface Series {
  pair: Pair
  metric: Metric
  /** Its place in every `Column`. */
  index: number
  area: Area
  policy: Policy
  better: Direction | undefined
  gates: boolean
}

/** One run's value for every series, with NaN where it has none that is comparable. */
export interface Column {
  commit: string | undefined
  time: string | undefined
  values: Float64Array
  references: Float64Array | undefined
  /** By leg. */
  environments: (Environment | undefined)[]
}

/** Every run, lined up with the current one. */
export interface Alignment {
  pairs: Pair[]
  series: Series[]
  /** Cases of the baseline run that the current run lacks. */
  gone: Case[]
  /** Oldest first, ending with the baseline. */
  history: Column[]
  /** The current run, then each further measurement. */
  measurements: Column[]
}

/** What a judge decides about a row. */
export type Finding = Pick<Row, 'outcome' | 'reason' | 'expected' | 'limit' | 'evidence' | 'informational' | 'missing'>
