// How long the action waits for GitHub.

/** A transfer gets one more second for each megabyte. */
const SLOWEST_BYTES_PER_MS = 1000

export interface Timeouts {
  /** The time after which one try is abandoned for the next. */
  attemptMs: number
  /** The time after which the request is given up, pauses included. */
  totalMs: number
}

const DEFAULT_WAITS = {
  request: { attemptMs: 15_000, totalMs: 50_000 },
  /** For the rest of the step once a request has been given up, so that an outage is not waited out again. */
  requestInOutage: { attemptMs: 8000, totalMs: 12_000 },
  /** An abandoned upload would carry on and clash with the next try, so one try gets all the time. */
  upload: { attemptMs: 30_000, totalMs: 30_000 },
  /** Once an upload has been given up, so that later uploads do not hold up the verdict as long again. */
  uploadInOutage: { attemptMs: 5000, totalMs: 5000 },
  /** The pause before the second try. Each later pause is twice the one before. */
  firstPauseMs: 250,
  /** The wait that GitHub asks for when a rate limit's answer names no time. */
  rateLimitMs: 60_000,
}

/** The waits in force. The tests of outages shorten some, with JSON in `DELTAGATE_TEST_WAITS`. */
export const WAITS = {
  ...DEFAULT_WAITS,
  ...(JSON.parse(process.env.DELTAGATE_TEST_WAITS ?? '{}') as Partial<typeof DEFAULT_WAITS>),
}

/** The timeouts, extended for a request that transfers this many bytes. */
export function allowingFor(bytes: number, { attemptMs, totalMs }: Timeouts): Timeouts {
  const extraMs = bytes / SLOWEST_BYTES_PER_MS
  return { attemptMs: attemptMs + extraMs, totalMs: totalMs + extraMs }
}
