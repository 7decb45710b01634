// A baseline and history from the base branch's earlier runs.
import { type ArtifactPattern, ownArtifactName } from '../github/artifact-names.ts'
import type { BaseCommit } from '../github/base-commit.ts'
import { Commits } from '../github/commits.ts'
import { requireArtifactService } from '../github/own-artifacts.ts'
import { RunSearch } from '../github/run-search.ts'
import { findWorkflowFile, noSuchWorkflow, type WorkflowRun } from '../github/workflow-runs.ts'
import type { Run } from '../model/run.ts'
import { count } from '../model/wording.ts'
import { LayoutError } from '../read/index.ts'
import type { Baseline } from './baseline.ts'
import { carryHistory } from './history/carry.ts'
import { Collection, keysOf } from './history/collection.ts'
import { Gatherer } from './history/gather.ts'
import { HistorySource } from './history/source.ts'
import { type MeasuredRun, trim, variantKey, type Window } from './history/window.ts'
import type { Inputs } from './inputs.ts'
import type { Results } from './results.ts'
import type { Step } from './step.ts'
import type { Suite } from './suite.ts'
import { baselineRef, wantedCommit } from './wanted-commit.ts'

const RUNS_TO_LEARN_NOISE = 3

/** What a search of the base branch found. */
interface Found {
  /** Undefined when there is none, and the last warning says why. */
  baseline?: WorkflowRun
  commitsBack?: number
  /** The baseline, then the runs before it. */
  runs: MeasuredRun[]
  unreadable: number[]
  warnings: string[]
  outage?: Baseline['outage']
}

export async function branchBaseline(step: Step, inputs: Inputs, results: Results, suite: Suite): Promise<Baseline> {
  requireArtifactService()
  suite.checkLinesUp(inputs.baselineArtifact, 'baseline-artifact')
  const window = { size: inputs.history, shards: suite.settings.shards }
  const commits = new Commits(step.api)
  const wanted = await wantedCommit(step, inputs, results, commits)
  const found = await searchBranch(step, inputs, {
    wanted,
    commits,
    suite,
    window,
    judged: results.storedBy ?? step.run,
  })
  const { baseline, commitsBack } = found

  // Runs of another line, workflow or artifact are not this run's predecessors.
  const continues =
    !baselineRef(step, inputs) &&
    baseline?.workflow === step.run.workflow &&
    inputs.baselineArtifact.text === inputs.artifact.text
  const predecessors = continues ? found : { runs: [], unreadable: [] }
  const [run, ...history] = forComparison(found.runs, suite, window)
  return {
    run,
    history: history.toReversed(),
    sameMachine: false,
    origin: { ref: wanted.ref, commitsBack: commitsBack || undefined },
    warnings: wanted.warning ? [wanted.warning, ...found.warnings] : found.warnings,
    notes: commitsBack ? [staleNote(wanted, commitsBack)] : [],
    reproduce: baseline && reproduceCommand(inputs, baseline.id, (results.storedBy ?? step.run).id),
    outage: found.outage,
    keep: step.run.isTrusted ? () => carryHistory(step, inputs, suite, predecessors) : undefined,
  }
}

interface Search {
  wanted: BaseCommit
  commits: Commits
  suite: Suite
  window: Window
  judged: { id: number; workflow: string }
}

async function searchBranch(
  step: Step,
  inputs: Inputs,
  { wanted, commits, suite, window, judged }: Search,
): Promise<Found> {
  const { api, run } = step
  const nothing = (...warnings: string[]): Found => ({ runs: [], unreadable: [], warnings })
  if (!wanted.sha)
    return nothing('There is no baseline, because this is the first commit. Its results will be the next baseline.')

  const search = new RunSearch(api, commits, {
    start: wanted.sha,
    branches: [...new Set([wanted.ref, run.defaultBranch])].filter((branch) => branch !== undefined),
    results: inputs.baselineArtifact,
    historyName: ownArtifactName('history', step.name),
    judgedRunId: judged.id,
  })
  const chosen = inputs.baselineWorkflow && (await findWorkflowFile(api, inputs.baselineWorkflow))
  const exists = await search.open(chosen ?? judged.workflow)
  if (chosen && !exists) throw noSuchWorkflow(chosen)

  const collection = new Collection(suite.legs, window, (commit) => search.depthOf(commit))
  const source = new HistorySource(suite, inputs.baselineArtifact)
  const gatherer = new Gatherer({ api, search, source, collection, window, isThorough: run.isTrusted })
  let baseline: WorkflowRun | undefined
  try {
    baseline = await gatherer.findBaseline(chosen ?? judged.workflow)
    if (!baseline && !chosen) baseline = await gatherer.findBaseline(undefined)
  } catch (error) {
    if (!(error instanceof LayoutError)) throw error
    return nothing(
      ...gatherer.warnings,
      `The baseline is in another layout, and is not compared with. ${error.message}`,
    )
  }
  if (!baseline) return nothing(...gatherer.warnings, notFoundWarning(inputs, wanted, search.commitsSearched))

  await gatherer.addHistory(baseline)
  const first = collection.get(baseline.id)!
  const runs = [first, ...collection.inOrder().filter((other) => other !== first && other.id !== judged.id)]
  const isOutage = gatherer.fetchFaults.length > 1 && runs.length < Math.min(RUNS_TO_LEARN_NOISE, window.size)
  return {
    baseline,
    commitsBack: search.depthOf(baseline.commit),
    runs,
    unreadable: [...collection.unreadable],
    warnings: gatherer.warnings,
    outage: isOutage ? gatherer.fetchFaults[0] : undefined,
  }
}

/** The baseline keeps all its variants, so that a missing one is noticed. Older runs keep those that ran now. */
function forComparison(runs: MeasuredRun[], suite: Suite, window: Window): Run[] {
  const variants = new Set(suite.legs.map(({ name }) => variantKey(name, window)))
  const cases = new Set(keysOf(suite.legs, window))
  const relevant = runs.map((run, index) => ({
    ...run,
    legs: run.legs.filter(({ name }) => index === 0 || variants.has(variantKey(name, window))),
  }))
  return trim(relevant, window, (key) => cases.has(key)).map(({ legs, commit, time }) => ({
    ...suite.join(legs),
    commit,
    time,
  }))
}

function reproduceCommand({ artifact, baselineArtifact }: Inputs, baselineRun: number, currentRun: number): string {
  const download = (run: number, { text, isGlob }: ArtifactPattern, folder: string): string => {
    const name = /^[\w.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`
    return `gh run download ${run} ${isGlob ? '-p' : '-n'} ${name} -D ${folder}`
  }
  return `${download(baselineRun, baselineArtifact, 'old')} && ${download(currentRun, artifact, 'new')} && deltagate compare old new`
}

function staleNote({ sha = '' }: BaseCommit, commitsBack: number): string {
  const older = `The baseline is its nearest ancestor that has, ${count(commitsBack, 'commit')} older`
  return `\`${sha.slice(0, 7)}\` has no results. ${older}, so a change may come from a commit in between.`
}

function notFoundWarning(
  { baselineArtifact, baselineWorkflow }: Inputs,
  { sha = '', ref }: BaseCommit,
  commits: number,
): string {
  const earlier = commits > 1 ? ` or the ${count(commits - 1, 'commit')} before it` : ''
  return (
    `No baseline: no push, schedule or workflow_dispatch run of ${baselineWorkflow ?? 'any workflow'} on ` +
    `\`${sha.slice(0, 7)}\`${earlier} has an artifact \`${baselineArtifact.text}\` that has not expired. ` +
    `The benchmark needs the trigger \`push\` on \`${ref ?? 'the base branch'}\` too; once it has run there, there is a baseline.`
  )
}
