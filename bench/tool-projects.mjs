// Small projects for real harnesses. Each has three cases; `files(work)` gives the case `sum` that much work, 100 being usual.
import { fileURLToPath } from 'node:url'

const MODULES = fileURLToPath(new URL('../node_modules', import.meta.url))

const goProject = (sum, imports = '') => ({
  'go.mod': 'module example.org/tools\n\ngo 1.22\n',
  'tools_test.go': `package tools
import ("crypto/sha256"; "strconv"; "testing"${imports})
var data = make([]byte, 1<<20)
func hash(size int) { sha256.Sum256(data[:size]) }
func BenchmarkFormat(b *testing.B) { var out []byte; for i := range b.N { out = strconv.AppendFloat(out[:0], float64(i%999)/7, 'g', -1, 64) } }
func BenchmarkSum(b *testing.B) { for range b.N { ${sum} } }
func BenchmarkParse(b *testing.B) { for range b.N { strconv.ParseFloat("3.14159265358979", 64) } }
`,
})
const goRun = (time) => `go test -run '^$' -bench "$DELTAGATE_FILTER" -benchtime ${time} ./...`
const go = { needs: 'go', run: goRun('100ms'), files: (work) => goProject(`hash(${work * 100})`) }

const goTogether = { ...go, pairings: ['together'] }

export const PROJECTS = {
  go,
  'pytest-benchmark': {
    needs: 'pytest',
    run: 'pytest --benchmark-only --benchmark-max-time 0.15 --benchmark-json out.json',
    path: 'out.json',
    files: (work) => ({
      'test_tools.py': `import json
def test_dump(benchmark): benchmark(json.dumps, list(range(2000)))
def test_sum(benchmark): benchmark(lambda: sum(i * i for i in range(${work * 20})))
def test_sort(benchmark): benchmark(sorted, [i * 7919 % 2003 for i in range(2000)])
`,
    }),
  },
  vitest: {
    needs: 'node',
    setup: `ln -sfn ${MODULES} node_modules`,
    run: 'npx vitest bench --run --outputJson out.json',
    path: 'out.json',
    files: (work) => ({
      'package.json': '{ "type": "module" }',
      'tools.bench.js': `import { bench } from 'vitest'
const options = { time: 150, warmupTime: 250 }
const numbers = Array.from({ length: 20000 }, (_, i) => (i * 7919) % 20011)
const some = numbers.slice(0, ${work * 100})
bench('dump', () => { JSON.stringify(numbers) }, options)
bench('sum', () => { globalThis.total = some.reduce((sum, n) => sum + Math.sin(n), 0) }, options)
bench('join', () => { numbers.join() }, options)
`,
    }),
  },
  'google-benchmark': {
    needs: 'g++',
    setup: 'g++ -O2 tools.cc -lbenchmark_main -lbenchmark -o tools',
    run: './tools --benchmark_filter="$DELTAGATE_FILTER" --benchmark_min_time=0.1s --benchmark_format=json',
    files: (work) => ({
      'tools.cc': `#include <benchmark/benchmark.h>
#include <cmath>
#include <string>
static void format(benchmark::State& state) { for (auto _ : state) benchmark::DoNotOptimize(std::to_string(3.14159)); }
static void sum(benchmark::State& state) { for (auto _ : state) for (int i = 0; i < ${work * 10}; i++) benchmark::DoNotOptimize(std::sin(i % 10)); }
static void fill(benchmark::State& state) { for (auto _ : state) benchmark::DoNotOptimize(std::string(state.range(0), 'x')); }
BENCHMARK(format);
BENCHMARK(sum);
BENCHMARK(fill)->Arg(4096);
`,
    }),
  },
  hyperfine: {
    needs: 'hyperfine',
    run: "hyperfine -N --runs 3 --export-json out.json 'awk -f join.awk' 'awk -f sum.awk' 'awk -f root.awk'",
    path: 'out.json',
    files: (work) => ({
      'join.awk': 'BEGIN { for (i = 0; i < 300000; i++) text = "n" i }',
      'sum.awk': `BEGIN { for (i = 0; i < ${work * 10_000}; i++) sum += i }`,
      'root.awk': 'BEGIN { for (i = 0; i < 600000; i++) sum += sqrt(i) }',
    }),
  },

  // Where sharing a core could mislead.
  'go-fixed-count': { ...goTogether, run: goRun('10000x') },
  'go-sleeps': {
    ...goTogether,
    files: (work) => goProject(`time.Sleep(${work * 200} * time.Microsecond)`, '; "time"'),
  },
  'go-compiles-first': {
    ...goTogether,
    run: `echo "package tools; const salt = $RANDOM$RANDOM + 1.0" > salt.go\n${go.run}`,
  },
  'go-loses-a-thread': {
    ...goTogether,
    files: (work) => {
      const serial = 'hash(1<<20); hash(1<<20)'
      return goProject(
        work > 100 ? serial : 'done := make(chan bool); go func() { hash(1<<20); done <- true }(); hash(1<<20); <-done',
      )
    },
  },
}
