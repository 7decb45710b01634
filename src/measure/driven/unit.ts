// A unit is what a driven harness runs as one: mostly one case. It learns how it is best measured: for how long, on how
// many cores, and in turns or together. docs/paired.md gives the reasons.
import type { OpenCase } from '../../compare/open-cases.ts'
import { type Kind, type Side, SIDES } from '../../compare/rounds.ts'
import { latestRounds, type Trial } from '../../compare/trial.ts'
import { isCounted } from '../../compare/values.ts'
import type { Effort, Target } from '../../harness/harness.ts'
import { FEWEST_ROUNDS, roundsToDecide, scatterOf } from '../../stats/paired.ts'
import { meanOf } from '../../stats/series.ts'
import type { ObservedCase, Sides } from './driver.ts'
import { countsDiffer, likelyChangeIn } from './run-length.ts'
import { THREADED } from '../process/threads.ts'

/** Runs are made longer by this factor, up to about the time that harnesses take by default. */
const LONGER = 4
export const LONGEST_MS = 1000
/** A time for each iteration that falls to this share in a longer run still holds a warm-up or a set-up. */
const STILL_FALLING = 0.75
/** A change that keeps less than this share of its size in a longer run is a cost for each run, and not for each iteration. */
const SHRUNK = 0.6
/** Runs of two lengths agree on a change if neither shows less than this share of the other's. */
const AGREED = 0.8
/** About how many rounds a proof takes, however little they scatter. */
const ROUNDS_TO_PROVE = 12
/** A change is worth a longer run if there are this many rounds left to prove it in. */
const ROUNDS_TO_CONFIRM = 15
/** The kernel swaps two processes every few milliseconds, which must be little beside their time. */
const TOGETHER_MS = 60
/** The share of its time that a case must be able to run, to be bound by the processor. */
const BUSY = 0.7
/** A count of threads this near the line is taken again, up to so many times. */
const NEAR = 0.25
const MOST_COUNTS = 3
const FEW_ITERATIONS = 100
/** After so many rounds, a case is given up if it would need this many times the most. */
const ROUNDS_TO_GIVE_UP = 20
const HOPELESS = 2
/** With one side far slower, equal iterations may take this many times the time that was meant. */
const MOST_OVERRUN = 4

/** What the units of one measurement have in common. */
export interface Conditions {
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

/** What this machine's rounds have shown so far: the typical scatter of a unit. */
export type Scatter = (kind: Kind) => number

/** A change that runs of one length show, and the time that it would take to prove it in them. */
interface Finding {
  change: number
  kind: Kind
  ms: number
  roundMs: number
  proofMs: number
}

export class Unit {
  readonly targets: Partial<Record<Side, Target>> = {}
  /** As the current side names them. */
  readonly ids = new Set<string>()
  kind: Kind = 'turns'
  /** The time that it is given. */
  ms: number
  /** Rounds that were tried, kept or not. */
  tries = 0
  /** What a round of it takes. */
  roundMs = 0
  /** The scatter of its timing under the present conditions, once that is known. */
  scatter: number | undefined
  /** It has failed, or has counts that need equal iterations, so it gets a process of its own. */
  isAlone = false
  /** Its look gave a time on the baseline too. */
  isPaired = false
  readonly #conditions: Conditions
  /** The cores that each side used in its look, or else in each run for counting them. */
  #cores: Record<Side, number[]> = { baseline: [], current: [] }
  #counts = 0
  /** The kinds of round that it has failed in. */
  readonly #refused = new Set<Kind>()
  #iterationMs = NaN
  /** Its time in the latest shorter run, while a longer one may still lower it. */
  #warming: number | undefined
  /** What it showed before its runs were last made longer. */
  #shorter: Finding | undefined
  #isConfirmed = false

  constructor(conditions: Conditions) {
    this.#conditions = conditions
    this.ms = conditions.roundMs
  }

  /** Otherwise it is a test, or a benchmark that gave no time. */
  get isTimed(): boolean {
    return this.#iterationMs > 0
  }

  /** Whether it needs a run for counting its threads. A look is short, and also counts a garbage collector's. */
  get needsCount(): boolean {
    const { pairing, canPin, roundMs } = this.#conditions
    if (!canPin || pairing === 'turns' || !this.isPaired || this.#counts >= MOST_COUNTS) return false
    const isNear = (side: Side): boolean => !(Math.abs(meanOf(this.#cores[side]) - THREADED) > NEAR)
    // A run of one or two slow iterations has nothing to hand to a second thread.
    return this.#counts === 0
      ? this.hasThreads || (this.#warming !== undefined && this.ms > roundMs)
      : SIDES.some(isNear)
  }

  /** It is taken to have them until both sides have shown that they do not. */
  get hasThreads(): boolean {
    return SIDES.some((side) => !(meanOf(this.#cores[side]) < THREADED))
  }

  /** It has threads, and was held to one core as the user asked. */
  get sharesCore(): boolean {
    return this.kind === 'together' && this.hasThreads
  }

  effort(isAlone: boolean): Effort {
    // Go's RunParallel learns how many iterations to hand a thread at once only while it works its way up to a time.
    const needsEqualCounts = this.isAlone || !(this.#conditions.isTimeSet || this.hasThreads)
    const isFixed = isAlone && this.isTimed && needsEqualCounts
    if (isFixed) return { ms: this.ms, iterationMs: this.#iterationMs }
    // A harness that goes by the clock gets half the core together.
    return { ms: this.kind === 'together' ? 2 * this.ms : this.ms }
  }

  /** Takes in its first run. */
  looked(sides: Sides): void {
    const { time, iterationMs } = this.#timesIn(sides)
    this.#addCores(sides)
    this.#iterationMs = iterationMs
    this.isPaired = this.#casesIn(sides, 'baseline').some((each) => each.iterationMs > 0)
    // Where set-up is timed, a look of one slow iteration may be all set-up. Only a run of several can tell.
    const { isTimeSet, timesSetUp } = this.#conditions
    if (isTimeSet || !timesSetUp || !(LONGER * iterationMs <= LONGEST_MS)) return
    this.#warming = time
    this.ms = Math.max(this.ms, Math.round(LONGER * iterationMs))
  }

  counted(sides: Sides): void {
    if (this.#counts++ === 0) this.#cores = { baseline: [], current: [] }
    this.#addCores(sides)
  }

  /** Takes in a round. Its runs get longer for as long as that lowers its time. */
  measured(sides: Sides): void {
    if (this.#warming === undefined || this.kind === 'together') return
    const { time, iterationMs } = this.#timesIn(sides)
    const isFalling = time < STILL_FALLING * this.#warming
    this.#warming = isFalling && this.ms < LONGEST_MS ? time : undefined
    if (isFalling) {
      this.#iterationMs = iterationMs
      if (!this.hasThreads && this.ms < FEW_ITERATIONS * iterationMs) this.#counts = 0
      this.#lengthen()
    } else if (this.tries === 1) this.ms = this.#conditions.roundMs
  }

  /** A failure on one core, such as a clash on a port, is not the change's. Returns whether there is a safer way to try. */
  refuse(wasAlone: boolean): boolean {
    const hasSaferWay = this.kind !== 'turns' || !wasAlone
    if (wasAlone || this.kind === 'together') this.#refused.add(this.kind)
    else this.isAlone = true
    return hasSaferWay
  }

  /** Whether its rounds scatter so widely that all which are left could not decide it. */
  isHopeless(open: OpenCase[]): boolean {
    const isOutOfReach = (trial: Trial): boolean =>
      trial.differences.length >= ROUNDS_TO_GIVE_UP &&
      roundsToDecide(trial, scatterOf(trial.differences)) > HOPELESS * this.#conditions.mostRounds
    return open.every(({ trials, mayBeWrong }) => !mayBeWrong && trials.length > 0 && trials.every(isOutOfReach))
  }

  /** Sets the conditions of the next round. */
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
    if (kind === 'together' && !this.#conditions.isTimeSet) this.ms = Math.max(this.ms, TOGETHER_MS)
  }

  #kindFor(timing: Trial | undefined, typical: Scatter): Kind {
    const { pairing, canPin, mostRounds } = this.#conditions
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

  /** What it took of a process that it shared, on both sides. Undefined if the harness does not tell. */
  spentIn(sides: Sides): number | undefined {
    const times = SIDES.flatMap((side) => this.#casesIn(sides, side).map(({ spentMs }) => spentMs ?? NaN))
    return times.reduce((sum, ms) => sum + ms, 0) || undefined
  }

  #casesIn(sides: Sides, side: Side): ObservedCase[] {
    return [...(sides[side]?.cases.values() ?? [])].filter(({ target }) => target.name === this.targets[side]?.name)
  }

  #addCores(sides: Sides): void {
    for (const side of SIDES) {
      const cores = this.#casesIn(sides, side).flatMap((each) => each.cores ?? [])
      if (cores.length > 0) this.#cores[side].push(Math.max(...cores))
    }
  }

  /** The best time that either side reported, and what an iteration should be taken to cost. NaN with no time. */
  #timesIn(sides: Sides): { time: number; iterationMs: number } {
    const timed = SIDES.flatMap((side) => this.#casesIn(sides, side)).filter(({ iterationMs }) => iterationMs > 0)
    if (timed.length === 0) return { time: NaN, iterationMs: NaN }
    const each = timed.map(({ iterationMs }) => iterationMs)
    const iterationMs = Math.max(Math.min(...each), Math.max(...each) / MOST_OVERRUN)
    return { time: Math.min(...timed.map(({ time }) => time)), iterationMs }
  }

  /** A short run must not invent a finding, so one has to keep its size in a run of more iterations. */
  #confirm(open: OpenCase[], timing: Trial | undefined): void {
    const { isTimeSet, mostRounds } = this.#conditions
    if (this.#isConfirmed || isTimeSet || mostRounds - this.tries < ROUNDS_TO_CONFIRM) return
    const change = likelyChangeIn(open)
    if (change === 0) return
    const { kind, ms, roundMs } = this
    const rounds = timing
      ? Math.max(ROUNDS_TO_PROVE, roundsToDecide(timing, this.scatter!, change)) - timing.differences.length
      : NaN
    const finding = { change, kind, ms, roundMs, proofMs: rounds * roundMs }
    this.#isConfirmed = this.#shorter !== undefined && change / this.#shorter.change >= SHRUNK
    if (this.#isConfirmed) this.#shorten(this.#shorter!, finding)
    else if (ms < LONGEST_MS && !(this.#iterationMs >= this.#longerMs)) {
      this.#shorter = finding
      this.#lengthen()
    }
  }

  /** Where both lengths show the same, the proof goes on in the shorter runs if that is quicker. Amortized counts stay. */
  #shorten(shorter: Finding, longer: Finding): void {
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
