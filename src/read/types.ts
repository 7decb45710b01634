import type { Mapping } from '../model/mapping.ts'
import type { Case, Environment, Run } from '../model/run.ts'

/** A file that may hold results. */
export interface ResultFile {
  /** Relative to the folder or artifact, with forward slashes: the same on every machine. */
  path: string
  bytes: Uint8Array
}

/** JSON, JSON Lines, YAML or CSV as plain data. The rows of JSON Lines and CSV are an array of objects. */
export interface Table {
  path: string
  syntax: 'json' | 'jsonl' | 'yaml' | 'csv'
  data: unknown
}

/** One observation of a case, in the units it was written in. Those with equal ids and arms are repetitions. */
export interface Observation extends Case {
  arm?: string
}

/** What a reader or a mapping found in one file. */
export interface FileResults {
  observations: Observation[]
  environment?: Environment
  commit?: string
  time?: string
  /** The two arms to compare, when the file itself says which is the baseline. */
  sides?: [baseline: string, current: string]
  warnings?: string[]
}

/** What a set of files holds. */
export interface Reading {
  /** Every case. Where there are arms, each id starts with its arm. */
  run: Run
  /** One run for each arm, with plain ids. Empty when the files have no arms. */
  arms: Map<string, Run>
  sides?: [baseline: string, current: string]
  /** The files that were read, and as what. */
  files: { path: string; format: string }[]
  /** The mappings that inference wrote. Pass this reading as `like` to read other runs the same way. */
  inferred: Mapping[]
  /** What may need mending. */
  warnings: string[]
  /** What was inferred or passed over. */
  notes: string[]
}
