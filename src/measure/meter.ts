// Runs the sides within the time limit, and reads what they wrote.
import { fails } from '../compare/values.ts'
import { DeltagateError } from '../model/error.ts'
import type { Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { Reader } from '../read/reader.ts'
import type { Reading } from '../read/reading.ts'
import type { ResultFile } from '../read/syntax/source.ts'
import { type Call, type Checkout, type Measurement, OutOfTime } from './checkout.ts'
import type { Pairing } from './pairing.ts'
import type { Side } from './plan.ts'

/** A round that the limit ends after this many times the longest measurement so far did not just run late. */
const HANG = 5

export interface Results {
  files: ResultFile[]
  run: Run
}

export interface Observer {
  progress: (line: string) => void
  /** Gets the output of each `setup`, and of each run alone. */
  output?: (text: string) => void
}

export class Meter {
  readonly #settings: Settings
  readonly #observer: Observer
  /** Made from the first results, which are the change's, so that all others line up with them. */
  #reader: Reader | undefined
  #msLeft: number
  #longestMs = 0
  #lastMs = 0

  constructor(limitMs: number, settings: Settings, observer: Observer) {
    this.#msLeft = limitMs
    this.#settings = settings
    this.#observer = observer
  }

  /** The change's first results. */
  get first(): Reading {
    return this.#reader!.current
  }

  get hasTimeForAnother(): boolean {
    return this.#lastMs < this.#msLeft
  }

  async alone(checkout: Checkout, through?: string[]): Promise<Results> {
    this.#observer.progress(`Measuring ${checkout.name} alone`)
    const measurement = await this.#timed((signal) => checkout.measure({ through, signal }))
    this.#observer.output?.(measurement.output)
    return this.#read(checkout, measurement)
  }

  /** Undefined if the time ran out. */
  async round(
    pairing: Pairing,
    order: [Checkout, Checkout],
    call: Omit<Call, 'signal'>,
  ): Promise<Record<Side, Results> | undefined> {
    const isAmple = this.#msLeft > HANG * this.#longestMs
    try {
      const measured = await this.#timed((signal) => pairing(order, { ...call, signal }))
      const [first, second] = [this.#read(order[0], measured[0]), this.#read(order[1], measured[1])]
      return order[0].side === 'baseline' ? { baseline: first, current: second } : { baseline: second, current: first }
    } catch (error) {
      if (error instanceof OutOfTime && !isAmple) return undefined
      throw error
    }
  }

  async #timed<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const started = performance.now()
    try {
      return await work(AbortSignal.timeout(Math.max(0, Math.ceil(this.#msLeft))))
    } finally {
      this.#lastMs = performance.now() - started
      this.#msLeft -= this.#lastMs
      this.#longestMs = Math.max(this.#longestMs, this.#lastMs)
    }
  }

  /** A command that fails has crashed, unless its results show a failing case. */
  #read(checkout: Checkout, { files, failure, output }: Measurement): Results {
    let reader: Reader, run: Run
    try {
      reader = this.#reader ?? new Reader([{ files }], this.#settings)
      if (!this.#reader) run = reader.current.run
      else run = (checkout.side === 'baseline' ? reader.readBaseline({ files }) : reader.read({ files })).run
    } catch (error) {
      if (!(error instanceof DeltagateError)) throw error
      throw checkout.crash(failure ?? `gave no results: ${error.message.replace(/\.$/, '')}`, output)
    }
    if (failure && !run.cases.some(({ status }) => fails(status))) throw checkout.crash(failure, output)
    this.#reader = reader
    return { files, run }
  }
}
