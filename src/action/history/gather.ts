// Gathers the baseline and the runs before it: from carried history where there is some, else from raw artifacts.
import { isDeepStrictEqual } from 'node:util'
import pMap from 'p-map'
import type { Api } from '../../github/api.ts'
import { type Artifact, DOWNLOADS_AT_ONCE } from '../../github/artifact.ts'
import { GitHubError } from '../../github/failure.ts'
import type { RunSearch } from '../../github/run-search.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import { DeltagateError } from '../../model/error.ts'
import { count } from '../../model/wording.ts'
import { LayoutError } from '../../read/index.ts'
import type { Collection } from './collection.ts'
import type { HistorySource } from './source.ts'
import { variantKey, type Window } from './window.ts'

/** Finding the baseline may overspend the step's budget, but not without end. */
const MOST_REQUESTS_FOR_BASELINE = 150
const MOST_UNREADABLE_BASELINES = 5
const MOST_UNUSABLE_HISTORIES = 2
/** After this many runs in a row without results, older ones are taken to have none either. */
const MOST_MISSES = 10

export interface Gathering {
  api: Api
  search: RunSearch
  source: HistorySource
  collection: Collection
  window: Window
  /** Whether to look for runs that a carried history lacks even when that costs requests. */
  isThorough: boolean
}

interface Download {
  run: WorkflowRun
  artifacts: Artifact[]
  /** It is the nearest run to have some variant, and so that variant's baseline. */
  isEssential: boolean
}

export class Gatherer {
  readonly warnings: string[] = []
  /** Why history that exists could not be fetched. */
  readonly fetchFaults: GitHubError[] = []
  readonly #parts: Gathering
  readonly #tried = new Set<number>()
  readonly #readFaults: string[] = []
  #unusableHistories = 0

  constructor(parts: Gathering) {
    this.#parts = parts
  }

  /** The nearest run with readable results. Throws a LayoutError if they are in a layout of the past. */
  async findBaseline(workflow: string | undefined): Promise<WorkflowRun | undefined> {
    const { api, search, source, collection } = this.#parts
    const mayAsk = (): boolean => api.requestsMade < MOST_REQUESTS_FOR_BASELINE
    const unreadable: string[] = []
    for await (const run of search.walk(workflow, mayAsk)) {
      if (this.#tried.has(run.id)) continue
      this.#tried.add(run.id)
      const artifacts = (): Promise<Artifact[]> => search.resultsOf(run, mayAsk)
      // Listing the run's results may be what shows that it carries a history.
      if (!search.historyOf(run)) await artifacts()
      await this.#takeCarried(run)
      if (!collection.has(run)) {
        const { measured, faults } = await source.readRaw(run, source.asLegs(await artifacts()))
        collection.add(measured)
        const [fault] = faults
        if (fault instanceof LayoutError && !collection.get(run.id)) throw fault
        if (fault) unreadable.push(`The results of ${describe(run)} cannot be read: ${fault.message}`)
        if (fault && !collection.get(run.id)) collection.unreadable.add(run.id)
      }
      if (collection.get(run.id)) {
        this.warnings.push(...unreadable.map((message) => `${message} Older results stand in, where there are any.`))
        return run
      }
      if (unreadable.length === MOST_UNREADABLE_BASELINES) break
    }
    if (unreadable[0]) throw new DeltagateError(`${unreadable[0]} No other run can be the baseline: re-run that one.`)
    return undefined
  }

  /** Fills the window with earlier runs of the baseline's workflow, newest first, as far as the budget goes. */
  async addHistory(baseline: WorkflowRun): Promise<void> {
    const { collection, window } = this.#parts
    try {
      let size = window.size
      while (true) {
        const downloads = await this.#plan(baseline, size)
        await pMap(downloads, (download) => this.#download(download), { concurrency: DOWNLOADS_AT_ONCE })
        if (downloads.length > 0) continue
        // A case that the window lacks may be in an older run. Carried history would have remembered it.
        if (collection.unmatched.size === 0 || collection.hasCarried || collection.size < size) break
        size = collection.size + DOWNLOADS_AT_ONCE
      }
    } catch (error) {
      if (!(error instanceof GitHubError) || this.#lacksVariant()) throw error
      this.fetchFaults.push(error)
    }
    const [fetchFault] = this.fetchFaults
    if (fetchFault) this.warnings.push(`Some earlier runs were left out of the history. ${fetchFault.message}`)
    if (this.#readFaults[0]) {
      const runs = count(this.#readFaults.length, 'earlier run')
      this.warnings.push(`Unreadable results of ${runs} were left out of the history. ${this.#readFaults[0]}`)
    }
  }

  /** Walks on until every variant would have `size` runs. Carried history on the way is taken at once. */
  async #plan(baseline: WorkflowRun, size: number): Promise<Download[]> {
    const { api, search, source, collection, window, isThorough } = this.#parts
    const plan: Download[] = []
    const planned = (): Artifact[] => plan.flatMap(({ artifacts }) => artifacts)
    const affords = (requests: number): boolean => api.canSpend(planned().length + requests)
    const mayAsk = (): boolean => (isThorough || !collection.hasCarried) && search.misses < MOST_MISSES && affords(2)
    const keyOf = ({ name }: Artifact): string => variantKey(name, window)
    let isOutOfBudget = false

    for await (const run of search.walk(baseline.workflow, mayAsk, search.depthOf(baseline.commit))) {
      const counts = collection.countsTo(search.depthOf(run.commit))
      for (const [key, runs] of counts) {
        counts.set(key, runs + plan.filter(({ artifacts }) => artifacts.map(keyOf).includes(key)).length)
      }
      if (Math.min(...counts.values()) >= size) break
      if (this.#tried.has(run.id) || collection.has(run)) continue
      this.#tried.add(run.id)
      if (affords(1)) await this.#takeCarried(run)
      if (collection.has(run)) continue

      // A run that this step carries on must be whole: a later pull request may have the variants that this one lacks.
      const wants = (artifact: Artifact): boolean => (counts.get(keyOf(artifact)) ?? (isThorough ? 0 : size)) < size
      const wanted = source.asLegs(await search.resultsOf(run, mayAsk)).filter(wants)
      const essential = wanted.filter((artifact) => counts.get(keyOf(artifact)) === 0)
      isOutOfBudget ||= !affords(wanted.length)
      const artifacts = isOutOfBudget ? essential : wanted
      if (artifacts.length > 0) plan.push({ run, artifacts, isEssential: essential.length > 0 })
    }
    return plan
  }

  async #download({ run, artifacts, isEssential }: Download): Promise<void> {
    const { api, source, collection } = this.#parts
    // Retries may have spent what was planned for this run.
    if (!isEssential && !api.canSpend(artifacts.length)) return
    try {
      const { measured, faults } = await source.readRaw(run, artifacts)
      collection.add(measured)
      if (!faults[0]) return
      this.#readFaults.push(`In ${describe(run)}: ${faults[0].message}`)
      if (measured.legs.length === 0) collection.unreadable.add(run.id)
    } catch (error) {
      if (isEssential || !(error instanceof GitHubError)) throw error
      this.fetchFaults.push(error)
    }
  }

  async #takeCarried(run: WorkflowRun): Promise<void> {
    const { search, source, collection } = this.#parts
    const artifact = search.historyOf(run)
    if (!artifact || this.#unusableHistories >= MOST_UNUSABLE_HISTORIES) return
    try {
      const carried = await source.readCarried(artifact)
      if (carried && isDeepStrictEqual(carried.readWith, source.readWith)) collection.addCarried(carried)
      else if (carried) this.#unusableHistories = MOST_UNUSABLE_HISTORIES
    } catch (error) {
      if (!(error instanceof DeltagateError)) throw error
      // Its raw results may have expired, and then an older run would stand in for one that could not be fetched.
      if (
        error instanceof GitHubError &&
        collection.size === 0 &&
        (await search.resultsOf(run, () => true)).length === 0
      )
        throw error
      this.#unusableHistories++
      this.warnings.push(
        `The history carried by ${describe(run)} was passed over: ${error.message.replace(/\.$/, '')}.`,
      )
    }
  }

  #lacksVariant(): boolean {
    return [...this.#parts.collection.countsTo(Infinity).values()].includes(0)
  }
}

function describe({ id, commit }: WorkflowRun): string {
  return `run ${id} (${commit.slice(0, 7)})`
}
