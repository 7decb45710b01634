// A baseline and history from the base branch's earlier runs, in stages:
//
//   base-commit.ts   which commit would be the ideal baseline
//   nearest-run.ts   the nearest run, on that commit or before it, that has results, and the stored histories
//   backfill.ts      the runs before that one
//   imported.ts      and before those, what another tool or a kept copy holds
import { findOwnArtifact, requireArtifactService } from '../../github/own-artifacts.ts'
import { findWorkflowFile, noSuchWorkflow, type WorkflowRun } from '../../github/workflow-runs.ts'
import { type PackedLeg, unpackLeg } from '../../history/packed.ts'
import { filterLegs, nativeRunOf, type StoredRun } from '../../history/runs.ts'
import { Coverage, trimmedToWindow, variantOf, type Window } from '../../history/window.ts'
import type { ArtifactPattern } from '../../model/artifact-names.ts'
import { listOf, type Run } from '../../model/run.ts'
import { RequestBudget } from '../../store/budget.ts'
import { count } from '../../words/numbers.ts'
import type { Baseline, BaselineRequest, BaselineSource } from '../source.ts'
import type { Suite } from '../suite.ts'
import { backfill } from './backfill.ts'
import { type BaseCommit, type BaseOptions, findBaseCommit, otherRef } from './base-commit.ts'
import { FetchedRuns } from './fetched-runs.ts'
import { describeOtherReading, type HistoryGap, outageOf, warningsAbout } from './gaps.ts'
import { ImportedRuns } from './imported.ts'
import { type BaseBranch, fetchNearestRun, type NearestRun } from './nearest-run.ts'
import { RunSearch } from './run-search.ts'

export interface BranchOptions extends BaseOptions {
  /**
   * The only workflow to take runs from. Without it, runs come from the workflow that measured the results, or failing
   * that from any.
   */
  workflow: string | undefined
  /** What the base branch's results are called. */
  artifact: ArtifactPattern
  /** How many runs of each variant to compare with. At least 1, the baseline. */
  history: number
}

export function branchSource(request: BaselineRequest, options: BranchOptions): BaselineSource {
  const lookup = new BranchLookup(request, options)
  return { find: async () => ({ baseline: await lookup.find(), current: request.suite.current() }) }
}

class BranchLookup {
  readonly #request: BaselineRequest
  readonly #options: BranchOptions
  readonly #window: Window
  /** The run that measured the current results. */
  readonly #judged: Pick<WorkflowRun, 'id' | 'workflow'>

  constructor(request: BaselineRequest, options: BranchOptions) {
    this.#request = request
    this.#options = options
    this.#window = { size: options.history, shards: request.suite.settings.shards }
    this.#judged = request.storedBy ?? request.run
  }

  async find(): Promise<Baseline> {
    const { suite, run } = this.#request
    requireArtifactService()
    suite.checkLinesUp(this.#options.artifact, 'baseline-artifact')
    const base = await findBaseCommit(this.#request, this.#options)
    if (!base.sha) {
      const warning =
        'This is the first commit, so it has no baseline. Later runs compare with the first one that stores its results.'
      return { run: undefined, sameMachine: false, warnings: [warning] }
    }

    const branch = this.#branchFrom(base.sha, base.ref)
    const { search, fetched } = branch
    const nearest = await this.#fetchBaseline(branch)
    const { run: baseline, layoutError } = nearest
    const willCarry = this.#continuesBranch() && (baseline ?? run).workflow === run.workflow
    const older = baseline ? await backfill(branch, { baseline, window: this.#window, willCarry }) : []
    const failures = search.copies.failures.map((failure): HistoryGap => ({ kind: 'stored history', ...failure }))
    const gaps = [...failures, ...nearest.gaps, ...older]
    const given = this.#request.imported?.runs ?? fetched.summaries
    const imported = new ImportedRuns(given, this.#request.commits, base.sha)
    const found = baseline
      ? this.#compareWith(fetched.upTo(baseline.id), branch, base, gaps, imported)
      : ((layoutError ? undefined : imported.asBaseline(base.ref, this.#window.size)) ?? {
          run: undefined,
          warnings: [layoutError ? otherLayout(layoutError.message) : this.#describeSearch(branch, base)],
        })
    return {
      ...found,
      sameMachine: false,
      warnings: [...listOf(base.warning), ...warningsAbout(gaps), ...(found.warnings ?? [])],
      toStore: willCarry ? { earlier: fetched.toStore(), unreadable: fetched.unreadable } : undefined,
    }
  }

  /** The last of `runs` is the baseline. */
  #compareWith(
    runs: StoredRun[],
    { search, fetched }: BaseBranch,
    base: BaseCommit,
    gaps: HistoryGap[],
    imported: ImportedRuns,
  ): Omit<Baseline, 'sameMachine'> {
    const { suite } = this.#request
    const current = new Coverage(this.#window, suite.packed)
    const nearest = runs.at(-1)!
    const reading = describeOtherReading(fetched.viewsOf(nearest.id!))
    const linesUp = ({ name, shapes }: PackedLeg): boolean => shapes.some((shape) => current.hasCase(name, shape))
    if (reading.warnings.length > 0 && !runs.some(({ legs }) => legs.some(linesUp))) {
      return {
        run: undefined,
        warnings: [
          otherLayout('It was stored when results were read in another way, and none of its ids is a current one.'),
        ],
      }
    }

    const older = relevantPart(runs, suite, this.#window, current)
    const unpack = ({ commit, time, legs }: StoredRun): Run => ({ ...suite.join(legs.map(unpackLeg)), commit, time })
    const baseline = listOf(older.pop()).map(unpack)[0]
    const oldest = imported.before(runs, this.#window.size)
    // Runs are unpacked one at a time, so that a long history is never in memory whole.
    function* history(): Generator<Run> {
      for (const run of oldest) yield nativeRunOf(run)
      for (const run of older) yield unpack(run)
    }
    const commitsBack = search.depthOf(nearest.commit)
    return {
      run: baseline && { ...baseline, incomplete: [...listOf(baseline.incomplete), ...reading.incomplete] },
      history: history(),
      origin: { ref: base.ref, commitsBack: commitsBack || undefined },
      warnings: [...missingShards(nearest, suite, current), ...reading.warnings],
      notes: [...(commitsBack ? [staleNote(base, commitsBack)] : []), ...reading.notes],
      outage: outageOf(gaps, () => fetched.casesWithoutBaseline()),
    }
  }

  /**
   * Whether the history that this run compares with is the history that it stores. It is not if `baseline-ref` or
   * `baseline-artifact` names another.
   */
  #continuesBranch(): boolean {
    const { run, suite, subject } = this.#request
    return run.isTrusted && !otherRef(subject, this.#options.ref) && this.#options.artifact.text === suite.pattern.text
  }

  #branchFrom(start: string, ref: string | undefined): BaseBranch {
    const { api, catalog, commits, run, name, suite } = this.#request
    const search = new RunSearch(catalog, commits, {
      start,
      branches: [...new Set([ref, run.defaultBranch])].filter((branch) => branch !== undefined),
      results: this.#options.artifact,
      name,
      judgedRunId: this.#judged.id,
    })
    const window = this.#window
    return { search, fetched: new FetchedRuns(suite, window, search), window, budget: new RequestBudget(api) }
  }

  async #fetchBaseline(branch: BaseBranch): Promise<NearestRun> {
    const chosen = this.#options.workflow && (await findWorkflowFile(this.#request.api, this.#options.workflow))
    const workflow = chosen ?? this.#judged.workflow
    const exists = await branch.search.open(workflow)
    if (chosen && !exists) throw noSuchWorkflow(chosen)
    if (this.#continuesBranch() && workflow === this.#request.run.workflow) await this.#takeEarlierAttempt(branch)

    const ofWorkflow = await fetchNearestRun(branch, workflow)
    const isSettled = chosen || ofWorkflow.run || ofWorkflow.layoutError || branch.fetched.size > 0
    return isSettled ? ofWorkflow : fetchNearestRun(branch, undefined)
  }

  /** The history that an earlier attempt stored may hold runs that have expired everywhere else. */
  async #takeEarlierAttempt({ search, fetched }: BaseBranch): Promise<void> {
    const { catalog, run } = this.#request
    const listed = run.attempt > 1 && (await catalog.lookUp(run.id))
    if (listed) await fetched.takeHistory(listed, await findOwnArtifact(search.copies.artifactName))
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
}

/**
 * The part of the runs that the comparison needs. The baseline keeps all its variants, so that a missing variant is
 * noticed. Older runs keep only the variants that the current run has.
 */
function relevantPart(runs: StoredRun[], suite: Suite, window: Window, current: Coverage): StoredRun[] {
  const variants = suite.variants(window)
  const relevant = filterLegs(runs, ({ name }, run) => run === runs.at(-1) || variants.has(variantOf(name, window)))
  return trimmedToWindow(relevant, window, current)
}

/**
 * Warns of shards that have no results, since the comparison knows only that cases are gone. A shard is not missing if
 * all its cases moved to other shards.
 */
function missingShards(baseline: StoredRun, suite: Suite, current: Coverage): string[] {
  if (!suite.settings.shards || suite.settings.globals.missing === 'ignore') return []
  return baseline.legs
    .filter((shard) => !suite.legs.some(({ name }) => name === shard.name))
    .filter(({ name, shapes }) => shapes.some((shape) => !current.hasCase(name, shape)))
    .map(({ name }) => `The shard \`${name}\` has no results. Check that its job ran.`)
}

function otherLayout(detail: string): string {
  return `The baseline is in another layout, and is not compared with. ${detail}`
}

function staleNote({ sha = '' }: BaseCommit, commitsBack: number): string {
  const standIn = `the baseline is ${count(commitsBack, 'commit')} older, and a change may come from one in between`
  return `No earlier results were found for \`${sha.slice(0, 7)}\`, so ${standIn}.`
}
