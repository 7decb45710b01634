// Words for the statistics that sum up several measurements.
import { vocabulary } from '../vocabulary.ts'

export const MEDIANS = vocabulary('median med p50 50th 50% q50')
export const MEANS = vocabulary('mean avg average')
export const MINIMA = vocabulary('min minimum best fastest')
export const EXTREMES = vocabulary('max maximum worst slowest q1 q3 lower upper low high lb ub')
/** Words that name a statistic only beside a mean or a median. Alone, `worst_case_ms` and `q3_ms` may be results. */
export const LOOSE_EXTREMES = vocabulary('best worst q1 q3 lower upper low high')
export const TOTALS = vocabulary('total sum summed cumulative')
export const SPREADS = vocabulary(`
  std stddev stdev sd dev deviation sigma mad iqr var variance stderr sem cv rsd rme moe margin ci ci95 ci99
  jitter spread range df dof aad critical skew skewness kurtosis outliers`)
/** Words that always name a spread. The other `SPREADS`, such as `range`, `margin` and `dev`, may name a result. */
export const SURE_SPREADS = vocabulary(
  'std stddev stdev sd deviation sigma mad iqr variance stderr sem cv rsd rme moe ci ci95 ci99',
)
/** Words for a spread that also name the data on which a model was scored: cross-validation, and the dev set. */
export const DATA_SPLITS = vocabulary('cv dev')
/** Spreads in the measure's own unit. A `margin` or `rme` is often a percentage that does not say so. */
export const DEVIATION = /std|sd|sigma|mad|sem|moe/i
/** Words that can be part of a statistic's name, but name no statistic by themselves. */
export const STATISTIC_QUALIFIERS = vocabulary('percentile percentiles quantile quantiles standard')
/** Names of a list of measurements. */
export const SAMPLES = vocabulary('sample value run raw result measurement data')
/** Words that are ignored when statistics are grouped by measure, so that `time_mean` and `sample_max` go together. */
export const FILLERS = vocabulary('time timing sample value raw stat statistic metric data measurement result y')
/** Names of a number that say nothing of what it measures. */
export const BARE_VALUES = vocabulary('val amount score perf number result benchmark')
