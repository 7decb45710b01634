// Runs of the whole suite outside the rounds, within the time limit. The change's first is what a push stores.
import type { Run } from '../../model/run.ts'
import { type Call, type Checkout, Crash, crashOr, OutOfTime } from '../sides/checkout.ts'
import type { Command, Results } from './command.ts'
import type { Host } from '../host.ts'
import type { TimeLimit } from '../process/time-limit.ts'

/** A command that the limit ends was still at work if it printed something in this last share of its time. */
const RECENT = 1 / 4

export class SuiteRuns {
  readonly command: Command
  readonly #change: Checkout
  readonly #limit: TimeLimit
  readonly #host: Host
  #first: Results | undefined

  constructor(command: Command, change: Checkout, limit: TimeLimit, host: Host) {
    this.command = command
    this.#change = change
    this.#limit = limit
    this.#host = host
  }

  /** The change's first run, if it has had one. */
  get known(): Results | undefined {
    return this.#first
  }

  /** The change's first run. A crash is tried again. */
  async first(): Promise<Results> {
    try {
      const tried = this.#first ?? (await crashOr(this.#run(this.#change, {})))
      return (this.#first = tried instanceof Crash ? await this.#run(this.#change, {}) : tried)
    } catch (error) {
      if (error instanceof OutOfTime) return (this.#first = this.#partOf(error))
      throw error
    }
  }

  /** Reading the baseline may have added to it. */
  firstAsRead(): Run {
    return this.#first!.files ? this.command.reader!.current.run : this.#first!.run
  }

  /** A later run of either side. The baseline's time running out is a crash. */
  async again(checkout: Checkout, call: Partial<Call>): Promise<Results> {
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

  /** Undefined if the limit ends a later run of the change that does not hang. */
  async unlessOutOfTime(work: () => Promise<Results>): Promise<Results | undefined> {
    try {
      return await work()
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error
      if (this.#limit.isHang(error.outcome.ms)) throw error.checkout.hang()
      return undefined
    }
  }

  #run(checkout: Checkout, call: Partial<Call>): Promise<Results> {
    this.#host.progress(`Measuring ${checkout.name} alone`)
    return this.#limit.spend((signal) => this.command.run(checkout, { ...call, signal, isLogged: true }))
  }

  /** What a suite that is too long had printed by the limit. Without that it cannot be told from one that hangs. */
  #partOf({ checkout, outcome }: OutOfTime): Results {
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
