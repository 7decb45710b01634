/** What differs between the action and the command. */
export interface Host {
  /** What the user's commands inherit. */
  env: NodeJS.ProcessEnv
  /** Settings with which git can fetch, as keys and values. */
  gitConfig: [key: string, value: string][]
  /** The working tree is a job's, so it may be moved aside, and what git does not track is no part of the change. */
  isRunner: boolean
  /** How many legs of a matrix may come to share the false-alarm rate. A slowdown is measured until it would hold then. */
  mostLegs: number
  progress(line: string): void
  /** Gets what a command printed. It may hold secrets, so it belongs in the log alone. */
  log(output: string, hasFailed: boolean): void
}
