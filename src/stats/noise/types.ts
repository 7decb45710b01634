import type { Limits, SuiteLimits } from '../limits.ts'

/**
 * Metrics that share a machine in every run: one variant, or one shard. Tables are run by metric, in the metrics' own
 * units, with NaN for a gap.
 */
export interface NoiseLeg {
  /** Base-branch runs, oldest first, ending with the baseline. */
  history: Float64Array[]
  /** The pull request's first measurement, then any further ones. */
  measurements: Float64Array[]
  /** The metrics' references, in the same two tables. Absent when no metric has one. */
  references?: { history: Float64Array[]; measurements: Float64Array[] }
  /** For each run, a number that is equal for equal recorded hardware; 0 when none was recorded. */
  hardware: { history: number[]; measurements: number[] }
  /** For each metric, a number that is equal for the metrics of one case. Those are next to each other. */
  cases: Int32Array
  /** For each metric: 1 if a higher value is worse, -1 if it is better. */
  worse: Int8Array
  /** For each metric: 1 for a time or a rate, which moves with the machine; 0 for memory, counts and scores. */
  timing: Uint8Array
  /** For each metric: 1 if it can fail the check, and so spends false-alarm budget. */
  gating: Uint8Array
}

/** What noise alone could have done to one leg. */
export interface LegLimits {
  /** For each metric; undefined where too little is known. */
  metrics: (Limits | undefined)[]
  /** Absent when fewer than three cases have gating timings that move with the machine. */
  suite?: SuiteLimits
}
