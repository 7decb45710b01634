// Rows as tables. The name and the change come first, because a phone shows little else without scrolling.
import { groupBy } from '../../model/collections.ts'
import type { Drift, PossibleRename, Row } from '../../model/report.ts'
import { count, describeChange, formatValue } from '../../words/numbers.ts'
import { type Block, code, type ColumnOf, joined, paragraph, type Phrase, table, toned } from '../document.ts'
import { clip } from '../printable.ts'
import {
  changeText,
  failingSide,
  gatingLimit,
  limitText,
  isKnownFailure,
  sparkline,
  TONES,
  valueText,
  whyExpected,
} from './figures.ts'
import { label, LONGEST_LABEL, nameColumns, type Shorten, shortenIds } from './names.ts'
import type { Truncation } from './options.ts'
import { type Resource, resourceOf } from './resources.ts'

const LONGEST_REASON = 240
const OUTPUT_LENGTH = 20
const HASH_DIGITS = 8
const TREND_LENGTH = 10
const RESOURCE_TITLES: Record<Resource, string> = { speed: 'Speed', memory: 'Memory', size: 'Size' }
const STATUS_EMOJI = new Map([
  ['pass', '✅'],
  ['fail', '❌'],
  ['flaky', '⚠️'],
])

export interface TableStyle extends Truncation {
  shorten: Shorten
  /** The title of the current run's column. */
  current: string
}

export function correctnessTable(rows: Row[], style: TableStyle): Block[] {
  const shown = rowsToShow(rows, style)
  return tableWithReasons(shown, rows.length, [
    ...nameColumns('Correctness', shown, style.shorten),
    { title: 'Change', numeric: true, cell: (row) => (isScore(row) ? change(row) : '') },
    { title: 'Was', cell: baselineCell },
    { title: 'Now', cell: (row) => result(row, row.current) },
    limitColumn(shown.filter(isScore)),
  ])
}

export function speedTable(rows: Row[], style: TableStyle): Block[] {
  const shown = rowsToShow(rows, style)
  return tableWithReasons(shown, rows.length, [
    ...nameColumns(speedTitle(shown), shown, style.shorten),
    { title: 'Change', numeric: true, cell: change },
    { title: 'Baseline', numeric: true, cell: baselineCell },
    { title: style.current, numeric: true, cell: currentValues },
    limitColumn(shown),
    { title: 'Rounds', numeric: true, cell: ({ paired }) => String(paired?.roundPercents.length ?? '') },
    { title: 'Trend', cell: trend },
  ])
}

function speedTitle(rows: Row[]): string {
  const [resource, another] = new Set(rows.map(resourceOf))
  return resource && !another ? RESOURCE_TITLES[resource] : 'Case'
}

/** A table of rows that have a value on one side only. */
export function caseTable(rows: Row[], style: TableStyle, side: 'baseline' | 'current'): Block[] {
  const shown = rowsToShow(rows, style)
  return tableWithReasons(shown, rows.length, [
    ...nameColumns('Case', shown, style.shorten),
    { title: side === 'baseline' ? 'Was' : style.current, cell: (row) => result(row, row[side]) },
  ])
}

export function driftTable(drifts: Drift[], { mostRows, shorten }: Pick<TableStyle, 'mostRows' | 'shorten'>): Block {
  const shown = drifts.slice(0, mostRows)
  const columns: ColumnOf<Drift>[] = [
    ...nameColumns('Case', shown, shorten),
    {
      title: 'Change',
      numeric: true,
      cell: (drift) => describeChange({ ...drift, baseline: drift.from, current: drift.to }),
    },
    { title: 'From', numeric: true, cell: (drift) => formatValue(drift.from, drift.unit) },
    { title: 'To', numeric: true, cell: (drift) => formatValue(drift.to, drift.unit) },
    { title: 'Over', numeric: true, cell: (drift) => count(drift.runs, 'run') },
  ]
  return table(shown, columns, drifts.length)
}

export function renameTable(shown: PossibleRename[], total: number, idLength: number): Block {
  const ids = shown.flatMap(({ from, to }) => [{ case: from }, { case: to }])
  const shorten = shortenIds(ids, ids, idLength)
  const value = (side: 'baseline' | 'current') => (rename: PossibleRename) => {
    const number = rename[side]
    return typeof number === 'number' ? formatValue(number, rename.unit) : ''
  }
  const columns: ColumnOf<PossibleRename>[] = [
    { title: 'Renamed?', cell: ({ from, to }) => [code(shorten(from)), ' → ', code(shorten(to))] },
    { title: 'Variant', cell: ({ variant }) => (variant ? label(variant) : []) },
    { title: 'Metric', cell: ({ metric }) => (metric === 'status' || metric === 'time' ? [] : label(metric)) },
    { title: 'Change', numeric: true, cell: (rename) => describeChange(rename) },
    { title: 'Was', numeric: true, cell: value('baseline') },
    { title: 'Now', numeric: true, cell: value('current') },
  ]
  return table(shown, columns, total)
}

/** The first rows that fit in a table, reordered so that the rows of each case stand together. */
function rowsToShow(rows: Row[], { mostRows }: Truncation): Row[] {
  return [...groupBy(rows.slice(0, mostRows), (row) => row.case).values()].flat()
}

/** A table with a column of reasons. If every row has the same reason, it is given once below the table. */
function tableWithReasons(rows: Row[], total: number, columns: ColumnOf<Row>[]): Block[] {
  if (rows.length === 0) return []
  const [shared, another] = new Set(rows.map(reasonOf))
  if (rows.length > 1 && shared && another === undefined)
    return [table(rows, columns, total), paragraph('Why: ', shared)]
  return [table(rows, [...columns, { title: 'Why', prose: true, cell: reasonOf }], total)]
}

/** A row's reason, or nothing where its figures already explain it. */
function reasonOf(row: Row): string {
  const { outcome, area, current, paired } = row
  const proven = outcome === 'regressed' || outcome === 'improved' || row.partOfSuite
  if (row.unchecked && row.unchecked !== 'new') return clip(row.reason, LONGEST_REASON)
  if (typeof current === 'number' && outcome === 'unchanged') {
    // An interval that leaves out zero shows a real change, so the row says why that passes.
    const hasMoved = paired !== undefined && paired.lowPercent * paired.highPercent > 0
    return hasMoved ? clip(row.reason, LONGEST_REASON) : ''
  }
  if (typeof current === 'number' && proven && area === 'speed') return row.partOfSuite ? '' : whyExpected(row)
  return outcome === 'added' && !isKnownFailure(row) ? '' : clip(row.reason, LONGEST_REASON)
}

function baselineCell(row: Row): Phrase {
  const age = row.baselineRunsBack ? `(${count(row.baselineRunsBack, 'run')} older)` : ''
  return joined([result(row, row.baseline), age], ' ')
}

function result(row: Row, value: Row['current']): Phrase {
  if (value === undefined) return []
  if (typeof value === 'number') return [valueText(value, row)]
  if (row.metric !== 'status') return [code(outputText(value, row))]
  const emoji = STATUS_EMOJI.get(value)
  return emoji ? [{ kind: 'emoji', text: emoji }, value] : [value]
}

function isScore({ current, evidence }: Row): boolean {
  return typeof current === 'number' && evidence !== 'tolerance'
}

/**
 * An output, shortened. A hash keeps its first digits, and other text keeps the part that differs from the other
 * side's.
 */
function outputText(output: string, { baseline = '', current = '' }: Row): string {
  if (/^[\da-f]{16,}$/.test(output)) return `${output.slice(0, HASH_DIGITS)}…`
  const sides = [baseline, current].map((side) => ({ case: String(side) }))
  return clip(shortenIds(sides, sides, OUTPUT_LENGTH)(output), LONGEST_LABEL)
}

function change(row: Row): Phrase {
  const overBudget = row.evidence === 'budget' && row.outcome === 'regressed'
  const text = [changeText(row), overBudget && 'breaks its budget'].filter(Boolean).join(', ')
  return text ? [toned(TONES[row.outcome], text)] : []
}

function currentValues(row: Row): string {
  return [row.current, ...(row.remeasured ?? []).slice(0, 2)].map((value) => valueText(value, row)).join(', then ')
}

function limitColumn(rows: Row[]): ColumnOf<Row> {
  const sides = new Set(rows.filter((row) => gatingLimit(row) !== undefined).map(failingSide))
  const [side] = sides.size === 1 ? sides : []
  return {
    title: side ? `Fails ${side}` : 'Fails',
    numeric: true,
    cell: (row) =>
      gatingLimit(row) === undefined || !rows.includes(row)
        ? ''
        : `${side ? '' : `${failingSide(row)} `}${limitText(row)}`,
  }
}

function trend({ history = [], current }: Row): string {
  return typeof current === 'number' ? sparkline([...history, current], TREND_LENGTH) : ''
}
