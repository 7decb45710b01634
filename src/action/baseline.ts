import type { GitHubError } from '../github/failure.ts'
import type { Report } from '../model/report.ts'
import type { Run } from '../model/run.ts'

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
  /** Set when several earlier runs could not be fetched. */
  outage?: GitHubError
  /** Uploads what later runs need of this one. It never fails. */
  keep?: () => Promise<unknown>
}
