import { describe, expect, test } from 'vitest'
import { FIXTURES, idsIn, lines, outline, read } from './reading.js'

const results = (...names) => ({ 'go.txt': lines(...names.map((name) => `Benchmark${name}\t100\t5 ns/op`)) })
const log = (...rows) => ({ 'go.txt': lines('goos: linux', 'pkg: p', ...rows) })

describe('the core count at the end of a name', () => {
  test.each([
    ['goes when every name has it', ['A-8', 'B/top-10-8'], ['A', 'B/top-10']],
    ['goes when there are only sub-benchmarks', ['A/x-4', 'B/y-4'], ['A/x', 'B/y']],
    ['is not found in size-1 and size-2', ['A/size-1', 'A/size-2'], ['A/size-1', 'A/size-2']],
    ['is not found beside a name that has none', ['A', 'B/top-10'], ['A', 'B/top-10']],
    ['stays where -cpu lists several', ['A', 'A-2', 'A-4', 'B-8'], ['A', 'A-2', 'A-4', 'B']],
  ])('%s', (_, names, ids) => {
    expect(idsIn(results(...names))).toEqual(ids.map((id) => `Benchmark${id}`))
  })

  test('is not found in a name that -v announced', () => {
    expect(idsIn(log('BenchmarkA/top-10', 'BenchmarkA/top-10\t1\t5 ns/op', 'PASS'))).toEqual(['p/BenchmarkA/top-10'])
  })

  test('goes from a failure too', () => {
    const files = log(
      'BenchmarkA/x-4 \t--- FAIL: BenchmarkA/x-4',
      '--- FAIL: BenchmarkA',
      'BenchmarkB-4\t1\t5 ns/op',
      'FAIL',
    )
    expect(outline(files)).toEqual({ 'p/BenchmarkA/x': 'fail', 'p/BenchmarkB': 'time 5e-9 s lower' })
  })
})

test('-count repeats are samples of one case', () => {
  expect(outline(results('A-2', 'A-2', 'A-2'))).toEqual({ BenchmarkA: 'time 5e-9,5e-9,5e-9 s lower' })
})

test('one name in two packages is two cases', () => {
  const files = log('BenchmarkA-2\t1\t5 ns/op', 'ok  \tp\t1.0s', 'BenchmarkA-2\t1\t6 ns/op', 'ok  \tq\t1.0s')
  expect(idsIn(files)).toEqual(['p/BenchmarkA', 'q/BenchmarkA'])
})

test('the time has one name in any unit', () => {
  expect(outline({ a: 'BenchmarkA 1 990 us/op\nBenchmarkA 1 2 ms/op\n' })).toEqual({
    BenchmarkA: 'time 0.00099,0.002 s lower',
  })
})

test("a benchmark's own metrics gate only when it reports no time", () => {
  expect(outline({ a: lines('BenchmarkA 1 5 ns/op 3 rows/s', 'BenchmarkB 1 3 rows/s NaN misses/op') })).toEqual({
    BenchmarkA: 'time 5e-9 s lower; (rows/s 3 rows/s higher)',
    BenchmarkB: 'rows/s 3 rows/s higher; misses/op misses/op lower',
  })
})

test('what a benchmark prints may come between its name and its result', () => {
  const files = log('BenchmarkA-2   \tconnecting', '{"level":"info"}', '     100\t   5 ns/op', 'PASS')
  expect(outline(files)).toEqual({ 'p/BenchmarkA': 'time 5e-9 s lower' })
})

describe('a crash', () => {
  test('fails the benchmark that was running', () => {
    const files = log('BenchmarkA-2\t1\t5 ns/op', 'BenchmarkB-2 \tpanic: nil map', 'exit status 2', 'FAIL\tp\t0.1s')
    expect(outline(files)['p/BenchmarkB']).toBe('fail: panic: nil map')
  })

  test('fails the package when no benchmark was named, even if the log stops there', () => {
    expect(outline(log('BenchmarkA-2\t1\t5 ns/op', 'panic: nil map')).p).toBe('fail: panic: nil map')
  })

  test('of the build fails its package', () => {
    const files = log('BenchmarkA-2\t1\t5 ns/op', 'ok  \tp\t1.0s', 'FAIL\tq [build failed]')
    expect(outline(files).q).toBe('fail: go test failed: [build failed]')
  })

  test('of the build is seen between the events of -json', () => {
    const cases = outline({ 'go.json': `${FIXTURES['go-test-json.jsonl']}FAIL\tq [build failed]\n` })
    expect(cases).toMatchObject({
      q: 'fail: go test failed: [build failed]',
      'example.org/codec/TestEncode': expect.stringMatching(/^pass/),
    })
  })

  test('fails the test that -json never saw end', () => {
    const events = [
      { Action: 'run', Package: 'p', Test: 'TestA' },
      { Action: 'output', Package: 'p', Test: 'TestA', Output: 'panic: test timed out\n' },
      { Action: 'fail', Package: 'p' },
    ]
    expect(outline({ 'go.json': lines(...events.map((event) => JSON.stringify(event))) })).toEqual({
      'p/TestA': 'fail: panic: test timed out',
    })
  })
})

describe('a log that stops early', () => {
  test.each(['BenchmarkB-2 \t', 'BenchmarkB-2\t100\t5', 'BenchmarkB-2\t100\t5 ns/'])('at %j is an error', (end) => {
    expect(() => read({ 'go.txt': `goos: linux\nBenchmarkA-2\t1\t5 ns/op\n${end}` })).toThrow('go.txt is cut off')
  })

  test('after a whole line is a warning', () => {
    expect(read(log('BenchmarkA-2\t1\t5 ns/op')).warnings).toEqual([expect.stringContaining('closing PASS or FAIL')])
  })

  test('between two events of -json is an error', () => {
    expect(() => read({ 'go.json': '{"Action":"run","Package":"p","Test":"TestA"}\n' })).toThrow(
      'cut off at "package p"',
    )
  })
})

test('a panic that an old -json filed under the test still ends the package', () => {
  const events = [
    { Action: 'output', Package: 'p', Test: 'TestA', Output: 'FAIL\tp\t0.1s\n' },
    { Action: 'fail', Package: 'p', Test: 'TestA' },
  ]
  expect(outline({ 'go.json': lines(...events.map((event) => JSON.stringify(event))) })).toEqual({ 'p/TestA': 'fail' })
})

test('repetitions keep every sample, whatever changes from line to line', () => {
  const results = ['NaN ns/op\t8 B/op', '1 ns/op\t8 B/op', '2 ns/op\t9 B/op', '3e0 ns/op', '4 us/op', '5 ns/op\t7 B/op']
  expect(outline({ 'go.txt': lines(...results.map((result) => `BenchmarkA-2\t10\t${result}`), 'PASS') })).toEqual({
    BenchmarkA: 'time 1e-9,2e-9,3e-9,0.000004,5e-9 s lower; B/op 8,8,9,7 B lower',
  })
})
