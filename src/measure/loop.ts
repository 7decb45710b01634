// The one loop of a paired measurement: ask which cases are open, toss a coin, measure a round, and keep it.
// A source of rounds says how to measure: a whole command, a driven harness, or a program's own function.
import { createHash } from 'node:crypto'
import { type OpenCase, OpenCases } from '../compare/open-cases.ts'
import { renamed } from '../compare/renames.ts'
import { type Measurement, Rounds, type Side } from '../compare/rounds.ts'
import { valueOf } from '../compare/values.ts'
import type { Case, Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'

/** The default limit on rounds when each round runs the whole suite. */
export const SUITE_ROUNDS = 30

/** Measures some of the open cases once, with `first` starting, and records that. Returns false to end the rounds. */
export type RoundSource = (open: OpenCase[], first: Side) => Promise<boolean>

export interface LoopOptions {
  /** The most rounds that any one case may have. */
  mostRounds: number
  /** How many legs of a matrix may share the false-alarm rate with this measurement. */
  legs?: number
  /** Seeds the coin that picks which side starts each round. */
  seed?: number
}

export class Loop {
  readonly measurements: Measurement[] = []
  readonly mostRounds: number
  readonly #renames: Settings['renames']
  readonly #rounds: Rounds
  readonly #open: OpenCases
  readonly #seed: number
  #tosses = 0

  constructor(settings: Settings, { mostRounds, legs = 1, seed = Math.random() }: LoopOptions) {
    this.mostRounds = mostRounds
    this.#renames = settings.renames
    this.#rounds = new Rounds(mostRounds)
    this.#open = new OpenCases(this.#rounds, settings, legs)
    this.#seed = seed
  }

  get open(): OpenCase[] {
    return this.#open.list()
  }

  /** Runs until no case is open, or the source gives up. */
  async run(source: RoundSource): Promise<void> {
    for (let open = this.open; open.length > 0; open = this.open) if (!(await source(open, this.toss()))) return
  }

  /** Picks the side that starts a round. With a fair coin, the machine's changes of speed affect both sides alike. */
  toss(): Side {
    const [byte] = createHash('sha256').update(`${this.#seed} ${++this.#tosses}`).digest()
    return byte! % 2 === 0 ? 'baseline' : 'current'
  }

  record(measurement: Measurement): void {
    // An id that was sliced from a command's output keeps the whole output in memory, so the measurement is cloned.
    const kept = structuredClone(measurement.kind === 'alone' ? measurement : summarized(measurement))
    this.measurements.push(kept)
    this.#rounds.add({ ...kept, baseline: kept.baseline && renamed(kept.baseline, this.#renames) })
  }

  /** The ids of these cases, as either side names them. */
  idsOf(open: OpenCase[]): string[] {
    const ids = new Set(open.map(({ match }) => match.current.id))
    for (const [old, id] of this.#renames) if (ids.has(id)) ids.add(old)
    return [...ids]
  }
}

/** Replaces each metric's samples with its value, which is all that the test on rounds uses. */
function summarized({ baseline, current, ...measurement }: Measurement): Measurement {
  const ofCase = (item: Case): Case => ({
    ...item,
    metrics: item.metrics?.map((metric) =>
      metric.samples.length > 1 ? { ...metric, samples: [valueOf(metric)] } : metric,
    ),
  })
  const ofRun = (run: Run | undefined): Run | undefined => run && { ...run, cases: run.cases.map(ofCase) }
  return { ...measurement, baseline: ofRun(baseline), current: ofRun(current) }
}
