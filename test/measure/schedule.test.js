// Which case is measured next, and how, on a simulated machine.
import { expect, test } from 'vitest'
import { headlineOf, outcomes, seeded } from '../support/runs.js'
import { harmless, NOISE, simulate as onMachine } from './machine.js'

const simulate = (cases, options) => onMachine(cases, { random: seeded(4242), ...options })
const blamed = ({ rows }) => rows.filter(({ outcome }) => outcome === 'regressed').map((row) => row.case)

test('on a quiet machine, cases take pinned turns and a tenth more is found', async () => {
  const { report, kindsOf, spentMs } = await simulate({ ...harmless(30), slow: { slower: 1.1 } })
  expect([blamed(report), report.account.unchecked, kindsOf('case0')]).toEqual([['slow'], [], ['pinned']])
  expect(spentMs).toBeLessThan(15_000)
})

test('on a noisy machine they move to one core together', async () => {
  const { report, kindsOf } = await simulate({ ...harmless(30), slow: { slower: 1.2 } }, { noise: NOISE.even })
  const kinds = Object.keys(harmless(30)).map((id) => kindsOf(id).at(-1))
  expect(blamed(report)).toEqual(['slow'])
  expect(kinds.filter((kind) => kind === 'together').length).toBeGreaterThan(20)
})

test.each([
  ['loses', [2, 1], 'regressed'],
  ['keeps', [2, 2], 'unchanged'],
  ['gains', [1, 2], 'improved'],
])('a case that %s its threads stays on all cores', async (_, threads, outcome) => {
  const { report, kindsOf } = await simulate({ a: { threads } })
  expect([outcomes(report).a, kindsOf('a')]).toEqual([outcome, ['turns']])
})

test.each([
  ['nothing can be pinned', { canPin: false }],
  ['turns are asked for', { pairing: 'turns' }],
])('where %s, every round is in plain turns', async (_, options) => {
  const { jobs } = await simulate(harmless(3), { noise: NOISE.spikes, ...options })
  expect(new Set(jobs.map(({ kind }) => kind))).toEqual(new Set(['look', 'turns']))
})

test('a clash on one core sends a case back, with no blame', async () => {
  const { report, kindsOf } = await simulate({ port: { clashes: true } }, { pairing: 'together' })
  expect([headlineOf(report)[0], kindsOf('port')]).toEqual(['✅', ['together', 'turns']])
})

test('a short limit goes to the suspect, wherever it stands', async () => {
  const { report } = await simulate({ ...harmless(50), slow: { slower: 1.2 } }, { limitMs: 4500 })
  expect(blamed(report)).toEqual(['slow'])
  expect(report.account.unchecked[0].cases).toBeGreaterThan(30)
})

test('a set-up that is timed does not hide a slowdown', async () => {
  expect(blamed((await simulate({ a: { slower: 1.15, setUpMs: [30, 30] } })).report)).toEqual(['a'])
})

test('a cost for each run, which a long run would not show, is no finding', async () => {
  const { report, roundsOf } = await simulate({ a: { setUpMs: [0, 2.5] } })
  expect([outcomes(report).a, roundsOf('a').at(-1).effort.ms]).toEqual(['unchanged', 80])
})

test('a slowdown that longer runs bear out is proven in the short ones', async () => {
  const { report, roundsOf } = await simulate({ a: { slower: 1.3 } })
  const lengths = roundsOf('a').map(({ effort }) => effort.ms)
  expect([blamed(report), lengths.slice(0, 7), lengths.at(-1)]).toEqual([['a'], [20, 20, 20, 80, 80, 80, 20], 20])
})

test('a slowdown that short runs overstate is proven, and shown, as the longer ones have it', async () => {
  const { report, roundsOf } = await simulate({ a: { slower: (ms) => (ms > 20 ? 1.2 : 1.3) } })
  expect([blamed(report), roundsOf('a').at(-1).effort.ms]).toEqual([['a'], 80])
})

test('a gain in short runs does not hide a slowdown of the same size in longer ones', async () => {
  const { report } = await simulate({ a: { slower: (ms) => (ms > 20 ? 1.3 : 1 / 1.3) } })
  expect(blamed(report)).toEqual(['a'])
})

test('a case that takes seconds is not measured over again in runs that could be no longer', async () => {
  const { report, roundsOf } = await simulate({ a: { baseMs: 3000, slower: 1.3 } })
  expect([blamed(report), new Set(roundsOf('a').map(({ effort }) => effort.ms))]).toEqual([['a'], new Set([20])])
})

test('a time that the user set is never changed', async () => {
  const { roundsOf } = await simulate({ a: { slower: 1.3 } }, { isTimeSet: true })
  expect(new Set(roundsOf('a').map(({ effort }) => JSON.stringify(effort)))).toEqual(new Set(['{"ms":20}']))
})

test('a process that is slow to start runs many cases', async () => {
  const { report, jobs } = await simulate(harmless(40), { startMs: 500 })
  expect([report.account.checked, jobs.length < 15]).toEqual([true, true])
})

test('a case that no number of rounds could decide is given up', async () => {
  const { report, roundsOf } = await simulate({ a: {} }, { noise: (random) => 20 ** random(), pairing: 'turns' })
  expect([report.rows[0].unchecked, roundsOf('a').length < 50]).toEqual(['undecided', true])
})

test.each(['even', 'two speeds', 'spikes'])(
  '%s noise fails no more harmless changes than the rate allows',
  async (name) => {
    const [random, trials] = [seeded(99), 100]
    let failed = 0
    for (let i = 0; i < trials; i++) {
      const options = { random, noise: NOISE[name], legs: 1, limitMs: 4000, config: { 'false-alarm-rate': '5%' } }
      failed += Number((await onMachine(harmless(4), options)).report.verdict === 'fail')
    }
    // Two standard errors of so few trials. bench/paired.mjs measures the rate.
    expect(failed / trials).toBeLessThanOrEqual(0.05 + 2 * Math.sqrt((0.05 * 0.95) / trials))
  },
)
