/** Where a report is shown, which decides its labels, links and advice. */
export interface ReportOptions {
  /** The step's name, when it is not the default. */
  name?: string
  acceptLabel?: string
  /** What was measured. Default: a pull request. */
  subject?: 'pull request' | 'commit' | 'local'
  htmlReportUrl?: string
  runUrl?: string
  /** A command that repeats the comparison on the author's machine. */
  reproduce?: string
  /** Present if this step or command has `run`. */
  run?: {
    /** Higher values than those in use. `rounds` is absent if it cannot be raised. */
    longerLimits: { rounds?: string; 'time-limit': string }
  }
  /** The step's inputs that cannot stand beside `run`. */
  conflictsWithRun?: string[]
}

/** Where a medium cuts tables, lists and ids short. */
export interface Truncation {
  /** Rows of a table in plain view. If `mostRows` is larger, a fold holds further ones. */
  openRows: number
  /** Rows of a table or list in a fold. */
  mostRows: number
  /** Unchanged rows that a report with no findings lists. */
  cleanRows: number
  /** Longer ids are shortened. */
  idLength: number
  /** Warnings are one fold, which a narrow page can close. */
  foldsWarnings?: boolean
}

/** The step and branch that a trend or backtest is of, and where its links lead. */
export interface TrendOptions extends Pick<ReportOptions, 'name'> {
  branch?: string
  /** Commits and pull requests are linked under it. */
  repositoryUrl?: string
  pageUrl?: string
  /** The commit, tag or date that the trend's `since` was asked for by. */
  since?: string
}
