import { describe, expect, test } from 'vitest'
import { FIXTURES, outline, read, readInDetail } from './reading.js'

const EXPECTED = {
  'benchmarkdotnet.json': {
    'Demo.Text.Join/job=Job(Runtime=.NET 8.0)': 'time 5e-8,5.2e-8 s lower; allocated 64 B lower',
    'Demo.Text.Join/job=Job(Runtime=.NET 9.0)': 'time 4e-8 s lower; allocated 64 B lower',
    'Demo.Text.Split': 'fail: gave no result',
  },
  'benchmarkjs.txt': {
    'multiply 4 x 4': 'throughput 1250000 ops/s higher',
    invert: 'fail: threw an error',
    transpose: 'throughput 42.5 ops/s higher',
  },
  'benchmarkluau.txt': {
    'n queens': 'time 0.0215 s lower',
    sieve: 'fail',
  },
  'bmf.json': {
    parse: 'time 0.0000025 s lower; (L1 Hits 900 lower)',
    binary: 'file-size 1048576 B lower',
  },
  'cargo-bench.txt': {
    'trie/tests::round_trip': 'skip: needs a disk',
    'trie/insert': 'time 0.0000124005 s lower; (throughput 82000000 B/s higher)',
    'trie/lookup': 'time 9.5e-8 s lower',
    'trie/remove': "fail: thread 'main' panicked at benches/trie.rs:40:5:\nkey not found",
  },
  'cargo-criterion.jsonl': {
    'hash/short': 'time 1e-7,1.2e-7 s lower',
  },
  'catch2-console.txt': {
    'Sorting/Large inputs/quick 1000': 'time 0.0000245 s lower',
    'Sorting/Large inputs/merge sort of a list that is already sorted': 'time 1.5 s lower',
    'Sorting/Large inputs/bogo': 'fail: Benchmark failed (gave up)',
    Searching: 'fail: REQUIRE( found )',
  },
  'catch2-xml.xml': {
    Sorting: 'pass',
    'Sorting/Large/quick': 'time 0.0000245 s lower',
    Searching: 'fail: a == b, with 1 == 2',
    'On a GPU': 'skip: no GPU',
  },
  'criterion-text.txt': {
    'hash/short': 'time 0.000001 s lower',
    'hash/a name that needs a line of its own': 'time 5e-10 s lower; (throughput 2147483648 B/s higher)',
  },
  'ctrf.json': {
    'shop.spec.ts/Shop/Checkout/pays/browser=firefox': 'pass; (duration 1.5 s lower)',
    'shop.spec.ts/Shop/Checkout/pays/browser=webkit': 'fail: timed out',
    refunds: 'skip',
  },
  'custom-json.json': {
    'Cold start': 'time 0.12 s lower',
    Requests: 'throughput 800 requests/s higher',
    Widgets: 'value 7 widgets',
  },
  'go-bench.txt': {
    'example.org/codec/BenchmarkEncode/size-16':
      'time 0.0000021,0.0000023 s lower; (MB/s 7620000,6960000 B/s higher); B/op 48,48 B lower; allocs/op 0,0 allocs/op lower',
    'example.org/codec/BenchmarkDecode': 'fail: codec_test.go:31: unexpected EOF',
  },
  'go-test-json.jsonl': {
    'example.org/codec/TestEncode': 'pass; (duration 0.25 s lower)',
    'example.org/codec/TestDecode': 'fail: codec_test.go:9: got 2, want 3',
    'example.org/codec/BenchmarkEncode': 'time 0.0000021 s lower',
    'example.org/store': 'fail: FAIL\texample.org/store [build failed]',
  },
  'google-benchmark.json': {
    'BM_Copy/64': 'time 0.00001,0.000012 s lower; (cpu_time 0.00001,0.000012 s lower)',
    BM_Open: 'fail: no such file',
    BM_Simd: 'skip: no AVX',
  },
  'hyperfine.json': {
    'bin/tool --fast': 'time 0.2,0.3 s lower; (user 0.1 s lower); (system 0.05 s lower)',
    'tool --broken': 'fail: exit code 2',
    'tool --racy': 'flaky: killed by a signal; time 0.4 s lower; (user 0.1 s lower); (system 0.05 s lower)',
  },
  'jmeter.csv': {
    'Open shelf': 'pass; time 0.04,0.044,0.042 s lower; failure rate 0.25 lower',
    Borrow: 'fail: every request failed',
  },
  'jmh.json': {
    'org.example.Cache.get/size=10/thrpt': 'throughput 2000,3000 ops/s higher; gc.alloc.rate.norm 24 B lower',
    'org.example.Cache.get/size=10/sample': 'time 0.000002 s lower',
  },
  'julia.json': {
    'solve/dense': 'time 0.0000015 s lower; memory 128 B lower; allocs 2 lower',
    'solve/sparse': 'time 7e-7,9e-7 s lower; memory 0 B lower; allocs 0 lower',
  },
  'junit.xml': {
    'org.example.CartTest/adds & removes': 'pass; (duration 1200.5 s lower)',
    'org.example.CartTest/totals': 'fail: expected <3>',
    'org.example.CartTest/when empty/totals': 'skip: not yet',
    'at the root': 'skip',
  },
  'k6.json': {
    http_req_duration: 'time 0.03 s lower; (p95 0.06 s lower)',
    'thresholds/http_req_duration/p(95)<50': 'fail',
    'thresholds/http_req_duration/med<100': 'pass',
    http_req_failed: 'rate 0.1 lower',
    http_reqs: '(throughput 5 requests/s higher)',
    'checks/cart/has items': 'fail: failed 2 of 10 times',
  },
  'kernelbench.json': {
    1: 'pass; time 0.0025 s lower',
    2: 'fail: Output mismatch',
    '1/sample=1': 'pass; time 0.004 s lower',
  },
  'llama-bench.csv': {
    'tiny 1B Q4_0/pp512/n_threads=4': 'throughput 310.25 tokens/s higher',
    'tiny 1B Q4_0/pp512/n_threads=8': 'throughput 580.5 tokens/s higher',
    'tiny 1B Q4_0/tg128/d1024': 'throughput 42.5 tokens/s higher',
  },
  'lm-eval.json': {
    quiz: 'acc 0.6 higher; (acc_norm 0.65 higher)',
    prose: 'word_perplexity 12.5 lower',
  },
  'native.json': {
    'gemm/128': 'time 0.000012,0.000014 s lower',
  },
  'pyperf.json': {
    startup: 'time 0.011,0.012,0.013 s lower',
    footprint: 'memory 4096 B lower',
  },
  'pytest-benchmark.json': {
    'tests/test_io.py::test_parse[small]': 'time 0.002,0.0024,0.0019 s lower',
    'tests/test_io.py::test_dump': 'time 0.5 s lower',
  },
  'vitest-bench.json': {
    'sort.bench.ts > short/native': 'time 0.00025 s lower',
    'sort.bench.ts > long/native': 'time 0.004 s lower',
  },
  'vllm-serving.json': {
    'example/tiny/rate=inf/concurrency=8':
      '(request_throughput 5 requests/s higher); throughput 640 tokens/s higher; median_ttft 0.08 s lower; (p99_ttft 0.2 s lower)',
    'example/tiny/rate=inf/concurrency=8/requests': 'fail: 1 of 100 requests failed.',
  },
}

describe.each(Object.entries(FIXTURES))('%s', (name, text) => {
  const format = name.split('.')[0]

  test('is detected by its content, whatever it is called', () => {
    expect(outline({ results: text })).toEqual(EXPECTED[name])
    expect(readInDetail({ [name]: text }).files).toEqual([{ path: name, format }])
  })

  test('is read when `format` names it', () => {
    expect(outline({ [name]: text }, { format })).toEqual(EXPECTED[name])
  })
})

test.each([
  ['go', 'go-bench.txt'],
  ['cargo', 'cargo-bench.txt'],
  ['pytest', 'pytest-benchmark.json'],
  ['googlecpp', 'google-benchmark.json'],
  ['catch2', 'catch2-console.txt'],
  ['CATCH2', 'catch2-xml.xml'],
])("github-action-benchmark's name %s reads %s", (format, name) => {
  expect(outline({ [name]: FIXTURES[name] }, { format })).toEqual(EXPECTED[name])
})

test.each([
  ['go-bench.txt', { cpu: 'Example CPU 9000', os: 'linux', arch: 'amd64' }],
  ['google-benchmark.json', { cores: 4 }],
  ['pytest-benchmark.json', { cpu: 'Example CPU 9000', cores: 4, arch: 'x86_64', os: 'Linux' }],
  ['pyperf.json', { cpu: 'Example CPU 9000', cores: 4 }],
  ['benchmarkdotnet.json', { cpu: 'Example CPU 9000', cores: 4, arch: 'X64' }],
  ['llama-bench.csv', { cpu: 'Example CPU 9000' }],
  ['kernelbench.json', { gpu: 'Example GPU' }],
])('%s records the hardware, and nothing that changes between runs', (name, environment) => {
  expect(read({ [name]: FIXTURES[name] }).run.environment).toEqual(environment)
})

test.each([
  ['cargo-bench.txt', "a quarter of libtest's range", 200e-9],
  ['criterion-text.txt', 'what a 95% interval of 100 samples implies', (10e-9 / 1.96) * 10],
  ['benchmarkjs.txt', 'what a 95% margin of 100 samples implies', 125_000],
  ['catch2-console.txt', 'the third row', 900e-9],
  ['custom-json.json', 'a percentage of the value', 0.006],
  ['lm-eval.json', 'the standard error', 0.02],
])('the spread in %s is %s', (name, _, spread) => {
  const [headline] = read({ [name]: FIXTURES[name] }).run.cases.find(({ metrics }) => metrics).metrics
  expect(headline.spread / spread).toBeCloseTo(1, 6)
})

test.each([
  ['junit.xml', { file: 'src/CartTest.java', line: 40 }],
  ['ctrf.json', { file: 'e2e/shop.spec.ts', line: 14 }],
  ['catch2-console.txt', { file: 'test/sort.cpp', line: 12 }],
])('a failure in %s keeps its place in the source', (name, source) => {
  expect(read({ [name]: FIXTURES[name] }).run.cases.find(({ status }) => status === 'fail').source).toEqual(source)
})
