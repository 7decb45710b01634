// A report's table, which has every row.
import type { Row } from '../../../model/report.ts'
import { clip, oneLine } from '../../printable.ts'
import {
  beyondExpected,
  changeText,
  failingSide,
  gatingLimit,
  limitText,
  isKnownFailure,
  TONES,
  valueText,
} from '../../views/figures.ts'
import type { ReportData } from '../page-data.ts'
import { needsAttention, type Standing, standingOf, WORST_FIRST } from '../standing.ts'
import { dataTable } from './data-table.ts'
import { element, sparklineNode } from './dom.ts'
import { type DrawProfile, rowDetails } from './row-details.ts'
import type { SortableColumn } from './table-header.ts'

const TREND_LENGTH = 12
const SIGNS: Record<Standing, string> = {
  regressed: '✖',
  suspect: '?',
  undecided: '?',
  incomparable: '≠',
  removed: '−',
  improved: '✔',
  added: '+',
  unchanged: '=',
}
const LONGEST_VALUE = 60

export function reportTable({ rows, runs }: ReportData, drawProfile?: DrawProfile): HTMLElement {
  return dataTable({
    entries: rows,
    columns: COLUMNS,
    facets: [
      { title: 'Outcome', valueOf: outcomeText },
      { title: 'Area', valueOf: (row) => row.area },
    ],
    details: (row) => rowDetails(row, runs, drawProfile),
    opensFirst: needsAttention(rows[0]!),
  })
}

const COLUMNS: SortableColumn<Row>[] = [
  { title: 'Outcome', essential: true, cell: outcomeCell, sortKey: (row) => WORST_FIRST.indexOf(standingOf(row)) },
  { title: 'Change', essential: true, numeric: true, cell: changeCell, sortKey: worsening },
  valueColumn('Baseline', 'baseline'),
  valueColumn('Current', 'current'),
  {
    title: 'Fails',
    numeric: true,
    cell: (row) => gatingLimit(row) !== undefined && `${failingSide(row)} ${limitText(row)}`,
    sortKey: gatingLimit,
  },
  {
    title: 'Trend',
    cell: ({ history = [], current }) =>
      typeof current === 'number' && sparklineNode([...history, current], TREND_LENGTH),
  },
]

function valueColumn(title: string, side: 'baseline' | 'current'): SortableColumn<Row> {
  return {
    title,
    numeric: true,
    cell: (row) => oneLine(clip(valueText(row[side], row), LONGEST_VALUE)),
    sortKey: (row) => (typeof row[side] === 'number' ? row[side] : undefined),
  }
}

function outcomeText(row: Row): string {
  if (isKnownFailure(row)) return 'known failure'
  if (standingOf(row) === 'undecided') return 'undecided'
  if (row.outcome === 'incomparable') return 'not comparable'
  if (row.unchecked && row.unchecked !== 'new' && row.outcome !== 'regressed') return `${row.outcome}, not checked`
  if (row.outcome === 'unchanged') return 'unchanged'
  if (row.partOfSuite) return 'with the suite'
  if (row.informational) return `${row.outcome}, never gates`
  return row.outcome === 'regressed' && !row.blocking ? 'regressed, not blocking' : row.outcome
}

function outcomeCell(row: Row): HTMLElement {
  const mark = element('span', { class: 'sign', 'aria-hidden': 'true' }, SIGNS[standingOf(row)])
  return element('span', { class: `outcome ${toneOf(row)}` }, mark, outcomeText(row))
}

function toneOf(row: Row): string {
  return standingOf(row) === 'undecided' ? 'warn' : (TONES[row.outcome] ?? 'quiet')
}

function changeCell(row: Row): HTMLElement | undefined {
  const text = changeText(row)
  if (!text) return undefined
  const remark = row.evidence === 'budget' && row.outcome === 'regressed' ? 'breaks its budget' : beyondExpected(row)
  return element('span', { class: toneOf(row) }, text, remark !== '' && element('small', { class: 'quiet' }, remark))
}

/**
 * How much worse a row is, as a log ratio, so that a rate that halves weighs as much as a time that doubles. Without a
 * percentage, a regression is the worst of all and an improvement the best.
 */
function worsening(row: Row): number | undefined {
  const { changePercent, better, outcome } = row
  if (changePercent !== undefined && changeText(row))
    return Math.log1p(Math.max(-1, changePercent / 100)) * (better === 'higher' ? -1 : 1)
  if (outcome === 'regressed') return Infinity
  return outcome === 'improved' ? -Infinity : undefined
}
