import fc from 'fast-check'
// Other versions, options and mishaps of the tools than the fixtures show.
import { describe, expect, test } from 'vitest'
import { FIXTURES, idsIn, lines, outline, read, readInDetail } from './reading.js'

describe('Google Benchmark', () => {
  const file = (...rows) => ({
    'g.json': { benchmarks: rows.map(([name, time]) => ({ name, real_time: time, cpu_time: '' })) },
  })

  test("an old file's aggregates are not cases, though a name may end in _mean", () => {
    const rows = [
      ['BM_a', 1],
      ['BM_a', 3],
      ['BM_a_mean', 2],
      ['BM_a_stddev', 1],
      ['BM_rolling_mean', 7],
      ['BM_a_BigO'],
      ['BM_a_RMS'],
    ]
    expect(outline(file(...rows))).toEqual({ BM_a: 'time 1e-9,3e-9 s lower', BM_rolling_mean: 'time 7e-9 s lower' })
  })

  test('aggregates alone give the median and its spread', () => {
    const { cases } = read(file(['BM_a_mean', 5], ['BM_a_median', 4], ['BM_a_stddev', 1], ['BM_a_cv', 0.2])).run
    expect(cases).toMatchObject([{ id: 'BM_a', metrics: [{ samples: [4e-9], spread: 1e-9 }] }])
  })

  test('a bare NaN or Infinity costs only its counter', () => {
    const text = '{"benchmarks": [{"name": "BM_NaN", "real_time": 2, "cpu_time": -Infinity, "ratio": NaN}]}'
    expect(outline({ 'g.json': text })).toEqual({ BM_NaN: 'time 2e-9 s lower; (cpu_time s lower); (ratio)' })
  })

  test("MSVC's NaN and an unescaped path do no harm", () => {
    const text =
      '{"context": {"executable": "C:\\out\\\\a.exe"}, "benchmarks": [{"name": "a", "real_time": 2, "cpu_time": -nan(ind)}]}'
    expect(outline({ 'g.json': text })).toEqual({ a: 'time 2e-9 s lower; (cpu_time s lower)' })
  })

  test('its CSV is read under the lines about the machine', () => {
    const text = lines(
      'Run on (4 X 3100 MHz CPU s)',
      'Load Average: 0.1, 0.2, 0.3',
      'name,iterations,real_time,cpu_time,time_unit,error_occurred',
      '"BM_a",10,2,,ms,',
      '"BM_b",,,,,true',
    )
    expect(outline({ 'g.csv': text })).toEqual({ BM_a: 'time 0.002 s lower', BM_b: 'fail' })
  })
})

describe('Rust', () => {
  test('libtest and criterion share one log', () => {
    const { files, run } = readInDetail({ log: FIXTURES['cargo-bench.txt'] + FIXTURES['criterion-text.txt'] })
    expect([files[0].format, run.cases.length]).toEqual(['cargo-bench, criterion-text', 6])
  })

  test("criterion's warnings may split a line in libtest's style", () => {
    const text = lines(
      'test slow one ... ',
      'Warning: Unable to complete 100 samples',
      'bench:   1,500 ns/iter (+/- 20)',
    )
    expect(read({ text }).run.cases).toMatchObject([{ id: 'slow one', metrics: [{ samples: [1.5e-6], spread: 2e-8 }] }])
  })

  test('a panic fails the benchmark that was warming up', () => {
    const text = lines('Benchmarking a/b: Warming up for 3.0000 s', "thread 'main' panicked at b.rs:1:1:", 'oops')
    expect(outline({ text })).toEqual({ 'a/b': "fail: thread 'main' panicked at b.rs:1:1:\noops" })
  })

  test("criterion's standard error may lie beside its results", () => {
    const files = { 'out.txt': FIXTURES['criterion-text.txt'], 'err.txt': 'Benchmarking hash/short: Analyzing\n' }
    expect(idsIn(files)).toHaveLength(2)
  })

  test('a failed build is a failing case', () => {
    expect(outline({ text: 'error: could not compile `trie`\n' })).toEqual({
      cargo: 'fail: error: could not compile `trie`',
    })
  })

  test.each([
    ['libtest reports fewer tests than it announced', lines('running 2 tests', 'test a ... bench: 5 ns/iter (+/- 1)')],
    ['criterion stops while it measures', `${FIXTURES['criterion-text.txt']}Benchmarking c: Analyzing\n`],
  ])('it is an error when %s', (_, text) => {
    expect(() => read({ text })).toThrow('is cut off')
  })

  test("criterion's folder gives the new run, not the base or the change", () => {
    const estimates = (median) => ({ median: { point_estimate: median }, median_abs_dev: {} })
    const files = {
      'criterion/hash/a_b/base/estimates.json': estimates(900),
      'criterion/hash/a_b/change/estimates.json': { mean: { point_estimate: 0.5 } },
      'criterion/hash/a_b/new/benchmark.json': { full_id: 'hash/a:b' },
      'criterion/hash/a_b/new/estimates.json': estimates(110),
      'criterion/hash/a_b/new/sample.json': { iters: [10, 20], times: [1000, 2400] },
      'criterion/hash/a_b/new/tukey.json': [1, 2, 3, 4],
      'criterion/report/index.html': '<html></html>',
      'criterion/sum/new/estimates.json': estimates(7),
    }
    expect(outline(files)).toEqual({ 'hash/a:b': 'time 1e-7,1.2e-7 s lower', sum: 'time 7e-9 s lower' })
    expect(readInDetail(files)).toMatchObject({ warnings: [], notes: [] })
  })
})

describe("github-action-benchmark's own JSON", () => {
  const files = { 'c.json': [{ name: 'Free memory', unit: 'MB', value: 2 }] }

  test.each([
    ['customBiggerIsBetter', 'higher'],
    ['customSmallerIsBetter', 'lower'],
  ])('%s overrides the unit', (format, better) => {
    expect(outline(files, { format })).toEqual({ 'Free memory': `value 2000000 B ${better}` })
  })

  test('a direction that nothing tells is a warning', () => {
    expect(read({ 'c.json': FIXTURES['custom-json.json'] }).warnings).toEqual([expect.stringContaining('"Widgets"')])
  })
})

describe('JUnit', () => {
  test('a repeated name is another case', () => {
    const xml = '<testsuite name="s"><testcase name="a"/><testcase name="a"><failure/></testcase></testsuite>'
    expect(outline({ xml })).toEqual({ 's/a': 'pass', 's/a #2': 'fail' })
  })

  test('a suite that could not load fails', () => {
    expect(outline({ xml: '<testsuites><testsuite name="s" errors="1"/></testsuites>' })).toEqual({ s: 'fail' })
  })

  test('ids are the same on every runner', () => {
    const at = (root) => idsIn({ xml: `<testsuite name="${root}"><testcase name="a"/></testsuite>` })
    const roots = ['/home/runner/work/app/app/t/x.js', 'D:\\a\\app\\app\\t\\x.js', '/__w/app/app/t/x.js']
    expect(roots.flatMap(at)).toEqual(['t/x.js/a', 't/x.js/a', 't/x.js/a'])
  })

  test("control characters from a test's output do no harm", () => {
    const xml =
      '<testsuite><testcase name="a"><failure message="x&#27;&#x0;y&#10;z">\x07</failure></testcase></testsuite>'
    expect(outline({ xml })).toEqual({ a: 'fail: xy\nz' })
  })
})

test('an emoji written as two XML references does no harm', () => {
  const xml = '<testsuite><testcase name="a"><system-out>&#55357;&#56832;</system-out></testcase></testsuite>'
  expect(outline({ xml })).toEqual({ a: 'pass' })
})

test('an unknown CTRF status is no pass', () => {
  const json = { results: { tool: {}, tests: [{ name: 'a', status: 'other', rawStatus: 'interrupted' }] } }
  expect(outline({ json })).toEqual({ a: 'skip: its status is interrupted' })
})

describe('k6', () => {
  const trend = { type: 'trend', contains: 'time', values: { med: 20 } }

  test("in handleSummary's shape, ok means that a threshold held", () => {
    const metrics = { login: { ...trend, thresholds: { 'med<50': { ok: true } } } }
    const root_group = { groups: [], checks: [{ name: 'is 200', passes: 3, fails: 0 }] }
    expect(outline({ json: { metrics, root_group } })).toEqual({
      login: 'time 0.02 s lower',
      'thresholds/login/med<50': 'pass',
      'checks/is 200': 'pass',
    })
  })

  test('the versioned summary is read', () => {
    const errors = { name: 'errors', type: 'rate', contains: 'default', values: { matches: 1, total: 4 } }
    const results = {
      metrics: [{ name: 'login', ...trend }, errors],
      checks: { results: [{ name: 'is 200', passes: 0, fails: 1 }] },
    }
    expect(outline({ json: { metadata: {}, results } })).toEqual({
      login: 'time 0.02 s lower',
      errors: 'rate 0.25 lower',
      'checks/is 200': 'fail: failed 1 of 1 times',
    })
  })
})

test('Catch2 without analysis has the mean in its only row', () => {
  const text = lines(
    'benchmark name   samples   iterations   mean',
    '-'.repeat(79),
    'fib 20   100   2   41.5 us',
    '='.repeat(79),
  )
  expect(outline({ text })).toEqual({ 'fib 20': 'time 0.0000415 s lower' })
})

test('pytest-benchmark samples that are only some of the rounds give way to the median', () => {
  const stats = { median: 2, rounds: 50, data: [9, 8] }
  expect(outline({ json: { benchmarks: [{ name: 'a', fullname: 'a', stats }] } })).toEqual({ a: 'time 2 s lower' })
})

test('a placeholder for the largest number is no measurement', () => {
  const json = [{ name: 'a', unit: 'ops/ms', value: Number.MAX_VALUE }]
  expect(outline({ json })).toEqual({ a: 'fail: gave no result' })
})

test("stalls do not widen the spread around Vitest's or pytest-benchmark's median", () => {
  const benchmarks = [{ name: 'a', median: 1000, p75: 1674.5, sd: 90_000 }]
  const files = {
    'v.json': { files: [{ filepath: 'v.js', groups: [{ fullName: 'v.js', benchmarks }] }] },
    'p.json': { benchmarks: [{ name: 'b', fullname: 'b', stats: { median: 1, iqr: 1.349, stddev: 90 } }] },
  }
  expect(read(files).run.cases.map(({ metrics }) => metrics[0].spread)).toEqual([1, 1])
})

test('one case with null statistics fails alone', () => {
  const entry = (benchmark, score) => ({ benchmark, mode: 'avgt', primaryMetric: { score, scoreUnit: 's/op' } })
  expect(outline({ json: [entry('a', 'NaN'), entry('b', 2)] })).toEqual({
    'a/avgt': 'fail: gave no result',
    'b/avgt': 'time 2 s lower',
  })
})

test('lm-eval before 0.4 has perplexity the right way round', () => {
  const json = { results: { story: { ppl: 7.5, ppl_stderr: 0.2, acc: 0.5 } }, versions: { story: 0 } }
  expect(outline({ json })).toEqual({ story: 'acc 0.5 higher; (ppl 7.5 lower)' })
})

test("KernelBench's baseline times have their level in the file", () => {
  const json = { level1: { '1_Matmul.py': { mean: 3, std: 0.1, num_trials: 100 }, '2_Conv.py': null } }
  expect(outline({ json })).toEqual({
    'level1/1_Matmul.py': 'time 0.003 s lower',
    'level1/2_Conv.py': 'fail: gave no result',
  })
})

test('documents appended to one file are repetitions', () => {
  expect(outline({ 'bmf.json': FIXTURES['bmf.json'].repeat(2) }).binary).toBe('file-size 1048576,1048576 B lower')
})

test('a value in another unit is rounded to fifteen digits', () => {
  const values = fc.oneof(
    fc.double({ min: 1e-3, max: 1e18, noNaN: true }),
    fc.nat().map((digits) => digits / 1000),
    // The sixteenth digit is a five.
    fc.integer({ min: 1e14, max: 1e15 }).map((digits) => (digits + 0.5) / 1e9),
  )
  const samples = fc.sample(values, { seed: 20300131, numRuns: 10_000 })
  const { run } = read({
    'a.json': { deltagate: 1, cases: [{ id: 'a', metrics: [{ name: 't', unit: 'ms', samples }] }] },
  })
  expect(run.cases[0].metrics[0].samples).toEqual(samples.map((ms) => Number((ms * 1e-3).toPrecision(15))))
})
