// From inputs to a report, in stages: get the results, get the other side, compare.
import { cpus } from 'node:os'
import { armsSource } from '../baseline/arms.ts'
import { mergeRecord, recordedMerge } from '../baseline/branch/base-commit.ts'
import { branchSource } from '../baseline/branch/index.ts'
import { jobSource } from '../baseline/job.ts'
import { noHistory, pairedSource, type Recordings, storedRecordings } from '../baseline/paired.ts'
import type { BaselineRequest, BaselineSource, CheckedOut, ComparedSides } from '../baseline/source.ts'
import { Suite } from '../baseline/suite.ts'
import { isProposal } from '../github/event.ts'
import { hasArtifactService } from '../github/own-artifacts.ts'
import type { WorkflowRun } from '../github/workflow-runs.ts'
import { DeltagateError } from '../model/error.ts'
import { emptyReport, type Report } from '../model/report.ts'
import { hasTick } from '../render/views/headline.ts'
import { editedSettings } from './checked-out.ts'
import { Expiry } from './expiry.ts'
import type { ToKeep } from './history/index.ts'
import { loadImport } from './import.ts'
import { type Inputs, readInputs, readSettings } from './inputs.ts'
import { orWarn } from './log.ts'
import { Measurer } from './measure.ts'
import { loadRemeasured, settleRemeasurement } from './remeasurement.ts'
import { errorReport, reportOn } from './report.ts'
import { findResults, noResultsError, type FoundResults } from './results.ts'
import type { Step } from './step.ts'
import { withWarnings } from './verdict.ts'

export interface Judgement {
  report: Report
  /** A command that repeats the comparison on the author's machine. */
  reproduce?: string
  /** Present with the input `run`. */
  plan?: Inputs['plan']
  /**
   * Names the results, in the same words for every step that judges them. Undefined if there are no results, and after
   * an error.
   */
  about?: string
  /** How many artifacts the results came in, if they were looked for. */
  legs?: number
  /** The run that measured the results, when that is not this run. */
  storedBy?: WorkflowRun
  /** What the branch's history gets if this is a run of the branch, whatever the verdict. */
  toKeep?: ToKeep
}

/** Judges the step's results, without the accept label. What later runs need is uploaded even if an error follows. */
export async function judge(step: Step): Promise<Judgement> {
  const inputs = readInputs(step.name)
  const expiry = new Expiry(step)
  let search: Promise<FoundResults> | undefined
  const stored = (): Promise<FoundResults> => (search ??= findResults(step, inputs, expiry))
  const measurer = await Measurer.of(step, inputs, async () => (await stored()).legs.length > 0)
  // Results are found before the settings are read, so that a mistake in the settings does not cost the base branch its
  // measurement.
  const results = await (measurer?.measure() ?? stored())
  const { storedBy } = results
  const toKeep: ToKeep = { window: inputs.branch.history }
  const found = { legs: results.legs.length, storedBy, toKeep, plan: inputs.plan }

  try {
    const settings = readSettings()
    toKeep.settings = settings
    if (results.legs.length === 0) return { ...found, report: await withoutResults(step, inputs, results) }
    const checkedOut = measurer?.checkedOut
    const runner = await runnerOf(step, results)
    if (!storedBy) recordMerge(step, checkedOut, runner)
    const suite = new Suite(results.legs, inputs.artifact, settings, runner)
    toKeep.suite = suite
    const imported = await loadImport(step, inputs, suite)
    toKeep.imported = imported

    const request = { ...step, suite, storedBy, artifacts: results.artifacts, checkedOut, imported }
    const sides = await (measurer ? measuredSides(measurer, inputs, request) : storedSides(results, inputs, request))
    Object.assign(toKeep, { legs: sides.currentLegs }, sides.baseline.toStore)
    for (const upload of sides.baseline.uploads ?? []) step.uploads.start(upload)

    const remeasured = await loadRemeasured(inputs, results, suite)
    const report = settleRemeasurement(step, inputs, reportOn(sides, remeasured, request), remeasured)
    if (storedBy && report.verdict === 'no-baseline') await expiry.refuseLostBaseline(storedBy)
    const warnings = (await orWarn(() => editedSettings(step, request, inputs.plan !== undefined))) ?? []
    const about = `\`${inputs.artifact.text}\` from ${(storedBy ?? step.run).workflow}`
    return { ...found, report: withWarnings(report, warnings), reproduce: measurer?.reproduce, about }
  } catch (error) {
    return { ...found, report: errorReport(error) }
  }
}

async function withoutResults(step: Step, inputs: Inputs, results: FoundResults): Promise<Report> {
  if (!inputs.passWithoutResults) throw await noResultsError(step, inputs, results)
  return { ...emptyReport('pass'), notes: ['There are no results for this commit, and `if-no-results` is `pass`.'] }
}

/** The processor of the job that had the results in its workspace. A `workflow_run` job only downloads them. */
async function runnerOf({ run, name }: Step, results: FoundResults): Promise<string | undefined> {
  if (results.isFromWorkspace) return run.trigger ? undefined : cpus()[0]?.model.trim() || undefined
  return results.storedBy && (await recordedMerge(name, await results.artifacts()))?.runner
}

/** Uploads the merge record, from which later runs learn which commit a pull request's results are of. */
function recordMerge({ run, subject, uploads }: Step, checkedOut: CheckedOut | undefined, runner?: string): void {
  if (run.event !== 'pull_request') return
  uploads.start(mergeRecord(checkedOut?.kind === 'head' ? subject.head : run.sha, runner))
}

/** Under `pair-when: in-doubt`, a change is paired with its base only if history gives it no tick. */
async function measuredSides(measurer: Measurer, inputs: Inputs, request: BaselineRequest): Promise<ComparedSides> {
  if (inputs.pairsOnlyInDoubt && isProposal(request.subject)) {
    const ticked = await orWarn(async () => {
      const sides = await findSides(inputs, request, new Map())
      return hasTick(reportOn(sides, [], request)) ? sides : undefined
    })
    if (ticked && measurer.doubts.length === 0) return ticked
    await measurer.pair()
  }
  return findSides(inputs, request, measurer.recordings)
}

/**
 * The sides for results that this step did not measure. If an earlier step paired the change, they come from its stored
 * rounds.
 */
async function storedSides(results: FoundResults, inputs: Inputs, request: BaselineRequest): Promise<ComparedSides> {
  if (!isProposal(request.subject) || results.isFromWorkspace) return findSides(inputs, request, new Map())
  const recordings = await storedRecordings(request)
  if (recordings.size > 0 || !inputs.plan || inputs.pairsOnlyInDoubt) return findSides(inputs, request, recordings)
  throw new DeltagateError('The run that measured this commit has no stored rounds. Run the benchmark again.')
}

function findSides(inputs: Inputs, request: BaselineRequest, recordings: Recordings): Promise<ComparedSides> {
  const usual = (): BaselineSource => {
    if (inputs.baselinePath) return jobSource(request, inputs.baselinePath)
    // `run` needs no history, so it is no error that Enterprise Server keeps none.
    if (inputs.plan && !hasArtifactService()) return { find: async () => noHistory(request.suite) }
    return armsSource(request.suite) ?? branchSource(request, inputs.branch)
  }
  return (recordings.size > 0 ? pairedSource(request, recordings, usual) : usual()).find()
}
