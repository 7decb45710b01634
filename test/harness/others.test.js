// The other real harnesses, driven. Each project has a case `slow` that takes as many milliseconds as the file `ms` says.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect } from 'vitest'
import { RESULTS, serialTest as test, textFilesOf } from '../action/support.js'
import { edited, isInstalled, measure, proposal, USUAL } from '../measure/project.js'
import { ROOT, writeFiles } from '../support/command.js'

const CRATES = '/usr/share/cargo/registry'
/** Holds what is slow to build and the same on both sides. */
const BUILT = join(ROOT, 'node_modules/.cache/deltagate-tests')

/** Runs a command among these files in a folder of `BUILT`. */
function buildIn(name, files, [program, ...words]) {
  writeFiles(join(BUILT, name), files)
  execFileSync(program, words, {
    cwd: join(BUILT, name),
    env: { ...process.env, CARGO_TARGET_DIR: 'target' },
    stdio: 'pipe',
  })
}

const PROJECTS = {
  'pytest-benchmark': {
    isHere: isInstalled('pytest', '--benchmark-only', '--help'),
    run: 'pytest -k "not other"',
    ids: ['test_a.py::test_slow[x]'],
    files: {
      'test_a.py': `import time, pytest
MS = int(open("ms").read())
@pytest.mark.parametrize("name", ["x"])
def test_slow(benchmark, name): benchmark(time.sleep, MS / 1000)
def test_other(benchmark): benchmark(int)
def test_plain(): assert MS > 0
`,
    },
  },
  vitest: {
    isHere: true,
    setup: `ln -sfn ${join(ROOT, 'node_modules')} node_modules`,
    run: 'npx vitest bench -t slow',
    ids: ['a.bench.js > group (1)/slow'],
    files: {
      'package.json': { type: 'module' },
      'a.bench.js': `import { readFileSync } from 'node:fs'
import { bench, describe } from 'vitest'
const ms = Number(readFileSync('ms', 'utf8'))
describe('group (1)', () => {
  bench('slow', () => new Promise((done) => setTimeout(done, ms)))
  bench('other', () => {})
})
`,
    },
  },
  'google-benchmark': {
    isHere: isInstalled('bash', '-c', 'g++ -M -include benchmark/benchmark.h -x c++ /dev/null'),
    prepare: (files) => buildIn('cpp', files, ['g++', 'a.cc', '-lbenchmark_main', '-lbenchmark', '-o', 'a']),
    setup: `cp '${BUILT}/cpp/a' a`,
    run: './a --benchmark_filter=slow',
    ids: ['slow<int[2]>/manual_time'],
    files: {
      'a.cc': `#include <benchmark/benchmark.h>
#include <fstream>
template <class T> void slow(benchmark::State& state) { double ms; std::ifstream("ms") >> ms; for (auto _ : state) state.SetIterationTime(ms / 1000); }
void other(benchmark::State& state) { for (auto _ : state) {} }
BENCHMARK_TEMPLATE(slow, int[2])->UseManualTime();
BENCHMARK(other);
`,
    },
  },
  criterion: {
    isHere: isInstalled('cargo', '--version') && existsSync(CRATES),
    // Cargo keeps criterion and its dependencies from run to run. Each side still builds its own crate.
    prepare: (files) =>
      buildIn('rust', { ...files, 'benches/a.rs': 'fn main() {}' }, [
        'cargo',
        'bench',
        '--offline',
        '--profile=dev',
        '--no-run',
      ]),
    setup: `cp -a '${BUILT}/rust/target' . && cargo clean --offline --package a`,
    run: 'cargo bench --offline --profile dev slow',
    ids: ['group/slow'],
    files: {
      '.gitignore': 'target\nCargo.lock\n',
      '.cargo/config.toml': `[source.crates-io]\nreplace-with = "debian"\n[source.debian]\ndirectory = "${CRATES}"\n`,
      'Cargo.toml':
        '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n[dev-dependencies]\ncriterion = "*"\n[[bench]]\nname = "a"\nharness = false\n[profile.dev]\ndebug = false\n',
      'src/lib.rs': '',
      'benches/a.rs': `use criterion::*;
use std::time::Duration;
fn all(c: &mut Criterion) {
    // Both sides are built with their functions on cache lines.
    assert!([all as *const (), benches as *const (), main as *const ()].iter().all(|at| *at as usize % 64 == 0));
    let ms: u64 = std::fs::read_to_string("ms").unwrap().parse().unwrap();
    c.bench_function("group/slow", |b| b.iter(|| std::thread::sleep(Duration::from_millis(ms))));
    c.bench_function("other", |b| b.iter(|| 1));
}
criterion_group! { name = benches; config = Criterion::default().without_plots().sample_size(10).measurement_time(Duration::from_millis(300)).warm_up_time(Duration::from_millis(50)); targets = all }
criterion_main!(benches);
`,
    },
  },
  hyperfine: {
    isHere: isInstalled('hyperfine', '--version'),
    run: "hyperfine -N --warmup=1 -n slow -L unit e-3 'sh sleep.sh {unit}'",
    ids: ['slow'],
    files: { 'sleep.sh': 'read -r ms < ms; exec sleep $ms$1' },
  },
}

describe.each(Object.entries(PROJECTS))('%s', (name, { isHere, prepare, setup, run, ids, files }) => {
  if (isHere && prepare) beforeAll(() => prepare(files), 600_000)

  const words = [...(setup ? ['--setup', setup] : []), '--rounds', '4', run]
  const timed = ({ rows }) => rows.filter(({ metric }) => metric === 'time')

  test.skipIf(!isHere)("finds a slowdown among the user's selection, with no `path`", { timeout: 600_000 }, () => {
    const { report, stderr } = measure(edited({ ...files, ms: '2' }, { ms: '40' }), words)
    expect(report && timed(report).map((row) => `${row.case} ${row.outcome}`), stderr).toEqual(
      ids.map((id) => `${id} regressed`),
    )
    expect(stderr).toContain('Looking at 1 benchmark')
  })

  // criterion prints its results, as Go does.
  test.skipIf(!isHere || name === 'criterion')('a push stores the whole run under the same ids', async ({ hub }) => {
    const { step, base } = proposal(hub, USUAL, {}, { files: { ...files, ms: '2' } })
    const push = hub.start({ before: '0'.repeat(40) })
    const { report } = await step(push, { run, setup }, base, { env: { HOME: process.env.HOME } })
    expect(
      timed(report).map((row) => row.case),
      report.error,
    ).toEqual(ids)
    expect(Object.keys(textFilesOf(hub.artifactOf(push, RESULTS)))).toEqual(['benchmarks.json'])
  })
})

describe.skipIf(!PROJECTS['pytest-benchmark'].isHere)('pytest', () => {
  const { files, run } = PROJECTS['pytest-benchmark']
  const found = ({ rows }) =>
    rows.filter(({ outcome }) => outcome !== 'unchanged').map((row) => `${row.case} ${row.outcome}`)

  test('its plain tests gate, and so does a benchmark that raises', () => {
    const { report } = measure(edited({ ...files, ms: '2' }, { ms: '-1' }), [run])
    expect(found(report).toSorted()).toEqual([
      'test_a.py::test_slow[x] regressed',
      expect.stringMatching(/test_plain regressed$/),
    ])
  })

  test('a new benchmark that only the change can run is new', () => {
    const added = 'def test_new(benchmark): benchmark(open("new").read)\n'
    const { report } = measure(edited({ ...files, ms: '2' }, { new: '', 'test_b.py': added }), ['--rounds', '4', run])
    expect(found(report)).toContain('test_b.py::test_new added')
  })
})

test.skipIf(!PROJECTS.hyperfine.isHere)('a command that hyperfine finds failing has regressed', () => {
  const { report } = measure(edited({ ok: '' }, { broken: '' }), ["hyperfine -N --runs 2 'test ! -f broken'"])
  expect(report.rows[0]).toMatchObject({ case: 'test ! -f broken', metric: 'status', outcome: 'regressed' })
})
