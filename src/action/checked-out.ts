// Asks git which commit of a proposed change the workspace has checked out. What the workflow's inputs say about that
// may be wrong.
import { existsSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import { context } from '@actions/github'
import { findBaseCommit } from '../baseline/branch/base-commit.ts'
import type { BaselineRequest, CheckedOut } from '../baseline/source.ts'
import { tempFolder, withSlashes } from '../files/file-set.ts'
import { CONFIG_FILES } from '../files/load.ts'
import { repositoryWith } from '../measure/sides/clone.ts'
import { removeFolder } from '../measure/sides/folders.ts'
import { Git, type GitConfig } from '../measure/sides/git.ts'
import { input, WORKSPACE } from './inputs.ts'
import type { Step } from './step.ts'

/** How many commits a job may have made on top of the checkout. */
const MOST_OWN_COMMITS = 20

/** What is checked out: the change's head, or a merge of it. Undefined if it is neither. */
export function checkedOut(git: Git, { run, subject }: Step): CheckedOut | undefined {
  let commit = git.commitOf('HEAD')
  for (let depth = 0; commit && depth <= MOST_OWN_COMMITS; depth++) {
    if (commit === subject.head) return { kind: 'head' }
    const parents = git.parentsOf(commit)
    const base = parents.find((parent) => parent !== subject.head)
    if (base && parents.includes(subject.head)) return { kind: 'merge', sha: commit, base }
    if (commit === run.sha && run.event === 'pull_request') return { kind: 'merge', sha: commit }
    commit = parents[0]
  }
  return undefined
}

/**
 * The settings that git needs to fetch from GitHub. actions/checkout leaves them behind only if it persists its
 * credentials.
 */
export function gitConfigFor({ token }: Step): GitConfig {
  const { serverUrl } = context
  return [
    [`http.${serverUrl}/.extraheader`, `Authorization: basic ${btoa(`x-access-token:${token}`)}`],
    [`url.${serverUrl}/.insteadOf`, `git@${new URL(serverUrl).hostname}:`],
  ]
}

/**
 * Warns of each settings file that the change edits. A change is judged by its own settings, so its reviewers must
 * know. If the change has no settings file, the base commit is fetched only if `isWorthFetching`.
 */
export async function editedSettings(
  step: Step,
  request: BaselineRequest,
  isWorthFetching: boolean,
): Promise<string[]> {
  const git = step.subject.kind === 'pull request' ? Git.around() : undefined
  const checkout = git && checkedOut(git, step)
  if (!checkout) return []
  const named = input('config-file')
  const files = named ? [resolve(named)] : CONFIG_FILES.flatMap((name) => [resolve(name), resolve(WORKSPACE, name)])
  const isAtHand = checkout.kind === 'merge' && checkout.base !== undefined && git.commitOf(checkout.base) !== undefined
  if (!isAtHand && !isWorthFetching && !files.some((file) => existsSync(file))) return []

  const { sha: base } = await findBaseCommit(
    { ...request, checkedOut: checkout },
    { ref: undefined, measured: 'merge' },
  )
  const folder = tempFolder()
  try {
    const both = git.commitOf(base!)
      ? git
      : repositoryWith(base!, git, folder, gitConfigFor(step), ['--filter=blob:none'])
    const paths = files.map((file) => withSlashes(relative(git.root, file))).filter((path) => !path.startsWith('..'))
    const edited =
      paths.length > 0 ? both.list(['diff-tree', '-r', '-z', '--name-only', base!, 'HEAD', '--', ...paths]) : []
    return edited.map(
      (path) => `The change edits the settings in \`${path}\`, and is judged by its own version of them.`,
    )
  } finally {
    removeFolder(folder)
  }
}
