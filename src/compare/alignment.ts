// The runs of a comparison once they are lined up: by case, and within a case by metric.
import type { Area, Case, Environment, Metric, Run } from '../model/run.ts'
import type { Direction } from '../model/units.ts'
import { present } from '../stats/series.ts'
import type { CaseRounds } from './rounds.ts'
import type { Policy } from './rules.ts'

/** An older run that stands in for the baseline run, which lacks a case or a value. */
export interface StandIn {
  /** Its index in the history. */
  run: number
  commit: string | undefined
}

/** A case of the current run, with what the other runs say about it. */
export interface Match {
  current: Case
  environment: Environment | undefined
  /** Index of its machine: one for each variant and shard. */
  leg: number
  /** Its metrics that have a value. */
  series: Series[]
  /** The case in the nearest base-branch run that has it. */
  baseline: Case | undefined
  standIn: StandIn | undefined
  remeasured: Case[] | undefined
  /** Every run of it in a paired measurement. `current` and `baseline` then pool them. */
  rounds: CaseRounds | undefined
  /** Separate spells of failure on the base branch. */
  failureSpells: number
  failedLast: boolean
  /** If it fails now: its status in each base-branch run that has it. */
  pastStatuses: Case['status'][] | undefined
  /** Whether a base-branch run has a gating number for it. */
  wasMeasured: boolean
  /** Its outputs on the base branch, oldest first, where it did the same work. */
  pastOutputs: string[] | undefined
  /** Whether a base-branch run measured it on the hardware of this one. */
  hardwareSeen: boolean
}

/** One metric of one case of the current run. */
export interface Series {
  match: Match
  metric: Metric
  /** The metric's one value, which takes a sort to find. */
  value: number
  /** Its place in every `RunValues`. */
  index: number
  area: Area
  policy: Policy
  better: Direction | undefined
  /** 1 if a higher value is worse, -1 if it is better. */
  sign: 1 | -1
  gates: boolean
  /** It is a gating time, so a value of zero or less is no measurement. */
  positive: boolean
  /** The metric in the nearest base-branch run that measured it. */
  baseline:
    | { metric: Metric; value: number; item: Case; environment: Environment | undefined; standIn: StandIn | undefined }
    | undefined
}

/** One run's value for every series, with NaN where it has none that is comparable. */
export interface RunValues {
  commit: string | undefined
  time: string | undefined
  runner: Run['runner']
  imported: Run['imported']
  values: Float64Array
  references: Float64Array | undefined
  /** By leg. */
  environments: (Environment | undefined)[]
}

/** Every run, lined up with the current one. */
export interface Alignment {
  matches: Match[]
  series: Series[]
  /** Cases of the baseline run that the current run lacks. */
  gone: Case[]
  /** Oldest first, ending with the baseline. */
  history: RunValues[]
  /** The current run, then each further measurement. */
  measurements: RunValues[]
}

/** The series' values in these runs, without the gaps. */
export function measuredValuesOf({ index }: Series, runs: RunValues[]): number[] {
  return present(runs.map(({ values }) => values[index]!))
}
