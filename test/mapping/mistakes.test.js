import { expect, test } from 'vitest'
import { DeltagateError } from '../../src/index.ts'
import { idsOf, mapped, metricsOf, statusesOf } from './support.js'

const rows = [{ name: 'a', time_ms: 1, rss_mb: 2, error: null }]

test.each([
  ['metrics: [time_ms, rss_mv]', 'no record has the field "rss_mv". Did you mean "rss_mb"?'],
  ['metrics: [time_ms, watts]', 'The records have "name", "time_ms", "rss_mb", "error".'],
  ['metrics: [time_ms], error: eror', 'Did you mean "error"?'],
  ['metrics: [time_ms], exclude: warmup', 'no record has the field "warmup"'],
  ['metrics: [time_ms, "{side}_ms"]', 'Add sides'],
  ['metrics: [time_ms], sides: [old, new]', 'reads one field for both sides'],
  ['metrics: [time_ms, name]', 'in 1 record, the field "name" holds something that is not a number, such as "a"'],
])('%s is read, with a warning', (yaml, warning) => {
  const reading = mapped(rows, `id: name, ${yaml}`)
  expect(metricsOf(reading)[0].samples).toEqual([0.001])
  expect(reading.warnings).toEqual([expect.stringContaining(warning)])
})

test('fields that are often absent need no warning', () => {
  const yaml = 'id: name, metrics: [time_ms], error: traceback, exclude: { field: warmup, optional: true }'
  expect(mapped(rows, yaml).warnings).toEqual([])
})

test.each([
  ['records: "$.result[*]", metrics: [ms]', 'selects nothing. Did you mean $.results[*]?'],
  ['records: "$.benchmarks.all[*]", metrics: [ms]', 'The file has records at $.results[*].'],
  ['records: "$.results[*]", id: [name, sise], metrics: [ms]', 'Did you mean "size"?'],
  ['records: "$.results[*]", id: name, metrics: [mz]', 'Did you mean "ms"?'],
  ['records: "$.results[*]", id: name', 'no record has a metric, a status or an output'],
  ['records: "$.results[*]", exclude: name, metrics: [ms]', 'exclude leaves out every record'],
])('%s finds no cases', (yaml, reason) => {
  const read = () => mapped({ results: [{ name: 'a', size: 1, ms: 1 }] }, yaml)
  expect(read).toThrow(DeltagateError)
  expect(read).toThrow(expect.objectContaining({ name: 'LayoutError' }))
  expect(read).toThrow(reason)
})

test.each([
  ['records: "$.a[", metrics: [ms]', 'Write a JSONPath such as'],
  ['records: results', 'starts with $'],
  ['metric: [ms]', 'did you mean "metrics"?'],
  ['metrics: { ms: { refrence: x } }', 'did you mean "reference"?'],
  ['sides: [a, a]', 'two different sides'],
])('%s is an error', (yaml, message) => {
  expect(() => mapped(rows, yaml)).toThrow(message)
})

test('an unknown status word is a failure, and says so', () => {
  const reading = mapped('n,s\na,ok\nb,wobbly', 'id: n, status: s')
  expect(statusesOf(reading)).toEqual(['pass', 'fail'])
  expect(reading.warnings).toEqual([expect.stringContaining('unknown status such as "wobbly"')])
})

test('a record with no id is counted in a warning', () => {
  const reading = mapped('n,ms\na,1\n,2', 'id: n, metrics: [ms]')
  expect(idsOf(reading)).toEqual(['a'])
  expect(reading.warnings).toEqual([expect.stringContaining('in 1 record, the id is empty')])
})

test('two mappings that give one case the same metric are warned of', () => {
  const data = { cold: [{ n: 'a', ms: 9 }], warm: [{ n: 'a', ms: 1 }] }
  const entry = (key) => `{ records: "$.${key}[*]", id: n, metrics: [ms] }`
  expect(mapped(data, `[${entry('cold')}, ${entry('warm')}]`).warnings).toEqual([
    expect.stringContaining('two mappings'),
  ])
})

test("a path never reaches an object's inherited properties", () => {
  expect(() => mapped(rows, 'id: constructor.name, metrics: [time_ms]')).toThrow('no record has the field')
})
