// Which carried histories a step takes. The nearest one is usually enough, since it names the others that went into it.
// Any that it does not name may hold more: it was out of reach then, or its push raced, or was force-pushed away.
import type { Artifact } from '../../github/artifact.ts'
import { GitHubError } from '../../github/failure.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import type { CarriedRun } from '../../history/carried-file.ts'
import { mergedRuns, type StoredRun } from '../../history/long/runs.ts'
import { NewerVersionError } from '../../history/stored.ts'
import { DeltagateError } from '../../model/error.ts'
import { GIVE_UP_AFTER } from '../budget.ts'
import { type Carried, downloadCarried } from './carried.ts'
import type { FetchedRuns } from './fetched-runs.ts'
import type { Gap } from './gaps.ts'
import type { RunSearch } from './run-search.ts'

/** A history with a full window varies in size by less than this from one run to the next. */
const SIZE_JITTER = 1.25

export class CarriedHistories {
  /** Those that were passed over. */
  readonly gaps: Extract<Gap, { kind: 'carried history' }>[] = []
  /** The runs whose histories have nothing more to give. */
  readonly included = new Set<number>()
  /** The imported runs that came with them, oldest first. */
  imported: StoredRun[] = []
  readonly #search: RunSearch
  readonly #fetched: FetchedRuns
  readonly #wantedRuns: number
  readonly #tried = new Set<number>()
  /** Those that gave runs, by the id of their carrier. */
  readonly #taken = new Map<number, { window: number; isUseful: boolean; isReadAlike: boolean }>()

  constructor(search: RunSearch, fetched: FetchedRuns, wantedRuns: number) {
    this.#search = search
    this.#fetched = fetched
    this.#wantedRuns = wantedRuns
  }

  /** Whether one with results of this step's artifacts was taken. It has all that older runs could add. */
  get hasAny(): boolean {
    return [...this.#taken.values()].some(({ isUseful }) => isUseful)
  }

  /** Whether one was taken from a run that read results as this step does, and so has already read again what it could. */
  get hasReadAlike(): boolean {
    return [...this.#taken.values()].some(({ isReadAlike }) => isReadAlike)
  }

  /** The most runs that this step or any of the histories wants kept. */
  get widestWindow(): number {
    return Math.max(this.#wantedRuns, ...Array.from(this.#taken.values(), ({ window }) => window))
  }

  /** Adds the history that the run carried, if it is known to have one. Returns why it was passed over. */
  async take(
    run: WorkflowRun,
    artifact: Artifact | undefined = this.#search.historyOf(run),
  ): Promise<DeltagateError | undefined> {
    if (!artifact || this.#tried.has(run.id) || this.#hasGivenUp()) return undefined
    this.#tried.add(run.id)
    try {
      const history = await downloadCarried(artifact)
      if (history) this.#add(run, history)
      return undefined
    } catch (cause) {
      if (!(cause instanceof DeltagateError)) throw cause
      const isDamaged = !(cause instanceof GitHubError || cause instanceof NewerVersionError)
      if (isDamaged) this.included.add(run.id)
      this.gaps.push({ kind: 'carried history', run, cause })
      return cause
    }
  }

  /**
   * The next history that none in hand includes. One of a later run than theirs, or than `upTo`, adds only what is not
   * on the line, and is left alone. With none in hand, the run just after the line's last has most of the line.
   */
  nextNotIncluded(workflow: string | undefined, upTo = 0): WorkflowRun | undefined {
    if (this.#hasGivenUp()) return undefined
    const open = this.#search.carriers(workflow).filter(({ id }) => !this.included.has(id) && !this.#tried.has(id))
    if (this.#taken.size > 0) return open.find(({ id }) => id < Math.max(upTo, ...this.#taken.keys()))
    const lastOnLine = this.#search.listedOnLine(workflow)[0]?.id ?? 0
    return open.findLast(({ id }) => id > lastOnLine) ?? open[0]
  }

  #hasGivenUp(): boolean {
    const unfetched = this.gaps.filter(({ cause }) => cause instanceof GitHubError)
    return unfetched.length >= GIVE_UP_AFTER.unfetchedHistories || this.gaps.length >= GIVE_UP_AFTER.failedHistories
  }

  #add(carrier: WorkflowRun, history: Carried): void {
    const runs = this.#partOnLine(carrier, history.timeline.runs)
    this.#fetched.addCarried(history, runs)
    if (runs.length > 0) {
      this.imported = mergedRuns(this.imported, history.imported)
      const isUseful = runs.some((run) => this.#fetched.has(run))
      this.#taken.set(carrier.id, { window: history.window, isUseful, isReadAlike: this.#fetched.readsAlike(history) })
    }
    // In a history of another line, that line's runs have pushed some of this one's out.
    const isOfLine = runs.length === history.timeline.runs.length
    const stillOpen = new Set(isOfLine ? [] : this.#search.listedOnLine(carrier.workflow).map(({ id }) => id))
    const includes = history.includes ?? this.#likelyIncluded(carrier, history)
    for (const id of [carrier.id, ...includes.filter((each) => !stillOpen.has(each))]) this.included.add(id)
  }

  /** Leaves out descendants and what was force-pushed away. A history from before the known line is taken whole. */
  #partOnLine({ id, workflow }: WorkflowRun, runs: readonly CarriedRun[]): readonly CarriedRun[] {
    const first = runs.findIndex(({ commit }) => this.#search.depthOf(commit) < Infinity)
    if (first >= 0) return runs.slice(first)
    const oldest = this.#search.listedOnLine(workflow).at(-1) ?? this.#search.judged
    return oldest && id <= oldest.id ? runs : []
  }

  /** For a file that does not say. A history grows until its window is full, so one that shrank has lost something. */
  #likelyIncluded(carrier: WorkflowRun, { timeline }: Carried): number[] {
    const allowance = timeline.runs.length >= this.#wantedRuns ? SIZE_JITTER : 1
    const older = this.#search.carriers(carrier.workflow).filter(({ id }) => id < carrier.id)
    const sizes = [carrier, ...older].map((run) => this.#search.historyOf(run)?.size ?? Infinity)
    return older.filter((_, i) => sizes[i + 1]! <= sizes[i]! * allowance).map(({ id }) => id)
  }
}
