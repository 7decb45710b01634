// A baseline that was measured in rounds with the change: by this step, or by the step that stored the results.
import { writeTempFiles } from '../files/file-set.ts'
import { ownArtifactName } from '../github/artifact-names.ts'
import { fromFiles, type LegReader, type Recording, replay, toFiles } from '../measure/recording.ts'
import { quote } from '../model/validate.ts'
import type { Baseline, BaselineRequest, BaselineSource, Upload } from './source.ts'

/** By the name of each leg. */
export type Recordings = Map<string, Recording>

/** `others` is asked if some legs were not paired, as `pair-when: in-doubt` allows. The rounds still judge their timings. */
export function pairedSource(
  { suite }: BaselineRequest,
  recordings: Recordings,
  others: () => BaselineSource,
): BaselineSource {
  const reader: LegReader = {
    readBaseline: (name, files) => suite.readBaseline({ name, files }).run,
    read: (name, files) => suite.read({ name, files }).run,
    join: (legs) => suite.join(legs),
    current: () => suite.current(),
  }
  const messages = (kind: 'warnings' | 'notes'): string[] =>
    [...recordings].flatMap(([name, each]) =>
      each[kind].map((text) => (suite.legs.length > 1 ? `${name}: ${text}` : text)),
    )

  return {
    async find() {
      const { current, baseline: run, remeasured, trialFor } = replay(recordings, reader, suite.settings)
      const sides =
        recordings.size < suite.legs.length
          ? await others().find()
          : { current, baseline: { run, sameMachine: true, origin: { ref: [...recordings.values()][0]!.ref } } }
      const { warnings = [], notes = [] }: Baseline = sides.baseline
      return {
        current: sides.current,
        baseline: {
          ...sides.baseline,
          warnings: [...messages('warnings'), ...warnings],
          notes: [...messages('notes'), ...notes],
        },
        rounds: { remeasured, trialFor },
      }
    },
  }
}

/** It goes under the name of the leg's results, so that a step of any `name` finds it. */
export function recordingUpload(recording: Recording): Upload {
  return { kind: 'rounds', writeFiles: () => writeTempFiles(toFiles(recording)) }
}

export async function storedRecordings({ suite, artifacts }: BaselineRequest): Promise<Recordings> {
  const stored = await artifacts()
  const recordings: Recordings = new Map()
  for (const { name } of suite.legs) {
    const artifact = stored.find((each) => each.name === ownArtifactName('rounds', name))
    if (artifact) recordings.set(name, fromFiles(await artifact.download(), `the artifact ${quote(artifact.name)}`))
  }
  return recordings
}
