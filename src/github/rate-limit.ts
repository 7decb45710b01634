// Waits out rate limits. GitHub may ban a client that keeps asking while it is limited, so a limit that one request
// meets holds back every request.
import { setTimeout as sleep } from 'node:timers/promises'
import { count } from '../words/numbers.ts'
import { GitHubError } from './failure.ts'
import { WAITS } from './timeouts.ts'

const SHORTEST_WAIT_MS = 1000
/** The longest that one step waits in total. */
const MOST_WAIT_MS = 100_000
/** A limit that is met again after this many waits is not about to end. */
const MOST_WAITS = 3

/** One token's rate limit, as far as GitHub's refusals have shown it. */
export class RateLimit {
  #until = 0
  #imposedMs = 0
  #answer = ''

  /** Notes a refusal, and returns the error to throw for it. */
  met(answer: string, headers: Record<string, string | undefined>): GitHubError {
    const until = Math.max(this.#until, Date.now() + Math.max(waitAskedFor(headers), SHORTEST_WAIT_MS))
    this.#imposedMs += until - Math.max(this.#until, Date.now())
    this.#until = until
    this.#answer = answer
    return this.#error()
  }

  throwIfLimited(): void {
    if (Date.now() < this.#until) throw this.#error()
  }

  /** Repeats `request` after each limit that it meets, unless that would take too long. */
  async waitOut<T>(request: () => Promise<T>): Promise<T> {
    for (let waits = 0; ; waits++) {
      try {
        return await request()
      } catch (error) {
        const isLimit = error instanceof GitHubError && error.waitMs > 0
        if (!isLimit || waits === MOST_WAITS || this.#imposedMs > MOST_WAIT_MS) throw error
        while (Date.now() < this.#until && this.#imposedMs <= MOST_WAIT_MS) await sleep(this.#until - Date.now())
      }
    }
  }

  #error(): GitHubError {
    const waitMs = Math.max(this.#until - Date.now(), 1)
    const wait =
      waitMs > MOST_WAIT_MS ? count(Math.ceil(waitMs / 60_000), 'minute') : count(Math.ceil(waitMs / 1000), 'second')
    const message = `the token reached its rate limit (${this.#answer}), and must wait ${wait}`
    return new GitHubError('transient', message, waitMs)
  }
}

function waitAskedFor(headers: Record<string, string | undefined>): number {
  const isSpent = headers['x-ratelimit-remaining'] === '0'
  const untilReset = isSpent ? Number(headers['x-ratelimit-reset']) * 1000 - Date.now() : NaN
  return [Number(headers['retry-after']) * 1000, untilReset].find(Number.isFinite) ?? WAITS.rateLimitMs
}
