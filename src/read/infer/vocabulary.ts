// Words that several parts of inference know. Plurals need no entry.
import { vocabulary } from '../../words/metric-names.ts'

/** Keys that hold the records, or a record's numbers, and say nothing about which. */
export const CONTAINERS =
  vocabulary(`result data row record item entry case test sub subtest benchmark bench benches run
  measurement metric stat statistic value detail report output perf performance evaluation eval per by all list raw`)
/** Keys of the settings that a run was given. */
export const SETTINGS = vocabulary(`config configuration cfg conf setting param parameter arg argument option opt input
  hyperparameter hparam kwarg protocol methodology threshold budget limit target expected tolerance`)
/** Keys of facts about a run that are not its results. */
export const METADATA = vocabulary(`meta metadata env environment system sys machine host hardware platform info context
  git commit version provenance identity dependency schema toolchain`)
export const SUMMARIES = vocabulary('summary total overall aggregate aggregated geomean')
export const ERRORS = vocabulary('error err exception failure traceback')

export const TOLERANCES = vocabulary('tolerance tol atol rtol')

/** The thing that is measured. */
export const SUBJECTS =
  vocabulary(`benchmark bench test testcase case task scenario workload kernel operation op function
  func fn problem example experiment instance endpoint route check`)
export const NAMES = vocabulary('name fullname id key slug')
/** Numbers that are set, not measured. */
export const PARAMETERS =
  vocabulary(`n m k b h w d batch batchsize bs thread threadcount nthread worker concurrency parallel
  parallelism connection client user process proc nproc rank node shard partition replica length len seq seqlen dim
  dimension width height depth layer head hidden block tile chunk level scale shape resolution epoch step lr bit tp ctx`)

export const BASELINE_SIDES = vocabulary('baseline base old before previous prev control main master')
export const CURRENT_SIDES = vocabulary('candidate cand head new after current treatment pr patched')
