// Then against now: which runs each end takes, and what is made of them.
import { describe, expect, test } from 'vitest'
import { compareSince, findRun } from '../../src/history/trend/since.ts'
import { trend } from '../../src/index.ts'
import { many } from '../render/reports.js'
import { change, commitOf, trendOfValues } from '../render/trends.js'
import { run } from '../support/runs.js'

const stepped = (at, before, after) => many(30, (i) => (i < at ? before : after))
const flat = (value) => stepped(0, value, value)
const sinceOf = (cases, then, more) => compareSince(trendOfValues(cases, more), then, 'v1').since
const levelsOf = ({ rows }) => Object.fromEntries(rows.map((row) => [row.case, [row.baseline, row.current]]))

describe('the ends', () => {
  test('are medians of five runs, so a spike moves neither', () => {
    const since = sinceOf({ a: stepped(20, 1, 2).with(10, 9).with(29, 9) }, 10)
    expect(since).toMatchObject({ baselineRuns: [6, 7, 8, 9, 10], currentRuns: [25, 26, 27, 28, 29] })
    expect(since.rows).toMatchObject([{ case: 'a', metric: 'time', baseline: 1, current: 2, changePercent: 100 }])
  })

  test('do not overlap, and a step right after the release is not part of then', () => {
    expect(sinceOf({ a: stepped(28, 1, 2) }, 27)).toMatchObject({
      currentRuns: [28, 29],
      changePercent: expect.closeTo(100),
    })
  })

  test("do not reach back over a listed change, which shortens no other metric's", () => {
    const cases = { release: stepped(10, 1, 2), lately: stepped(28, 1, 2), spiky: flat(1).with(10, 9) }
    const since = sinceOf(cases, 10, { changes: [change('release', 10), change('lately', 28)] })
    expect(levelsOf(since)).toEqual({ release: [2, 2], lately: [1, 2], spiky: [1, 1] })
  })

  test('do not reach back over a change of the whole suite', () => {
    const changes = [change('*', 10, { baseline: undefined, current: undefined })]
    expect(levelsOf(sinceOf({ a: stepped(10, 1, 2) }, 10, { changes }))).toEqual({ a: [2, 2] })
  })

  test('keep to the hardware that they share', () => {
    const kinds = many(30, (i) => Number([8, 9, 10, 29].includes(i)))
    const history = trendOfValues(
      { a: kinds.map((kind) => 1 + kind) },
      { hardware: ['Swift', 'Plod'], machines: [kinds] },
    )
    expect(compareSince(history, 10, 'v1')).toMatchObject({ since: { changePercent: 0 }, warnings: [] })
  })

  test('may lack a metric, and one that neither has is left out', () => {
    const cases = {
      added: { firstRun: 20, values: many(10, () => 1) },
      removed: many(28, () => 1),
      ancient: [1, 1],
      kept: flat(1),
    }
    expect(levelsOf(sinceOf(cases, 10))).toEqual({ added: [undefined, 1], removed: [1, undefined], kept: [1, 1] })
  })
})

describe('the overall figure', () => {
  test('counts a rate that halves like a time that doubles, and no size or secondary timing', () => {
    const since = sinceOf(
      {
        time: stepped(20, 1, 2),
        rate: { unit: 'ops/s', better: 'higher', values: stepped(20, 100, 50) },
        bytes: { unit: 'B', timing: undefined, values: stepped(20, 1, 9) },
        spread: { informational: true, values: stepped(20, 1, 9) },
        zero: stepped(20, 0, 1),
      },
      10,
    )
    expect(since.changePercent).toBeCloseTo(100)
    expect(since.rows.map((row) => [row.case, row.changePercent])).toEqual([
      ['zero', undefined],
      ['bytes', 800],
      ['time', 100],
      ['rate', -50],
      ['spread', 800],
    ])
  })

  test('is absent if the ends share no timing', () => {
    expect(sinceOf({ old: [1, 1], new: { firstRun: 2, values: [1, 1] } }, 1).changePercent).toBeUndefined()
  })
})

test.each([
  [
    'other hardware',
    { hardware: ['Swift', 'Plod'], machines: [stepped(20, 0, 1)] },
    /1 timing ran on Swift then, and on Plod now/,
  ],
  [
    'a machine that was not recorded',
    { machineChanges: [{ ...change('*', 20), changePercent: 40 }] },
    /^Since v1, the hardware may have changed.*once, by 40%/,
  ],
  [
    'imported values',
    { runs: many(30, (i) => ({ name: `${i}`, ...(i < 27 && { imported: true }) })) },
    /replaced imported ones/,
  ],
])('%s at one end is warned of', (_, more, warning) => {
  expect(compareSince(trendOfValues({ a: flat(1) }, more), 10, 'v1').warnings).toEqual([expect.stringMatching(warning)])
})

describe('the run that is asked for', () => {
  const runs = [
    ['abcd1111', '2030-01-01T10:00:00Z'],
    ['abcd2222', '2030-01-05T10:00:00Z'],
    ['abcd2222', '2030-01-05T23:00:00-05:00'],
    ['ef013333', '2030-01-09T10:00:00Z'],
  ].map(([commit, time], i) => ({ name: `runs/${i}.json`, commit, time }))

  test.each([
    ['ABCD1', 0],
    ['abcd1111ffffffff', 0],
    ['abcd2222', 2],
    ['runs/1.json', 1],
    ['2030-01-03', 0],
    ['2030-01-05', 2],
    ['2030-01-05T12:00', 1],
  ])('%s is run %i', (asked, index) => expect(findRun(runs, asked)).toBe(index))

  test.each([
    ['abcd', /2 commits begin with abcd\. Give more/],
    ['v1', /No run is of "v1"\. Give the commit of a run, such as abcd111/],
    ['2029-12-31', /Give 2030-01-01/],
    ['2030-13-01', /YYYY-MM-DD/],
    ['ef01', /nothing to compare/],
    ['2031-01-01', /nothing to compare/],
  ])('%s is an error with a cure', (asked, message) => expect(() => findRun(runs, asked)).toThrow(message))
})

test('the library takes it too', () => {
  const runs = many(12, (i) => run({ a: i < 6 ? 1 : 2 }, { commit: commitOf(i) }))
  expect(trend({ runs, since: 'aaaaaa3' }).since.changePercent).toBeCloseTo(100)
  expect(trend({ runs })).not.toHaveProperty('since')
  expect(() => trend({ runs, since: '2030-01-01' })).toThrow('no dates')
  expect(() => trend({ runs, since: new Date(0) })).toThrow('must be text')
})
