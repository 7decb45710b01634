// The input `run`: what leaves the log, what the change is paired with, and what judges it when the base cannot run.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import { expect, vi } from 'vitest'
import { git, MEASURE, proposal, SLOWER, steadyHistory, USUAL } from '../measure/project.js'
import { ROOT, scratch } from '../support/command.js'
import { payloadOf } from '../render/page-data.js'
import { LABEL, outcome, regressed, RESULTS, serialTest as test, textFilesOf } from './support.js'

/** Nothing in it looks like a secret, as nothing need. */
const SECRET = 'open-sesame'
const FAILING = (output) => `printf -- '--- FAIL: TestLogin\\n    a_test.go:9: ${output}\\nFAIL\\n'; exit 1`

/** Everything that GitHub holds, and that the runner does not mask. */
function published(hub) {
  const files = hub.artifacts.map((each) =>
    each.name.endsWith('.html') ? [String(each.bytes), payloadOf(String(each.bytes))] : textFilesOf(each),
  )
  return JSON.stringify([hub.comments.map(({ body }) => body), hub.checks, hub.statuses, files])
}

test.for([
  ['the commands', { setup: `: ${SECRET}`, run: `: ${SECRET}; ${MEASURE}` }, 'fail 1', false],
  ['an echoed command', { run: `echo fetch ${SECRET}; ${MEASURE}` }, 'fail 1', true],
  ['a crash', { run: `echo ${SECRET}; exit 3` }, 'error 1', true],
  ['output that is cut off', { run: `printf 'goos: linux\\nBenchmarkA ${SECRET} 5'` }, 'error 1', true],
  [
    "the baseline's setup",
    { setup: `[ $DELTAGATE_SIDE = current ] || { echo ${SECRET}; exit 1; }` },
    'no-baseline 0',
    true,
  ],
  ['a failing test', { run: `${MEASURE}; [ $DELTAGATE_SIDE = baseline ] || { ${FAILING(SECRET)}; }` }, 'fail 1', true],
])('a secret in %s is not published', async ([, inputs, verdict, isLogged], { hub }) => {
  const { step, start } = proposal(hub, SLOWER)
  const judged = await step(start(), inputs)
  expect([outcome(judged), judged.log.includes(SECRET)]).toEqual([verdict, isLogged])
  expect(published(hub)).not.toContain(SECRET)
})

test('what is named as a secret is taken out of the results too', async ({ hub }) => {
  const { step, start } = proposal(hub, USUAL)
  await step(start(), { run: `echo '[{"name": "curl --token abcd1234x", "time_ms": 5}]'` })
  expect(published(hub)).toContain('curl --token REDACTED')
  expect(published(hub)).not.toContain('abcd1234x')
})

test('sccache is not left asking for tokens that it does not get', async ({ hub }) => {
  const { step, start, merge } = proposal(hub, USUAL)
  const env = { SCCACHE_GHA_ENABLED: 'true', GITHUB_NEW: '/temp/_runner_file_commands/new_1' }
  const judged = await step(start(), { run: `[ -z "$SCCACHE_GHA_ENABLED$GITHUB_NEW" ]; ${MEASURE}` }, merge, { env })
  expect(outcome(judged)).toBe('pass 0')
})

test.for([
  ['cannot run', '[ -f installed ]; bash measure.sh', "judged by the base branch's history"],
  ['leaves a case out', 'bash measure.sh | { [ -f installed ] && cat || grep -v Sort; }', 'did not measure 1 case'],
])('where the base %s, history judges', async ([, run, told], { hub }) => {
  const { step, start, merge, pull } = proposal(hub, 'Sort 900\nScan 900\n')
  steadyHistory(hub)
  const judged = await step(start(), { run }, merge, { files: { installed: '' } })
  expect([outcome(judged), regressed(judged), judged.report.rows[0].evidence]).toEqual([
    'fail 1',
    ['BenchmarkSort'],
    'history',
  ])
  expect(hub.comments[0].body).toContain(told)
  expect(regressed(await step(hub.toggleLabel(pull, 'docs')))).toEqual(['BenchmarkSort'])
})

test('a case that the base skips, and no history has, gets no tick', async ({ hub }) => {
  const { step, start } = proposal(hub, USUAL)
  const run = `[ $DELTAGATE_SIDE = current ] && ${MEASURE} || { echo '--- SKIP: BenchmarkSort'; ${MEASURE} | grep -v Sort; }`
  expect((await step(start(), { run })).report.account.checked).toBe(false)
})

test("a head that is checked out is not blamed for the base branch's later speed-up", async ({ hub }) => {
  const { step, folder, write, commit, base, head, pull } = proposal(hub, USUAL)
  git(folder, 'checkout', '--quiet', 'main')
  write('Sort 300\nScan 900\n')
  const tip = hub.commit({ sha: commit(), parents: [base] })
  const merge = hub.commit({
    sha: git(folder, 'commit-tree', 'HEAD^{tree}', '-p', tip, '-p', head, '-m', 'Merge'),
    branch: null,
    parents: [tip, head],
  })
  const judged = await step(hub.startFor(pull, { merge }), {}, head)
  expect([outcome(judged), judged.outputs['baseline-sha']]).toEqual(['pass 0', base])
})

test('a workspace that does not hold the change gets no tick', async ({ hub }) => {
  const { step, start, base } = proposal(hub, SLOWER)
  await step(start(), {}, base)
  expect(hub.checks[0].conclusion).toBe('neutral')
  expect(hub.comments[0].body).toContain('neither this change nor a merge of it')
})

test.for([
  ['run', {}, {}],
  ['path', { run: '', path: 'out.txt' }, { 'out.txt': 'BenchmarkSort-2 100 500 ns/op\n' }],
])('with `%s`, an edit to the settings is pointed out, and only an edit', async ([, inputs, files], { hub }) => {
  const settings = { 'deltagate.yml': 'threshold: 7%\n' }
  const { step, start, merge } = proposal(
    hub,
    USUAL,
    {},
    { files: settings, edits: { 'other.yml': 'threshold: 90%\n' } },
  )
  const warned = async (more) =>
    (await step(start(), { ...inputs, ...more }, merge, { files })).report.warnings.filter((text) =>
      text.includes('edits the settings'),
    )
  expect(await warned({})).toEqual([])
  expect(await warned({ 'config-file': 'other.yml' })).toEqual([expect.stringContaining('`other.yml`')])
})

test('`working-directory` is where commands start, and where paths and the settings are found', async ({ hub }) => {
  const files = { 'lib/deltagate.yml': 'rules: [{ case: BenchmarkScan, ignore: true }]\n' }
  const { step, start } = proposal(hub, SLOWER, {}, { files })
  const inputs = { 'working-directory': 'lib', run: 'bash ../measure.sh ../times.txt > out.txt', path: 'out.txt' }
  const judged = await step(start(), inputs)
  expect(judged.report.rows.map((row) => `${row.case} ${row.outcome}`)).toEqual(['BenchmarkSort regressed'])
  expect(hub.comments[0].body).toContain('cd lib && deltagate run')
  expect((await step(start(), { 'working-directory': 'gone' })).report.error).toContain('`working-directory` is "gone"')
})

test('a push on Enterprise Server is no error', async ({ hub }) => {
  const { step, base } = proposal(hub, USUAL)
  expect(outcome(await step(hub.start(), {}, base, { serverUrl: 'https://enterprise.invalid' }))).toBe('no-baseline 0')
})

test('rounds of version 1 are judged again', async ({ hub }) => {
  const { start, pull, base } = proposal(hub, SLOWER)
  const printed = (time) => `BenchmarkSort-2 100 ${time} ns/op\nPASS\n`
  const rounds = Array.from({ length: 8 }, (_, i) => [
    [`${i + 1}/baseline/stdout`, printed(500 + i)],
    [`${i + 1}/current/stdout`, printed(600 + i)],
  ])
  const stored = {
    'rounds.json': { deltagate: 1, commit: base, mostRounds: 30, rounds: 8, warnings: [], notes: [] },
    'baseline/stdout': printed(500),
    'again/stdout': printed(600),
    ...Object.fromEntries(rounds.flat()),
  }
  start({ artifacts: { [RESULTS]: { stdout: printed(600) }, [`deltagate.rounds.${RESULTS}`]: stored } })
  const judged = await hub.step(hub.toggleLabel(pull, LABEL))
  expect([regressed(judged), judged.report.rows[0].paired.roundPercents.length]).toEqual([['BenchmarkSort'], 8])
})

test('a folder that is moved aside comes back when the process is killed outright', async () => {
  const [folder, other] = [scratch({ file: '' }), scratch()]
  const contents = `import { byMoving } from './src/measure/sides/hide.ts'
    await byMoving(process.argv[2])(() => new Promise(() => setInterval(() => console.log('hidden'), 10)))`
  const outfile = join(other, 'hide.mjs')
  await build({ stdin: { contents, resolveDir: ROOT }, bundle: true, platform: 'node', format: 'esm', outfile })
  const child = spawn(process.execPath, [outfile, folder], { detached: true })
  await once(child.stdout, 'data')
  expect(existsSync(join(folder, 'file'))).toBe(false)
  process.kill(-Number(child.pid), 'SIGKILL')
  await vi.waitUntil(() => existsSync(join(folder, 'file')), { timeout: 10_000 })
})

test('the post step puts back a workspace that a cancelled job left aside', () => {
  const workspace = scratch({ file: '' })
  renameSync(workspace, `${workspace}.deltagate-aside`)
  mkdirSync(workspace)
  execFileSync(process.execPath, [join(ROOT, 'dist/after-cancel.js')], {
    cwd: workspace,
    env: { GITHUB_WORKSPACE: workspace },
  })
  expect(existsSync(join(workspace, 'file'))).toBe(true)
})
