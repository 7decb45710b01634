// What a number is for, when it is no measurement.
import { vocabulary } from '../vocabulary.ts'

// Labels and moments

export const LABELS = vocabulary(`
  id uuid pid port version schema revision inode line code hash checksum crc status index idx commit sha seed ppid tid`)
/** A label that says how a case ended. */
export const VERDICT_CODES = vocabulary('status code')
/** The state of the machine or of the checkout. */
export const MACHINE_STATE =
  /\b(?:load ?(?:avg|average|1m?|5m?|15m?)|(?:cpu|gpu) (?:temp|freq|mhz)\w*|(?:free|available) (?:mem|ram)\w*|dirty$)\b/
/** These number the records, as pandas' `Unnamed: 0` does. */
export const SERIAL_NAME = /^(?:(?:id|index|idx|i|no|num|number|row|unnamed 0|column 1)(?: |$))*$/
/** What the readers of CSV and text call a first column that has no heading, and what pandas does. */
export const UNHEADED = /^(?:column 1|Unnamed: 0)$/
export const MOMENTS = vocabulary('timestamp ts datetime utc unix mtime ctime started finished offset uptime')
/** The last word of a moment's name: `created_at`. */
export const DATES = vocabulary('at date year created updated')
export const START_OR_END = /^(?:start|end|begin|stop)(?: time)?$/
/** A moment if the number is a date, counted from 1970. */
export const CLOCK_READINGS = vocabulary('t time epoch when')

// Repetitions

/** Which of a case's runs a record is. */
export const REPETITIONS = vocabulary(`
  rep repeat repetition replicate run trial iteration iter attempt round sample seed fold`)
/** In the name of a column that holds one repetition: `run2_ms`. */
export const NUMBERED_RUN = /(?<![a-z])(run|rep|trial|iter|iteration|sample|attempt|round)[-_ #]?\d+/i
/** Counts that a benchmark has and a test has not. */
export const REPEATS = vocabulary('iteration iter repetition repeat rep run loop round trial sample warmup')
/** These may stand beside one of `REPEATS`, which is then still how often a case was run. */
export const EFFORT_QUALIFIERS = vocabulary(`
  n num nb count number of total per inner outer measured measurement timed bench benchmark min max warm up size`)
/** How hard the harness tried, which it often decides as it goes. */
export const EFFORTS = vocabulary('retry restart', REPEATS)

// Parameters

/** Numbers that are set, not measured. */
export const PARAMETERS = vocabulary(`
  n m k b h w d batch batchsize bs thread threadcount nthread worker concurrency parallel parallelism connection
  client user process proc nproc rank node shard partition replica length len seq seqlen dim dimension width
  height depth layer head hidden block tile chunk level scale shape resolution epoch step lr bit tp ctx`)
/** What a run was allowed or asked for. */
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
/** A count of these came out of a run, so `num_errors` is no parameter. */
export const COUNTED_RESULTS = vocabulary(`
  error failed failure passed success successful correct completed skipped hit miss token peak result match found`)

// Numbers worked out from others

export const CHANGES = vocabulary(`
  speedup slowdown ratio delta change improvement gain reduction slower faster vs relative normalized saved saving
  degradation`)
/** Near zero, one of these moves far with the least noise. */
export const DIFFERENCES = vocabulary(`
  delta change diff improvement gain reduction slower faster saved saving degradation drop pct percent %`)
/** Ratios that are results in their own right. */
export const MEASURED_RATIO = /(?:compression|hit|pass|success)\W?_?ratio/i
/** In percent, one of these is a share or a change. */
export const SHARED_OR_CHANGED = vocabulary('diff time latency pp tg')
