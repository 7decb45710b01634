// How many API requests a step may spend on looking for results.
// docs/internals/history-format.md states the same figures.
import type { Api } from '../github/api.ts'

/** The most requests that a step makes, unless finding its baseline takes more. A token gets 1,000 requests an hour. */
const USUAL_REQUESTS = 45
/** The most requests that a step makes while it still looks for its baseline. */
const MOST_REQUESTS = 150
/** The requests kept for posting: the pull request, up to three pages of comments, the comment and the check. */
const RESERVED_FOR_POSTING = 6

/** Where a search that is unlikely to find anything ends, however many requests are left. */
export const GIVE_UP_AFTER = {
  /** Pages of commits. Runs that were force-pushed away are never reached, however far back the search goes. */
  commitPages: 15,
  /** Runs in a row without results. Older runs are then taken to have none either. */
  emptyRuns: 10,
  /** Runs that would be the baseline if their results could be read. */
  unreadableRuns: 5,
  /**
   * Copies of one part of a history that cannot be fetched. After that, only the benchmarks' own artifacts are read.
   */
  unfetchedCopies: 2,
  /** Copies that fail for any reason: unfetched, damaged or of a newer version. */
  failedCopies: 5,
  /** Requests that the search for every copy of a history may add to the step's own. */
  requestsForCopies: 100,
  /** Pages of commits that an import is checked against. */
  importedCommitPages: 40,
  /** Runs of a pull request's head that are searched for results to judge again. */
  runsOfHead: 20,
} as const

/** Whether one more request may be made. If not, a search goes on with what it already knows. */
export type MayAsk = () => boolean

/**
 * The step's budget of requests. Finding a baseline may exceed the usual budget, and fetching history may not. Every
 * request of the step counts, whichever code made it.
 */
export class RequestBudget {
  readonly #api: Api

  constructor(api: Api) {
    this.#api = api
  }

  get spent(): number {
    return this.#api.requestsMade
  }

  /** Whether the token has less left for this hour than the step may usually spend, or only enough to post. */
  get isNearRateLimit(): boolean {
    const { requestsLeft } = this.#api
    return requestsLeft < USUAL_REQUESTS - this.spent || requestsLeft <= RESERVED_FOR_POSTING
  }

  /** Whether the search for a baseline may make another request. */
  allowsBaseline(): boolean {
    return this.spent < MOST_REQUESTS
  }

  /** Whether this many requests for history fit in both the step's budget and the token's, and leave enough to post. */
  allowsHistory(requests: number): boolean {
    return requests + RESERVED_FOR_POSTING <= Math.min(USUAL_REQUESTS - this.spent, this.#api.requestsLeft)
  }
}
