import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { backtest, compare, readRuns, trend } from '../../src/index.ts'
import { FIXTURES, lines } from '../read/reading.js'
import { dataJs, entry, timings } from '../support/benchmark-data.js'
import { deltagate, scratch } from '../support/command.js'
import { outcomes, run, steadyRuns } from '../support/runs.js'

/** Reads the files in their order. */
function read(files, config, options) {
  const folder = scratch(files)
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {})
  try {
    const runs = readRuns(
      Object.keys(files).map((name) => join(folder, name)),
      config,
      options,
    )
    return { runs, warnings: warn.mock.calls.map(([warning]) => warning) }
  } finally {
    warn.mockRestore()
  }
}

const valuesOf = ({ cases }) =>
  Object.fromEntries(
    cases.flatMap(({ id, metrics }) => metrics.map(({ name, samples }) => [`${id} ${name}`, samples[0]])),
  )
const bench = (name, value, unit, extra) => ({ name, value, unit, extra })
const SIZE_16 = 'example.org/codec/BenchmarkEncode/size-16'

describe('names line up with our ids', () => {
  test.each([
    [
      'go',
      'go-bench.txt',
      [
        bench('BenchmarkEncode/size-16', 900, 'ns/op\t  32 B/op', '10 times\n4 procs'),
        bench('BenchmarkEncode/size-16 - ns/op', 900, 'ns/op', '10 times\n4 procs'),
        bench('BenchmarkEncode/size-16 - B/op', 32, 'B/op', '10 times\n4 procs'),
        bench('BenchmarkEncode/size-16', 1100, 'ns/op\t  32 B/op', '10 times\n4 procs'),
      ],
      { [`${SIZE_16} time`]: 1e-6, [`${SIZE_16} B/op`]: 32 },
    ],
    [
      'go',
      'go-bench.txt',
      [bench('BenchmarkEncode/size (example.org/codec)', 9, 'ns/op', '10 times\n16 procs')],
      { [`${SIZE_16} time`]: 9e-9 },
    ],
    [
      'fork-of-go',
      'go-bench.txt',
      [bench('BenchmarkEncode/size-16', 9, 'ns/op 8 B/op', '10 times')],
      { [`${SIZE_16} time`]: 9e-9, [`${SIZE_16} B/op`]: 8 },
    ],
    ['cargo', 'cargo-bench.txt', [bench('insert', 50, 'ns/iter')], { 'trie/insert time': 5e-8 }],
    [
      'pytest',
      'pytest-benchmark.json',
      [bench('tests/test_io.py::test_dump', 4, 'iter/sec')],
      { 'tests/test_io.py::test_dump time': 0.25 },
    ],
    [
      'googlecpp',
      'google-benchmark.json',
      ['mean', 'median', 'stddev', 'max'].map((kind, i) => bench(`BM_Copy/64_${kind}`, i + 1, 'us/iter')),
      { 'BM_Copy/64 time': 2e-6 },
    ],
    [
      'jmh',
      'jmh.json',
      [
        bench('org.example.Cache.get ( {"size":"10"} )', 2, 'ops/ms'),
        bench('org.example.Cache.get ( {"size":"10"} )', 3, 'us/op'),
      ],
      { 'org.example.Cache.get/size=10/thrpt throughput': 2000, 'org.example.Cache.get/size=10/sample time': 3e-6 },
    ],
    ['catch2', 'catch2-console.txt', [bench('quick 1000', 20, 'us')], { 'Sorting/Large inputs/quick 1000 time': 2e-5 }],
    [
      'benchmarkdotnet',
      'benchmarkdotnet.json',
      [bench('Demo.Text.Join', 50, 'ns'), bench('Demo.Text.Join', 40, 'ns')],
      { 'Demo.Text.Join/job=Job(Runtime=.NET 8.0) time': 5e-8, 'Demo.Text.Join/job=Job(Runtime=.NET 9.0) time': 4e-8 },
    ],
    ['benchmarkjs', 'benchmarkjs.txt', [bench('transpose', 40, 'ops/sec')], { 'transpose throughput': 40 }],
    [
      'julia',
      'julia.json',
      [bench('solve/dense', 1000, 'ns', 'gctime=0\nmemory=96\nallocs=3')],
      { 'solve/dense time': 1e-6, 'solve/dense memory': 96, 'solve/dense allocs': 3 },
    ],
    ['benchmarkluau', 'benchmarkluau.txt', [bench('n queens', 5.5, '5ms')], { 'n queens time': 0.0055 }],
    ['customSmallerIsBetter', 'custom-json.json', [bench('Cold start', 0.1, 'seconds')], { 'Cold start time': 0.1 }],
  ])('%s and %s', (tool, name, benches, expected) => {
    const { runs, warnings } = read({ 'data.js': dataJs([entry(1, benches, { tool })]), [name]: FIXTURES[name] })
    expect(valuesOf(runs[0])).toEqual(expected)
    expect(warnings.join()).not.toContain('imported name')
  })

  test('a name that fits two cases, or none, is reported and keeps its own', () => {
    const log = lines('pkg: a', 'BenchmarkGet-2 1 5 ns/op', 'pkg: b', 'BenchmarkGet-2 1 7 ns/op', 'PASS')
    const benches = [bench('BenchmarkGet', 5, 'ns/op'), bench('BenchmarkOld', 5, 'ns/op')]
    const { runs, warnings } = read({ 'data.js': dataJs([entry(1, benches)]), 'now.txt': log })
    expect(runs[0].cases.map(({ id }) => id)).toEqual(['BenchmarkGet', 'BenchmarkOld'])
    expect(warnings).toEqual([expect.stringMatching(/2 imported names .*"BenchmarkGet", "BenchmarkOld".*`renames`/)])
  })
})

describe('the runs', () => {
  const custom = (day, cases, more) => entry(day, timings(cases), { tool: 'customSmallerIsBetter', ...more })
  const daysOf = (entries, options) => read({ 'data.js': dataJs(entries) }, undefined, options).runs.map(valuesOf)

  test("go by their dates, without pull requests' runs", () => {
    expect(daysOf([custom(3, { a: 3 }), custom(1, { a: 1 }), custom(2, { a: 9 }, { path: 'pull/7/commits' })])).toEqual(
      [{ 'a time': 1 }, { 'a time': 3 }],
    )
  })

  test('of one commit are one if their cases differ, and otherwise two', () => {
    const commit = 'f'.repeat(40)
    expect(daysOf([{ a: 1 }, { b: 2 }, { a: 3 }].map((cases, day) => custom(day, cases, { commit })))).toEqual([
      { 'a time': 1, 'b time': 2 },
      { 'a time': 3 },
    ])
  })

  test('come from the suite that is named', () => {
    const suites = { Linux: [custom(1, { a: 1 })], macOS: [custom(1, { a: 2 })] }
    expect(daysOf(suites, { suite: 'macOS' })).toEqual([{ 'a time': 2 }])
    expect(() => daysOf(suites)).toThrow('2 suites: "Linux", "macOS"')
    expect(() => daysOf(suites, { suite: 'Linus' })).toThrow('Did you mean "Linux"?')
  })

  test.each([
    ['plain JSON', (text) => text.slice(text.indexOf('{'))],
    ['a semicolon, CRLF and a byte-order mark', (text) => `\uFEFF${text};\n`.replaceAll('\n', '\r\n')],
  ])('are read from %s', (_, save) => {
    expect(read({ data: save(dataJs([custom(1, { a: 1 })])) }).runs.map(valuesOf)).toEqual([{ 'a time': 1 }])
  })

  test.each([
    ['a script', 'window.BENCHMARK_DATA = (() => { globalThis.ran = true })()', 'never run'],
    ['a file that is cut off', dataJs([custom(1, { a: 1 })]).slice(0, -20), 'cut off'],
    ['a run with no date', dataJs([{ ...custom(1, { a: 1 }), date: 'May' }]), 'entries.Benchmark[0].date'],
  ])('%s is refused', (_, text, message) => {
    expect(() => read({ 'data.js': text })).toThrow(message)
    expect(globalThis.ran).toBeUndefined()
  })
})

describe('a step from imported means to our medians', () => {
  const SUITE = { a: 10, b: 20, c: 30, d: 40 }
  const imported = steadyRuns({ a: 13, b: 24, c: 41, d: 50 }, 20).map((cases) => run(cases, { imported: 'means' }))
  const ours = steadyRuns(SUITE, 8).map((cases) => run(cases))

  test('is no change in a trend or a backtest', () => {
    const runs = [...imported, ...ours]
    expect([trend({ runs }).changes, trend({ runs }).machineChanges, backtest({ runs }).lastingChanges]).toEqual([
      [],
      [],
      [],
    ])
  })

  test('neither blames a pull request nor hides its slowdown', () => {
    const judged = (a) => outcomes(compare({ current: run({ ...SUITE, a }), baseline: ours[0], history: imported }))
    expect([judged(10).a, judged(12.5).a]).toEqual(['unchanged', 'regressed'])
  })

  test("with no run of ours, means are compared with the current run's mean", () => {
    const skewed = (factor) => ({ a: [10, 10, 10, 22].map((time) => time * factor), b: 24, c: 41, d: 50 })
    const judged = (factor) =>
      outcomes(compare({ current: run(skewed(factor)), baseline: imported.at(-1), history: imported.slice(0, -1) })).a
    expect([judged(1), judged(1.25)]).toEqual(['unchanged', 'regressed'])
  })
})

test('the command takes the data wherever it takes runs', () => {
  const history = steadyRuns({ a: 1, b: 2, c: 3 }, 12).map((cases, day) =>
    entry(day, timings(cases), { tool: 'customSmallerIsBetter' }),
  )
  const folder = scratch({
    'data.js': dataJs({ Main: history, Other: history }),
    'now.json': timings({ a: 1.3, b: 2, c: 3 }),
  })
  const json = (...args) => JSON.parse(deltagate(folder, ...args, '--suite', 'Main', '--report', 'json').stdout)
  expect(json('compare', 'data.js', 'now.json')).toMatchObject({ verdict: 'fail', summary: { learnedFromRuns: 12 } })
  expect(json('compare', 'now.json', 'now.json', '--history', 'data.js').history).toHaveLength(13)
  expect([json('backtest', 'data.js').runs.length, json('trend', 'data.js', 'now.json').runs.length]).toEqual([12, 13])
  expect(json('inspect', 'data.js').commit).toBe(history.at(-1).commit.id)
})

test('results without a name are left out, with a note', () => {
  const benches = [bench('scan', 10, 'ns/iter'), bench('', 20, 'ns/iter')]
  const folder = scratch({ 'data.js': dataJs([1, 2].map((day) => entry(day, benches, { tool: 'cargo' }))) })
  const { metrics, notes } = JSON.parse(deltagate(folder, 'trend', 'data.js', '--report', 'json').stdout)
  expect([metrics.map((metric) => metric.case), notes]).toEqual([
    ['scan'],
    ['data.js: left out 2 results without a name.'],
  ])
})

test("fetched runs are in their commits' order, whatever their times", () => {
  const runAt = (day) => ({ ...run({ scan: 1 }), time: `2024-01-0${day}T00:00:00Z` })
  const warningsOf = (files) =>
    JSON.parse(deltagate(scratch(files), 'trend', ...Object.keys(files), '--report', 'json').stdout).warnings
  expect(warningsOf({ '00001-a.json': runAt(2), '00002-b.json': runAt(1) })).toEqual([])
  expect(warningsOf({ 'a.json': runAt(2), 'b.json': runAt(1) })).toEqual([expect.stringContaining('oldest first')])
})
