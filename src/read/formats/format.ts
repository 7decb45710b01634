// What a format is, and the pieces with which it recognises and checks what a tool wrote.
import * as z from 'zod'
import { isObject } from '../../model/collections.ts'
import type { FileResults } from '../observations.ts'
import { isLostNumber } from '../syntax/numbers.ts'
import type { ResultFile, Source } from '../syntax/source.ts'
import type { XmlElement } from '../syntax/xml.ts'

interface Named {
  /** What `format` and `inspect` call it. */
  name: string
  /** Other names for `format`, such as github-action-benchmark's. Formats may share one. */
  aliases?: string[]
  /** Whether the tool writes `other` beside its results at `path`, with nothing more to read in it. */
  claims?: (path: string, other: Source) => boolean
}

/** Console output. One log may hold several such formats, and any other lines. `lineFormat` makes one. */
export interface TextFormat extends Named {
  syntax: 'text'
  /** A log with none of these texts has no results in this format, so its lines need not be tried. */
  marks: string[]
  /** Whether only this format prints such a line. Other formats' marks are not looked for in those, which are most of a log. */
  owns?: (line: string) => boolean
  /** The tool times another program. If the log has that program's own results, only those are read. */
  wraps?: boolean
  /** Gives no observations when the lines are not in this format. The last line is empty unless it was cut off. */
  read(lines: string[], path: string): FileResults
}

/** JSON, JSON Lines, YAML or CSV. `askedAs` is the name that the `format` setting gave, in lower case. */
export interface DataFormat extends Named {
  syntax: 'data'
  /** A quick look at its marks. Once that says yes, whatever `read` cannot read is an error. */
  recognises(data: unknown, askedAs?: string): boolean
  read(data: unknown, path: string, askedAs?: string): FileResults
}

export interface XmlFormat extends Named {
  syntax: 'xml'
  roots: string[]
  read(root: XmlElement, path: string): FileResults
}

/** A tree of files that only make sense together. */
export interface FolderFormat extends Named {
  syntax: 'folder'
  /** What it found, and every file that belongs to the tree, which nothing else then reads. */
  read(files: ResultFile[]): { found: { path: string; results: FileResults }[]; owned: ResultFile[] }
}

export type Format = TextFormat | DataFormat | XmlFormat | FolderFormat

/** A number, perhaps written as text. What tools write for "no value" (null, NaN, N/A, nothing) is undefined. */
export function figureOf(value: unknown): number | undefined {
  const number = isWrittenFigure(value) ? Number(value) : value
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined
}

/** As `figureOf`, but NaN where the tool wrote NaN, infinity or null. */
export function statedFigure(value: unknown): number | undefined {
  return isLostNumber(value) ? NaN : figureOf(value)
}

const isWrittenFigure = (value: unknown): boolean => typeof value === 'string' && /\d/.test(value)

/** As `figureOf`, but text with digits that is no number is an error. */
export const figure = z.preprocess(
  (value) => (isWrittenFigure(value) && Number.isNaN(Number(value)) ? value : figureOf(value)),
  z.number().optional(),
)

/** A list of figures, with NaN for those that have no value. */
export const figures = z
  .array(figure)
  .nullish()
  .transform((values) => values?.map((value) => value ?? NaN) ?? [])

export const label = z.string().min(1, 'is empty: give it a name')

/** Text that is nice to have: anything else is undefined. */
export const remark = z.string().optional().catch(undefined)

export function hasKeys(value: unknown, ...keys: string[]): value is Record<string, unknown> {
  return isObject(value) && keys.every((key) => Object.hasOwn(value, key))
}

/** The rows of a list, or the lone row that JSON Lines of one line comes as. */
export function rowsOf(data: unknown): unknown[] {
  return Array.isArray(data) ? data : [data]
}

/** Whether `data[key]` is a list in which some item has all these keys. */
export function listsRecords(data: unknown, key: string, ...keys: string[]): boolean {
  return isObject(data) && Array.isArray(data[key]) && data[key].some((item) => hasKeys(item, ...keys))
}

/** Whether `other` is a CSV file with the name of the results at `path`, and with a header that starts so. */
export function isCsvExport(path: string, other: Source, header: string): boolean {
  const stemOf = (name: string): string => name.replace(/\.\w+(?:\.gz)?$/, '')
  const start = other.promised === 'csv' ? other.text.slice(0, 200).replaceAll('"', '').replaceAll(';', ',') : ''
  return stemOf(other.path) === stemOf(path) && start.startsWith(header)
}
