// Finds the base commit and checks it out elsewhere. The user's repository is only read.
import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { DeltagateError } from '../model/error.ts'
import { quote } from '../model/validate.ts'

const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master']
const FULL_SHA = /^(?:[\da-f]{40}|[\da-f]{64})$/
// 160000 commit 3f2a…<tab>vendor/zlib
const SUBMODULE = /^160000 commit (\w+)\t(.*)$/s

export interface WorkingTree {
  root: string
  /** The working folder, relative to the root. */
  prefix: string
}

export function workingTree(): WorkingTree {
  const root = ask('.', 'rev-parse', '--show-toplevel')
  if (root) return { root, prefix: ask('.', 'rev-parse', '--show-prefix') ?? '' }
  const cure = 'Run it in one: in a workflow, after actions/checkout with no `path`.'
  throw new DeltagateError(`\`run\` needs git and a git checkout, and ${process.cwd()} is none. ${cure}`)
}

/** The commit that `ref` names, or without one the merge-base with the default branch. A full SHA may be unfetched. */
export function resolveBase(ref: string | undefined): string {
  if (ref !== undefined) {
    const commit = FULL_SHA.test(ref) ? ref : ask('.', 'rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`)
    if (commit) return commit
    throw new DeltagateError(
      `--base is ${quote(ref)}, which is no branch, tag or commit here. Correct it, or fetch it.`,
    )
  }
  for (const branch of DEFAULT_BRANCHES) {
    const commit = ask('.', 'merge-base', 'HEAD', branch)
    if (commit) return commit
  }
  throw new DeltagateError('HEAD has no merge-base with a default branch. Name the commit to compare with in --base.')
}

/**
 * Makes `into` a repository of its own at `commit`, taken from the repository at `from` or else from its origin. It has
 * the submodules that `from` has checked out. `credentials` is environment that only git sees.
 */
export function checkOut(commit: string, from: string, into: string, credentials: NodeJS.ProcessEnv): void {
  const git = (...words: string[]): string => {
    const { status, stdout, stderr } = run(into, words, credentials)
    if (status === 0) return stdout
    const cure = 'Check that it can be fetched from `origin`, or fetch it first.'
    throw new DeltagateError(`Cannot check out ${commit}. ${cure}\n${stderr.trim()}`)
  }
  mkdirSync(into, { recursive: true })
  git('init', '--quiet', `--object-format=${commit.length > 40 ? 'sha256' : 'sha1'}`)
  const origin = ask(from, 'remote', 'get-url', 'origin')
  if (origin) git('remote', 'add', 'origin', origin)
  // A partial clone has the commit, but cannot hand over its files.
  const fetch = ['fetch', '--quiet', '--depth=1', '--no-tags']
  if (ask(into, ...fetch, from, commit) === undefined) git(...fetch, 'origin', commit)
  git('checkout', '--quiet', '--detach', commit)

  for (const entry of git('ls-tree', '-rz', commit).split('\0')) {
    const [, sha, path] = SUBMODULE.exec(entry) ?? []
    if (!sha || !path) continue
    if (existsSync(join(from, path, '.git'))) checkOut(sha, join(from, path), join(into, path), credentials)
    else if (!existsSync(join(from, path))) git('submodule', 'update', '--init', '--recursive', '--', path)
  }
}

/** Undefined if git fails. */
export function ask(cwd: string, ...words: string[]): string | undefined {
  const { status, stdout } = run(cwd, words, {})
  return status === 0 ? stdout.trim() : undefined
}

function run(
  cwd: string,
  words: string[],
  extra: NodeJS.ProcessEnv,
): { status: number | null; stdout: string; stderr: string } {
  // In a git hook these name the user's repository, whatever the folder.
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined, ...extra }
  // A container job's checkout belongs to another user.
  return spawnSync('git', ['-c', 'safe.directory=*', ...words], { cwd, env, encoding: 'utf8', maxBuffer: Infinity })
}
