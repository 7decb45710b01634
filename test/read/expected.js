/** The outline of each file in fixtures/read/. */
export const EXPECTED = {
  'asv.json': {
    'shelf.Suite.time_find/near': 'time 0.002 s lower',
    'shelf.Suite.time_find/far': 'fail: gave no result',
    'shelf.peakmem_load': 'memory 4096 B lower',
  },
  'autocannon.json': {
    '/shelf':
      'pass; throughput 2000 requests/s higher; time 0.0045 s lower; (median 0.004 s lower); (p99 0.012 s lower); failure rate 0.05 lower',
  },
  'benchmark-ips.json': {
    join: 'throughput 1500.5 ops/s higher',
  },
  'benchmark-ips.txt': {
    concat: 'throughput 1250000 ops/s higher',
  },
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
  'dart.txt': {
    Shuffle: 'time 0.0000125,0.0000135 s lower',
  },
  'deno-bench.json': {
    'url_bench.ts/urls/split': 'time 2.5e-7 s lower; (p99 4e-7 s lower)',
    'url_bench.ts/join': 'fail: no host',
  },
  'divan.txt': {
    'shelf/find/16': 'time 3.2e-8 s lower',
    'shelf/find/64': 'time 0.0000015 s lower',
    'shelf/reindex': 'skip',
  },
  'gnu-time.txt': {
    'bin/index shelf.db': 'time 62.5 s lower; (user 58.5 s lower); (system 1.25 s lower); memory 2097152 B lower',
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
  'gungraun.jsonl': {
    'shelf::lookups::find/short': 'instructions 1800 lower; (estimated cycles 2500 lower)',
  },
  'gungraun.txt': {
    'shelf::lookups::scan/long': 'instructions 52000 lower; (estimated cycles 81000 lower)',
  },
  'haskell-criterion.csv': {
    'fold/strict': 'time 0.0025 s lower',
  },
  'hyperfine.json': {
    'bin/tool --fast': 'time 0.2,0.3 s lower; (user 0.1 s lower); (system 0.05 s lower)',
    'tool --broken': 'fail: exit code 2',
    'tool --racy': 'flaky: killed by a signal; time 0.4 s lower; (user 0.1 s lower); (system 0.05 s lower)',
  },
  'jest.json': {
    'loan.test.js/a loan/is due': 'pass; (duration 0.004 s lower)',
    'loan.test.js/a loan/renews': 'fail: expected 2',
    'loan.test.js/fines': 'skip',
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
  'libtest-json.jsonl': {
    'loans::due': 'pass; (duration 0.5 s lower)',
    'loans::renews': 'fail: left: 1',
    'src/lib.rs - fine': 'skip',
  },
  'lighthouse.json': {
    '/shop/largest-contentful-paint': 'time 1.5 s lower',
    '/shop/total-blocking-time': '(time 0 s lower)',
    '/shop/cumulative-layout-shift': 'shift 0.25 lower',
    '/shop/performance': '(score 0.9 higher)',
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
  'locust.csv': {
    'GET /books':
      'pass; time 0.0125 s lower; (median 0.011 s lower); (p99 0.03 s lower); (throughput 40 requests/s higher); failure rate 0.01 lower',
    'POST /loans': 'fail: every request failed',
  },
  'mitata.json': {
    'maps/get 8': 'time 1.2e-8 s lower',
    'maps/get 0': 'fail: empty',
  },
  'mocha.json': {
    'catalogue.js/Catalogue lists': 'pass; (duration 0.007 s lower)',
    'catalogue.js/Catalogue sorts': 'fail: out of order',
    'catalogue.js/Catalogue pages': 'skip',
  },
  'nanobench.json': {
    'queues/push': 'time 0.000005 s lower',
  },
  'native.json': {
    'gemm/128': 'time 0.000012,0.000014 s lower',
  },
  'nunit.xml': {
    'Shelf.Loans.IsDue': 'pass; (duration 0.25 s lower)',
    'Shelf.Loans.Renews(2)': 'fail: Expected: 2',
    'Shelf.Loans.Fines': 'skip: later',
  },
  'nvbench.json': {
    'reduce/T=F32': 'time 0.002 s lower; (cpu_time 0.003 s lower)',
    'reduce/T=F64': 'fail: Unexpected error: out of memory',
  },
  'oha.json': {
    requests: 'pass; throughput 900 requests/s higher; time 0.01 s lower; (p99 0.04 s lower); failure rate 0.25 lower',
  },
  'perf-stat.jsonl': {
    'instructions:u': 'count 9000 lower',
  },
  'perf-stat.txt': {
    'task-clock': 'time 0.25 s lower',
    'page-faults': '(count 120 lower)',
    cycles: 'skip: not supported',
  },
  'pyperf.json': {
    startup: 'time 0.011,0.012,0.013 s lower',
    footprint: 'memory 4096 B lower',
  },
  'pytest-benchmark.json': {
    'tests/test_io.py::test_parse[small]': 'time 0.002,0.0024,0.0019 s lower',
    'tests/test_io.py::test_dump': 'time 0.5 s lower',
  },
  'size-limit.json': {
    'dist/shop.js': 'size 12000 B lower',
    'dist/shop.js/limit': 'fail',
  },
  'tap.txt': {
    'returns/on time': 'pass',
    'returns/late': 'fail: no fine',
    holds: 'skip: next year',
  },
  'tinybench.json': {
    clone: 'time 0.0005 s lower',
    freeze: 'fail: frozen',
  },
  'trx.xml': {
    'Shelf.Doors.Opens': 'pass; (duration 61.5 s lower)',
    'Shelf.Doors.Closes': 'fail: still open',
  },
  'vegeta.json': {
    requests:
      'pass; time 0.002 s lower; throughput 49.5 requests/s higher; (p99 0.009 s lower); failure rate 0.01 lower',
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
  'wrk.txt': {
    '/cart': 'pass; throughput 100 requests/s higher; time 0.002 s lower; (p99 0.008 s lower); failure rate 0.01 lower',
  },
}
