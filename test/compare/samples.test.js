// Comparisons without history, where the samples alone tell the noise.
import { describe, expect, test } from 'vitest'
import { judge, metric, rowsOfOne, seeded, time } from '../support/runs.js'

const times = (length, make) => Array.from({ length }, (_, i) => make(i))

const SHAPES = {
  skewed: (random) => 100 * (1 - 0.3 * Math.log(random())),
  'two-mode': (random) => (random() < 0.5 ? 100 : 125) + random(),
  'rare-mode': (random) => (random() < 0.8 ? 100 : 160) + random(),
  tied: (random) => 3 + Math.floor(3 * random()),
}

describe.for(Object.keys(SHAPES))('%s samples', (shape) => {
  test.for([3, 5, 10, 30])('keep the false-alarm rate with %i a side', (samples) => {
    const random = seeded(samples)
    const suite = () => Object.fromEntries(times(20, (i) => [`c${i}`, times(samples, () => SHAPES[shape](random))]))
    const failures = times(200, () => judge(suite(), suite())).filter(({ verdict }) => verdict === 'fail')
    // At a true rate of 2%, one seed in a hundred gives more.
    expect(failures.length).toBeLessThanOrEqual(9)
  })
})

test.for([3, 5, 10, 100])('%i samples with 2%% noise show 20%% slower in a suite of 20', (samples) => {
  const random = seeded(3)
  const draw = (ms) => times(samples, () => ms * (1 + 0.07 * (random() - 0.5)))
  const suite = (first) => Object.fromEntries(times(20, (i) => [`c${i}`, draw(i ? 100 : first)]))
  const caught = times(40, () => judge(suite(100), suite(120))).filter(({ rows }) => rows[0].blocking)
  expect(caught.length).toBeGreaterThanOrEqual(samples === 3 ? 30 : 39)
})

test('a case that is steady on both sides is not blinded by others that scatter on both', () => {
  const scattered = Object.fromEntries(times(20, (i) => [`c${i}`, [100, 115 + i, 130 + 5 * i]]))
  const report = judge({ ...scattered, a: [100, 100.5, 101] }, { ...scattered, a: [130, 130.5, 131] })
  expect(report.rows[0]).toMatchObject({ case: 'a', outcome: 'regressed' })
})

test('the limit is where the U test starts to reject', () => {
  // Of the 252 orders of five and five, 4 have U of 2 or less, which is 1.6%. With U of 3 there are 7.
  const baseline = [100, 110, 120, 130, 140]
  const outcome = (current) => rowsOfOne(baseline, current, { threshold: '0%' }).time
  expect(outcome([125, 150, 160, 170, 180]).outcome).toBe('regressed')
  const { outcome: missed, limit } = outcome([115, 150, 160, 170, 180])
  expect(missed).not.toBe('regressed')
  expect(limit).toBeCloseTo((0.16 * 120) / 115, 3)
})

test('a tie proves nothing', () => {
  expect(rowsOfOne([4, 4, 4, 5, 5], [5, 5, 5, 5, 5]).time.outcome).not.toBe('regressed')
})

describe("Go's rounded counts", () => {
  const allocs = (nines, tens, base = 9) =>
    metric('allocs/op', 'allocs/op', [...times(nines, () => base), ...times(tens, () => base + 1)])
  const change = (was, now) => rowsOfOne(was, now)['allocs/op'].outcome

  test('mixed between two neighbours are no change', () => {
    expect(change(allocs(9, 1), allocs(0, 10))).toBe('unchanged')
    expect(change(allocs(0, 10), allocs(9, 1))).toBe('unchanged')
  })

  test('one more allocation in every sample is a regression', () => {
    expect(change(allocs(10, 0), allocs(0, 10))).toBe('regressed')
    expect(change(allocs(9, 1, 4), allocs(5, 5, 6))).toBe('regressed')
  })

  test('a few bytes with no allocation are no change, and an allocation is one', () => {
    const side = (bytes, count) => ({
      metrics: [metric('B/op', 'B/op', bytes), metric('allocs/op', 'allocs/op', count)],
    })
    const outcome = (bytes, count) => rowsOfOne(side(0, 0), side(bytes, count))['B/op'].outcome
    expect([outcome(1, 0), outcome(1, 1), outcome(500, 0)]).toEqual(['unchanged', 'regressed', 'regressed'])
  })
})

test('work that was derived from rounded figures is the same within their error', () => {
  expect(rowsOfOne(time(1, { work: 4096.04 }), time(9, { work: 4095.91 })).time.outcome).toBe('regressed')
  expect(rowsOfOne(time(1, { work: 4096 }), time(9, { work: 4097 })).time.outcome).toBe('incomparable')
})
