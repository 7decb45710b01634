// The copies of one part of a history that a step has taken. Every run of a branch stores a copy, and names in it the
// runs whose copies went into it. So the newest copy is usually enough. A copy that the newest does not name may hold
// more runs: it was out of reach at the time, or its push raced with another, was re-run or was force-pushed away.
import type { Artifact } from '../github/artifact.ts'
import { GitHubError } from '../github/failure.ts'
import type { ArtifactIndex } from '../github/other-artifacts.ts'
import type { WorkflowRun } from '../github/workflow-runs.ts'
import { type History, NewerVersionError, type Part } from '../history/file.ts'
import type { StoredRun } from '../history/runs.ts'
import { LARGEST_WINDOW } from '../history/window.ts'
import { ownArtifactName } from '../model/artifact-names.ts'
import { DeltagateError } from '../model/error.ts'
import { GIVE_UP_AFTER } from './budget.ts'
import type { Catalog } from './catalog.ts'

/** The run that stored a copy. */
export type Carrier = Pick<WorkflowRun, 'id' | 'attempt' | 'commit' | 'workflow' | 'isRunning'>

export interface Copy {
  carrier: Carrier
  history: History
  /** The copy's runs, without those of later commits and those that were force-pushed away. */
  runsOnLine: StoredRun[]
}

/** A copy that was passed over. */
export interface Failure {
  carrier: Carrier
  cause: DeltagateError
  /** The copy may be taken another time: it could not be fetched, or is of a newer version. Otherwise it is damaged. */
  isSound: boolean
}

/** The first-parent line that a step is on. */
export interface Line {
  /** The line's commits, newest first, as far as they are loaded. */
  commits: () => string[]
  /** The run that the line leads up to. */
  runId: number
}

export const ARTIFACT_KINDS = { recent: 'history', timeline: 'timeline' } as const

/** A set of workflow runs. It maps each run's id to the latest attempt that is covered. */
export class Attempts extends Map<number, number> {
  add(id: number, attempt: number): void {
    this.set(id, Math.max(attempt, this.get(id) ?? 0))
  }

  covers({ id, attempt }: Pick<Carrier, 'id' | 'attempt'>): boolean {
    return (this.get(id) ?? 0) >= attempt
  }
}

export class Copies {
  readonly taken: Copy[] = []
  readonly failures: Failure[] = []
  /** The runs whose copies have nothing more to add. */
  readonly included = new Attempts()
  /**
   * The runs that ended without storing a copy. No request is spent on them again, but a copy that shows up in a
   * listing is still taken.
   */
  readonly withoutCopy = new Attempts()
  readonly artifactName: string
  readonly index: ArtifactIndex
  readonly #catalog: Catalog
  readonly #part: Part
  readonly #line: Line | undefined
  readonly #tried = new Set<number>()

  /** `step` is the step's name. Without a `line`, every run in a copy counts as being on the line. */
  constructor(catalog: Catalog, part: Part, step: string, line?: Line) {
    this.#catalog = catalog
    this.#part = part
    this.#line = line
    this.artifactName = ownArtifactName(ARTIFACT_KINDS[part], step)
    this.index = catalog.indexOf(this.artifactName)
  }

  /** Whether a copy was taken that leads back to the start of the history. */
  get reachesStart(): boolean {
    return this.taken.some(({ history }) => history.continuity !== 'detached')
  }

  get hasGivenUp(): boolean {
    const unfetched = this.failures.filter(({ cause }) => cause instanceof GitHubError)
    return unfetched.length >= GIVE_UP_AFTER.unfetchedCopies || this.failures.length >= GIVE_UP_AFTER.failedCopies
  }

  /** The run's copy, if it is known without a request to have one. */
  artifactOf(run: WorkflowRun): Artifact | undefined {
    return this.#catalog.artifactsOf(run, this.index)?.find(({ name }) => name === this.artifactName)
  }

  /** Whether the run's copy, if it has one, is still to be taken. */
  isOpen(run: Pick<Carrier, 'id' | 'attempt'>): boolean {
    return !this.hasGivenUp && !this.#tried.has(run.id) && !this.#includes(run)
  }

  /**
   * Whether the carrier of a copy that was taken had already looked at `run`, so that asking about `run` again is of no
   * use.
   */
  wasLookedAt(run: Carrier): boolean {
    const predatesWhole = this.taken.some(({ history }) => isOlderThanWhole(run.id, history))
    return predatesWhole || this.#includes(run) || this.withoutCopy.covers(run)
  }

  /**
   * Whether the run's copy went into a copy that was taken. A copy names only the latest such runs, so a full list in a
   * whole copy covers every older run too.
   */
  #includes(run: Pick<Carrier, 'id' | 'attempt'>): boolean {
    if (this.included.has(run.id)) return this.included.covers(run)
    return this.taken.some(
      ({ history }) => history.includes.length >= LARGEST_WINDOW && isOlderThanWhole(run.id, history),
    )
  }

  /**
   * Downloads a run's copy and adds it. Undefined if the copy was tried before, is gone, or fails. A failure is added
   * to `failures`.
   */
  async take(carrier: Carrier, artifact: Artifact): Promise<Copy | undefined> {
    if (this.#tried.has(carrier.id) || this.hasGivenUp) return undefined
    this.#tried.add(carrier.id)
    try {
      const history = await this.#catalog.download(artifact, this.#part)
      return history && this.#add(carrier, history)
    } catch (cause) {
      if (!(cause instanceof DeltagateError)) throw cause
      const isSound = cause instanceof GitHubError || cause instanceof NewerVersionError
      if (!isSound) this.included.add(carrier.id, carrier.attempt)
      this.failures.push({ carrier, cause, isSound })
      return undefined
    }
  }

  #add(carrier: Carrier, history: History): Copy {
    const line = new Set(this.#line?.commits())
    const listedOnLine = this.#catalog.trustedRuns(carrier.workflow).filter(({ commit }) => line.has(commit))
    const end = history.runs.findLastIndex(({ commit }) => line.has(commit)) + 1
    // A copy from before the loaded part of the line is taken whole.
    const isEarlier = !this.#line || carrier.id <= (listedOnLine.at(-1)?.id ?? this.#line.runId)
    const runsOnLine = end === 0 && isEarlier ? history.runs : history.runs.slice(0, end)

    // In a copy from another line of commits, that line's runs have pushed some of this line's runs out of the window.
    // So this line's runs do not count as included.
    const stillOpen = new Set(runsOnLine.length < history.runs.length ? listedOnLine.map(({ id }) => id) : [])
    for (const [id, attempt] of history.includes) if (!stillOpen.has(id)) this.included.add(id, attempt)
    for (const [id, attempt] of history.withoutCopy) this.withoutCopy.add(id, attempt)
    // An attempt that is still running may yet replace this copy.
    this.included.add(carrier.id, carrier.isRunning ? 1 : carrier.attempt)
    const copy = { carrier, history, runsOnLine }
    this.taken.push(copy)
    return copy
  }
}

function isOlderThanWhole(runId: number, { continuity, includes }: History): boolean {
  return continuity === 'whole' && includes.length > 0 && includes.every(([id]) => id > runId)
}

export function describeFailure({ carrier, cause }: Failure, part: Part): string {
  const what = part === 'recent' ? 'history' : 'timeline'
  const reason = cause.message.replace(/\.$/, '')
  return `The ${what} stored by ${describeRun(carrier)} was passed over: ${reason}.`
}

export function describeRun({ id, commit }: Pick<Carrier, 'id' | 'commit'>): string {
  return `run ${id} (${commit.slice(0, 7)})`
}
