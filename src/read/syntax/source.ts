import { DeltagateError } from '../../model/error.ts'
import { checkDepth } from '../limits.ts'
import { consoleAdvice } from './console-output.ts'
import { type Csv, parseCsv } from './csv.ts'
import { decode } from './decode.ts'
import { isFigure } from './header.ts'
import { findJsonValues, parseStrictJson } from './json.ts'
import { withoutTerminalCodes, withoutTimestamps } from './terminal.ts'
import { parseText } from './text.ts'
import { checkYamlSize, parseYaml } from './yaml.ts'

/** A file that may hold results. */
export interface ResultFile {
  /** Relative to the folder or artifact, with forward slashes: the same on every machine. */
  path: string
  bytes: Uint8Array
}

/** A file as plain data. The rows of JSON Lines, CSV and text are an array of objects. */
export interface DataTable {
  path: string
  syntax: 'json' | 'jsonl' | 'yaml' | 'csv' | 'text'
  data: unknown
  /** For text: the line number of the first figures that look like a table but gave no rows. */
  unreadLine?: number
}

const SYNTAXES = new Map<string, DataTable['syntax'] | 'xml'>([
  ['json', 'json'],
  ['jsonl', 'jsonl'],
  ['ndjson', 'jsonl'],
  ['yaml', 'yaml'],
  ['yml', 'yaml'],
  ['csv', 'csv'],
  ['tsv', 'csv'],
  ['xml', 'xml'],
])
const STARTS_AS_JSON = /^\s*(?:\{\s*"|\[\s*[{[])/
const STARTS_AS_YAML = /^(?:---|%YAML|- |[\w"'][^\n:,;]{0,80}:(?: |$))/
// Many logs start as YAML does, and its parser is too slow to try on a long one.
const LONGEST_UNNAMED_YAML = 100_000
/** A longer text is taken for a log, and is not searched for tables. */
const LONGEST_REPORT = 2_000_000

/** Decodes a file. Undefined if it is not text. */
export function openSource({ path, bytes }: ResultFile): TextFile | undefined {
  if (/\.ya?ml$/i.test(path)) checkYamlSize(bytes.length, path)
  const text = decode(bytes, path)
  return text === undefined ? undefined : new TextFile(path, text)
}

/** A text file that may hold results. It is parsed lazily, only as far as its readers ask. */
export class TextFile {
  readonly path: string
  readonly extension: string
  /**
   * The syntax that the file's extension promises. The content decides how the file is read, and `promised` decides
   * whether a failure to read it is an error.
   */
  readonly promised: DataTable['syntax'] | 'xml' | undefined
  /** The value of a file that is well-formed JSON throughout. */
  readonly json: unknown
  readonly warnings: string[] = []
  readonly #raw: string
  #text?: string
  #parsed?: { table?: DataTable; fault?: DeltagateError }

  constructor(path: string, raw: string) {
    this.path = path
    this.extension = /\.(\w+)(?:\.gz)?$/i.exec(path)?.[1]?.toLowerCase() ?? ''
    this.promised = SYNTAXES.get(this.extension)
    this.json = /^\s*[{[]/.test(raw) ? parseStrictJson(raw) : undefined
    this.#raw = raw
  }

  /** The text without colours and timestamps, and with `\n` ending each line. */
  get text(): string {
    return (this.#text ??= withoutTimestamps(withoutTerminalCodes(this.#raw)))
  }

  get isEmpty(): boolean {
    return !/\S/.test(this.#raw)
  }

  /** Whether the extension or the first characters say that the file is data, unlike a log that merely contains some. */
  get isData(): boolean {
    return this.promised !== undefined || (this.extension !== 'log' && STARTS_AS_JSON.test(this.#raw))
  }

  /** Whether the extension is one for a program's saved output, as opposed to its log. */
  get isOutput(): boolean {
    return this.extension === 'txt' || this.extension === 'out'
  }

  /** Whether some line starts a JSON object. */
  get hasJson(): boolean {
    return this.text.includes('{') && /^(?:\[\s{0,80})?\{\s{0,80}"/m.test(this.text)
  }

  /** The file's content as data. Undefined when it has none, or when there is a `fault`. */
  get table(): DataTable | undefined {
    return this.#parse().table
  }

  get fault(): DeltagateError | undefined {
    return this.#parse().fault
  }

  /** Advice on exporting results, if the file is the console output of a tool that has a better export. */
  get advice(): string | undefined {
    return this.isData ? undefined : consoleAdvice(this.text)
  }

  #parse(): { table?: DataTable; fault?: DeltagateError } {
    try {
      this.#parsed ??= { table: this.#findTable() }
    } catch (fault) {
      if (!(fault instanceof DeltagateError)) throw fault
      this.#parsed = { fault }
    }
    return this.#parsed
  }

  #findTable(): DataTable | undefined {
    if (this.json !== undefined) return this.#jsonTable([this.json])
    if (this.promised === 'yaml') return this.#yamlTable()
    if (this.promised === 'csv' && !STARTS_AS_JSON.test(this.#raw)) return this.#csvTable(this.#csv())
    if (/^\s*<[?!\w]/.test(this.#raw)) return undefined
    const values = findJsonValues(this.text, this.path)
    if (values.length > 0) return this.#jsonTable(values)
    const { rows = [], unreadLine } = this.text.length > LONGEST_REPORT || this.advice ? {} : parseText(this.text)
    const text = rows.length > 0 ? ({ path: this.path, syntax: 'text', data: rows, unreadLine } as const) : undefined
    try {
      return this.#unnamedTable(rows.length) ?? text
    } catch (fault) {
      if (text && fault instanceof DeltagateError) return text
      throw fault
    }
  }

  /**
   * Tries YAML or CSV on a file whose extension promises neither. Much text parses as those by chance, so they count
   * only if they explain more than reading it as text did, which gave `textRows` rows.
   */
  #unnamedTable(textRows: number): DataTable | undefined {
    const firstLine = /^[^#\n].{0,100}/m.exec(this.text)?.[0] ?? ''
    if (STARTS_AS_YAML.test(firstLine) && this.text.length <= LONGEST_UNNAMED_YAML) {
      const yaml = this.advice ? undefined : this.#yamlTable()
      return countNumbers(yaml?.data) >= textRows ? yaml : undefined
    }
    const csv = this.#csv()
    const hasBars = csv?.delimiter === '|'
    if (!csv || (this.advice && !hasBars) || (hasBars && textRows > 0)) return undefined
    return csv.rows.length + Number(csv.delimiter === '\t') > textRows ? this.#csvTable(csv) : undefined
  }

  #jsonTable(values: unknown[]): DataTable {
    const isRows = values.length > 1 || (this.promised === 'jsonl' && !Array.isArray(values[0]))
    const data = isRows ? values : values[0]
    checkDepth(data, this.path)
    return { path: this.path, syntax: isRows ? 'jsonl' : 'json', data }
  }

  #yamlTable(): DataTable | undefined {
    const documents = parseYaml(this.text, this.path)
    const data = documents.length > 1 ? documents : documents[0]
    return typeof data === 'object' ? { path: this.path, syntax: 'yaml', data } : undefined
  }

  #csv(): Csv | undefined {
    // A time at the start of a row is a cell and stays. If the first line starts with one too, they are a log's
    // timestamps.
    const plain = withoutTerminalCodes(this.#raw)
    return parseCsv(plain.startsWith(this.text.slice(0, 10)) ? plain : this.text, this.path)
  }

  #csvTable(csv: Csv | undefined): DataTable | undefined {
    this.warnings.push(...(csv?.warnings ?? []))
    return csv && { path: this.path, syntax: 'csv', data: csv.rows }
  }
}

function countNumbers(data: unknown): number {
  if (typeof data !== 'object' || data === null) return Number(isFigure(String(data)))
  return Object.values(data).reduce((sum: number, value) => sum + countNumbers(value), 0)
}
