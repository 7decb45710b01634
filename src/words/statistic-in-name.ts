// Finds the statistic that a field's name states, such as the mean in `latency_mean`.
import { HIGHER_SCORES } from './lexicon/measures.ts'
import {
  DATA_SPLITS,
  EXTREMES,
  MEANS,
  MEDIANS,
  MINIMA,
  SPREADS,
  STATISTIC_QUALIFIERS,
  TOTALS,
} from './lexicon/statistics.ts'
import { mentions } from './vocabulary.ts'

/**
 * The kinds of statistic, from the best choice for a measure's main value to the worst. `plain` is a name that states
 * no statistic, `best` a minimum, `tail` a percentile from 90 up, and `extreme` a maximum or any other percentile.
 */
export const STATISTICS = ['samples', 'median', 'mean', 'plain', 'best', 'tail', 'total', 'extreme', 'spread'] as const
export type Statistic = (typeof STATISTICS)[number]

const WORDS: [Statistic, Set<string>][] = [
  ['spread', SPREADS],
  ['median', MEDIANS],
  ['mean', MEANS],
  ['best', MINIMA],
  ['extreme', EXTREMES],
  ['total', TOTALS],
]
// p99, p999, 95th, 90%
const PERCENTILE = /^(?:[pq](\d{1,4})|(\d{1,3})(?:th|%))$/
const FRACTIONAL_PERCENTILE = /\b(p9\d|percentiles? \d\d?) \d+\b|\b(9\d) \d+(%|th)/g

/** The statistic that the words name, and the words that remain. */
export function statisticOf(written: string[]): { statistic: Statistic; rest: string[] } {
  const words = withoutFractions(written)
  // A bare number is a percentile in `value_50` and `percentiles.99`, and not in `recall_at_10` or `sort_100`.
  const numbered = words.findIndex((word) => STATISTIC_QUALIFIERS.has(word) || word === 'value')
  const found = words.map((word, index) => {
    // The `cv` of `cv_f1_mean` is cross-validation, and the `dev` of `dev_accuracy` a data set.
    if (index === 0 && DATA_SPLITS.has(word) && (mentions(words, HIGHER_SCORES) || mentions(words, MEANS)))
      return undefined
    const isPercentile = numbered >= 0 && /^\d+$/.test(word) && (word.length > 1 || index > numbered + 1)
    return statisticOfWord(isPercentile ? `p${word}` : word)
  })
  const statistic = found.includes('spread') ? 'spread' : (preferredStatistic(found) ?? 'plain')
  return { statistic, rest: words.filter((word, index) => !found[index] && !STATISTIC_QUALIFIERS.has(word)) }
}

/** Drops the fraction of a percentile, so that `p99.9`, `99.99%` and `percentile.50.000` each name one percentile. */
function withoutFractions(words: string[]): string[] {
  const whole = words.join(' ').replace(FRACTIONAL_PERCENTILE, (_, prefixed, bare, suffix) => prefixed ?? bare + suffix)
  return whole.split(' ').filter(Boolean)
}

/** Of several statistics in one name, the first in `STATISTICS`: `total_time.mean` is a mean and not a total. */
function preferredStatistic(found: (Statistic | undefined)[]): Statistic | undefined {
  return STATISTICS.find((statistic) => found.includes(statistic))
}

function statisticOfWord(word: string): Statistic | undefined {
  const named = WORDS.find(([, known]) => known.has(word))?.[0]
  const match = named ? undefined : PERCENTILE.exec(word)
  if (!match) return named
  return /^9\d/.test(match[1] ?? match[2]!) ? 'tail' : 'extreme'
}
