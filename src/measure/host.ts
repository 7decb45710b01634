/** What differs between the action and the command. */
export interface Host {
  /** What the user's commands inherit. */
  env: NodeJS.ProcessEnv
  /** Settings with which git can fetch, as keys and values. */
  gitConfig: [key: string, value: string][]
  /**
   * Whether this is a CI job. Its working tree may then be moved aside, and untracked files are no part of the change.
   */
  isRunner: boolean
  /**
   * The most legs of a matrix that may share the false-alarm rate. A slowdown is measured until it is proven at that
   * share.
   */
  mostLegs: number
  progress(line: string): void
  /** Receives a command's output, which may hold secrets and so belongs only in the log. */
  log(output: string, hasFailed: boolean): void
}
