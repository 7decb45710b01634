// How a report's rows rank on the page, both when it is written and when the reader sorts by outcome.
import type { Outcome, Row } from '../../model/report.ts'

/** A row's outcome, unless its rounds could neither blame nor clear it. */
export type Standing = Outcome | 'undecided'

export const WORST_FIRST: Standing[] = [
  'regressed',
  'suspect',
  'undecided',
  'incomparable',
  'removed',
  'improved',
  'added',
  'unchanged',
]

export function standingOf({ outcome, unchecked }: Row): Standing {
  return unchecked === 'undecided' && outcome !== 'regressed' ? 'undecided' : outcome
}

/** Whether the row is worse, or may be. */
export function needsAttention(row: Row): boolean {
  return WORST_FIRST.indexOf(standingOf(row)) <= WORST_FIRST.indexOf('undecided')
}

/**
 * The rows that need attention, then the others. Those that a slower suite explains are among the others, so that they
 * bury none.
 */
export function attentionFirst(rows: Row[]): Row[] {
  const leads = (row: Row): boolean => needsAttention(row) && !row.partOfSuite
  return rows.filter(leads).concat(rows.filter((row) => !leads(row)))
}
