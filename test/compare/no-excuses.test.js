// That the base branch was once broken or slow says nothing for a change that is now.
import { describe, expect, test } from 'vitest'
import { compare, render } from '../../src/index.ts'
import { headlineOf, judge, metric, outcomes, rowsOfOne, run, seeded, steadyRuns, time } from '../support/runs.js'

const SUITE = { parse: 10, render: 20, encode: 30, decode: 40 }
const history = steadyRuns(SUITE, 10)
const failed = { status: 'fail' }

describe('a crash that the base branch once had', () => {
  test('does not make a new one a known failure', () => {
    const report = judge(SUITE, { build: failed }, { history: [{ build: failed }, ...history] })
    expect(report.rows[0]).toMatchObject({ case: 'build', outcome: 'regressed', blocking: true })
  })

  test('or a flake, however often', () => {
    const [good, bad] = [run({ ...SUITE, build: { status: 'pass' } }), run({ build: failed })]
    const current = { ...bad, incomplete: ['The build failed.'] }
    expect(compare({ history: [bad, good, bad, good], baseline: good, current }).verdict).toBe('fail')
  })

  test('is no lost case once it is mended', () => {
    const baseline = run({ build: failed }, { incomplete: ['The build failed.'] })
    const input = { history: history.map((cases) => run(cases)), baseline, current: run(SUITE) }
    expect(compare({ ...input, config: { missing: 'fail' } })).toMatchObject({
      verdict: 'pass',
      account: { compared: 4 },
    })
  })

  test('is still known while its variant has not run since', () => {
    const leg = (variant, status) => ({ id: 'a', variant, status })
    const both = { deltagate: 1, cases: [leg('linux', 'pass'), leg('macos', 'fail')] }
    const baseline = { deltagate: 1, cases: [leg('linux', 'pass')] }
    expect(compare({ history: [both], baseline, current: both }).verdict).toBe('pass')
  })
})

test.for([
  ['failed', failed],
  ['was skipped', { status: 'skip' }],
  ['wrote a time of zero', time(0)],
  ['wrote NaN', time([])],
])('a case that %s in the baseline run alone is timed against the run before', ([, parse]) => {
  const report = judge({ ...SUITE, parse }, { ...SUITE, parse: 14 }, { history })
  expect(report.rows[0]).toMatchObject({
    case: 'parse',
    outcome: 'regressed',
    evidence: 'history',
    baselineRunsBack: 1,
  })
})

test('a count or an output that the base branch had, and reverted, is a regression again', () => {
  const allocs = (value) => metric('allocs', undefined, value)
  for (const past of [
    [4, 5, 4, 4],
    [4, 4, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 4, 4, 4, 4, 4, 4, 4],
  ]) {
    expect(rowsOfOne(allocs(4), allocs(5), { history: past.map(allocs) }).allocs.outcome).toBe('regressed')
    const outputs = past.map((output) => ({ output }))
    expect(rowsOfOne({ output: 4 }, { output: 5 }, { history: outputs }).output.outcome).toBe('regressed')
  }
})

test('a case that often spikes tenfold gets no tick when it does so again', () => {
  const spiky = steadyRuns(SUITE, 24).map((cases, i) => (i % 4 === 1 ? { ...cases, parse: 10 * cases.parse } : cases))
  expect(outcomes(judge(SUITE, { ...SUITE, parse: 100 }, { history: spiky })).parse).toBe('suspect')
})

describe('other hardware', () => {
  const on = (cpu, cases) => run(cases, { environment: { cpu } })
  const moved = (factor, cases) => {
    const scaled = Object.fromEntries(Object.entries(SUITE).map(([id, ms]) => [id, ms * factor]))
    return compare({ baseline: on('old', SUITE), current: on('new', { ...scaled, ...cases }) })
  }

  test.for([0.7, 1, 2])(
    'that is %d times as slow does not excuse one case ten times slower than the rest',
    (factor) => {
      const report = moved(factor, { parse: 100 * factor })
      expect(report.rows.filter(({ blocking }) => blocking)).toMatchObject([{ case: 'parse' }])
    },
  )

  test('explains a slower suite, and a case that suits it less, but gives no tick', () => {
    expect(moved(5, {}).verdict).toBe('pass')
    expect(outcomes(moved(1, { parse: 30 })).parse).toBe('suspect')
    expect(headlineOf(moved(1, {}))).toBe('⚠️ Nothing was compared · 4 timings are from other hardware')
  })
})

test.each([1.3, 1.45, 1.6])('a slowdown of %d times that was reverted gets no tick when it lands again', (factor) => {
  const random = seeded(5)
  const suite = (first) =>
    run(Object.fromEntries([first, 2, 3, 4, 5].map((time, i) => [`case${i}`, time * (1 + random() / 100)])))
  const history = [...Array(15).fill(1), factor, factor, factor, 1, 1, 1].map(suite)
  expect(headlineOf(compare({ history, baseline: suite(1), current: suite(factor) }))).not.toContain('✅')
  expect(headlineOf(compare({ history, baseline: suite(1), current: suite(1) }))).toContain('✅')
})

test.each([{ rules: [{ flaky: true }] }, { rules: [{ metric: 'status', gate: false }] }, { 'fail-on': 'speed' }])(
  'a failed build is not excused by %j, and no rule is advised',
  (config) => {
    const current = { ...run({ a: 1, lib: { status: 'fail' } }), incomplete: ['lib did not build.'] }
    const report = compare({ baseline: run({ a: 1 }), current, config })
    expect([report.verdict, render(report, 'markdown').includes('flaky')]).toEqual(['fail', false])
  },
)
