const BARS = '▁▂▃▄▅▆▇█'
const LEAST_VALUES = 3
/** The full height stands for at least this share of the largest value, so that a steady series looks steady. */
const LEAST_RANGE = 0.1

/** The last `length` values that exist, as bars. Too few to show a trend give nothing. */
export function sparkline(series: (number | null)[], length: number): string {
  const values = series.filter((value) => value !== null).slice(-length)
  if (values.length < LEAST_VALUES) return ''
  const low = Math.min(...values)
  const high = Math.max(...values)
  const range = Math.max(high - low, LEAST_RANGE * Math.max(high, -low)) || 1
  return values.map((value) => BARS[Math.round(((value - low) / range) * (BARS.length - 1))]).join('')
}
