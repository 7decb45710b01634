// How a number sums up several measurements.
import { vocabulary } from '../vocabulary.ts'

export const MEDIANS = vocabulary('median med p50 50th 50% q50')
export const MEANS = vocabulary('mean avg average')
export const MINIMA = vocabulary('min minimum best fastest')
export const EXTREMES = vocabulary('max maximum worst slowest q1 q3 lower upper low high lb ub')
/** Statistics only beside a mean or a median: `worst_case_ms` and `q3_ms` may be results of their own. */
export const LOOSE_EXTREMES = vocabulary('best worst q1 q3 lower upper low high')
export const TOTALS = vocabulary('total sum summed cumulative')
export const SPREADS = vocabulary(`
  std stddev stdev sd dev deviation sigma mad iqr var variance stderr sem cv rsd rme moe margin ci ci95 ci99
  jitter spread range df dof aad critical skew skewness kurtosis outliers`)
/** Spreads that can be nothing else. A `range`, a `margin` or a `dev` set may be a result. */
export const SURE_SPREADS = vocabulary(
  'std stddev stdev sd deviation sigma mad iqr variance stderr sem cv rsd rme moe ci ci95 ci99',
)
/** Spreads that also name the data on which a model was scored. */
export const DATA_SPLITS = vocabulary('cv dev')
/** Spreads in the measure's own unit. A `margin` or `rme` is often a percentage that does not say so. */
export const DEVIATION = /std|sd|sigma|mad|sem|moe/i
/** Part of a statistic's name, though none by themselves. */
export const STATISTIC_QUALIFIERS = vocabulary('percentile percentiles quantile quantiles standard')
/** Names of a list of measurements. */
export const SAMPLES = vocabulary('sample value run raw result measurement data')
/** These do not part `time_mean` from `sample_max`: both are statistics of one measure. */
export const FILLERS = vocabulary('time timing sample value raw stat statistic metric data measurement result y')
/** Names of a number that say nothing of what it measures. */
export const BARE_VALUES = vocabulary('val amount score perf number result benchmark')
