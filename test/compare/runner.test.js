// The runner's processor explains a whole suite, and no more.
import { expect, test } from 'vitest'
import { compare } from '../../src/index.ts'
import { headlineOf, run, steadyRuns } from '../support/runs.js'

const SUITE = { a: 1, b: 2, c: 3, d: 4, e: 5, f: 6 }
const scaled = (all, own = {}) =>
  Object.fromEntries(Object.entries(SUITE).map(([id, time]) => [id, time * all * (own[id] ?? 1)]))

function judged(cases, { earlier = [], runs = 10, config } = {}) {
  const past = [...earlier, ...steadyRuns(SUITE, runs).map((each) => run(each, { runner: 'Swift' }))]
  return compare({ current: run(cases, { runner: 'Plod' }), baseline: past.at(-1), history: past.slice(0, -1), config })
}
const blamed = (...given) =>
  judged(...given)
    .rows.filter((row) => row.blocking && !row.partOfSuite)
    .map((row) => row.case)

test.each([10, 1])('a slower suite has no tick and no blame, with %i runs', (runs) => {
  const report = judged(scaled(2.5), { runs })
  expect([report.verdict, report.account.checked, headlineOf(report)]).toEqual([
    'pass',
    false,
    expect.stringContaining('whole suite may be'),
  ])
  expect(report.rows.find((row) => row.case === '*').reason).toContain('"Plod", and the baseline\'s was "Swift"')
})

test('a faster one is not praised', () => {
  expect(judged(scaled(0.5)).summary.improvements).toBe(0)
})

test.each([
  ['one case', scaled(1, { a: 1.3 }), ['a']],
  ['one case beyond the suite', scaled(1.7, { a: 1.3 }), ['a']],
  ['half the suite', scaled(1, { a: 1.7, b: 1.7, c: 1.7 }), expect.arrayContaining(['a', 'b', 'c'])],
  ['more than a processor can do', scaled(8), ['*']],
])('%s still fails', (_, cases, expected) => {
  expect(blamed(cases)).toEqual(expected)
})

test('a run of the base branch on that processor decides', () => {
  const earlier = (factor) => [run(scaled(factor), { runner: 'Plod' })]
  expect([blamed(scaled(1.7), { earlier: earlier(1.7) }), blamed(scaled(1.7), { earlier: earlier(1) })]).toEqual([
    [],
    ['*'],
  ])
})

test('a budget still holds', () => {
  expect(blamed(scaled(1.7), { config: { rules: [{ case: 'a', max: '1.5 ms' }] } })).toEqual(['a'])
})
