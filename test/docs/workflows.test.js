// What the example workflows promise together, and the shards' script, run with Go where it is installed.
import { execFileSync, spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { load } from 'js-yaml'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { LABEL, outcome, propose, serialTest as actionTest } from '../action/support.js'
import { payloadOf } from '../local-github/job.js'
import { proposal, SLOWER } from '../measure/project.js'
import { ROOT, scratch } from '../support/command.js'

const workflowAt = (path) => load(readFileSync(join(ROOT, path), 'utf8'))
const example = (name) => workflowAt(`examples/workflows/${name}.yml`)
const isOurs = ({ uses }) => uses?.includes('deltagate')
const hasGo = spawnSync('go', ['version']).status === 0

test.for(globSync('examples/workflows/*.yml', { cwd: ROOT }))('%s can post the status to require', (path) => {
  const { on, permissions, jobs } = workflowAt(path)
  const gates = 'pull_request' in on || 'workflow_run' in on
  expect(on).not.toHaveProperty('pull_request_target')
  for (const job of Object.values(jobs).filter(({ steps }) => steps.some(isOurs))) {
    expect((job.permissions ?? permissions).statuses === 'write').toBe(gates)
  }
})

test("a fork's verdict follows both the benchmark and the label", () => {
  expect(example('forks').on.workflow_run.workflows).toEqual([example('basic').name, example('accept-label').name])
})

actionTest.skipIf(!hasGo)('shards may have no benchmarks, no tests or no packages', async ({ hub }) => {
  const { bench, compare } = example('shards').jobs
  const script = bench.steps.find(({ env }) => env?.SHARD).run
  const cwd = scratch({
    'go.mod': 'module example.org/m\n\ngo 1.20\n',
    'a/a_test.go': 'package a\nimport "testing"\nfunc BenchmarkSum(b *testing.B) { for i := 0; i < b.N; i++ {} }\n',
    'b/b_test.go': 'package b\nimport "testing"\nfunc TestNothing(t *testing.T) {}\n',
    'c/c.go': 'package c\n',
  })
  const measure = (shard) => {
    const env = { ...process.env, SHARD: shard, GOFLAGS: '-benchtime=1000x', GOPROXY: 'off', CGO_ENABLED: '0' }
    execFileSync('bash', ['-eo', 'pipefail', '-c', script], { cwd, env })
    return [`bench-${shard}`, { 'results.txt': readFileSync(join(cwd, 'results.txt')) }]
  }
  const artifacts = Object.fromEntries(bench.strategy.matrix.shard.map(measure))
  hub.push(artifacts)
  const step = await hub.step(propose(hub, artifacts), { inputs: compare.steps.find(isOurs).with })
  expect([outcome(step), step.report.error]).toEqual(['pass 0', undefined])
  expect(step.report).toMatchObject({ summary: { comparedCases: 1 }, warnings: [], account: { incomplete: [] } })
})

/** Whether GitHub would run on-label.yml's job. Its condition is JavaScript, but for `*` and absent objects. */
function startsOnLabel(run) {
  const { on, jobs } = example('on-label')
  const event = { ...payloadOf(run), label: { name: run.label } }
  const condition = jobs.bench.if.replace('.*.name', '.map(({ name }) => name)')
  const context = { github: { event }, contains: (list, item) => list.includes(item) }
  return on.pull_request.types.includes(event.action) && runInNewContext(condition, context)
}

actionTest('on-label.yml starts for its label and for later pushes, and for nothing else', ({ hub }) => {
  hub.push()
  const pull = hub.openPull()
  const runs = {
    'a push before the label': hub.pushTo(pull),
    'the label': hub.toggleLabel(pull, 'benchmark'),
    'another label': hub.toggleLabel(pull, LABEL),
    'a later push': hub.pushTo(pull),
    'removing the label': hub.toggleLabel(pull, 'benchmark'),
    'a push after that': hub.pushTo(pull),
  }
  expect(Object.keys(runs).filter((name) => startsOnLabel(runs[name]))).toEqual(['the label', 'a later push'])
})

actionTest('on-label.yml measures when its label is added, once for a commit, and on a re-run', async ({ hub }) => {
  const { step, pull, merge, calls } = proposal(hub, SLOWER)
  const label = (name) => hub.toggleLabel(pull, name, { merge, workflow: 'on-label.yml' })
  const request = label('benchmark')
  const asked = await step(request)
  expect([outcome(asked), asked.report.rows[0]?.evidence]).toEqual(['fail 1', 'paired'])

  const measured = calls().length
  expect([outcome(await step(label('docs'))), calls().length]).toEqual(['fail 1', measured])
  expect([outcome(await step(label(LABEL))), calls().length]).toEqual(['accepted 0', measured])

  request.attempt = 2
  await step(request)
  expect(calls().length).toBeGreaterThan(measured)
})

actionTest('on-label.yml measures a later push, with no run on main', async ({ hub }) => {
  const { step, start } = proposal(hub, SLOWER, { labels: ['benchmark'] })
  const run = start()
  const pushed = await step(run)
  expect([startsOnLabel(run), outcome(pushed), pushed.report.rows[0].evidence]).toEqual([true, 'fail 1', 'paired'])
})
