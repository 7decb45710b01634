// Asks git about a working tree. The user's repository is only read.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DeltagateError } from '../../model/error.ts'
import { quote } from '../../model/validate.ts'
import type { Host } from '../host.ts'

const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master']
const FULL_SHA = /^(?:[\da-f]{40}|[\da-f]{64})$/

export type GitConfig = Host['gitConfig']

export class Git {
  readonly root: string
  readonly #config: GitConfig
  /** What git last wrote to standard error. An address in it may hold a token. */
  complaint = ''

  constructor(root: string, config: GitConfig = []) {
    this.root = root
    this.#config = config
  }

  /** The working tree that a folder is in, if any. */
  static around(folder = process.cwd()): Git | undefined {
    if (existsSync(join(folder, '.git'))) return new Git(folder)
    return dirname(folder) === folder ? undefined : Git.around(dirname(folder))
  }

  /** Runs git. Returns its output, or undefined if it fails. */
  ask(words: string[], { input, env }: { input?: string; env?: NodeJS.ProcessEnv } = {}): string | undefined {
    const config = [['core.hooksPath', '/dev/null'], ...this.#config].map((pair) => pair.join('='))
    const { status, stdout, stderr } = spawnSync('git', words, {
      cwd: this.root,
      input,
      encoding: 'utf8',
      maxBuffer: Infinity,
      env: {
        ...process.env,
        // A container job's checkout belongs to another user. Git checks that only when it searches for a repository,
        // and older versions ignore `-c safe.directory`.
        GIT_DIR: join(this.root, '.git'),
        GIT_WORK_TREE: this.root,
        // In a git hook this variable names the user's index, which git would then use for any repository.
        GIT_INDEX_FILE: undefined,
        GIT_OPTIONAL_LOCKS: '0',
        GIT_TERMINAL_PROMPT: '0',
        // The same as `-c`, and works in every version, but keeps a token out of the list of processes.
        GIT_CONFIG_PARAMETERS: config.map((each) => `'${each.replaceAll("'", String.raw`'\''`)}'`).join(' '),
        ...env,
      },
    })
    this.complaint = stderr ?? ''
    return status === 0 ? stdout.replace(/\n$/, '') : undefined
  }

  /** Runs a git command that has `-z`, and splits its output into entries. */
  list(words: string[]): string[] {
    return this.ask(words)?.split('\0').filter(Boolean) ?? []
  }

  commitOf(ref: string): string | undefined {
    return ref.startsWith('-') ? undefined : this.ask(['rev-parse', '--quiet', '--verify', `${ref}^{commit}`])
  }

  /** A commit's parents. They are read from the commit object, so that they are known even in a shallow clone. */
  parentsOf(commit: string): string[] {
    const [header = ''] = this.ask(['cat-file', 'commit', commit])?.split('\n\n') ?? []
    return Array.from(header.matchAll(/^parent (\w+)/gm), ([, parent]) => parent!)
  }

  /** The files that differ from HEAD. */
  uncommitted(): { path: string; isTracked: boolean }[] {
    const entries = this.list(['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames'])
    return entries.map((entry) => ({ path: entry.slice(3), isTracked: !entry.startsWith('?') }))
  }

  /**
   * The settings with which another repository can fetch as this one does. This one's credentials win over `fallback`.
   */
  fetchConfig(fallback: GitConfig): GitConfig {
    const credentials = this.list([
      'config',
      '-z',
      '--get-regexp',
      String.raw`^(http\..*extraheader|core\.sshcommand)$`,
    ])
    const config = credentials.map((entry) => entry.split(/\n(.*)/s, 2) as [string, string])
    const isOwn = (key: string): boolean =>
      config.some(([other]) => other === key || (other === 'core.sshcommand' && key.startsWith('url.')))
    const all = [...config, ...fallback.filter(([key]) => !isOwn(key))]
    // Headers accumulate, and GitHub refuses two. An empty header first clears those of a copied configuration.
    return [...all.flatMap(([key]): GitConfig => (key.endsWith('extraheader') ? [[key, '']] : [])), ...all]
  }
}

export function workingTree(): Git {
  const git = Git.around()
  if (git?.commitOf('HEAD')) return git
  const cure = 'Run it in one: in a workflow, after actions/checkout, with its `path` as `working-directory`.'
  throw new DeltagateError(`\`run\` needs git and a git checkout, and ${process.cwd()} is none. ${cure}`)
}

export function commitNamed(git: Git, ref: string, flag: string): string {
  const commit = git.commitOf(ref)
  if (commit) return commit
  throw new DeltagateError(`${flag} is ${quote(ref)}, which is no branch, tag or commit here. Correct it, or fetch it.`)
}

/** The commit that `ref` names, or without one the merge-base with the default branch. A full SHA may be unfetched. */
export function resolveBase(git: Git, ref: string | undefined): string {
  if (ref !== undefined) return FULL_SHA.test(ref) ? ref : commitNamed(git, ref, '--base')
  for (const branch of DEFAULT_BRANCHES) {
    const commit = git.ask(['merge-base', 'HEAD', branch])
    if (commit) return commit
  }
  throw new DeltagateError('HEAD has no merge-base with a default branch. Name the commit to compare with in --base.')
}
