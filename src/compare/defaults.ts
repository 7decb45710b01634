// The comparison's defaults. docs/verdicts.md explains each; thresholds are fractions.

/** For exact counts, and wherever noise is learned from history. */
export const FINE_THRESHOLD = 0.02
/** For several samples a side from one machine. */
export const SAME_MACHINE_THRESHOLD = 0.1
/** For scores without history. */
export const SCORE_THRESHOLD = 0.05
/** With no measure of noise, only this factor is beyond doubt. */
export const SURE_FACTOR = 2
/** Without history, a worsening this large is shown even when it cannot fail. */
export const NOTEWORTHY = 0.05

export const FEWEST_SAMPLES = 3
export const FEWEST_RUNS = 3

/** A numerical error that grows this many times is suspect, unless it is still a negligible share of its tolerance. */
export const FAR_LARGER_ERROR = 10
export const NEGLIGIBLE_SHARE_OF_TOLERANCE = 1e-3

/** Absorbs floating-point error, so that exactly 10% worse meets a 10% threshold. */
export const ROUNDING = 1e-9
