// The result of `deltagate bisect`. docs/command.md describes its JSON.
import type { Cause } from './profile.ts'
import type { Report, Row } from './report.ts'

/** `skipped`: it could not be run, or its rounds did not decide. */
export type Mark = 'fast' | 'slow' | 'skipped'

export interface Step {
  commit: string
  /** The first line of its message. */
  subject: string
  mark: Mark
  /** Why it was skipped. */
  reason?: string
  /** The change from this commit to `bad`. */
  changePercent?: number
}

export interface Bisection {
  deltagate: 1
  good: string
  bad: string
  /** The first slow commit; or, oldest first, the commits that could be it; or none if `bad` was not shown to be slower. */
  commits: string[]
  /** The first line of each one's message. */
  subjects: string[]
  /** The slowdown between the ends that the search followed: their worst. */
  followed?: Row
  /** In the order in which they were measured. */
  steps: Step[]
  /** Of the followed case, from `report`. */
  causes: Cause[]
  /** The last of `commits` against the last fast commit. With no commits, `bad` against `good`. */
  report: Report
}
