// The real profilers. In each project `load` calls `digest` and `validate`, and the change gives `validate` far more to do.
import { chmodSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect } from 'vitest'
import { serialTest as test } from '../action/support.js'
import { edited, isInstalled, measure, PROFILING, proposal, USUAL } from '../measure/project.js'
import { ROOT, scratch } from '../support/command.js'

const hasPerf = isInstalled('perf', 'record', '--no-bpf-event', '--event=cpu-clock:u', '--output=/dev/null', 'true')

const GO = {
  isHere: isInstalled('go', 'version'),
  run: 'go test -trimpath -bench .',
  cause: { function: 'm.validate', file: 'm.go', line: 11 },
  source: (n) => `package m

import "bytes"

var Sink int
var text = bytes.Repeat([]byte("ab "), 300)

func digest() { Sink += len(bytes.ToUpper(text)) }

func validate() {
	for i := 0; i < ${n}; i++ { Sink += len(bytes.Fields(text)) }
}

func Load() { digest(); validate() }
`,
  files: {
    'go.mod': 'module example.org/m\n\ngo 1.20\n',
    'm_test.go':
      'package m\n\nimport "testing"\n\nfunc BenchmarkLoad(b *testing.B) {\n\tfor i := 0; i < b.N; i++ { Load() }\n}\n',
  },
}

const CPP = {
  isHere: isInstalled('bash', '-c', 'g++ -M -include benchmark/benchmark.h -x c++ /dev/null'),
  setup: 'g++ -O1 a.cc m.cc -lbenchmark_main -lbenchmark -o a',
  run: './a --benchmark_filter=.',
  cause: { function: 'validate', file: 'm.cc', line: 4 },
  source: (n) => `volatile long sink;
[[gnu::noinline]] void digest() { for (int i = 0; i < 900; i++) sink = sink + i; }
[[gnu::noinline]] void validate() {
  for (int i = 0; i < ${n} * 900; i++) sink = sink ^ i;
}
void load() { digest(); validate(); }
`,
  files: {
    '.gitignore': 'a\n',
    'a.cc':
      '#include <benchmark/benchmark.h>\nvoid load();\nvoid all(benchmark::State& state) { for (auto _ : state) load(); }\nBENCHMARK(all);\n',
  },
}

const PROJECTS = {
  'Python, with the sampler in our plugin': {
    isHere: isInstalled('pytest', '--benchmark-only', '--help'),
    run: 'pytest',
    cause: { function: 'validate', file: 'm.py', line: 4 },
    source: (n) => `def digest():
    return sum(range(900))
def validate():
    return [sum(range(900)) for _ in range(${n})]
def load():
    return digest(), validate()
`,
    files: { 'test_m.py': 'import m\ndef test_load(benchmark): benchmark(m.load)\n' },
  },
  'TypeScript, through its source map': {
    isHere: true,
    setup: `ln -sfn ${join(ROOT, 'node_modules')} node_modules`,
    run: 'npx vitest bench',
    cause: { function: 'validate', file: 'm.ts', line: 9 },
    source: (n) => `interface Unused {
  a: number
  b: number
}
const text = 'ab '.repeat(300)
const digest = (): number => text.split('b').length
function validate(): number {
  let sum = 0
  for (let i = 0; i < ${n}; i++) sum += text.split(/\\s/).length
  return sum
}
export const load = (): number => digest() + validate()
`,
    files: {
      'package.json': { type: 'module' },
      'm.bench.js': "import { bench } from 'vitest'\nimport { load } from './m.ts'\nbench('load', () => void load())\n",
    },
  },
  'C++ with no line table, under perf': { ...CPP, isHere: CPP.isHere && hasPerf },
}

/** One round is enough to fail a case that is many times slower. */
function judge({ files, source, cause, setup, run }, env = {}) {
  const project = edited({ ...files, [cause.file]: source(1) }, { [cause.file]: source(30) })
  const { report, stderr } = measure(
    project,
    [...(setup ? ['--setup', setup] : []), '--rounds', '1', run],
    env,
    [],
    PROFILING,
  )
  expect(report?.verdict, stderr).toBe('fail')
  return report
}

for (const [name, project] of Object.entries(PROJECTS)) {
  test.skipIf(!project.isHere)(`the cause in ${name}`, () => {
    const { rows, notes } = judge(project)
    expect(rows[0].causes?.[0], notes.join()).toMatchObject({ ...project.cause, edited: true })
  })
}

test.skipIf(!CPP.isHere)('where perf does not work, the verdict stands and a note says what turns it on', () => {
  const folder = scratch({ perf: '#!/bin/sh\nexit 255\n' })
  chmodSync(join(folder, 'perf'), 0o755)
  const { rows, notes } = judge(CPP, { PATH: `${folder}${delimiter}${process.env.PATH}` })
  expect([rows[0].profile, notes]).toEqual([undefined, [expect.stringMatching(/no profile of .*perf_event_paranoid/)]])
})

test.skipIf(!GO.isHere)(
  "Go's cause is in the comment and an annotation, and is stored with the rounds",
  async ({ hub }) => {
    const changes = { files: { ...GO.files, 'm.go': GO.source(1) }, edits: { 'm.go': GO.source(30) } }
    const { step, start } = proposal(hub, USUAL, {}, changes)
    const [run, options] = [start(), { env: { HOME: process.env.HOME } }]
    const { report } = await step(run, { run: GO.run, rounds: 1 }, undefined, options)
    expect(report.rows[0].causes?.[0], report.error).toMatchObject(GO.cause)
    expect(hub.comments[0].body).toMatch(/of the extra time is in `m.validate` \(`m.go:11`\), which this change edits/)
    expect(hub.checks.at(-1).output.annotations).toMatchObject([{ path: 'm.go', start_line: 11 }])

    const stored = await hub.step(run)
    expect(stored.report.rows[0].causes).toEqual(report.rows[0].causes)
  },
)
