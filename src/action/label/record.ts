// What a pull request's steps remember about its label. Each step leaves a record as an artifact, and the next one
// reads the newest. A comment would not do: there may be none, and it can be edited.
import * as z from 'zod'
import { ownArtifactName } from '../../model/artifact-names.ts'
import { type Authored, listArtifactsNamed } from '../../github/other-artifacts.ts'
import { getRun } from '../../github/workflow-runs.ts'
import { type FileSet, writeTempFile } from '../../files/file-set.ts'
import { DeltagateError } from '../../model/error.ts'
import type { Step } from '../step.ts'
import { findingSchema } from './findings.ts'

/** Telling whose a fork's record is costs a request. */
const MOST_RUNS_LOOKED_UP = 10

const recordSchema = z.object({
  /** The findings of the latest verdict. */
  standing: z.array(findingSchema),
  /** What the label covers. Absent when the pull request had no label. */
  accepted: z.array(findingSchema).optional(),
})

export type LabelRecord = z.infer<typeof recordSchema>

/** Returns whether it was stored. The step waits for the upload even if the caller does not. */
export async function writeLabelRecord(step: Step, { standing, accepted }: LabelRecord): Promise<boolean> {
  const content = JSON.stringify({ deltagate: 1, standing, accepted })
  const writeFiles = (): FileSet => writeTempFile('label.json', content)
  return (await step.uploads.keep({ kind: 'label', writeFiles }, keyOf(step))) !== undefined
}

/**
 * Undefined when there is none that can be believed. Throws if there may be one that cannot be read.
 * `labelRunId` is the run of a change of labels that this step follows.
 */
export async function readLabelRecord(step: Step, labelRunId: number | undefined): Promise<LabelRecord | undefined> {
  const artifact = await newestBelieved(step, labelRunId)
  if (!artifact) return undefined
  const [file] = await artifact.download()
  try {
    return recordSchema.parse(JSON.parse(new TextDecoder().decode(file?.bytes)))
  } catch {
    throw new DeltagateError(`The artifact ${artifact.name} of run ${artifact.runId} is damaged.`)
  }
}

/**
 * A fork can upload anything under any name, so a record that this repository's own workflows made always wins. Without
 * one, a fork's record counts in the fork's own runs, which it controls anyway, and in the step that follows its label.
 */
async function newestBelieved(step: Step, labelRunId: number | undefined): Promise<Authored | undefined> {
  const { api, run, subject } = step
  const artifacts = await listArtifactsNamed(api, ownArtifactName('label', keyOf(step)))
  const ours = artifacts.find(({ isFromFork }) => !isFromFork)
  const newer = ours ? artifacts.slice(0, artifacts.indexOf(ours)) : artifacts
  let forksOwn: Authored | undefined
  for (const artifact of newer.slice(0, MOST_RUNS_LOOKED_UP)) {
    const author = await getRun(api, artifact.runId)
    // It is listed as the fork's, but runs the default branch's workflow.
    if (author?.event === 'pull_request_target') return artifact
    const counts = run.isOutsider ? author?.headOwner === subject.headOwner : artifact.runId === labelRunId
    if (counts) forksOwn ??= artifact
  }
  const mayHideOurs = newer.length > MOST_RUNS_LOOKED_UP && !run.isOutsider
  return ours ?? (mayHideOurs ? undefined : forksOwn)
}

function keyOf({ name, subject }: Step): string {
  return `${name}.${subject.pull}`
}
