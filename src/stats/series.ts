// Statistics of one series in which NaN is a gap. These run for every metric, so they are plain loops.

/** The least noise of any value, as a share of that value. It keeps ties from causing a division by zero. */
export const LEAST_NOISE = 0.002
/** Up to this many values, an insertion sort is several times faster than the built-in sort. */
const MOST_FOR_INSERTION_SORT = 32

/** The number of values, without the gaps. */
export function countValues(series: readonly number[]): number {
  let count = 0
  for (let run = 0; run < series.length; run++) if (!Number.isNaN(series[run])) count++
  return count
}

export function meanOf(series: readonly number[]): number {
  let sum = 0
  let count = 0
  for (let run = 0; run < series.length; run++) {
    if (Number.isNaN(series[run])) continue
    sum += series[run]!
    count++
  }
  return sum / count
}

/** Jitter is the mean absolute successive difference: a measure of noise that a lasting step hardly inflates. */
export function jitterOf(series: readonly number[]): number {
  let sum = 0
  let count = 0
  let previous = NaN
  for (let run = 0; run < series.length; run++) {
    const value = series[run]!
    if (Number.isNaN(value)) continue
    if (count++ > 0) sum += Math.abs(value - previous)
    previous = value
  }
  return sum / (count - 1)
}

/** The quantile by linear interpolation (Hyndman and Fan's type 7), so that mirrored values give mirrored quantiles. */
export function quantileOfSorted(sorted: ArrayLike<number>, share: number): number {
  const place = share * (sorted.length - 1)
  const below = sorted[Math.floor(place)]!
  return place % 1 === 0 ? below : below + (place % 1) * (sorted[Math.ceil(place)]! - below)
}

/** The values in ascending order, without the gaps. */
export function sortedValuesOf(series: readonly number[]): number[] {
  if (series.length > MOST_FOR_INSERTION_SORT)
    return Array.from(new Float64Array(series).sort().subarray(0, countValues(series)))
  const sorted = series.slice()
  let count = 0
  for (let run = 0; run < series.length; run++) {
    const value = series[run]!
    if (Number.isNaN(value)) continue
    let place = count++
    for (; place > 0 && sorted[place - 1]! > value; place--) sorted[place] = sorted[place - 1]!
    sorted[place] = value
  }
  if (count < sorted.length) sorted.length = count
  return sorted
}

/** The quantile at `share`, from 0 to 1. It is 0 when there are no values. */
export function quantileOf(series: readonly number[], share: number): number {
  const sorted = sortedValuesOf(series)
  return sorted.length > 0 ? quantileOfSorted(sorted, share) : 0
}

/** The middle value, or halfway between the two middle values. It is 0 when there are no values. */
export function medianOf(series: readonly number[]): number {
  return quantileOf(series, 0.5)
}

export function minus(series: readonly number[], other: readonly number[]): number[] {
  const differences = series.slice()
  for (let run = 0; run < series.length; run++) differences[run]! -= other[run]!
  return differences
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value))
}

/** The values without the gaps. */
export function withoutGaps(series: readonly number[]): number[] {
  return series.filter((value) => !Number.isNaN(value))
}

/** The index of the last value; -1 if there is none. */
export function latestOf(series: readonly number[]): number {
  return series.findLastIndex((value) => !Number.isNaN(value))
}
