// A trend in a terminal, in Markdown, in the job summary and in the comment after a merge.
import { describe, expect, test } from 'vitest'
import { withSince } from '../../src/history/trend/since.ts'
import { renderMergeMarkdown, renderNewsMarkdown, renderTrendMarkdown } from '../../src/render/markdown.ts'
import { renderTrendText } from '../../src/render/text.ts'
import { tablesOf } from './github-html.js'
import { many } from './reports.js'
import { change, commitOf, REPOSITORY, trendOfValues } from './trends.js'

const options = { repositoryUrl: REPOSITORY }
const stepped = (before, after) => many(30, (i) => (i < 20 ? before : after))
const trendWith = (changes) =>
  trendOfValues(Object.fromEntries(changes.map((each) => [each.case, stepped(1, 2)])), { changes })
const textOf = (trend, more) => renderTrendText(trend, { color: false, ...more })
const SUITE = { unit: undefined, baseline: undefined, current: undefined }

describe.each([
  ['a terminal', textOf],
  ['Markdown', (trend) => renderTrendMarkdown(trend, options)],
  [
    'the job summary',
    (trend) => renderNewsMarkdown(trend, [{ changes: trend.changes, cause: 'merge', pull: 1 }], options, 40_000),
  ],
  ['the comment after a merge', (trend) => renderMergeMarkdown(trend, trend.changes, options, 60_000)],
])('%s', (form, write) => {
  test("says that a size leaves out the machine's share, and takes its direction from the size", () => {
    const text = write(trendWith([change('a', 20, { current: 0.75, changePercent: 25, machinePercent: -40 })]))
    expect(text).toMatch(/25% slower.*1\.00 s.*750 ms.*not counting the machine, which was 40% faster/)
  })

  test('gives the range of a change whose commit is in doubt, though another change of that run is sure', () => {
    const text = write(trendWith([change('sure', 20), change('unsure', 20, { lastBefore: 16, firstAfter: 22 })]))
    expect(text).toMatch(/unsure.*or elsewhere in \W*aaaaa16\.\.\.aaaaa22/)
    expect(text.includes(`(${REPOSITORY}/compare/${commitOf(16)}...${commitOf(22)})`)).toBe(form !== 'a terminal')
  })

  test("leads with the whole suite's typical change, and says what may be the hardware", () => {
    const changes = [change('a', 20, { mayBeHardware: true }), change('*', 20, { ...SUITE, changePercent: 30 })]
    expect(write(trendWith(changes))).toMatch(/Whole suite.*typically 30% slower.*\n.*100% slower.*may be the hardware/)
  })

  test('shows ten of a hundred cases that one commit moved, and counts the rest', () => {
    const [inView] = write(trendWith(many(100, (i) => change(`case${i}`, 20)))).split(/90 more/)
    expect(inView.match(/100% slower/g)).toHaveLength(10)
  })
})

test('doubt between the runs of one commit is no doubt about the commit', () => {
  const trend = trendWith([change('a', 20, { firstAfter: 21 })])
  trend.runs[21].commit = commitOf(20)
  expect(textOf(trend)).not.toContain('elsewhere')
})

test('a commit that moved many cases does not crowd out an earlier one', () => {
  const trend = trendWith([change('early', 8), ...many(200, (i) => change(`case${i}`, 20))])
  expect(textOf(trend)).toMatch(/^201 lasting regressions, at 2 commits[^]*and 190 more .*190 regressed\nearly/)
})

test('then against now', () => {
  const cases = { parse: stepped(1, 2), encode: stepped(1, 0.98), same: stepped(1, 1), old: many(15, () => 1) }
  const trend = withSince(trendOfValues(cases, { changes: [change('parse', 20)] }), 10, 'v1')
  expect(textOf(trend, { since: 'v1.2.0' })).toMatchInlineSnapshot(`
    "Since v1.2.0, timings are 25.1% slower overall
    4 metrics over 30 runs · 2030-01-01 to 2030-01-30

    Then is the median of up to 5 runs, ending with aaaaa10, 2030-01-11. Now is the median of up to 5 runs, ending with aaaaa29, 2030-01-30. Overall is the geometric mean of the timings that both have.

    Case         Change    Then     Now  Lasting changes
    parse   100% slower  1.00 s  2.00 s  1 regressed
    encode    2% faster  1.00 s  980 ms

    1 metric has the same value then and now.

    1 metric is new or removed
      Case   Change    Then
      old   removed  1.00 s

    In the whole history: 1 lasting regression
      Case        Change  Before   After  Trend       Since
      parse  100% slower  1.00 s  2.00 s  ▁▁▁▁▁█████  aaaaa20, 2030-01-21
    "
  `)
  expect(tablesOf(renderTrendMarkdown(trend, options))[0][1]).toEqual([
    'parse',
    '100% slower',
    '1.00 s',
    '2.00 s',
    '1 regressed',
  ])
})
