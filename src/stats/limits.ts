/** The values that noise alone could give a metric, in the metric's own unit. */
export interface Limits {
  /** The value to expect of the first measurement, on its machine, had nothing changed. */
  expected: number
  /** Worse than this in every measurement is a regression. Of several measurements' limits, the one that decides. */
  limit: number
  /** Worse than this deserves a second measurement. It equals `limit` once there are two. */
  doubt: number
  /** Better than this in every measurement is an improvement. */
  gain: number
  /**
   * What `limit` would be if the baseline run's level were real and not luck. It is the nearer of the two after a
   * speed-up that only that run shows. Known from history alone.
   */
  relapse?: number
}

/** How much slower all the timings were together than expected, and the limits of that: 1.25 is 25% slower. */
export interface SuiteLimits {
  slowdown: number
  /** Slower than this deserves a second measurement. */
  doubt: number
  /** Slower than this is a regression. */
  limit: number
}
