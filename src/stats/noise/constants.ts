// Every constant of the noise model. Sizes are on the common scale, where 0.01 is about 1%.
//
// The tuned ones were varied one at a time on fourteen public benchmark histories, for the best recall averaged over
// false-alarm rates from 1% to 5%, and left at a round value on a plateau. The bars were then fitted to the rates that
// they gave. docs/noise.md has the method, and the figures with each history left out of the choice.

// Bounds, set by what the arithmetic needs and what it costs.

/** A metric with fewer base-branch values than this is not learned. */
export const FEWEST_VALUES = 3
/** Older runs are left out, since every pair of runs is compared. */
export const MOST_RUNS = 100
/** The timings that tell what machine a run had: enough to outvote one that regressed, and no more than helps. */
export const FEWEST_IN_PANEL = 3
export const MOST_IN_PANEL = 64
/** Nothing is taken to be measured more finely than this, so that equal values divide nothing by zero. */
export const LEAST_NOISE = 0.002

// Likeness between runs. Tuned.

/** A run twice as far away counts 2 to this power times less. */
export const LIKENESS_POWER = 6
/** The share of the suite's typical jitter that is added to each timing's own. */
export const POOLED_JITTER = 0.3
/** Timings within this many jitters of each other moved together. */
export const CLUSTER_WIDTH = 0.5
/** A series is judged another way (alone, or against its reference) if that leaves less than this of its jitter. */
export const STEADIER = 0.5
/** In fewer runs than this, a timing can seem to ignore the machine by luck. */
export const FEWEST_TO_STAND_APART = 12

// A metric's scale of noise. Tuned, except the calm share: the histories hold only timings, so simulations set it.

/** How much a residual on the other side counts: a lucky run says little about unlucky ones. */
export const OTHER_SIDE = 0.2
/** The largest residual counts as at most this many times the others. */
export const LONE_SPIKE = 6
/** A residual is a lone outlier if it is this large and holds this share of the squares of this many or more. */
export const LEAST_OUTLIER = 0.3
export const OUTLIER_SHARE = 0.7
export const FEWEST_FOR_OUTLIER = 8
/** The least scale of a timing, and an allowance for a short history that is divided by its length. */
export const TIMING_FLOOR = 0.005
export const TIMING_ALLOWANCE = 0.05
/** The share of those two that memory, counts and scores get. */
export const CALM_SHARE = 0.25
/** The multiple of the suite's typical scale that is added, divided by the history's length. */
export const POOLED_SCALE = 2
/** The same floor and allowance for the speed of the whole suite. */
export const SUITE_FLOOR = 0.022
export const SUITE_ALLOWANCE = 0.12
/** A series with more than this share of repeated values is coarse, and this share of its tick counts as noise. */
export const TIED_SHARE = 0.3
export const TICK_NOISE = 0.4

// Lasting changes. Tuned.

/** The log-likelihood ratio, doubled, that each change of level must earn: in 30 runs, a t statistic of 7. */
export const STEP_PENALTY = 30
/** The share of a step that counts as noise, divided by its age in runs; and of a step that was later undone. */
export const STEP_DOUBT = 0.2
export const SPELL_DOUBT = 0.12
/** A larger step is no more likely to be noise. */
export const LARGEST_DOUBTED_STEP = 0.5

// Unfamiliar machines. Tuned.

/** One timing's surprise, in scales: the most that a fast and a slow one can add, and the mean on a familiar machine. */
export const FAST_SURPRISE = 4
export const SLOW_SURPRISE = 0.5
export const USUAL_SURPRISE = 0.4
/** Timings of usual surprise that are added to the panel's, to steady a small one. */
export const SURPRISE_PRIOR = 4
/** Noise widens by this power of the mean surprise over the usual one. */
export const SURPRISE_POWER = 0.7

// Bars. Fitted.

/** The false-alarm rate at which the bars are stated. */
export const FITTED_RATE = 0.02
/** A metric's bar, in multiples of the history's tail, and how it grows as the rate falls. */
export const BAR = 1.5
export const BAR_POWER = 0.45
/** The tail: this quantile of the base-branch runs' worst scores, with an allowance for spikes not yet seen. */
export const TAIL_QUANTILE = 0.8
export const UNSEEN_TAIL = 4
/** How the bar grows with the number of gating metrics. Past the largest suite fitted, only the tail raises it. */
export const COUNT_POWER = 0.15
export const LARGEST_COUNT = 250
/** The margin over the history's worst score that is always enough, and the least that this score is taken to be. */
export const RECORD_MARGIN = 1.55
export const LEAST_RECORD = 3
/** The whole suite's bar, how it grows as the rate falls, and a share added that is divided by the history's length. */
export const SUITE_BAR = 2.8
export const SUITE_BAR_POWER = 0.33
export const SUITE_BAR_ALLOWANCE = 2
/** Each of two measurements is held to this power of the rate, and to half of that with this many runs of history. */
export const SECOND_RUN_POWER = 0.37
export const SECOND_RUN_ALLOWANCE = 7
/** The least share of its margin by which a change must also pass what the base branch has already shown. */
export const PRECEDENT_SHARE = 0.4
/** A margin grows only slowly once it is this far past the metric's worst residual: about a factor of two. */
export const KNEE = 0.7
