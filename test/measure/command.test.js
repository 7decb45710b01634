import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { ROOT, scratch } from '../support/command.js'
import { outcomes } from '../support/runs.js'
import { git, MEASURE, project, SLOWER, USUAL } from './project.js'

const CLI = [join(ROOT, 'dist/cli.js'), 'run', '--report', 'json']
const canHide = spawnSync('unshare', ['--map-root-user', '--mount', 'true']).status === 0

function measure({ folder }, words, env = {}) {
  const options = { cwd: folder, encoding: 'utf8', env: { ...process.env, ...env } }
  const { status, stdout, stderr } = spawnSync(process.execPath, [...CLI, ...words], options)
  return { status, stderr, report: status < 2 ? JSON.parse(stdout) : undefined }
}

function slower(files) {
  const made = project(USUAL, files)
  made.write(SLOWER)
  return made
}

function expectCaught({ report, stderr }) {
  expect(report && outcomes(report), stderr).toEqual({ BenchmarkSort: 'regressed', BenchmarkScan: 'unchanged' })
}

const isAlive = (pid) => /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout)

test.each(['turns', 'together'])('an uncommitted slowdown is found in %s, and nothing is left behind', (pairing) => {
  const made = slower()
  const TMPDIR = scratch()
  const result = measure(made, ['--pairing', pairing, MEASURE], { TMPDIR })
  expectCaught(result)
  expect([result.status, result.report.baseline.commit]).toEqual([1, made.base])
  expect(result.stderr).toContain('Round 3 of at most 30: 2 cases undecided')
  expect(made.calls().slice(0, 3)).toEqual(['current 0 .', 'baseline 0 .', 'current 0 .'])
  expect([git(made.folder, 'status', '--short'), readdirSync(TMPDIR)]).toEqual(['M times.txt', []])
})

test('the base is where the branch left main', () => {
  const made = project()
  made.write('Sort 100\nScan 100\n')
  made.commit()
  git(made.folder, 'checkout', '--quiet', '-b', 'topic', made.base)
  expect(measure(made, [MEASURE]).report).toMatchObject({ verdict: 'pass', baseline: { commit: made.base } })
})

test('the filter narrows to what is undecided', () => {
  const made = project()
  made.write('Sort wild\nScan 900\n')
  const { report } = measure(made, ['--rounds', '5', MEASURE])
  expect(made.calls().at(-1)).toMatch(/ 5 \^\(BenchmarkSort\)\$$/)
  expect(report.account.unchecked).toEqual([{ why: 'undecided', cases: 1, metrics: 1 }])
})

test('a harness that the filter does not fit is run in full', () => {
  expectCaught(measure(slower(), [`[ "$DELTAGATE_FILTER" = . ] || exit 0; ${MEASURE}`]))
})

test('each side is set up in its own checkout, with its own build folder and paths', () => {
  const made = slower()
  const env = { CARGO_TARGET_DIR: made.outside, PROJECT: made.folder }
  const setup = 'mkdir -p "$CARGO_TARGET_DIR"; cp "$PROJECT/times.txt" "$CARGO_TARGET_DIR"'
  expectCaught(measure(made, ['--setup', setup, `${MEASURE} "$CARGO_TARGET_DIR/times.txt"`], env))
})

test('a submodule is at the commit that each side names', () => {
  const [made, library] = [project(), project()]
  git(made.folder, 'submodule', '--quiet', 'add', library.folder, 'library')
  made.commit()
  made.write(SLOWER, 'library/times.txt')
  expectCaught(measure(made, [`${MEASURE} library/times.txt`]))
})

test('results can be in a file', () => expectCaught(measure(slower(), ['--path', 'out.txt', `${MEASURE} > out.txt`])))

test.each([
  [['--path', 'out.txt', `[ -f out.txt ] || ${MEASURE} > out.txt`], /what an earlier run left there is not read again/],
  [['--path', 'out.txt', `${MEASURE} >> out.txt`], /adds to "out.txt"/],
  [
    [`${MEASURE}; echo 'out of memory' >&2; false | cat`],
    /On the change, `run` exited with status 1.*\nout of memory/s,
  ],
  [[`[ "$DELTAGATE_SIDE $DELTAGATE_ROUND" != 'current 2' ]; ${MEASURE}`], /On the change, `run` exited/],
  [['--setup', 'exit 4', MEASURE], /`setup` exited with status 4/],
  [['--base', 'nowhere', MEASURE], /--base is "nowhere"/],
  [['--time-limit', '15', MEASURE], /time-limit.*write a time such as/],
  [['--pairing', 'together', '--path', '/results.txt', MEASURE], /Make it relative/],
])('%j is an error', (words, message) => {
  expect(measure(slower(), words)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) })
})

test("an install that the baseline's setup takes over is an error", () => {
  const made = slower()
  const link = join(made.outside, 'installed')
  const { stderr } = measure(made, ['--setup', `ln -sf "$PWD/times.txt" ${link}`, `${MEASURE} ${link}`])
  expect(stderr).toContain('Both sides might measure the same code: the change')
})

test('an install that points at the working tree is an error, or else the report says that it was not checked', () => {
  const made = slower()
  const { stderr, report } = measure(made, [`${MEASURE} ${made.folder}/times.txt`])
  if (canHide) expect(stderr).toContain('Both sides might measure the same code: the baseline')
  else expect(report.warnings[0]).toContain('cannot hide the working tree')
})

test('a benchmark that the base lacks has no baseline', () => {
  const made = project()
  made.write(USUAL, 'new.txt')
  const { status, report } = measure(made, [`${MEASURE} new.txt`])
  expect([status, report.verdict]).toEqual([0, 'no-baseline'])
  expect(report.warnings[0]).toContain('new.txt')
})

test('a hang ends at the limit, with its children', () => {
  const made = project()
  const pid = join(made.outside, 'pid')
  const { status, stderr } = measure(made, ['--time-limit', '1s', `sleep 600 & echo $! > ${pid}; wait`])
  expect([status, isAlive(readFileSync(pid, 'utf8').trim())]).toEqual([2, false])
  expect(stderr).toContain('still running at the `time-limit` of 1s')
})

test('a signal ends the commands and removes the checkout', async () => {
  const made = project()
  const [pid, TMPDIR] = [join(made.outside, 'pid'), scratch()]
  const script = `[ $DELTAGATE_ROUND = 0 ] || { sleep 600 & echo $! > ${pid}.new; mv ${pid}.new ${pid}; wait; }; ${MEASURE}`
  const child = spawn(process.execPath, [...CLI, script], { cwd: made.folder, env: { ...process.env, TMPDIR } })
  await vi.waitUntil(() => existsSync(pid), { timeout: 60_000 })
  child.kill('SIGTERM')
  expect(await once(child, 'exit')).toEqual([null, 'SIGTERM'])
  await vi.waitUntil(() => !isAlive(readFileSync(pid, 'utf8').trim()), { timeout: 10_000 })
  expect(readdirSync(TMPDIR)).toEqual([])
})
