// Lasting changes as a table, for a trend, a backtest, a job summary and the comment after a merge.
import type { Change, Onset } from '../../history/trend/result.ts'
import { count } from '../../words/numbers.ts'
import { type Block, type ColumnOf, joined, section, type Table, table, tally, toned } from '../document.ts'
import { sparkline, TONES } from './figures.ts'
import { type Named, nameColumns, shortenIds } from './names.ts'
import type { Truncation } from './options.ts'
import type { RunWords } from './runs.ts'
import { caveatText, changesByRun, levelText, outcomesText, sizeText } from './trend-words.ts'

/** The runs shown on each side of a change. */
const RUNS_SHOWN = 5
/** How many changes of one run a table of several runs shows. The more runs there are, the fewer each gets. */
const CHANGES_PER_RUN = { fewest: 3, most: 10 }

/** The runs and values that the changes were found in. */
export interface TrendRunValues {
  runs: RunWords
  metrics: Named[]
  valueOf: (name: Named, run: number) => number | null
}

/** Newest first. A run that moved many cases has its largest changes, and then one row that counts the others. */
export function changesTable(changes: Change[], history: TrendRunValues, truncation: Truncation): Block {
  const groups = [...changesByRun(changes).values()]
  const { fewest, most } = CHANGES_PER_RUN
  const share = Math.max(fewest, Math.min(most, Math.floor(truncation.mostRows / groups.length) - 1))
  const shown: Change[] = []
  const others = new Map<Change, Change[]>()
  let omitted = changes.length
  for (const group of groups) {
    if (shown.length + others.size >= truncation.mostRows) break
    const isCut = group.length > share + 1
    shown.push(...(isCut ? group.slice(0, share) : group))
    if (isCut) others.set(shown.at(-1)!, group.slice(share))
    omitted -= group.length
  }
  const { columns, rows } = tableOf(shown, history, truncation, true)
  const othersRow = (rest: Change[]): Table['rows'][number] => [
    [toned('quiet', `… and ${count(rest.length, 'more', 'more')}`)],
    ...columns.slice(2).map(() => []),
    [toned('quiet', `in the same run: ${outcomesText(rest)}`)],
  ]
  const all = shown.flatMap((change, i) => [rows[i]!, ...(others.has(change) ? [othersRow(others.get(change)!)] : [])])
  return { kind: 'table', columns, rows: all, omitted }
}

/** A table of changes that began in one run, which the caller names. A fold holds all but the first few. */
export function oneRunBlocks(changes: Change[], history: TrendRunValues, truncation: Truncation): Block[] {
  const { openRows, mostRows } = truncation
  const ordered = [...changesByRun(changes).values()].flat()
  const isInDoubt = changes.some((change) => history.runs.doubt(change).length > 0)
  const rest = ordered.slice(openRows)
  const folded = tableOf(rest.slice(0, mostRows), history, truncation, isInDoubt)
  return [
    tableOf(ordered.slice(0, openRows), history, truncation, isInDoubt),
    ...section(tally(rest, 'more'), [{ ...folded, omitted: rest.length - folded.rows.length }]),
  ]
}

/** The indexes of the runs just before and just after a change began. */
export function runsAround({ run }: Onset, { runs }: TrendRunValues): number[] {
  const around = Array.from({ length: 2 * RUNS_SHOWN }, (_, i) => run - RUNS_SHOWN + i)
  return around.filter((each) => each >= 0 && each < runs.names.length)
}

function tableOf(changes: Change[], history: TrendRunValues, { idLength }: Truncation, showsOnset: boolean): Table {
  const valuesAround = (change: Change): (number | null)[] =>
    change.baseline === undefined ? [] : runsAround(change, history).map((run) => history.valueOf(change, run))
  const columns: ColumnOf<Change>[] = [
    ...nameColumns('Case', changes, shortenIds(changes, history.metrics, idLength)),
    { title: 'Change', numeric: true, cell: (change) => [toned(TONES[change.outcome], sizeText(change))] },
    { title: 'Before', numeric: true, cell: ({ baseline, unit }) => levelText(baseline, unit) },
    { title: 'After', numeric: true, cell: ({ current, unit }) => levelText(current, unit) },
    { title: 'Trend', cell: (change) => sparkline(valuesAround(change), 2 * RUNS_SHOWN) },
    {
      title: showsOnset ? 'Since' : 'Note',
      prose: true,
      cell: (change) => joined([showsOnset && history.runs.onset(change), caveatText(change)], ' · '),
    },
  ]
  return table(changes, columns)
}
