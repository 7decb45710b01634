// A log that grows with every run holds its earlier runs too. Only the latest is a result of this commit.
import { momentOf } from '../../model/time.ts'
import { quantityOf } from './cells.ts'

/** Records that are this many milliseconds apart, with none between them, are from different runs. */
export const BETWEEN_RUNS = 12 * 3_600_000
// 2025-01-31, 2025/01/31 12:00:00 or 20250131T120000
const NUMERIC_DATE = /^(20\d\d)[-/]?([01]\d)[-/]?([0-3]\d)(?:[T_ -]?(\d\d)[-:]?(\d\d).*)?$/
// Tue Aug 16 2016 14:26:05      16 Aug 2016
export const WRITTEN_DATE = /^(?:\w{3},? )?(?:[A-Z][a-z]{2} \d\d?,?|\d\d? [A-Z][a-z]{2}) 20\d\d(?: \d\d:\d\d)?/
/** 2008 to 2039. */
export const EPOCH_SECONDS = { from: 1.2e9, to: 2.2e9 }

/** The milliseconds since 1970 that a date stands for, or a count of seconds or their fractions. Otherwise NaN. */
export function momentIn(cell: unknown): number {
  const [, year, month, day, hour = '00', minute = '00'] = NUMERIC_DATE.exec(String(cell)) ?? []
  if (year) return momentOf(`${year}-${month}-${day}T${hour}:${minute}Z`)
  const [written] = WRITTEN_DATE.exec(String(cell)) ?? []
  if (written) return momentOf(`${written} UTC`)
  const value = quantityOf(cell)?.value ?? NaN
  const scale = [1, 1e3, 1e6, 1e9].find((each) => value / each > EPOCH_SECONDS.from && value / each < EPOCH_SECONDS.to)
  return scale ? (value / scale) * 1000 : NaN
}

/** The indexes of the records that are from before their case's latest run. One that has no moment is not. */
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
