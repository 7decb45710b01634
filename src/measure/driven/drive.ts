// A paired measurement with a harness that we drive: the tests, the change's benchmarks on both sides, one look at every
// case, and then the rounds.
import type { Caveat, Side } from '../../compare/rounds.ts'
import type { Harness, Target } from '../../harness/harness.ts'
import type { Settings } from '../../model/settings.ts'
import { count, formatDuration } from '../../words/numbers.ts'
import type { Driver, Observed, ObservedSides } from './driver.ts'
import type { Host } from '../host.ts'
import type { Loan } from './loan.ts'
import type { Loop } from '../loop.ts'
import { canPin } from '../process/pairing.ts'
import type { Recording } from '../recording.ts'
import { rigOf } from './rig.ts'
import { Schedule, TOO_SLOW } from './schedule.ts'
import type { TimeLimit } from '../process/time-limit.ts'

/**
 * A look (a case's first short run) is put off until the other cases are decided if it takes longer than all of these:
 * a share of the time limit, a least time, and a number of process starts.
 */
const PATIENCE = { share: 1 / 30, leastMs: 5000, starts: 20 }
/** Cases that were too slow together are tried again in this many parts. */
const PARTS = 5
const TYPICAL_ROUNDS = 6
const MS_BETWEEN_PROGRESS = 3000

export interface DriveSetting {
  harness: Harness
  drivers: Record<Side, Driver>
  loan: Loan
  loop: Loop
  limit: TimeLimit
  settings: Settings
  host: Host
}

export class Drive {
  readonly #setting: DriveSetting
  readonly #drivers: Record<Side, Driver>
  readonly #schedule: Schedule
  /** The ids of the targets that have had their look. */
  readonly #reached = new Set<string>()
  #shownAt = performance.now()

  constructor(setting: DriveSetting) {
    const { harness, drivers, loop, limit, settings } = setting
    const { program, checkout } = drivers.current
    this.#setting = setting
    this.#drivers = { ...drivers }
    this.#schedule = new Schedule(rigOf(this.#drivers, limit), loop, {
      pairing: checkout.plan.pairing,
      canPin: canPin(),
      roundMs: harness.roundMs,
      timesSetUp: harness.timesSetUp ?? false,
      isTimeSet: program.isTimeSet,
      startMs: program.startMs ?? 0,
      mostRounds: loop.mostRounds,
      renames: settings.renames,
    })
  }

  /** Measures every case into the loop. Undefined if no case gives a time: the harness may not take our flags. */
  async measure(): Promise<Pick<Recording, 'warnings' | 'notes'> | undefined> {
    const { host, limit, loan } = this.#setting
    const { targets, startMs = 0 } = this.#drivers.current.program
    const patienceMs = Math.max(PATIENCE.share * limit.ms, PATIENCE.leastMs, PATIENCE.starts * startMs)
    await this.#test()
    const ownLooks = loan.isMade ? [] : await this.#lookAtOwn(patienceMs)
    if (!loan.isMade) await this.#use(await loan.make(targets))

    host.progress(`Looking at ${count(targets.length, 'benchmark')}`)
    // Edited benchmarks come first, as they are the likeliest to fail on the baseline.
    const inOrder = targets.toSorted((a, b) => Number(loan.isEdited(b)) - Number(loan.isEdited(a)))
    const gone = (): Target[] =>
      this.#drivers.baseline.program.targets.filter(({ id }) => !targets.some((target) => target.id === id))
    const slow = await this.#lookAt(this.#schedule.looksOf(inOrder), targets.length > 1 ? patienceMs : undefined)
    await this.#lookAt(this.#schedule.looksOf(gone()), patienceMs)
    await this.#decide()
    for (const target of slow) await this.#lookAt([[target]], undefined).then(() => this.#decide())
    if (host.isRunner) await this.#schedule.runUnpaired()

    const unreached = [...targets, ...gone()].filter(({ id }) => !this.#reached.has(id))
    if (unreached.length === 0 && !this.#schedule.units.some(({ isTimed }) => isTimed)) return undefined
    if (unreached.length === 0) this.#keepRemoved(ownLooks)
    return this.#keepCaveats(unreached)
  }

  /** Each side's driver. The baseline's is replaced whenever it is built again. */
  get drivers(): Record<Side, Driver> {
    return this.#drivers
  }

  /** What runs a case on each side. */
  readonly targetsOf = (id: string): Partial<Record<Side, Target>> =>
    this.#schedule.units.find(({ ids }) => ids.has(id))!.targets

  /**
   * Runs the tests on the change. The baseline's tests run only if the change's give a result to compare, and before
   * the baseline gets any of the change's files.
   */
  async #test(): Promise<void> {
    const { host, loan, loop } = this.#setting
    const { tests } = this.#drivers.current.program
    if (tests.length > 0) host.progress('Running the tests')
    const runOn = (side: Side, target: Target): Promise<Observed> =>
      this.#drivers[side].checkout.prepare('run', (signal) => this.#drivers[side].run([target], { ms: 0 }, { signal }))
    for (const target of tests) {
      const current = await runOn('current', target)
      if (current.cases.size === 0) continue
      const own = loan.isMade ? undefined : this.#drivers.baseline.program.tests.find(({ id }) => id === target.id)
      this.#schedule.keep({ current, baseline: own && (await runOn('baseline', own)) }, 'alone')
    }
    await loop.run(this.#schedule.source)
    for (const unit of this.#schedule.units) unit.tries = Infinity
  }

  /**
   * Looks at the baseline's own version of the edited benchmarks. Once it has the change's files, the cases that the
   * change removes could no longer be seen.
   */
  async #lookAtOwn(patienceMs: number): Promise<Observed[]> {
    const looks: Observed[] = []
    const edited = this.#drivers.baseline.program.targets.filter((target) => this.#setting.loan.isEdited(target))
    for (const baseline of this.#schedule.looksOf(edited)) {
      const sides = await this.#schedule.look({ baseline, current: [] }, patienceMs)
      if (sides?.baseline) looks.push(sides.baseline)
    }
    return looks
  }

  /** Makes `driver` the baseline's. If there is none, the baseline goes back to its own benchmark files. */
  async #use(driver: Driver | undefined): Promise<void> {
    const { loan } = this.#setting
    const usable = driver ?? (loan.isMade ? await loan.callIn() : this.#drivers.baseline)
    if (!usable) throw this.#drivers.baseline.checkout.crash('does not build')
    this.#drivers.baseline = usable
  }

  /**
   * Looks at each set of targets, in one process on each side that has them. Returns the targets that were too slow.
   */
  async #lookAt(queue: Target[][], patienceMs: number | undefined): Promise<Target[]> {
    const { loop, loan } = this.#setting
    const slow: Target[] = []
    for (let targets = queue.shift(); targets; targets = queue.shift()) {
      this.#showProgress(`Looking at ${targets[0]!.id}`)
      const ids = new Set(targets.map(({ id }) => id))
      const on = (side: Side): Target[] => this.#drivers[side].program.targets.filter(({ id }) => ids.has(id))
      const sides = await this.#schedule.look({ baseline: on('baseline'), current: on('current') }, patienceMs)
      if (!sides) break
      const hasFailed = Object.values(sides).some((side) => side?.hasFailed)
      if (sides === TOO_SLOW && targets.length === 1) slow.push(targets[0]!)
      else if (sides === TOO_SLOW) queue.unshift(...inParts(targets))
      else if (hasFailed && targets.length > 1) queue.unshift(...apart(targets, sides))
      else if (sides.baseline?.hasFailed && loan.isMade && loan.isEdited(targets[0]!)) {
        await this.#use(undefined)
        queue.unshift(targets)
      } else {
        for (const id of ids) this.#reached.add(id)
        this.#schedule.keep(sides, 'look')
        await loop.run(this.#schedule.grossSuspects)
      }
    }
    return slow
  }

  async #decide(): Promise<void> {
    const { loop, host, limit } = this.#setting
    const { units } = this.#schedule
    const ms =
      TYPICAL_ROUNDS * units.reduce((sum, unit) => sum + (unit.isPaired && unit.tries === 0 ? unit.roundMs : 0), 0)
    const cases = units.reduce((sum, { ids }) => sum + ids.size, 0)
    const atBest = `about ${formatDuration(ms)}, or longer if some have changed or the machine is busy`
    const estimate = ms < limit.leftMs ? atBest : 'longer than the time limit'
    if (ms > 0) host.progress(`Deciding ${count(loop.open.length, 'case')} will take ${estimate}`)
    await loop.run((open, first) => {
      const rounds = units.reduce((sum, { tries }) => sum + tries, 0)
      this.#showProgress(`${cases - open.length} of ${count(cases, 'case')} decided in ${count(rounds, 'round')}`)
      return this.#schedule.source(open, first)
    })
  }

  #keepRemoved(ownLooks: Observed[]): void {
    const { loop, settings } = this.#setting
    const known = new Set(this.#schedule.units.flatMap(({ ids }) => [...ids]))
    for (const { run } of ownLooks) {
      const cases = run.cases.filter(({ id }) => !known.has(settings.renames.get(id) ?? id))
      if (cases.length > 0) loop.record({ kind: 'look', baseline: { ...run, cases } })
    }
  }

  #keepCaveats(unreached: Target[]): Pick<Recording, 'warnings' | 'notes'> {
    const paired = this.#schedule.units.filter(({ targets }) => targets.baseline && targets.current)
    const { unlike, ...messages } = this.#setting.loan.account(
      paired.map(({ ids, targets }) => ({ ids: [...ids], target: targets.current! })),
    )
    const having = (caveat: Caveat, ids: string[]): [string, Caveat][] => ids.map((id) => [id, caveat])
    const caveats = Object.fromEntries([
      ...having(
        'shared-core',
        paired.flatMap(({ ids, sharesCore }) => (sharesCore ? [...ids] : [])),
      ),
      ...having('other-benchmark', unlike),
      ...having(
        'not-reached',
        unreached.map(({ id }) => id),
      ),
    ])
    const run = { deltagate: 1 as const, cases: unreached.map(({ id }) => ({ id })) }
    this.#setting.loop.record({ kind: 'look', baseline: run, current: run, caveats })
    return messages
  }

  #showProgress(line: string): void {
    if (performance.now() - this.#shownAt < MS_BETWEEN_PROGRESS) return
    this.#shownAt = performance.now()
    this.#setting.host.progress(line)
  }
}

function inParts(targets: Target[]): Target[][] {
  const size = Math.ceil(targets.length / PARTS)
  return Array.from({ length: Math.ceil(targets.length / size) }, (_, i) => targets.slice(i * size, (i + 1) * size))
}

/**
 * Splits targets whose shared process failed. Each target that did not pass on both sides gets a process of its own,
 * and those that passed share one.
 */
function apart(targets: Target[], sides: ObservedSides): Target[][] {
  const passedOn = ({ run, cases }: Observed, { id }: Target): boolean =>
    run.cases.some((item) => cases.get(item.id)!.target.id === id && item.status !== 'fail')
  const passed = targets.filter((target) => Object.values(sides).every((side) => !side || passedOn(side, target)))
  const together = passed.length < targets.length ? passed : []
  const alone = targets.filter((target) => !together.includes(target)).map((target) => [target])
  return together.length > 0 ? [...alone, together] : alone
}
