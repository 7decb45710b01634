import type { Field } from '../../model/mapping.ts'
import { listOf } from '../../model/run.ts'
import { closestTo, quote } from '../../model/validate.ts'
import { count } from '../../words/numbers.ts'
import type { DataTable } from '../syntax/source.ts'
import { textOf } from './cells.ts'
import { type Getter, getterOf, listFieldPaths } from './paths.ts'
import type { DataRecord } from './records.ts'

/** One of a record's two sides, and the word that `{side}` stands for. */
export interface NamedSide {
  index: 0 | 1
  word: string
}

const RECORDS_LISTED = 200
const FIELDS_SHOWN = 12

/** Reads the fields of one mapping's records, and keeps a warning for each thing that could not be read. */
export class Fields {
  readonly #table: DataTable
  readonly #records: DataRecord[]
  readonly #faults = new Map<string, { records: number; example: unknown }>()
  readonly #leftOut = new Map<string, number>()
  readonly #warnings = new Set<string>()

  constructor(table: DataTable, records: DataRecord[]) {
    this.#table = table
    this.#records = records
  }

  /** A getter for the field. Warns if no record has the field, unless its absence is `expected` and no typo is likely. */
  getter(field: Field | undefined, side?: NamedSide, absence: 'expected' | 'unexpected' = 'unexpected'): Getter {
    if (field === undefined) return () => undefined
    if (typeof field === 'object' && field !== null && 'text' in field) return () => field.text
    const paths = pathsOfField(field, side)
    if (paths.length === 0) return () => undefined
    const options = typeof field === 'object' && field !== null && 'field' in field ? field : undefined
    const get = firstWithValue(
      paths.map((path) => getterOf(path, this.#table.data, /csv|text/.test(this.#table.syntax))),
    )
    if (!options?.optional && !this.anyHas(get)) this.#noteAbsence(paths[0]!, absence)
    return options?.after || options?.before ? (record) => cut(get(record), options) : get
  }

  /** A getter that joins the values of all the fields into one text, or gives undefined if none has a value. */
  fingerprint(fields: Field | Field[] | undefined, side?: NamedSide): (record: DataRecord) => string | undefined {
    const getters = listOf(fields).map((field) => this.getter(field, side))
    if (getters.length === 0) return () => undefined
    return (record) => {
      const texts = getters.map((get) => textOf(get(record)))
      return texts.some(Boolean) ? texts.join(' ') : undefined
    }
  }

  anyHas(get: Getter): boolean {
    return this.#records.some((record) => get(record) !== undefined)
  }

  warn(text: string): void {
    this.#warnings.add(text)
  }

  /** Counts a record that has this fault, for one warning. `{}` in the text is replaced by the first example. */
  fault(text: string, example?: unknown): void {
    const fault = this.#faults.get(text)
    if (fault) fault.records++
    else this.#faults.set(text, { records: 1, example })
  }

  /** Counts a record that cannot be read, for this reason. */
  leaveOut(reason: string): void {
    this.#leftOut.set(reason, (this.#leftOut.get(reason) ?? 0) + 1)
  }

  incomplete(): string[] {
    return Array.from(
      this.#leftOut,
      ([reason, records]) => `in ${count(records, 'record')}, ${reason}, so the record is left out.`,
    )
  }

  warnings(): string[] {
    const faults = Array.from(
      this.#faults,
      ([text, { records, example }]) => `in ${count(records, 'record')}, ${text.replace('{}', () => quote(example))}`,
    )
    return [...this.#warnings, ...faults]
  }

  #noteAbsence(path: string, absence: 'expected' | 'unexpected'): void {
    const known = this.#knownPaths(path)
    const leaf = path.split('.').at(-1)
    const misspelt = closestTo(path, known)
    if (!misspelt && absence === 'expected') return
    const near = misspelt ?? known.find((other) => other.split('.').at(-1) === leaf)
    const shown = known.slice(0, FIELDS_SHOWN).map(quote).join(', ') + (known.length > FIELDS_SHOWN ? ', …' : '')
    let cure = known.length > 0 ? `The records have ${shown}.` : 'The records are plain values: write "@" for one.'
    if (near) cure = `Did you mean ${quote(near)}?`
    if (path.includes('{side}')) cure = 'Add sides to say what {side} stands for.'

    this.warn(`no record has the field ${quote(path)}. ${cure}`)
  }

  #knownPaths(like: string): string[] {
    if (like.startsWith('$')) return listFieldPaths([{ value: this.#table.data }]).map((path) => `$.${path}`)
    const step = Math.ceil(this.#records.length / RECORDS_LISTED)
    const records = this.#records.filter((_, index) => index % step === 0)
    const parents = records.flatMap(({ parent }) => listOf(parent))
    return [...listFieldPaths(records), ...listFieldPaths(parents).map((path) => `^.${path}`)]
  }
}

/** The field's first path, for use in a message or for finding a unit or a meaning in its words. */
export function nameOf(field: Field, side?: NamedSide): string {
  return pathsOfField(field, side)[0] ?? ''
}

/** Whether the field reads something else for each side. */
export function dependsOnSide(field: Field): boolean {
  return (typeof field === 'object' && field !== null && 'sides' in field) || nameOf(field).includes('{side}')
}

export function pathsOfField(field: Field, side: NamedSide | undefined): string[] {
  if (typeof field !== 'object' || field === null) {
    const path = String(field ?? '~')
    return [side ? path.replaceAll('{side}', () => side.word) : path]
  }
  if ('text' in field) return [field.text]
  if ('sides' in field) return listOf(field.sides[side?.index ?? 1] ?? undefined)
  return listOf(field.field).flatMap((path) => pathsOfField(path, side))
}

function firstWithValue(getters: Getter[]): Getter {
  if (getters.length === 1) return getters[0]!
  return (record) => {
    const cells = getters.map((get) => get(record)).filter((cell) => cell !== undefined)
    return cells.find((cell) => cell !== null && cell !== '') ?? cells[0]
  }
}

function cut(cell: unknown, { after, before }: { after?: string; before?: string }): unknown {
  if (typeof cell !== 'string') return cell
  const rest = after && cell.includes(after) ? cell.slice(cell.indexOf(after) + after.length) : cell
  return before && rest.includes(before) ? rest.slice(0, rest.indexOf(before)) : rest
}
