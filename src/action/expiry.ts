// Detects results that have expired. An expired artifact looks like one that was never uploaded, and a commit without
// results can pass. So a step that judges stored results again checks what it finds against the traces that outlive
// artifacts, chiefly deltagate's earlier checks.
import { listPostedChecks, type CheckMark, type PostedCheck } from '../github/check.ts'
import { failedAs } from '../github/failure.ts'
import type { WorkflowRun } from '../github/workflow-runs.ts'
import { DeltagateError } from '../model/error.ts'
import type { Step } from './step.ts'

/** One day, which is also the shortest retention that an upload can ask for. */
const DAY_MS = 86_400_000
const CURE = 'Run the benchmark again.'

export class Expiry {
  readonly #step: Step
  #checks: Promise<PostedCheck[]> | undefined

  constructor(step: Step) {
    this.#step = step
  }

  async wasJudged(runId: number): Promise<boolean> {
    return (await this.#marksOf(runId)).some(({ legs }) => legs > 0)
  }

  /** Throws if the run had more artifacts of results than the `found` that it has now. */
  async refuseLostLegs(runId: number, found: number): Promise<void> {
    const had = Math.max(0, ...(await this.#marksOf(runId)).map(({ legs }) => legs))
    if (had > found) throw lostResults(runId, found > 0 ? `${had - found} of the ${had} result artifacts` : undefined)
  }

  /** Throws unless it is safe to say that these runs of the commit never had results. */
  async refuseLostRuns(benchmarks: WorkflowRun[]): Promise<void> {
    const checks = await this.#posted()
    if (checks.some(({ mark }) => mark.legs > 0)) {
      throw new DeltagateError(`This commit had results, which have expired or were never stored. ${CURE}`)
    }
    const doubtful = benchmarks.find(mayHaveLostResults)
    if (doubtful && !checks.some(({ mark }) => mark.verdict === 'pass')) {
      const what = `Run ${doubtful.id} ended with \`${doubtful.conclusion}\` and has no results`
      throw new DeltagateError(`${what}: they may have expired, or it did not get that far. ${CURE}`)
    }
  }

  /** Throws if findings in the run's results would be dropped because their baseline is gone. */
  async refuseLostBaseline({ id }: WorkflowRun): Promise<void> {
    if (!(await this.#marksOf(id)).some(({ verdict }) => ['fail', 'accepted', 'pending'].includes(verdict))) return
    const cure = 'Run the benchmark on the base branch, and then on this commit again.'
    throw new DeltagateError(`The baseline that run ${id} was compared with has expired. ${cure}`)
  }

  async #marksOf(runId: number): Promise<CheckMark[]> {
    return (await this.#posted()).flatMap(({ mark }) => (mark.runId === runId ? mark : []))
  }

  /**
   * The checks that steps of this name posted on the commit. A token that may not read checks cannot have posted any.
   */
  #posted(): Promise<PostedCheck[]> {
    const { api, name, subject } = this.#step
    this.#checks ??= listPostedChecks(api, name, subject.head).catch((error: unknown) => {
      if (failedAs(error, 'permission')) return []
      throw error
    })
    return this.#checks
  }
}

export function lostResults(runId: number, which = 'The results'): DeltagateError {
  return new DeltagateError(`${which} of run ${runId} have expired, or were never stored. ${CURE}`)
}

function mayHaveLostResults({ conclusion, createdAt }: WorkflowRun): boolean {
  if (conclusion === 'cancelled' || conclusion === 'timed_out') return true
  const days = (Date.now() - Date.parse(createdAt)) / DAY_MS
  return days > (conclusion === 'failure' ? 1 : Number(process.env.GITHUB_RETENTION_DAYS))
}
