// One side's harness, built: runs some of its cases, and says what they gave and how many cores they used.
import type { Side } from '../../compare/rounds.ts'
import { fails, metricOf, valueOf } from '../../compare/values.ts'
import type { Effort, Harness, Program, HarnessResults, Shell, Target } from '../../harness/harness.ts'
import { mayMatchUnder } from '../../model/glob.ts'
import type { Case, Run } from '../../model/run.ts'
import type { Samples } from '../../profile/samples.ts'
import { type ShellOptions, type Checkout, OutOfTime } from '../sides/checkout.ts'
import { shellWord } from '../../words/shell.ts'
import { withoutOutput } from '../sides/secrets.ts'
import type { ShellResult } from '../process/shell.ts'

const FIRST_CASE_MS = 1000

export interface ObservedCase {
  target: Target
  /** The time that the case reported, and the time of one iteration, in milliseconds. NaN if the case has no time. */
  time: number
  iterationMs: number
  /** The time from the end of the previous case to the end of this one, set-up included. Undefined if not known. */
  spentMs: number | undefined
  /** How many cores the case kept busy. Undefined unless the process was watched. */
  cores: number | undefined
}

/** What a process on each side gave. */
export type ObservedSides = Partial<Record<Side, Observed>>

/** What one process gave. */
export interface Observed {
  run: Run
  /** By id. */
  cases: Map<string, ObservedCase>
  hasFailed: boolean
  ms: number
}

export class Driver {
  readonly checkout: Checkout
  readonly program: Program
  /** The variables that the command sets before its program, as in `GOGC=off go test`. */
  readonly #env: NodeJS.ProcessEnv

  /** Undefined if the command cannot be driven. Throws `BrokenBuild`. */
  static async build(checkout: Checkout, harness: Harness, through: string[] = []): Promise<Driver | undefined> {
    const { env, words } = await checkout.words()
    const program = await checkout.prepare('run', (signal) =>
      harness.build(words, shellOf(checkout, env, { signal, through })),
    )
    return program && new Driver(checkout, program, env)
  }

  private constructor(checkout: Checkout, program: Program, env: NodeJS.ProcessEnv) {
    const withCleanId = (target: Target): Target => ({ ...target, id: checkout.clean(target.id) })
    this.checkout = checkout
    this.program = { ...program, targets: program.targets.map(withCleanId) }
    this.#env = env
  }

  /**
   * This build, used as the side that `checkout` is. Given `cases`, it keeps only the targets that could match one, and
   * no tests.
   */
  as(checkout: Checkout, cases: string[] | undefined): Driver {
    const { targets, tests } = this.program
    const wanted = targets.filter(({ id }) => cases?.some((glob) => mayMatchUnder(glob, id)))
    // A target's id may be a pattern, such as a command with parameters.
    const some = { targets: wanted.length > 0 ? wanted : targets, tests: cases ? [] : tests }
    return new Driver(checkout, { ...this.program, ...some }, this.#env)
  }

  /**
   * Whether the first case runs without failing. A slow case is not waited for, since it has loaded its code by then.
   */
  async runsFirstCase(through: string[]): Promise<boolean> {
    const signal = AbortSignal.timeout(Math.ceil(FIRST_CASE_MS + 2 * (this.program.startMs ?? 0)))
    try {
      return !(await this.run(this.program.targets.slice(0, 1), { ms: 1 }, { through, signal })).hasFailed
    } catch (error) {
      if (error instanceof OutOfTime) return true
      throw error
    }
  }

  /** Runs the targets in one process. Throws `OutOfTime`. */
  async run(targets: Target[], effort: Effort, call: ShellOptions): Promise<Observed> {
    const { clean } = this.checkout
    let activity: ShellResult['activity']
    const shell = shellOf(this.checkout, this.#env, call, (outcome) => (activity = outcome.activity))
    const started = Date.now()
    const results = await this.program.run(targets, effort, shell)
    const { failure, ms } = results.execution
    const found = (failure ? withCrash(results, targets) : results.cases).map(({ item, ...origin }) => ({
      ...origin,
      item: JSON.parse(clean(JSON.stringify(item))) as Case,
    }))
    const run = { ...results.facts, cases: found.map(({ item }) => item) }
    const ends = found.flatMap(({ endedAt }) => endedAt ?? [])
    const cases = found.map(({ item, target, endedAt, iterationMs = timeOf(item) }) => {
      const cores = activity?.coresBefore(endedAt, Math.max(effort.ms, iterationMs || 0))
      const before = Math.max(started + (this.program.startMs ?? 0), ...ends.filter((end) => end < endedAt!))
      const spentMs = endedAt && Math.max(0, endedAt - before)
      return [item.id, { target, spentMs, time: timeOf(item), iterationMs, cores }] as const
    })
    const hasFailed = failure !== undefined || run.cases.some(({ status }) => fails(status))
    return { run: hasFailed ? withoutOutput(run) : run, cases: new Map(cases), hasFailed, ms }
  }

  /** Runs one target under a profiler. Throws `NoProfile` or `OutOfTime`. */
  async profile(target: Target, effort: Effort, call: ShellOptions): Promise<Samples> {
    let longest: ShellResult | undefined
    const shell = shellOf(this.checkout, this.#env, { ...call, isWatched: true }, (outcome) => {
      if (outcome.ms > (longest?.ms ?? 0)) longest = outcome
    })
    const { stacks, busy } = await this.program.profile(target, effort, shell)
    // A process that is kept from a core by other load gives fewer samples too, though it does not wait.
    const runnable = 1 - (longest?.activity?.idleMs ?? Infinity) / effort.ms
    return { stacks, busy: Math.min(1, Math.max(busy, runnable)) }
  }
}

function timeOf(item: Case | undefined): number {
  const time = metricOf(item, 'time')
  return time ? 1000 * valueOf(time) : NaN
}

/**
 * The cases of a process that failed. If none of them shows the failure, the targets that gave no result are marked as
 * failed, or else all of them.
 */
function withCrash({ cases }: HarnessResults, targets: Target[]): HarnessResults['cases'] {
  if (cases.some(({ item }) => fails(item.status))) return cases
  const unfinished = targets.filter(({ name }) => !cases.some(({ target }) => target.name === name))
  if (unfinished.length === 0) return cases.map((each) => ({ ...each, item: { id: each.item.id, status: 'fail' } }))
  return [...cases, ...unfinished.map((target) => ({ target, item: { id: target.id, status: 'fail' as const } }))]
}

function shellOf(
  checkout: Checkout,
  own: NodeJS.ProcessEnv,
  call: ShellOptions,
  onOutcome?: (outcome: ShellResult) => void,
): Shell {
  return {
    cwd: checkout.cwd,
    env: { ...checkout.env, ...own },
    newFolder: () => checkout.newFolder(),
    async execute(words, { cwd = '.', env, mayFail } = {}) {
      const script = `cd ${shellWord(cwd)} && exec ${words.map(shellWord).join(' ')}`
      const outcome = await checkout.shell(script, {
        ...call,
        env: { ...own, ...env },
        readsStdout: true,
        isLogged: mayFail ? false : undefined,
      })
      if (outcome.wasStopped) throw new OutOfTime(checkout, outcome)
      onOutcome?.(outcome)
      return { ...outcome, timeOfOutput: (bytes) => outcome.activity?.timeOfOutput(bytes) }
    },
  }
}
