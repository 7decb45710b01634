// Finds the earlier runs in a log that grows with every run. Only the latest run is a result of this commit.
import { momentOf } from '../../model/time.ts'
import { quantityOf } from './cells.ts'

/** Records that are this many milliseconds apart, with none between them, are from different runs. */
export const BETWEEN_RUNS = 12 * 3_600_000
// 2025-01-31, 2025/01/31 12:00:00 or 20250131T120000
const NUMERIC_DATE = /^(20\d\d)[-/]?([01]\d)[-/]?([0-3]\d)(?:[T_ -]?(\d\d)[-:]?(\d\d).*)?$/
// Tue Aug 16 2016 14:26:05      16 Aug 2016
export const WRITTEN_DATE = /^(?:\w{3},? )?(?:[A-Z][a-z]{2} \d\d?,?|\d\d? [A-Z][a-z]{2}) 20\d\d(?: \d\d:\d\d)?/
/** The range of numbers that are taken for Unix times, in seconds: 2008 to 2039. */
export const EPOCH_SECONDS = { from: 1.2e9, to: 2.2e9 }

/** Reads a date, or a Unix time in seconds down to nanoseconds, as milliseconds since 1970. NaN for anything else. */
export function momentIn(cell: unknown): number {
  const [, year, month, day, hour = '00', minute = '00'] = NUMERIC_DATE.exec(String(cell)) ?? []
  if (year) return momentOf(`${year}-${month}-${day}T${hour}:${minute}Z`)
  const [written] = WRITTEN_DATE.exec(String(cell)) ?? []
  if (written) return momentOf(`${written} UTC`)
  const value = quantityOf(cell)?.value ?? NaN
  const scale = [1, 1e3, 1e6, 1e9].find((each) => value / each > EPOCH_SECONDS.from && value / each < EPOCH_SECONDS.to)
  return scale ? (value / scale) * 1000 : NaN
}

/**
 * The indexes of the records that are older than their case's latest run. `cases` and `moments` have an entry for each
 * record. A record with no date is never older.
 */
export function findEarlier(cases: ArrayLike<unknown>, moments: number[]): Set<number> {
  const starts = new Map<unknown, number>()
  const earlier = new Set<number>()
  const dated = [...moments.keys()].filter((index) => !Number.isNaN(moments[index]))
  for (const index of dated.sort((a, b) => moments[b]! - moments[a]!)) {
    const moment = moments[index]!
    if ((starts.get(cases[index]) ?? moment) - moment >= BETWEEN_RUNS) earlier.add(index)
    else starts.set(cases[index], moment)
  }
  return earlier
}
