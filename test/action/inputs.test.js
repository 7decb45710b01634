import { expect } from 'vitest'
import {
  conclusions,
  filesOf,
  measured,
  nativeRun,
  outcome,
  propose,
  proposeChange,
  regressed,
  RESULTS,
  suite,
  test,
  textFilesOf,
  TRIPLED,
} from './support.js'

const ENTERPRISE = 'https://enterprise.invalid'

test('one step uploads `path` on a push and compares with it on a pull request', async ({ hub }) => {
  const inputs = { path: 'out/**/*.txt\n!out/old/**' }
  const go = (nanoseconds) => `BenchmarkParse-4 \t 1000\t ${nanoseconds} ns/op\nPASS\n`
  const push = hub.push()
  const first = await hub.step(push, { inputs, files: { 'out/go/bench.txt': go(100), 'out/old/bench.txt': go(1) } })
  expect(outcome(first)).toBe('no-baseline 0')
  expect(Object.keys(textFilesOf(hub.artifactOf(push, RESULTS)))).toEqual([expect.stringMatching(/^\/?go\/bench.txt$/)])
  const second = await hub.step(propose(hub), { inputs, files: { 'out/go/bench.txt': go(300) } })
  expect(regressed(second)).toEqual(['BenchmarkParse'])
})

test('matrix legs that upload under one name are told what to do', async ({ hub }) => {
  const step = await hub.step(proposeChange(hub, {}), { inputs: { path: 'results.json' }, files: filesOf(suite()) })
  expect(outcome(step)).toBe('error 1')
  expect(step.report.error).toMatch(/already has an artifact named "deltagate-results".*matrix/)
})

test('inputs beat `config`, which beats the file, and rules add up', async ({ hub }) => {
  const run = proposeChange(hub, { load: 0.58, query: 2.32, save: 1.45 })
  const files = { 'deltagate.yml': 'threshold: 50%\nnoise: off\nrules: [{ case: load, threshold: 40% }]' }
  const config = '  threshold: 30%\n  rules: [{ case: save, ignore: true }]'
  expect(regressed(await hub.step(run, { files, inputs: { config } }))).toEqual([])
  expect(regressed(await hub.step(run, { files, inputs: { config, threshold: '10%' } }))).toEqual(['query'])
})

test.for([
  [{ config: 'treshold: 5%' }, /did you mean "threshold"/],
  [{ threshold: '5' }, /threshold: write a percentage/],
  [{ 'config-file': 'perf.yml' }, /perf.yml does not exist/],
  [{ history: 'many', comment: 'sometimes' }, /history: write a whole number.*comment: "sometimes" is not allowed/],
  [{ artifact: 'deltagate-reslts' }, /no artifact that matches "deltagate-reslts". It has "deltagate-results"/],
  [{ path: 'out/*.json' }, /No file matches the `path` "out\/\*.json"/],
  [{ path: 'out', artifact: 'bench-*' }, /cannot be the glob/],
  [{ 'baseline-ref': 'v9' }, /"v9", which is no branch, tag or commit/],
  [{ 'baseline-workflow': 'nightly.yml' }, /no workflow "nightly.yml"/],
  [{ 'baseline-path': 'base' }, /No file matches the `baseline-path`/],
])('%j is an error that replaces the comment', async ([inputs, message], { hub }) => {
  const run = proposeChange(hub, {}, { labels: ['regression accepted'] })
  hub.comment(run.pull, 'github-actions[bot]', '<!-- deltagate name=deltagate head=0 run=0 -->\nNo regression found')
  const step = await hub.step(run, { inputs })
  expect(outcome(step)).toBe('error 1')
  expect(step.messages.error).toEqual([expect.stringMatching(message)])
  expect(step.summary).toContain('Could not compare')
  expect(hub.comments).toMatchObject([{ body: expect.stringContaining('Could not compare') }])
  expect(conclusions(hub)).toEqual(['failure'])
})

test('if-no-results: pass passes a change that no benchmark ran for', async ({ hub }) => {
  const step = await hub.step(propose(hub), { inputs: { 'if-no-results': 'pass' } })
  expect(outcome(step)).toBe('pass 0')
  expect(step.summary).toContain('Nothing was compared')
  expect(conclusions(hub)).toEqual(['neutral'])
})

test('only sides from one job count as one machine', async ({ hub }) => {
  const [before, after] = [{ query: [2, 2.01, 1.99, 2.02] }, { query: [2.4, 2.41, 2.39, 2.42] }]
  hub.push(measured(before))
  expect(outcome(await hub.step(propose(hub, measured(after))))).toBe('pass 0')

  const files = { 'base/r.json': { ...nativeRun(before), commit: '$(id)' }, 'head/r.json': nativeRun(after) }
  const step = await hub.step(propose(hub), { inputs: { path: 'head', 'baseline-path': 'base' }, files })
  expect(regressed(step)).toEqual(['query'])
  expect(step.outputs['baseline-sha']).toBe('')
  expect(step.requests.filter((name) => /^(actions|repos\/(?!create))/.test(name))).toEqual([])
})

test('`arms` compares two arms of one file', async ({ hub }) => {
  const rows = [10, 10.1, 9.9].flatMap((ms) => [`old,scan,${ms}`, `new,scan,${ms * 1.2}`])
  const files = { 'ab.csv': ['build,case,time_ms', ...rows].join('\n') }
  const config = 'read: [{ records: "$[*]", arm: build, id: case, metrics: { time_ms: {} } }]'
  const step = await hub.step(propose(hub), { inputs: { path: 'ab.csv', arms: 'old,new', config }, files })
  expect(regressed(step)).toEqual(['scan'])
})

test('Enterprise Server is told what works there, and that does', async ({ hub }) => {
  const files = { 'base.json': nativeRun(suite()), 'head.json': nativeRun(suite(TRIPLED)) }
  const refused = await hub.step(propose(hub), { inputs: { path: 'head.json' }, files, serverUrl: ENTERPRISE })
  expect(refused.report.error).toMatch(/Enterprise Server.*`baseline-path`/)

  const inputs = { path: 'head.json', 'baseline-path': 'base.json' }
  const step = await hub.step(propose(hub), { inputs, files, serverUrl: ENTERPRISE })
  expect(outcome(step)).toBe('fail 1')
  expect(step.messages.warning).toEqual([])
  expect(hub.comments.at(-1).body).toContain('200% slower')
})
