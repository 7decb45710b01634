// Tells a reading of the clock from a duration.
import { parseUnit } from '../../model/units.ts'
import { CLOCK_READINGS, DATES, MOMENTS, START_OR_END } from '../../words/lexicon/roles.ts'
import { unitInName } from '../../words/unit-in-name.ts'
import { has, mentions } from '../../words/vocabulary.ts'
import { type Column, numbersOf, rises } from './columns.ts'

/** 2008 to 2039. */
const EPOCH_SECONDS = { from: 1.2e9, to: 2.2e9 }

export function isMoment(column: Column): boolean {
  const { leaf, cells } = column
  const name = leaf.join(' ')
  if (mentions(leaf, MOMENTS) && !unitInName(column.name)?.includes('/')) return true
  if (mentions(leaf.slice(-1), DATES) || START_OR_END.test(name)) return true
  // `start_ms` is a moment if it rises from record to record, and otherwise the time that starting took.
  const isOffset = /^(?:start|end)(?: time)? [mun]?s$/.test(name) && cells.length > 2 && rises(numbersOf(column))
  return isOffset || countsFromEpoch(column)
}

function countsFromEpoch(column: Column): boolean {
  const { base, factor } = parseUnit(unitInName(column.name) ?? '')
  if (base !== 's' && !has(column.leaf, CLOCK_READINGS)) return false
  const isDate = (seconds: number): boolean => seconds > EPOCH_SECONDS.from && seconds < EPOCH_SECONDS.to
  const scales = base === 's' ? [factor] : [1, 1e-3, 1e-6, 1e-9]
  return scales.some((scale) => numbersOf(column).every((value) => isDate(value * scale)))
}
