// A report's table, which has every row.
import type { Outcome, Row } from '../../../model/report.ts'
import { oneLine } from '../../printable.ts'
import {
  beyondExpected,
  changeText,
  failingSide,
  gatingLimit,
  isKnownFailure,
  TONES,
  valueText,
} from '../../views/figures.ts'
import type { ReportData } from '../page-data.ts'
import { dataTable, type SortableColumn } from './data-table.ts'
import { element, trend } from './dom.ts'
import { type DrawProfile, rowDetails } from './row-details.ts'

const TREND_LENGTH = 12
const MARKS: Record<Outcome, string> = {
  regressed: '✖',
  suspect: '?',
  incomparable: '≠',
  removed: '−',
  improved: '✔',
  added: '+',
  unchanged: '=',
}
const WORST_FIRST = Object.keys(MARKS)

export function reportTable({ rows, runs }: ReportData, drawProfile?: DrawProfile): HTMLElement {
  const [worst] = rows
  return dataTable({
    entries: rows,
    columns: COLUMNS,
    facets: [
      { title: 'Outcome', valueOf: outcomeText },
      { title: 'Area', valueOf: (row) => row.area },
    ],
    details: (row) => rowDetails(row, runs, drawProfile),
    opensFirst: worst?.outcome === 'regressed' || worst?.outcome === 'suspect',
  })
}

const COLUMNS: SortableColumn<Row>[] = [
  { title: 'Case', cell: (row) => (row.case === '*' ? 'Whole suite' : oneLine(row.case)), sortKey: (row) => row.case },
  { title: 'Metric', essential: true, cell: (row) => oneLine(row.metric), sortKey: (row) => row.metric },
  { title: 'Variant', essential: true, cell: (row) => oneLine(row.variant ?? ''), sortKey: (row) => row.variant },
  { title: 'Outcome', essential: true, cell: outcomeCell, sortKey: (row) => WORST_FIRST.indexOf(row.outcome) },
  { title: 'Change', essential: true, numeric: true, cell: changeCell, sortKey: worsening },
  valueColumn('Baseline', 'baseline'),
  valueColumn('Current', 'current'),
  {
    title: 'Fails',
    numeric: true,
    cell: (row) => gatingLimit(row) !== undefined && `${failingSide(row)} ${valueText(row.limit, row)}`,
    sortKey: gatingLimit,
  },
  {
    title: 'Trend',
    cell: ({ history = [], current }) => typeof current === 'number' && trend([...history, current], TREND_LENGTH),
  },
]

function valueColumn(title: string, side: 'baseline' | 'current'): SortableColumn<Row> {
  return {
    title,
    numeric: true,
    cell: (row) => oneLine(valueText(row[side], row)),
    sortKey: (row) => (typeof row[side] === 'number' ? row[side] : undefined),
  }
}

function outcomeText(row: Row): string {
  if (isKnownFailure(row)) return 'known failure'
  if (row.unchecked && row.unchecked !== 'new' && row.outcome !== 'regressed') return `${row.outcome}, not checked`
  if (row.outcome === 'unchanged') return 'unchanged'
  if (row.partOfSuite) return 'with the suite'
  if (row.informational) return `${row.outcome}, never gates`
  return row.outcome === 'regressed' && !row.blocking ? 'regressed, not blocking' : row.outcome
}

function outcomeCell(row: Row): HTMLElement {
  const mark = element('span', { class: 'sign', 'aria-hidden': 'true' }, MARKS[row.outcome])
  return element('span', { class: `outcome ${TONES[row.outcome] ?? 'quiet'}` }, mark, outcomeText(row))
}

function changeCell(row: Row): HTMLElement | undefined {
  const text = changeText(row)
  const beyond = beyondExpected(row)
  if (!text) return undefined
  return element(
    'span',
    { class: TONES[row.outcome] ?? 'quiet' },
    text,
    beyond !== '' && element('small', { class: 'quiet' }, beyond),
  )
}

/** As a ratio, so that a rate that halves weighs as much as a time that doubles. What has none goes to its outcome's end. */
function worsening({ changePercent, better, outcome }: Row): number | undefined {
  if (changePercent !== undefined) return Math.log1p(Math.max(-1, changePercent / 100)) * (better === 'higher' ? -1 : 1)
  if (outcome === 'regressed') return Infinity
  return outcome === 'improved' ? -Infinity : undefined
}
