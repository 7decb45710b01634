// A simulated machine under the very schedule and loop that the action runs, for tests and for bench/paired.mjs.
import { compareRuns } from '../../src/compare/index.ts'
import { CASE_ROUNDS, Schedule } from '../../src/measure/driven/schedule.ts'
import { Loop } from '../../src/measure/loop.ts'
import { replay } from '../../src/measure/recording.ts'
import { resolveSettings } from '../../src/model/settings.ts'

const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())

/** The factor on one run's time. Sides that share a core meet most of it alike. */
export const NOISE = {
  quiet: (random) => Math.exp(0.015 * normal(random)),
  even: (random) => 1 + random(),
  'two speeds': (random) => (random() < 0.5 ? 1 : 1.5) + 0.05 * random(),
  spikes: (random) => 1 - 0.4 * Math.log(1 - random()),
}
const SHARED_TOGETHER = 0.85

/**
 * A case is `{ baseMs, slower, threads, setUpMs, clashes }`. `slower` is a factor on the change's time for an iteration,
 * or gives one for a run's length. `threads` and `setUpMs`, which is timed once in each run, are `[baseline, current]`.
 * One that `clashes` fails together.
 */
export async function simulate(
  cases,
  { random, noise = NOISE.quiet, limitMs = 900_000, startMs = 0, legs = 32, config = {}, ...conditions },
) {
  const settings = resolveSettings(config)
  const jobs = []
  let spentMs = 0

  async function rig(job) {
    const { targets, kind, effort, isWatched } = job
    if (spentMs >= limitMs) return undefined
    jobs.push(job)
    const shared = new Map(targets.current.map(({ id }) => [id, noise(random)]))
    const observe = (side, i) => {
      const found = targets[side].map((target) => {
        const { baseMs = 0.001, slower = 1, threads = [1, 1], setUpMs = [0, 0], clashes } = cases[target.id]
        const own = noise(random)
        const machine =
          kind === 'together' ? 2 * shared.get(target.id) * own ** (1 - SHARED_TOGETHER) * NOISE.quiet(random) : own
        const factor = typeof slower === 'function' ? slower(effort.ms) : slower
        const eachMs = (baseMs * (i ? factor : 1)) / (kind === 'pinned' || kind === 'together' ? 1 : threads[i])
        const iterations = Math.max(
          1,
          effort.iterationMs ? effort.ms / effort.iterationMs : (effort.ms - setUpMs[i]) / eachMs,
        )
        const time = (eachMs + setUpMs[i] / iterations) * machine
        const metrics = [{ name: 'time', unit: 's', better: 'lower', samples: [time / 1000] }]
        const item = clashes && kind === 'together' ? { id: target.id, status: 'fail' } : { id: target.id, metrics }
        return { item, seen: { target, time, iterationMs: time, cores: isWatched ? threads[i] : undefined } }
      })
      const ms = (startMs + 5 + found.length * effort.ms) * (kind === 'together' ? 2 : 1)
      spentMs += kind === 'together' ? ms / 2 : ms
      const run = { deltagate: 1, cases: found.map(({ item }) => item) }
      return { run, cases: new Map(found.map(({ item, seen }) => [item.id, seen])), ms }
    }
    return { baseline: observe('baseline', 0), current: observe('current', 1) }
  }

  const loop = new Loop(settings, { mostRounds: CASE_ROUNDS, legs, seed: random() })
  const usual = {
    pairing: 'auto',
    canPin: true,
    roundMs: 20,
    timesSetUp: true,
    isTimeSet: false,
    mostRounds: CASE_ROUNDS,
  }
  const schedule = new Schedule(rig, loop, { ...usual, startMs, renames: new Map(), ...conditions })
  for (const targets of schedule.looksOf(Object.keys(cases).map((id) => ({ id, name: id, symbol: id, group: '' })))) {
    const sides = await schedule.look({ baseline: targets, current: targets })
    if (sides) schedule.keep(sides, 'look')
    await loop.run(schedule.grossSuspects)
  }
  await loop.run(schedule.source)

  const recording = { mostRounds: CASE_ROUNDS, measurements: loop.measurements }
  const report = compareRuns(replay(new Map([['', recording]]), settings), settings)
  const roundsOf = (id) =>
    jobs.filter(({ round, targets }) => round > 0 && targets.current.some((target) => target.id === id))
  return { report, jobs, spentMs, roundsOf, kindsOf: (id) => [...new Set(roundsOf(id).map(({ kind }) => kind))] }
}

/** So many cases that do not change. */
export const harmless = (length) => Object.fromEntries(Array.from({ length }, (_, i) => [`case${i}`, {}]))
