// Completes the mappings of a file, so that every number and flag in it is accounted for. A field that no mapping reads
// is ignored only if it is known not to be a result. The rest is shown, so a wrong guess elsewhere hides nothing.
import { groupBy } from '../../model/collections.ts'
import type { Mapping } from '../../model/mapping.ts'
import { ANSWERS } from '../../words/lexicon/cases.ts'
import { HISTOGRAMS, METADATA } from '../../words/lexicon/layout.ts'
import { MEASURED_SIZE } from '../../words/lexicon/measures.ts'
import { DIFFERENCES, EFFORT_QUALIFIERS, MACHINE_STATE, REPEATS, VERDICT_CODES } from '../../words/lexicon/roles.ts'
import { has, only, wordsOf } from '../../words/vocabulary.ts'
import { samplesIn } from '../mapping/cells.ts'
import { momentIn } from '../mapping/latest.ts'
import { restOf } from '../mapping/index.ts'
import { pathOf } from '../mapping/paths.ts'
import { flagOf, numberOf, type FieldNode } from '../mapping/rest.ts'
import { isRound } from '../syntax/numbers.ts'
import type { DataTable } from '../syntax/source.ts'
import { type Column, columnOf, numbersOf } from './columns.ts'
import { measureOf } from './measures.ts'
import { type Role, roleOf } from './roles.ts'
import { isAside } from './shapes.ts'

// A field beyond these limits is shown and not ignored, which is the safe choice.
const RECORDS_EXAMINED = 2000
const FIELDS_EXAMINED = 5000

interface Leftover extends Column {
  keys: string[]
  role?: Role
  hasMetrics: boolean
  /** How many records each mapping of the file has. */
  counts: number[]
}

/** The reasons to ignore a field. The first that holds is used. Each is something that a harmless run may change. */
const REASONS: [reason: string, holds: (field: Leftover) => boolean][] = [
  ['times of day', (c) => c.role === 'moment' || c.sample.every((cell) => typeof cell === 'string' && momentIn(cell))],
  ['text', (c) => (!c.role && !c.sample.every(isValue)) || has(c.leaf.slice(-1), ANSWERS)],
  ['facts about the run', (c) => (c.role === 'fact' || MACHINE_STATE.test(c.words.join(' '))) && !looksMeasured(c)],
  ['labels', (c) => /label|serial|repetition/.test(c.role ?? '') && !has(c.leaf, VERDICT_CODES)],
  ['repetition counts', (c) => c.role !== undefined && isEffort(c)],
  ['counts of the cases', (c) => c.role === 'counter' && c.cells.length === 1 && c.counts.includes(Number(c.cells[0]))],
  ['differences of other numbers', (c) => c.role === 'derived' && c.hasMetrics && has(c.leaf, DIFFERENCES)],
]

/** The mappings with their `ignore` lists, and the fields that they leave to `rest`. */
export function withIgnored(written: Mapping[], table: DataTable): { mappings: Mapping[]; unplaced: string[] } {
  const { rest, recordsOf } = restOf(table, written)
  const counts = written.map((mapping) => recordsOf(mapping).length).filter((count) => count > 1)
  const unplaced: string[] = []
  const mappings = written.map((mapping) => {
    const [walk, records] = [rest.walker(mapping), mapping.rest ? recordsOf(mapping) : []]
    const cells = new Map<FieldNode, unknown[]>()
    for (let index = 0; index < records.length; index += Math.ceil(records.length / RECORDS_EXAMINED))
      walk(records[index]!, (place, cell) => cells.get(place)?.push(cell) ?? cells.set(place, [cell]))
    const fields = [...cells].slice(0, FIELDS_EXAMINED).map(([{ keys }, own]) => {
      const column = columnOf(keys, own)
      const role = /number/.test(column.kind) ? roleOf(column) : undefined
      return { ...column, keys, role, counts, hasMetrics: mapping.metrics !== undefined }
    })
    const { shown = [], ...ignore } = { ...mapping.ignore, ...sortFields(fields) }
    unplaced.push(...shown.map((field) => (field === '@' ? mapping.records! : field)))
    return Object.keys(ignore).length > 0 ? { ...mapping, ignore } : mapping
  })
  return { mappings, unplaced }
}

/** Lists each field's path under its reason, or under `shown`. A section with no result in it is listed as a whole. */
function sortFields(fields: Leftover[]): Record<string, string[]> {
  const sorted: Record<string, string[]> = {}
  const sectionOf = ({ keys }: Leftover): string =>
    JSON.stringify(keys.slice(0, keys.slice(0, -1).findIndex(reasonOfSection) + 1))
  for (const [section, members] of groupBy(fields, sectionOf)) {
    const keys = JSON.parse(section) as string[]
    const common = keys.length > 0 ? reasonOfSection(keys.at(-1)!) : undefined
    const mayBeResult = (field: Leftover): boolean =>
      common === 'settings' ? !numbersOf(field).every(isRound) : common !== 'histograms' && looksMeasured(field)
    const reasonOf = (field: Leftover): string =>
      common && !mayBeResult(field) ? common : (REASONS.find(([, holds]) => holds(field))?.[0] ?? 'shown')
    if (common && !members.map(reasonOf).includes('shown')) (sorted[common] ??= []).push(pathOf(keys))
    else for (const field of members) (sorted[reasonOf(field)] ??= []).push(field.field as string)
  }
  return sorted
}

function reasonOfSection(key: string): string | undefined {
  if (has(wordsOf(key), HISTOGRAMS)) return 'histograms'
  if (!isAside(key)) return undefined
  return has(wordsOf(key), METADATA) ? 'facts about the run' : 'settings'
}

/** Whether the column may be a result wherever it stands: a time, rate, score or memory in use that is not round. */
function looksMeasured(column: Column): boolean {
  const { category } = measureOf(column)
  const isResult =
    category === 'size' ? MEASURED_SIZE.test(column.name) && !column.words.includes('total') : category !== 'unknown'
  return isResult && !numbersOf(column).every(isRound) && !MACHINE_STATE.test(column.words.join(' '))
}

function isValue(cell: unknown): boolean {
  return flagOf(cell) !== undefined || samplesIn(cell).some((sample) => numberOf(sample) !== undefined)
}

/** Whether the field says how often a case ran: `iterations` and `num_warmup_runs`, but not `failed_runs`. */
function isEffort({ leaf, above, role }: Leftover): boolean {
  const countsSamples = /^(?:n|count)$/.test(leaf.join()) && above.length > 0 && role !== 'parameter'
  return countsSamples || (has(leaf, REPEATS) && only(leaf, REPEATS, EFFORT_QUALIFIERS))
}
