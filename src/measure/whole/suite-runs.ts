// Runs the whole suite outside the rounds, within the time limit. The change's first run is what a push stores.
import type { Run } from '../../model/run.ts'
import { type ShellOptions, type Checkout, Crash, crashOr, OutOfTime } from '../sides/checkout.ts'
import type { Command, CommandResults } from './command.ts'
import type { Host } from '../host.ts'
import type { TimeLimit } from '../process/time-limit.ts'

/** A command that the limit stops was still working, and had not hung, if it printed in this last share of its time. */
const RECENT = 1 / 4

export class SuiteRuns {
  readonly command: Command
  readonly #change: Checkout
  readonly #limit: TimeLimit
  readonly #host: Host
  #first: CommandResults | undefined

  constructor(command: Command, change: Checkout, limit: TimeLimit, host: Host) {
    this.command = command
    this.#change = change
    this.#limit = limit
    this.#host = host
  }

  /** The change's first run, if it has had one. */
  get known(): CommandResults | undefined {
    return this.#first
  }

  /** The change's first run, which is made on the first call. A crash is tried once more. */
  async first(): Promise<CommandResults> {
    try {
      const tried = this.#first ?? (await crashOr(this.#run(this.#change, {})))
      return (this.#first = tried instanceof Crash ? await this.#run(this.#change, {}) : tried)
    } catch (error) {
      if (error instanceof OutOfTime) return (this.#first = this.#partOf(error))
      throw error
    }
  }

  /** The change's first run as the reader has it. Reading the baseline may have made the reader find more in that run. */
  firstAsRead(): Run {
    return this.#first!.files ? this.command.reader!.current.run : this.#first!.run
  }

  /** Runs either side again. If the time runs out on the baseline, that is a `Crash`. */
  async again(checkout: Checkout, call: Partial<ShellOptions>): Promise<CommandResults> {
    try {
      return await this.#run(checkout, call)
    } catch (error) {
      if (!(error instanceof OutOfTime) || checkout.side === 'current') throw error
      throw new Crash(
        'baseline',
        `The \`time-limit\` of ${checkout.plan['time-limit']} came before the baseline had run once. Raise it.`,
      )
    }
  }

  /** Does a later run of the change. Undefined if the time limit stops it, and an error if it had hung. */
  async unlessOutOfTime(work: () => Promise<CommandResults>): Promise<CommandResults | undefined> {
    try {
      return await work()
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error
      if (this.#limit.isHang(error.outcome.ms)) throw error.checkout.hang()
      return undefined
    }
  }

  #run(checkout: Checkout, call: Partial<ShellOptions>): Promise<CommandResults> {
    this.#host.progress(`Measuring ${checkout.name} alone`)
    return this.#limit.spend((signal) => this.command.run(checkout, { ...call, signal, isLogged: true }))
  }

  /**
   * The results that a suite had printed when the limit stopped it. Throws if there are none or the suite had fallen
   * silent, since it then cannot be told from a suite that hangs.
   */
  #partOf({ checkout, outcome }: OutOfTime): CommandResults {
    if (outcome.silentMs > RECENT * outcome.ms) throw checkout.hang()
    const text = outcome.stdout.toString()
    const bytes = Buffer.from(text.slice(0, text.lastIndexOf('\n') + 1))
    try {
      const { run } = this.command.read(checkout, [{ path: 'stdout', bytes }], { ...outcome, failure: undefined })
      const incomplete = [
        `The \`time-limit\` of ${checkout.plan['time-limit']} ended the first run of the suite. Raise it.`,
      ]
      return { files: undefined, run: { ...run, incomplete }, outcome }
    } catch (error) {
      throw error instanceof Crash ? checkout.hang() : error
    }
  }
}
