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
}

/** How much a medium has room for. */
export interface Room {
  /** Rows of one table that are in plain view; further ones are folded. */
  openRows: number
  /** Rows of one table or list in all. */
  mostRows: number
  /** Longer ids are shortened. */
  idLength: number
  /** How many unchanged rows a clean report lists. With more than this it lists none. */
  cleanRows: number
}
