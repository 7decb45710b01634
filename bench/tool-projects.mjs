// A generated suite for each harness that is driven. `files(work)` gives case i that percentage of its usual work, in a file
// that is no benchmark. Each is run with the plain command that its users would have.
import { fileURLToPath } from 'node:url'

const MODULES = fileURLToPath(new URL('../node_modules', import.meta.url))

export const PROJECTS = {
  go: {
    needs: 'go',
    cases: 40,
    run: 'go test -bench . -benchmem ./...',
    files: (work) => ({
      'go.mod': 'module example.org/tools\n\ngo 1.22\n',
      'work.go': `package tools\n\nvar work = []int{${work}}\n`,
      'tools_test.go': `package tools
import ("hash/fnv"; "math"; "strconv"; "strings"; "testing")
var sink int
var kinds = []func(n int){
	func(n int) { h := fnv.New32(); h.Write(data[:n]); sink += int(h.Sum32()) },
	func(n int) { for i := range n / 20 { sink += len(strconv.FormatFloat(float64(i%9)/7, 'g', -1, 64)) } },
	func(n int) { for i := range n / 10 { sink += int(math.Sin(float64(i % 10))) } },
	func(n int) { for range n / 100 { sink += len(strings.Fields("one two three four five")) } },
}
var data = make([]byte, 1<<20)
func BenchmarkAll(b *testing.B) {
	for i, percent := range work {
		b.Run("case" + strconv.Itoa(i) + "_", func(b *testing.B) { for range b.N { kinds[i%4](100 * percent * (1 + i/4)) } })
	}
}
`,
    }),
  },
  'google-benchmark': {
    needs: 'g++',
    cases: 40,
    setup: 'g++ -O2 tools.cc work.cc -lbenchmark_main -lbenchmark -o tools',
    run: './tools --benchmark_color=false',
    files: (work) => ({
      'work.cc': `int work[] = {${work}};\n`,
      'tools.cc': `#include <benchmark/benchmark.h>
#include <cmath>
#include <string>
extern int work[];
static void all(benchmark::State& state, int i) {
  for (auto _ : state) for (int n = 0; n < work[i] * (1 + i / 2); n++) {
    if (i % 2) benchmark::DoNotOptimize(std::sin(n % 10)); else benchmark::DoNotOptimize(std::to_string(n % 10 / 7.0));
  }
}
static int registered = [] {
  for (int i = 0; i < ${work.length}; i++) benchmark::RegisterBenchmark(("case" + std::to_string(i) + "_").c_str(), all, i);
  return 0;
}();
`,
    }),
  },
  criterion: {
    needs: 'cargo',
    cases: 20,
    setup: 'cargo bench --no-run',
    run: 'cargo bench',
    files: (work) => ({
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml': `[package]\nname = "tools"\nversion = "0.1.0"\nedition = "2021"
[dev-dependencies]\ncriterion = ">=0.5"\n[[bench]]\nname = "all"\nharness = false\n`,
      'src/lib.rs': `pub static WORK: &[usize] = &[${work}];\n`,
      'benches/all.rs': `use criterion::{criterion_group, criterion_main, Criterion};
use std::hint::black_box;
fn all(c: &mut Criterion) {
    for (i, percent) in tools::WORK.iter().enumerate() {
        c.bench_function(&format!("case{i}_"), |b| b.iter(|| for n in 0..percent * (1 + i / 2) {
            let x = black_box((n % 10) as f64 / 7.0);
            if i % 2 == 0 { black_box(x.to_string()); } else { black_box(x.sin()); }
        }));
    }
}
criterion_group!(benches, all);
criterion_main!(benches);
`,
    }),
  },
  'pytest-benchmark': {
    needs: 'pytest',
    cases: 40,
    run: 'pytest',
    files: (work) => ({
      '.gitignore': '__pycache__\n',
      'work.py': `WORK = [${work}]\n`,
      'test_tools.py': `import json, pytest
from work import WORK
KINDS = [json.dumps, lambda items: sum(i * i for i in items), lambda items: [str(i) for i in items], lambda items: [divmod(i, 7) for i in items]]
@pytest.mark.parametrize("i", range(len(WORK)), ids="case{}_".format)
def test_all(benchmark, i): benchmark(KINDS[i % 4], [100 + n % 100 for n in range(2 * WORK[i] * (1 + i // 4))])
`,
    }),
  },
  vitest: {
    needs: 'node',
    cases: 20,
    setup: `ln -sfn ${MODULES} node_modules`,
    run: 'npx vitest bench --run',
    files: (work) => ({
      '.gitignore': 'node_modules\n',
      'package.json': '{ "type": "module" }',
      'work.js': `export const WORK = [${work}]\n`,
      'tools.bench.js': `import { bench } from 'vitest'
import { WORK } from './work.js'
const kinds = [JSON.stringify, (items) => items.join(), (items) => items.reduce((sum, n) => sum + Math.sin(n), 0), structuredClone]
WORK.forEach((percent, i) => {
  const items = Array.from({ length: 20 * percent * (1 + (i >> 2)) }, (_, n) => 100 + (n % 100))
  bench(\`case\${i}_\`, () => { globalThis.sink = kinds[i % 4](items) })
})
`,
    }),
  },
  hyperfine: {
    needs: 'hyperfine',
    cases: 20,
    get run() {
      return `hyperfine -N ${Array.from({ length: this.cases }, (_, i) => `'awk -f case${i}_.awk'`).join(' ')}`
    },
    files: (work) =>
      Object.fromEntries(
        work.map((percent, i) => [
          `case${i}_.awk`,
          `BEGIN { for (i = 0; i < ${percent * (5000 + 500 * i)}; i++) sum += sqrt(i) }`,
        ]),
      ),
  },
}
