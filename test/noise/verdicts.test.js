import { describe, expect, test } from 'vitest'
import { compare } from '../../src/index.ts'
import { metric, run, time } from '../support/runs.js'
import {
  casesWith,
  dice,
  gaussian,
  judgeAfter,
  matrix,
  regressed,
  runsOf,
  slowed,
  suite,
  times,
  twoKinds,
  wobbling,
} from './machines.js'

const steady = (size = 8) => gaussian(dice(1), size)
const rowOf = (report, id = 'c0') => report.rows.find((row) => row.case === id)
const mapValues = (cases, change) =>
  Object.fromEntries(Object.entries(cases).map(([id, value]) => [id, change(value, id)]))

/** Thirty runs, with `count` cases slower by `factor` in runs `from` to `to`. */
const withLevel = (next, factor, from, to, count = 1) =>
  runsOf(next, 30).map((cases, i) => (i >= from && i < to ? slowed(cases, factor, count) : cases))

describe('the base branch', () => {
  test.for([
    [1, 29],
    [8, 29],
    [1, 28],
    [8, 27],
  ])('%i cases that slowed there in run %i are not blamed', ([count, from]) => {
    const next = steady()
    const report = judgeAfter(withLevel(next, 1.5, from, 30, count), slowed(next(), 1.5, count))
    expect(report).toMatchObject({ verdict: 'pass', remeasureAdvised: false })
  })

  test.for([1, 8])('a lucky baseline in %i cases does not get the next run blamed', (count) => {
    const next = steady()
    expect(judgeAfter(withLevel(next, 0.75, 29, 30, count), next()).verdict).toBe('pass')
  })

  test.for([
    [3, 1],
    [1 / 3, 1],
    [3, 8],
  ])('an old step of %d times in %i cases does not blind it', ([factor, count]) => {
    const next = steady()
    expect(regressed(judgeAfter(withLevel(next, factor, 0, 15, count), slowed(next(), 1.2)))).toEqual(['c0'])
  })

  test('nor does one spike, or a regression that was reverted', () => {
    const next = steady()
    expect(regressed(judgeAfter(withLevel(next, 10, 12, 13), slowed(next(), 1.3)))).toEqual(['c0'])
    expect(regressed(judgeAfter(withLevel(next, 10, 12, 18), slowed(next(), 2.5)))).toEqual(['c0'])
  })

  test.for([
    [1, 3, 'c0'],
    [1, 10, 'c0'],
    [8, 3, '*'],
  ])('giving back a speed-up of %i cases from %i runs ago is caught', ([count, age, blamed]) => {
    const next = steady()
    const past = withLevel(next, 1.4, 0, 30 - age, count)
    expect(regressed(judgeAfter(past, slowed(next(), 1.4, count)))).toContain(blamed)
  })

  test('giving back a speed-up that only the baseline has is shown, and needs no second measurement', () => {
    const next = steady()
    const report = judgeAfter(withLevel(next, 0.6, 29, 30), next())
    expect(casesWith('suspect', report)).toEqual(['c0'])
    expect(report).toMatchObject({ verdict: 'pass', remeasureAdvised: false })
  })

  test.for([1, 8])('one far faster run does not blind a suite of %i to a slowdown', (size) => {
    const next = steady(size)
    expect(regressed(judgeAfter(withLevel(next, 1 / 8, 23, 24).slice(-9), slowed(next(), 1.5)))).toEqual(['c0'])
  })

  test('a rare slow runner that has been seen twice is not a regression', () => {
    const next = steady()
    const past = runsOf(next, 30).map((cases, i) => (i === 5 || i === 20 ? slowed(cases, 1.3, 8) : cases))
    expect(judgeAfter(past, slowed(next(), 1.3, 8)).verdict).toBe('pass')
  })
})

test('a report counts only the runs that noise was learned from', () => {
  const next = steady(3)
  const [past, current] = [runsOf(next, 300), next()]
  const [all, latest] = [judgeAfter(past, current), judgeAfter(past.slice(-100), current)]
  expect(rowOf(all).limit).toBe(rowOf(latest).limit)
  expect(all.summary.learnedFromRuns).toBe(100)
})

test('in a short history, a noisy metric that doubled once keeps that as noise, and a steady one does not', () => {
  const verdictAfter = (values) =>
    judgeAfter(
      values.map((c0) => ({ c0 })),
      { c0: 200 },
    ).verdict
  expect(verdictAfter([100, 109, 93, 104, 200, 95, 108, 91, 106, 99])).toBe('pass')
  expect(verdictAfter([100, 100.9, 99.3, 100.4, 200, 99.5, 100.8, 99.1, 100.6, 99.9])).toBe('fail')
})

describe('groups', () => {
  test.for([2, 4, 5])('%i slowed cases of eight are named, and no others', (count) => {
    const next = steady()
    const report = judgeAfter(runsOf(next, 30), slowed(next(), 1.3, count))
    expect(regressed(report)).toEqual(times(count, (i) => `c${i}`))
    expect(casesWith('improved', report)).toEqual([])
  })

  test.for([1, 4, 7, 8])('%i faster cases of eight are improved, and get none blamed', (count) => {
    const next = steady()
    const report = judgeAfter(runsOf(next, 30), slowed(next(), 0.5, count))
    expect(report).toMatchObject({ verdict: 'pass', remeasureAdvised: false })
    expect(casesWith('improved', report)).toEqual(times(count, (i) => `c${i}`))
  })

  test('a speed-up of the rest does not hide a regression', () => {
    const next = steady()
    expect(regressed(judgeAfter(runsOf(next, 30), slowed(slowed(next(), 0.5, 8), 3)))).toEqual(['c0'])
  })

  test('the row for the whole suite says how far it moved and how far it had to', () => {
    const next = steady()
    const row = rowOf(judgeAfter(runsOf(next, 30), slowed(next(), 1.5, 8)), '*')
    expect(row).toMatchObject({ outcome: 'regressed', evidence: 'history' })
    expect(row.reason).toMatch(
      /and (49|50|51)(\.\d)?% slower than similar base-branch runs, beyond the \d(\.\d)?% that noise/,
    )
  })

  test('the timings of one case are not a suite', () => {
    const { normal } = dice(2)
    const next = (factor = 1) => {
      const speed = factor * (1 + 0.01 * normal())
      return { chat: { metrics: [50, 90, 99].map((rank) => metric(`p${rank}`, 'ms', rank * speed)) } }
    }
    expect(regressed(judgeAfter(runsOf(next, 10), next(1.3)))).toEqual(['chat', 'chat', 'chat'])
  })

  test('a tenfold slowdown stands out among 20,000 cases', () => {
    const next = gaussian(dice(3), 20_000, 0.03)
    expect(regressed(judgeAfter(runsOf(next, 5), slowed(next(), 10)))).toEqual(['c0'])
  })

  test('the order of a suite too large to compare whole changes no limit', () => {
    const next = twoKinds(dice(4), 300)
    const [past, current] = [runsOf(next, 10), next()]
    const reversed = Object.fromEntries(Object.entries(current).reverse())
    expect(rowOf(judgeAfter(past, reversed)).limit).toBeCloseTo(rowOf(judgeAfter(past, current)).limit, 10)
  })
})

describe('a matrix', () => {
  const blamedIn = (legs, factor) => {
    const next = (slowdown = 1) => matrix(legs.map((leg, i) => slowed(leg(), i === 0 ? slowdown : 1)))
    const { rows } = compare({ history: runsOf(next, 29), baseline: next(), current: next(factor) })
    return rows.filter((row) => row.outcome === 'regressed' && row.variant === 'leg-0').map((row) => row.case)
  }

  test('of twenty steady legs still shows 25% in one case', () => {
    const random = dice(9)
    expect(
      blamedIn(
        times(20, () => gaussian(random, 4)),
        1.25,
      ),
    ).toEqual(['c0'])
  })

  test('is not blinded on a quiet leg by the spikes of another', () => {
    const { normal, uniform } = dice(10)
    const spiky = () => suite(40, () => 0.01 * normal() + (uniform() < 0.02 ? 1 : 0))
    expect(blamedIn([steady(), spiky], 1.25)).toEqual(['c0'])
  })
})

describe('machines', () => {
  test('a row expects what its own kind of runner gives', () => {
    const next = twoKinds(dice(5), 12)
    const past = runsOf(next, 30)
    for (const slow of [false, true]) {
      const { expected, current, limit } = rowOf(judgeAfter(past, next(slow)))
      expect(expected / current).toBeCloseTo(1, 1)
      expect(limit / expected).toBeGreaterThan(1.03)
    }
  })

  test('each measurement is judged on its own machine', () => {
    const next = twoKinds(dice(5), 12)
    const past = [...runsOf(next, 29), next(false)]
    const twice = (first, second) => judgeAfter(past, first, { remeasured: [second] })
    expect(regressed(twice(slowed(next(false), 1.15), next(true)))).toEqual([])
    const confirmed = rowOf(twice(slowed(next(true), 1.15), slowed(next(false), 1.15)))
    expect(confirmed.outcome).toBe('regressed')
    expect(Math.min(confirmed.current, ...confirmed.remeasured)).toBeGreaterThan(confirmed.limit)
  })

  test('measuring only the suspects again still confirms them', () => {
    const next = steady(12)
    const suspects = Object.fromEntries(Object.entries(slowed(next(), 1.2, 3)).slice(0, 3))
    const report = judgeAfter(runsOf(next, 30), slowed(next(), 1.2, 3), { remeasured: [suspects] })
    expect(regressed(report)).toEqual(['c0', 'c1', 'c2'])
  })

  describe('recorded hardware', () => {
    const next = steady()
    const on = (cpu, factor = 1) => run(slowed(next(), factor * (cpu === 'old' ? 1.5 : 1), 8), { environment: { cpu } })
    const verdictOf = (cpus, current) =>
      compare({ history: cpus.slice(0, -1).map((cpu) => on(cpu)), baseline: on(cpus.at(-1)), current }).verdict

    test('tells a slower suite from a slower runner', () => {
      const cpus = times(20, (i) => (i % 2 ? 'new' : 'old'))
      expect(verdictOf(cpus, on('old'))).toBe('pass')
      expect(verdictOf(cpus, on('new', 1.2))).toBe('fail')
    })

    test('a change of it is no lasting speed-up', () => {
      expect(
        verdictOf(
          times(20, (i) => (i < 15 ? 'old' : 'new')),
          on('old'),
        ),
      ).toBe('pass')
    })

    test('one run on other hardware blinds nothing', () => {
      expect(
        verdictOf(
          times(10, (i) => (i === 4 ? 'old' : 'new')),
          on('new', 1.2),
        ),
      ).toBe('fail')
    })
  })

  describe('references', () => {
    const { normal } = dice(6)
    /** Each case has its own luck, which its reference shares. */
    const next = (factor = 1, referenceFactor = 1) =>
      mapValues(
        suite(4, () => 0.15 * normal()),
        (value, id) =>
          time(value * (id === 'c0' ? factor : 1), { reference: referenceFactor * value * (2 + 0.02 * normal()) }),
      )
    const past = [
      ...runsOf(next, 19),
      mapValues(
        suite(4, () => 0),
        (value) => time(value, { reference: 2 * value }),
      ),
    ]

    test('show a slowdown that the noise would hide', () => {
      expect(regressed(judgeAfter(past, next(1.5)))).toEqual(['c0'])
    })

    test('excuse what they share, and get nothing blamed by becoming faster', () => {
      const allSlower = mapValues(next(), ({ samples, reference }) =>
        time(samples[0] * 3, { reference: reference * 3 }),
      )
      expect(judgeAfter(past, allSlower).verdict).toBe('pass')
      const faster = mapValues(past.at(-1), ({ samples, reference }) =>
        time(samples[0] * 1.03, { reference: reference / 5 }),
      )
      expect(judgeAfter(past, faster).verdict).toBe('pass')
    })
  })

  test('memory, scores and sleeps do not move with the machine', () => {
    const random = dice(7)
    const machine = wobbling(random, 8)
    const next = (factor = 1) => ({
      ...machine(),
      memory: metric('peak memory', 'MB', 100 * factor + 0.3 * random.normal()),
      score: metric('accuracy', undefined, 0.9 / factor + 0.002 * random.normal()),
      sleep: 100 * factor + 0.3 * random.normal(),
    })
    expect(regressed(judgeAfter(runsOf(next, 30), next(1.12)))).toEqual(['memory', 'score', 'sleep'])
  })
})
