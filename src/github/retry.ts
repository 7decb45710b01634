import { setTimeout as sleep } from 'node:timers/promises'
import pRetry from 'p-retry'
import { GitHubError } from './failure.ts'
import { type Timeouts, WAITS } from './timeouts.ts'

const RETRIES = 5

/**
 * Repeats `attempt` while it throws a GitHubError that another try may cure. It ends in time even if `attempt` ignores
 * its signal. A rate limit is not retried: the caller must wait it out. `purpose` completes the sentence "Could not …".
 */
export async function withRetry<T>(
  purpose: string,
  { attemptMs, totalMs }: Timeouts,
  attempt: (signal: AbortSignal, isRetry: boolean) => Promise<T>,
): Promise<T> {
  const deadline = performance.now() + totalMs
  const timeLeft = (): number => deadline - performance.now()
  try {
    return await pRetry((tries) => within(Math.min(attemptMs, timeLeft()), (signal) => attempt(signal, tries > 1)), {
      retries: RETRIES,
      minTimeout: WAITS.firstPauseMs,
      maxRetryTime: totalMs,
      shouldRetry: ({ error }) => error instanceof GitHubError && isRetryable(error) && error.waitMs === 0,
    })
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error
    const cure = isRetryable(error) ? ' Re-run the job later.' : ''
    throw new GitHubError(error.kind, `Could not ${purpose}: ${error.message.replace(/\.$/, '')}.${cure}`, error.waitMs)
  }
}

function isRetryable({ kind }: GitHubError): boolean {
  return kind === 'transient' || kind === 'garbled'
}

async function within<T>(limitMs: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const finished = new AbortController()
  const timeout = async (): Promise<never> => {
    await sleep(Math.max(limitMs, 0), undefined, { signal: finished.signal })
    throw new GitHubError('transient', 'GitHub did not answer in time')
  }
  try {
    return await Promise.race([work(finished.signal), timeout()])
  } finally {
    finished.abort()
  }
}
