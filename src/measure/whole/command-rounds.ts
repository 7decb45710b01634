// Takes rounds of a command that we do not drive. Each round runs the whole command on both sides, and
// `DELTAGATE_FILTER` tells the command which cases are still undecided.
import { type Caveat, type Measurement, type Side, SIDES } from '../../compare/rounds.ts'
import { fails } from '../../compare/values.ts'
import { EVERY_CASE, filterFor } from '../../harness/index.ts'
import { count } from '../../words/numbers.ts'
import { type Checkout, Crash, crashOr, OutOfTime } from '../sides/checkout.ts'
import type { Command, CommandResults } from './command.ts'
import type { Host } from '../host.ts'
import type { Installs } from '../sides/installs.ts'
import type { Loop, RoundSource } from '../loop.ts'
import { pair } from '../process/pairing.ts'
import { THREADED } from '../process/threads.ts'
import type { TimeLimit } from '../process/time-limit.ts'

/** After this many rounds in a row with a crash, no more are tried. */
const MOST_CRASHES_IN_A_ROW = 3

export interface CommandSetting {
  command: Command
  sides: Record<Side, Checkout>
  kind: 'turns' | 'together'
  loop: Loop
  limit: TimeLimit
  installs: Installs
  host: Host
}

export class CommandRounds {
  readonly #setting: CommandSetting
  readonly #crashes: Record<Side, Crash[]> = { baseline: [], current: [] }
  #crashesInARow = 0
  #done = 0
  #mayFilter = true
  #last = { filter: EVERY_CASE, ms: 0 }

  constructor(setting: CommandSetting) {
    this.#setting = setting
  }

  /**
   * The messages about crashed rounds. A crash of the baseline is a warning. A crash of the change makes the results
   * incomplete, since the change may have caused it.
   */
  get crashes(): { warnings: string[]; incomplete: string[] } {
    const messagesOf = (side: Side): string[] => {
      const all = this.#crashes[side]
      return all.slice(0, 1).map(({ message }) => `${count(all.length, 'round')} had to be measured again. ${message}`)
    }
    return { warnings: messagesOf('baseline'), incomplete: messagesOf('current') }
  }

  readonly source: RoundSource = async (open, first) => {
    const { command, loop, limit, kind, host } = this.#setting
    const ids = loop.idsOf(open)
    const format = command.reader!.current.files[0]!.format
    const filter = this.#mayFilter && this.#done > 0 ? filterFor(ids, format) : EVERY_CASE
    // A round of fewer cases may fit where the last one would not.
    const isLikeLast = filter === this.#last.filter
    if (this.#done >= loop.mostRounds || !limit.allows(isLikeLast ? this.#last.ms : 0)) return false
    host.progress(`Round ${this.#done + 1} of at most ${loop.mostRounds}: ${count(open.length, 'case')} undecided`)

    const leftMs = limit.leftMs
    const sides = await this.#round(first, filter)
    if (!sides) return false
    this.#last = { filter, ms: leftMs - limit.leftMs }
    const { baseline, current } = sides
    const crashed = baseline instanceof Crash || current instanceof Crash
    // The filter crashed the baseline or missed cases, so the harness names its cases in another way. Stop filtering.
    if (filter !== EVERY_CASE && (crashed ? baseline instanceof Crash : lacksAny(ids, [baseline, current]))) {
      this.#mayFilter = false
      return true
    }
    if (crashed) return this.#noteCrash(sides)
    this.#crashesInARow = 0
    this.#done++
    loop.record({ kind, isWhole: filter === EVERY_CASE, baseline: baseline.run, current: current.run })
    return true
  }

  /** Runs one round. Undefined if the time ran out. */
  async #round(first: Side, filter: string): Promise<Record<Side, CommandResults | Crash> | undefined> {
    const { command, sides, kind, limit, installs } = this.#setting
    try {
      return await limit.spend((signal) =>
        pair(kind, first, async (side, launch) => {
          await installs.install(sides[side])
          const results = await crashOr(command.run(sides[side], { ...launch, signal, filter, round: this.#done + 1 }))
          return side === 'baseline' && this.#isNewlyCutShort(results) ? sides[side].crash('was cut short') : results
        }),
      )
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error
      if (error.checkout.side === 'baseline' || !limit.isHang(error.outcome.ms)) return undefined
      error.checkout.log(error.outcome.output)
      throw error.checkout.hang()
    }
  }

  /**
   * Whether the baseline's results are incomplete though earlier rounds' were whole. That counts as a crash, since the
   * baseline's missing results say nothing about the change.
   */
  #isNewlyCutShort(results: CommandResults | Crash): boolean {
    const wasWhole = this.#setting.loop.measurements.some(({ baseline }) => baseline && !baseline.incomplete?.length)
    return wasWhole && !(results instanceof Crash) && Boolean(results.run.incomplete?.length)
  }

  /**
   * Records a round with a crash, and returns whether to measure it again. Throws if the change is broken: it crashed
   * twice and the baseline never, or it crashed in the last round that is allowed to.
   */
  #noteCrash(sides: Record<Side, CommandResults | Crash>): boolean {
    for (const side of SIDES) if (sides[side] instanceof Crash) this.#crashes[side].push(sides[side])
    const { baseline, current } = this.#crashes
    const givesUp = ++this.#crashesInARow >= MOST_CRASHES_IN_A_ROW
    if (sides.current instanceof Crash && (givesUp || (current.length > 1 && baseline.length === 0)))
      throw sides.current
    return !givesUp
  }
}

function lacksAny(ids: string[], sides: CommandResults[]): boolean {
  const measured = new Set(sides.flatMap(({ run }) => run.cases.map(({ id }) => id)))
  return ids.some((id) => !measured.has(id))
}

/**
 * A `shared-core` caveat for each case that had threads in a watched run. A case's time span is found from when its
 * name was printed. If the name was not printed, the whole run counts.
 */
export function threadedCases({ run, outcome: { activity, stdout } }: CommandResults): Measurement['caveats'] {
  const isThreaded = (id: string): boolean => {
    const name = /Benchmark.*/.exec(id)?.[0] ?? id.split(/\/|::/).at(-1)!
    const start = stdout.lastIndexOf(name)
    const end = start < 0 ? -1 : stdout.indexOf('\n', start)
    const cores = end < 0 ? activity?.coresBefore(undefined, Infinity) : activity?.coresUntilOutput(end + 1)
    return (cores ?? 0) >= THREADED
  }
  const threaded = run.cases.filter(({ id, status }) => !fails(status) && isThreaded(id))
  return Object.fromEntries(threaded.map(({ id }): [string, Caveat] => [id, 'shared-core']))
}
