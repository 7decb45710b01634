import { expect, test } from 'vitest'
import { renderMarkdown } from '../../src/render/markdown.ts'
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
  expect(adviceIn(unsure)).toContain('pair-when: in-doubt')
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
