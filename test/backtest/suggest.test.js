// The rules that a comment and a backtest suggest, tested by pasting them into the settings.
import fc from 'fast-check'
import { load } from 'js-yaml'
import { describe, expect, test } from 'vitest'
import { backtest, compare, render } from '../../src/index.ts'
import { htmlOf, textOf } from '../render/github-html.js'
import { deltagate, scratch } from '../support/command.js'

const STRICT = { threshold: '10%', noise: 'off' }
const metric = (name, unit, value, more) => ({ metrics: [{ name, unit, samples: [value], ...more }] })
const time = (value) => metric('time', 'ms', value)
const error = (value) => metric('max_diff', undefined, value, { tolerance: 1 })
const runOf = (result, ids) => ({ deltagate: 1, cases: ids.map((id) => ({ id, variant: 'linux', ...result })) })

/** Each case goes from `before` to `after`. */
const judged = (ids, before, after, config) =>
  compare({ baseline: runOf(before, ids), current: runOf(after, ids), config: { ...STRICT, ...config } })
/** The same change for one run, among steady ones. */
const spike = (ids, before, after) => [before, after, before, before].map((result) => runOf(result, ids))

const adviceOf = (report) => load(/- \{ case.*\}/.exec(textOf(htmlOf(render(report, 'markdown'))))?.[0] ?? '[]')
const blocked = ({ rows }) => rows.filter((row) => row.blocking).map((row) => row.case)
const failedRuns = ({ replays }) => replays.filter(({ failed }) => failed).map(({ run }) => run)

describe.each([
  ['plain/id', time(1), time(1.3), { threshold: '35%' }],
  ['a*{b,c}? \\ "d": #e', time(1), time(1.3), { threshold: '35%' }],
  ['two\nlines ##[x] `y`', time(1), time(1.3), { threshold: '35%' }],
  ['true', time(1), time(1.3), { threshold: '35%' }],
  ['rate', metric('rate', 'ops/s', 100), metric('rate', 'ops/s', 70), { threshold: '35%' }],
  ['a number called output', metric('output', 'ms', 1), metric('output', 'ms', 1.3), { threshold: '35%' }],
  ['status', { status: 'pass' }, { status: 'fail' }, { flaky: true }],
  ['output', { output: 'a' }, { output: 'b' }, { flaky: true }],
  ['error', error(0.1), error(2), { flaky: true }],
])('%j', (id, before, after, remedy) => {
  const advised = () => adviceOf(judged([id], before, after))

  test("the comment's rule clears its case and no other", () => {
    expect(advised()).toMatchObject([remedy])
    expect(blocked(judged([id, 'bystander'], before, after, { rules: advised() }))).toEqual(['bystander'])
  })

  test('a backtest suggests the same rule, which clears the false alarm', () => {
    const runs = spike([id], before, after)
    const result = backtest({ runs, config: STRICT })
    expect(failedRuns(result)).toContain(1)
    expect(result.rules).toEqual(advised())
    expect(failedRuns(backtest({ runs, config: { ...STRICT, ...load(result.rulesYaml) } }))).not.toContain(1)
  })
})

test.each([
  ['far slower', time(1), time(9), { threshold: '885%' }],
  ['beyond any threshold', time(1e-12), time(1e12), { gate: false }],
  ['collapse', metric('rate', 'ops/s', 100), metric('rate', 'ops/s', 1), { gate: false }],
  ['from zero', metric('allocs/op', 'allocs/op', 0), metric('allocs/op', 'allocs/op', 1), { gate: false }],
])('%s: only a backtest, which has seen it go away, suggests a rule', (id, before, after, remedy) => {
  expect(adviceOf(judged([id], before, after))).toEqual([])
  const runs = spike([id], before, after)
  const result = backtest({ runs })
  expect(result.rules).toMatchObject([remedy])
  expect(failedRuns(backtest({ runs, config: load(result.rulesYaml) }))).not.toContain(1)
})

const several = (...results) => ({ metrics: results.flatMap(({ metrics }) => metrics) })
const allocs = (value) => metric('allocs/op', 'allocs/op', value)

test.each([
  ['time and allocations', several(time(1), allocs(10)), several(time(1.2), allocs(13))],
  [
    'timings that moved together',
    several(time(1), metric('cpu', 'ms', 1)),
    several(time(1.2), metric('cpu', 'ms', 1.3)),
  ],
  ['a status and an output', { status: 'pass', output: 'a' }, { status: 'fail', output: 'b' }],
  ['a metric that is gone', several(time(1), allocs(10)), time(1)],
  ['a metric with no value', several(time(1), allocs(10)), several(time(0), allocs(10))],
])("the comment's rule clears the whole case: %s", (_, before, after) => {
  const rules = adviceOf(judged(['a'], before, after, { missing: 'fail' }))
  expect(new Set(blocked(judged(['a', 'bystander'], before, after, { missing: 'fail', rules })))).toEqual(
    new Set(['bystander']),
  )
})

test('the rule for a case called * selects that case alone', () => {
  const rules = adviceOf(judged(['*'], time(1), time(1.3)))
  expect(blocked(judged(['*', 'bystander'], time(1), time(1.3), { rules }))).toEqual(['bystander'])
})

test('a rule clears any modest change, whatever the id', () => {
  const pieces = fc.constantFrom(...'a1/*?{},:#"\'\\`%- \n\u0085\u202e\u001b'.split(''), '##[', 'null', '🙂')
  const ids = fc.array(pieces, { minLength: 1, maxLength: 6 }).map((parts) => `a${parts.join('')}`)
  const config = { threshold: '0%', noise: 'off' }
  fc.assert(
    fc.property(ids, fc.double({ min: 1.001, max: 1.45, noNaN: true }), (id, slower) => {
      const rules = adviceOf(judged([id], time(1), time(slower), config))
      expect(blocked(judged([id], time(1), time(slower), { ...config, rules }))).toEqual([])
    }),
    { seed: 1, numRuns: 100 },
  )
})

test("a backtest's rule clears the largest of a metric's false alarms", () => {
  const runs = [1, 2, 1, 1, 1, 4.6, 1, 1].map((value) => runOf(time(value), ['a']))
  const config = { threshold: '10%', noise: 'off' }
  const { rules } = backtest({ runs, config })
  expect(rules).toEqual([{ case: 'a', metric: 'time', variant: 'linux', threshold: '400%' }])
  expect(failedRuns(backtest({ runs, config: { ...config, rules } }))).toEqual([])
})

test('a case that one run lacks gets a rule for missing work', () => {
  const runs = [['a', 'b'], ['a'], ['a', 'b'], ['a', 'b']].map((ids) => runOf({ status: 'pass', ...time(1) }, ids))
  const result = backtest({ runs, config: { missing: 'fail' } })
  expect(failedRuns(result)).toEqual([1])
  expect(result.rules).toEqual([{ case: 'b', variant: 'linux', missing: 'warn' }])
  expect(failedRuns(backtest({ runs, config: { missing: 'fail', rules: result.rules } }))).toEqual([])
})

test('rules copied from a terminal select an id that the terminal must not obey', () => {
  const runs = spike(['x ##[error] \u202e y'], time(1), time(3))
  const files = Object.fromEntries(runs.map((run, i) => [`${i}.json`, run]))
  const { stdout } = deltagate(scratch(files), 'backtest', ...Object.keys(files))
  expect(failedRuns(backtest({ runs, config: load(/^rules:\n.*/m.exec(stdout)[0]) }))).toEqual([])
})
