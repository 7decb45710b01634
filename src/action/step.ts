import type { Upload } from '../baseline/source.ts'
import type { Api } from '../github/api.ts'
import { ownArtifactName } from '../github/artifact-names.ts'
import type { Subject, ThisRun } from '../github/event.ts'
import { hasArtifactService, replaceArtifact } from '../github/own-artifacts.ts'
import type { Posting } from './inputs.ts'
import { log, orWarn } from './log.ts'

/** What every part of one execution of the action works with. */
export interface Step extends Posting {
  api: Api
  run: ThisRun
  subject: Subject
}

/** Uploads one of the action's own artifacts and returns its id. Any failure, in writing the files too, is a warning. */
export async function keepArtifact(step: Step, upload: Upload): Promise<number | undefined> {
  if (!hasArtifactService()) return undefined
  const displaced = upload.findDisplaced && (await orWarn(upload.findDisplaced))
  if (displaced) log.warning(nameClashWarning(step, displaced))
  return orWarn(() => replaceArtifact(ownArtifactName(upload.kind, step.name), upload.writeFiles()))
}

/**
 * Steps that share a `name` replace each other's comment, check and carried history. That is meant only when they judge
 * the same results, as a label's step or a second measurement's does.
 */
export function nameClashWarning({ name }: Step, replaced: string): string {
  return (
    `Another step is also named \`${name}\` and judges other results, so this one replaced its ${replaced}. ` +
    'Give each step its own `name`, or compare all legs of a matrix in one later job, with a glob as `artifact`.'
  )
}
