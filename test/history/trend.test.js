import { describe, expect, test } from 'vitest'
import { trend } from '../../src/index.ts'
import { deltagate, scratch } from '../support/command.js'
import { metric, run, seeded } from '../support/runs.js'

const CASES = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h']
const from = (first, factor) => (i) => (i >= first ? factor : 1)
const only = (id, factorIn) => (i, each) => (each === id ? factorIn(i) : 1)

/** Runs with 2% of noise. `factor(run, id, place)` scales a timing, and `about(run)` adds to the run. */
function simulate(length, factor, about = () => ({})) {
  const random = seeded(11)
  const timingsIn = (i) => CASES.map((id, place) => [id, (place + 1) * factor(i, id, place) * (0.99 + 0.02 * random())])
  return Array.from({ length }, (_, i) => run(Object.fromEntries(timingsIn(i)), { commit: `c${i}`, ...about(i) }))
}

const found = (runs, config) =>
  trend({ runs, config }).changes.map((change) => `${change.case} ${change.outcome} ${change.run}`)
const PATTERN = [1.5, 1.1, 1.32, 0.9, 1.6, 1.21, 1.4, 1.02]

test('a lasting slowdown has its first run, its commit and its size', () => {
  const { runs, changes } = trend({ runs: simulate(30, only('c', from(20, 1.1))) })
  expect(runs).toHaveLength(30)
  expect(changes).toMatchObject([
    {
      case: 'c',
      metric: 'time',
      run: 20,
      commit: 'c20',
      outcome: 'regressed',
      changePercent: expect.closeTo(10, -0.3),
      lastBefore: 19,
      firstAfter: 20,
      runsSince: 10,
    },
  ])
})

test.each([
  ['noise', () => 1, []],
  ['a spike of two runs', only('a', (i) => (i === 20 || i === 21 ? 3 : 1)), []],
  ['a slowdown that was fixed', only('a', (i) => (i >= 15 && i < 22 ? 1.3 : 1)), ['a regressed 15', 'a improved 22']],
  ['a staircase', only('a', (i) => 1.2 ** Math.floor(i / 10)), ['a regressed 10', 'a regressed 20', 'a regressed 30']],
  [
    'half the suite',
    (i, _, place) => (place < 4 ? from(20, 1.3 + place / 10)(i) : 1),
    ['d', 'c', 'b', 'a'].map((id) => `${id} regressed 20`),
  ],
  ['all but one case', (i, id) => (id === 'a' ? 1 : from(20, 1.3)(i)), ['* regressed 20']],
  ['the whole suite', from(20, 1.3), ['* regressed 20']],
])('%s', (_, factor, expected) => {
  expect(found(simulate(40, factor))).toEqual(expected)
})

test('a creeping slowdown is put down to no single run', () => {
  const { changes } = trend({
    runs: simulate(
      50,
      only('a', (i) => 1.02 ** Math.max(0, i - 20)),
    ),
  })
  expect(
    new Set(changes.map(({ outcome, lastBefore, firstAfter }) => `${outcome} ${firstAfter - lastBefore > 1}`)),
  ).toEqual(new Set(['regressed true']))
})

test('a change is found once wherever it lies in a long history', () => {
  const runs = simulate(620, (i, _, place) => from([198, 200, 201, 399, 400, 403, 600, 611][place], 1.2)(i))
  expect(trend({ runs }).changes.map((change) => change.run)).toEqual([198, 200, 201, 399, 400, 403, 600, 611])
})

describe('a plain step', () => {
  const names = (changes) => changes.map((change) => `${change.case} ${change.run}`).toSorted()
  const listed = (...simulation) => names(trend({ runs: simulate(...simulation) }).changes)

  test('is listed for each case when most of the suite moves with it', () => {
    const factors = [3, 2.5, 3.2, 2.8, 2.2, 1, 1, 1]
    const each = listed(40, (i, _, place) => from(20, factors[place])(i))
    expect(each).toEqual(expect.arrayContaining(['a 20', 'b 20', 'c 20', 'd 20', 'e 20']))
    expect(each.filter((name) => /^[fgh]/.test(name))).toEqual([])
  })

  test('is listed with three runs on each side', () => {
    expect(listed(6, only('a', from(3, 2)))).toEqual(['a 3'])
    expect(listed(6, from(3, 2))).toEqual(['* 3'])
  })

  test('is listed soon after wild values', () => {
    const wild = only('a', (i) => (i < 12 && i % 2 ? 20 : from(20, 1.6)(i)))
    expect(listed(30, wild)).toEqual(['a 20'])
  })

  test('with one value partway up is one change, which either run may have begun', () => {
    const { changes } = trend({
      runs: simulate(
        40,
        only('a', (i) => from(20, 1.6)(i) * from(21, 2)(i)),
      ),
    })
    expect(changes).toMatchObject([{ case: 'a', run: 21, lastBefore: 19, firstAfter: 21 }])
  })

  test("is not listed again where the whole suite's change stands for it", () => {
    expect(listed(40, from(20, 3))).toEqual(['* 20'])
  })
})

describe('the figures', () => {
  const median = (values) => {
    const sorted = values.toSorted((a, b) => a - b)
    return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
  }
  const about = (percent) => expect.closeTo(percent, -1)

  test('of a case are its own values, also when the whole suite changed', () => {
    const runs = simulate(40, (i, id) => from(20, id === 'a' ? 3 : 6)(i))
    const { changes, metrics } = trend({ runs })
    const [baseline, current] = [metrics[0].values.slice(12, 20), metrics[0].values.slice(20, 25)].map(median)
    expect(changes).toMatchObject([
      { case: '*', changePercent: about(500) },
      { case: 'a', outcome: 'regressed', changePercent: about(200) },
    ])
    expect([changes[1].baseline / baseline, changes[1].current / current]).toEqual([
      expect.closeTo(1, 9),
      expect.closeTo(1, 9),
    ])
    expect(changes[1].machinePercent).toBeUndefined()
  })

  test("of the whole suite are its typical case's", () => {
    const factors = [0.001, 0.01, 0.2, 0.25, 0.25, 0.3, 0.6, 0.7]
    const { changes } = trend({ runs: simulate(40, (i, _, place) => from(20, factors[place])(i)) })
    expect(changes.filter((change) => change.case === '*')).toMatchObject([{ run: 20, changePercent: about(-75) }])
    expect(changes.filter(({ outcome }) => outcome === 'regressed')).toEqual([])
  })

  test("say how much of a move was the machine's", () => {
    const isSlow = (i) => (i < 25 ? i % 4 === 0 : i % 4 !== 0)
    const runs = simulate(40, (i, id, place) => (isSlow(i) ? PATTERN[place] : 1) * only('a', from(25, 1.2))(i, id))
    const { changes } = trend({ runs })
    expect(changes).toMatchObject([{ case: 'a', run: 25, changePercent: about(20), machinePercent: about(50) }])
    const [{ baseline, current, changePercent, machinePercent }] = changes
    expect((1 + changePercent / 100) * (1 + machinePercent / 100)).toBeCloseTo(current / baseline, 9)
  })
})

describe('machines', () => {
  const switched = (i, _, place) => from(20, PATTERN[place])(i)
  const cpu = (i) => ({ environment: { cpu: i < 20 ? 'Old' : 'New' } })

  test('a recorded new one is named, and is no change', () => {
    const result = trend({ runs: simulate(40, switched, cpu) })
    expect([result.changes, result.machineChanges]).toMatchObject([[], [{ run: 20, from: 'Old', to: 'New' }]])
  })

  test.each([
    ['recorded', cpu],
    ['unrecorded', undefined],
  ])('a case that goes far beyond a new one, %s, may be the hardware', (_, about) => {
    const runs = simulate(40, (i, id, place) => switched(i, id, place) * only('f', from(20, 2.5))(i, id), about)
    expect(trend({ runs }).changes).toMatchObject([{ case: 'f', run: 20, mayBeHardware: true }])
  })

  test('a case that steps on the same recorded one is not the hardware, whatever the suite did', () => {
    const runs = simulate(
      40,
      (i, id) => from(20, id === 'a' ? 4 : 1.5)(i),
      () => cpu(0),
    )
    const { changes } = trend({ runs })
    expect(changes.map((change) => [change.case, change.mayBeHardware])).toEqual([
      ['a', undefined],
      ['*', undefined],
    ])
  })

  test('a long spell on a recorded kind that was seen before is no change', () => {
    const isSlow = (i) => (i < 15 ? i % 3 === 0 : i >= 28)
    const runs = simulate(
      40,
      (i) => (isSlow(i) ? 1.6 : 1),
      (i) => cpu(isSlow(i) ? 20 : 0),
    )
    expect(found(runs)).toEqual([])
  })

  test('an unrecorded new one is known by its pattern', () => {
    const result = trend({ runs: simulate(40, switched) })
    expect([result.changes, result.machineChanges]).toMatchObject([[], [{ run: 20 }]])
  })

  test('a slowdown shows through a mix of kinds that differ by more', () => {
    const mixed = (i, id, place) => (i % 3 === 1 ? PATTERN[place] : 1) * only('b', from(25, 1.1))(i, id)
    expect(found(simulate(40, mixed))).toEqual(['b regressed 25'])
  })

  test('what measures worse is not called an improvement, though the runs after it were on a slower kind', () => {
    const isSlow = (i) => i % 4 === 0 || (i >= 25 && i < 28)
    const mixed = (i, id, place) => (isSlow(i) ? 0.4 + PATTERN[place] : 1) * only('b', from(25, 0.8))(i, id)
    const { changes } = trend({ runs: simulate(40, mixed) })
    expect(changes.filter(({ outcome, baseline, current }) => outcome === 'improved' && current > baseline)).toEqual([])
  })

  test('a slowdown shows though the runs before it were on a slower kind than those after', () => {
    const isSlow = (i) => i % 4 === 0 || (i >= 22 && i < 25)
    const mixed = (i, id, place) => (isSlow(i) ? 0.4 + PATTERN[place] : 1) * only('b', from(25, 1.2))(i, id)
    expect(found(simulate(40, mixed))).toEqual(['b regressed 25'])
  })

  test("the runner's processor explains the whole suite, and not one case", () => {
    const runner = (i) => ({ runner: i < 20 ? 'Old' : 'New' })
    expect(found(simulate(40, from(20, 1.5), runner))).toEqual([])
    expect(found(simulate(40, only('a', from(20, 1.5)), runner))).toEqual(['a regressed 20'])
    expect(found(simulate(40, from(20, 1.5), (i) => ({ runner: `Kind ${i % 3}` })))).toEqual(['* regressed 20'])
  })
})

test('counts, rates and a rise from zero have their direction', () => {
  const runs = Array.from({ length: 20 }, (_, i) =>
    run({
      bytes: metric('B/op', 'B', i < 10 ? 64 : 48),
      rate: metric('rate', 'ops/s', (i < 12 ? 100 : 70) + (i % 3) / 7),
      none: metric('allocs/op', 'allocs/op', i < 14 ? 0 : 2),
    }),
  )
  expect(trend({ runs }).changes).toMatchObject([
    { case: 'bytes', outcome: 'improved', changePercent: -25 },
    { case: 'rate', outcome: 'regressed', run: 12 },
    { case: 'none', outcome: 'regressed', baseline: 0, current: 2 },
  ])
})

test('other work is no change, and a gap leaves the first run open', () => {
  const runs = simulate(30, (i, id) => (id === 'a' || id === 'b' ? from(20, 2)(i) : 1))
  for (const [i, { cases }] of runs.entries()) cases[0].work = i < 20 ? 'small' : 'large'
  runs[20].cases.splice(1, 1)
  expect(trend({ runs }).changes).toMatchObject([{ case: 'b', run: 21, lastBefore: 19, firstAfter: 21 }])
})

test('the settings apply', () => {
  const runs = simulate(30, only('a', from(20, 1.1)))
  expect(found(runs, { threshold: '15%' })).toEqual([])
  expect(found(runs, { rules: [{ case: 'a', gate: false }] })).toEqual([])
  for (const { cases } of runs.slice(20)) cases[0].id = 'z'
  expect(found(runs, { renames: { a: 'z' } })).toEqual(['z regressed 20'])
})

test('the command lists the changes, and warns of runs that are out of order', () => {
  const times = ['2030-01-01T09:00:00+09:00', '2030-01-01T01:00:00Z']
  const runs = simulate(20, only('a', from(10, 1.5)), (i) => ({ time: times[i] }))
  const files = Object.fromEntries(runs.map((each, i) => [`${i}.json`, each]))
  const folder = scratch(files)
  const { status, stdout } = deltagate(folder, 'trend', ...Object.keys(files))
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/^1 lasting regression\n[^]*\na +[45]\d(\.\d)?% slower .* c10\n$/),
  ])
  for (const command of ['trend', 'backtest']) {
    expect(deltagate(folder, command, '0.json', '1.json').stdout).not.toContain('oldest first')
    expect(deltagate(folder, command, '1.json', '0.json').stdout).toContain('oldest first')
  }
})
