// A tick needs everything that gates to have been compared, finely enough. What was not is named in the headline.
import { describe, expect, test } from 'vitest'
import { backtest, compare, render } from '../../src/index.ts'
import { headlineOf, judge, metric, rowsOfOne, run, seeded, steadyRuns, time } from '../support/runs.js'

const steady = (ms) => [0.99, 0.995, 1, 1.005, 1.01].map((factor) => ms * factor)
const timed = (...others) => ({ metrics: [time(steady(10)), ...others] })
const memory = (value) => metric('bundle size', 'kB', value)
const SHOWN = 'slowdowns above about 10% would typically show'

test('a comparison with no gap gets the tick, and an account that says so', () => {
  const report = judge({ a: timed(memory(5)) }, { a: timed(memory(5)) })
  expect(headlineOf(report)).toBe(`✅ No regression found · ${SHOWN}`)
  expect(report.account).toEqual({ checked: true, compared: 2, unchecked: [], incomplete: [], tooCoarse: false })
})

test.each([
  ['metric-missing', timed(memory(5)), timed(), '1 metric is gone'],
  ['metric-missing', { ...timed(), output: 'x' }, timed(), '1 metric is gone'],
  ['no-value', timed(memory(5)), timed(memory([])), '1 metric has no value'],
  ['no-value', timed(memory([])), timed(memory([])), '1 metric has no value'],
  ['no-value', timed(), time(0), '1 metric has no value'],
  ['no-value', timed(), time(-5), '1 metric has no value'],
  ['no-baseline', timed(memory([])), timed(memory(5)), '1 metric has no baseline value'],
  ['no-baseline', { status: 'fail' }, timed(), '1 improved · 1 metric has no baseline value'],
  ['incomparable', timed(), metric('time', 'ops/s', 10), '1 not comparable'],
  ['case-missing', timed(), { status: 'skip' }, '1 case no longer runs'],
  [
    'unknown-direction',
    metric('wibble', undefined, 10),
    metric('wibble', undefined, 30),
    '1 number of unknown direction moved far',
  ],
])('%s withholds the tick', (why, before, after, words) => {
  const report = judge({ a: before, b: timed() }, { a: after, b: timed() })
  expect(headlineOf(report)).toBe(`⚠️ No regression found · ${words}`)
  expect(report).toMatchObject({ verdict: 'pass', account: { checked: false, unchecked: [{ why, cases: 1 }] } })
  expect(report.rows.filter((row) => row.unchecked === why)).toMatchObject([{ case: 'a' }])
})

test.each([
  ['a new case', {}, { a: timed() }, '1 new, not compared · '],
  ['a test that fails on both sides', { a: { status: 'fail' } }, { a: { status: 'fail' } }, '1 known failure · '],
  ['a shown-only metric that is gone', { a: timed(metric('p99', 'ms', 5, { gate: false })) }, { a: timed() }, ''],
  ['a null where none is due', {}, { b: timed(metric('gpu', 'ms', [], { gate: false })) }, ''],
  ['a small move of unknown direction', { a: metric('n', undefined, 10) }, { a: metric('n', undefined, 11) }, ''],
  ["a test's duration of zero", { a: time(1, { gate: false }) }, { a: time(0, { gate: false }) }, ''],
])('%s keeps it', (_name, before, after, words) => {
  expect(headlineOf(judge({ b: timed(), ...before }, { b: timed(), ...after }))).toBe(
    `✅ No regression found · ${words}${SHOWN}`,
  )
})

test('nothing was compared if nothing that gates was', () => {
  const shown = { a: time(10, { gate: false }) }
  expect(headlineOf(judge(shown, shown))).toBe('⚠️ Nothing was compared')
  const broken = { build: { status: 'fail' } }
  expect(headlineOf(judge(broken, broken))).toBe('⚠️ Nothing was compared · 1 known failure')
})

test('a number of unknown direction is checked by its budget', () => {
  const wibble = (value) => ({ a: metric('wibble', undefined, value) })
  const headline = (value) => headlineOf(judge(wibble(10), wibble(value), { rules: [{ max: 50 }] }))
  expect([headline(30), headline(60)]).toEqual(['✅ No regression found', '❌ 1 speed regression'])
})

test('a benchmark that fails on both sides is not measured', () => {
  const broken = { a: { status: 'fail' }, b: timed() }
  expect(headlineOf(judge(broken, broken, { history: [{ a: timed(), b: timed() }] }))).toBe(
    '⚠️ No regression found · 1 case still fails, and is not measured',
  )
})

test('a failure that a rule mutes does not take its timing with it in silence', () => {
  for (const rule of [{ gate: false }, { ignore: true }]) {
    const rules = [{ metric: 'status', ...rule }]
    expect(headlineOf(judge({ a: timed(), b: timed() }, { a: { status: 'fail' }, b: timed() }, { rules }))).toBe(
      '⚠️ No regression found · 1 metric is gone',
    )
  }
})

test('incomplete results of either side withhold the tick, and say why', () => {
  const [whole, cut] = [run({ a: timed() }), run({ a: timed() }, { incomplete: ['b.json was cut off.'] })]
  const report = compare({ baseline: whole, current: cut })
  expect(headlineOf(report)).toBe('⚠️ No regression found · the results are incomplete')
  expect(render(report, 'text')).toContain('Warning: b.json was cut off.')
  expect(compare({ baseline: cut, current: whole }).account.incomplete).toEqual([
    'In the baseline: b.json was cut off.',
  ])
})

describe('a lost value', () => {
  const accuracy = (value, extra) => timed(metric('accuracy', undefined, value, extra))
  const rules = [{ metric: 'accuracy', min: 0.5 }]

  test('breaks a budget, also with no baseline, and also as a null', () => {
    expect(rowsOfOne(accuracy(0.9), accuracy([]), { rules }).accuracy).toMatchObject({
      outcome: 'regressed',
      evidence: 'budget',
      reason: 'its value is NaN, infinite or null, which breaks its budget',
    })
    expect(judge(undefined, { a: accuracy([], { gate: false }) }, { rules }).verdict).toBe('fail')
    expect(judge({ a: accuracy([]) }, { a: accuracy([]) }, { rules })).toMatchObject({
      verdict: 'pass',
      account: { checked: false },
    })
  })

  test('breaks a tolerance', () => {
    const error = (value) => metric('diff', undefined, value, { tolerance: 0.001 })
    expect(rowsOfOne(error(0), error([])).diff).toMatchObject({ outcome: 'regressed', evidence: 'tolerance' })
  })

  test('otherwise follows `missing`', () => {
    for (const now of [timed(), accuracy([]), accuracy([], { gate: false })]) {
      expect(judge({ a: accuracy(0.9) }, { a: now }, { missing: 'fail' }).verdict).toBe('fail')
      expect(judge({ a: accuracy(0.9) }, { a: now }, { missing: 'ignore' }).account.checked).toBe(true)
    }
  })

  test('a time of zero is no speed-up, breaks no budget, and clears no regression', () => {
    const history = steadyRuns({ a: 10 }, 10)
    expect(judge({ a: 10 }, { a: 0 }, { history }).summary.improvements).toBe(0)
    expect(judge({ a: 10 }, { a: 0 }, { rules: [{ max: '1s' }] }).verdict).toBe('pass')
    expect(judge({ a: 10 }, { a: 30 }, { history, remeasured: [{ a: 0 }] }).verdict).toBe('fail')
  })
})

describe('a comparison that could not show a slowdown of half', () => {
  const random = seeded(5)
  const wild = (ms) => ms * Math.exp(2 * (random() - 0.5))

  test('is too early without a measure of noise, whichever way is better', () => {
    for (const value of [time(10), metric('rate', 'ops/s', 10)]) {
      const report = judge({ a: value }, { a: value }, { 'same-machine': false })
      expect(headlineOf(report)).toBe('⚠️ Too early to tell · a timing typically has to be 100% slower to fail')
      expect(render(report, 'text')).toContain('give 2 more base-branch runs with --history')
      expect(render(report, 'text')).not.toContain('within noise')
    }
  })

  test('is too noisy with one', () => {
    const history = Array.from({ length: 10 }, () => ({ a: wild(10), b: wild(20) }))
    const report = judge({ a: 10, b: 20 }, { a: 10, b: 20 }, { history, 'same-machine': false })
    expect(headlineOf(report)).toMatch(/^⚠️ Too noisy to tell · a timing typically has to be [\d,]+% slower to fail$/)
    expect(render(report, 'text')).toContain('steadier machine')
  })

  test('says so if the threshold is the cause', () => {
    expect(headlineOf(judge({ a: timed() }, { a: timed() }, { threshold: '80%' }))).toBe(
      '⚠️ The thresholds are too wide to tell · a timing typically has to be 80% slower to fail',
    )
  })

  test('is not flattered by exact counts, in a backtest either', () => {
    const counts = ['allocs', 'instructions', 'gas'].map((name) => metric(name, undefined, 7))
    const runs = Array.from({ length: 12 }, () => run({ a: { metrics: [time(wild(10)), ...counts] } }))
    expect(backtest({ runs }).detectablePercent).toBeGreaterThan(100)
    const simulated = { a: time(10, { exact: true }), b: time(10, { exact: true }), c: 10 }
    expect(judge(simulated, simulated).summary.detectablePercent).toBeCloseTo(100)
  })

  test('a few such cases are counted beside the tick', () => {
    const suite = { a: timed(), b: timed(), c: timed(), d: 10 }
    expect(headlineOf(judge(suite, suite))).toBe(`✅ No regression found · ${SHOWN}, but 1 case needs 100% or more`)
  })

  test('a doubling that scatter could explain is still shown', () => {
    expect(rowsOfOne([1, 10, 100], [3, 30, 300]).time.outcome).toBe('suspect')
  })
})

describe('a case that is gone and a like-named new one', () => {
  const pairs = (before, after) => judge(before, after).possibleRenames.map(({ from, to }) => [from, to])

  test('are shown with their change, and the line that joins them', () => {
    const report = judge(
      { 'codec/parse small': 1, 'codec/render': 2 },
      { 'codec/parse tiny small': 3, 'codec/render': 2 },
    )
    const text = render(report, 'text')
    expect(text).toMatch(/codec\/parse small → codec\/parse tiny small +200% slower/)
    expect(text).toContain('renames:\n  "codec/parse small": "codec/parse tiny small"')
    expect(report.verdict).toBe('pass')
  })

  test.for([
    ['example.org/codec/BenchmarkParse', 'example.org/codec/BenchmarkParseFast', true],
    ['example.org/codec/BenchmarkParse', 'example.org/wire/BenchmarkParse', true],
    ['sort/ints', 'sort/ints/random', true],
    ['tests/test_io.py::test_read', 'tests/test_io.py::test_reads', true],
    ['example.org/codec/BenchmarkParse', 'example.org/codec/BenchmarkRender', false],
    ['gemm/128', 'gemm/256', false],
    ['parse/small', 'render/small', false],
  ])('%s and %s: %s', ([from, to, alike]) =>
    expect(pairs({ [from]: 1 }, { [to]: 1 })).toEqual(alike ? [[from, to]] : []),
  )

  test('each is paired once, with the closest', () => {
    expect(
      pairs({ read: 1, read_all: 1 }, { read_all_v: 1, read_v: 1 }).toSorted(([a], [b]) => a.localeCompare(b)),
    ).toEqual([
      ['read', 'read_v'],
      ['read_all', 'read_all_v'],
    ])
  })

  test('a test is never paired with a benchmark', () => {
    const aTest = { status: 'pass', metrics: [time(5, { gate: false })] }
    expect(pairs({ TestParse: aTest }, { BenchmarkParse: 1 })).toEqual([])
    expect(pairs({ BenchmarkParse: 1 }, { TestParse: aTest })).toEqual([])
    expect(pairs({ TestParse: aTest }, { TestParser: aTest })).toEqual([['TestParse', 'TestParser']])
  })
})

test('a value has as many digits as it takes to tell it from its limit', () => {
  const accuracy = (value) => ({ a: metric('accuracy', undefined, value) })
  const text = render(judge(accuracy(0.9998), accuracy(0.9991), { rules: [{ min: 0.9995 }] }), 'text')
  expect(text).toMatch(/0\.9998 +0\.9991 +0\.9995 +under its budget of 0\.9995/)
  const comment = render(judge(accuracy(0.9998), accuracy(0.97), { rules: [{ min: 0.9995 }] }), 'markdown')
  expect(comment).toContain('| 0.9995 |')
  const slow = render(judge({ a: 150 }, { a: 200.04 }, { rules: [{ max: '200ms' }] }), 'text')
  expect(slow).toMatch(/200\.04 ms +200\.00 ms/)
})
