// One side's folder, in which the user's commands run.
import { mkdirSync, mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import type { Side } from '../../compare/rounds.ts'
import { commandText, splitAssignments } from '../../harness/command-line.ts'
import { EVERY_CASE } from '../../harness/index.ts'
import { DeltagateError } from '../../model/error.ts'
import { quote } from '../../model/validate.ts'
import type { Host } from '../host.ts'
import { environmentFor, relativeTo, turned } from './paths.ts'
import { type Plan, timeLimitMs } from '../plan.ts'
import { masking } from './secrets.ts'
import { type Launch, type Outcome, shell } from '../process/shell.ts'

export const SEE_LOG = 'The log has its output.'
/** A short `time-limit` is meant for the measuring. */
const LEAST_BUILD_MS = 300_000

/** A command ran and gave no sound results. Its message never quotes the command or what that printed. */
export class Crash extends DeltagateError {
  readonly side: Side

  constructor(side: Side, message: string) {
    super(message)
    this.side = side
  }
}

/** Returns a crash, and lets any other error through. */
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
  readonly outcome: Outcome

  constructor(checkout: Checkout, outcome: Outcome) {
    super()
    this.checkout = checkout
    this.outcome = outcome
  }
}

export interface Call extends Omit<Launch, 'cwd' | 'env'> {
  /** 0 for a run alone. */
  round?: number
  filter?: string
  /** Adds to the side's own. */
  env?: NodeJS.ProcessEnv
  /** Whether its output is logged. By default it is if the command fails. */
  isLogged?: boolean
}

/** What the two sides of a measurement share. */
export interface Workspace {
  /** The root of the working tree, which the plan and the host's environment are written for. */
  tree: string
  /** The working folder, relative to a root. */
  prefix: string
  /** A temporary folder that lasts as long as the measurement. */
  scratch: string
  plan: Plan
  host: Host
  /** What `DELTAGATE_FILTER` is when every case is wanted, if only some ever are. */
  filter?: string
}

export class Checkout {
  readonly side: Side
  /** As messages name it. */
  readonly name: string
  readonly root: string
  readonly cwd: string
  readonly env: NodeJS.ProcessEnv
  /** With its paths turned to this checkout. */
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
    const own = (text: string | undefined): string | undefined => text && turned(text, tree, root)
    const [relative, masked] = [relativeTo(root), masking([plan.run, plan.setup ?? ''], host.env)]
    this.side = side
    this.name = name
    this.root = root
    this.cwd = join(root, prefix)
    this.env = root === tree ? host.env : environmentFor(root, tree, host.env, scratch)
    this.plan = { ...plan, run: own(plan.run)!, setup: own(plan.setup), path: own(plan.path) }
    this.clean = (text) => masked(relative(text))
    this.#workspace = workspace
  }

  /** A failure is tried again, after `reset`, since it may be the network's. */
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

  /** Does work that is no measuring: `setup`, or the build and the tests of `run`. It has a time limit of its own. */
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
    { round = 0, filter = EVERY_CASE, env: more, isLogged, ...launch }: Call,
  ): Promise<Outcome> {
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

  /** A failure that comes again in the same words, apart from numbers and paths, is logged once. */
  log(output: string, hasFailed = true): void {
    const key = output.replace(/\d+|\S*[/\\]\S*/g, '')
    if (!output || (hasFailed && this.#logged.has(key))) return
    if (hasFailed) this.#logged.add(key)
    this.#workspace.host.log(hasFailed ? `On ${this.name}:\n${output}` : output, hasFailed)
  }

  crash(what: string, command: 'setup' | 'run' = 'run'): Crash {
    return new Crash(this.side, `On ${this.name}, \`${command}\` ${what}. ${SEE_LOG}`)
  }

  /** The baseline's is a crash, since the change is not to blame. */
  hang(command: 'setup' | 'run' = 'run', id?: string): DeltagateError {
    const what = `\`${command}\` was still running${id ? ` ${quote(id)}` : ''} at the \`time-limit\` of ${this.plan['time-limit']}`
    const message = `On ${this.name}, ${what}. Raise that, unless it hangs.`
    return this.side === 'baseline' ? new Crash(this.side, message) : new DeltagateError(message)
  }
}
