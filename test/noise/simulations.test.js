// Seeded simulations of the false-alarm rate and of recall.
import { describe, expect, test } from 'vitest'
import { compare } from '../../src/index.ts'
import { metric } from '../support/runs.js'
import {
  dice,
  gaussian,
  heavyTailed,
  judgeAfter,
  matrix,
  regressed,
  runsOf,
  shareOf,
  slowed,
  spiky,
  times,
  twoKinds,
  wobbling,
} from './machines.js'

const TRIALS = 200
const noisy = (random, size) => gaussian(random, size, 0.05)
const machines = { noisy, heavyTailed, wobbling, twoKinds }

/** The rate, and two standard errors of a simulation this long. */
const ceiling = (rate, trials = TRIALS) => rate + 2 * Math.sqrt((rate * (1 - rate)) / trials)

function falseAlarms(machine, size, runs, percent) {
  return shareOf(TRIALS, (random) => {
    const next = machine(random, size)
    return judgeAfter(runsOf(next, runs), next(), { 'false-alarm-rate': `${percent}%` }).verdict === 'fail'
  })
}

describe('false alarms stay within the rate', () => {
  test.for([
    ['noisy', 1, 3, 2],
    ['noisy', 8, 3, 2],
    ['noisy', 8, 30, 10],
    ['heavyTailed', 2, 10, 5],
    ['heavyTailed', 20, 5, 1],
    ['heavyTailed', 20, 30, 2],
    ['wobbling', 8, 10, 2],
    ['wobbling', 8, 30, 10],
    ['twoKinds', 1, 30, 2],
    ['twoKinds', 12, 15, 5],
    ['twoKinds', 12, 30, 1],
  ])('%s, %i cases, %i runs, %i%%', ([name, size, runs, percent]) => {
    expect(falseAlarms(machines[name], size, runs, percent)).toBeLessThanOrEqual(ceiling(percent / 100))
  })

  test('a higher rate is spent, not ignored', () => {
    const rate = falseAlarms(noisy, 8, 15, 50)
    expect(rate).toBeGreaterThan(0.1)
    expect(rate).toBeLessThanOrEqual(ceiling(0.5))
  })

  test('with a second measurement wherever one is advised', () => {
    const rate = shareOf(TRIALS, (random) => {
      const next = heavyTailed(random, 12)
      const [past, current] = [runsOf(next, 15), next()]
      const first = judgeAfter(past, current)
      return (first.remeasureAdvised ? judgeAfter(past, current, { remeasured: [next()] }) : first).verdict === 'fail'
    })
    expect(rate).toBeLessThanOrEqual(ceiling(0.02))
  })

  test('the legs of a matrix share one rate', () => {
    const rate = shareOf(150, (random) => {
      const legs = times(8, () => wobbling(random, 4))
      const next = () => matrix(legs.map((leg) => leg()))
      const config = { 'false-alarm-rate': '10%' }
      return compare({ history: runsOf(next, 14), baseline: next(), current: next(), config }).verdict === 'fail'
    })
    expect(rate).toBeLessThanOrEqual(ceiling(0.1, 150))
  })

  test.for([3, 30])('each of eight spiky legs with %i runs gets an eighth of the rate', (length) => {
    const random = dice(length)
    const runs = times(length + 1, () => runsOf(spiky(random, 8), 8))
    const firstLimit = (legs, rate) => {
      const all = runs.map((each) => matrix(each.slice(0, legs)))
      const sides = { history: all.slice(0, -2), baseline: all.at(-2), current: all.at(-1) }
      const { rows } = compare({ ...sides, config: { 'false-alarm-rate': rate } })
      return rows.find((row) => row.case === 'c0' && row.variant === 'leg-0').limit
    }
    expect(firstLimit(8, '4%')).toBeCloseTo(firstLimit(1, '0.5%'), 10)
  })

  test('for memory, which has no machine to lean on', () => {
    const rate = shareOf(TRIALS, ({ normal }) => {
      const next = () => Object.fromEntries(times(6, (i) => [`c${i}`, metric('peak memory', 'MB', 100 + i * normal())]))
      return judgeAfter(runsOf(next, 5), next()).verdict === 'fail'
    })
    expect(rate).toBeLessThanOrEqual(ceiling(0.02))
  })
})

describe('slowdowns are caught', () => {
  function recall(machine, { size = 12, runs = 30, factor = 1.25, count = 1, twice = false }) {
    return shareOf(40, (random) => {
      const next = machine(random, size)
      const measure = () => slowed(next(), factor, count)
      const report = judgeAfter(runsOf(next, runs), measure(), { remeasured: twice ? [measure()] : [] })
      return count === 1 ? regressed(report).includes('c0') : report.verdict === 'fail'
    })
  }

  test.for([3, 4, 5, 10, 30])('30% in a steady suite of four with %i runs', (runs) => {
    for (const count of [1, 2, 3, 4])
      expect(recall(gaussian, { size: 4, runs, factor: 1.3, count })).toBeGreaterThan(0.95)
  })

  test.for([1, 2])('30% in a steady suite of %i', (size) => {
    expect(recall(gaussian, { size, runs: 5, factor: 1.3 })).toBe(1)
  })

  test.for([
    ['heavyTailed', 0.85],
    ['twoKinds', 0.8],
    ['wobbling', 0.8],
  ])('25% in one case on %s runners, and in a group at least as often', ([name, least]) => {
    const single = recall(machines[name], {})
    expect(single).toBeGreaterThanOrEqual(least)
    expect(recall(machines[name], { count: 3 })).toBeGreaterThanOrEqual(single)
  })

  test('25% in everything, though the runners differ by more', () => {
    expect(recall(twoKinds, { count: 12 })).toBeGreaterThan(0.9)
  })

  test('a second measurement proves what one cannot', () => {
    expect(recall(heavyTailed, { factor: 1.1 })).toBeLessThan(0.3)
    expect(recall(heavyTailed, { factor: 1.1, twice: true })).toBeGreaterThan(0.6)
  })
})
