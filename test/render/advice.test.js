import { describe, expect, test } from 'vitest'
import { load } from 'js-yaml'
import { compare } from '../../src/index.ts'
import { renderMarkdown } from '../../src/render/markdown/index.ts'
import { htmlOf, textOf } from './github-html.js'
import { report, status, suite, timing } from './reports.js'

const slow = timing('slow', 'regressed', 1, 2)
const adviceIn = (given, options) => textOf(htmlOf(renderMarkdown(given, { acceptLabel: 'ok', ...options })))

test('the label is offered on a failing pull request alone', () => {
  expect(adviceIn(report([slow]))).toContain('A maintainer can add the label ok.')
  expect(adviceIn(report([slow]), { subject: 'commit' })).not.toContain('label')
  expect(adviceIn(report([{ ...slow, blocking: false }]))).not.toContain('label')
  expect(adviceIn(report([slow], { verdict: 'accepted' }))).toContain('This passes because it has the label ok.')
})

test('measuring again is advised in the terms of the place', () => {
  const unsure = report([slow], { remeasureAdvised: true })
  expect(adviceIn(unsure)).toContain('re-run the benchmark job')
  expect(adviceIn(unsure, { subject: 'local' })).toContain('--remeasured')
  expect(adviceIn({ ...unsure, verdict: 'pending' })).toContain('Nothing to do yet')
  expect(adviceIn(report([slow]))).not.toContain('Noise?')
})

test('a failure says how to reproduce it', () => {
  expect(adviceIn(report([slow]), { reproduce: 'deltagate compare a b' })).toContain('deltagate compare a b')
})

test('a slower suite gets no rule, and a budget or a missing case gets its own setting', () => {
  expect(adviceIn(report([suite(30), slow]))).not.toContain('rules')
  expect(adviceIn(report([{ ...slow, evidence: 'budget' }]))).toContain('The budget is a max or min')
  expect(adviceIn(report([status('a', 'regressed', 'pass', undefined, { missing: true })]))).toContain(
    'missing: ignore',
  )
})

describe('the suggested rule, once pasted, clears its case and no other', () => {
  const metric = (name, unit, value, more) => ({ metrics: [{ name, unit, samples: [value], ...more }] })
  const time = [metric('time', 'ms', 1), metric('time', 'ms', 3)]

  test.each([
    ['plain/id', ...time],
    ['*', ...time],
    ['a*{b,c}? \\ "d": #e', ...time],
    ['two\nlines ##[x] `y`', ...time],
    ['true', ...time],
    ['rate', metric('rate', 'ops/s', 100), metric('rate', 'ops/s', 40)],
    ['collapse', metric('rate', 'ops/s', 100), metric('rate', 'ops/s', 1)],
    ['from zero', metric('allocs/op', 'allocs/op', 0), metric('allocs/op', 'allocs/op', 1)],
    ['status', { status: 'pass' }, { status: 'fail' }],
    ['output', { output: 'a' }, { output: 'b' }],
    ['error', metric('max_diff', undefined, 0.1, { tolerance: 1 }), metric('max_diff', undefined, 2, { tolerance: 1 })],
  ])('%j', (id, before, after) => {
    const run = (result, ids) => ({
      deltagate: 1,
      cases: ids.map((each) => ({ id: each, variant: 'linux', ...result })),
    })
    const judged = (ids, config) => compare({ baseline: run(before, ids), current: run(after, ids), config })
    const [rule] = /- \{ case.*\}/.exec(adviceIn(judged([id])))
    const { rows } = judged([id, 'bystander'], { rules: load(rule) })
    expect(rows.filter((row) => row.blocking).map((row) => row.case)).toEqual(['bystander'])
  })
})
