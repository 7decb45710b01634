// A baseline and history from the base branch's earlier runs, in stages:
//
//   base-commit.ts   which commit would be the ideal baseline
//   nearest-run.ts   the nearest run, on that commit or before it, that has results, and the carried histories
//   backfill.ts      the runs before that one
//   imported.ts      and before those, what another tool or a kept copy holds
//   carried.ts       on the base branch itself, what the next run takes over
import { type ArtifactPattern, ownArtifactName } from '../../github/artifact-names.ts'
import { requireArtifactService } from '../../github/own-artifacts.ts'
import { findWorkflowFile, getRun, noSuchWorkflow, type WorkflowRun } from '../../github/workflow-runs.ts'
import type { CarriedRun } from '../../history/carried-file.ts'
import { type PackedLeg, unpackLeg } from '../../history/packed.ts'
import { Coverage, Timeline, Window } from '../../history/timeline.ts'
import { listOf } from '../../model/run.ts'
import { count } from '../../words/numbers.ts'
import { RequestBudget } from '../budget.ts'
import type { Baseline, BaselineRequest, BaselineSource, Predecessor, Upload } from '../source.ts'
import type { Suite } from '../suite.ts'
import { backfill } from './backfill.ts'
import { type BaseCommit, type BaseOptions, findBaseCommit, otherRef } from './base-commit.ts'
import { carryForward, type EarlierRuns, findOwnHistory, noEarlierRuns } from './carried.ts'
import { FetchedRuns } from './fetched-runs.ts'
import { describeOtherReading, type Gap, outageOf, warningsAbout } from './gaps.ts'
import { CarriedHistories } from './histories.ts'
import { ImportedRuns } from './imported.ts'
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
    this.#window = new Window(options.history, request.suite.settings.shards)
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
      const uploads = run.isTrusted ? [carryForward(this.#request, noEarlierRuns(this.#window.size))] : []
      return { run: undefined, sameMachine: false, warnings: [warning], uploads }
    }

    const branch = this.#branchFrom(base.sha, base.ref)
    const nearest = await this.#fetchBaseline(branch)
    const { run: baseline, layoutError } = nearest
    const willCarry = branch.carrier !== undefined && (baseline ?? run).workflow === run.workflow
    const older = baseline ? await backfill(branch, { baseline, window: this.#window, willCarry }) : []
    const gaps = [...branch.histories.gaps, ...nearest.gaps, ...older]
    const timeline = baseline ? branch.fetched.timelineFrom(baseline, this.#judged.id) : new Timeline<CarriedRun>()
    const given = this.#request.imported?.runs ?? branch.histories.imported
    const imported = new ImportedRuns(given, this.#request.commits, base.sha)
    const found = baseline
      ? this.#compareWith(timeline, branch, base, gaps, imported)
      : ((layoutError ? undefined : imported.asBaseline(base.ref, this.#window.size)) ?? {
          run: undefined,
          warnings: [layoutError ? otherLayout(layoutError.message) : this.#describeSearch(branch, base)],
        })
    return {
      ...found,
      sameMachine: false,
      warnings: [...listOf(base.warning), ...warningsAbout(gaps), ...(found.warnings ?? [])],
      uploads: run.isTrusted ? this.#carry(branch, willCarry, imported) : [],
      predecessors: willCarry ? predecessorsIn(timeline, suite) : [],
    }
  }

  #compareWith(
    timeline: Timeline<CarriedRun>,
    { search, fetched }: BaseBranch,
    base: BaseCommit,
    gaps: Gap[],
    imported: ImportedRuns,
  ): Omit<Baseline, 'sameMachine'> {
    const { suite } = this.#request
    const current = new Coverage(this.#window, suite.packed)
    const nearest = timeline.runs[0]!
    const reading = describeOtherReading(fetched.copiesOf(nearest.id))
    const linesUp = ({ name, shapes }: PackedLeg): boolean => shapes.some((shape) => current.hasCase(name, shape))
    if (reading.warnings.length > 0 && !timeline.runs.some(({ legs }) => legs.some(linesUp))) {
      return {
        run: undefined,
        warnings: [
          otherLayout('It was stored when results were read in another way, and none of its ids is a current one.'),
        ],
      }
    }

    const { baseline, history } = relevantPart(timeline, suite, this.#window, current).unpack((legs) =>
      suite.join(legs),
    )
    const commitsBack = search.depthOf(nearest.commit)
    return {
      run: baseline && { ...baseline, incomplete: [...listOf(baseline.incomplete), ...reading.incomplete] },
      history: imported.followedBy(history, timeline, this.#window.size),
      origin: { ref: base.ref, commitsBack: commitsBack || undefined },
      warnings: [...missingShards(timeline, suite, current), ...reading.warnings],
      notes: [...(commitsBack ? [staleNote(base, commitsBack)] : []), ...reading.notes],
      outage: outageOf(gaps, () => fetched.casesWithoutBaseline()),
    }
  }

  /** Nothing, if it would replace a history of an earlier attempt that is sound but could not be taken. */
  #carry({ fetched, histories }: BaseBranch, continues: boolean, imported: ImportedRuns): Upload[] {
    const { id } = this.#request.run
    if (histories.gaps.some(({ run }) => run.id === id) && !histories.included.has(id)) return []
    const earlier: EarlierRuns = continues
      ? {
          timeline: fetched.stored(id),
          window: histories.widestWindow,
          includes: [...histories.included],
          unreadable: fetched.unreadable,
          imported: imported.before(fetched.stored(id), histories.widestWindow),
        }
      : noEarlierRuns(this.#window.size)
    return [carryForward(this.#request, earlier)]
  }

  #branchFrom(start: string, ref: string | undefined): BaseBranch {
    const { api, commits, run, name, suite, subject } = this.#request
    const search = new RunSearch(api, commits, {
      start,
      branches: [...new Set([ref, run.defaultBranch])].filter((branch) => branch !== undefined),
      results: this.#options.artifact,
      historyName: ownArtifactName('history', name),
      judgedRunId: this.#judged.id,
    })
    const window = this.#window
    const fetched = new FetchedRuns(suite, window, search)
    const histories = new CarriedHistories(search, fetched, window.size)
    // Runs of another line or artifact are not this run's predecessors.
    const continues =
      run.isTrusted && !otherRef(subject, this.#options.ref) && this.#options.artifact.text === suite.pattern.text
    return { search, fetched, histories, window, budget: new RequestBudget(api), carrier: continues ? run : undefined }
  }

  async #fetchBaseline(branch: BaseBranch): Promise<NearestRun> {
    const chosen = this.#options.workflow && (await findWorkflowFile(this.#request.api, this.#options.workflow))
    const workflow = chosen ?? this.#judged.workflow
    const exists = await branch.search.open(workflow)
    if (chosen && !exists) throw noSuchWorkflow(chosen)
    if (workflow === branch.carrier?.workflow) await this.#takeEarlierAttempt(branch)

    const ofWorkflow = await fetchNearestRun(branch, workflow)
    const isSettled = chosen || ofWorkflow.run || ofWorkflow.layoutError || branch.fetched.size > 0
    return isSettled ? ofWorkflow : fetchNearestRun(branch, undefined)
  }

  /** A re-run replaces the history that it carried, whose runs may have expired everywhere else. */
  async #takeEarlierAttempt({ search, histories }: BaseBranch): Promise<void> {
    const { api, run, name } = this.#request
    if (run.attempt === 1) return
    const listed = search.judged ?? (await getRun(api, run.id))
    if (listed) await histories.take(listed, await findOwnHistory(name))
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

function predecessorsIn({ runs }: Timeline<CarriedRun>, suite: Suite): Predecessor[] {
  return runs.flatMap(({ legs, ...run }) =>
    legs.length > 0 ? { ...run, unpack: () => suite.join(legs.map(unpackLeg)) } : [],
  )
}

/** The baseline keeps all its variants, so that a missing one is noticed. Older runs keep those that ran now. */
function relevantPart(timeline: Timeline, suite: Suite, window: Window, current: Coverage): Timeline {
  const variants = suite.variants(window)
  return timeline
    .filterLegs(({ name }, run) => run === timeline.runs[0] || variants.has(window.variantOf(name)))
    .trim(window, current)
}

/** The comparison knows only that cases are gone. A shard whose cases all moved to others is not missing. */
function missingShards({ runs: [baseline] }: Timeline, suite: Suite, current: Coverage): string[] {
  if (!baseline || !suite.settings.shards || suite.settings.globals.missing === 'ignore') return []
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
