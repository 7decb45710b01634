import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { renderMarkdown } from '../../src/render/markdown.ts'
import { inView, tablesOf, textOf } from './github-html.js'
import { emptyReport, many, report, status, suite, timing } from './reports.js'

const steady = timing('steady', 'unchanged', 1, 1.01)
const slow = timing('gemm/128', 'regressed', 0.1, 0.23)
const secondLine = (...given) => renderMarkdown(...given).split(/\n+/)[1]

describe('timings of one case', () => {
  const of = (metric, baseline, current, more) => timing('login', 'regressed', baseline, current, { metric, ...more })
  const titleOf = (...rows) => renderMarkdown(report(rows)).split('\n')[0]

  test.each([
    ['by about the same factor', of('client', 0.12, 0.22)],
    ['by about the same time', of('elapsed', 1, 1.11)],
    ['as a time and a rate', of('rate', 10, 5, { unit: 'ops/s', better: 'higher' })],
  ])('that moved %s are one finding', (_, other) => {
    const comment = renderMarkdown(report([of('server', 0.1, 0.2), other]))
    expect(comment).toContain('❌ 1 speed regression\n')
    expect(inView(comment)).not.toContain(other.metric)
    expect(comment).toMatch(new RegExp(`1 other timing moved with its case[^]*${other.metric}`))
  })

  test.each([
    ['moved far less', of('connect', 0.01, 0.0112)],
    ['broke a budget', of('client', 0.12, 0.22, { evidence: 'budget' })],
  ])('stay apart where one %s', (_, other) => {
    expect(titleOf(of('server', 0.1, 0.2), other)).toContain('2 speed regressions')
  })
})

describe('memory', () => {
  const allocs = timing(slow.case, 'regressed', 2, 90, { metric: 'allocs/op', unit: 'allocs/op' })
  const bytes = timing(slow.case, 'regressed', 64, 900, { metric: 'B/op', unit: 'B' })

  test.each([
    ['1 speed regression', [allocs, bytes, slow]],
    ['1 memory regression', [allocs, bytes]],
    ['1 speed regression, 1 memory regression', [{ ...allocs, case: 'other' }, slow]],
    ['1 speed regression, 1 memory regression', [{ ...allocs, evidence: 'budget' }, slow]],
    ['1 speed regression, 1 size regression', [{ ...bytes, metric: 'gzip size' }, slow]],
    ['1 possibly slower', [allocs, slow].map((row) => ({ ...row, outcome: 'suspect', blocking: false }))],
  ])('counts with the time of its case, and is not speed: %s', (words, rows) => {
    expect(renderMarkdown(report(rows)).split('\n')[0]).toMatch(new RegExp(`[❌·] ${words}$`, 'u'))
  })

  test('stands under the time of its case, or in a table of its own name', () => {
    const names = (...rows) => tablesOf(renderMarkdown(report(rows)))[0].map(([name]) => name)
    expect(names(allocs, bytes, slow)).toEqual(['Case', 'gemm/128 time', '↳ allocs/op', '↳ B/op'])
    expect(names(allocs)).toEqual(['Memory', 'gemm/128 allocs/op'])
  })
})

describe('an undecided case', () => {
  const undecided = (id, outcome, more) =>
    timing(id, outcome, 1, 1.08, { unchecked: 'undecided', evidence: 'paired', ...more })
  const bytes = (id) => undecided(id, 'unchanged', { metric: 'B/op', unit: 'B' })

  test('is in view with its next step, also beside a regression', () => {
    const markdown = renderMarkdown(report([slow, undecided('likely', 'suspect'), undecided('open', 'unchanged')]))
    expect(inView(markdown)).toMatch(/gemm\/128[^]*Undecided: .*To decide, [^]*`likely`[^]*`open`/)
    expect(markdown).not.toMatch(/not checked|possibly slower|unchanged/)
  })

  test.each([
    ['No regression found · 1 case is undecided', [undecided('a', 'unchanged'), bytes('a')]],
    [
      'No regression proven · 2 cases are undecided (1 looks worse)',
      [undecided('a', 'suspect'), undecided('b', 'unchanged')],
    ],
    ['No regression found · memory is undecided in 1 case', [bytes('a')]],
    [
      'No regression found · 1 case is undecided, and so is memory in 1 more',
      [undecided('a', 'unchanged'), bytes('b')],
    ],
  ])('is counted once: %s', (words, rows) => {
    expect(renderMarkdown(report([steady, ...rows])).split('\n')[0]).toBe(`### ⚠️ ${words}`)
  })
})

test('a failing comment, whole', () => {
  const rows = [
    status('gelu/backward', 'regressed', 'pass', 'fail', { reason: 'output mismatch' }),
    { ...slow, history: [0.1, null, 0.12, 0.1] },
    timing('sort', 'improved', 2e-6, 1e-6),
  ]
  const options = { acceptLabel: 'regression accepted', htmlReportUrl: 'https://example.test/report' }
  expect(renderMarkdown(report(rows), options).replaceAll('\u00a0', ' ')).toMatchInlineSnapshot(`
    "### ❌ 1 correctness regression, 1 speed regression
    \`a1b2c3d\` against \`main\` at \`9f8e7d6\` · 3 cases · noise from 30 runs · [Full report](https://example.test/report)

    | Correctness | Was | Now | Why |
    | --- | --- | --- | --- |
    | \`gelu/backward\` | ✅ pass | ❌ fail | output mismatch |

    | Speed | Change | Baseline | This PR | Fails above | Trend |
    | --- | --: | --: | --: | --: | --- |
    | \`gemm/128\` | **130% slower** | 100 ms | 230 ms | 110 ms | ▁▂▁█ |

    <details><summary>1 faster</summary>

    | Speed | Change | Baseline | This PR | Fails above |
    | --- | --: | --: | --: | --: |
    | \`sort\` | 50% faster | 2.00 µs | 1.00 µs | 2.20 µs |

    </details>

    - To find the cause, profile the code that \`gemm/128\` measures, before and after the change.
    - Intended? A maintainer can add the label \`regression accepted\`.
    "
  `)
})

describe('a clean run', () => {
  const clean = report([steady, status('steady', 'unchanged', 'pass', 'pass')], { summary: { detectablePercent: 18 } })

  test('is two lines, and says what it could have seen', () => {
    expect(textOf(inView(renderMarkdown(clean, { acceptLabel: 'ok', reproduce: 'make bench' })))).toBe(
      '### ✅ No regression found · slowdowns above about 18% would typically show\n\n' +
        'a1b2c3d against main at 9f8e7d6 · 1 case · noise from 30 runs · 1 value within its limit\n',
    )
  })

  test('folds away the timings that moved most', () => {
    const timings = many(30, (i) => timing(`case ${i}`, 'unchanged', 1, 1 + i / 1000))
    const bytes = timing('case 0', 'unchanged', 3, 9, { metric: 'B/op', unit: 'B' })
    const markdown = renderMarkdown(report([bytes, ...timings]))
    expect(markdown).toContain('The 10 timings that moved most:')
    expect(tablesOf(markdown)[0].map(([name]) => name)).toEqual(['Speed', ...many(10, (i) => `case ${29 - i}`)])
    expect(tablesOf(inView(markdown))).toEqual([])
  })

  test('keeps notes and known failures behind its second line', () => {
    const rows = [status('old', 'unchanged', 'fail', 'fail', { reason: 'times out' })]
    const markdown = renderMarkdown(report(rows, { notes: ['Passed over build.log.'] }))
    expect(markdown).toMatch(
      /^### ✅.*\n\n<details><summary>.* · 1 known failure · 1 note<\/summary>[^]*<\/details>\n$/,
    )
    expect(markdown).toContain('times out')
    expect(markdown).toContain('- Passed over build.log.')
  })

  test('shows its warnings', () => {
    expect(inView(renderMarkdown({ ...clean, warnings: ['A rule matches nothing.'] }))).toContain(
      'Warning: A rule matches nothing.',
    )
  })
})

describe('the second line', () => {
  const young = (sameMachine) => report([steady], { history: [{}], summary: { learnedFromRuns: 0, sameMachine } })

  test('says that noise is being learned, unless both sides ran on one machine', () => {
    expect(secondLine(young(false))).toContain('Learning noise: 1 of 3 runs')
    expect(secondLine(young(true))).not.toContain('noise')
  })

  test('says how stale the baseline is, also for unchanged cases', () => {
    const rows = [
      steady,
      ...many(2, (i) => timing(`m${i}`, 'unchanged', 1, 1, { variant: 'mac', baselineRunsBack: i + 1 })),
    ]
    expect(textOf(secondLine(report(rows, { baseline: { ref: 'main', commitsBack: 4 } })))).toContain(
      'against main (4 commits behind) · 3 cases · 2 cases of mac against a baseline up to 2 runs older',
    )
  })

  test('says when only some cases were compared', () => {
    expect(secondLine(report([steady], { summary: { cases: 1200, comparedCases: 3 } }))).toContain(
      '3 of 1,200 cases compared',
    )
  })
})

describe('rows', () => {
  const firstTable = (rows, options) => tablesOf(renderMarkdown(report(rows), options))[0]

  test('a rate that fell is slower and fails below its limit', () => {
    const rate = timing('serve', 'regressed', 1000, 400, {
      metric: 'rate',
      unit: 'ops/s',
      better: 'higher',
      limit: 500,
    })
    expect(firstTable([rate], { subject: 'commit' })).toEqual([
      ['Speed', 'Change', 'Baseline', 'This commit', 'Fails below'],
      ['serve rate', '60% slower', '1.00k ops/s', '400 ops/s', '500 ops/s'],
    ])
    expect(firstTable([slow, rate]).map((row) => row.at(-1))).toEqual(['Fails', 'above 110 ms', 'below 500 ops/s'])
  })

  test('a rise from zero is absolute', () => {
    expect(firstTable([timing('a', 'regressed', 0, 1e-6)])[1]).toEqual(['a', '+1.00 µs', '0 s', '1.00 µs'])
  })

  test('a budget is named, with or without a baseline', () => {
    const over = timing('chat', 'regressed', undefined, 0.3, { evidence: 'budget', limit: 0.2 })
    expect(firstTable([over])[1]).toEqual(['chat', 'breaks its budget', '300 ms', '200 ms'])
  })

  test('a second measurement stands beside the first', () => {
    expect(firstTable([{ ...slow, remeasured: [0.21] }])[1]).toContain('230 ms, then 210 ms')
  })

  test("a case's metrics stay together", () => {
    const rows = [slow, timing('other', 'regressed', 1, 2), { ...slow, metric: 'memory', unit: 'B' }]
    expect(firstTable(rows).map(([name]) => name)).toEqual(['Case', 'gemm/128 time', '↳ memory', 'other time'])
  })

  test('long outputs that differ only in the middle still look different', () => {
    const output = (word) => `${'the same start '.repeat(9)}${word}${' the same end'.repeat(9)}`
    const [, [, was, now]] = firstTable([status('a', 'regressed', output('cat'), output('dog'), { metric: 'output' })])
    expect(was).toContain('cat')
    expect(now).toContain('dog')
  })

  test('a reason that all rows share is given once', () => {
    const markdown = renderMarkdown(
      report(many(3, (i) => status(`t${i}`, 'regressed', 'pass', 'fail', { reason: 'no GPU' }))),
    )
    expect(markdown.match(/no GPU/g)).toHaveLength(1)
  })
})

describe('what is in view', () => {
  const maybe = timing('maybe', 'suspect', 1, 1.3)
  const fast = timing('fast', 'improved', 2, 1)
  const namesInView = (rows) =>
    tablesOf(inView(renderMarkdown(report(rows)))).flatMap((table) => table.slice(1).map(([name]) => name))

  test('is the worst kind of finding alone', () => {
    expect(namesInView([slow, maybe, fast, steady])).toEqual(['gemm/128'])
    expect(namesInView([maybe, fast, steady])).toEqual(['maybe'])
    expect(namesInView([fast, steady])).toEqual(['fast'])
  })

  test('is never a row that does not gate, nor a member of a slower suite', () => {
    const members = many(500, (i) => timing(`case ${i}`, 'regressed', 1, 1.3, { partOfSuite: true }))
    expect(namesInView([{ ...maybe, informational: true }])).toEqual([])
    expect(namesInView([slow, suite(30), ...members])).toEqual(['gemm/128'])
    expect(renderMarkdown(report([suite(30), ...members]))).toContain('<summary>500 slowed with the suite</summary>')
  })

  test('is ten rows of many, under a line that says where they cluster', () => {
    const family = (name, size) => many(size, (i) => timing(`lib/${name}/${i}`, 'regressed', 1, 2))
    const rows = [...family('conv', 4), ...family('gemm', 20), ...family('sort', 1)]
    expect(namesInView(rows)).toHaveLength(10)
    expect(renderMarkdown(report(rows))).toContain('25 findings: 20 in `lib/gemm/`, 4 in `lib/conv/`, 1 elsewhere.')
    expect(renderMarkdown(report(rows))).toContain('<summary>15 more</summary>')
  })

  test('marks regressions that fail-on excludes', () => {
    expect(renderMarkdown(report([{ ...slow, blocking: false }]))).toMatch(
      /Not blocking, because of `fail-on`:\n\n\| Speed/,
    )
  })
})

describe('folds', () => {
  test('list the largest moves among many unchanged rows', () => {
    const rows = [slow, ...many(300, (i) => timing(`case ${i}`, 'unchanged', 1, i === 200 ? 0.9 : 1.01))]
    const markdown = renderMarkdown(report(rows))
    expect(markdown).toContain('<summary>300 values within their limits</summary>')
    expect(tablesOf(markdown)[1][1].slice(0, 2)).toEqual(['case 200', '10% faster'])
  })

  test('show drift', () => {
    const drift = [
      { case: 'parse', metric: 'time', unit: 's', better: 'lower', from: 1, to: 1.35, changePercent: 35, runs: 30 },
    ]
    const markdown = renderMarkdown(report([steady], { drift }))
    expect(markdown).toContain('1 drifted on the base branch')
    expect(tablesOf(markdown)[0][1]).toEqual(['parse', '35% slower', '1.00 s', '1.35 s', '30 runs'])
  })

  test('name the missing variants that the headline only counts', () => {
    const markdown = renderMarkdown(report([steady], { missingVariants: ['a', 'b', 'c', 'd'] }))
    expect(markdown).toMatch(/^### ⚠️ No regression found · 4 variants did not run/)
    expect(markdown).toContain('- `a`\n- `b`\n- `c`\n- `d`')
  })
})

describe('long ids', () => {
  const shownIds = (ids, others = []) => {
    const rows = [
      ...ids.map((id) => timing(id, 'regressed', 1, 2)),
      ...others.map((id) => status(id, 'unchanged', 'pass', 'pass')),
    ]
    return tablesOf(renderMarkdown(report(rows)))[0]
      .slice(1)
      .map(([name]) => name)
  }
  const id = (middle) =>
    `example.test/acme/storage/internal/engine/${middle}/compaction/levels/BenchmarkMerge/entries=1000000/parallel`

  test('lose their middle, at the edge of a word', () => {
    expect(shownIds([id('btree')])).toEqual(['example.test/acme/…levels/BenchmarkMerge/entries=1000000/parallel'])
  })

  test('keep what tells them from any other case, shown or not', () => {
    expect(shownIds([id('btree')], [id('hash')])[0]).toMatch(/…engine\/btree/)
  })

  test('never read alike', () => {
    const part = fc.constantFrom('a', 'b/', 'aaaaaaaaaaaaaaaaaaaaaaaaa', 'long/shared/path/', '🙂')
    const middle = fc.array(part, { maxLength: 12 }).map((parts) => parts.join(''))
    fc.assert(
      fc.property(fc.uniqueArray(middle, { minLength: 2, maxLength: 10 }), (middles) => {
        const shown = shownIds(middles.map(id))
        expect(new Set(shown).size).toBe(middles.length)
        expect(shown.join()).not.toContain('�')
      }),
      { seed: 1, numRuns: 300 },
    )
  })
})

test('an error gives its cause, under the name of the step', () => {
  expect(
    renderMarkdown({ ...emptyReport('error'), error: 'results.txt is empty.\nCheck the benchmark.' }, { name: 'gpu' }),
  ).toBe('### 🛑 `gpu`: Could not compare the results\n\nresults.txt is empty.\n\nCheck the benchmark.\n')
})
