// Pages are stored unzipped, so they must be small, and still show the numbers that the comment shows.
import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compare, render } from '../../src/index.ts'
import { renderTrendHtml } from '../../src/render/html/index.ts'
import { roundedRow } from '../../src/render/html/rounding.ts'
import { changeText, valueText } from '../../src/render/views/figures.ts'
import { formatValue } from '../../src/words/numbers.ts'
import { metric, run, seeded } from '../support/runs.js'
import { payloadOf } from './page-data.js'
import { many, timing } from './reports.js'
import { trendOfValues } from './trends.js'

const idOf = (i) => `example.org/project/BenchmarkCase${i}`
const commitOf = (i) => createHash('sha1').update(String(i)).digest('hex')
const random = seeded(3)
const nanoseconds = (i) => 100 * 1.09 ** i * (0.95 + 0.1 * random())

test('the report of 100 Go benchmarks with 30 runs of history takes under 55 kB, and has no script of the trend', () => {
  const metricsOf = (i) => [
    metric(
      'time',
      'ns',
      many(5, () => nanoseconds(i)),
    ),
    metric(
      'B/op',
      'B',
      many(5, () => 64 + 16 * i),
    ),
    metric(
      'allocs/op',
      'allocs/op',
      many(5, () => 1 + (i % 5)),
    ),
  ]
  const runs = many(31, (n) =>
    run(Object.fromEntries(many(100, (i) => [idOf(i), { metrics: metricsOf(i) }])), { commit: commitOf(n) }),
  )
  const html = render(compare({ history: runs.slice(0, 29), baseline: runs[29], current: runs[30] }), 'html')
  expect(Buffer.byteLength(html)).toBeLessThan(55_000)
  expect(payloadOf(html).data.rows).toHaveLength(300)
  expect(payloadOf(html).script).not.toContain('What changed')
})

test('the trend of 1,000 runs of those takes under 350 kB, with its headline as text', () => {
  const metricsOf = (i) => [
    [idOf(i), many(1000, () => nanoseconds(i) / 1e9)],
    [`${i} bytes`, { unit: 'B', values: many(1000, () => 64 + 16 * i) }],
    [`${i} allocations`, { unit: 'allocs/op', values: many(1000, () => 1 + (i % 5)) }],
  ]
  const trend = trendOfValues(Object.fromEntries(many(100, metricsOf).flat()))
  const html = renderTrendHtml({ ...trend, runs: trend.runs.map((each, i) => ({ ...each, commit: commitOf(i) })) }, {})
  expect(Buffer.byteLength(html)).toBeLessThan(350_000)
  expect(html).toContain('300 metrics over 1,000 runs')
})

test("rounding a page's data changes no number that it shows", () => {
  const value = fc.double({ min: 1, max: 9.99, noNaN: true })
  const scale = fc.constantFrom(1e-9, 1e-3, 1, 1e2, 1e6)
  const ratio = fc.constantFrom(1, 1.000001, 1.0003, 1.31449, 0.5)
  const unit = fc.constantFrom('s', 'B', 'ops/s', 'score', undefined)
  const shown = (row) => [
    changeText(row),
    ...[row.baseline, row.current, row.limit].map((each) => valueText(each, row)),
    formatValue(row.history[0], row.unit).replace(/\.0+\b/, ''),
  ]
  fc.assert(
    fc.property(value, scale, ratio, ratio, unit, (digits, size, change, limit, written) => {
      const baseline = digits * size
      const row = timing('a', 'unchanged', baseline, baseline * change, {
        unit: written,
        limit: baseline * limit,
        history: [baseline],
      })
      expect(shown(roundedRow(row))).toEqual(shown(row))
    }),
    { seed: 1, numRuns: 3000 },
  )
})
