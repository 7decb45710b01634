// A git repository with a benchmark that prints the times in a file, and notes each call.
import { execFileSync, spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { RESULTS } from '../action/results.js'
import { outcomes } from '../support/runs.js'
import { ROOT, scratch, writeFiles } from '../support/command.js'

export const USUAL = 'Sort 500\nScan 900\n'
export const SLOWER = 'Sort 600\nScan 900\n'
export const MEASURE = 'bash measure.sh'

export const git = (cwd, ...words) =>
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=', '-c', 'protocol.file.allow=always', ...words], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim()

const script = (log) => `echo "$DELTAGATE_SIDE $DELTAGATE_ROUND $DELTAGATE_FILTER" >> ${log}
times=$(cat "\${1:-times.txt}") || exit 3
while read -r name time; do
  [[ Benchmark$name =~ $DELTAGATE_FILTER ]] || continue
  [ "$time" != wild ] || time=$((DELTAGATE_ROUND % 2 ? 400 : 800))
  echo "Benchmark$name-2 100 $time ns/op"
done <<< "$times"
echo PASS
`

/** `times` is committed on main. */
export function project(times = USUAL, files = {}) {
  const outside = scratch({ calls: '' })
  const folder = scratch({ 'measure.sh': script(join(outside, 'calls')), 'times.txt': times, ...files })
  const commit = () => {
    git(folder, 'add', '--all')
    git(folder, 'commit', '--quiet', '--allow-empty', '--message', 'A commit')
    return git(folder, 'rev-parse', 'HEAD')
  }
  git(folder, 'init', '--quiet', '--initial-branch', 'main')
  return {
    folder,
    outside,
    commit,
    base: commit(),
    write: (text, path = 'times.txt') => writeFiles(folder, { [path]: text }),
    calls: () => readFileSync(join(outside, 'calls'), 'utf8').split('\n').slice(0, -1),
  }
}

/** Gives the local GitHub the project's main, and a pull request with these times. Its steps get a one-commit checkout. */
function proposeTimes(hub, { folder, base, commit, write }, times, pullFields, edits) {
  git(folder, 'checkout', '--quiet', '--detach')
  write(times)
  for (const [path, text] of Object.entries({ NOTES: 'A change.', ...edits })) write(text, path)
  const head = commit()
  const merge = git(folder, 'commit-tree', 'HEAD^{tree}', '-p', base, '-p', head, '-m', 'Test merge')
  git(folder, 'update-ref', 'refs/pull/1/merge', merge)
  hub.commit({ sha: base, parents: [] })
  hub.commit({ sha: head, branch: null, parents: [base] })
  hub.commit({ sha: merge, branch: null, parents: [base, head] })
  const pull = Object.assign(hub.openPull(pullFields), { head })
  const checkout = (sha) => (workspace) => {
    git(workspace, 'init', '--quiet')
    git(workspace, 'remote', 'add', 'origin', `file://${folder}`)
    git(workspace, 'fetch', '--quiet', '--depth=1', 'origin', sha)
    git(workspace, 'checkout', '--quiet', sha)
  }
  return { pull, head, merge, checkout, start: (fields) => hub.startFor(pull, { merge, ...fields }) }
}

/** A pull request with these times. `files` are on main, and `edits` are the change's. `step` runs the action on it. */
export function proposal(hub, times, pullFields, { files, edits } = {}) {
  const made = project(USUAL, files)
  const proposed = proposeTimes(hub, made, times, pullFields, edits)
  const step = (run, inputs, sha = proposed.merge, options = {}) =>
    hub.step(run, { inputs: { run: MEASURE, ...inputs }, checkout: proposed.checkout(sha), ...options })
  return { ...made, ...proposed, step }
}

/** Nightly runs of the base commit, with these names for their results. */
export function steadyHistory(hub, names = [RESULTS]) {
  for (let i = 0; i < 8; i++) {
    const stdout = `BenchmarkSort-2 100 ${499 + (i % 3)} ns/op\nBenchmarkScan-2 100 ${899 + ((i + 1) % 3)} ns/op\nPASS\n`
    hub.start({ event: 'schedule', artifacts: Object.fromEntries(names.map((name) => [name, { stdout }])) })
  }
}

export const PROFILING = [join(ROOT, 'dist/cli.js'), 'run', '--report', 'json']
export const CLI = [...PROFILING, '--no-profile']

/** Runs `deltagate run` in a project. */
export function measure({ folder }, words, env = {}, through = [], command = CLI) {
  const options = { cwd: folder, encoding: 'utf8', env: { ...process.env, ...env }, maxBuffer: Infinity }
  const [program, ...args] = [...through, process.execPath, ...command, ...words]
  const { status, stdout, stderr } = spawnSync(program, args, options)
  return { status, stderr, report: status < 2 ? JSON.parse(stdout) : undefined }
}

/** A project with `files` on main, whose working tree has these edits. */
export function edited(files, edits) {
  const made = project(USUAL, files)
  for (const [path, text] of Object.entries({ NOTES: 'A change.', ...edits })) made.write(text, path)
  return made
}

export const slower = (files) => edited(files, { 'times.txt': SLOWER })

export function expectCaught({ report, stderr }) {
  expect(report && outcomes(report), stderr).toEqual({ BenchmarkSort: 'regressed', BenchmarkScan: 'unchanged' })
}

export const isInstalled = (program, ...words) => spawnSync(program, words).status === 0
