import { ownArtifactName } from '../../github/artifact-names.ts'
import { listOwnArtifacts } from '../../github/own-artifacts.ts'
import { writeTempFile } from '../../github/temp.ts'
import type { Inputs } from '../inputs.ts'
import { log, orWarn } from '../log.ts'
import { nameClashWarning } from '../name-clash.ts'
import { keepArtifact, type Step } from '../step.ts'
import type { Suite } from '../suite.ts'
import { type CarriedHistory, encodeHistory, HISTORY_FILE } from './format.ts'
import { HistorySource } from './source.ts'
import { MOST_RUNS, trim } from './window.ts'

/** Uploads this run and its predecessors as one artifact, so that a later run needs one download for all of them. */
export async function carryHistory(
  step: Step,
  { artifact, history }: Inputs,
  suite: Suite,
  predecessors: Omit<CarriedHistory, 'readWith'>,
): Promise<void> {
  const { id, attempt, sha } = step.run
  const thisRun = { id, attempt, commit: sha, time: new Date().toISOString(), legs: suite.legs }
  const source = new HistorySource(suite, artifact)
  await orWarn(() => warnIfNameIsShared(step, source))
  await keepArtifact(step, 'history', () => {
    const content = encodeHistory({
      readWith: source.readWith,
      unreadable: predecessors.unreadable.toSorted((a, b) => b - a).slice(0, MOST_RUNS),
      runs: trim([thisRun, ...predecessors.runs], { size: history, shards: suite.settings.shards }),
    })
    return writeTempFile(HISTORY_FILE, content)
  })
}

async function warnIfNameIsShared(step: Step, source: HistorySource): Promise<void> {
  const earlier = (await listOwnArtifacts()).find(({ name }) => name === ownArtifactName('history', step.name))
  const artifact = earlier && (await source.readCarried(earlier))?.readWith.artifact
  if (typeof artifact === 'string' && artifact !== source.readWith.artifact) {
    log.warning(nameClashWarning(step, `check and carried history of \`${artifact}\``))
  }
}
