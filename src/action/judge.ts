// From inputs to a report: find the results, find their baseline, compare.
import { cpus } from 'node:os'
import { armsSource } from '../baseline/arms.ts'
import { mergeRecord, recordedMerge } from '../baseline/branch/base-commit.ts'
import { branchSource } from '../baseline/branch/index.ts'
import { jobSource } from '../baseline/job.ts'
import { pairedSource, type Recordings, storedRecordings } from '../baseline/paired.ts'
import type { Baseline, BaselineRequest, BaselineSource, Outage, Sides } from '../baseline/source.ts'
import { Suite } from '../baseline/suite.ts'
import { compareRuns } from '../compare/index.ts'
import { isProposal } from '../github/event.ts'
import type { WorkflowRun } from '../github/workflow-runs.ts'
import { DeltagateError, messageOf } from '../model/error.ts'
import { emptyReport, type Report } from '../model/report.ts'
import { count } from '../words/numbers.ts'
import { Expiry } from './expiry.ts'
import { loadImport } from './import.ts'
import { type Inputs, readInputs, readSettings } from './inputs.ts'
import { isFinding } from './label/findings.ts'
import { log, orWarn } from './log.ts'
import { pairWithBase } from './measure.ts'
import { loadRemeasured, settleRemeasurement } from './remeasurement.ts'
import { findResults, noResultsError, type Results } from './results.ts'
import type { Step } from './step.ts'
import type { ToKeep } from './timeline/index.ts'

const BEHIND_OTHERS_IN_QUEUE =
  'This queue entry includes changes ahead of it that the base branch has not measured yet. If the regression is ' +
  'theirs, and was accepted, queue this pull request again once they are merged and measured.'

export interface Judgement {
  report: Report
  /** A command that repeats the comparison on the author's machine. */
  reproduce?: string
  /** Names the results, in the same words for every step that judges them. Undefined with none, and after an error. */
  about?: string
  /** How many artifacts the results came in, if they were looked for. */
  legs?: number
  /** The run that measured them, when that is not this one. */
  storedBy?: WorkflowRun
  /** Of a commit that is no proposal: what its branch's timeline gets, whatever the verdict. */
  toKeep?: ToKeep
}

/** The label is not looked at yet. What later runs need is uploaded even if an error follows. */
export async function judge(step: Step): Promise<Judgement> {
  const inputs = readInputs(step.name)
  const expiry = new Expiry(step)
  // Before the settings are read, so that a mistake in them does not cost the base branch its measurement.
  const results = await findResults(step, inputs, expiry)
  const found = { legs: results.legs.length, storedBy: results.storedBy }
  try {
    const judgement = await judgeResults(step, inputs, results)
    if (results.storedBy && judgement.report.verdict === 'no-baseline')
      await expiry.refuseLostBaseline(results.storedBy)
    return { ...judgement, ...found }
  } catch (error) {
    return { report: errorReport(error), ...found }
  }
}

async function judgeResults(step: Step, inputs: Inputs, results: Results): Promise<Judgement> {
  const settings = readSettings()
  if (results.legs.length === 0) {
    if (!inputs.passWithoutResults) throw await noResultsError(step, inputs, results)
    const notes = ['There are no results for this commit, and `if-no-results` is `pass`.']
    return { report: { ...emptyReport('pass'), notes } }
  }
  const { api, commits, run, subject, name, uploads } = step
  const { storedBy, artifacts } = results
  const runner = await runnerOf(step, results)
  if (run.event === 'pull_request' && !storedBy) uploads.start(mergeRecord(run, runner))

  const suite = new Suite(results.legs, inputs.artifact, settings, runner)
  const request = { suite, storedBy, artifacts, imported: undefined, api, commits, run, subject, name }
  const judged = await (isProposal(subject) ? judgeProposal : judgeCommit)(step, inputs, results, request)
  const about = `\`${inputs.artifact.text}\` from ${(storedBy ?? run).workflow}`
  return judged.report.verdict === 'error' ? judged : { ...judged, about }
}

/** The processor of the job that had the results in its workspace. A `workflow_run` job only downloads them. */
async function runnerOf({ run, name }: Step, results: Results): Promise<string | undefined> {
  if (results.isFromWorkspace) return run.trigger ? undefined : cpus()[0]?.model.trim() || undefined
  return results.storedBy && (await recordedMerge(name, await results.artifacts()))?.runner
}

async function judgeCommit(step: Step, inputs: Inputs, results: Results, asked: BaselineRequest): Promise<Judgement> {
  const { suite } = asked
  const toKeep: ToKeep = { current: suite.current(), settings: suite.settings }
  try {
    const request = { ...asked, imported: (toKeep.imported = await loadImport(step, inputs, suite)) }
    const sides = await chooseSource(request, inputs).find()
    Object.assign(toKeep, { current: sides.current, predecessors: sides.baseline.predecessors })
    return { report: await judgeSides(sides, step, inputs, results, request), toKeep }
  } catch (error) {
    return { report: errorReport(error), toKeep }
  }
}

/** A change is judged by rounds if this step is to measure them, or another step stored them. */
async function judgeProposal(step: Step, inputs: Inputs, results: Results, asked: BaselineRequest): Promise<Judgement> {
  const request = { ...asked, imported: await loadImport(step, inputs, asked.suite) }
  const usual = (): BaselineSource => chooseSource(request, inputs)
  const judgeBy = async (recordings: Recordings = new Map()): Promise<Report> => {
    const source = recordings.size > 0 ? pairedSource(request, recordings, usual) : usual()
    return judgeSides(await source.find(), step, inputs, results, request)
  }

  if (results.session) {
    const byHistory = inputs.pairsOnlyInDoubt ? await orWarn(judgeBy) : undefined
    if (byHistory && isBeyondDoubt(byHistory)) return { report: byHistory }
    const paired = await pairWithBase(step, inputs, results.session, request)
    return { report: await judgeBy(paired?.recordings), reproduce: paired?.reproduce }
  }
  const stored = results.isFromWorkspace ? undefined : await storedRecordings(request)
  if (inputs.plan && !inputs.pairsOnlyInDoubt && !stored?.size) {
    throw new DeltagateError('The run that measured this commit has no stored rounds. Run the benchmark again.')
  }
  return { report: await judgeBy(stored) }
}

async function judgeSides(
  { current, baseline, rounds }: Sides,
  step: Step,
  inputs: Inputs,
  results: Results,
  request: BaselineRequest,
): Promise<Report> {
  const { suite, subject } = request
  for (const upload of baseline.uploads ?? []) step.uploads.start(upload)
  const remeasured = await loadRemeasured(inputs, results, suite)

  const compared = compareRuns(
    {
      current: { ...current, commit: subject.head },
      baseline: baseline.run,
      history: baseline.history,
      remeasured,
      ...rounds,
    },
    { ...suite.settings, sameMachine: suite.settings.sameMachine ?? baseline.sameMachine },
  )
  if (baseline.outage && compared.verdict === 'pass') refuseBlindPass(compared, baseline.outage)
  return settleRemeasurement(step, inputs, withContext(compared, baseline, request), remeasured)
}

/** History found nothing worse, and could tell: the report would have its tick. */
function isBeyondDoubt({ verdict, account, rows }: Report): boolean {
  return verdict === 'pass' && account.checked && !rows.some(isFinding)
}

function chooseSource(request: BaselineRequest, { baselinePath, branch }: Inputs): BaselineSource {
  if (baselinePath) return jobSource(request, baselinePath)
  return armsSource(request.suite) ?? branchSource(request, branch)
}

/** A failure to fetch must not be the reason that nothing was found. */
function refuseBlindPass({ summary }: Report, { cause, isSeveralRuns, casesWithoutBaseline }: Outage): void {
  if (isSeveralRuns && summary.learnedFromRuns === 0) {
    throw new DeltagateError(`Too little history could be fetched to tell a slowdown from noise. ${cause.message}`)
  }
  if (casesWithoutBaseline > 0) {
    const cases = count(casesWithoutBaseline, 'case')
    throw new DeltagateError(`The baseline of ${cases} may be in a run that could not be fetched. ${cause.message}`)
  }
}

/** Adds what was learned on the way to the comparison. */
function withContext(report: Report, baseline: Baseline, request: BaselineRequest): Report {
  const { subject, storedBy, suite, imported } = request
  const messages = (kind: 'warnings' | 'notes'): string[] => [
    ...(baseline[kind] ?? []),
    ...(imported?.[kind] ?? []),
    ...suite.messages(kind),
    ...report[kind],
  ]
  const stored = storedBy ? [`These are the results that run ${storedBy.id} stored.`] : []
  const isBlamedForOthers = subject.kind === 'merge queue' && report.verdict === 'fail' && baseline.origin?.commitsBack
  const queued = isBlamedForOthers ? [BEHIND_OTHERS_IN_QUEUE] : []
  return {
    ...report,
    baseline: report.baseline && { ...report.baseline, ...baseline.origin },
    warnings: [...queued, ...messages('warnings')],
    notes: [...stored, ...messages('notes')],
  }
}

export function errorReport(error: unknown): Report {
  if (error instanceof DeltagateError) return { ...emptyReport('error'), error: error.message }
  log.debug(error instanceof Error ? String(error.stack) : String(error))
  const cure = 'Re-run the job with debug logging, and report the log if it happens again.'
  return { ...emptyReport('error'), error: `deltagate failed unexpectedly: ${messageOf(error)}. ${cure}` }
}
