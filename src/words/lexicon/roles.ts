// Words that say what a number is for, when the number is not a measurement.
import { vocabulary } from '../vocabulary.ts'

// Labels and moments

export const LABELS = vocabulary(`
  id uuid pid port version schema revision inode line code hash checksum crc status index idx commit sha seed ppid tid`)
/** Labels that say how a case ended. */
export const VERDICT_CODES = vocabulary('status code')
/** The state of the machine or of the checkout. */
export const MACHINE_STATE =
  /\b(?:load ?(?:avg|average|1m?|5m?|15m?)|(?:cpu|gpu) (?:temp|freq|mhz)\w*|(?:free|available) (?:mem|ram)\w*|dirty$)\b/
/** Matches the name of a column that only numbers the records, as pandas' `Unnamed: 0` does. */
export const SERIAL_NAME = /^(?:(?:id|index|idx|i|no|num|number|row|unnamed 0|column 1)(?: |$))*$/
/** Matches the names that our CSV and text readers, and pandas, give a first column that has no heading. */
export const UNHEADED = /^(?:column 1|Unnamed: 0)$/
export const MOMENTS = vocabulary('timestamp ts datetime utc unix mtime ctime started finished offset uptime')
/** The last word of a moment's name: `created_at`. */
export const DATES = vocabulary('at date year created updated')
export const START_OR_END = /^(?:start|end|begin|stop)(?: time)?$/
/** Names of a number that is a timestamp if its value is a plausible Unix time. */
export const CLOCK_READINGS = vocabulary('t time epoch when')

// Repetitions

/** Names of a field that says which repetition of a case a record is. */
export const REPETITIONS = vocabulary(`
  rep repeat repetition replicate run trial iteration iter attempt round sample seed fold`)
/** Matches the name of a column that holds one repetition: `run2_ms`. */
export const NUMBERED_RUN = /(?<![a-z])(run|rep|trial|iter|iteration|sample|attempt|round)[-_ #]?\d+/i
/** Words for how often a case was run. A benchmark has such counts, and a test does not. */
export const REPEATS = vocabulary('iteration iter repetition repeat rep run loop round trial sample warmup')
/** Words that may accompany one of `REPEATS` without changing its meaning: `num_iterations`. */
export const EFFORT_QUALIFIERS = vocabulary(`
  n num nb count number of total per inner outer measured measurement timed bench benchmark min max warm up size`)
/** Words for how many runs the harness made, which it often decides as it goes. */
export const EFFORTS = vocabulary('retry restart', REPEATS)

// Parameters

/** Numbers that are set, not measured. */
export const PARAMETERS = vocabulary(`
  n m k b h w d batch batchsize bs thread threadcount nthread worker concurrency parallel parallelism connection
  client user process proc nproc rank node shard partition replica length len seq seqlen dim dimension width
  height depth layer head hidden block tile chunk level scale shape resolution epoch step lr bit tp ctx`)
/** Words for a limit or a target that a run was given. */
export const BOUNDS = vocabulary(`
  timeout limit budget threshold target interval expected allowed available free capacity ttl period weight quota
  slo sla temperature seed requested`)
/** Things whose size is given to a case. */
export const INPUT_SIZES = vocabulary(`
  batch block chunk input buffer window vocab hidden sample problem array matrix grid tile pool img cluster world`)
/** Things whose size may be given to a case or produced by it. */
export const EITHER_SIZES = vocabulary('size filesize file page payload message msg data dataset key value image')

// Counts

export const COUNT_WORDS = vocabulary('n num nb count')
export const COUNTERS = vocabulary(
  `total token call request req op operation item row record event hit miss misses query message sample passed failed skipped
  succeeded successful completed ok warning violation numel element task test case`,
  COUNT_WORDS,
)
/** Things whose count is a result of the run, so that `num_errors` is not taken for a parameter. */
export const COUNTED_RESULTS = vocabulary(`
  error failed failure passed success successful correct completed skipped hit miss token peak result match found`)

// Numbers worked out from others

export const CHANGES = vocabulary(`
  speedup slowdown ratio delta change improvement gain reduction slower faster vs relative normalized saved saving
  degradation`)
/** Words for a difference between two numbers. Near zero, the least noise changes a difference by a large percentage. */
export const DIFFERENCES = vocabulary(`
  delta change diff improvement gain reduction slower faster saved saving degradation drop pct percent %`)
/** Ratios that are results in their own right. */
export const MEASURED_RATIO = /(?:compression|hit|pass|success)\W?_?ratio/i
/** Quantities that, when given in percent, are a share or a change and not a measurement: `time_pct`. */
export const SHARED_OR_CHANGED = vocabulary('diff time latency pp tg')
