import type { Api } from '../github/api.ts'
import { ownArtifactName, type OwnKind } from '../github/artifact-names.ts'
import type { Subject, ThisRun } from '../github/event.ts'
import { hasArtifactService, replaceArtifact } from '../github/own-artifacts.ts'
import type { FileSet } from '../github/temp.ts'
import type { Posting } from './inputs.ts'
import { orWarn } from './log.ts'

/** What every part of one execution of the action works with. */
export interface Step extends Posting {
  api: Api
  run: ThisRun
  subject: Subject
}

/** Uploads one of the action's own artifacts and returns its id. Any failure, in making the files too, is a warning. */
export async function keepArtifact(step: Step, kind: OwnKind, makeFiles: () => FileSet): Promise<number | undefined> {
  if (!hasArtifactService()) return undefined
  return orWarn(() => replaceArtifact(ownArtifactName(kind, step.name), makeFiles()))
}
