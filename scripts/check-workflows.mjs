// Runs each workflow of the README under act, on a pull request that is slower, against the tests' local GitHub.
// act opens a socket towards the internet as it starts, so this runs only where loopback is the whole network:
//   unshare --map-root-user --net sh -c 'ip link set lo up && node scripts/check-workflows.mjs'
// It needs act, git and Go on the PATH. Build first.
import assert from 'node:assert/strict'
import { execFile, execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { networkInterfaces, tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { marked } from 'marked'
import { LocalGitHub } from '../test/local-github/index.js'
import { payloadOf, startJob, variablesOf } from '../test/local-github/job.js'

const ROOT = fileURLToPath(new URL('..', import.meta.url))

// It reports a time of its own choosing, so that the verdict does not depend on the machine.
const BENCHMARK = `package demo

import "testing"

func BenchmarkParse(b *testing.B) { b.ReportMetric(nanoseconds, "ns/op") }
`

assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'Run this in a network namespace with only loopback.')
const workflows = marked
  .lexer(readFileSync(join(ROOT, 'README.md'), 'utf8'))
  .filter(({ type, lang, text }) => type === 'code' && lang === 'yaml' && text.includes('jobs:'))
assert.ok(workflows.length > 0, 'The README has no workflow.')

for (const [index, { text }] of workflows.entries()) {
  const folder = mkdtempSync(join(tmpdir(), 'deltagate-act-'))
  const hub = await LocalGitHub.start()
  try {
    await check(text, folder, hub)
    console.log(`Workflow ${index + 1} of the README stores a push, and fails a slower pull request.`)
  } finally {
    hub.stop()
    rmSync(folder, { recursive: true, force: true })
  }
}

async function check(workflow, folder, hub) {
  const project = join(folder, 'project')
  const git = (...words) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=', ...words], {
      cwd: project,
      encoding: 'utf8',
    }).trim()
  const commit = (nanoseconds) => {
    writeFileSync(join(project, 'demo.go'), `package demo\n\nconst nanoseconds = ${nanoseconds}\n`)
    git('add', '--all')
    git('commit', '--quiet', '--message', `${nanoseconds} ns`)
    return git('rev-parse', 'HEAD')
  }
  for (const part of ['action.yml', 'package.json', 'dist'])
    cpSync(join(ROOT, part), join(folder, 'action', part), { recursive: true })
  mkdirSync(project)
  writeFileSync(join(project, 'bench.yml'), workflow)
  writeFileSync(join(project, 'demo_test.go'), BENCHMARK)
  writeFileSync(join(project, 'go.mod'), 'module example.org/demo\n\ngo 1.22\n')
  git('init', '--quiet', '--initial-branch', 'main')

  const base = hub.commit({ sha: commit(100), parents: [] })
  const pushed = await act(folder, hub, hub.start({ before: '0'.repeat(40) }))
  assert.ok(pushed.succeeded, pushed.log)

  const head = hub.commit({ sha: commit(300), branch: null, parents: [base] })
  const merge = git('commit-tree', 'HEAD^{tree}', '-p', base, '-p', head, '-m', 'Test merge')
  hub.commit({ sha: merge, branch: null, parents: [base, head] })
  git('checkout', '--quiet', merge)
  const proposed = await act(folder, hub, hub.startFor(Object.assign(hub.openPull(), { head }), { merge }))
  assert.ok(!proposed.succeeded, proposed.log)
  assert.match(hub.comments[0]?.body ?? proposed.log, /BenchmarkParse.*200% slower/)
  assert.deepEqual([hub.statuses.at(-1).state, hub.violations], ['failure', []])
}

function act(folder, hub, run) {
  const job = startJob(hub, run, {})
  const { ACTIONS_RESULTS_URL, ACTIONS_RUNTIME_TOKEN, ...variables } = variablesOf(hub, job)
  writeFileSync(join(folder, 'event.json'), JSON.stringify(payloadOf(run)))
  const flags = {
    workflows: 'bench.yml',
    eventpath: join(folder, 'event.json'),
    platform: 'ubuntu-latest=-self-hosted',
    'local-repository': `OWNER/deltagate@v1=${join(folder, 'action')}`,
    secret: `GITHUB_TOKEN=${job.token}`,
    'container-daemon-socket': '-',
    'action-offline-mode': true,
    'no-cache-server': true,
    'cache-server-addr': '127.0.0.1',
    // act hands a job the address of the artifact service only while its own is on.
    'artifact-server-path': join(folder, 'artifacts'),
    'artifact-server-addr': '127.0.0.1',
  }
  const forJob = { ...variables, SHA_REF: variables.GITHUB_SHA, GOFLAGS: '-benchtime=1x', CGO_ENABLED: 0 }
  const words = [
    ...Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`),
    ...Object.entries(forJob).map(([name, value]) => `--env=${name}=${value}`),
  ]
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    GOCACHE: execFileSync('go', ['env', 'GOCACHE'], { encoding: 'utf8' }).trim(),
    DOCKER_HOST: `unix://${folder}/no-docker`,
    ACT_DISABLE_VERSION_CHECK: '1',
    ACTIONS_RUNTIME_URL: ACTIONS_RESULTS_URL,
    ACTIONS_RUNTIME_TOKEN,
  }
  return new Promise((resolve) => {
    execFile('act', [run.event, ...words], { cwd: join(folder, 'project'), env }, (error, stdout, stderr) =>
      resolve({ succeeded: !error, log: stdout + stderr }),
    )
  })
}
