// Units, as the names of fields spell them. Their sizes are in model/units.ts.
import { vocabulary } from '../vocabulary.ts'

export const TIME_UNITS = vocabulary(`
  ns nsec nanos nanoseconds us µs μs usec usecs micros microseconds ms msec msecs millis milliseconds s sec secs
  second seconds minutes hours`)
export const SIZE_UNITS = vocabulary('bytes kb kib kbytes mb mib mbytes gb gib kilobytes megabytes gigabytes')
export const RATE_UNITS = vocabulary(`
  hz rps qps fps tps sps ips bps kbps mbps gbps tbps mibps gibps mflops gflops tflops`)
export const PERCENT = vocabulary('% pct percent percentage')
/** The periods of time that a rate can be per. */
export const PERIODS = vocabulary('s sec second ms us ns min minute hour')
/** Things that form a rate with a following `s` or `sec`, even without a "per": `tok_s`, `ops_sec`, `gb_s`. */
export const COUNTED_THINGS = vocabulary(`
  tok toks token tokens op ops mops kops gops req reqs requests it iters items rows samples img images frames msg
  msgs messages events queries tx bytes kb kib mb mib gb gib gflop tflop tb gbit mbit txn txns trans transactions
  reads writes inserts records docs elems elements`)
/** Words that may stand between "per" and the period: `requests_per_cpu_second`. */
export const TIMED_BY = vocabulary('cpu gpu core wall')
/** Words that make `token_s` a time and not tokens per second: `first_token_s`. */
export const SIGNS_OF_A_TIME = vocabulary('per first time latency duration elapsed')
/** Words that may follow a leading `ms` or `us` that is a unit: `ms_per_op`, unlike `ms_ssim` and `us_east`. */
export const AFTER_A_UNIT = vocabulary('per op mean avg average median min max std stddev sd total best elapsed time')
/** Names of rates, even where the unit leaves out the "per second": `throughput_mb`. */
export const FLOWS = vocabulary('throughput tput thrpt bandwidth bw goodput')
/** Words beside which `gbps` means gigabytes and not gigabits: `hbm_gbps`. */
export const MEMORY_BUSES = vocabulary('mem memory hbm dram')
/** Words for a multiple, each with its unit prefix: `million_ops` is `mops`. */
export const MULTIPLE_WORDS = new Map(Object.entries({ thousand: 'k', m: 'm', million: 'm' }))
/** Suffixes that multiply a number, as in `1.2k`. */
export const MULTIPLE_SUFFIXES = new Map(Object.entries({ k: 1e3, K: 1e3, M: 1e6, G: 1e9 }))
