// What newer versions of the tools write, and how test runners and load tests go wrong.
import { describe, expect, test } from 'vitest'
import { FIXTURES, judged, lines, outline, read } from './reading.js'

const edited = (name, change) => {
  const data = JSON.parse(FIXTURES[name])
  change(data)
  return { [name]: data }
}

describe('hyperfine', () => {
  const first = (command, time, memory) => ({
    command,
    mean: time,
    user: 0,
    times: [time],
    memory_usage_byte: [memory],
  })
  const second = (command, time, memory) => ({
    command,
    measurements: [{ time_wall_clock: { value: time }, memory_peak_resident: { value: memory }, exit_code: 0 }],
    summary: { time_user: { mean: 0 } },
  })

  test('2 gives the same cases as 1', () => {
    expect(outline({ 'h.json': { schema_version: 2, results: [second('index', 0.5, 2048)] } })).toEqual(
      outline({ 'h.json': { results: [first('index', 0.5, 2048)] } }),
    )
  })

  test("1's running maximum of memory blames only the command that set it", () => {
    const side = (memory) => ({ 'h.json': { results: [first('index', 0.5, memory), first('noop', 0.01, memory)] } })
    expect(judged(side(1e7), side(9e7)).findings).toEqual(['index memory'])
  })
})

test('Vitest 5 has its benchmarks in the test report, and a speed-up passes', () => {
  const side = (p50) =>
    edited('jest.json', (report) => {
      const benchmarks = [
        { tasks: [{ name: 'native', latency: { mean: p50 * 2, p50 }, throughput: { mean: 1 / p50 } }] },
      ]
      report.success = true
      report.testResults = [{ name: 'a.bench.ts', assertionResults: [{ title: 'sort', status: 'passed', benchmarks }] }]
    })
  expect(outline(side(4))).toEqual({ 'a.bench.ts/sort/native': 'time 0.004 s lower' })
  expect([judged(side(4), side(0.1)).verdict, judged(side(0.1), side(4)).verdict]).toEqual(['pass', 'fail'])
})

test("Go's Unit lines give a unit its direction", () => {
  const side = (hits) => ({
    'go.txt': lines('Unit hits better=higher', `BenchmarkGet-4 100 50 ns/op ${hits} hits`, 'PASS'),
  })
  expect([judged(side(90), side(30)).findings, judged(side(30), side(90)).findings]).toEqual([
    ['BenchmarkGet hits'],
    [],
  ])
})

test("vLLM's embeddings gate on requests and their latency", () => {
  const run = { model_id: 'e', completed: 5, total_input_tokens: 50, request_throughput: 40, median_e2el_ms: 25 }
  expect(outline({ 'v.json': run })['e/rate=inf']).toBe(
    'request_throughput 40 requests/s higher; median_e2el 0.025 s lower',
  )
})

test('one more instruction in a hundred fails under Gungraun', () => {
  const side = (count) => ({ 'g.txt': FIXTURES['gungraun.txt'].replace('52000', count) })
  expect(judged(side(52000), side(53500), { threshold: '1%' }).findings).toEqual([
    'shelf::lookups::scan/long instructions',
  ])
})

test.each([
  [
    'a Jest file that does not load',
    edited('jest.json', ({ testResults }) =>
      testResults.push({ name: 'b.test.js', status: 'failed', message: 'no module', assertionResults: [] }),
    ),
    'b.test.js',
  ],
  [
    "Mocha's failed hook",
    edited('mocha.json', ({ failures }) =>
      failures.push({ title: '"before all" hook', fullTitle: 'Desk "before all" hook', err: {} }),
    ),
    'Desk "before all" hook',
  ],
  ['a TAP stream that bails out', { 't.tap': lines('1..2', 'ok 1 - a', 'Bail out! no disk') }, 'tests'],
  [
    'a Rust test that never ends',
    { 'c.jsonl': FIXTURES['libtest-json.jsonl'].split('\n').slice(0, 2).join('\n') },
    'loans::due',
  ],
  [
    'an NUnit assembly that does not load',
    { 'n.xml': '<test-run><test-suite type="Assembly" fullname="/out/A.dll" result="Failed"/></test-run>' },
    'A.dll',
  ],
])('%s is a failure, and the run is incomplete', (_, files, id) => {
  const { run } = read(files)
  expect([run.cases.find((item) => item.id === id)?.status, run.incomplete.length]).toEqual(['fail', 1])
})

test('TAP with fewer tests than it planned is incomplete', () => {
  expect(read({ 't.tap': lines('1..3', 'ok 1 - a') }).run.incomplete).toEqual([expect.stringContaining('cut off')])
})

test('a server that answers quickly with errors does not pass as faster', () => {
  const broken = edited('oha.json', (file) => {
    file.summary.requestsPerSec = 9000
    file.statusCodeDistribution = { 500: 1000 }
  })
  expect(judged({ 'oha.json': FIXTURES['oha.json'] }, broken).verdict).toBe('fail')
})

test('a command under GNU time that fails has no time', () => {
  expect(outline({ 't.txt': FIXTURES['gnu-time.txt'].replace('status: 0', 'status: 3') })).toEqual({
    'bin/index shelf.db': 'fail: exit code 3',
  })
})

test.each([
  ['--export-json', lines('Benchmark 1: sleep 1', '  Time (mean ± σ):      1.002 s ±  0.001 s')],
  ['--benchmark_out', lines('Benchmark      Time      CPU   Iterations', 'BM_a        12.5 ns  12.4 ns     5000')],
  ['--json --outputFile', lines('Test Suites: 1 passed, 1 total', 'Time:        0.512 s')],
  ['-x, or -j', lines(" Performance counter stats for 'true':", '   0.001200 seconds time elapsed')],
])('console text is refused with the flag %s', (flag, text) => {
  expect(() => read({ 'out.txt': text })).toThrow(flag)
})

test('an old NUnit report says success where a newer one says result', () => {
  const report = `<test-results><test-suite name="Cart" success="False"><results>
    <test-case name="Cart.Adds" executed="True" success="True" />
    <test-case name="Cart.Totals" executed="True" success="False"><failure><message>was 3</message></failure></test-case>
    <test-case name="Cart.Ships" executed="False" success="False" />
  </results></test-suite></test-results>`
  expect(outline({ 'r.xml': report })).toEqual({
    'Cart.Adds': 'pass',
    'Cart.Totals': 'fail: was 3',
    'Cart.Ships': 'skip',
  })
})
