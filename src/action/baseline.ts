import type { GitHubError } from '../github/failure.ts'
import type { Report } from '../model/report.ts'
import type { Run } from '../model/run.ts'

/** Earlier runs exist that could not be fetched. */
export interface Outage {
  cause: GitHubError
  isSeveralRuns: boolean
  /** Current cases that no fetched run has. Their baseline may be in one that was not. */
  casesWithoutBaseline: number
}

/** What the current results are compared with. */
export interface Baseline {
  /** Undefined when there is none. A warning then says why. */
  run: Run | undefined
  /** Oldest first, without the baseline. */
  history?: Run[]
  /** Whether both sides were measured on one machine, unless the settings say. */
  sameMachine: boolean
  origin?: Pick<NonNullable<Report['baseline']>, 'ref' | 'commitsBack'>
  warnings?: string[]
  notes?: string[]
  /** A command that fetches both sides and compares them. */
  reproduce?: string
  outage?: Outage
  /** Uploads what later runs need of this one. It never fails. */
  keep?: () => Promise<unknown>
}
