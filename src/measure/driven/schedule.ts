// Schedules the rounds of a driven harness, one case at a time: which case is next, and which others share its process.
// It starts no process and reads no clock, so that a simulation can run it unchanged.
import type { OpenCase } from '../../compare/open-cases.ts'
import { type Kind, type Measurement, type Side, SIDES } from '../../compare/rounds.ts'
import { differenceIn } from '../../compare/trial.ts'
import { isCounted } from '../../compare/values.ts'
import type { Effort, Target } from '../../harness/harness.ts'
import { groupBy } from '../../model/collections.ts'
import type { Run } from '../../model/run.ts'
import { roundsToDecide } from '../../stats/paired.ts'
import { medianOf } from '../../stats/series.ts'
import type { ObservedSides } from './driver.ts'
import type { Loop, RoundSource } from '../loop.ts'
import { LONGEST_MS, Unit, type UnitOptions } from './unit.ts'

/** The default for the most rounds of one case. */
export const CASE_ROUNDS = 100
/** A look, a case's first short run, takes this share of a round's time, and at least long enough to count threads. */
const LOOK = { share: 1 / 3, leastMs: 8 }
/** A run for counting threads takes this many times a round's time. */
const COUNT_ROUNDS = 1.5
/** The scatter that is assumed for each kind of round, until `UNITS_TO_KNOW` units have shown this machine's own. */
const USUAL_SCATTER: Partial<Record<Kind, number>> = { pinned: 0.03, turns: 0.05, together: 0.03 }
const UNITS_TO_KNOW = 4
/**
 * A process is slow to start if starting takes this many times as long as a case's run. Such a process is given a batch
 * of cases that run for this many times as long as its start.
 */
const SLOW_START = 4
const MOST_IN_PROCESS = 50
/** A round on one core counts as stuck after `times` its expected time, plus `ms`. */
const STUCK = { times: 10, ms: 10_000 }
/** A case that looks 1.5 times slower is followed up before the other cases get their look. */
const GROSS = Math.log(1.5)

export interface Job {
  /** What to run on each side. A side with no targets is not run. */
  targets: Record<Side, Target[]>
  kind: Kind
  effort: Effort
  first: Side
  /** The round's number. 0 outside the rounds. */
  round: number
  isWatched: boolean
  /** The job is stopped after this long, and then gives `TOO_SLOW`. */
  patienceMs?: number
}

/** The result of a job that was stopped for exceeding its `patienceMs`. */
export const TOO_SLOW: ObservedSides = {}

/** Runs a job. Undefined once the time is up. */
export type Rig = (job: Job) => Promise<ObservedSides | undefined>

export class Schedule {
  readonly #rig: Rig
  readonly #loop: Loop
  readonly #options: UnitOptions
  /** The units by the id of each case. `#byTarget` has the same units by target. */
  readonly #units = new Map<string, Unit>()
  readonly #byTarget = new Map<string, Unit>()
  /** For each group: how long its process takes to start, and each case's share of the time of the latest look. */
  readonly #groups = new Map<string, { startMs?: number; caseMs: number }>()

  constructor(rig: Rig, loop: Loop, options: UnitOptions) {
    this.#rig = rig
    this.#loop = loop
    this.#options = options
  }

  get units(): Unit[] {
    return [...new Set(this.#byTarget.values())]
  }

  /** Splits the targets into batches, one for each look. */
  looksOf(targets: Target[]): Target[][] {
    const size = this.#sizeOfBatch('', this.#lookMs)
    return [...groupBy(targets, ({ group }) => group).values()].flatMap((all) =>
      Array.from({ length: Math.ceil(all.length / size) }, (_, i) => all.slice(i * size, (i + 1) * size)),
    )
  }

  /**
   * Runs the targets briefly on all cores, to find their cases and count their threads. The baseline goes first, since
   * its time shows how long the change may take.
   */
  look(targets: Record<Side, Target[]>, patienceMs?: number): Promise<ObservedSides | undefined> {
    const isWatched = this.#options.canPin && this.#options.pairing !== 'turns'
    return this.#rig({
      targets,
      kind: 'look',
      effort: { ms: this.#lookMs },
      first: 'baseline',
      round: 0,
      isWatched,
      patienceMs,
    })
  }

  get #lookMs(): number {
    return Math.max(LOOK.leastMs, Math.round(LOOK.share * this.#options.roundMs))
  }

  /** Records a run outside the rounds, and makes a unit of each case in it. */
  keep(sides: ObservedSides, kind: 'look' | 'alone'): void {
    const units = new Set<Unit>()
    for (const side of ['current', 'baseline'] as const) {
      for (const [sideId, { target }] of sides[side]?.cases ?? []) {
        const id = side === 'baseline' ? (this.#options.renames.get(sideId) ?? sideId) : sideId
        const key = `${side}\0${target.group}\0${target.name}`
        const unit = this.#units.get(id) ?? this.#byTarget.get(key) ?? new Unit(this.#options)
        unit.targets[side] = target
        unit.ids.add(id)
        units.add(unit)
        this.#units.set(id, unit)
        this.#byTarget.set(key, unit)
      }
    }
    const caseMs = totalMs(sides) / Math.max(1, units.size)
    for (const unit of units) {
      unit.looked(sides)
      unit.roundMs = (unit.spentIn(sides) ?? caseMs) + 2 * unit.ms * (1 - LOOK.share)
      if (unit.targets.current) this.#groups.set(unit.targets.current.group, { caseMs })
    }
    this.#record({ kind }, sides)
  }

  /** Takes the next round: suspected regressions first, and then whichever unit is cheapest to decide. */
  readonly source: RoundSource = (open, first) => this.#next(open, first, () => true)

  readonly grossSuspects: RoundSource = (open, first) => this.#next(open, first, (cases) => suspicionOf(cases) >= GROSS)

  /** Runs each case that the baseline lacks or fails, at full length, so that stored history can judge it. */
  async runUnpaired(): Promise<void> {
    for (const { targets } of this.units.filter((unit) => unit.isTimed && !unit.isPaired && unit.targets.current)) {
      const job = { kind: 'alone', effort: { ms: LONGEST_MS }, first: 'current', round: 0, isWatched: false } as const
      const sides = await this.#rig({ ...job, targets: { baseline: [], current: [targets.current!] } })
      if (sides) this.#record({ kind: 'alone' }, sides)
    }
  }

  async #next(open: OpenCase[], first: Side, isWanted: (cases: OpenCase[]) => boolean): Promise<boolean> {
    const ranked = [...groupBy(open, ({ match }) => this.#units.get(match.current.id))]
      .flatMap(([unit, cases]) =>
        unit && unit.tries < this.#options.mostRounds && isWanted(cases) && !unit.isHopeless(cases)
          ? { unit, cases }
          : [],
      )
      .map((each) => ({ ...each, suspicion: suspicionOf(each.cases), cost: this.#costOf(each.unit, each.cases) }))
      .sort((a, b) => b.suspicion - a.suspicion || a.cost - b.cost)
    if (ranked.length === 0) return false
    if (ranked[0]!.unit.needsCount) return this.#count(ranked.map(({ unit }) => unit))
    const batch = this.#batchOf(ranked)
    const [leader] = batch as [Unit]
    const { kind, ms } = leader
    for (const unit of batch) unit.tries++
    const sides = await this.#rig({
      targets: targetsOf(batch),
      kind,
      effort: leader.effort(batch.length === 1),
      first,
      round: leader.tries,
      isWatched: false,
      patienceMs: kind === 'turns' ? undefined : this.#patienceFor(batch),
    })
    if (!sides) return false

    const troubled = batch.filter((unit) => isTroubled(unit, sides))
    if (troubled.map((unit) => unit.refuse(batch.length === 1)).includes(true)) return true
    this.#learnCosts(batch, sides)
    for (const unit of batch) unit.measured(sides)
    this.#record({ kind, ms }, sides, batch)
    return true
  }

  /** Counts the threads of the first unit, and of any other units that can share its process. */
  async #count([leader, ...others]: Unit[]): Promise<boolean> {
    const { group } = leader!.targets.current!
    const ms = Math.max(COUNT_ROUNDS * this.#options.roundMs, leader!.ms)
    const alike = others.filter((unit) => unit.needsCount && unit.targets.current!.group === group)
    const batch = [leader!, ...alike].slice(0, this.#sizeOfBatch(group, ms))
    const effort = { ms, isCount: true }
    const sides = await this.#rig({
      targets: targetsOf(batch),
      kind: 'look',
      effort,
      first: 'baseline',
      round: 0,
      isWatched: true,
    })
    if (sides) for (const unit of batch) unit.counted(sides)
    return sides !== undefined
  }

  /** How many cases to run in one process. A process that is slow to start gets enough to make the start worthwhile. */
  #sizeOfBatch(group: string, caseMs: number): number {
    const startMs = this.#groups.get(group)?.startMs ?? this.#options.startMs
    const isSlow = startMs >= SLOW_START * Math.min(caseMs, this.#options.roundMs)
    return isSlow ? Math.min(Math.ceil((SLOW_START * startMs) / caseMs), MOST_IN_PROCESS) : 1
  }

  /** The next round's units: the first in rank and, if its process is slow to start, more that run in the same way. */
  #batchOf(ranked: { unit: Unit; cases: OpenCase[] }[]): Unit[] {
    const typical = (kind: Kind): number => this.#typicalScatter(kind)
    const [{ unit: leader, cases }, ...others] = ranked as [(typeof ranked)[number], ...typeof ranked]
    leader.adapt(cases, typical)
    const group = leader.targets.current!.group
    const size = leader.isAlone ? 1 : this.#sizeOfBatch(group, leader.ms)
    const batch = [leader]
    for (const { unit, cases: own } of others) {
      if (batch.length === size) break
      // A case with a long set-up of its own would hold up the cheap ones.
      if (unit.roundMs > Math.max(SLOW_START * leader.roundMs, this.#options.startMs)) continue
      if (unit.targets.current!.group !== group || unit.needsCount) continue
      unit.adapt(own, typical)
      if (!unit.isAlone && unit.kind === leader.kind && unit.ms === leader.ms) batch.push(unit)
    }
    return batch
  }

  /** How long to wait for a round on one core, where a case that needs a second core or a held lock never ends. */
  #patienceFor(batch: Unit[]): number {
    const expectedMs = batch.reduce((sum, { roundMs, ms }) => sum + roundMs + 2 * ms, 2 * this.#options.startMs)
    return STUCK.ms + STUCK.times * expectedMs
  }

  #costOf(unit: Unit, cases: OpenCase[]): number {
    const scatter = unit.scatter ?? USUAL_SCATTER[unit.kind]!
    const left = cases.flatMap(({ trials }) =>
      trials.map((trial) => roundsToDecide(trial, scatter) - trial.differences.length),
    )
    return Math.max(1, ...left) * unit.roundMs
  }

  #typicalScatter(kind: Kind): number {
    const known = this.units.flatMap((unit) => (unit.kind === kind ? (unit.scatter ?? []) : []))
    return known.length >= UNITS_TO_KNOW ? medianOf(known) : USUAL_SCATTER[kind]!
  }

  /**
   * Updates the cost of the units' rounds, and the start time of their group. If a case takes far longer alone than it
   * did among its group, the extra time is a set-up that the group shares.
   */
  #learnCosts(batch: Unit[], sides: ObservedSides): void {
    const [leader] = batch as [Unit]
    const share = leader.kind === 'together' ? 1 / 2 : 1
    const ms = share * totalMs(sides)
    for (const unit of batch)
      unit.roundMs = batch.length === 1 ? ms : share * (unit.spentIn(sides) ?? NaN) || ms / batch.length
    const group = this.#groups.get(leader.targets.current!.group)!
    if (batch.length > 1 || leader.kind === 'together' || this.#options.startMs > 0) return
    group.startMs = Math.min(group.startMs ?? Infinity, Math.max(0, (ms - group.caseMs) / 2 - leader.ms))
  }

  /** Records a job's results with the loop. A test that was asked for and is not listed has passed. */
  #record(conditions: Pick<Measurement, 'kind' | 'ms'>, sides: ObservedSides, batch: Unit[] = []): void {
    const runOf = (side: Side): Run | undefined => {
      const run = sides[side]?.run
      if (!run || run.incomplete?.length) return run
      const tests = batch
        .flatMap((unit) => (unit.isTimed ? [] : [...unit.ids]))
        .filter((id) => !sides[side]!.cases.has(id))
      return { ...run, cases: [...run.cases, ...tests.map((id) => ({ id, status: 'pass' as const }))] }
    }
    this.#loop.record({ ...conditions, baseline: runOf('baseline'), current: runOf('current') })
  }
}

function targetsOf(batch: Unit[]): Job['targets'] {
  const of = (side: Side): Target[] => batch.flatMap(({ targets }) => targets[side] ?? [])
  return { baseline: of('baseline'), current: of('current') }
}

function totalMs(sides: ObservedSides): number {
  return SIDES.reduce((sum, side) => sum + (sides[side]?.ms ?? 0), 0)
}

/** Whether the unit failed, was skipped or gave no result, on a side that has it. */
function isTroubled({ targets }: Unit, sides: ObservedSides): boolean {
  return SIDES.some((side) => {
    const { cases, run } = sides[side] ?? {}
    const ran = run?.cases.filter(({ id }) => cases!.get(id)!.target.name === targets[side]?.name)
    return targets[side] && (!ran?.length || ran.some(({ status }) => status === 'fail' || status === 'skip'))
  })
}

/** How much worse the cases look, if past their threshold, and else zero. A wrong result outranks any slowdown. */
function suspicionOf(cases: OpenCase[]): number {
  if (cases.some(({ mayBeWrong }) => mayBeWrong)) return Number.MAX_VALUE
  const sizes = cases.flatMap(({ trials }) =>
    trials.map(({ series, differences, lines }) => {
      const looked = isCounted(series.metric) ? 0 : differenceIn(series.match.rounds!.entries[0]!, series)
      const size = differences.length > 0 ? medianOf(differences) : looked
      return size >= lines.worse ? size : 0
    }),
  )
  return Math.max(0, ...sizes)
}
