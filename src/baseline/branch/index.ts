// A baseline and history from the base branch's earlier runs, in four stages:
//
//   base-commit.ts   which commit would be the ideal baseline
//   nearest-run.ts   the nearest run, on that commit or before it, that has results
//   backfill.ts      the runs before that one
//   carried.ts       on the base branch itself, what the next run takes over
import { type ArtifactPattern, ownArtifactName } from '../../github/artifact-names.ts'
import { Commits } from '../../github/commits.ts'
import { requireArtifactService } from '../../github/own-artifacts.ts'
import { findWorkflowFile, noSuchWorkflow, type WorkflowRun } from '../../github/workflow-runs.ts'
import { Timeline, Window } from '../../history/timeline.ts'
import { listOf } from '../../model/run.ts'
import { count } from '../../words/numbers.ts'
import { RequestBudget } from '../budget.ts'
import type { Baseline, BaselineRequest, BaselineSource, Outage } from '../source.ts'
import type { Suite } from '../suite.ts'
import { backfill } from './backfill.ts'
import { type BaseCommit, type BaseOptions, findBaseCommit, otherRef } from './base-commit.ts'
import { carryForward, type EarlierRuns } from './carried.ts'
import { FetchedRuns } from './fetched-runs.ts'
import { outageOf, warningsAbout } from './gaps.ts'
import { type BaseBranch, fetchNearestRun, type NearestRun } from './nearest-run.ts'
import { RunSearch } from './run-search.ts'

export interface BranchOptions extends BaseOptions {
  /** The only workflow to take runs from. Otherwise the one that measured the results, or failing that any. */
  workflow: string | undefined
  /** What the base branch's results are called. */
  artifact: ArtifactPattern
  /** How many runs of each variant to compare with. At least 1, the baseline. */
  history: number
}

/** The timeline starts with the baseline. Without one it is empty, and the last warning says why. */
interface BaseRuns extends EarlierRuns {
  baseline?: WorkflowRun
  commitsBack?: number
  warnings: string[]
  outage?: Outage
}

const NO_RUNS: EarlierRuns = { timeline: new Timeline(), unreadable: [] }

export function branchSource(request: BaselineRequest, options: BranchOptions): BaselineSource {
  const { suite } = request
  return { current: suite.join(suite.legs), find: () => new BranchLookup(request, options).find() }
}

class BranchLookup {
  readonly #request: BaselineRequest
  readonly #options: BranchOptions
  readonly #window: Window
  readonly #commits: Commits
  /** The run that measured the current results. */
  readonly #judged: Pick<WorkflowRun, 'id' | 'workflow'>

  constructor(request: BaselineRequest, options: BranchOptions) {
    this.#request = request
    this.#options = options
    this.#window = new Window(options.history, request.suite.settings.shards)
    this.#commits = new Commits(request.api)
    this.#judged = request.storedBy ?? request.run
  }

  async find(): Promise<Baseline> {
    const { suite, run } = this.#request
    requireArtifactService()
    suite.checkLinesUp(this.#options.artifact, 'baseline-artifact')
    const base = await findBaseCommit(this.#request, this.#options, this.#commits)
    const found = await this.#fetchRuns(base)

    const { baseline, history } = relevantPart(found.timeline, suite, this.#window).unpack((legs) => suite.join(legs))
    return {
      run: baseline,
      history,
      sameMachine: false,
      origin: { ref: base.ref, commitsBack: found.commitsBack || undefined },
      warnings: [...listOf(base.warning), ...missingShards(found.timeline, suite, this.#window), ...found.warnings],
      notes: found.commitsBack ? [staleNote(base, found.commitsBack)] : [],
      reproduce: found.baseline && this.#reproduceCommand(found.baseline),
      outage: found.outage,
      uploads: run.isTrusted ? [carryForward(this.#request, this.#predecessorsIn(found), this.#window)] : [],
    }
  }

  async #fetchRuns(base: BaseCommit): Promise<BaseRuns> {
    if (!base.sha) {
      const warning =
        'This is the first commit, so it has no baseline. Later runs compare with the first one that stores its results.'
      return { ...NO_RUNS, warnings: [warning] }
    }
    const branch = this.#branchFrom(base.sha, base.ref)
    const nearest = await this.#fetchBaseline(branch)
    const { run: baseline, layoutError } = nearest
    if (!baseline) {
      const reason = layoutError
        ? `The baseline is in another layout, and is not compared with. ${layoutError.message}`
        : this.#describeSearch(branch, base)
      return { ...NO_RUNS, warnings: [...warningsAbout(nearest.gaps), reason] }
    }

    const goal = { baseline, window: this.#window, willCarry: this.#request.run.isTrusted }
    const gaps = [...nearest.gaps, ...(await backfill(branch, goal))]
    const { search, fetched } = branch
    return {
      baseline,
      commitsBack: search.depthOf(baseline.commit),
      timeline: fetched.timelineFrom(baseline, this.#judged.id),
      unreadable: fetched.unreadable,
      warnings: warningsAbout(gaps),
      outage: outageOf(gaps, fetched.casesWithoutBaseline),
    }
  }

  #branchFrom(start: string, ref: string | undefined): BaseBranch {
    const { api, run, name, suite } = this.#request
    const search = new RunSearch(api, this.#commits, {
      start,
      branches: [...new Set([ref, run.defaultBranch])].filter((branch) => branch !== undefined),
      results: this.#options.artifact,
      historyName: ownArtifactName('history', name),
      judgedRunId: this.#judged.id,
    })
    return { search, fetched: new FetchedRuns(suite, this.#window, search), budget: new RequestBudget(api) }
  }

  async #fetchBaseline(branch: BaseBranch): Promise<NearestRun> {
    const chosen = this.#options.workflow && (await findWorkflowFile(this.#request.api, this.#options.workflow))
    const workflow = chosen ?? this.#judged.workflow
    const exists = await branch.search.open(workflow)
    if (chosen && !exists) throw noSuchWorkflow(chosen)

    const ofWorkflow = await fetchNearestRun(branch, workflow)
    if (chosen || ofWorkflow.run || ofWorkflow.layoutError) return ofWorkflow
    const ofAny = await fetchNearestRun(branch, undefined)
    return { ...ofAny, gaps: [...ofWorkflow.gaps, ...ofAny.gaps] }
  }

  /** Runs of another line, workflow or artifact are not this run's predecessors. */
  #predecessorsIn(found: BaseRuns): EarlierRuns {
    const { suite, run, subject } = this.#request
    const continues =
      !otherRef(subject, this.#options.ref) &&
      found.baseline?.workflow === run.workflow &&
      this.#options.artifact.text === suite.pattern.text
    return continues ? found : NO_RUNS
  }

  #describeSearch({ search, budget }: BaseBranch, { sha = '', ref }: BaseCommit): string {
    const { workflow, artifact } = this.#options
    const earlier = search.commitsSearched > 1 ? ` or ${count(search.commitsSearched - 1, 'commit')} before it` : ''
    const cutShort = budget.allowsBaseline() ? '' : `, as far as ${budget.spent} requests show`
    const cure =
      this.#request.run.isTrusted && !this.#options.ref && !workflow
        ? 'Later runs compare with the first one that stores its results.'
        : `For a baseline, the benchmark must also run on \`push\` to \`${ref ?? 'the base branch'}\`: add that trigger, or wait for its first run.`
    return (
      `No push, schedule or workflow_dispatch run of ${workflow ?? 'any workflow'} on ` +
      `\`${sha.slice(0, 7)}\`${earlier} has an unexpired artifact \`${artifact.text}\`${cutShort}. ${cure}`
    )
  }

  #reproduceCommand(baseline: WorkflowRun): string {
    const fetchOld = downloadCommand(baseline.id, this.#options.artifact, 'old')
    const fetchNew = downloadCommand(this.#judged.id, this.#request.suite.pattern, 'new')
    return `${fetchOld} && ${fetchNew} && deltagate compare old new`
  }
}

/** The baseline keeps all its variants, so that a missing one is noticed. Older runs keep those that ran now. */
function relevantPart(timeline: Timeline, suite: Suite, window: Window): Timeline {
  const variants = suite.variants(window)
  return timeline
    .filterLegs(({ name }, run) => run === timeline.runs[0] || variants.has(window.variantOf(name)))
    .trim(window, suite.cases(window))
}

/** The comparison knows only that cases are gone. A shard whose cases all moved to others is not missing. */
function missingShards({ runs: [baseline] }: Timeline, suite: Suite, window: Window): string[] {
  if (!baseline || !suite.settings.shards || suite.settings.globals.missing === 'ignore') return []
  const cases = suite.cases(window)
  return baseline.legs
    .filter((shard) => !suite.legs.some(({ name }) => name === shard.name))
    .filter(({ name, shapes }) => shapes.some((shape) => !cases.has(name, shape)))
    .map(({ name }) => `The shard \`${name}\` has no results. Check that its job ran.`)
}

function downloadCommand(runId: number, { text, isGlob }: ArtifactPattern, folder: string): string {
  const name = /^[\w.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`
  return `gh run download ${runId} ${isGlob ? '-p' : '-n'} ${name} -D ${folder}`
}

function staleNote({ sha = '' }: BaseCommit, commitsBack: number): string {
  const standIn = `the baseline is ${count(commitsBack, 'commit')} older, and a change may come from one in between`
  return `No earlier results were found for \`${sha.slice(0, 7)}\`, so ${standIn}.`
}
