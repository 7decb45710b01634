// Rows as tables. The name and the change come first, because a phone shows little else without scrolling.
import { type Drift, type Row, WHOLE_SUITE } from '../../model/report.ts'
import { count, describeChange, formatValue } from '../../model/wording.ts'
import { type Block, code, type ColumnOf, joined, paragraph, type Phrase, table, toned } from '../document.ts'
import { clip } from '../printable.ts'
import { groupBy, isSuiteRow } from './findings.ts'
import { changeText, failingSide, TONES, valueText } from './row-words.ts'
import type { Shorten } from './short-ids.ts'
import { sparkline } from './sparkline.ts'

const LONGEST_REASON = 240
const LONGEST_LABEL = 60
const LONGEST_OUTPUT = 17
const TREND_LENGTH = 10
const STATUS_EMOJI = new Map([
  ['pass', '✅'],
  ['fail', '❌'],
  ['flaky', '⚠️'],
])

export interface TableStyle {
  shorten: Shorten
  /** The title of the current run's column. */
  current: string
}

type Named = Pick<Row, 'case' | 'variant' | 'metric'>

export function correctnessTable(rows: Row[], total: number, style: TableStyle): Block[] {
  const shown = relatedTogether(rows)
  const columns: ColumnOf<Row>[] = [
    ...nameColumns('Correctness', shown, style.shorten),
    { title: 'Was', cell: (row) => joined([result(row, row.baseline), staleness(row)], ' ') },
    { title: 'Now', cell: (row) => result(row, row.current) },
  ]
  return explained(shown, total, columns)
}

/** `withReasons` is for rows whose figures do not explain their outcome. */
export function speedTable(rows: Row[], total: number, style: TableStyle, withReasons: boolean): Block[] {
  const shown = relatedTogether(rows)
  const columns: ColumnOf<Row>[] = [
    ...nameColumns('Speed', shown, style.shorten),
    { title: 'Change', numeric: true, cell: change },
    {
      title: 'Baseline',
      numeric: true,
      cell: (row) => joined([valueText(row.baseline, row.unit), staleness(row)], ' '),
    },
    { title: style.current, numeric: true, cell: currentValues },
    limitColumn(shown),
    { title: 'Trend', cell: trend },
  ]
  return withReasons ? explained(shown, total, columns) : [table(shown, columns, total)]
}

/** Rows that are on one side only. */
export function caseTable(rows: Row[], total: number, style: TableStyle, side: 'baseline' | 'current'): Block[] {
  const shown = relatedTogether(rows)
  const value = { title: side === 'baseline' ? 'Was' : style.current, cell: (row: Row) => result(row, row[side]) }
  return explained(shown, total, [...nameColumns('Case', shown, style.shorten), value])
}

export function driftTable(drifts: Drift[], total: number, style: TableStyle): Block {
  const columns: ColumnOf<Drift>[] = [
    ...nameColumns('Drift', drifts, style.shorten),
    { title: 'Change', numeric: true, cell: (d) => describeChange({ ...d, baseline: d.from, current: d.to }) },
    { title: 'From', numeric: true, cell: (drift) => formatValue(drift.from, drift.unit) },
    { title: 'To', numeric: true, cell: (drift) => formatValue(drift.to, drift.unit) },
    { title: 'Over', numeric: true, cell: (drift) => count(drift.runs, 'run') },
  ]
  return table(drifts, columns, total)
}

/** The case with its metric, then the variant. A case is named once for a run of rows. */
export function nameColumns<T extends Named>(title: string, rows: T[], shorten: Shorten): ColumnOf<T>[] {
  return [
    { title, cell: (row, i) => rowName(row, shorten, rows[i - 1]?.case === row.case) },
    { title: 'Variant', cell: ({ variant }) => (variant ? [code(clip(variant, LONGEST_LABEL))] : []) },
  ]
}

export function rowName(row: Named, shorten: Shorten, sameCase = false): Phrase {
  if (row.case === WHOLE_SUITE) return ['Whole suite']
  const metric = row.metric !== 'status' && [toned('quiet', clip(row.metric, LONGEST_LABEL))]
  return joined([sameCase && metric ? '↳' : [code(shorten(row.case))], metric], ' ')
}

/** Brings each case's other metrics and variants up to its worst row. */
function relatedTogether(rows: Row[]): Row[] {
  return [...groupBy(rows, (row) => row.case).values()].flat()
}

/** A reason that every row shares is given once, below the table. */
function explained(rows: Row[], total: number, columns: ColumnOf<Row>[]): Block[] {
  const reason = (row: Row): string => clip(row.reason, LONGEST_REASON)
  if (rows.length > 1 && rows.every((row) => row.reason === rows[0]!.reason)) {
    return [table(rows, columns, total), ...(rows[0]!.reason ? [paragraph('Each of these: ', reason(rows[0]!))] : [])]
  }
  return [table(rows, [...columns, { title: 'Why', prose: true, cell: reason }], total)]
}

function result(row: Row, value: Row['current']): Phrase {
  if (value === undefined) return []
  if (typeof value === 'number') return [formatValue(value, row.unit)]
  if (row.metric !== 'status') return [code(clip(value, LONGEST_OUTPUT))]
  const emoji = STATUS_EMOJI.get(value)
  return emoji ? [{ kind: 'emoji', text: emoji }, value] : [value]
}

function change(row: Row): Phrase {
  if (row.outcome === 'incomparable') return []
  const overBudget = row.evidence === 'budget' && row.outcome === 'regressed'
  const text = [changeText(row), overBudget && 'breaks its budget'].filter(Boolean).join(', ')
  return text ? [toned(TONES[row.outcome], text)] : []
}

function currentValues({ current, remeasured = [], unit }: Row): string {
  return [current, ...remeasured.slice(0, 2)].map((value) => valueText(value, unit)).join(', then ')
}

function limitColumn(rows: Row[]): ColumnOf<Row> {
  const sides = new Set(rows.filter((row) => row.limit !== undefined).map(failingSide))
  const [side] = sides.size === 1 ? sides : []
  return {
    title: side ? `Fails ${side}` : 'Fails',
    numeric: true,
    cell: (row) =>
      row.limit === undefined || isSuiteRow(row)
        ? ''
        : `${side ? '' : `${failingSide(row)} `}${formatValue(row.limit, row.unit)}`,
  }
}

function trend({ history = [], current }: Row): string {
  return typeof current === 'number' ? sparkline([...history, current], TREND_LENGTH) : ''
}

function staleness({ baselineRunsBack }: Row): string {
  return baselineRunsBack ? `(${count(baselineRunsBack, 'run')} older)` : ''
}
