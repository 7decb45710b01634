import { describe, expect, test } from 'vitest'
import { render } from '../../src/index.ts'
import { emptyReport, many, report, status, suite, timing } from './reports.js'

const headline = (given) => render(given, 'text').split('\n')[0]

const steady = timing('steady', 'unchanged', 1, 1)
const slow = timing('slow', 'regressed', 1, 2)
const broken = status('broken', 'regressed', 'pass', 'fail')
const gone = (id, more) => timing(id, 'removed', 1, undefined, { missing: true, ...more })

describe('headline', () => {
  test.each([
    ['No regression found', report([steady])],
    [
      'No regression found · slowdowns above about 18% would typically show',
      report([steady], { summary: { detectablePercent: 18.2 } }),
    ],
    ['No regression found · 1 faster', report([timing('fast', 'improved', 2, 1)])],
    ['No regression found · 1 improved', report([status('mended', 'improved', 'fail', 'pass')])],
    ['No regression found · 1 not comparable', report([steady, timing('other', 'incomparable', 2, 1)])],
    ['No regression proven · 1 possibly slower', report([timing('maybe', 'suspect', 1, 1.3)])],
    ['No regression proven · 1 possibly worse', report([status('maybe', 'suspect', 'pass', 'fail')])],
    [
      'Nothing was compared · 1 new, not compared',
      report([timing('new', 'added', undefined, 1)], { summary: { comparedCases: 0 } }),
    ],
    ['1 correctness regression, 2 speed regressions', report([broken, slow, { ...slow, case: 'slow too' }])],
    ['1 speed regression (not blocking)', report([{ ...slow, blocking: false }])],
    ['1 correctness regression · 1 speed regression (not blocking)', report([broken, { ...slow, blocking: false }])],
    ['Accepted · 1 speed regression', report([slow], { verdict: 'accepted' })],
    ['Waiting for a second measurement · 1 possibly slower', report([slow], { verdict: 'pending' })],
    ['No baseline to compare with', emptyReport('no-baseline')],
    [
      'No baseline to compare with · 1 case fails',
      report([status('a', 'added', undefined, 'fail')], { verdict: 'no-baseline' }),
    ],
    ['Could not compare the results', emptyReport('error')],
  ])('%s', (expected, given) => {
    expect(headline(given)).toBe(expected)
  })

  test('a slower suite is one finding', () => {
    const members = many(500, (i) => timing(`case ${i}`, 'regressed', 1, 1.3, { partOfSuite: true }))
    expect(headline(report([suite(30), ...members]))).toBe('The whole suite is 30% slower')
    expect(headline(report([broken, suite(30, { variant: 'arm' }), slow, ...members]))).toBe(
      '1 correctness regression, the whole suite is 30% slower on arm, 1 other speed regression',
    )
    expect(headline(report([suite(30, { outcome: 'suspect', blocking: false }), steady]))).toBe(
      'No regression proven · the whole suite may be 30% slower',
    )
  })

  test('rows that never gate stay out of it', () => {
    const rows = [
      timing('a', 'suspect', 1, 3, { informational: true }),
      timing('b', 'improved', 3, 1, { informational: true }),
    ]
    expect(headline(report([...rows, steady]))).toBe('No regression found')
    expect(headline(report(rows))).toBe('Nothing was compared')
  })

  test('missing work is counted by case, and a missing variant is named once', () => {
    const rows = [gone('a'), gone('a', { metric: 'memory' }), ...many(50, (i) => gone(`w${i}`, { variant: 'windows' }))]
    expect(headline(report([...rows, steady], { missingVariants: ['windows'] }))).toBe(
      'No regression found · windows did not run · 1 case no longer runs',
    )
  })

  test('a missing case that fails the check is not also counted as a regression', () => {
    expect(headline(report([status('a', 'regressed', 'pass', undefined, { missing: true })]))).toBe(
      '1 case no longer runs',
    )
  })
})

describe('a commit below the headline is shown as one line of visible text', () => {
  test.each([
    ['größe ケース 🙂', 'größe ケース 🙂'],
    ['std::sort', 'std::sort'],
    ['one\r\ntwo\u2028three', 'one two three'],
    ['\n ::error::x', '  : :error::x'],
    ['a ##[error]b', 'a ## [error]b'],
    ['#\u001b[0m#[error]', '## [error]'],
    ['\u001b[31mred\u001b[0m', 'red'],
    ['a\u001b]0;title\u0007\u001b[Kb', 'ab'],
    ['\u001b]0;title', '�]0;title'],
    ['a\u202eb\ud800', 'a�b�'],
  ])('%j', (text, expected) => {
    const lines = render({ ...emptyReport('pass'), current: { commit: text } }, 'text').split('\n')
    expect(lines[1]).toBe(expected)
  })
})
