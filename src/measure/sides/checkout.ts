// One side's folder, in which the user's commands run.
import { mkdirSync, mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import type { Side } from '../../compare/rounds.ts'
import { commandText, splitAssignments } from '../../harness/command-line.ts'
import { EVERY_CASE } from '../../harness/index.ts'
import { DeltagateError } from '../../model/error.ts'
import { quote } from '../../model/validate.ts'
import type { Host } from '../host.ts'
import { environmentFor, relativeTo, redirectPaths } from './paths.ts'
import { type Plan, timeLimitMs } from '../plan.ts'
import { masking } from './secrets.ts'
import { type Launch, type ShellResult, shell } from '../process/shell.ts'

export const SEE_LOG = 'The log has its output.'
/** The least time that a build is allowed. A short `time-limit` is meant for measuring, and not for building. */
const LEAST_BUILD_MS = 300_000

/**
 * A command ran and gave no sound results. The message never quotes the command or its output, which may hold secrets.
 */
export class Crash extends DeltagateError {
  readonly side: Side

  constructor(side: Side, message: string) {
    super(message)
    this.side = side
  }
}

/** Awaits the work, and returns a `Crash` instead of throwing it. Any other error is thrown. */
export async function crashOr<T>(work: Promise<T>): Promise<T | Crash> {
  try {
    return await work
  } catch (error) {
    if (error instanceof Crash) return error
    throw error
  }
}

/** The time limit ended a command. */
export class OutOfTime extends Error {
  readonly checkout: Checkout
  readonly outcome: ShellResult

  constructor(checkout: Checkout, outcome: ShellResult) {
    super()
    this.checkout = checkout
    this.outcome = outcome
  }
}

export interface ShellOptions extends Omit<Launch, 'cwd' | 'env'> {
  /** The round's number, for `DELTAGATE_ROUND`. 0 outside the rounds. */
  round?: number
  filter?: string
  /** Variables to add to the side's environment. */
  env?: NodeJS.ProcessEnv
  /** Whether the command's output is logged. By default it is logged only if the command fails. */
  isLogged?: boolean
}

/** What the two sides of a measurement share. */
export interface Workspace {
  /** The root of the working tree, which the plan and the host's environment are written for. */
  tree: string
  /** The working folder, relative to the root of either checkout. */
  prefix: string
  /** A temporary folder that lasts as long as the measurement. */
  scratch: string
  plan: Plan
  host: Host
  /** The `DELTAGATE_FILTER` that replaces `EVERY_CASE`, when the whole measurement is limited to some cases. */
  filter?: string
}

export class Checkout {
  readonly side: Side
  /** The checkout's name in messages, such as "the baseline". */
  readonly name: string
  readonly root: string
  readonly cwd: string
  readonly env: NodeJS.ProcessEnv
  /** The plan, with paths into the working tree redirected to this checkout. */
  readonly plan: Plan
  /** Takes this checkout's own path, and what is plainly a secret, out of results. */
  readonly clean: (text: string) => string
  readonly #workspace: Workspace
  readonly #logged = new Set<string>()

  constructor(
    side: Side,
    root: string,
    workspace: Workspace,
    name = side === 'baseline' ? 'the baseline' : 'the change',
  ) {
    const { tree, prefix, scratch, plan, host } = workspace
    const redirected = (text: string | undefined): string | undefined => text && redirectPaths(text, tree, root)
    const [relative, masked] = [relativeTo(root), masking([plan.run, plan.setup ?? ''], host.env)]
    this.side = side
    this.name = name
    this.root = root
    this.cwd = join(root, prefix)
    this.env = root === tree ? host.env : environmentFor(root, tree, host.env, scratch)
    this.plan = { ...plan, run: redirected(plan.run)!, setup: redirected(plan.setup), path: redirected(plan.path) }
    this.clean = (text) => masked(relative(text))
    this.#workspace = workspace
  }

  /** Runs `setup`. A failure may be the network's, so `setup` is tried once more, after `reset`. */
  async setUp(reset?: () => void): Promise<void> {
    const { setup } = this.plan
    if (setup === undefined) return
    const attempt = async (): Promise<string | undefined> =>
      (await this.prepare('setup', (signal) => this.shell(setup, { signal, isLogged: true }))).failure
    if (!(await attempt())) return
    this.#workspace.host.progress(`Setting up ${this.name} again`)
    reset?.()
    const failure = await attempt()
    if (failure) throw this.crash(`${failure}, twice`, 'setup')
  }

  /** Does work that is not measuring: `setup`, or the build and the tests of `run`. Such work has its own time limit. */
  async prepare<T>(command: 'setup' | 'run', work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const signal = AbortSignal.timeout(
      Math.ceil(Math.max(timeLimitMs(this.plan), command === 'run' ? LEAST_BUILD_MS : 0)),
    )
    const done = work(signal)
    await done.catch(() => undefined)
    if (signal.aborted) throw this.hang(command)
    return done
  }

  async shell(
    script: string,
    { round = 0, filter = EVERY_CASE, env: more, isLogged, ...launch }: ShellOptions,
  ): Promise<ShellResult> {
    mkdirSync(this.cwd, { recursive: true })
    const DELTAGATE_FILTER = filter === EVERY_CASE ? (this.#workspace.filter ?? filter) : filter
    const ours = { DELTAGATE_SIDE: this.side, DELTAGATE_ROUND: String(round), DELTAGATE_FILTER }
    const outcome = await shell(script, { ...launch, cwd: this.cwd, env: { ...this.env, ...ours, ...more } })
    if (isLogged ?? (outcome.failure && !outcome.wasStopped)) this.log(outcome.output, outcome.failure !== undefined)
    return outcome
  }

  /** The words of `run`, which must be one plain command, as bash expands them here. */
  async words(): Promise<{ env: Record<string, string>; words: string[] }> {
    const script = `printf '%s\\0' ${commandText(this.plan.run)}`
    const { stdout } = await this.prepare('run', (signal) => this.shell(script, { signal, readsStdout: true }))
    return splitAssignments(stdout.toString().split('\0').slice(0, -1))
  }

  newFolder(): string {
    return mkdtempSync(join(this.#workspace.scratch, 'for-'))
  }

  /** Logs a command's output. A failure that repeats in the same words, apart from numbers and paths, is logged once. */
  log(output: string, hasFailed = true): void {
    const key = output.replace(/\d+|\S*[/\\]\S*/g, '')
    if (!output || (hasFailed && this.#logged.has(key))) return
    if (hasFailed) this.#logged.add(key)
    this.#workspace.host.log(hasFailed ? `On ${this.name}:\n${output}` : output, hasFailed)
  }

  crash(what: string, command: 'setup' | 'run' = 'run'): Crash {
    return new Crash(this.side, `On ${this.name}, \`${command}\` ${what}. ${SEE_LOG}`)
  }

  /**
   * The error for a command that hit the time limit. On the baseline it is a `Crash`, since the change is not to blame.
   */
  hang(command: 'setup' | 'run' = 'run', id?: string): DeltagateError {
    const what = `\`${command}\` was still running${id ? ` ${quote(id)}` : ''} at the \`time-limit\` of ${this.plan['time-limit']}`
    const message = `On ${this.name}, ${what}. Raise that, unless it hangs.`
    return this.side === 'baseline' ? new Crash(this.side, message) : new DeltagateError(message)
  }
}
