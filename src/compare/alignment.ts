// The runs of a comparison once they are lined up: by case, and within a case by metric.
import type { Area, Case, Environment, Metric, Run } from '../model/run.ts'
import type { Direction } from '../model/units.ts'
import { withoutGaps } from '../stats/series.ts'
import type { CaseRounds } from './rounds.ts'
import type { Policy } from './rules.ts'

/** An older run that stands in for the baseline run, which lacks a case or a value. */
export interface StandIn {
  /** The run's index in the history. */
  run: number
  commit: string | undefined
}

/** A case of the current run, with what the other runs say about it. */
export interface Match {
  current: Case
  environment: Environment | undefined
  /** The index of the case's leg. Each variant and each shard is a leg, with a machine of its own. */
  leg: number
  /** The case's metrics that have a value. */
  series: Series[]
  /** The case in the nearest base-branch run that has it. */
  baseline: Case | undefined
  standIn: StandIn | undefined
  remeasured: Case[] | undefined
  /** Every run of the case in a paired measurement. `current` and `baseline` then pool those runs. */
  rounds: CaseRounds | undefined
  /** The number of separate spells of failure on the base branch. */
  failureSpells: number
  failedLast: boolean
  /** The case's status in each base-branch run that has it. Kept only if the case fails now. */
  pastStatuses: Case['status'][] | undefined
  /** Whether a base-branch run has a gating number for the case. */
  wasMeasured: boolean
  /** The case's outputs in the base-branch runs where it did the same work, oldest first. */
  pastOutputs: string[] | undefined
  /** Whether a base-branch run measured the case on the current run's hardware. */
  hardwareSeen: boolean
}

/** One metric of one case of the current run. */
export interface Series {
  match: Match
  metric: Metric
  /** `valueOf(metric)`, kept because finding it takes a sort. */
  value: number
  /** The series' index in the arrays of every `RunValues`. */
  index: number
  area: Area
  policy: Policy
  better: Direction | undefined
  /** 1 if a higher value is worse, -1 if it is better. */
  sign: 1 | -1
  gates: boolean
  /** The metric is a gating time, so a value of zero or less is no measurement. */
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
  /** The hardware of each leg, by the leg's index. */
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
  return withoutGaps(runs.map(({ values }) => values[index]!))
}
