// Fills the window with the runs before the baseline: newest first, and as far as the request budget goes.
//
// It works in passes. A pass walks the runs and plans enough downloads to fill the window, then makes several downloads
// at a time. A run that turns out to be unreadable leaves room for another, so passes go on until a pass plans nothing.
import pMap from 'p-map'
import { type Artifact, DOWNLOADS_AT_ONCE } from '../../github/artifact.ts'
import { GitHubError } from '../../github/failure.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import { variantOf, type Window } from '../../history/window.ts'
import { GIVE_UP_AFTER } from '../../store/budget.ts'
import type { HistoryGap } from './gaps.ts'
import type { BaseBranch } from './nearest-run.ts'

const NEAR_RATE_LIMIT = 'The token has nearly reached its rate limit. Re-run the job in an hour.'

export interface BackfillGoal {
  /** The baseline run. Only runs of its workflow are fetched. */
  baseline: Pick<WorkflowRun, 'commit' | 'workflow'>
  window: Window
  /**
   * This run will store what it fetches in the branch's history, so it makes requests that a pull request would save.
   */
  willCarry: boolean
}

interface Download {
  run: WorkflowRun
  artifacts: Artifact[]
  /** The run is the nearest to have some variant or shard, and so is the baseline of that leg's cases. */
  isEssential: boolean
}

/**
 * Fills the window, and returns what it had to leave out. Throws if that may be the baseline of a whole variant or
 * shard.
 */
export function backfill(branch: BaseBranch, goal: BackfillGoal): Promise<HistoryGap[]> {
  return new Backfill(branch, goal).run()
}

class Backfill {
  readonly #branch: BaseBranch
  readonly #goal: BackfillGoal
  readonly #gaps: HistoryGap[] = []
  /** A run was left out to save requests. From then on only essential downloads are planned. */
  #isOutOfBudget = false

  constructor(branch: BaseBranch, goal: BackfillGoal) {
    this.#branch = branch
    this.#goal = goal
  }

  async run(): Promise<HistoryGap[]> {
    const { fetched } = this.#branch
    try {
      await this.#fillTo(this.#goal.window.size)
    } catch (error) {
      const lacksVariant = [...fetched.countsTo(Infinity).values()].includes(0)
      if (lacksVariant || !(error instanceof GitHubError)) throw error
      this.#gaps.push({ kind: 'unfetched run', cause: error })
    }
    const cases = this.#isOutOfBudget && !fetched.hasHistory ? fetched.casesWithoutBaseline() : 0
    if (cases > 0) this.#gaps.push({ kind: 'out of budget', runs: fetched.size, cases })
    return this.#gaps
  }

  /** Makes passes until every variant has `size` runs, or no more can be had. */
  async #fillTo(size: number): Promise<void> {
    const { fetched } = this.#branch
    const { downloads } = await this.#plan(size)
    await pMap(downloads, (download) => this.#download(download), { concurrency: DOWNLOADS_AT_ONCE })
    if (downloads.length > 0) return this.#fillTo(size)
    // Older runs may hold cases that the window lacks. This run may need those cases, and so may the runs that take the
    // history it stores.
    const wantsOlder = !fetched.hasHistory && (this.#goal.willCarry || fetched.casesWithoutBaseline() > 0)
    if (wantsOlder && fetched.size >= size) await this.#fillTo(fetched.size + DOWNLOADS_AT_ONCE)
  }

  /**
   * Plans downloads until every variant would have `size` runs. A stored history that is met on the way is taken at
   * once.
   */
  async #plan(size: number): Promise<DownloadPlan> {
    const { search, fetched } = this.#branch
    const { baseline } = this.#goal
    const plan = new DownloadPlan(this.#goal, size, fetched.legsWithoutBaseline())
    const mayAsk = (): boolean => this.#maySearchOn(plan)
    for await (const run of search.walk(baseline.workflow, mayAsk, search.depthOf(baseline.commit))) {
      const counts = fetched.countsTo(search.depthOf(run.commit))
      if (plan.fillsWindow(counts) && !this.#seeksBaseline(plan)) break
      if (fetched.isUpToDate(run) || this.#wasLookedAt(run) || !fetched.claim(run)) continue
      const mayTake = this.#affords(plan, 1) || this.#seeksBaseline(plan)
      if (mayTake && !fetched.hasLatestAttempt(run)) await fetched.takeHistory(run)
      if (fetched.isUpToDate(run)) continue
      const artifacts = fetched.stillToRead(run, await search.resultsOf(run, mayAsk))
      this.#addWithinBudget(plan, run, plan.needsOf(artifacts, counts))
    }
    return plan
  }

  /**
   * Whether the carrier of a history that was taken has already read this run's results. A run that will store a
   * history itself looks again anyway.
   */
  #wasLookedAt(run: WorkflowRun): boolean {
    const { search, fetched } = this.#branch
    return !this.#goal.willCarry && fetched.hasHistoryReadAlike && search.copies.wasLookedAt(run)
  }

  #addWithinBudget(plan: DownloadPlan, run: WorkflowRun, { essential, wanted }: Needs): void {
    this.#isOutOfBudget ||= wanted.length > essential.length && !this.#affords(plan, wanted.length)
    const chosen = this.#isOutOfBudget ? essential : wanted
    plan.add(run, chosen, essential)
    if (chosen.length < wanted.length && this.#branch.budget.isNearRateLimit) {
      this.#gaps.push({ kind: 'unfetched run', cause: new GitHubError('transient', NEAR_RATE_LIMIT) })
    }
  }

  #maySearchOn(plan: DownloadPlan): boolean {
    const { search, fetched } = this.#branch
    if (search.emptyRuns >= GIVE_UP_AFTER.emptyRuns) return false
    // Asking is pointless unless a download can follow.
    const seeksHistory = (this.#goal.willCarry || !fetched.hasHistoryReadAlike) && this.#affords(plan, 2)
    return seeksHistory || this.#seeksBaseline(plan)
  }

  /** Whether some leg still needs a baseline. The search for that gets the larger request budget of a baseline. */
  #seeksBaseline(plan: DownloadPlan): boolean {
    const { fetched, budget } = this.#branch
    return plan.lacksLeg && !fetched.hasHistory && !budget.isNearRateLimit && budget.allowsBaseline()
  }

  #affords(plan: DownloadPlan, requests: number): boolean {
    return this.#branch.budget.allowsHistory(plan.requests + requests)
  }

  async #download({ run, artifacts, isEssential }: Download): Promise<void> {
    const { fetched, budget } = this.#branch
    // Retries may have spent what was planned for this run.
    if (!isEssential && !budget.allowsHistory(artifacts.length)) return
    const isStored = fetched.has(run)
    try {
      const cause = await fetched.fetchRaw(run, artifacts, isEssential ? 'baseline' : 'history')
      if (cause && !isStored) this.#gaps.push({ kind: 'unreadable run', run, cause })
    } catch (error) {
      if (isEssential || !(error instanceof GitHubError)) throw error
      this.#gaps.push({ kind: 'unfetched run', cause: error })
    }
  }
}

/** Which of a run's artifacts would be the first of their variant or shard, and which the window has room for. */
interface Needs {
  essential: Artifact[]
  wanted: Artifact[]
}

/** For each variant of the current results, how many runs are already fetched. */
type RunsByVariant = Map<string, number>

/** The downloads of one pass, which aims at `size` runs of each variant. */
class DownloadPlan {
  readonly downloads: Download[] = []
  readonly #goal: BackfillGoal
  readonly #size: number
  readonly #legsWithoutBaseline: Set<string>

  constructor(goal: BackfillGoal, size: number, legsWithoutBaseline: Set<string>) {
    this.#goal = goal
    this.#size = size
    this.#legsWithoutBaseline = legsWithoutBaseline
  }

  get requests(): number {
    return this.downloads.reduce((total, { artifacts }) => total + artifacts.length, 0)
  }

  /** Whether some current leg has no baseline, even after these downloads. */
  get lacksLeg(): boolean {
    return this.#legsWithoutBaseline.size > 0
  }

  fillsWindow(fetched: RunsByVariant): boolean {
    return [...fetched.keys()].every((variant) => this.#runsOf(variant, fetched) >= this.#size)
  }

  needsOf(artifacts: Artifact[], fetched: RunsByVariant): Needs {
    const { window, willCarry } = this.#goal
    const runsOf = ({ name }: Artifact): number => this.#runsOf(variantOf(name, window), fetched)
    const ranNow = artifacts.filter(({ name }) => fetched.has(variantOf(name, window)))
    const essential = ranNow.filter(
      (artifact) => this.#legsWithoutBaseline.has(artifact.name) || runsOf(artifact) === 0,
    )
    // A history that will be stored needs every variant, since a later pull request may have variants that this run
    // lacks.
    const useful = willCarry ? artifacts : ranNow
    return {
      essential,
      wanted: useful.filter((artifact) => essential.includes(artifact) || runsOf(artifact) < this.#size),
    }
  }

  add(run: WorkflowRun, artifacts: Artifact[], essential: Artifact[]): void {
    for (const { name } of essential) this.#legsWithoutBaseline.delete(name)
    if (artifacts.length > 0) this.downloads.push({ run, artifacts, isEssential: essential.length > 0 })
  }

  /** The number of the variant's runs that are fetched or planned. */
  #runsOf(variant: string, fetched: RunsByVariant): number {
    const isOfVariant = ({ name }: Artifact): boolean => variantOf(name, this.#goal.window) === variant
    return (fetched.get(variant) ?? 0) + this.downloads.filter(({ artifacts }) => artifacts.some(isOfVariant)).length
  }
}
