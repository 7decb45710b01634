// Measures any two checkouts against each other. Each is set up, and is run once with the other out of reach. Then a
// harness is driven case by case, or the whole command is run in rounds.
import { compareRuns } from '../compare/index.ts'
import type { Measurement, Side } from '../compare/rounds.ts'
import { BrokenBuild, type Harness } from '../harness/harness.ts'
import type { Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { type Checkout, Crash, crashOr, SEE_LOG } from './sides/checkout.ts'
import { CommandRounds, threadedCases } from './whole/command-rounds.ts'
import type { CommandResults } from './whole/command.ts'
import { Drive } from './driven/drive.ts'
import { Driver } from './driven/driver.ts'
import { profileWorst } from './driven/profiling.ts'
import type { Edits } from './sides/edits.ts'
import type { Hide } from './sides/hide.ts'
import type { Host } from './host.ts'
import { type Installs, shortName } from './sides/installs.ts'
import { INSTALL_INTO_CHECKOUT, isolated } from './sides/isolation.ts'
import { Loan } from './driven/loan.ts'
import { Loop, SUITE_ROUNDS } from './loop.ts'
import { canPin } from './process/pairing.ts'
import { mostRounds } from './plan.ts'
import { type Recording, replay } from './recording.ts'
import { CASE_ROUNDS } from './driven/schedule.ts'
import type { SuiteRuns } from './whole/suite-runs.ts'
import type { TimeLimit } from './process/time-limit.ts'

const NOT_TOGETHER = '`pairing: together` needs Linux and taskset, so the sides took turns.'

export interface Pair {
  /** The two checkouts. `setup` has run in both. */
  sides: Record<Side, Checkout>
  /** The ways to hide each side from the other. */
  hide: Record<Side, Hide[]>
  /** Puts the baseline back as it was checked out. */
  resetBaseline: () => void
  edits: Edits
  installs: Installs
  suite: SuiteRuns
  limit: TimeLimit
  settings: Settings
  host: Host
  /** By a checkout's root: what is built there already. New builds are added. */
  builds?: Map<string, Driver>
  /** Globs of the only cases that a driven harness needs to run. */
  cases?: string[]
}

type Measured = Omit<Recording, 'commit' | 'ref'>

/**
 * Measures the pair by driving the harness if it can, and else by running the whole command. Throws `Crash` if the
 * baseline cannot run the benchmark.
 */
export async function measurePair(pair: Pair, harness: Harness | undefined): Promise<Measured> {
  const { installs, sides } = pair
  // A shared install would need `setup` before each turn, which takes far longer than running one case.
  const driven = harness && !installs.shared ? await measureDriven(pair, harness) : undefined
  if (!driven) await installs.install(sides.current)
  return driven ?? measureCommand(pair)
}

/** Builds both sides and drives the harness. Undefined if the command turns out not to be one that can be driven. */
async function measureDriven(pair: Pair, harness: Harness): Promise<Measured | undefined> {
  const { sides, installs, host, settings, limit, edits } = pair
  const build = (side: Side): Promise<Driver | Crash | undefined> | Driver => {
    const built = pair.builds?.get(sides[side].root)
    if (!built) host.progress(`Building ${sides[side].name}`)
    return built?.as(sides[side], pair.cases) ?? crashOr(buildIsolated(pair, harness, side))
  }
  const current = await build('current')
  if (!current) return undefined
  const baseline = await build('baseline')
  // If neither side builds, one package may be a known failure while the rest work. Running the whole command shows
  // that.
  if (current instanceof Crash) return baseline instanceof Crash ? undefined : brokenBuild(pair)
  const loan = new Loan(harness, edits, () => rebuild(pair, harness))
  // The baseline may have no benchmarks of its own yet.
  const driver = baseline instanceof Driver ? baseline : await loan.make(current.program.targets)
  if (!driver) throw baseline ?? sides.baseline.crash('finds no benchmark')
  installs.refuseBuildOfChange(sides.baseline)

  const loop = new Loop(settings, { mostRounds: mostRounds(sides.current.plan, CASE_ROUNDS), legs: host.mostLegs })
  const drive = new Drive({ harness, drivers: { baseline: driver, current }, loan, loop, limit, settings, host })
  const messages = await drive.measure()
  if (!messages && loan.isMade) await loan.callIn()
  const recording = messages && measured(pair, loop, messages)
  if (!recording || sides.current.plan.profile === 'false') return recording

  const { rows } = compareRuns(replay(new Map([['', recording]]), settings), settings)
  const { drivers, targetsOf } = drive
  const { profiles, notes } = await profileWorst(rows, {
    harness,
    drivers,
    targetsOf,
    edits,
    host,
    leftMs: limit.leftMs,
  })
  return { ...recording, profiles, notes: [...recording.notes, ...notes] }
}

async function measureCommand(pair: Pair): Promise<Measured> {
  const { sides, hide, installs, suite, host, settings, limit } = pair
  const { plan } = sides.current
  const kind = plan.pairing === 'together' && canPin() && !installs.shared ? 'together' : 'turns'
  const first = await suite.first()
  const alone = async (side: Side): Promise<CommandResults> => {
    await installs.install(sides[side])
    const work = (through: string[]): Promise<CommandResults> =>
      suite.again(sides[side], { through, isWatched: kind === 'together' })
    return isolated(sides[side], hide[side === 'baseline' ? 'current' : 'baseline'], work, {
      scoreOf: passing,
      expected: passing(first),
    })
  }
  const baseline = await alone('baseline')
  installs.refuseBuildOfChange(sides.baseline)
  // The baseline's `setup` came last, and may have taken over an install.
  const again = await suite.unlessOutOfTime(() => alone('current'))

  const loop = new Loop(settings, { mostRounds: mostRounds(plan, SUITE_ROUNDS), legs: host.mostLegs })
  const caveats = kind === 'together' ? { ...threadedCases(baseline), ...(again && threadedCases(again)) } : undefined
  loop.record({ kind: 'alone', isWhole: true, current: suite.firstAsRead() })
  loop.record({ kind: 'alone', isWhole: true, baseline: baseline.run, current: again?.run, caveats })
  const rounds = new CommandRounds({ command: suite.command, sides, kind, loop, limit, installs, host })
  await loop.run(rounds.source)

  const { warnings, incomplete } = rounds.crashes
  if (incomplete.length > 0) loop.record({ kind: 'alone', current: { deltagate: 1, cases: [], incomplete } })
  const notes = installs.shared ? [setUpEachTime(installs.shared)] : []
  return measured(pair, loop, { warnings, notes })
}

function measured({ sides, limit, host }: Pair, loop: Loop, messages: Pick<Recording, 'warnings' | 'notes'>): Measured {
  const { plan } = sides.current
  const isUnreached = ({ caveats = {} }: Measurement): boolean => Object.values(caveats).includes('not-reached')
  const isCutShort = limit.wasReached && (loop.open.length > 0 || loop.measurements.some(isUnreached))
  const orShard =
    ', or shard the suite: have each job of a matrix run a part, and judge them together with `shards: true`'
  const cutShort = `The \`time-limit\` of ${plan['time-limit']} ended the measurement. Raise it${host.isRunner ? orShard : ''}.`
  return {
    mostRounds: loop.mostRounds,
    measurements: loop.measurements,
    warnings: [...(isCutShort ? [cutShort] : []), ...messages.warnings],
    notes: [...(plan.pairing === 'together' && !canPin() ? [NOT_TOGETHER] : []), ...messages.notes],
  }
}

function passing({ run }: CommandResults): number {
  return run.cases.filter(({ status = 'pass' }) => status === 'pass').length
}

function setUpEachTime(path: string): string {
  const what = `\`setup\` installs \`${shortName(path)}\` outside the checkout`
  return `${what}, so it had to run before each side's turn, and the whole command in each round. ${INSTALL_INTO_CHECKOUT}`
}

/**
 * Builds a side, and runs its first case, with the other checkout hidden. That shows whether the side uses only its own
 * code. The change can reach the baseline's code only through `setup`, so without `setup` nothing is hidden from it.
 */
async function buildIsolated(
  { sides, hide, builds, cases }: Pair,
  harness: Harness,
  side: Side,
): Promise<Driver | undefined> {
  const checkout = sides[side]
  const ways = side === 'baseline' ? hide.current : checkout.plan.setup === undefined ? [] : hide.baseline
  const work = async (through: string[]): Promise<{ driver: Driver | undefined; runs: boolean }> => {
    const driver = await Driver.build(checkout, harness, through).catch((error: unknown) => {
      throw error instanceof BrokenBuild ? checkout.crash('does not build') : error
    })
    return { driver, runs: ways.length === 0 || (await driver?.runsFirstCase(through)) !== false }
  }
  const { driver } = await isolated(checkout, ways, work, { scoreOf: ({ runs }) => Number(runs), expected: 1 })
  if (driver) builds?.set(checkout.root, driver)
  return driver?.as(checkout, cases)
}

/** Builds the baseline again after its benchmark files were swapped. Undefined if that build fails. */
async function rebuild(pair: Pair, harness: Harness): Promise<Driver | undefined> {
  const { sides, installs, resetBaseline, edits, host } = pair
  host.progress(
    `Building ${sides.baseline.name} with ${edits.lent.length > 0 ? `${sides.current.name}'s` : 'its own'} benchmarks`,
  )
  const build = async (): Promise<Driver | undefined> => {
    if (harness.isBuiltBySetup) await installs.setUp(sides.baseline, () => (resetBaseline(), edits.lend(edits.lent)))
    return buildIsolated(pair, harness, 'baseline')
  }
  const driver = await crashOr(build())
  return driver instanceof Crash ? undefined : driver
}

function brokenBuild({ sides }: Pair): Measured {
  const current: Run = {
    deltagate: 1,
    cases: [{ id: 'build', status: 'fail', message: `the change does not build. ${SEE_LOG}` }],
    incomplete: ['The change does not build, so nothing was measured.'],
  }
  const measurements: Measurement[] = [{ kind: 'alone', baseline: { deltagate: 1, cases: [] }, current }]
  return { mostRounds: mostRounds(sides.current.plan, CASE_ROUNDS), measurements, warnings: [], notes: [] }
}
