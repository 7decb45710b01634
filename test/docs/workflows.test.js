// What the example workflows promise together, and the shards' script, run with Go where it is installed.
import { execFileSync, spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { load } from 'js-yaml'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { outcome, propose, test as actionTest } from '../action/support.js'
import { ROOT, scratch } from '../support/command.js'

const workflowAt = (path) => load(readFileSync(join(ROOT, path), 'utf8'))
const example = (name) => workflowAt(`examples/workflows/${name}.yml`)
const isOurs = ({ uses }) => uses?.includes('deltagate')
const hasGo = spawnSync('go', ['version']).status === 0

test.for(globSync(['examples/workflows/*.yml', 'examples/*/workflow.yml'], { cwd: ROOT }))(
  '%s can post the status to require',
  (path) => {
    const { on, permissions, jobs } = workflowAt(path)
    const gates = 'pull_request' in on || 'workflow_run' in on
    expect(on).not.toHaveProperty('pull_request_target')
    for (const job of Object.values(jobs).filter(({ steps }) => steps.some(isOurs))) {
      expect((job.permissions ?? permissions).statuses === 'write').toBe(gates)
    }
  },
)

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
