// History informs and never excuses: what the base branch once did must not hide what a pull request does.
import { describe, expect, test } from 'vitest'
import { compare } from '../../src/index.ts'
import { metric, run } from '../support/runs.js'
import { casesWith, dice, gaussian, judgeAfter, regressed, runsOf, slowed, suite, times } from './machines.js'

const SIZES = [1, 2, 3, 4, 6, 30]
/** Each turns milliseconds into a metric that is worse by the same factor. */
const KINDS = {
  time: (value) => value,
  rate: (value) => metric('rate', 'ops/s', 1000 / value),
  memory: (value) => metric('peak memory', 'MB', value),
  score: (value) => metric('accuracy', undefined, 1 / value),
}
const as = (kind, cases) => Object.fromEntries(Object.entries(cases).map(([id, value]) => [id, KINDS[kind](value)]))
const pick = ({ uniform }, items) => items[Math.floor(uniform() * items.length)]

/** A history's shape has a letter for each run: `.` is usual, and `x` is slow. */
const SHORT = ['.x.', 'x..', '.xx.', '..x..', '.xxx.', '.x.x.']
const spell = (random) => 'x'.repeat(pick(random, [1, 2, 3, 4, 10])) + '.'.repeat(pick(random, [1, 2, 5, 20]))
const shapeOf = (random) =>
  pick(random, [pick(random, SHORT), '.'.repeat(12) + spell(random), '.'.repeat(8) + spell(random) + spell(random)])
const historyOf = (shape, next, factor, count) =>
  Array.from(shape, (letter) => slowed(next(), letter === 'x' ? factor : 1, count))

/** The seeded trials in which nothing was `caught`, described so that a failure says what was missed. */
const missesOf = (trials, trial) => times(trials, (seed) => trial(dice(seed))).filter(({ caught }) => !caught)

describe('a regression that was reverted', () => {
  test.for(Object.keys(KINDS))('fails when it lands again, in a %s', (kind) => {
    const misses = missesOf(80, (random) => {
      const [size, factor, shape] = [pick(random, SIZES), pick(random, [2, 3, 10, 100]), shapeOf(random)]
      const count = pick(random, [1, Math.ceil(size / 2), size])
      const next = gaussian(random, size)
      const past = historyOf(shape, next, factor, count).map((cases) => as(kind, cases))
      const report = judgeAfter(past, as(kind, slowed(next(), factor, count)))
      return { size, count, factor, shape, caught: report.verdict === 'fail' }
    })
    expect(misses).toEqual([])
  })

  test('hides no smaller slowdown, in that case or another, and nor does a spell of being too fast', () => {
    const misses = missesOf(120, (random) => {
      const [size, factor, shape] = [pick(random, SIZES), pick(random, [0.01, 0.4, 2, 10, 100]), shapeOf(random)]
      const id = `c${pick(random, [0, size - 1])}`
      const next = gaussian(random, size)
      const current = next()
      const report = judgeAfter(historyOf(shape, next, factor, 1), { ...current, [id]: 1.5 * current[id] })
      return { size, factor, shape, id, caught: regressed(report).includes(id) }
    })
    expect(misses).toEqual([])
  })

  test('gets no harmless change blamed', () => {
    const blamed = times(80, dice).filter((random) => {
      const next = gaussian(random, pick(random, SIZES))
      return judgeAfter(historyOf(shapeOf(random), next, 10, pick(random, [1, 30])), next()).verdict === 'fail'
    })
    expect(blamed).toEqual([])
  })

  test('gets no other case doubted for resembling the run that had it', () => {
    const { normal } = dice(5)
    const next = (slow) => suite(4, (i) => (slow ? [0.27, 0.16, 0.37, 0.2][i] : 0) + 0.005 * normal())
    const past = times(10, (i) => slowed(next(i % 3 === 1), i === 5 ? 3 : 1))
    const report = judgeAfter(past, slowed(next(true), 1.25))
    expect([regressed(report), casesWith('suspect', report)]).toEqual([['c0'], []])
  })

  test('is not taken for a tick of a coarse timer', () => {
    const past = times(20, (i) => ({ c0: i === 10 ? 100 : 10 }))
    expect([11, 20, 100].map((c0) => judgeAfter(past, { c0 }).verdict)).toEqual(['pass', 'fail', 'fail'])
  })

  test('fails when only the baseline run has undone it', () => {
    const next = gaussian(dice(1), 4)
    expect(regressed(judgeAfter(historyOf('xxxxxxxx.', next, 10, 1), slowed(next(), 10)))).toEqual(['c0'])
  })
})

test('a rate that was once zero still shows a slowdown', () => {
  const next = gaussian(dice(1), 1)
  const past = historyOf('.....x.....', next, Infinity, 1).map((cases) => as('rate', cases))
  expect(regressed(judgeAfter(past, as('rate', slowed(next(), 1.5))))).toEqual(['c0'])
})

test('a tenfold slowdown fails on noise of up to 30%, whatever spikes, spells, gaps and hardware came before', () => {
  const misses = missesOf(200, (random) => {
    const [size, length, noise] = [pick(random, SIZES), pick(random, [8, 15, 30]), pick(random, [0.01, 0.1, 0.3])]
    const kind = pick(random, Object.keys(KINDS))
    const next = () => suite(size, () => Math.log1p(noise * (2 * random.uniform() - 1)))
    const faults = times(3, () => ({
      from: Math.floor(random.uniform() * (length - 2)),
      runs: pick(random, [1, 2, 10]),
      factor: pick(random, [0.01, 2, 10, 100, 'gap']),
      count: pick(random, [1, size]),
    }))
    const past = times(length, (i) => {
      const fault = faults.find(({ from, runs }) => i >= from && i < Math.min(from + runs, length - 2))
      if (fault?.factor === 'gap') return { other: 1 }
      return fault ? slowed(next(), fault.factor, fault.count) : next()
    })
    const cpus = pick(random, [['a'], ['a', 'b', 'c']])
    const on = (cpu, cases) => run(as(kind, cases), { environment: { cpu } })
    const history = past.slice(0, -1).map((cases) => on(pick(random, cpus), cases))
    const report = compare({ history, baseline: on('a', past.at(-1)), current: on('a', slowed(next(), 10)) })
    return { size, length, noise, kind, faults, caught: regressed(report).includes('c0') }
  })
  expect(misses).toEqual([])
})

test('the ceiling of a very noisy metric rises as the false-alarm rate falls, and as the history shortens', () => {
  const limitAt = (rate, runs) => {
    const history = times(runs - 1, (i) => run({ c0: [10, 16, 7, 14, 9, 6, 15][i % 7] * (1 + i / 1000) }))
    const sides = { history, baseline: run({ c0: 10 }), current: run({ c0: 10 }) }
    return compare({ ...sides, config: { 'false-alarm-rate': rate } }).rows[0].limit
  }
  expect(limitAt('2%', 30)).toBeCloseTo(0.05, 2)
  expect(limitAt('2%', 8)).toBeCloseTo(0.067, 2)
  expect(limitAt('1%', 30)).toBeCloseTo(0.092, 2)
})

describe('what recurs is still noise', () => {
  const RECURRING = '..x.....x......xx.....x.......'

  test.for([1, 4, 30])('a kind of runner that is twice as slow, in a suite of %i', (size) => {
    const next = gaussian(dice(size), size)
    expect(judgeAfter(historyOf(RECURRING, next, 2, size), slowed(next(), 2, size)).verdict).toBe('pass')
  })

  test('a kind of runner on which a few cases take six times as long', () => {
    const next = gaussian(dice(2), 12)
    const past = historyOf(RECURRING, next, 6, 3)
    expect(judgeAfter(past, slowed(next(), 6, 3)).verdict).toBe('pass')
  })

  test('a case that keeps spiking, though not one that is thousands of times slower', () => {
    const next = gaussian(dice(3), 6)
    const spikes = { 2: 4, 6: 12, 11: 3, 15: 20, 20: 5, 25: 9 }
    const past = runsOf(next, 30).map((cases, i) => slowed(cases, spikes[i] ?? 1))
    expect([15, 5000].map((factor) => judgeAfter(past, slowed(next(), factor)).verdict)).toEqual(['pass', 'fail'])
  })

  test('slower hardware that was recorded, however rarely', () => {
    const next = gaussian(dice(4), 8)
    const on = (cpu) => run(slowed(next(), cpu === 'old' ? 3 : 1, 8), { environment: { cpu } })
    const history = times(20, (i) => on(i === 7 || i === 8 ? 'old' : 'new'))
    expect(compare({ history, baseline: on('new'), current: on('old') }).verdict).toBe('pass')
  })
})
