import { writeTempFile } from '../../github/temp.ts'
import type { Inputs } from '../inputs.ts'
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
  await keepArtifact(step, 'history', () => {
    const content = encodeHistory({
      readWith: new HistorySource(suite, artifact).readWith,
      unreadable: predecessors.unreadable.toSorted((a, b) => b - a).slice(0, MOST_RUNS),
      runs: trim([thisRun, ...predecessors.runs], { size: history, shards: suite.settings.shards }),
    })
    return writeTempFile(HISTORY_FILE, content)
  })
}
