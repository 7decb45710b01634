import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { scratch } from '../support/command.js'
import { CLI, expectCaught, git, MEASURE, measure, project, SLOWER, slower, USUAL } from './project.js'

const canHide = spawnSync('unshare', ['--map-root-user', '--mount', 'true']).status === 0

const isAlive = (pid) => /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout)

test.each(['turns', 'together'])('an uncommitted slowdown is found in %s, and nothing is left behind', (pairing) => {
  const made = slower()
  const TMPDIR = scratch()
  const result = measure(made, ['--pairing', pairing, MEASURE], { TMPDIR })
  expectCaught(result)
  expect([result.status, result.report.baseline.commit]).toEqual([1, made.base])
  expect(result.stderr).toContain('Round 3 of at most 30: 2 cases undecided')
  expect(made.calls().slice(0, 3)).toEqual(['current 0 .', 'baseline 0 .', 'current 0 .'])
  expect([git(made.folder, 'status', '--short'), readdirSync(TMPDIR)]).toEqual(['M times.txt\n?? NOTES', []])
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
  [[`${MEASURE}; echo 'out of memory' >&2; false | cat`], /out of memory.*On the change, `run` exited with status 1/s],
  [[`[ "$DELTAGATE_SIDE $DELTAGATE_ROUND" != 'current 2' ]; ${MEASURE}`], /On the change, `run` exited/],
  [['--setup', 'exit 4', MEASURE], /`setup` exited with status 4/],
  [['--harness', 'go', 'make | tee out.txt'], /must be one command with no pipe/],
  [['--report', 'text', MEASURE], /Only one report can go to standard output/],
  [['--base', 'nowhere', MEASURE], /--base is "nowhere"/],
  [['--time-limit', '15', MEASURE], /time-limit.*write a time such as/],
  [['--pairing', 'together', '--path', '/results.txt', MEASURE], /Make it relative/],
])('%j is an error', (words, message) => {
  expect(measure(slower(), words)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) })
})

/** Only the script knows where the times are, as only an interpreter knows where its packages are. */
function behindLink() {
  const made = slower()
  const link = join(made.outside, 'installed')
  return { made, link, env: { LINK: link.replace('/installed', '') }, run: `${MEASURE} "$(printenv LINK)"/installed` }
}

test("an unseen install that the baseline's setup takes over is an error", () => {
  const { made, link, env, run } = behindLink()
  const { stderr } = measure(made, ['--setup', `ln -sf "$PWD/times.txt" ${link}`, run], env)
  expect(stderr).toContain('Both sides might measure the same code: the change')
})

test.skipIf(!canHide)('an unseen install that points at the working tree is an error', () => {
  const { made, link, env, run } = behindLink()
  symlinkSync(join(made.folder, 'times.txt'), link)
  expect(measure(made, [run], env).stderr).toContain('Both sides might measure the same code: the baseline')
})

test('where the working tree cannot be hidden, a link into it withholds the tick', () => {
  const { made, link } = behindLink()
  symlinkSync(join(made.folder, 'times.txt'), link)
  symlinkSync('/bin/false', join(made.outside, 'unshare'))
  const { report } = measure(made, [`${MEASURE} ${link}`], { PATH: made.outside + delimiter + process.env.PATH })
  expect(report.account).toMatchObject({
    checked: false,
    incomplete: [expect.stringContaining('leads into the working tree')],
  })
})

test('a benchmark that the base lacks has no baseline', () => {
  const made = project()
  made.write(USUAL, 'new.txt')
  const { status, report, stderr } = measure(made, [`${MEASURE} new.txt`])
  expect([status, report.verdict]).toEqual([0, 'no-baseline'])
  expect([report.warnings[0], stderr]).toEqual([
    expect.stringContaining('`run` exited with status 3'),
    expect.stringContaining('new.txt'),
  ])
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

test('one measurement gives several reports', () => {
  const made = slower()
  const [page, comment] = ['report.html', 'comment.md'].map((name) => join(made.outside, name))
  expectCaught(
    measure(made, ['--report', 'html', '--output', page, '--report', 'markdown', '--output', comment, MEASURE]),
  )
  expect([readFileSync(page, 'utf8'), readFileSync(comment, 'utf8')]).toEqual([
    expect.stringMatching(/^<!doctype/),
    expect.stringMatching(/^### ❌/),
  ])
})

test('a suite that outlasts the limit and is still printing gives a report without a tick', () => {
  const { report } = measure(slower(), [
    '--time-limit',
    '2s',
    'for i in $(seq 999); do echo "BenchmarkN$i-2 1 5 ns/op"; sleep 0.05; done',
  ])
  expect(report).toMatchObject({
    verdict: 'no-baseline',
    account: { incomplete: [expect.stringContaining('`time-limit` of 2s')] },
  })
})

test.each([
  ['the baseline crashes once', 'baseline 2', 0],
  ['the change crashes once', 'current 2', 1],
])('%s: the round is measured again', (_, crash, incomplete) => {
  const made = project()
  made.write('A change.', 'NOTES')
  const once = `if [ "$DELTAGATE_SIDE $DELTAGATE_ROUND" = '${crash}' ] && mkdir ${made.outside}/crashed; then exit 139; fi`
  const { report, status } = measure(made, [`${once}; ${MEASURE}`])
  expect([status, report.account.incomplete.length, report.account.checked]).toEqual([0, incomplete, incomplete === 0])
})
