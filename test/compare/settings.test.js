import { describe, expect, test } from 'vitest'
import { compare, DeltagateError } from '../../src/index.ts'
import { judge, metric, outcomes, rowsOfOne, run, steadyRuns, time } from '../support/runs.js'

describe('rules', () => {
  const IDS = ['gemm', 'gemm/128', 'gemm/f32/64', 'cold-start', 'app/cold-start', 'test[a] (1)', '../run.sh x']
  const selected = (pattern) => {
    const suite = Object.fromEntries(IDS.map((id) => [id, 1]))
    const kept = outcomes(judge(suite, suite, { rules: [{ case: pattern, ignore: true }] }))
    return IDS.filter((id) => !(id in kept))
  }

  test.each([
    ['gemm/*', ['gemm/128']],
    ['gemm/**', ['gemm', 'gemm/128', 'gemm/f32/64']],
    ['**/cold-start', ['cold-start', 'app/cold-start']],
    ['gemm/{128,f32/?4}', ['gemm/128', 'gemm/f32/64']],
    ['test[a] (*)', ['test[a] (1)']],
    ['**.sh*', ['../run.sh x']],
    [
      ['gemm', 'cold-*'],
      ['gemm', 'cold-start'],
    ],
    ['*', IDS],
  ])('%s selects its ids', (pattern, expected) => expect(selected(pattern)).toEqual(expected))

  test('later rules win field by field', () => {
    const rules = [
      { threshold: '50%', gate: false },
      { case: 'b', threshold: '5%' },
      { case: 'c', gate: true },
    ]
    const report = judge({ a: 100, b: 100, c: 100 }, { a: 104, b: 110, c: 160 }, { threshold: '1%', rules })
    expect(outcomes(report)).toEqual({ a: 'unchanged', b: 'suspect', c: 'regressed' })
  })

  test('a rule that matches nothing gives a warning', () => {
    const { warnings } = judge({ 'pkg/parse': 1 }, { 'pkg/parse': 1 }, { rules: [{ case: 'parse', threshold: '5%' }] })
    expect(warnings).toEqual([expect.stringMatching(/rules\[0\].*parse.*matches no case.*pkg\/parse/)])
  })

  test('fail-on leaves other regressions visible and not blocking', () => {
    const report = judge({ a: 1 }, { a: 3 }, { 'fail-on': 'correctness' })
    expect(report).toMatchObject({ verdict: 'pass', remeasureAdvised: false })
    expect(report.rows).toMatchObject([{ outcome: 'regressed', blocking: false }])
    expect(judge({ a: 1 }, { a: { status: 'fail' } }, { 'fail-on': 'none' }).verdict).toBe('pass')
  })
})

describe('budgets', () => {
  const rules = [{ metric: 'time', max: '200ms' }]

  test('fail whatever the noise, even with no baseline', () => {
    expect(rowsOfOne([100, 199, 400], [100, 201, 400], { rules }).time).toMatchObject({
      outcome: 'regressed',
      limit: 0.2,
    })
    expect(judge(undefined, { a: 201 }, { rules }).verdict).toBe('fail')
    expect(judge(undefined, { a: 200 }, { rules }).verdict).toBe('no-baseline')
  })

  test('already broken, fail only on further worsening', () => {
    expect([240, 250, 300].map((now) => judge({ a: 250 }, { a: now }, { rules }).verdict)).toEqual([
      'pass',
      'pass',
      'fail',
    ])
  })

  test('gate a metric that is otherwise only shown', () => {
    expect(judge({ a: time(190, { gate: false }) }, { a: time(210, { gate: false }) }, { rules }).verdict).toBe('fail')
  })

  test('a minimum converts its unit and passes over other metrics', () => {
    const side = (rate) => ({ metrics: [time(1), metric('rate', 'ops/ms', rate)] })
    const rows = rowsOfOne(side(1.1), side(0.9), { rules: [{ min: '1000 ops/s' }] })
    expect([rows.time.outcome, rows.rate.outcome]).toEqual(['unchanged', 'regressed'])
  })

  test('a budget in the wrong unit is never silent', () => {
    expect(() => judge({ a: 1 }, { a: 1 }, { rules: [{ metric: 'time', max: 200 }] })).toThrow(
      /rules\[0\].max.*is in s/,
    )
    expect(judge({ a: 1 }, { a: 1 }, { rules: [{ max: '2MB' }] }).warnings).toEqual([expect.stringContaining('budget')])
  })
})

describe('min-change', () => {
  const size = (bytes) => metric('bundle size', 'B', bytes)
  const [before, after] = [
    { small: size(200), large: size(300_000), quick: metric('time', 'ns', 2) },
    { small: size(900), large: size(340_000), quick: metric('time', 'ns', 9) },
  ]

  test('is an absolute floor, for the metrics that its unit fits', () => {
    const report = judge(before, after, { 'min-change': '1kB' })
    expect(outcomes(report)).toEqual({ small: 'unchanged', large: 'regressed', quick: 'regressed' })
    expect(report.rows.at(-1)).toMatchObject({ limit: 1200, reason: 'a change counts from 1.00 kB' })
  })

  test('a rule adds another unit, or overrides it', () => {
    const rules = [{ 'min-change': '10ns' }, { case: 'small', 'min-change': 0 }]
    const report = judge(before, after, { 'min-change': '1kB', rules })
    expect(outcomes(report)).toEqual({ small: 'regressed', large: 'regressed', quick: 'unchanged' })
  })

  test('hides small improvements too, and no broken budget', () => {
    expect(outcomes(judge(after, before, { 'min-change': '1kB' })).small).toBe('unchanged')
    const rules = [{ case: 'small', max: '500B' }]
    expect(outcomes(judge(before, after, { 'min-change': '1kB', rules })).small).toBe('regressed')
  })

  test('holds for a slowdown of the whole suite', () => {
    const suite = { a: 1, b: 2, c: 3, d: 4 }
    const history = steadyRuns(suite, 10)
    const slower = { a: 2, b: 4, c: 6, d: 8 }
    expect(judge(suite, slower, { history }).verdict).toBe('fail')
    expect(judge(suite, slower, { history, 'min-change': '5ms' }).verdict).toBe('pass')
  })

  test('in the wrong unit is never silent', () => {
    expect(judge(before, after, { 'min-change': 1000 }).warnings).toEqual([expect.stringContaining('min-change')])
    const rules = [{ metric: 'time', 'min-change': '1kB' }]
    expect(() => judge(before, after, { rules })).toThrow(/rules\[0\].min-change.*is in s/)
    expect(() => judge(before, after, { 'min-change': '-1kB' })).toThrow(/not negative/)
  })
})

describe('renames', () => {
  const renames = { old: 'new' }

  test('apply to the baseline and history', () => {
    const { rows } = judge({ old: 1 }, { new: 3 }, { renames, history: [{ old: 2 }] })
    expect(rows).toMatchObject([{ case: 'new', outcome: 'regressed', history: [0.002, 0.001] }])
  })

  test('never replace a case that already has the new id', () => {
    expect(outcomes(judge({ old: 1, new: 3 }, { new: 3 }, { renames }))).toEqual({ old: 'removed', new: 'unchanged' })
  })
})

describe('bad input', () => {
  test.each([
    [{ treshold: '5%' }, /unknown key "treshold": did you mean "threshold"/],
    [{ rules: [{ case: 'a', gates: false }] }, /rules\[0\]: unknown key "gates": did you mean "gate"/],
    [{ threshold: 5 }, /threshold: write a percentage with its sign, such as 5%, not 5/],
    [{ threshold: '0.05' }, /threshold: write a percentage/],
    [{ 'false-alarm-rate': '0%' }, /from 0.1% to 50%/],
    [{ 'fail-on': 'sped' }, /fail-on: use speed, correctness/],
    [{ rules: [{ case: 12 }] }, /rules\[0\].case: put quotes around 12/],
    [{ missing: 'error' }, /use warn or fail or ignore/],
    [{ rules: [{ max: 'fast' }] }, /rules\[0\].max: write a number and its unit/],
  ])('settings %j', (config, message) => expect(() => judge({ a: 1 }, { a: 1 }, config)).toThrow(message))

  test.each([
    [undefined, /current: is missing/],
    [{ deltagate: 1, cases: [] }, /current has no cases/],
    [{ deltagate: 2, cases: [{ id: 'a' }] }, /deltagate: 2 is not allowed/],
    [{ deltagate: 1, cases: [{ id: 'a' }, { id: 'a' }] }, /cases\[1\] repeats the id "a"/],
    [run({ a: { metrics: [time(1), time(2)] } }), /two metrics named "time"/],
    [run({ a: [1, NaN] }), /cases\[0\].metrics\[0\].samples\[1\]: write a number here, not NaN/],
    [run({ a: time(1, { tolerence: 1 }) }), /did you mean "tolerance"/],
  ])('run %j', (current, message) => {
    expect(() => compare({ current })).toThrow(DeltagateError)
    expect(() => compare({ current })).toThrow(message)
  })
})
