/** The values that noise alone could give a metric, in the metric's own unit. */
export interface Limits {
  /** The value that the first measurement would have had on its machine if nothing had changed. */
  expected: number
  /**
   * A metric that is worse than this in every measurement has regressed. Each measurement has a limit of its own, and
   * this is the limit that decides.
   */
  limit: number
  /** A value worse than this deserves a second measurement. Once there are two measurements, it equals `limit`. */
  doubt: number
  /** A metric that is better than this in every measurement has improved. */
  gain: number
  /**
   * What `limit` would be if the baseline run's value were a real level and not luck. After a speed-up that only the
   * baseline run shows, this is stricter than `limit`. Only the noise model gives it.
   */
  relapse?: number
}

/** The slowdown of all the timings together, and its limits. Each is a factor: 1.25 is 25% slower than expected. */
export interface SuiteLimits {
  slowdown: number
  /** A slowdown above this deserves a second measurement. */
  doubt: number
  /** A slowdown above this is a regression. */
  limit: number
}
