// Picks a headline from each family, the statistics of one quantity: of a mean, median and maximum, the median.
import { groupBy } from '../../model/collections.ts'
import type { MetricMapping } from '../../model/mapping.ts'
import { type Direction, parseUnit } from '../../model/units.ts'
import { NOT_LATENCIES } from '../../words/lexicon/measures.ts'
import { DEVIATION, FILLERS, LOOSE_EXTREMES, SURE_SPREADS } from '../../words/lexicon/statistics.ts'
import { directionOf, isScore, isTimeName } from '../../words/metric-names.ts'
import { type Statistic, statisticOf, STATISTICS } from '../../words/statistic-in-name.ts'
import { hasDirection, isUnitWord, unitInName } from '../../words/unit-in-name.ts'
import { has, only, singular } from '../../words/vocabulary.ts'
import { isBlank } from '../mapping/cells.ts'
import { type Column, pairsOf } from './columns.ts'
import { unitInfoOf } from './roles.ts'

/** The spec of a measure that is only shown, because a harmless run may change it at will. */
export const SHOWN = { gate: false }
/** The spec of a result that is too noisy to gate or repeats another. It withholds the tick if it gets twice as bad. */
export const WATCHED = { gate: false, watch: true }

/** What sort of thing is measured. A `size` is any cost other than a time. */
export type Category = 'time' | 'rate' | 'size' | 'score' | 'unknown'

export interface Measure {
  column: Column
  statistic: Statistic
  /** The words that say what is measured, without statistics and units. */
  subject: string[]
  unit?: string
  better?: Direction
  category: Category
  /** What the mapping must say beyond the field. */
  spec: MetricMapping
}

/** A mean and a median of the same samples are seldom this many times apart. */
const SKEW = 2

/** The column as a measure. If its name says nothing, `context`, such as the key of the records' map, is used. */
export function measureOf(column: Column, context?: string): Measure {
  const info = unitInfoOf(column)
  const { statistic, rest } = statisticOf(isMarginOfError(column, info.unit) ? ['margin'] : column.words)
  const subject = rest.filter((word) => !isUnitWord(word)).map(singular)
  const unit = info.unit ?? (context === undefined ? undefined : unitInName(context))
  const better = info.better ?? (context === undefined ? undefined : directionOf(context, unit))
  const name = info.better || context === undefined ? column.name : context
  return {
    column,
    statistic: column.kind === 'numbers' && statistic === 'plain' ? 'samples' : statistic,
    subject: subject.filter((word) => !FILLERS.has(word) && !(word === 'run' && column.kind === 'numbers')),
    unit,
    better,
    category: categoryOf(name, unit, better),
    spec: {},
  }
}

/** Whether the column is the uncertainty of the number beside it: `Score Error`, or an `Error` in a unit of time. */
function isMarginOfError({ words }: Column, unit: string | undefined): boolean {
  const name = words.filter((word) => !isUnitWord(word)).join(' ')
  return /^score error\b/.test(name) || (name === 'error' && parseUnit(unit ?? '').base === 's')
}

/**
 * `headlines` has each family's main measure, with its spread, and the high percentiles and total shown beside it.
 * `statistics` has the members that only describe a headline. A member that is in neither list is not placed.
 */
export function headlinesOf(measures: Measure[]): { headlines: Measure[]; statistics: Measure[] } {
  const statistics: Measure[] = []
  const headlines = familiesOf(measures).flatMap((family) => {
    const [headline, ...others] = family.toSorted((a, b) => rankOf(a) - rankOf(b)) as [Measure, ...Measure[]]
    if (headline.statistic === 'spread') {
      statistics.push(...family.filter(({ column }) => has(column.words, SURE_SPREADS)))
      return []
    }
    const shown = others.filter(({ statistic }) => statistic === 'tail' || statistic === 'total')
    const stated = family.find(({ unit }) => unit) ?? family.find(({ better }) => better) ?? headline
    const separate = others.filter((other) => isCentral(other) && standsAlone(other, headline))
    const members = others.filter((other) => !shown.includes(other) && !separate.includes(other))
    statistics.push(...members.filter((member) => describes(member, headline)))
    for (const measure of [headline, ...shown]) {
      if (!measure.better) Object.assign(measure, { better: stated.better, category: stated.category })
      measure.unit ??= stated.unit
    }
    const spread = others.find(({ statistic, column }) => statistic === 'spread' && DEVIATION.test(column.leaf.join()))
    if (spread && headline.statistic !== 'samples') headline.spec.spread = spread.column.field
    for (const { statistic, spec } of shown) Object.assign(spec, statistic === 'tail' ? WATCHED : SHOWN)
    return [headline, ...separate, ...shown]
  })
  return { headlines, statistics }
}

/**
 * Whether a member is a metric of its own beside the headline. `gflops` and `gbps` are two metrics, and so are
 * `precision` and `avg_precision`. So is a `mean` that some records give where others give a median.
 */
function standsAlone({ column, statistic, better, unit, category }: Measure, headline: Measure): boolean {
  if (better && statistic === 'plain' && (headline.statistic === 'plain' || category === 'score')) return true
  if (unit && headline.unit && parseUnit(unit).base !== parseUnit(headline.unit).base)
    return statistic === headline.statistic
  return column.cells.some((cell, index) => isBlank(headline.column.cells[index]) && !isBlank(cell))
}

/** Whether the member can be a statistic of the same samples as the headline. */
function describes({ column, statistic, unit }: Measure, headline: Measure): boolean {
  const isBesideCentre = /samples|median|mean/.test(headline.statistic)
  if (/best|extreme/.test(statistic)) return isBesideCentre || !has(column.words, LOOSE_EXTREMES)
  if (statistic === 'spread') return isBesideCentre || has(column.words, SURE_SPREADS) || isMarginOfError(column, unit)
  const scale = unit && headline.unit ? parseUnit(unit).factor / parseUnit(headline.unit).factor : 1
  const isNear = ([x, y]: [number, number]): boolean => x === y || Math.abs(Math.log((x * scale) / y)) < Math.log(SKEW)
  return !isCentral(headline) || pairsOf(column, headline.column).every(isNear)
}

/** Takes a high percentile of unknown meaning for a latency, if it is a bare `p99` or the records also give a rate. */
export function assumeLatencies(measures: Measure[]): void {
  const hasRate = measures.some(({ category }) => category === 'rate')
  const unknown = measures.filter(({ better, unit, spec }) => !better && !unit && !spec.unit && !spec.name)
  const isLatency = ({ statistic, subject }: Measure): boolean =>
    statistic === 'tail' && (subject.length === 0 || (hasRate && !has(subject, NOT_LATENCIES)))
  const subjects = new Set(unknown.filter(isLatency).map(({ subject }) => subject.join()))
  for (const measure of unknown) {
    if (subjects.has(measure.subject.join())) Object.assign(measure, { better: 'lower', category: 'time' })
  }
}

/** The lowest rank is the headline: the maximum of an error or of memory, or else a centre that states its unit. */
function rankOf(measure: Measure): number {
  const { statistic, category, better, column, unit } = measure
  const isPeak = statistic === 'extreme' && column.words.includes('max') && better === 'lower'
  if (isPeak && (category === 'score' || category === 'size')) return -Infinity
  return STATISTICS.indexOf(statistic) - (unit && isCentral(measure) ? STATISTICS.length : 0)
}

/** Whether the key only describes the statistics beside it, as `kept` does in `latency: { mean, p50, sd, kept }`. */
function isAboutStatistics({ column: { above, leaf }, statistic }: Measure, measures: Measure[]): boolean {
  if (above.length === 0 || statistic !== 'plain' || hasDirection(leaf.join(' ')) || only(leaf, FILLERS)) return false
  const beside = measures.filter(({ column }) => column.above.join() === above.join())
  return beside.filter(({ column }) => statisticOf(column.leaf).rest.length === 0).length > 2
}

function familiesOf(measures: Measure[]): Measure[][] {
  const families = groupBy(
    measures.filter((measure) => !isAboutStatistics(measure, measures)),
    ({ category, subject }) => `${category === 'unknown' ? 'time' : category} ${subject.join(' ')}`,
  )
  // A bare `min` or `stddev` belongs to the record's one named measure, such as `latency_ms`.
  const bare = families.get('time ') ?? []
  const named = [...families.values()].filter((family) => family !== bare && family.some(({ better }) => better))
  const owner = named.length === 1 ? named[0] : named.find((family) => family[0]!.category === 'time')
  const isSecondary = ({ statistic, category }: Measure): boolean =>
    /best|tail|extreme|spread/.test(statistic) ||
    (category === 'unknown' && statistic !== 'plain' && statistic === owner?.[0]!.statistic)
  const fits = ({ category }: Measure): boolean => category === 'unknown' || category === owner?.[0]!.category
  if (owner && bare.every(isSecondary) && bare.every(fits)) {
    owner.push(...bare)
    families.delete('time ')
  }
  return [...families.values()]
}

function isCentral({ statistic }: Measure): boolean {
  return /samples|median|mean|plain/.test(statistic)
}

function categoryOf(name: string, unit: string | undefined, better: Direction | undefined): Category {
  if (!better) return 'unknown'
  if (isScore(name, unit)) return 'score'
  if (better === 'higher') return 'rate'
  const base = parseUnit(unit ?? '').base
  return /^s(?:\/|$)/.test(base) || (!base.startsWith('B') && isTimeName(name)) ? 'time' : 'size'
}
