import { compareRuns } from '../compare/index.ts'
import { DeltagateError } from '../model/error.ts'
import { emptyReport, type Report } from '../model/report.ts'
import { count } from '../words/numbers.ts'
import type { Baseline, Outage } from './baseline.ts'
import { branchBaseline } from './branch-baseline.ts'
import { type Inputs, readInputs } from './inputs.ts'
import { jobBaseline } from './job-baseline.ts'
import { recordMerge } from './merge-record.ts'
import { describeResults } from './name-clash.ts'
import { loadRemeasured, settleRemeasurement } from './remeasurement.ts'
import { findResults, noResultsError, type Results } from './results.ts'
import { readSettings } from './settings.ts'
import type { Step } from './step.ts'
import { Suite } from './suite.ts'

const BEHIND_OTHERS_IN_QUEUE =
  'This queue entry includes changes ahead of it that the base branch has not measured yet. If the regression is ' +
  'theirs, and was accepted, queue this pull request again once they are merged and measured.'

export interface Judgement {
  report: Report
  /** A command that repeats the comparison on the author's machine. */
  reproduce?: string
  /** Which results were judged. Undefined when there were none, and after an error. */
  about?: string
}

/** Hands over work that runs beside the rest, never fails, and is waited for before the step ends. */
export type InBackground = (work: Promise<unknown>) => void

/** Finds the results and their baseline, and compares them. The label is not looked at yet. */
export async function judge(step: Step, inBackground: InBackground): Promise<Judgement> {
  const inputs = readInputs(step.name)
  // Before the settings are read, so that a mistake in them does not cost the base branch its measurement.
  const results = await findResults(step, inputs)
  const settings = readSettings()
  if (results.legs.length === 0) {
    if (!inputs.passWithoutResults) throw await noResultsError(step, inputs, results)
    const notes = ['There are no results for this commit, and `if-no-results` is `pass`.']
    return { report: { ...emptyReport('pass'), notes } }
  }
  if (step.run.event === 'pull_request' && !results.storedBy) inBackground(recordMerge(step))

  const suite = new Suite(results.legs, inputs.artifact, settings)
  const sides = inputs.baselinePath ? undefined : suite.sides()
  const current = { ...(sides?.current ?? suite.join(suite.legs)), commit: step.subject.head }
  const remeasured = await loadRemeasured(inputs, results, suite)
  const baseline: Baseline = sides
    ? { run: sides.baseline, sameMachine: true }
    : await findBaseline(step, inputs, results, suite)
  if (baseline.keep) inBackground(baseline.keep())

  const compared = compareRuns(
    { current, baseline: baseline.run, history: baseline.history, remeasured },
    { ...settings, sameMachine: settings.sameMachine ?? baseline.sameMachine },
  )
  if (baseline.outage && compared.verdict === 'pass') refuseBlindPass(compared, baseline.outage)
  const report = settleRemeasurement(step, inputs, withContext(step, compared, baseline, results, suite), remeasured)
  return { report, reproduce: baseline.reproduce, about: describeResults(step, inputs, results) }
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

function findBaseline(step: Step, inputs: Inputs, results: Results, suite: Suite): Promise<Baseline> {
  return inputs.baselinePath
    ? jobBaseline(step, inputs.baselinePath, results, suite)
    : branchBaseline(step, inputs, results, suite)
}

/** Adds what was learned on the way to the comparison. */
function withContext(
  { subject }: Step,
  report: Report,
  baseline: Baseline,
  { storedBy }: Results,
  suite: Suite,
): Report {
  const stored = storedBy ? [`These are the results that run ${storedBy.id} stored.`] : []
  const isBlamedForOthers = subject.kind === 'merge queue' && report.verdict === 'fail' && baseline.origin?.commitsBack
  const queued = isBlamedForOthers ? [BEHIND_OTHERS_IN_QUEUE] : []
  return {
    ...report,
    baseline: report.baseline && { ...report.baseline, ...baseline.origin },
    warnings: [...queued, ...(baseline.warnings ?? []), ...suite.messages('warnings'), ...report.warnings],
    notes: [...stored, ...(baseline.notes ?? []), ...suite.messages('notes'), ...report.notes],
  }
}
