// What a pull request's steps remember about its label. Each step leaves a record as an artifact, and the next step
// reads the newest record. A comment would not do: there may be none, and it can be edited.
import * as z from 'zod'
import { ownArtifactName } from '../../model/artifact-names.ts'
import { type ArtifactWithOrigin, listArtifactsNamed } from '../../github/other-artifacts.ts'
import { getRun } from '../../github/workflow-runs.ts'
import { type FileSet, writeTempFile } from '../../files/file-set.ts'
import { DeltagateError } from '../../model/error.ts'
import type { Step } from '../step.ts'
import { findingSchema } from './findings.ts'

/** The most records from forks whose runs are looked up. Each look-up costs a request. */
const MOST_RUNS_LOOKED_UP = 10

const recordSchema = z.object({
  /** The findings of the latest verdict. */
  standing: z.array(findingSchema),
  /** What the label covers. Absent when the pull request had no label. */
  accepted: z.array(findingSchema).optional(),
})

export type LabelRecord = z.infer<typeof recordSchema>

/** Uploads the record, and returns whether it was stored. The step waits for the upload even if the caller does not. */
export async function writeLabelRecord(step: Step, { standing, accepted }: LabelRecord): Promise<boolean> {
  const content = JSON.stringify({ deltagate: 1, standing, accepted })
  const writeFiles = (): FileSet => writeTempFile('label.json', content)
  return (await step.uploads.keep({ kind: 'label', writeFiles }, recordKeyOf(step))) !== undefined
}

/**
 * The newest record that can be trusted, or undefined if there is none. Throws if there may be a record that cannot be
 * read. `labelRunId` is the run that triggered this step, if a change of labels started that run.
 */
export async function readLabelRecord(step: Step, labelRunId: number | undefined): Promise<LabelRecord | undefined> {
  const artifact = await newestTrustedRecord(step, labelRunId)
  if (!artifact) return undefined
  const [file] = await artifact.download()
  try {
    return recordSchema.parse(JSON.parse(new TextDecoder().decode(file?.bytes)))
  } catch {
    throw new DeltagateError(`The artifact ${artifact.name} of run ${artifact.runId} is damaged.`)
  }
}

/**
 * The artifact of the newest record that can be trusted. A fork can upload anything under any name, so a record from
 * this repository's own workflows always wins. Without such a record, a fork's record counts in two places: in the
 * fork's own runs, which the fork controls anyway, and in the step that its label's run triggered.
 */
async function newestTrustedRecord(
  step: Step,
  labelRunId: number | undefined,
): Promise<ArtifactWithOrigin | undefined> {
  const { api, run, subject } = step
  const artifacts = await listArtifactsNamed(api, ownArtifactName('label', recordKeyOf(step)))
  const ofRepository = artifacts.find(({ isFromFork }) => !isFromFork)
  const newer = ofRepository ? artifacts.slice(0, artifacts.indexOf(ofRepository)) : artifacts
  let ofFork: ArtifactWithOrigin | undefined
  for (const artifact of newer.slice(0, MOST_RUNS_LOOKED_UP)) {
    const author = await getRun(api, artifact.runId)
    // Such a run is listed as the fork's, but runs the default branch's workflow.
    if (author?.event === 'pull_request_target') return artifact
    const counts = run.isOutsider ? author?.headOwner === subject.headOwner : artifact.runId === labelRunId
    if (counts) ofFork ??= artifact
  }
  const mayHideTrusted = newer.length > MOST_RUNS_LOOKED_UP && !run.isOutsider
  return ofRepository ?? (mayHideTrusted ? undefined : ofFork)
}

function recordKeyOf({ name, subject }: Step): string {
  return `${name}.${subject.pull}`
}
