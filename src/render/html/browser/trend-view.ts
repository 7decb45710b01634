// The trend page's data, unpacked and indexed once for all parts of the page.
import type { Change, TrendMetric } from '../../../history/trend/result.ts'
import { changesByMetric, type Charted, lastRunOf, removedAmong } from '../../../history/trend/since.ts'
import { RunWords } from '../../views/runs.ts'
import type { TrendData } from '../page-data.ts'

export interface TrendView extends Charted {
  words: RunWords
  /** A metric's own changes, and those of its suite while it ran. */
  changesOf: (metric: TrendMetric) => { own: Change[]; ofSuite: Change[] }
  removed: Set<TrendMetric>
  /** Each run's name in the address. It is the run's commit, so that a link still works when older runs are dropped. */
  keys: string[]
}

/** The view lists the metrics that changed most recently first, then those that never gate, then removed ones. */
export function trendViewOf({ rows, repositoryUrl, ...history }: TrendData): TrendView {
  const metrics = rows.map(({ exponent, values, ...metric }): TrendMetric => ({
    ...metric,
    values: values.map((value) => value && (exponent < 0 ? value / 10 ** -exponent : value * 10 ** exponent)),
  }))
  const [allChangesOf, removed] = [changesByMetric(history.changes), removedAmong(metrics)]
  const changesOf: TrendView['changesOf'] = (metric) => {
    const { own, ofSuite } = allChangesOf(metric)
    return { own, ofSuite: ofSuite.filter(({ run }) => run > metric.firstRun && run <= lastRunOf(metric)) }
  }
  const rank = (metric: TrendMetric): number =>
    removed.has(metric) ? -3 : metric.informational ? -2 : (changesOf(metric).own.at(-1)?.run ?? -1)
  const ranks = new Map(metrics.map((metric) => [metric, rank(metric)]))
  metrics.sort((a, b) => ranks.get(b)! - ranks.get(a)!)
  const words = new RunWords(history.runs, repositoryUrl)
  return { ...history, metrics, words, changesOf, removed, keys: keysOf(words.names) }
}

/** The names made unique: the second run of one commit is `9f8e7d6.2`. */
function keysOf(names: string[]): string[] {
  const seen = new Map<string, number>()
  return names.map((name) => {
    const number = seen.set(name, (seen.get(name) ?? 0) + 1).get(name)!
    return number > 1 ? `${name}.${number}` : name
  })
}
