import { type BaseCommit, baseOfEvent, baseOfRef, type Checkout } from '../github/base-commit.ts'
import type { Commits } from '../github/commits.ts'
import { shortRef } from '../github/event.ts'
import { listArtifactsOf } from '../github/other-artifacts.ts'
import type { Inputs } from './inputs.ts'
import { recordedMerge } from './merge-record.ts'
import type { Results } from './results.ts'
import type { Step } from './step.ts'

/** The commit whose results would be the ideal baseline. */
export async function wantedCommit(
  step: Step,
  inputs: Inputs,
  results: Results,
  commits: Commits,
): Promise<BaseCommit> {
  const ref = baselineRef(step, inputs)
  return ref
    ? baseOfRef(commits, ref)
    : baseOfEvent(step.api, commits, step.subject, await checkoutOf(step, inputs, results))
}

/** `baseline-ref`, unless it names the very branch being measured, whose tip is this commit or a later one. */
export function baselineRef({ subject }: Step, { baselineRef: ref }: Inputs): string | undefined {
  const isOnBranch = subject.kind === 'push' || subject.kind === 'commit'
  return ref && isOnBranch && shortRef(ref) === subject.branch ? undefined : ref
}

async function checkoutOf(step: Step, inputs: Inputs, results: Results): Promise<Checkout> {
  const { run, subject } = step
  if (inputs.measured === 'head' || subject.kind !== 'pull request') return { kind: 'head' }
  const measuredBy = results.storedBy ?? run.trigger
  if (measuredBy) {
    // A `workflow_run` job may have downloaded the results itself, and named them with `path`.
    const artifacts = results.storedBy
      ? await results.artifacts()
      : (await listArtifactsOf(step.api, measuredBy.id)).artifacts
    return { kind: 'recorded merge', sha: await recordedMerge(step, artifacts), time: measuredBy.createdAt }
  }
  // Here GITHUB_SHA is the default branch's tip, whatever the workflow went on to check out.
  if (run.event === 'pull_request_target') return { kind: 'unknown', time: new Date().toISOString() }
  return { kind: 'merge', sha: run.sha }
}
