// Gathers the baseline and the runs before it: from carried history where there is some, else from raw artifacts.
import { ownArtifactName } from '../../github/artifact-names.ts'
import type { BaseCommit } from '../../github/base-commit.ts'
import type { Commits } from '../../github/commits.ts'
import { RunSearch } from '../../github/run-search.ts'
import { findWorkflowFile, noSuchWorkflow, type WorkflowRun } from '../../github/workflow-runs.ts'
import { LayoutError } from '../../model/error.ts'
import { count } from '../../words/numbers.ts'
import type { Outage } from '../baseline.ts'
import type { Inputs } from '../inputs.ts'
import type { Step } from '../step.ts'
import type { Suite } from '../suite.ts'
import { Collection } from './collection.ts'
import { gatherEarlierRuns } from './earlier-runs.ts'
import { CARRIED_TRIES, type Gathering } from './gathering.ts'
import { gatherNearestRun, MOST_REQUESTS_FOR_BASELINE } from './nearest-run.ts'
import { HistorySource } from './source.ts'
import type { MeasuredRun, Window } from './window.ts'

export interface Target {
  wanted: BaseCommit
  commits: Commits
  suite: Suite
  window: Window
  /** The run that measured the current results. */
  judged: { id: number; workflow: string }
}

export interface Gathered {
  /** Undefined when there is none, and the last warning says why. */
  baseline?: WorkflowRun
  commitsBack?: number
  /** The baseline, then the runs before it. */
  runs: MeasuredRun[]
  unreadable: number[]
  warnings: string[]
  outage?: Outage
}

export async function gatherBaseRuns(step: Step, inputs: Inputs, target: Target): Promise<Gathered> {
  const { wanted, judged } = target
  if (!wanted.sha)
    return nothing(['This is the first commit, so it has no baseline. Its results will be the next one.'])

  const gathering = startGathering(step, inputs, target, wanted.sha)
  const { search, collection, warnings } = gathering
  const chosen = inputs.baselineWorkflow && (await findWorkflowFile(step.api, inputs.baselineWorkflow))
  const exists = await search.open(chosen ?? judged.workflow)
  if (chosen && !exists) throw noSuchWorkflow(chosen)

  let baseline: WorkflowRun | undefined
  try {
    baseline = await gatherNearestRun(gathering, chosen ?? judged.workflow)
    if (!baseline && !chosen) baseline = await gatherNearestRun(gathering, undefined)
  } catch (error) {
    if (!(error instanceof LayoutError)) throw error
    return nothing([...warnings, `The baseline is in another layout, and is not compared with. ${error.message}`])
  }
  if (!baseline) return nothing([...warnings, describeSearch(gathering, inputs, wanted)])

  await gatherEarlierRuns(gathering, baseline)
  const nearest = collection.get(baseline.id)!
  return {
    baseline,
    commitsBack: search.depthOf(baseline.commit),
    runs: [nearest, ...collection.inOrder().filter((run) => run !== nearest && run.id !== judged.id)],
    unreadable: [...collection.unreadable],
    warnings,
    outage: outageOf(gathering),
  }
}

function startGathering({ api, run, name }: Step, inputs: Inputs, target: Target, start: string): Gathering {
  const { wanted, commits, suite, window, judged } = target
  const search = new RunSearch(api, commits, {
    start,
    branches: [...new Set([wanted.ref, run.defaultBranch])].filter((branch) => branch !== undefined),
    results: inputs.baselineArtifact,
    historyName: ownArtifactName('history', name),
    judgedRunId: judged.id,
  })
  return {
    api,
    search,
    window,
    source: new HistorySource(suite, inputs.baselineArtifact),
    collection: new Collection(suite.legs, window, (commit) => search.depthOf(commit)),
    isThorough: run.isTrusted,
    tried: new Set(),
    warnings: [],
    unfetched: [],
    carriedTriesLeft: CARRIED_TRIES,
    isOutOfBudget: false,
  }
}

function outageOf({ unfetched, collection }: Gathering): Outage | undefined {
  const [first] = unfetched
  if (!first) return undefined
  const isSeveralRuns = first.isCarried || unfetched.length > 1
  return { cause: first.cause, isSeveralRuns, casesWithoutBaseline: collection.unmatched.size }
}

function nothing(warnings: string[]): Gathered {
  return { runs: [], unreadable: [], warnings }
}

function describeSearch({ api, search, isThorough }: Gathering, inputs: Inputs, { sha = '', ref }: BaseCommit): string {
  const earlier = search.commitsSearched > 1 ? ` or ${count(search.commitsSearched - 1, 'commit')} before it` : ''
  const cutShort = api.requestsMade >= MOST_REQUESTS_FOR_BASELINE ? `, as far as ${api.requestsMade} requests show` : ''
  const cure =
    isThorough && !inputs.baselineRef && !inputs.baselineWorkflow
      ? "This run's results will be the next baseline."
      : `For a baseline, the benchmark must also run on \`push\` to \`${ref ?? 'the base branch'}\`: add that trigger, or wait for its first run.`
  return (
    `No push, schedule or workflow_dispatch run of ${inputs.baselineWorkflow ?? 'any workflow'} on ` +
    `\`${sha.slice(0, 7)}\`${earlier} has an unexpired artifact \`${inputs.baselineArtifact.text}\`${cutShort}. ${cure}`
  )
}
