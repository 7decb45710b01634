import { expect, test } from 'vitest'
import { comparePaired, render } from '../../src/index.ts'
import { quote } from '../../src/model/validate.ts'
import { changeText } from '../../src/render/views/figures.ts'
import { run } from '../support/runs.js'
import { tablesOf } from './github-html.js'
import { report, timing } from './reports.js'

function cellOf(row, title) {
  const [[titles, cells]] = tablesOf(render(report([row]), 'markdown'))
  return cells[titles.indexOf(title)]
}

test.each([
  [0.012, 's', '12.0 ms'],
  [0.0009996, 's', '1.00 ms'],
  [4200, 's', '4,200 s'],
  [2e-9, 's/token', '2.00 ns/token'],
  [512, 'B', '512 B'],
  [1_536_000, 'B', '1.54 MB'],
  [12_345, 'ops/s', '12.3k ops/s'],
  [12_345, 'allocs/op', '12,345 allocs/op'],
  [97.25, '%', '97.3%'],
  [1.234e-7, undefined, '1.23e-7'],
  [0, 's', '0 s'],
])('%d %s reads %s', (value, unit, expected) => {
  expect(cellOf(timing('a', 'suspect', 1, value, { unit }), 'Current')).toBe(expected)
})

test.each([
  [100, 230, 's', 'lower', '130% slower'],
  [115, 78.8, 's', 'lower', '31.5% faster'],
  [1000, 2500, 'ops/s', 'higher', '150% faster'],
  [100, 102, 'B', 'lower', '2% larger'],
  [0.9, 0.81, undefined, 'higher', '10% lower'],
  [1, 1, 's', 'lower', 'no change'],
])('%d to %d %s, where %s is better, is %s', (baseline, current, unit, better, expected) => {
  expect(cellOf(timing('a', 'suspect', baseline, current, { unit, better }), 'Change')).toBe(expected)
})

test('only a fall to nothing is one of 100%', () => {
  expect(cellOf(timing('cached', 'improved', 1, 1e-5), 'Change')).toBe('99.9% faster')
  expect(cellOf(timing('cached', 'improved', 1, 0, { changePercent: -100 }), 'Change')).toBe('100% faster')
})

const paired = (current, lowPercent, highPercent, more) =>
  timing('a', 'suspect', 100, current, { paired: { lowPercent, highPercent, roundPercents: [] }, ...more })

test.each([
  ['4.3% slower, ±2.9%', paired(104.3, 1.4, 7.2)],
  ['31% slower (12% faster to 296% slower)', paired(131, -12, 296)],
  ['30% slower (15% to 31%)', paired(130, 15, 31)],
  ['900% slower (750% to 1,060%)', paired(1000, 750, 1060)],
  ['20% slower (5% faster to 60% slower)', paired(80, -60, 5, { unit: 'ops/s', better: 'higher' })],
  ['200% larger (100% smaller to 597% larger)', paired(300, -266, 597, { unit: 'B' })],
  ['146% larger', paired(246, 146.1, 146.2, { unit: 'B' })],
])('an interval reads %s', (expected, row) => {
  expect(cellOf(row, 'Change')).toBe(expected)
})

test('values that do not measure the same thing have no change, in any form of the report', () => {
  expect(changeText(timing('a', 'incomparable', 1, 2, { unchecked: 'incomparable' }))).toBe('')
})

test('a real change under the threshold is called that, and not noise', async () => {
  let calls = 0
  const round = () => ({ baseline: run({ a: 10 + ++calls / 1000 }), current: run({ a: 10.43 + (calls % 3) / 100 }) })
  const text = render(await comparePaired({ round, seed: 1 }), 'text')
  expect(text).toMatch(/4\.\d% slower.*under the 5% threshold/)
  expect(text).not.toContain('noise')
})

test.each([
  ['Passed over "old_results.txt".', 'Passed over `old_results.txt`.'],
  ['Ids were like "parse a_b c", and "plain id".', 'Ids were like `parse a_b c`, and "plain id".'],
  ['It is gone ("a_b"), as is (`c`).', 'It is gone (`a_b`), as is (`c`).'],
  [`Like ${quote('a_'.repeat(50))}.`, `Like \`${'a_'.repeat(29)}a…\`.`],
  ['Did you mean "a_b"?', 'Did you mean `a_b`?'],
  [String.raw`Not "C:\\a \"b\"".`, 'Not `C:\\a "b"`.'],
])('a name in a message is marked once: %s', (warning, expected) => {
  expect(render(report([], { warnings: [warning] }), 'markdown')).toContain(`Warning: ${expected}\n`)
})
