// A later run cannot ask GitHub which test merge a pull request's run measured, so that run writes it down.
import * as z from 'zod'
import type { Artifact } from '../github/artifact.ts'
import { ownArtifactName } from '../github/artifact-names.ts'
import { GitHubError } from '../github/failure.ts'
import { writeTempFile } from '../github/temp.ts'
import { keepArtifact, type Step } from './step.ts'

const recordSchema = z.object({ commit: z.string().regex(/^[\da-f]{40,64}$/) })

export async function recordMerge(step: Step): Promise<void> {
  const record = { deltagate: 1, commit: step.run.sha }
  await keepArtifact(step, 'merge', () => writeTempFile('merge.json', JSON.stringify(record)))
}

/** A claim that a fork can forge: verify it before use. Undefined when there is none that can be read. */
export async function recordedMerge({ name }: Step, artifacts: Artifact[]): Promise<string | undefined> {
  const record = artifacts.find((artifact) => artifact.name === ownArtifactName('merge', name))
  try {
    const [file] = (await record?.download()) ?? []
    return file && recordSchema.parse(JSON.parse(new TextDecoder().decode(file.bytes))).commit
  } catch (error) {
    if (error instanceof GitHubError && error.kind !== 'absent') throw error
    return undefined
  }
}
