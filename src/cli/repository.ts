// What the command learns from the repository that it runs in.
import type { TrendRun } from '../history/trend/result.ts'
import { isSameCommit } from '../history/trend/since.ts'
import { Git } from '../measure/sides/git.ts'
import { groupBy } from '../model/collections.ts'
import { DeltagateError } from '../model/error.ts'
import { quote } from '../model/validate.ts'
import { shortCommit } from '../render/views/runs.ts'
import { count } from '../words/numbers.ts'

// https://github.com/owner/name.git, git@github.com:owner/name, ssh://git@github.com:22/owner/name
const REMOTE = /^(?:\w+:\/\/)?(?:[^@/]+@)?([\w.-]+)(?::\d+)?[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/
const NAME = /^[\w.-]+\/[\w.-]+$/
/** A web address of nothing but a host and a path, less any `.git`. */
const PLAIN_URL = /^(https?:\/\/[\w.-]+(?::\d+)?(?:\/[\w.~-]+)+?)(?:\.git)?\/?$/

export interface Repository {
  /** `owner/name`. */
  name: string
  url: string
}

/** The repository that --repo names, or else that of the git remote. Undefined with neither. */
export function findRepository(given: string | undefined): Repository | undefined {
  if (given !== undefined && NAME.test(given))
    return { name: given, url: `${process.env.GITHUB_SERVER_URL ?? 'https://github.com'}/${given}` }
  const [, host, name] = REMOTE.exec(given ?? remoteUrl() ?? '') ?? []
  if (name) return { name, url: `https://${host}/${name}` }
  if (given === undefined) return undefined
  throw new DeltagateError(`--repo is ${quote(given)}. Write it as OWNER/NAME.`)
}

/** Where commits link to: --repo, or else the address that a history `recorded`, or else the git remote. */
export function linkedRepository(given: string | undefined, recorded = ''): string | undefined {
  return (given === undefined && PLAIN_URL.exec(recorded)?.[1]) || findRepository(given)?.url
}

/** The last run of the commit that git calls `ref`, or else of its latest ancestor, with a warning that says so. */
export function findRunInGit(runs: TrendRun[], ref: string): { run?: number; warning?: string } {
  const git = Git.around()
  const commit = git?.commitOf(ref)
  if (!git || !commit) {
    const cure = git ? 'Fetch it, or give' : 'Run this in a clone to use a tag or branch, or give'
    throw new DeltagateError(
      `--since is ${quote(ref)}, which is no run's commit${git ? ', and no tag, branch or commit here' : ''}. ` +
        `${cure} the commit of a run, or a date as YYYY-MM-DD.`,
    )
  }
  // A run may have recorded an abbreviated id.
  const start = (id: string): string => id.slice(0, 4)
  const ancestors = groupBy(git.ask(['rev-list', commit])?.split('\n') ?? [], start)
  const ancestorOf = ({ commit: id = '' }: TrendRun): string | undefined =>
    ancestors.get(start(id))?.find((ancestor) => isSameCommit(ancestor, id))
  const exact = runs.findLastIndex((each) => ancestorOf(each) === commit)
  if (exact >= 0) return { run: exact }

  const run = runs.findLastIndex(ancestorOf)
  if (run < 0) {
    throw new DeltagateError(
      `No run is of ${ref} or of a commit before it. Give a later commit, or, in a shallow clone, run git fetch --unshallow.`,
    )
  }
  const ancestor = ancestorOf(runs[run]!)!
  const behind = Number(git.ask(['rev-list', '--count', `${ancestor}..${commit}`]))
  const standIn = `${shortCommit(ancestor)}, which is ${count(behind, 'commit')} before it`
  return { run, warning: `${ref} has no run, so the nearest earlier run stands in: ${standIn}.` }
}

function remoteUrl(): string | undefined {
  const git = Git.around()
  const remotes = git?.ask(['remote'])?.split('\n') ?? []
  const remote = remotes.includes('origin') ? 'origin' : remotes[0]
  return remote && git?.ask(['remote', 'get-url', remote])
}
