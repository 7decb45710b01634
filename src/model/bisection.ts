// The result of `deltagate bisect`. docs/internals/causes.md describes its JSON.
import type { Cause } from './profile.ts'
import type { Report, Row } from './report.ts'

/** What bisection found for a commit. `skipped` means that it could not be run, or that its rounds did not decide. */
export type BisectMark = 'fast' | 'slow' | 'skipped'

export interface BisectStep {
  commit: string
  /** The first line of the commit's message. */
  subject: string
  mark: BisectMark
  /** Why the commit was skipped. */
  reason?: string
  /** The change from this commit to `bad`. */
  changePercent?: number
}

export interface Bisection {
  deltagate: 1
  good: string
  bad: string
  /**
   * The first slow commit. If skipped commits leave that open, every candidate, oldest first. Empty if `bad` was not
   * shown to be slower than `good`.
   */
  commits: string[]
  /** The first line of the message of each of `commits`. */
  subjects: string[]
  /** The row that the search followed: the worst slowdown from `good` to `bad`. */
  followed?: Row
  /** The commits that were tried, in the order in which they were measured. */
  steps: BisectStep[]
  /** The functions that explain the followed slowdown, taken from `report`. */
  causes: Cause[]
  /** The comparison of the last of `commits` with the last fast commit. With no `commits`, of `bad` with `good`. */
  report: Report
}
