import { groupBy } from '../../model/collections.ts'
import type { Row } from '../../model/report.ts'
import { count } from '../../words/numbers.ts'
import { type Block, joined, paragraph } from '../document.ts'
import { label } from './name-columns.ts'

const MOST_FAMILIES = 5
const FEWEST_MEMBERS = 3

/** Where many findings cluster, by the first part of the id in which they differ: `12 in gemm/, 4 in conv/`. */
export function familiesOf(rows: Row[]): Block[] {
  const shared = sharedFolder(rows)
  const families = [...groupBy(rows, ({ case: id }) => id.slice(0, id.indexOf('/', shared.length) + 1))]
    .filter(([folder, members]) => folder && members.length >= FEWEST_MEMBERS)
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_FAMILIES)
  const grouped = families.reduce((sum, [, members]) => sum + members.length, 0)
  if (grouped * 2 < rows.length) {
    return shared ? [paragraph(`${count(rows.length, 'finding')}, all in `, ...label(shared), '.')] : []
  }
  const parts = families.map(([folder, members]) => [`${count(members.length, 'in', 'in')} `, ...label(folder)])
  const rest = rows.length > grouped && count(rows.length - grouped, 'elsewhere', 'elsewhere')
  return [paragraph(`${count(rows.length, 'finding')}: `, ...joined([...parts, rest], ', '), '.')]
}

/** The longest start, up to a slash, that every id has. */
function sharedFolder(rows: Row[]): string {
  const parent = (path: string): string => path.slice(0, path.slice(0, -1).lastIndexOf('/') + 1)
  let folder = parent(rows[0]?.case ?? '')
  for (const row of rows) while (!row.case.startsWith(folder)) folder = parent(folder)
  return folder
}
