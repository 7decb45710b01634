// Series that do not suit a plain logarithm: coarse timers, negative values, zeros and gaps.
import { describe, expect, test } from 'vitest'
import { metric } from '../support/runs.js'
import { dice, judgeAfter, regressed, runsOf, slowed, times, twoKinds } from './machines.js'

const rowOf = (report) => report.rows.find((row) => row.case === 'c0')

describe('awkward values', () => {
  const outcomeOf = (past, now, wrap = (value) => value) =>
    rowOf(
      judgeAfter(
        past.map((value) => ({ c0: wrap(value) })),
        { c0: wrap(now) },
      ),
    ).outcome
  const cycle = (values) => times(20, (i) => values[i % values.length])

  test.for([
    [[1], 2, 4],
    [[10], 11, 13],
    [[2, 2, 3], 4, 10],
    [[0, 0, 1], 2, 10],
    [[50, 50, 51], 52, 62],
  ])('a timer that gives %j ms may give %i, and %i is a regression', ([values, harmless, slower]) => {
    expect(outcomeOf(cycle(values), harmless)).not.toBe('regressed')
    expect(outcomeOf(cycle(values), slower)).toBe('regressed')
  })

  test('a timing that varies by half over five runs may not become twenty times slower', () => {
    const past = [100.3, 151.2, 80.7, 139.1, 95.4]
    expect([190, 250, 2000].map((now) => outcomeOf(past, now))).toEqual(['unchanged', 'suspect', 'regressed'])
  })

  test('negative values', () => {
    const reward = (value) => metric('reward', undefined, value, { better: 'higher', area: 'correctness' })
    const past = cycle([-10.1, -9.8, -10.25, -9.95, -10.03, -9.7, -10.4])
    expect([-10.3, -15, 3].map((now) => outcomeOf(past, now, reward))).toEqual(['unchanged', 'regressed', 'improved'])
  })

  test('a rate that falls to zero', () => {
    expect(outcomeOf([100, 102, 99, 101], 0, (value) => metric('rate', 'ops/s', value))).toBe('regressed')
  })

  test('gaps, and cases that come and go', () => {
    const random = dice(8)
    const next = twoKinds(random, 12)
    const past = runsOf(next, 29).map((cases, i) =>
      Object.fromEntries(Object.entries(cases).filter(([id]) => random.uniform() < 0.8 && (id !== 'c1' || i > 22))),
    )
    past.splice(10, 1, { gone: 5 })
    past.push(next(false))
    expect(regressed(judgeAfter(past, next(true)))).toEqual([])
    expect(regressed(judgeAfter(past, { ...slowed(next(false), 1.6, 2), added: 7 }))).toEqual(['c0', 'c1'])
  })
})
