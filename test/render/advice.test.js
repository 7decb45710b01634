import { describe, expect, test } from 'vitest'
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

test('the cause comes first, and a looser rule last', () => {
  const unsure = report([timing('slow', 'regressed', 1, 1.2)], { remeasureAdvised: true })
  expect(adviceIn(unsure, { reproduce: 'make' })).toMatch(
    /To find the cause.*\nTo reproduce.*\nNoise\?.*\nIntended\?.*\nToo strict\?.*\s*$/,
  )
})

test('where there are profiles, nobody is told to take some', () => {
  const causes = [{ function: 'validate', file: 'load.go', line: 12, percent: 80 }]
  expect(adviceIn(report([{ ...slow, causes }]))).not.toContain('To find the cause')
})

test('a new case that fails is not called flaky', () => {
  expect(adviceIn(report([status('a', 'regressed', 'pass', 'fail')]))).toContain('Flaky?')
  expect(adviceIn(report([status('a', 'regressed', undefined, 'fail')]))).not.toContain('Flaky?')
})

describe('measuring both commits', () => {
  const coarse = (limitedBy, sameMachine) =>
    report([timing('a', 'unchanged', 1, 1)], {
      history: [{}],
      summary: { detectablePercent: 100, limitedBy, sameMachine },
    })
  const doubts = [report([slow], { remeasureAdvised: true }), coarse('noise', false), coarse('too-little-data', false)]
  const run = { longerLimits: { rounds: '200', 'time-limit': '30m' } }

  test.each(doubts)('is advised by command or by input, where it can be followed (%#)', (doubt) => {
    expect(adviceIn(doubt, { subject: 'local' })).toContain('deltagate run')
    expect(adviceIn(doubt, { subject: 'local' })).not.toContain('pair-when')
    expect(adviceIn(doubt)).toContain('the inputs run and pair-when: in-doubt.')
    expect(adviceIn(doubt, { conflictsWithRun: ['baseline-path'] })).toContain('in place of baseline-path.')
    for (const options of [{ run }, { run, subject: 'local' }, { subject: 'commit' }])
      expect(adviceIn(doubt, options)).not.toMatch(/both commits|--history|--remeasured/)
  })

  test('leaves no samples or history to ask for', () => {
    expect(adviceIn(coarse('noise', true), { run, subject: 'local' })).not.toContain('To see smaller')
  })
})

test.each([
  ['undecided', [], 'rounds: 200', '--rounds 200'],
  ['undecided', ['The `time-limit` of 15m ended the measurement.'], 'time-limit: 30m', '--time-limit 30m'],
  ['not-reached', [], 'time-limit: 30m', '--time-limit 30m'],
  ['shared-core', [], 'pairing: auto', '--pairing auto'],
])('%s with the warnings %j gets the input %s or the flag %s', (unchecked, warnings, input, flag) => {
  const given = report([slow, timing('a', 'unchanged', 1, 1, { unchecked })], { warnings })
  const run = { longerLimits: { rounds: '200', 'time-limit': '30m' } }
  expect(adviceIn(given, { run })).toContain(` ${input}.`)
  expect(adviceIn(given, { run, subject: 'local' })).toContain(` ${flag}.`)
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
