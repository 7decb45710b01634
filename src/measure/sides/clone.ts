// Makes a second working tree at another commit that is otherwise like the user's. It starts as a copy of the user's
// repository, so it has the same tags, history, sparse cone and settings, and afterwards does not depend on that
// repository.
import { copyFileSync, cpSync, existsSync, linkSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { loadStart } from '../../files/load.ts'
import { DeltagateError } from '../../model/error.ts'
import { Git, type GitConfig } from './git.ts'

// 160000 commit 3f2a…<tab>vendor/zlib
const SUBMODULE = /^160000 commit (\w+)\t(.*)$/s
const LFS_POINTER = 'version https://git-lfs'
const WITHOUT_LFS = { env: { GIT_LFS_SKIP_SMUDGE: '1' } }

/** Git could not get a commit. `complaint` is for the log. */
export class FetchError extends DeltagateError {
  readonly complaint: string

  constructor(commit: string, complaint: string) {
    super(`Cannot check out ${commit}. Check that it can be fetched from \`origin\`, or fetch it first.`)
    this.complaint = complaint
  }
}

/**
 * Makes a repository in `folder` with everything that `from` has, and fetches `commit` if needed. No file is checked
 * out.
 */
export function repositoryWith(
  commit: string,
  from: Git,
  folder: string,
  config: GitConfig,
  filter: string[] = [],
): Git {
  const [gitDir, commonDir] = ['--git-dir', '--git-common-dir'].map((flag) =>
    resolve(from.root, from.ask(['rev-parse', flag]) ?? '.git'),
  ) as [string, string]
  const into = join(folder, '.git')
  const copy = (source: string, names: string[]): void => {
    for (const name of names.filter((each) => existsSync(join(source, each))))
      cpSync(join(source, name), join(into, name), { recursive: true })
  }
  for (const name of ['objects', 'lfs/objects']) linkFiles(join(commonDir, name), join(into, name))
  copy(commonDir, ['refs', 'packed-refs', 'reftable', 'shallow', 'config', 'info'])
  copy(gitDir, ['HEAD', 'config.worktree', 'info/sparse-checkout'])

  const git = new Git(folder, from.fetchConfig(config))
  for (const file of ['config', 'config.worktree']) {
    for (const key of ['core.worktree', 'core.bare'])
      git.ask(['config', '--file', join(into, file), '--unset-all', key])
  }
  if (git.commitOf(commit)) return git
  const depth = existsSync(join(into, 'shallow')) && from.ask(['rev-list', '--count', '--first-parent', 'HEAD'])
  const fetch = [
    'fetch',
    '--quiet',
    '--no-tags',
    '--no-recurse-submodules',
    ...filter,
    ...(depth ? [`--depth=${depth}`] : []),
  ]
  if (git.ask([...fetch, 'origin', commit]) === undefined) throw new FetchError(commit, git.complaint)
  return git
}

/** Makes `folder` a working tree at `commit`, with the submodules and the LFS files that `from` has. */
export function checkOut(commit: string, from: Git, folder: string, config: GitConfig): Git {
  const git = repositoryWith(commit, from, folder, config)
  if (git.ask(['checkout', '--quiet', '--force', '--detach', commit], WITHOUT_LFS) === undefined)
    throw new FetchError(commit, git.complaint)
  fillLfsFiles(git, from)

  for (const entry of git.list(['ls-tree', '-rz', commit])) {
    const [, sha, path] = SUBMODULE.exec(entry) ?? []
    // A submodule outside the sparse cone has no folder. A submodule that is empty in `from` stays empty here too.
    if (!sha || !path || !existsSync(join(folder, path))) continue
    const isCheckedOut = existsSync(join(from.root, path, '.git'))
    try {
      if (isCheckedOut) checkOut(sha, new Git(join(from.root, path)), join(folder, path), from.fetchConfig(config))
      else if (!existsSync(join(from.root, path))) cloneSubmodule(git, path)
    } catch (error) {
      // The change may have moved the submodule to another URL.
      if (!(error instanceof FetchError) || !cloneSubmodule(git, path)) throw error
    }
  }
  return git
}

/** Puts a working tree of ours back as it was checked out. */
export function reset(git: Git): void {
  for (const words of ['reset --quiet --hard', 'clean --quiet -xdff']) git.ask(words.split(' '), WITHOUT_LFS)
}

/** Clones a submodule from the URL that the checked-out commit gives. Returns whether that worked. */
function cloneSubmodule(git: Git, path: string): boolean {
  rmSync(join(git.root, path), { recursive: true, force: true })
  git.ask(['submodule', '--quiet', 'sync', '--', path])
  return git.ask(['submodule', 'update', '--init', '--recursive', '--', path], WITHOUT_LFS) !== undefined
}

/**
 * Replaces LFS pointers with their content, for the files that `from` has in full. A file that `from` lacks is filled
 * too if all the files that `from` does have are full.
 */
function fillLfsFiles(git: Git, from: Git): void {
  const isPointer = (path: string): boolean => Buffer.from(loadStart(path)).toString().startsWith(LFS_POINTER)
  const paths = git.list(['ls-files', '-z', ':(attr:filter=lfs)']).filter((path) => existsSync(join(git.root, path)))
  const inFrom = paths.filter((path) => existsSync(join(from.root, path)))
  const full = new Set(inFrom.filter((path) => !isPointer(join(from.root, path))))
  const wanted = full.size === inFrom.length && full.size > 0 ? paths : [...full]
  if (wanted.length === 0) return
  for (const path of wanted) rmSync(join(git.root, path))
  const smudge = { input: wanted.join('\0'), env: { GIT_LFS_SKIP_SMUDGE: undefined } }
  if (git.ask(['checkout-index', '--index', '-z', '--stdin'], smudge) === undefined)
    throw new FetchError("the baseline's LFS files", git.complaint)
}

/**
 * Hard-links a folder of objects, which is safe because objects never change. Copies them where links are refused: on
 * another file system, or with another owner.
 */
function linkFiles(from: string, into: string): void {
  if (!existsSync(from)) return
  mkdirSync(into, { recursive: true })
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(into, entry.name)]
    if (entry.isDirectory()) linkFiles(source, target)
    else {
      try {
        linkSync(source, target)
      } catch {
        copyFileSync(source, target)
      }
    }
  }
}
