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
  expect(headlineOf(report)).toBe('⚠️ No regression found · 1 case is undecided')
  expect(render(report, 'markdown')).toContain('To decide, allow more `rounds`')
})

test('the rounds give the direction, whatever the first one showed', async () => {
  const { report } = await pair({ a: 10 }, { a: (round) => (round === 1 ? 9 : 13) })
  expect(report.verdict).toBe('fail')
  expect(render(report, 'markdown')).toMatch(/\d% slower/)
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

test.each([1, 2, 3, 4, 5, 6])('with %i rounds a factor of two is proof, and less gets no tick', async (rounds) => {
  expect((await pair({ a: 10, b: 10 }, { a: 25, b: 10 }, { rounds })).report.verdict).toBe('fail')
  expect((await pair({ a: 10, b: 10 }, { a: 13, b: 10 }, { rounds })).row.outcome).toMatch(/suspect|regressed/)
})

test('a timing that later rounds lose gets no tick', async () => {
  const { row } = await pair({ a: 10 }, { a: (round) => (round === 1 ? 10 : { status: 'skip' }) }, { rounds: 5 })
  expect(row).toMatchObject({ unchecked: 'undecided', reason: '1 round is too few to rule out that it is 10% worse' })
})

test('the values agree with the change, however the machine drifts and however cold it starts', async () => {
  const drifting = (time) => (round) =>
    round === 1 ? 900 : time * (1 + (round % 4) / 2) * (1 + ((round % 3) * (time - 10.5)) / 100)
  const { row } = await pair({ a: drifting(10) }, { a: drifting(11.2) })
  expect(row).toMatchObject({
    outcome: 'regressed',
    changePercent: expect.closeTo((row.current / row.baseline - 1) * 100, 6),
  })
  expect(row.current).toBeLessThan(0.03)
})

test('a result that is printed again from a cache is one measurement', async () => {
  const { report, requests } = await pair({ a: 10.2371 }, { a: 11.4913 }, { noise: 0 })
  expect([headlineOf(report), requests.length]).toEqual(['⚠️ Nothing was decided · 1 case is undecided', 4])
  expect(report.warnings[0]).toContain('cache')
  expect(render(report, 'text')).toContain('To decide, turn off whatever caches the results.')
})

describe('counts', () => {
  const bytes =
    (...values) =>
    (round) =>
      metric('B/op', 'B/op', values[(round - 1) % values.length])
  const coldAtFirst = (value) => (round) => metric('instructions', undefined, round === 1 ? 9e6 : value)

  test.each([
    [
      'that vary are no finding',
      bytes(80, 120, 76, 101),
      bytes(101, 76, 120, 80),
      { outcome: 'unchanged', evidence: 'paired' },
    ],
    [
      'that vary can still regress',
      bytes(80, 84, 82),
      bytes(122, 120, 125),
      { outcome: 'regressed', evidence: 'paired' },
    ],
    ['that vary from zero can too', bytes(0, 0, 1), bytes(50, 52, 51), { outcome: 'regressed', baseline: 0 }],
    ['that hold still are exact', bytes(100), bytes(103), { outcome: 'regressed', evidence: 'exact' }],
    [
      'that hold still by luck are not',
      bytes(100, 100, 100, 110, 110, 110),
      bytes(110, 110, 110, 100, 100, 100),
      { outcome: 'unchanged' },
    ],
    [
      'that vary very little keep the fine threshold',
      bytes(10_000, 10_010),
      bytes(10_310, 10_300),
      { outcome: 'regressed' },
    ],
    [
      'hold still after a cold start',
      coldAtFirst(1e6),
      coldAtFirst(1.03e6),
      { outcome: 'regressed', evidence: 'exact' },
    ],
  ])('%s', async (_, baseline, current, row) => {
    expect(
      (await pair({ a: baseline, b: 10 }, { a: current, b: 10 })).report.rows.find((each) => each.case === 'a'),
    ).toMatchObject(row)
  })
})

test('a budget goes by all the runs', async () => {
  const cold = (round) => (round === 1 ? 50 : 10 + round / 100)
  expect((await pair({ a: cold }, { a: cold }, { rules: [{ max: '20ms' }] })).row).toMatchObject({
    outcome: 'unchanged',
    limit: expect.closeTo(0.011, 3),
  })
})

const never = () => false
describe.each([
  ['status', (isWrong) => ({ status: isWrong ? 'fail' : 'pass' })],
  ['output', (isWrong, round) => ({ output: isWrong ? `wrong ${round}` : 'right' })],
  ['error', (isWrong) => ({ metrics: [{ name: 'error', samples: [isWrong ? 5 : 0.5], tolerance: 1 }] })],
])('a wrong %s', (name, resultOf) => {
  test.each([
    ['always', never, () => true, 'regressed'],
    ['in every run but the first', never, (round) => round > 1, 'regressed'],
    ['in every other run', never, (round) => round % 2 === 1, 'regressed'],
    ['once', never, (round) => round === 1, 'suspect'],
    ['twice', never, (round) => round < 3, 'suspect'],
    ['in a later round', never, (round) => round === 2, 'suspect'],
    ['always, where the baseline was once', (round) => round === 1, () => true, 'regressed'],
    ['as often as on the baseline', (round) => round % 3 === 1, (round) => round % 3 === 2, 'not regressed'],
  ])('%s', async (_, before, now, outcome) => {
    const side = (isWrong) => ({ a: (round) => resultOf(isWrong(round), round), b: 10 })
    const { rows } = (await pair(side(before), side(now))).report
    const found = rows.find((row) => row.metric === name).outcome
    expect(outcome.startsWith('not') ? found !== 'regressed' : found === outcome, found).toBe(true)
  })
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
