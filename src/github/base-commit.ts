// Which commit a measurement should be compared with.
import { DeltagateError } from '../model/error.ts'
import { quote } from '../model/validate.ts'
import type { Api } from './api.ts'
import type { Commits } from './commits.ts'
import { shortRef, type Subject } from './event.ts'
import { unlessAbsent } from './failure.ts'
import { listRuns } from './workflow-runs.ts'

export interface BaseCommit {
  /** Undefined when the measured commit is the repository's first. */
  sha: string | undefined
  /** The branch or tag that it is on. */
  ref: string | undefined
  /** Why it may not be the right one. */
  warning?: string
}

/** What a pull request's benchmark had checked out. */
export type Checkout =
  | { kind: 'head' }
  /** The test merge of this very run. */
  | { kind: 'merge'; sha: string }
  /** The test merge of another run, as that run recorded it. */
  | { kind: 'recorded merge'; sha: string | undefined; time: string }
  /** Whatever a `pull_request_target` workflow chose. */
  | { kind: 'unknown'; time: string }

export async function baseOfEvent(
  api: Api,
  commits: Commits,
  subject: Subject,
  checkout: Checkout,
): Promise<BaseCommit> {
  const { kind, head, branch, before } = subject
  if (kind === 'pull request') return baseOfPullRequest(api, commits, subject, checkout)
  if (kind === 'commit') return { sha: head, ref: branch }
  if (kind === 'merge queue' && before) return { sha: before, ref: branch }
  const [parent] = await commits.parentsOf(head)
  // A push's `before` is all zeros on a new branch, and off the line when the push merged the old tip in.
  return { sha: before && commits.lineFrom(head).includes(before, 1) ? before : parent, ref: branch }
}

export async function baseOfRef(commits: Commits, ref: string): Promise<BaseCommit> {
  const sha = await commits.resolve(ref)
  if (sha) return { sha, ref: sha.startsWith(ref) ? undefined : shortRef(ref) }
  throw new DeltagateError(`\`baseline-ref\` is ${quote(ref)}, which is no branch, tag or commit here. Correct it.`)
}

async function baseOfPullRequest(
  api: Api,
  commits: Commits,
  { head, branch }: Subject,
  checkout: Checkout,
): Promise<BaseCommit> {
  const ref = branch ?? 'HEAD'
  if (checkout.kind === 'head' || (checkout.kind === 'merge' && checkout.sha === head)) {
    return { sha: await commits.mergeBase(ref, head), ref }
  }
  if (checkout.kind === 'merge') return { sha: (await commits.parentsOf(checkout.sha))[0], ref }

  const claimed = checkout.kind === 'recorded merge' ? checkout.sha : undefined
  const verified = claimed && (await verifiedBase(commits, claimed, head, ref))
  if (verified) return { sha: verified, ref }
  const sha = (await tipAt(api, commits, ref, checkout.time)) ?? (await commits.mergeBase(ref, head))
  return {
    sha,
    ref,
    warning: `The baseline is an estimate, going by the time, because ${doubtAbout(checkout.kind, claimed)}`,
  }
}

function doubtAbout(kind: Checkout['kind'], claimed: string | undefined): string {
  if (kind === 'unknown')
    return 'this event does not say what was checked out. If it was the head, set `measured: head`.'
  if (claimed) return "the merge commit that the benchmark's run recorded is not one of this pull request."
  return "the benchmark's run did not record its merge commit. Run this action there too, under the same `name`."
}

/** The first parent of `merge`, if its second is `head` and the first is on the branch. */
async function verifiedBase(
  commits: Commits,
  merge: string,
  head: string,
  branch: string,
): Promise<string | undefined> {
  const [base, merged, ...others] = (await unlessAbsent(commits.parentsOf(merge))) ?? []
  if (!base || merged !== head || others.length > 0) return undefined
  return (await unlessAbsent(commits.mergeBase(branch, base))) === base ? base : undefined
}

/** The branch's tip at a past time. A commit can be pushed long after its date, which the start of its runs shows. */
async function tipAt(api: Api, commits: Commits, branch: string, time: string): Promise<string | undefined> {
  const [line, page] = await Promise.all([commits.lineUntil(branch, time), listRuns(api, { branch })])
  const pushes = page?.runs.filter(({ event, isTrusted }) => event === 'push' && isTrusted) ?? []
  const pushedLater = new Set(pushes.filter(({ createdAt }) => createdAt > time).map(({ commit }) => commit))
  return line.find((sha) => !pushedLater.has(sha)) ?? line[0]
}
