import { DeltagateError } from '../../model/error.ts'
import { checkDepth } from '../limits.ts'
import { parseCsv } from './csv.ts'
import { decode } from './decode.ts'
import { findJsonValues, parseStrictJson } from './json.ts'
import { plainText, withoutTimestamps } from './terminal.ts'
import { parseYaml } from './yaml.ts'

/** A file that may hold results. */
export interface ResultFile {
  /** Relative to the folder or artifact, with forward slashes: the same on every machine. */
  path: string
  bytes: Uint8Array
}

/** JSON, JSON Lines, YAML or CSV as plain data. The rows of JSON Lines and CSV are an array of objects. */
export interface Table {
  path: string
  syntax: 'json' | 'jsonl' | 'yaml' | 'csv'
  data: unknown
}

const SYNTAXES = new Map<string, Table['syntax'] | 'xml'>([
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

/** Undefined when the file is not text. */
export function openSource({ path, bytes }: ResultFile): Source | undefined {
  const text = decode(bytes, path)
  return text === undefined ? undefined : new Source(path, text)
}

/** A text file, parsed no further than its readers ask. */
export class Source {
  readonly path: string
  readonly extension: string
  /** The syntax that its name promises. Content decides how it is read; this decides whether failing is an error. */
  readonly promised: Table['syntax'] | 'xml' | undefined
  /** The value of a file that is well-formed JSON throughout. */
  readonly json: unknown
  readonly warnings: string[] = []
  readonly #raw: string
  #text?: string
  #parsed?: { table?: Table; fault?: DeltagateError }

  constructor(path: string, raw: string) {
    this.path = path
    this.extension = /\.(\w+)(?:\.gz)?$/i.exec(path)?.[1]?.toLowerCase() ?? ''
    this.promised = SYNTAXES.get(this.extension)
    this.json = /^\s*[{[]/.test(raw) ? parseStrictJson(raw) : undefined
    this.#raw = raw
  }

  /** Without colours and timestamps, and with `\n` ending each line. */
  get text(): string {
    return (this.#text ??= withoutTimestamps(plainText(this.#raw)))
  }

  get isEmpty(): boolean {
    return !/\S/.test(this.#raw)
  }

  /** Whether its name or its start says that it holds data, unlike a log that merely contains some. */
  get isData(): boolean {
    return this.promised !== undefined || (this.extension !== 'log' && STARTS_AS_JSON.test(this.#raw))
  }

  /** Whether it is named as a program's saved output is, rather than as its log. */
  get isOutput(): boolean {
    return this.extension === 'txt' || this.extension === 'out'
  }

  /** Whether one of its lines starts a JSON object. */
  get hasJson(): boolean {
    return this.text.includes('{') && /^(?:\[\s{0,80})?\{\s{0,80}"/m.test(this.text)
  }

  /** Its JSON, JSON Lines, YAML or CSV. Undefined when it has none, or when there is a `fault`. */
  get table(): Table | undefined {
    return this.#parse().table
  }

  get fault(): DeltagateError | undefined {
    return this.#parse().fault
  }

  #parse(): { table?: Table; fault?: DeltagateError } {
    try {
      this.#parsed ??= { table: this.#findTable() }
    } catch (fault) {
      if (!(fault instanceof DeltagateError)) throw fault
      this.#parsed = { fault }
    }
    return this.#parsed
  }

  #findTable(): Table | undefined {
    if (this.json !== undefined) return this.#jsonTable([this.json])
    if (this.promised === 'yaml') return this.#yamlTable()
    if (this.promised === 'csv' && !STARTS_AS_JSON.test(this.#raw)) return this.#csvTable()
    if (/^\s*<[?!\w]/.test(this.#raw)) return undefined
    const values = findJsonValues(this.text, this.path)
    if (values.length > 0) return this.#jsonTable(values)
    const firstLine = /^[^#\n].{0,100}/m.exec(this.text)?.[0] ?? ''
    return STARTS_AS_YAML.test(firstLine) && this.text.length <= LONGEST_UNNAMED_YAML
      ? this.#yamlTable()
      : this.#csvTable()
  }

  #jsonTable(values: unknown[]): Table {
    const isRows = values.length > 1 || (this.promised === 'jsonl' && !Array.isArray(values[0]))
    const data = isRows ? values : values[0]
    checkDepth(data, this.path)
    return { path: this.path, syntax: isRows ? 'jsonl' : 'json', data }
  }

  #yamlTable(): Table | undefined {
    const documents = parseYaml(this.text, this.path)
    const data = documents.length > 1 ? documents : documents[0]
    return typeof data === 'object' ? { path: this.path, syntax: 'yaml', data } : undefined
  }

  #csvTable(): Table | undefined {
    // A time at the start of a row is a cell, unless the first line has one too.
    const plain = plainText(this.#raw)
    const csv = parseCsv(plain.startsWith(this.text.slice(0, 10)) ? plain : this.text, this.path)
    this.warnings.push(...(csv?.warnings ?? []))
    return csv && { path: this.path, syntax: 'csv', data: csv.rows }
  }
}
