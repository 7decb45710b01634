// A unit is what a driven harness runs as a whole, usually one case. A unit learns how it is best measured: for how
// long, on how many cores, and in turns or together. It starts with a "look", one short run of each side on all cores.
// docs/internals/paired.md gives the reasons.
import type { OpenCase } from '../../compare/open-cases.ts'
import { type Kind, type Side, SIDES } from '../../compare/rounds.ts'
import { latestRounds, type Trial } from '../../compare/trial.ts'
import { isCounted } from '../../compare/values.ts'
import type { Effort, Target } from '../../harness/harness.ts'
import { FEWEST_ROUNDS, roundsToDecide, scatterOf } from '../../stats/paired.ts'
import { meanOf } from '../../stats/series.ts'
import type { ObservedCase, ObservedSides } from './driver.ts'
import { countsDiffer, likelyChangeIn } from './run-length.ts'
import { THREADED } from '../process/threads.ts'

/** Runs are made longer by this factor, up to about the time that harnesses take by default. */
const LONGER = 4
export const LONGEST_MS = 1000
/** If an iteration's time falls below this share in a longer run, the time still included a warm-up or a set-up. */
const STILL_FALLING = 0.75
/**
 * A change that shrinks below this share in a longer run is a fixed cost of each run, and not a cost of each iteration.
 */
const SHRUNK = 0.6
/** Runs of two lengths agree on a change if the smaller change is at least this share of the larger. */
const AGREED = 0.8
/** About the fewest rounds that prove a change, however little they scatter. */
const ROUNDS_TO_PROVE = 12
/** A change is checked in longer runs only if this many rounds are left in which to prove it. */
const ROUNDS_TO_CONFIRM = 15
/**
 * The shortest run for two sides together. The kernel swaps them every few milliseconds, and a run must be far longer.
 */
const TOGETHER_MS = 60
/** A case is CPU-bound if it is runnable for at least this share of its time. */
const BUSY = 0.7
/** A count of cores within this distance of `THREADED` is taken again, up to `MOST_COUNTS` counts in all. */
const NEAR = 0.25
const MOST_COUNTS = 3
const FEW_ITERATIONS = 100
/** After this many rounds, a case is given up if deciding it would take over `HOPELESS` times the most rounds allowed. */
const ROUNDS_TO_GIVE_UP = 20
const HOPELESS = 2
/** When both sides run equal iterations, a far slower side may take up to this many times the intended time. */
const MOST_OVERRUN = 4

/** The options that all units of one measurement share. */
export interface UnitOptions {
  pairing: 'auto' | 'turns' | 'together'
  canPin: boolean
  roundMs: number
  isTimeSet: boolean
  timesSetUp: boolean
  /** How long a process takes to start, as far as the harness knows. */
  startMs: number
  mostRounds: number
  renames: Map<string, string>
}

/** Gives the typical scatter of a unit in rounds of this kind, as this machine's rounds have shown it so far. */
export type Scatter = (kind: Kind) => number

/** A change that was seen in runs of length `ms`. `proofMs` is how long it would take to prove in such runs. */
interface SeenChange {
  change: number
  kind: Kind
  ms: number
  roundMs: number
  proofMs: number
}

export class Unit {
  readonly targets: Partial<Record<Side, Target>> = {}
  /** The ids of the unit's cases, as the current side names them. */
  readonly ids = new Set<string>()
  kind: Kind = 'turns'
  /** How long each run is asked to take. */
  ms: number
  /** How many rounds were tried, whether or not they were kept. */
  tries = 0
  /** How long one round of the unit takes, for both sides. */
  roundMs = 0
  /** The scatter of the unit's timing with the present `kind` and `ms`, once that is known. */
  scatter: number | undefined
  /** Whether the unit needs a process of its own: it has failed, or has counts that need equal iterations. */
  isAlone = false
  /** Whether the look gave a time on the baseline too. */
  isPaired = false
  readonly #options: UnitOptions
  /** The cores that each side used: in the look at first, and later in each run for counting threads. */
  #cores: Record<Side, number[]> = { baseline: [], current: [] }
  #counts = 0
  /** The kinds of round in which the unit has failed. */
  readonly #refused = new Set<Kind>()
  #iterationMs = NaN
  /** The unit's time in the latest shorter run, for as long as a longer run may still lower that time. */
  #warming: number | undefined
  /** The change that was seen before the runs were last made longer. */
  #shorter: SeenChange | undefined
  #isConfirmed = false

  constructor(options: UnitOptions) {
    this.#options = options
    this.ms = options.roundMs
  }

  /** Whether the unit gave a time. If not, it is a test, or a benchmark that gave none. */
  get isTimed(): boolean {
    return this.#iterationMs > 0
  }

  /**
   * Whether the unit needs a run just for counting its threads. The look is too short to be sure, and also counts a
   * garbage collector's threads.
   */
  get needsCount(): boolean {
    const { pairing, canPin, roundMs } = this.#options
    if (!canPin || pairing === 'turns' || !this.isPaired || this.#counts >= MOST_COUNTS) return false
    const isNear = (side: Side): boolean => !(Math.abs(meanOf(this.#cores[side]) - THREADED) > NEAR)
    // A run of one or two slow iterations has nothing to hand to a second thread.
    return this.#counts === 0
      ? this.hasThreads || (this.#warming !== undefined && this.ms > roundMs)
      : SIDES.some(isNear)
  }

  /** Whether the unit uses several cores. That is assumed until both sides have shown otherwise. */
  get hasThreads(): boolean {
    return SIDES.some((side) => !(meanOf(this.#cores[side]) < THREADED))
  }

  /** Whether the unit has threads but runs on one core, because the user asked for `together`. */
  get sharesCore(): boolean {
    return this.kind === 'together' && this.hasThreads
  }

  effort(isAlone: boolean): Effort {
    // A unit with threads is normally run for a time and not for a count. Go's RunParallel learns how many iterations
    // to hand a thread at once only while it works its way up to a time.
    const needsEqualCounts = this.isAlone || !(this.#options.isTimeSet || this.hasThreads)
    const isFixed = isAlone && this.isTimed && needsEqualCounts
    if (isFixed) return { ms: this.ms, iterationMs: this.#iterationMs }
    // Together, each side gets half the core, so a harness that runs for a time needs twice as long.
    return { ms: this.kind === 'together' ? 2 * this.ms : this.ms }
  }

  /** Learns from the unit's first run. */
  looked(sides: ObservedSides): void {
    const { time, iterationMs } = this.#timesIn(sides)
    this.#addCores(sides)
    this.#iterationMs = iterationMs
    this.isPaired = this.#casesIn(sides, 'baseline').some((each) => each.iterationMs > 0)
    // Where set-up is timed, a look of one slow iteration may be all set-up. Only a run of several can tell.
    const { isTimeSet, timesSetUp } = this.#options
    if (isTimeSet || !timesSetUp || !(LONGER * iterationMs <= LONGEST_MS)) return
    this.#warming = time
    this.ms = Math.max(this.ms, Math.round(LONGER * iterationMs))
  }

  counted(sides: ObservedSides): void {
    if (this.#counts++ === 0) this.#cores = { baseline: [], current: [] }
    this.#addCores(sides)
  }

  /** Learns from a round. The runs are made longer for as long as that lowers the unit's time. */
  measured(sides: ObservedSides): void {
    if (this.#warming === undefined || this.kind === 'together') return
    const { time, iterationMs } = this.#timesIn(sides)
    const isFalling = time < STILL_FALLING * this.#warming
    this.#warming = isFalling && this.ms < LONGEST_MS ? time : undefined
    if (isFalling) {
      this.#iterationMs = iterationMs
      if (!this.hasThreads && this.ms < FEW_ITERATIONS * iterationMs) this.#counts = 0
      this.#lengthen()
    } else if (this.tries === 1) this.ms = this.#options.roundMs
  }

  /**
   * Records that a round failed. The way of running may be to blame, as when both sides want one port, so that way is
   * not used again. Returns whether a safer way is left to try.
   */
  refuse(wasAlone: boolean): boolean {
    const hasSaferWay = this.kind !== 'turns' || !wasAlone
    if (wasAlone || this.kind === 'together') this.#refused.add(this.kind)
    else this.isAlone = true
    return hasSaferWay
  }

  /** Whether the unit's rounds scatter so widely that the remaining rounds could not decide it. */
  isHopeless(open: OpenCase[]): boolean {
    const isOutOfReach = (trial: Trial): boolean =>
      trial.differences.length >= ROUNDS_TO_GIVE_UP &&
      roundsToDecide(trial, scatterOf(trial.differences)) > HOPELESS * this.#options.mostRounds
    return open.every(({ trials, mayBeWrong }) => !mayBeWrong && trials.length > 0 && trials.every(isOutOfReach))
  }

  /** Chooses the kind and the length of the next round. */
  adapt(open: OpenCase[], typical: Scatter): void {
    const timing = open.flatMap(({ trials }) => trials).find(({ series }) => !isCounted(series.metric))
    const done = latestRounds(open[0]!.match.rounds!.entries)
    const isSettled = done.length >= FEWEST_ROUNDS && done[0]!.kind === this.kind && done[0]!.ms === this.ms
    if (isSettled && timing) this.scatter = scatterOf(timing.differences)
    this.isAlone ||= open.some(({ match, mayBeWrong }) => mayBeWrong || match.series.some(countsDiffer))
    if (isSettled) this.#confirm(open, timing)

    const kind = open.some(({ mayBeWrong }) => mayBeWrong) ? 'turns' : this.#kindFor(timing, typical)
    if (kind === this.kind) return
    this.kind = kind
    this.scatter = undefined
    if (kind === 'together' && !this.#options.isTimeSet) this.ms = Math.max(this.ms, TOGETHER_MS)
  }

  #kindFor(timing: Trial | undefined, typical: Scatter): Kind {
    const { pairing, canPin, mostRounds } = this.#options
    if (pairing === 'turns' || !canPin || !this.isTimed) return 'turns'
    if (pairing === 'together') return this.#refused.has('together') ? 'turns' : 'together'
    if (this.hasThreads || this.#refused.has('pinned')) return 'turns'
    const isBusy = SIDES.every((side) => Math.max(...this.#cores[side]) >= BUSY)
    if (this.#refused.has('together') || !isBusy || this.#warming !== undefined) return 'pinned'
    if (this.kind === 'together' || !timing) return this.kind === 'together' ? 'together' : 'pinned'

    const done = this.scatter === undefined ? 0 : timing.differences.length
    const inTurns = roundsToDecide(timing, this.scatter ?? typical('pinned')) - done
    const together = roundsToDecide(timing, typical('together'))
    const togetherMs = this.roundMs + 2 * Math.max(0, TOGETHER_MS - this.ms)
    const isCheaper = together * togetherMs < inTurns * this.roundMs
    return isCheaper && together <= mostRounds - this.tries ? 'together' : 'pinned'
  }

  /** The time that the unit took in a shared process, on both sides together. Undefined if the harness does not say. */
  spentIn(sides: ObservedSides): number | undefined {
    const times = SIDES.flatMap((side) => this.#casesIn(sides, side).map(({ spentMs }) => spentMs ?? NaN))
    return times.reduce((sum, ms) => sum + ms, 0) || undefined
  }

  #casesIn(sides: ObservedSides, side: Side): ObservedCase[] {
    return [...(sides[side]?.cases.values() ?? [])].filter(({ target }) => target.name === this.targets[side]?.name)
  }

  #addCores(sides: ObservedSides): void {
    for (const side of SIDES) {
      const cores = this.#casesIn(sides, side).flatMap((each) => each.cores ?? [])
      if (cores.length > 0) this.#cores[side].push(Math.max(...cores))
    }
  }

  /** The best time that either side reported, and the cost of an iteration to plan with. Both are NaN with no time. */
  #timesIn(sides: ObservedSides): { time: number; iterationMs: number } {
    const timed = SIDES.flatMap((side) => this.#casesIn(sides, side)).filter(({ iterationMs }) => iterationMs > 0)
    if (timed.length === 0) return { time: NaN, iterationMs: NaN }
    const each = timed.map(({ iterationMs }) => iterationMs)
    const iterationMs = Math.max(Math.min(...each), Math.max(...each) / MOST_OVERRUN)
    return { time: Math.min(...timed.map(({ time }) => time)), iterationMs }
  }

  /** Checks a likely change in longer runs. A short run can invent a change, so the change has to keep its size. */
  #confirm(open: OpenCase[], timing: Trial | undefined): void {
    const { isTimeSet, mostRounds } = this.#options
    if (this.#isConfirmed || isTimeSet || mostRounds - this.tries < ROUNDS_TO_CONFIRM) return
    const change = likelyChangeIn(open)
    if (change === 0) return
    const { kind, ms, roundMs } = this
    const rounds = timing
      ? Math.max(ROUNDS_TO_PROVE, roundsToDecide(timing, this.scatter!, change)) - timing.differences.length
      : NaN
    const seen = { change, kind, ms, roundMs, proofMs: rounds * roundMs }
    this.#isConfirmed = this.#shorter !== undefined && change / this.#shorter.change >= SHRUNK
    if (this.#isConfirmed) this.#shorten(this.#shorter!, seen)
    else if (ms < LONGEST_MS && !(this.#iterationMs >= this.#longerMs)) {
      this.#shorter = seen
      this.#lengthen()
    }
  }

  /**
   * Returns to the shorter runs if both lengths agree on the change and the shorter prove it sooner. A unit that runs
   * alone, such as one with amortized counts, keeps the longer runs.
   */
  #shorten(shorter: SeenChange, longer: SeenChange): void {
    const agree = Math.min(shorter.change / longer.change, longer.change / shorter.change) >= AGREED
    if (!agree || this.isAlone || shorter.kind !== longer.kind || !(shorter.proofMs < longer.proofMs)) return
    this.ms = shorter.ms
    this.roundMs = shorter.roundMs
    this.scatter = undefined
  }

  get #longerMs(): number {
    return Math.min(LONGER * this.ms, LONGEST_MS)
  }

  #lengthen(): void {
    this.ms = this.#longerMs
    this.scatter = undefined
  }
}
