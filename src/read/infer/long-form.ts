// Finds the columns whose cells give a metric's name, unit or direction.
import type { Condition } from '../../model/mapping.ts'
import { NAMES } from '../../words/lexicon/cases.ts'
import { METRIC_NAME_QUALIFIERS, METRIC_NAMES, UNIT_NAMES } from '../../words/lexicon/layout.ts'
import { BARE_VALUES } from '../../words/lexicon/statistics.ts'
import { statisticOf } from '../../words/statistic-in-name.ts'
import { hasDirection } from '../../words/unit-in-name.ts'
import { has, only, wordsOf } from '../../words/vocabulary.ts'
import { type Column, distinctTexts } from './columns.ts'
import { measureOf } from './measures.ts'

export interface LongForm {
  name?: Column
  units: Column[]
  better?: Column
  /** Leaves out the records that hold another record's spread or extremes. */
  exclude: Condition[]
}

export function findLongForm(columns: Column[]): LongForm {
  const texts = columns.filter(({ kind }) => kind === 'text')
  const numbers = columns.filter(({ kind }) => /number/.test(kind))
  const hasValue = numbers.some(isBareValue)
  const [likeliest] = texts.filter(isMetricName).toSorted((a, b) => shareOfMetrics(b) - shareOfMetrics(a))
  // The only column of numbers may be headed by what was tested, such as a model.
  const isOnlyValue = numbers.length === 1 && !measureOf(numbers[0]!).better
  const name = likeliest && (hasValue || (isOnlyValue && shareOfMetrics(likeliest) > 0.5)) ? likeliest : undefined
  return {
    name,
    units: texts.filter(isUnitColumn),
    better: hasValue ? columns.find(isDirectionColumn) : undefined,
    exclude: name ? secondaryRecords(name) : [],
  }
}

/** Whether the column's cells name metrics, going by its own name: `metric`, `stat_type` or `metric.name`. */
export function isMetricName({ leaf, words }: Column): boolean {
  return [leaf, words].some(
    (some) => has(some, METRIC_NAMES) && only(some, METRIC_NAMES, NAMES, METRIC_NAME_QUALIFIERS),
  )
}

export function shareOfMetrics({ sample }: Column): number {
  return sample.filter((cell) => hasDirection(String(cell))).length / sample.length
}

export function isDirectionColumn({ leaf, kind }: Column): boolean {
  return /text|boolean/.test(kind) && /better$|^direction$/.test(leaf.join(' '))
}

export function isUnitColumn({ leaf }: Column): boolean {
  return has(leaf.slice(-1), UNIT_NAMES)
}

/** Whether the column's name says nothing of what it measures: `value`, `mean`, `samples`. */
export function isBareValue(column: Column): boolean {
  const { subject, unit, better } = measureOf(column)
  const isScore = column.leaf.join() === 'score'
  return unit === undefined && (isScore || better === undefined) && subject.every((word) => BARE_VALUES.has(word))
}

function secondaryRecords(name: Column): Condition[] {
  const names = [...distinctTexts(name)].filter((text) => text !== undefined)
  const parsed = names.map((text) => ({ text, ...statisticOf(wordsOf(text)) }))
  const central = new Set(
    parsed.filter(({ statistic }) => /median|mean|plain/.test(statistic)).map(({ rest }) => rest.join()),
  )
  const secondary = parsed.filter(
    ({ statistic, rest }) => /best|extreme|spread/.test(statistic) && central.has(rest.join()),
  )
  return secondary.length > 0 ? [{ field: name.field as string, is: secondary.map(({ text }) => text).toSorted() }] : []
}
