// The two sides differ only in their commit.
import { execFileSync } from 'node:child_process'
import { chmodSync, readdirSync, readFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { scratch } from '../support/command.js'
import { headlineOf } from '../support/runs.js'
import { edited, expectCaught, git, isInstalled, MEASURE, measure, project, SLOWER, slower, USUAL } from './project.js'

/** What a command prints on each side, as `setup`. */
function seenBy(made, command, env) {
  const setup = `(${command}) > ${made.outside}/$DELTAGATE_SIDE`
  expectCaught(measure(made, ['--setup', setup, MEASURE], env))
  return ['baseline', 'current'].map((side) => readFileSync(join(made.outside, side), 'utf8').trim())
}

test('the baseline has the tags and the history', () => {
  const made = project()
  git(made.folder, 'tag', '--annotate', '--message', 'One', 'v1')
  made.commit()
  made.write(SLOWER)
  const [baseline, current] = seenBy(made, 'git describe')
  expect([baseline, current]).toEqual([expect.stringMatching(/^v1-1-g/), baseline])
})

test('the baseline has the sparse cone, and no submodule outside it', () => {
  const made = project(USUAL, { 'src/a': '', 'docs/b': '' })
  git(made.folder, 'update-index', '--add', '--cacheinfo', `160000,${made.base},docs/theme`)
  git(made.folder, 'commit', '--quiet', '--message', 'A submodule that cannot be fetched')
  git(made.folder, 'sparse-checkout', 'set', 'src')
  made.write(SLOWER)
  expect(seenBy(made, 'echo */')).toEqual(['src/', 'src/'])
})

test('a linked working tree is measured like any other', () => {
  const made = project()
  const folder = join(made.outside, 'linked')
  git(made.folder, 'worktree', 'add', '--quiet', '--detach', folder)
  made.write(SLOWER, join('..', folder.slice(dirname(made.folder).length), 'times.txt'))
  expectCaught(measure({ folder }, [MEASURE]))
})

test.skipIf(!isInstalled('git', 'lfs', 'version'))('the baseline has the LFS files that the working tree has', () => {
  const made = project()
  git(made.folder, 'lfs', 'install', '--local')
  git(made.folder, 'lfs', 'track', '*.bin')
  for (const name of ['kept.bin', 'left.bin']) made.write(`the whole of ${name}`, name)
  made.commit()
  made.write(`${git(made.folder, 'show', 'HEAD:left.bin')}\n`, 'left.bin')
  made.write(SLOWER)
  expect(seenBy(made, 'head -qc 8 kept.bin left.bin')).toEqual(['the wholversion', 'the wholversion'])
})

test('the baseline has a path of the same length and name, on the same file system, and its neighbours', () => {
  const made = project()
  git(made.outside, 'clone', '--quiet', made.folder, 'project')
  git(made.outside, 'clone', '--quiet', made.folder, 'library')
  const folder = join(made.outside, 'project')
  execFileSync('tee', ['times.txt'], { cwd: folder, input: SLOWER })
  const [baseline, current] = seenBy({ ...made, folder }, 'echo ${#PWD} ${PWD##*/} $(stat -c %d .) $(ls ../library)')
  expect(baseline).toBe(current)
})

test("a checkout's own path is turned in a command, and is no part of an id", () => {
  const made = slower()
  const run = `while read -r name time; do echo "{\\"name\\": \\"$PWD/$name\\", \\"time_ms\\": $time}"; done < ${made.folder}/times.txt`
  const { report } = measure(made, [run])
  expect(report.rows.map((row) => `${row.case} ${row.outcome}`)).toEqual(['Sort regressed', 'Scan unchanged'])
})

test('identical sides get no tick', () => {
  expect(headlineOf(measure(project(), [MEASURE]).report)).toBe(
    '⚠️ Both sides are identical, so no change was measured',
  )
})

test('a failed setup is tried again, on the baseline from a clean checkout', () => {
  const made = slower()
  const setup = `[ $DELTAGATE_SIDE = current ] || mkdir build; ! mkdir ${made.outside}/$DELTAGATE_SIDE`
  expectCaught(measure(made, ['--setup', setup, MEASURE]))
})

test('an edit to a script that `run` names is pointed out', () => {
  const made = slower()
  made.write(`${readFileSync(join(made.folder, 'measure.sh'), 'utf8')}# edited\n`, 'measure.sh')
  expect(measure(made, [MEASURE]).report.warnings).toEqual([expect.stringContaining('edits "measure.sh"')])
})

test('a read-only folder in the baseline costs neither the verdict nor the clean-up', () => {
  const made = slower()
  const TMPDIR = scratch()
  // Root may delete anything, until it gives up that right.
  const through = process.getuid() === 0 ? ['setpriv', '--bounding-set', '-dac_override'] : []
  const setup =
    '[ $DELTAGATE_SIDE = current ] || { mkdir -p cache/module; touch cache/module/file; chmod -R a-w cache; }'
  expectCaught(measure(made, ['--setup', setup, MEASURE], { TMPDIR }, through))
  expect(readdirSync(TMPDIR)).toEqual([])
})

test('output that no string can hold does not cost the verdict', () => {
  expectCaught(
    measure(slower(), ['--setup', 'truncate -s 600M /dev/stdout', `truncate -s 600M /dev/stderr; ${MEASURE}`]),
  )
})

/** A project whose `tool` prints its times, and a folder on the PATH to install it into. */
function withTool() {
  const tool = (times) => `#!/bin/sh\nprintf '${times}'\n`
  const made = edited({ tool: tool(USUAL) }, { tool: tool(SLOWER) })
  const bin = scratch()
  return { made, bin, env: { PATH: bin + delimiter + process.env.PATH }, run: `${MEASURE} <(tool)` }
}

test("an install that both sides share is made again for each turn, and ends as the change's", () => {
  const { made, bin, env, run } = withTool()
  const result = measure(made, ['--setup', `install tool ${bin}`, '--pairing', 'together', run], env)
  expectCaught(result)
  expect(result.report.notes).toContainEqual(expect.stringContaining('installs `tool` outside the checkout'))
  expect(readFileSync(join(bin, 'tool'), 'utf8')).toContain('Sort 600')
})

test('an install that is the same on both sides is left alone', () => {
  const { made, bin, env } = withTool()
  const { report } = measure(made, ['--setup', `install /bin/true ${bin}/helper`, `helper; ${MEASURE}`], env)
  expect([report.account.checked, report.notes]).toEqual([true, []])
})

test("an install that the baseline's setup does not replace is an error with the cure", () => {
  const { made, bin, env, run } = withTool()
  const { status, stderr } = measure(made, ['--setup', `[ -f ${bin}/tool ] || install tool ${bin}`, run], env)
  expect([status, stderr]).toEqual([2, expect.stringMatching(/would measure the same code.*into the checkout itself/)])
})

test('what an earlier step installed from the working tree is no baseline', () => {
  const { made, bin, env, run } = withTool()
  execFileSync('cp', [join(made.folder, 'tool'), bin])
  chmodSync(join(bin, 'tool'), 0o755)
  const { report } = measure(made, [run], env)
  expect([report.verdict, report.warnings[0]]).toEqual([
    'no-baseline',
    expect.stringContaining('`tool` was installed from'),
  ])
})

test('`npm install --global .` measures each side', () => {
  const program = (times) => `#!/bin/sh\nprintf '${times}'\n`
  const manifest = { name: 'times', version: '1.0.0', bin: { times_of: 'bin.sh' } }
  const made = edited(
    { 'package.json': manifest, 'bin.sh': program(USUAL) },
    { 'bin.sh': program('Sort 5000\nScan 900\n') },
  )
  const env = { npm_config_prefix: made.outside, PATH: join(made.outside, 'bin') + delimiter + process.env.PATH }
  expectCaught(measure(made, ['--setup', 'npm install --global --offline --no-audit .', `${MEASURE} <(times_of)`], env))
})
