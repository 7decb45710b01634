// Finds the columns whose cells give a metric's name, unit or direction.
import type { Condition } from '../../model/mapping.ts'
import { vocabulary, wordsOf } from '../../model/metric-names.ts'
import { type Column, distinctTexts, has, only } from './columns.ts'
import { measureOf } from './measures.ts'
import { statisticOf } from './statistics.ts'
import { NAMES } from './vocabulary.ts'

export interface LongForm {
  name?: Column
  units: Column[]
  better?: Column
  /** Leaves out the rows that hold another row's spread or extremes. */
  exclude: Condition[]
}

const METRIC_NAMES = vocabulary('metric measure measurement stat statistic quantity counter')
const KINDS = vocabulary('type kind')
const UNITS = vocabulary('unit')
const VALUES = vocabulary('val amount score perf number result')

export function findLongForm(columns: Column[]): LongForm {
  const texts = columns.filter(({ kind }) => kind === 'text')
  const hasValue = columns.some((column) => /number/.test(column.kind) && isBareValue(column))
  const isMetricName = ({ leaf }: Column): boolean => has(leaf, METRIC_NAMES) && only(leaf, METRIC_NAMES, NAMES, KINDS)
  const name = hasValue ? texts.find(isMetricName) : undefined
  return {
    name,
    units: texts.filter(isUnitColumn),
    better: columns.find(
      ({ leaf, kind }) => /text|boolean/.test(kind) && /better$|^direction$/.test(leaf.join(' ')) && hasValue,
    ),
    exclude: name ? secondaryRows(name) : [],
  }
}

export function isUnitColumn({ leaf }: Column): boolean {
  return has(leaf.slice(-1), UNITS)
}

/** A number whose name says nothing of what it measures: `value`, `mean`, `samples`. */
export function isBareValue(column: Column): boolean {
  const { subject, unit, better } = measureOf(column)
  const isScore = column.leaf.join() === 'score'
  return unit === undefined && (isScore || better === undefined) && subject.every((word) => VALUES.has(word))
}

function secondaryRows(name: Column): Condition[] {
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
