import { stripVTControlCharacters } from 'node:util'
import { describe, expect, test } from 'vitest'
import { render } from '../../src/index.ts'
import { renderInspectionText, renderText } from '../../src/render/text.ts'
import { many, report, status, timing } from './reports.js'

const PLAIN = { color: false }
const failing = report([
  status('gelu', 'regressed', 'pass', 'fail', { reason: 'the output is wrong in 3 of 4,096 places' }),
  timing('gemm', 'regressed', 0.012, 0.016),
  timing('sort', 'unchanged', 1, 1),
])

describe('a report', () => {
  test('whole', () => {
    expect(render(failing, 'text')).toMatchInlineSnapshot(`
      "1 correctness regression, 1 speed regression
      a1b2c3d against main at 9f8e7d6 · 3 cases · noise from 30 runs

      Correctness  Was   Now   Why
      gelu         pass  fail  the output is wrong in 3 of 4,096 places

      Speed        Change  Baseline  Current  Fails above
      gemm   33.3% slower   12.0 ms  16.0 ms      13.2 ms

      1 value within its limit
        Speed     Change  Baseline  Current  Fails above
        sort   no change    1.00 s   1.00 s       1.10 s

      To find the cause, profile the code that gemm measures, before and after the change.
      Too strict? For one case, add at the end of rules in your settings (deltagate.yml): - { case: gemm, metric: time, threshold: 40% }
      "
    `)
  })

  test('colour adds nothing that the words do not say', () => {
    const coloured = renderText(failing, { color: true })
    expect(coloured).toContain('\u001b[31m33.3% slower')
    expect(stripVTControlCharacters(coloured)).toBe(render(failing, 'text'))
  })

  test.each([
    ['ケース', 6],
    ['e\u0301', 1],
    ['🙂', 2],
    ['⚠️', 2],
    ['👩‍💻', 2],
    ['👍🏽', 2],
    ['🇩🇪', 2],
    ['\u1112\u1161\u11ab', 2],
  ])('%s is aligned as %i columns', (id, width) => {
    const text = render(report([timing(id, 'regressed', 1, 2), timing('0123456789', 'regressed', 1, 2)]), 'text')
    expect(text).toContain(`\n${id}${' '.repeat(10 - width)}  100% slower`)
  })

  test('a narrow terminal gets reasons below their rows', () => {
    expect(renderText(failing, { color: false, width: 50 })).toContain('gelu         pass  fail\n  the output is wrong')
  })

  test('a clean run lists its values', () => {
    expect(
      render(report(many(25, (i) => timing(`case ${i}`, 'unchanged', 1, 1))), 'text').match(/case \d+/g),
    ).toHaveLength(25)
  })

  test('a long one counts what it leaves out and ends with the verdict', () => {
    const text = render(report(many(100, (i) => timing(`case ${i}`, 'regressed', 1, 2))), 'text')
    expect(text).toContain('… and 60 more rows not shown. --report json has them all.')
    expect(text).toMatch(/^100 speed regressions\n[^]*\n100 speed regressions\n$/)
  })
})

test('an inspection says when a name makes a metric count as correctness', () => {
  const run = { deltagate: 1, cases: [{ id: 'a', metrics: [{ name: 'accuracy', better: 'higher', samples: [0.9] }] }] }
  expect(renderInspectionText({ run, files: [], arms: [] }, PLAIN)).toMatch(/accuracy +1 +higher +correctness/)
})

test('an inspection shows what was read, and ends with a mapping that can be pasted', () => {
  const cases = [
    {
      id: 'parse',
      status: 'pass',
      metrics: [{ name: 'time', unit: 's', better: 'lower', samples: [0.1, 0.3, 0.2], reference: 1 }],
    },
    { id: 'count', output: 'abc', metrics: [{ name: 'widgets', samples: [1200], gate: false }] },
    { id: 'render', status: 'fail', message: 'out of memory' },
  ]
  const inspection = {
    run: { deltagate: 1, environment: { cpu: 'EPYC' }, cases },
    files: [{ path: 'results.json', format: 'inferred' }],
    arms: ['A', 'B'],
    mappingYaml: 'read:\n  - records: $[*]\n',
  }
  expect(renderInspectionText(inspection, PLAIN)).toMatchInlineSnapshot(`
    "Read 3 cases from 1 file
    1 pass · 1 fail

    Files
      - results.json (inferred)

    Arms
      A, B

    Environment
      - cpu: EPYC

    Metric   Cases  Unit  Better   Notes
    time         1  s     lower    has a reference
    widgets      1        unknown  does not gate

    Case    Status  Output  Values
    parse   pass            time 200 ms (median of 3)
    count           abc     widgets 1,200
    render  fail            out of memory

    This mapping reads it. To correct it, paste it into deltagate.yml:

    read:
      - records: $[*]
    "
  `)
})

test('a report that does not say what was checked is refused, since it could get a false tick', () => {
  expect(() => render({ ...report([]), account: undefined }, 'text')).toThrow('Compare the runs again.')
})
