// The interfaces of a format, and the helpers with which a format recognises and validates what a tool wrote.
import * as z from 'zod'
import { isObject } from '../../model/collections.ts'
import type { FileResults } from '../observations.ts'
import { isLostNumber } from '../syntax/numbers.ts'
import type { ResultFile, TextFile } from '../syntax/source.ts'
import type { XmlElement } from '../syntax/xml.ts'

interface FormatBase {
  /** The format's name in the `format` setting and in `inspect`. */
  name: string
  /** Other names for `format`, such as github-action-benchmark's. Formats may share one. */
  aliases?: string[]
  /** Whether `other` is a by-product that the tool writes beside its results at `path`, and so need not be read. */
  claims?: (path: string, other: TextFile) => boolean
}

/** Console output. One log may hold several such formats, and any other lines. `lineFormat` makes one. */
export interface TextFormat extends FormatBase {
  syntax: 'text'
  /** Texts that mark the format. A log with none of them has no results in it, so the log's lines need not be tried. */
  marks: string[]
  /**
   * Whether only this format prints such a line. As those lines are most of a log, skipping them speeds up the search
   * for other formats' marks.
   */
  owns?: (line: string) => boolean
  /** The tool times another program. If the log has that program's own results, only those are read. */
  wraps?: boolean
  /** Gives no observations when the lines are not in this format. The last line is empty unless it was cut off. */
  read(lines: string[], path: string): FileResults
}

/** JSON, JSON Lines, YAML or CSV. `askedAs` is the name that the `format` setting gave, in lower case. */
export interface DataFormat extends FormatBase {
  syntax: 'data'
  /** A quick check for the format's distinctive keys. Once that passes, whatever `read` cannot read is an error. */
  recognises(data: unknown, askedAs?: string): boolean
  read(data: unknown, path: string, askedAs?: string): FileResults
}

export interface XmlFormat extends FormatBase {
  syntax: 'xml'
  roots: string[]
  read(root: XmlElement, path: string): FileResults
}

/** A tree of files that only make sense together. */
export interface FolderFormat extends FormatBase {
  syntax: 'folder'
  /** Returns the results, and as `owned` every file that belongs to the tree. No other format reads those files. */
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

/** A list of figures, with NaN for each that has no value. */
export const figures = z
  .array(figure)
  .nullish()
  .transform((values) => values?.map((value) => value ?? NaN) ?? [])

export const label = z.string().min(1, 'is empty: give it a name')

/** Optional text. A value of any other type becomes undefined, and is not an error. */
export const remark = z.string().optional().catch(undefined)

export function hasKeys(value: unknown, ...keys: string[]): value is Record<string, unknown> {
  return isObject(value) && keys.every((key) => Object.hasOwn(value, key))
}

/** The data as a list of rows. JSON Lines with a single line is parsed as a lone object. */
export function asRows(data: unknown): unknown[] {
  return Array.isArray(data) ? data : [data]
}

/** Whether `data[key]` is a list in which some item has all these keys. */
export function listsRecords(data: unknown, key: string, ...keys: string[]): boolean {
  return isObject(data) && Array.isArray(data[key]) && data[key].some((item) => hasKeys(item, ...keys))
}

/** Whether `other` is a CSV file that is named like the results at `path`, and whose header starts with `header`. */
export function isCsvExport(path: string, other: TextFile, header: string): boolean {
  const stemOf = (name: string): string => name.replace(/\.\w+(?:\.gz)?$/, '')
  const start = other.promised === 'csv' ? other.text.slice(0, 200).replaceAll('"', '').replaceAll(';', ',') : ''
  return stemOf(other.path) === stemOf(path) && start.startsWith(header)
}
