// Which commit a measurement should be compared with.
import * as z from 'zod'
import type { Api } from '../../github/api.ts'
import { ownArtifactName } from '../../model/artifact-names.ts'
import type { Artifact } from '../../github/artifact.ts'
import type { Commits } from '../../github/commits.ts'
import { shortRef, type Subject } from '../../github/event.ts'
import { GitHubError, unlessAbsent } from '../../github/failure.ts'
import { listArtifactsOf } from '../../github/other-artifacts.ts'
import { listRuns } from '../../github/workflow-runs.ts'
import { writeTempFile } from '../../files/file-set.ts'
import { DeltagateError } from '../../model/error.ts'
import { quote } from '../../model/validate.ts'
import type { BaselineRequest, CheckedOut, Upload } from '../source.ts'

const mergeRecordSchema = z.object({ commit: z.string().regex(/^[\da-f]{40,64}$/), runner: z.string().optional() })
type MergeRecord = z.infer<typeof mergeRecordSchema>
/** Caches the merge records, since a step may ask for the same record twice. */
const records = new WeakMap<Artifact, Promise<MergeRecord | undefined>>()

export interface BaseOptions {
  /** A branch, tag or commit to compare with, in place of the event's own base. */
  ref: string | undefined
  /** Which commit of a pull request the benchmark ran on. */
  measured: 'merge' | 'head'
}

export interface BaseCommit {
  /** Undefined when the measured commit is the repository's first. */
  sha: string | undefined
  /** The branch or tag that the commit is on. */
  ref: string | undefined
  /** Why this may not be the right commit. */
  warning?: string
}

type BaseRequest = Omit<BaselineRequest, 'suite' | 'imported'>

/** The commit whose results would be the ideal baseline. */
export async function findBaseCommit(request: BaseRequest, options: BaseOptions): Promise<BaseCommit> {
  const { api, commits, subject } = request
  const ref = otherRef(subject, options.ref)
  return ref ? baseOfRef(commits, ref) : baseOfEvent(api, commits, subject, await checkoutOf(request, options))
}

/**
 * `ref`, or undefined if it names the very branch being measured. That branch's tip is this commit or a later commit,
 * and so is no baseline.
 */
export function otherRef(subject: Subject, ref: string | undefined): string | undefined {
  const isOnBranch = subject.kind === 'push' || subject.kind === 'commit'
  return ref && isOnBranch && shortRef(ref) === subject.branch ? undefined : ref
}

/**
 * The merge record of a pull request's run: the test merge that it measured, and the processor that it ran on. A later
 * run cannot ask GitHub for either.
 */
export function mergeRecord(sha: string, runner: string | undefined): Upload {
  const text = JSON.stringify({ deltagate: 1, commit: sha, runner })
  return { kind: 'merge', writeFiles: () => writeTempFile('merge.json', text) }
}

/**
 * The merge record among a run's artifacts, or undefined if none can be read. A fork can forge it, so verify the commit
 * before use.
 */
export async function recordedMerge(name: string, artifacts: Artifact[]): Promise<MergeRecord | undefined> {
  const artifact = artifacts.find((each) => each.name === ownArtifactName('merge', name))
  if (artifact && !records.has(artifact)) records.set(artifact, readRecord(artifact))
  return artifact && records.get(artifact)
}

async function readRecord(artifact: Artifact): Promise<MergeRecord | undefined> {
  try {
    const [file] = await artifact.download()
    return file && mergeRecordSchema.parse(JSON.parse(new TextDecoder().decode(file.bytes)))
  } catch (error) {
    if (error instanceof GitHubError && error.kind !== 'absent') throw error
    return undefined
  }
}

async function checkoutOf(request: BaseRequest, { measured }: BaseOptions): Promise<CheckedOut> {
  const { api, run, subject, name, storedBy } = request
  if (request.checkedOut) return request.checkedOut
  if (measured === 'head' || subject.kind !== 'pull request') return { kind: 'head' }
  const measuredBy = storedBy ?? run.trigger
  if (measuredBy) {
    // A `workflow_run` job may have downloaded the results itself, and named them with `path`.
    const artifacts = storedBy ? await request.artifacts() : (await listArtifactsOf(api, measuredBy.id)).artifacts
    return { kind: 'recorded merge', sha: (await recordedMerge(name, artifacts))?.commit, time: measuredBy.createdAt }
  }
  // Here GITHUB_SHA is the default branch's tip, whatever the workflow went on to check out.
  if (run.event === 'pull_request_target') return { kind: 'unknown', time: new Date().toISOString() }
  return { kind: 'merge', sha: run.sha }
}

async function baseOfEvent(api: Api, commits: Commits, subject: Subject, checkout: CheckedOut): Promise<BaseCommit> {
  const { kind, head, branch, before } = subject
  if (kind === 'pull request') return baseOfPullRequest(api, commits, subject, checkout)
  if (kind === 'commit') return { sha: head, ref: branch }
  if (kind === 'merge queue' && before) return { sha: before, ref: branch }
  const [parent] = await commits.parentsOf(head)
  // A push's `before` is all zeros on a new branch, and off the line when the push merged the old tip in.
  return { sha: before && commits.lineFrom(head).includes(before, 1) ? before : parent, ref: branch }
}

async function baseOfRef(commits: Commits, ref: string): Promise<BaseCommit> {
  const sha = await commits.resolve(ref)
  if (sha) return { sha, ref: sha.startsWith(ref) ? undefined : shortRef(ref) }
  throw new DeltagateError(`\`baseline-ref\` is ${quote(ref)}, which is no branch, tag or commit here. Correct it.`)
}

async function baseOfPullRequest(
  api: Api,
  commits: Commits,
  { head, branch }: Subject,
  checkout: CheckedOut,
): Promise<BaseCommit> {
  const ref = branch ?? 'HEAD'
  if (checkout.kind === 'head' || ('sha' in checkout && checkout.sha === head)) {
    return { sha: await commits.mergeBase(ref, head), ref }
  }
  if (checkout.kind === 'merge') return { sha: checkout.base ?? (await commits.parentsOf(checkout.sha))[0], ref }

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

function doubtAbout(kind: CheckedOut['kind'], claimed: string | undefined): string {
  if (kind === 'unknown')
    return 'this event does not say what was checked out. If it was the head, set `measured: head`.'
  if (claimed) return "the merge commit that the benchmark's run recorded is not one of this pull request."
  return "the benchmark's run did not record its merge commit, or the record has expired. Run this action there too, under the same `name`."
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

/**
 * The branch's tip at a past time. A commit can be pushed long after its date, so commits whose push runs started after
 * `time` are skipped.
 */
async function tipAt(api: Api, commits: Commits, branch: string, time: string): Promise<string | undefined> {
  const [line, page] = await Promise.all([commits.lineUntil(branch, time), listRuns(api, { branch })])
  const pushes = page?.runs.filter(({ event, isTrusted }) => event === 'push' && isTrusted) ?? []
  const pushedLater = new Set(pushes.filter(({ createdAt }) => createdAt > time).map(({ commit }) => commit))
  return line.find((sha) => !pushedLater.has(sha)) ?? line[0]
}
