// Joins the fields of a record into the id of its case.
import { groupBy, withoutUndefined } from '../../model/collections.ts'
import type { IdPart, Mapping } from '../../model/mapping.ts'
import { listOf } from '../../model/run.ts'
import { quote } from '../../model/validate.ts'
import { areHashed, portableFile } from '../ids.ts'
import { textOf } from './cells.ts'
import { type Fields, nameOf } from './fields.ts'
import type { DataRecord } from './records.ts'

type Parts = (string | undefined)[]

interface PartReader {
  /** Whether the part is required and no record has it. */
  isLacking: boolean
  read: (record: DataRecord) => string | undefined
  noteIfAbsent: (record: DataRecord) => void
}

const DEFAULT_ID: IdPart = { text: 'results' }

/** Each record's id, or undefined for a record that has none. Empty if no record has one of the required parts. */
export function readIds(mapping: Mapping, records: DataRecord[], fields: Fields): (string | undefined)[] {
  const parts = listOf(mapping.id === undefined ? DEFAULT_ID : mapping.id).map((part) =>
    partReader(part, records, fields),
  )
  // Ids made of only the remaining parts would merge different cases.
  if (parts.some(({ isLacking }) => isLacking)) return []
  const unevenParts = new Set<PartReader>()
  const ids = records.map((record) => {
    const texts = parts.map((part) => {
      const text = part.read(record)
      if (text === undefined) part.noteIfAbsent(record)
      if (text === undefined || text.includes('/')) unevenParts.add(part)
      return text
    })
    return withoutUndefined(texts).join('/') || undefined
  })
  for (const id of ids) if (id === undefined) fields.leaveOut('the id is empty')
  // Where at most one part is ever empty or has a slash, an id can be split in only one way.
  if (unevenParts.size <= 1) return ids
  const lists = records.map((record) => parts.map(({ read }) => read(record)))
  return keepApart(ids, lists)
}

function partReader(part: IdPart, records: DataRecord[], fields: Fields): PartReader {
  const get = fields.getter(part)
  const { label, optional, portable, number } =
    typeof part === 'object' && part !== null && 'field' in part ? part : ({} as never)
  const absent = `the id's field ${quote(nameOf(part))} is absent. If that is meant, give it optional: true.`
  const shortened = portable ? portablePaths(records.map(get)) : undefined
  return {
    isLacking: !optional && !fields.anyHas(get),
    read(record) {
      const cell = get(record)
      const written = shortened?.get(cell) ?? textOf(cell)
      const text = number && written?.includes('.') ? written.replace(/(?<=^-?\d+)\.0*$/, '') : written
      return label && text ? `${label}=${text}` : text
    },
    noteIfAbsent(record) {
      if (!optional && get(record) === undefined) fields.fault(absent)
    },
  }
}

/** Maps each path to its portable form. Paths that differ only in their hashes, as nameless chunks do, are left out. */
function portablePaths(cells: unknown[]): Map<unknown, string> {
  const paths = new Set(cells.filter((cell) => typeof cell === 'string'))
  const isHashed = areHashed([...paths])
  const namesakes = groupBy(paths, (path) => portableFile(path.trim(), isHashed))
  return new Map([...namesakes].flatMap(([short, group]) => (short && group.length === 1 ? [[group[0], short]] : [])))
}

/**
 * Mends ambiguous ids. `a/b` + `c` and `a` + `b/c` join to one text, so there slashes are escaped and empty parts kept.
 */
function keepApart(ids: (string | undefined)[], lists: Parts[]): (string | undefined)[] {
  const firsts = new Map<string | undefined, Parts>()
  const ambiguous = new Set<string | undefined>()
  for (const [index, list] of lists.entries()) {
    const first = firsts.get(ids[index])
    if (!first) firsts.set(ids[index], list)
    else if (first.some((text, place) => text !== list[place])) ambiguous.add(ids[index])
  }
  const escaped = (list: Parts): string => list.map((text = '') => text.replace(/[%/]/g, encodeURIComponent)).join('/')
  return ids.map((id, index) => (ambiguous.has(id) ? escaped(lists[index]!) : id))
}
