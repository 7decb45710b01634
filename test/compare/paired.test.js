import { describe, expect, test } from 'vitest'
import { comparePaired, render } from '../../src/index.ts'
import { headlineOf, metric, outcomes, run, seeded } from '../support/runs.js'

/** Each side is `{ id: milliseconds | (round) => case }`. A number is off by up to `noise`, or by what it returns. */
async function pair(baseline, current, { noise = 0.01, rounds, seed = 1, ...config } = {}) {
  const random = seeded(seed * 7919)
  const factor = () => (typeof noise === 'function' ? noise(random) : 1 + noise * (2 * random() - 1))
  const requests = []
  const round = (request) => {
    requests.push(request)
    const side = (cases) => {
      const wanted = Object.entries(cases).filter(([id]) => request.cases?.includes(id) ?? true)
      const measure = (value) => (typeof value === 'number' ? value * factor() : value(requests.length))
      return run(Object.fromEntries(wanted.map(([id, value]) => [id, measure(value)])))
    }
    return { baseline: side(baseline), current: side(current) }
  }
  const report = await comparePaired({ round, rounds, seed, config })
  return { report, requests, row: report.rows[0] }
}

const wild = (round) => (round % 2 === 0 ? 7 : 14)

test('a slowdown of 10% fails, with its interval and rounds', async () => {
  const { report, row, requests } = await pair({ a: 10, b: 10, c: 10 }, { a: 11, b: 10, c: 8 })
  expect(outcomes(report)).toEqual({ a: 'regressed', b: 'unchanged', c: 'improved' })
  expect(row.changePercent).toBeCloseTo(10, -0.4)
  expect([row.paired.lowPercent < row.changePercent, row.paired.highPercent > row.changePercent]).toEqual([true, true])
  expect(render(report, 'markdown')).toMatch(/% slower, ±[\d.]+%/)
  expect(render(report, 'markdown')).toContain('Rounds')
  expect(requests.length).toBeLessThan(10)
})

test('a harmless change gets the tick after the fewest rounds, even on a timer without noise', async () => {
  const { report, requests } = await pair({ a: 10 }, { a: 10 }, { noise: 0 })
  expect(headlineOf(report)).toBe('✅ No regression found · slowdowns above about 10% would typically show')
  expect(requests).toHaveLength(3)
})

test('later rounds ask for the undecided cases, in both orders, and a skipped case is not missing', async () => {
  const { report, requests } = await pair({ a: 10, b: 10 }, { a: 10, b: wild }, { rounds: 12 })
  expect([requests.length, requests[0].cases, requests.at(-1).cases]).toEqual([12, undefined, ['b']])
  expect(new Set(requests.map(({ first }) => first))).toEqual(new Set(['baseline', 'current']))
  expect(headlineOf(report)).toBe('⚠️ No regression found · 1 timing is undecided')
  expect(render(report, 'markdown')).toContain('To decide the rest, allow more `rounds`')
})

test('the rounds give the direction, whatever the first one showed', async () => {
  const { report } = await pair({ a: 10 }, { a: (round) => (round === 1 ? 9 : 13) })
  expect(report.verdict).toBe('fail')
  expect(render(report, 'markdown')).toMatch(/\d% slower, ±/)
})

test('a streak on the slower of two speeds is no proof', async () => {
  const streak = (round) => (round <= 4 ? 15 : 10)
  const after = (round) => (round > 4 && round <= 8 ? 15 : 10)
  expect((await pair({ a: after }, { a: streak })).report.verdict).toBe('pass')
})

test('a rate that falls has regressed', async () => {
  const rate = (value) => (round) => metric('rate', 'ops/s', value + (round % 3), { better: 'higher' })
  const { row } = await pair({ a: rate(1000) }, { a: rate(880) })
  expect(row).toMatchObject({ outcome: 'regressed', changePercent: expect.closeTo(-12, 1) })
})

test.each([
  [{}, 10.3, 'unchanged'],
  [{ threshold: '2%' }, 10.3, 'regressed'],
  [{ threshold: '0%' }, 10, 'unchanged'],
  [{ threshold: '20%' }, 11.5, 'unchanged'],
  [{ 'min-change': '2ms' }, 11.5, 'unchanged'],
  [{ rules: [{ case: 'a', max: '10.1ms' }] }, 10.3, 'regressed'],
  [{ rules: [{ case: 'a', max: '5ms' }] }, 10.3, 'unchanged'],
])('with %j, 10 ms against %d is %s', async (config, now, outcome) => {
  expect((await pair({ a: 10 }, { a: now }, { noise: 0.001, ...config })).row.outcome).toBe(outcome)
})

test('a renamed case is asked for under both ids', async () => {
  const { report } = await pair({ old: 10 }, { now: 12 }, { renames: { old: 'now' } })
  expect(outcomes(report)).toEqual({ now: 'regressed' })
})

test('with too few rounds only a factor of two is proof', async () => {
  expect((await pair({ a: 10 }, { a: 25 }, { rounds: 2 })).row).toMatchObject({
    blocking: true,
    evidence: 'single-run',
  })
  expect(headlineOf((await pair({ a: 10 }, { a: 10 }, { rounds: 1 })).report)).toMatch(/^⚠️ Too early to tell/)
})

test('a timing that later rounds lose gets no tick', async () => {
  const { row } = await pair({ a: 10 }, { a: (round) => (round === 1 ? 10 : { status: 'skip' }) }, { rounds: 5 })
  expect(row).toMatchObject({ unchecked: 'undecided', reason: 'only 1 round measured it on both sides' })
})

test('a case that is far slower at first is suspect, though the rounds clear it', async () => {
  const { row } = await pair({ a: 10 }, { a: (round) => (round <= 2 ? 19 : 10) })
  expect(row.outcome).toBe('suspect')
})

test.each([
  ['always', () => true, 'regressed'],
  ['once', (round) => round === 1, 'suspect'],
  ['until the third try', (round) => round < 3, 'regressed'],
  ['in a later round', (round) => round === 3, 'suspect'],
])('a test that fails %s', async (_, isFailing, outcome) => {
  const status = (round) => ({ status: isFailing(round) ? 'fail' : 'pass', metrics: [metric('time', 'ms', 10)] })
  const { report } = await pair({ a: 10, b: 10 }, { a: status, b: 10 })
  expect(report.rows.find((row) => row.metric === 'status').outcome).toBe(outcome)
})

test('bad input names the place', async () => {
  await expect(comparePaired({ round: () => ({}), rounds: 0 })).rejects.toThrow('rounds is 0')
  await expect(comparePaired({ round: () => ({ baseline: run({ a: 1 }) }) })).rejects.toThrow('current of round 1')
})

describe('noise that is far wider than the threshold', () => {
  const suite = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((id) => [id, 10]))
  const TRIALS = 200
  test.each([
    ['even', (random) => 1 + random()],
    ['two modes', (random) => (random() < 0.5 ? 1 : 1.5) + 0.05 * random()],
    ['spikes', (random) => 1 - 0.4 * Math.log(random())],
  ])('%s fails no more harmless changes than the rate allows', async (_, noise) => {
    let failed = 0
    for (let seed = 1; seed <= TRIALS; seed++) {
      const { report } = await pair(suite, suite, { noise, seed, 'false-alarm-rate': '5%' })
      failed += Number(report.verdict === 'fail')
    }
    // Two standard errors of so few trials. bench/paired.mjs measures the rate.
    expect(failed / TRIALS).toBeLessThanOrEqual(0.05 + 2 * Math.sqrt((0.05 * 0.95) / TRIALS))
  })
})
