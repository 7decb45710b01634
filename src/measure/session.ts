// A paired measurement from start to end: each side alone, with the other out of reach, and then the rounds.
import { mkdirSync, realpathSync, rmSync } from 'node:fs'
import { basename, isAbsolute, join } from 'node:path'
import { Rounds } from '../compare/rounds.ts'
import { tempFolder } from '../files/file-set.ts'
import { DeltagateError } from '../model/error.ts'
import type { Settings } from '../model/settings.ts'
import type { ResultFile } from '../read/syntax/source.ts'
import { count } from '../words/numbers.ts'
import { Checkout, Crash, crashOr } from './checkout.ts'
import { undoAfter } from './cleanup.ts'
import { EVERY_CASE, filterFor } from './filter.ts'
import { checkOut, workingTree } from './git.ts'
import { baselineEnvironment, byMounting, byMoving, type Hide, measureIsolated } from './isolation.ts'
import { Meter, type Observer, type Results } from './meter.ts'
import { inTurns, together } from './pairing.ts'
import { firstSide, type Plan, type Side, timeLimitMs } from './plan.ts'
import type { Recording } from './recording.ts'

const NOT_ISOLATED =
  'This system cannot hide the working tree, so nothing checked that the baseline ran its own code. ' +
  "An editable install of the project would make it run the change's."
const NOT_TOGETHER = '`pairing: together` needs Linux and taskset, so the sides took turns.'

/** What differs between the action and the command. */
export interface Host extends Observer {
  /** What the user's commands inherit. */
  env: NodeJS.ProcessEnv
  /** Environment for git alone. */
  credentials: NodeJS.ProcessEnv
  mayMoveTree: boolean
  /** How many legs of a matrix may come to share the false-alarm rate. A slowdown is measured until it would hold then. */
  mostLegs: number
}

export class Session {
  readonly #plan: Plan
  readonly #settings: Settings
  readonly #host: Host
  readonly #current: Checkout
  readonly #meter: Meter

  constructor(plan: Plan, settings: Settings, host: Host) {
    if (plan.pairing === 'together' && plan.path?.split('\n').some((line) => isAbsolute(line.trim()))) {
      throw new DeltagateError('With `pairing: together` both sides would write one absolute `path`. Make it relative.')
    }
    this.#plan = plan
    this.#settings = settings
    this.#host = host
    this.#current = new Checkout('current', plan, { cwd: process.cwd(), env: host.env })
    this.#meter = new Meter(timeLimitMs(plan), settings, host)
  }

  /** Sets the working tree up and measures it once. A crash is tried again. */
  async measureChange(): Promise<ResultFile[]> {
    await this.#setUp(this.#current)
    const first = await crashOr(this.#meter.alone(this.#current))
    return (first instanceof Crash ? await this.#meter.alone(this.#current) : first).files
  }

  /** After `measureChange`: measures it against a commit. */
  pair(base: Pick<Recording, 'commit' | 'ref'>): Promise<Recording> {
    const scratch = realpathSync(tempFolder())
    const remove = (): void => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 })
    return undoAfter(remove, () => this.#pairIn(scratch, base))
  }

  async #pairIn(scratch: string, base: Pick<Recording, 'commit' | 'ref'>): Promise<Recording> {
    const { root, prefix } = workingTree()
    const folder = join(scratch, 'checkout', basename(root))
    const cwd = join(folder, prefix)
    this.#host.progress(`Checking out ${base.commit.slice(0, 7)}`)
    checkOut(base.commit, root, folder, this.#host.credentials)
    mkdirSync(cwd, { recursive: true })
    const env = baselineEnvironment(this.#host.env, root, folder, scratch)
    const baseline = new Checkout('baseline', this.#plan, { cwd, env })

    const hideTree = this.#host.mayMoveTree ? byMoving(root) : byMounting(root)
    const isolated = (checkout: Checkout, hide: Hide): Promise<Results> => measureIsolated(this.#meter, checkout, hide)
    const before = await crashOr(this.#setUp(baseline).then(() => isolated(baseline, hideTree ?? ((work) => work([])))))
    const about = { ...base, mostRounds: Number(this.#plan.rounds), notes: [], rounds: [] }
    if (before instanceof Crash) {
      const cure =
        'If the benchmark is not new, install and build in `setup`: that checkout has only what is committed.'
      const warning = `There is no baseline, as the base commit cannot run the benchmark. ${cure} ${before.message}`
      return { ...about, warnings: [warning], baseline: [], again: [] }
    }
    // The baseline's `setup` came last, and may have taken over an install.
    const again = await isolated(this.#current, byMoving(folder))

    const falseAlarmRate = this.#settings.falseAlarmRate / this.#host.mostLegs
    const first = { baseline: before.run, current: this.#meter.first.run }
    const rounds = new Rounds(first, about.mostRounds, { ...this.#settings, falseAlarmRate })
    rounds.retry(again.run)
    const { warnings, ...measured } = await this.#measureRounds(rounds, baseline)
    if (!hideTree) warnings.push(NOT_ISOLATED)
    return { ...about, ...measured, warnings, baseline: before.files, again: again.files }
  }

  async #measureRounds(rounds: Rounds, baseline: Checkout): Promise<Pick<Recording, 'rounds' | 'warnings' | 'notes'>> {
    const pairing = this.#plan.pairing === 'together' ? together() : inTurns
    const recorded: Recording['rounds'] = []
    const seed = Math.random()
    let mayFilter = true
    for (let open = rounds.open; open.length > 0 && this.#meter.hasTimeForAnother; open = rounds.open) {
      const round = recorded.length + 1
      this.#host.progress(`Round ${round} of at most ${this.#plan.rounds}: ${count(open.length, 'case')} undecided`)
      const filter: string = mayFilter && round > 1 ? filterFor(open, this.#meter.first.files[0]!.format) : EVERY_CASE
      const order: [Checkout, Checkout] =
        firstSide(seed, round) === 'baseline' ? [baseline, this.#current] : [this.#current, baseline]
      const sides = await crashOr(this.#meter.round(pairing ?? inTurns, order, { round, filter }))
      if (!sides) break

      // A harness that names its cases in another way gets no more filters.
      if (filter !== EVERY_CASE && (sides instanceof Crash || lacksAny(open, sides))) mayFilter = false
      else if (sides instanceof Crash) throw sides
      else {
        recorded.push({ baseline: sides.baseline.files, current: sides.current.files })
        rounds.add({ baseline: sides.baseline.run, current: sides.current.run })
      }
    }
    const cutShort = `The \`time-limit\` of ${this.#plan['time-limit']} allowed ${count(recorded.length, 'round')}. Raise it, or measure less.`
    return {
      rounds: recorded,
      warnings: rounds.open.length > 0 ? [cutShort] : [],
      notes: pairing ? [] : [NOT_TOGETHER],
    }
  }

  async #setUp(checkout: Checkout): Promise<void> {
    if (this.#plan.setup === undefined) return
    this.#host.progress(`Setting up ${checkout.name}`)
    const output = await checkout.setUp()
    this.#host.output?.(output)
  }
}

function lacksAny(ids: string[], { baseline, current }: Record<Side, Results>): boolean {
  const measured = new Set([...baseline.run.cases, ...current.run.cases].map(({ id }) => id))
  return ids.some((id) => !measured.has(id))
}
