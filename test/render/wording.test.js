import { expect, test } from 'vitest'
import { render } from '../../src/index.ts'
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
