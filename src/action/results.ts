// Where the results under judgement are: in the workspace, in this run's artifacts, or in another run's.
import pMap from 'p-map'
import { GIVE_UP_AFTER } from '../store/budget.ts'
import type { LegFiles } from '../baseline/suite.ts'
import { isOwnArtifact, ownArtifactName } from '../model/artifact-names.ts'
import { type Artifact, DOWNLOADS_AT_ONCE } from '../github/artifact.ts'
import { failedAs } from '../github/failure.ts'
import { listArtifactsOf } from '../github/other-artifacts.ts'
import { hasArtifactService, listOwnArtifacts } from '../github/own-artifacts.ts'
import { listRuns, type WorkflowRun } from '../github/workflow-runs.ts'
import { type FileSet, findFiles, loadFileSet } from '../files/file-set.ts'
import { DeltagateError } from '../model/error.ts'
import { quote } from '../model/validate.ts'
import { type Expiry, lostResults } from './expiry.ts'
import type { Inputs } from './inputs.ts'
import { log } from './log.ts'
import type { Step } from './step.ts'

const MOST_NAMES_LISTED = 10
/**
 * These events run on the default branch, with data that may be a pull request's. That data must not be uploaded under
 * the baseline's name.
 */
const EVENTS_THAT_NEVER_UPLOAD = new Set(['workflow_run', 'issue_comment'])

export interface FoundResults {
  /** The files of each leg. Empty when there are no results. */
  legs: LegFiles[]
  /** The run that measured the results, when that is not this run. */
  storedBy?: WorkflowRun
  /** This step measured the results or found them in the workspace, so they came from no artifact. */
  isFromWorkspace?: boolean
  /** Every artifact of the run that measured the results. */
  artifacts: () => Promise<Artifact[]>
}

export async function findResults(step: Step, inputs: Inputs, expiry: Expiry): Promise<FoundResults> {
  const { run, subject } = step
  const workspace = inputs.path === undefined ? undefined : findFiles(inputs.path)
  if (workspace?.paths.length) {
    const legs = [{ name: inputs.artifact.text, files: loadFileSet(workspace) }]
    await uploadResults(step, inputs, workspace)
    return { legs, artifacts: listOwnArtifacts, isFromWorkspace: true }
  }

  const fromTrigger = run.trigger && (await storedResults(step, inputs, expiry, run.trigger))
  if (fromTrigger?.legs.length) return fromTrigger
  const ofThisRun = await resultsIn(workspace ? [] : await listOwnArtifacts(), inputs)
  if (run.attempt > 1 && !workspace && mayLackLegs(ofThisRun, inputs))
    await expiry.refuseLostLegs(run.id, ofThisRun.legs.length)
  if (ofThisRun.legs.length > 0) return ofThisRun

  // A label, or the end of the run that a label started, asks only for another look at what was measured.
  const isSecondLook = run.isLabelEvent || (run.trigger && subject.kind === 'pull request')
  const earlier = isSecondLook ? await earlierResults(step, inputs, expiry) : undefined
  return earlier ?? fromTrigger ?? ofThisRun
}

/**
 * The results that another run of the pull request's head stored. Throws if results are lost or still to come, since
 * that must not count as having none.
 */
async function earlierResults(step: Step, inputs: Inputs, expiry: Expiry): Promise<FoundResults | undefined> {
  const { trigger } = step.run
  const workflows = [(trigger ?? step.run).workflow, inputs.branch.workflow]
  const runs = await runsOfHead(step, workflows)
  for (const run of runs) {
    const stored = await storedResults(step, inputs, expiry, run)
    if (stored.legs.length === 0) continue
    // The other legs of a matrix may still be on their way.
    if (run.isRunning && inputs.artifact.isGlob && !(await expiry.wasJudged(run.id))) throw stillMeasuring(run)
    return stored
  }
  const benchmarks = runs.filter(({ workflow }) => workflows.includes(workflow))
  const running = benchmarks.find(({ isRunning }) => isRunning)
  if (running) throw stillMeasuring(running)
  if (inputs.passWithoutResults) await expiry.refuseLostRuns(trigger ? [trigger, ...benchmarks] : benchmarks)
  return undefined
}

function stillMeasuring({ id }: WorkflowRun): DeltagateError {
  return new DeltagateError(
    `Run ${id} is still measuring this commit. It gives the verdict, and reads the labels, when it ends.`,
  )
}

function mayLackLegs({ legs }: FoundResults, { artifact }: Inputs): boolean {
  return legs.length === 0 || artifact.isGlob
}

async function resultsIn(artifacts: Artifact[], inputs: Inputs): Promise<FoundResults> {
  const legs = await downloadAll(artifacts.filter(({ name }) => isFirstMeasurement(name, inputs)))
  return { legs, artifacts: async () => artifacts }
}

/** The results that a run stored. Throws if any have expired, whether or not GitHub still lists them. */
async function storedResults(step: Step, inputs: Inputs, expiry: Expiry, storedBy: WorkflowRun): Promise<FoundResults> {
  const { artifacts, expired } = await listArtifactsOf(step.api, storedBy.id)
  const isLive = (name: string): boolean => artifacts.some((artifact) => artifact.name === name)
  const lost = expired.find((name) => isFirstMeasurement(name, inputs) && !isLive(name))
  if (lost)
    throw new DeltagateError(`The artifact ${quote(lost)} of run ${storedBy.id} has expired. Run the benchmark again.`)

  const results = { ...(await resultsIn(artifacts, inputs)), storedBy }
  if (mayLackLegs(results, inputs)) await expiry.refuseLostLegs(storedBy.id, results.legs.length)
  // Only a step that has results records its merge.
  const hadResults = isLive(ownArtifactName('merge', step.name))
  if (hadResults && results.legs.length === 0 && inputs.passWithoutResults) throw lostResults(storedBy.id)
  return results
}

export function downloadAll(artifacts: Artifact[]): Promise<LegFiles[]> {
  const download = async (artifact: Artifact): Promise<LegFiles> => ({
    name: artifact.name,
    files: await artifact.download(),
  })
  return pMap(artifacts, download, { concurrency: DOWNLOADS_AT_ONCE })
}

function isFirstMeasurement(name: string, inputs: Inputs): boolean {
  return inputs.artifact.matches(name) && !isSecondMeasurement(name, inputs)
}

/**
 * Whether an artifact is a second measurement. One that matches both inputs is: `artifact: bench*` also matches
 * `bench-again`, but `remeasure-artifact` has the better claim.
 */
export function isSecondMeasurement(name: string, { artifact, remeasureArtifact }: Inputs): boolean {
  return name !== artifact.text && (remeasureArtifact?.matches(name) ?? false)
}

export async function noResultsError({ run }: Step, inputs: Inputs, results: FoundResults): Promise<DeltagateError> {
  const wanted = quote(inputs.artifact.text)
  if (run.isLabelEvent) {
    const cure = 'Run the benchmark again, or wait for it if it is running: it reads the labels when it ends.'
    return new DeltagateError(`No run of this commit has stored results named ${wanted} to judge again. ${cure}`)
  }
  const ifFiltered = 'If the benchmarks do not run for every change, set `if-no-results: pass`.'
  if (inputs.path !== undefined) {
    const cure = 'Check that the benchmarks ran and wrote their results there.'
    return new DeltagateError(`No file matches the \`path\` ${quote(inputs.path)}. ${cure} ${ifFiltered}`)
  }
  const names = (await results.artifacts()).map(({ name }) => name).filter((name) => !isOwnArtifact(name))
  const whatItHas =
    names.length > 0 ? `It has ${names.slice(0, MOST_NAMES_LISTED).map(quote).join(', ')}.` : 'It has none.'
  const owner = results.storedBy ? `Run ${results.storedBy.id}` : 'This run'
  const cure = 'Correct `artifact` and make this job wait for the one that uploads it, or name the files with `path`.'
  return new DeltagateError(`${owner} has no artifact that matches ${wanted}. ${whatItHas} ${cure} ${ifFiltered}`)
}

export async function uploadResults(
  { run, uploads }: Step,
  { artifact, remeasureArtifact }: Inputs,
  files: FileSet,
): Promise<void> {
  if (EVENTS_THAT_NEVER_UPLOAD.has(run.event)) return
  if (!hasArtifactService()) return log.notice('On GitHub Enterprise Server the results and reports are not uploaded.')
  try {
    await uploads.storeResults(artifact.text, files)
  } catch (error) {
    if (!failedAs(error, 'conflict')) throw error
    const cure = remeasureArtifact
      ? '`path` is always the first measurement: drop it here, and upload the second as `remeasure-artifact`.'
      : 'In a matrix, upload each leg under its own name and compare them in one later job, with a glob as `artifact`. ' +
        'Separate steps each need their own `name`.'
    throw new DeltagateError(`This run already has an artifact named ${quote(artifact.text)}. ${cure}`)
  }
}

/** The other pull request runs of the head commit: those of the `preferred` workflows first, and the newest first. */
async function runsOfHead({ api, run, subject }: Step, preferred: (string | undefined)[]): Promise<WorkflowRun[]> {
  const { runs = [] } = (await listRuns(api, { commit: subject.head })) ?? {}
  const isPreferred = ({ workflow }: WorkflowRun): number => Number(preferred.includes(workflow))
  return runs
    .filter(
      ({ id, event, wasSkipped }) => event.startsWith('pull_request') && !wasSkipped && id !== (run.trigger ?? run).id,
    )
    .filter(({ headOwner }) => headOwner === subject.headOwner)
    .toSorted((a, b) => isPreferred(b) - isPreferred(a))
    .slice(0, GIVE_UP_AFTER.runsOfHead)
}
