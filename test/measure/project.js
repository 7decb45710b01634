// A git repository with a benchmark that prints the times in a file, and notes each call.
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '../support/command.js'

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
    write: (text, path = 'times.txt') => writeFileSync(join(folder, path), text),
    calls: () => readFileSync(join(outside, 'calls'), 'utf8').split('\n').slice(0, -1),
  }
}

/** Gives the local GitHub the project's main, and a pull request with these times. Its steps get a one-commit checkout. */
export function proposeTimes(hub, { folder, base, commit, write }, times, pullFields) {
  git(folder, 'checkout', '--quiet', '--detach')
  write(times)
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
