// A baseline that was measured in rounds with the change: by this step, or by the step that stored the results.
// What the base commit could not measure is judged by the base branch's history instead.
import { renamed } from '../compare/renames.ts'
import { metricOf } from '../compare/values.ts'
import { writeTempFiles } from '../files/file-set.ts'
import { ownArtifactName } from '../model/artifact-names.ts'
import { failedAs } from '../github/failure.ts'
import { hasArtifactService } from '../github/own-artifacts.ts'
import { fromFiles, hasBaseline, type Recording, replay, toFile } from '../measure/recording.ts'
import { DeltagateError } from '../model/error.ts'
import { type Case, keyOfCase, listOf, type Run } from '../model/run.ts'
import { quote } from '../model/validate.ts'
import { count } from '../words/numbers.ts'
import type { Baseline, BaselineRequest, BaselineSource, ComparedSides, Upload } from './source.ts'
import type { Suite } from './suite.ts'

const BY_HISTORY = "So the change was judged by the base branch's history, which sees less than rounds do."

/**
 * The recording of each leg, by the leg's name. A leg has none if history settled it, as `pair-when: in-doubt` allows.
 */
export type Recordings = Map<string, Recording>

export function pairedSource(
  { suite }: BaselineRequest,
  recordings: Recordings,
  branch: () => BaselineSource,
): BaselineSource {
  const messagesOf = (kind: 'warnings' | 'notes', { [kind]: own = [] }: Baseline): string[] => [
    ...[...recordings].flatMap(([name, each]) =>
      each[kind].map((text) => (suite.legs.length > 1 ? `${name}: ${text}` : text)),
    ),
    ...own,
  ]
  return {
    async find() {
      const { baseline, ...sides } = await pairedSidesOf(suite, recordings, branch)
      return {
        ...sides,
        baseline: { ...baseline, warnings: messagesOf('warnings', baseline), notes: messagesOf('notes', baseline) },
      }
    },
  }
}

async function pairedSidesOf(
  suite: Suite,
  recordings: Recordings,
  branch: () => BaselineSource,
): Promise<ComparedSides> {
  const paired = new Map([...recordings].filter(([, each]) => hasBaseline(each)))
  const isPartlyPaired = recordings.size < suite.legs.length
  if (paired.size === 0) {
    const { baseline, ...sides } =
      (isPartlyPaired ? await branch().find() : await historyIfAvailable(branch)) ?? noHistory(suite)
    return {
      ...sides,
      baseline: { ...baseline, warnings: [...(baseline.run ? [BY_HISTORY] : []), ...listOf(baseline.warnings)] },
    }
  }

  const { current, baseline, ...rest } = replay(paired, suite.settings, (name, run) => suite.join([{ name, run }]))
  const sides = {
    current,
    baseline: { run: baseline, sameMachine: true, origin: { ref: [...paired.values()][0]!.ref } },
    paired: rest,
  }
  if (paired.size === suite.legs.length) return withHistoryOfSkipped(sides, branch)
  const history = isPartlyPaired ? await branch().find() : await historyIfAvailable(branch)
  return withUnpairedLegs(
    await withHistoryOfSkipped(sides, () => ({ find: async () => history ?? noHistory(suite) })),
    history,
    suite,
    recordings,
  )
}

export function noHistory(suite: Suite): ComparedSides {
  return { current: suite.current(), baseline: { run: undefined, sameMachine: false } }
}

/**
 * The sides from the base branch's history. Undefined where no history can be kept or read, which is no error, since
 * rounds need none.
 */
async function historyIfAvailable(branch: () => BaselineSource): Promise<ComparedSides | undefined> {
  try {
    return hasArtifactService() ? await branch().find() : undefined
  } catch (error) {
    if (failedAs(error, 'permission')) return undefined
    throw error
  }
}

/**
 * Adds the base branch's runs as history behind the paired baseline, if they measured a case that the base commit did
 * not.
 */
async function withHistoryOfSkipped(sides: ComparedSides, branch: () => BaselineSource): Promise<ComparedSides> {
  const { current, baseline } = sides
  const measured = new Set(baseline.run!.cases.filter(isMeasured).map(keyOfCase))
  const skipped = new Set(
    current.cases
      .filter(isMeasured)
      .map(keyOfCase)
      .filter((key) => !measured.has(key)),
  )
  if (skipped.size === 0) return sides
  let found: Baseline | undefined
  try {
    found = (await historyIfAvailable(branch))?.baseline
  } catch (error) {
    if (!(error instanceof DeltagateError)) throw error
    const why = `It measured ${count(skipped.size, 'case')} fewer than the change, and history could not tell whether they are new. ${error.message}`
    return { ...sides, baseline: { ...baseline, run: withIncomplete(baseline.run!, [why]) } }
  }
  const known = found?.run?.cases.filter((item) => isMeasured(item) && skipped.has(keyOfCase(item))) ?? []
  if (known.length === 0) return sides
  const cure = 'If it lacks what an earlier step installed, install that in `setup`.'
  const warning = `The base commit did not measure ${count(known.length, 'case')}, such as ${quote(known[0]!.id)}, so the base branch's history judged ${known.length > 1 ? 'them' : 'it'}. ${cure}`
  const history = [...(found!.history ?? []), found!.run!]
  return { ...sides, baseline: { ...baseline, history, sameMachine: false, warnings: [warning] } }
}

/** Adds the legs that have no rounds, each with its baseline from the branch. */
function withUnpairedLegs(
  sides: ComparedSides,
  history: ComparedSides | undefined,
  suite: Suite,
  recordings: Recordings,
): ComparedSides {
  const isPaired = (name: string): boolean => recordings.has(name) && hasBaseline(recordings.get(name)!)
  const unpairedLegs = suite.legs.filter(({ name }) => !isPaired(name))
  const current = suite.join(unpairedLegs)
  const branchBaseline = history?.baseline.run && renamed(history.baseline.run, suite.settings.renames)
  const paired = new Set([...sides.current.cases, ...sides.baseline.run!.cases].map(keyOfCase))
  const isOfPairedLeg = ({ shard, variant = '' }: Case): boolean => isPaired(shard ?? variant.split('/')[0]!)
  const own = new Set(current.cases.map(keyOfCase))
  const cases =
    branchBaseline?.cases.filter(
      (item) => own.has(keyOfCase(item)) || (!paired.has(keyOfCase(item)) && !isOfPairedLeg(item)),
    ) ?? []
  const known = new Set(cases.map(keyOfCase))
  const lacking = unpairedLegs.filter((leg) => !suite.join([leg]).cases.some((item) => known.has(keyOfCase(item))))
  const incomplete = [...listOf(branchBaseline?.incomplete), ...lacking.map(({ name }) => `${name} did not run.`)]
  const { baseline } = sides
  return {
    ...sides,
    current: withIncomplete(
      { ...sides.current, cases: [...sides.current.cases, ...current.cases] },
      listOf(current.incomplete),
    ),
    baseline: {
      ...history?.baseline,
      ...baseline,
      run: withIncomplete({ ...baseline.run!, cases: [...baseline.run!.cases, ...cases] }, incomplete),
      sameMachine: false,
      warnings: [...listOf(baseline.warnings), ...listOf(history?.baseline.warnings)],
    },
  }
}

function withIncomplete(run: Run, more: string[]): Run {
  return { ...run, incomplete: [...listOf(run.incomplete), ...more] }
}

function isMeasured(item: Case): boolean {
  return item.metrics?.some(({ name, gate }) => gate !== false && metricOf(item, name)) ?? false
}

/** The upload of a recording. It is named after the leg's results, so that a step of any `name` finds it. */
export function recordingUpload(recording: Recording): Upload {
  return { kind: 'rounds', writeFiles: () => writeTempFiles([toFile(recording)]) }
}

export async function storedRecordings({ suite, artifacts }: BaselineRequest): Promise<Recordings> {
  const stored = await artifacts()
  const recordings: Recordings = new Map()
  for (const { name } of suite.legs) {
    const artifact = stored.find((each) => each.name === ownArtifactName('rounds', name))
    if (!artifact) continue
    const recording = fromFiles(await artifact.download(), `the artifact ${quote(artifact.name)}`, {
      readBaseline: (files) => suite.readBaseline({ name, files }).run,
      read: (files) => suite.read({ name, files }).run,
      first: () => suite.readings.get(name)!.run,
    })
    recordings.set(name, recording)
  }
  return recordings
}
