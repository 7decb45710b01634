import { isObject } from '../model/collections.ts'
import { DeltagateError } from '../model/error.ts'
import type { Mapping } from '../model/mapping.ts'
import { customJson, hasOtherKeys } from './formats/benchmarks/custom-json.ts'
import { type Format, hasKeys, asRows, type TextFormat } from './formats/format.ts'
import { NATIVE } from './formats/index.ts'
import { inferMappings } from './infer/index.ts'
import { checkCaseCount, checkDepth } from './limits.ts'
import { parseRun, savedCaseSchema } from './native.ts'
import { type FileResults, hasLostSample, joinObservations, type ReadFile } from './observations.ts'
import type { TextFile } from './syntax/source.ts'
import { findXmlElements } from './syntax/xml.ts'

interface FormatResults {
  format: string
  results: FileResults
}

/** Whether the file is deltagate's own JSON report or settings file. Neither is ever read as results. */
export function isDeltagateFile({ path, json }: TextFile): boolean {
  return /(?:^|\/)\.?deltagate\.ya?ml$/i.test(path) || hasKeys(json, 'deltagate', 'verdict')
}

/** Reads a file in the native format, or in the first of these formats that recognises it. */
export function readKnownFormat(source: TextFile, formats: Format[], askedAs?: string): ReadFile | undefined {
  if (isNative(source.json)) return readNative(source.json, source.path)
  const isLog = source.json === undefined
  const xml = isLog ? readXml(source, formats) : undefined
  if (xml) return joinResults(source.path, xml)
  const text = isLog ? readText(source, formats) : []
  const data = text.length === 0 || source.hasJson ? readData(source, formats, askedAs) : []
  if (data.length === 0) return text.length > 0 ? joinResults(source.path, text) : undefined

  // The file has both data and console output. The console output repeats the data less exactly, but is the only place
  // that shows a failed build, so only its failures are kept.
  const failures = text.map(({ format, results }) => ({
    format,
    results: {
      observations: results.observations.filter(({ status }) => status === 'fail'),
      incomplete: results.incomplete,
    },
  }))
  return joinResults(source.path, [...data, ...failures.filter(({ results }) => results.observations.length > 0)])
}

function readData({ table, path }: TextFile, formats: Format[], askedAs: string | undefined): FormatResults[] {
  if (!table) return []
  // Appending to a file, or piping several programs into one, puts whole documents in a row.
  const values = table.syntax === 'jsonl' ? asRows(table.data) : []
  const natives = [table.data, ...values].filter(isNative)
  if (natives.length > 0) return natives.map((value) => readNative(value, path))
  // A spreadsheet may have changed the header's letter case.
  const firstInLowerCase = table.syntax === 'csv' && asRows(table.data).slice(0, 1).map(inLowerCase)
  for (const format of formats) {
    if (format.syntax !== 'data') continue
    const recognised = (value: unknown): boolean =>
      format.recognises(value, askedAs) &&
      !(format === customJson && askedAs === undefined && isProjectLayout(value as object[]))
    const documents = recognised(table.data) ? [table.data] : values.filter(recognised)
    if (documents.length === 0 && firstInLowerCase && recognised(firstInLowerCase))
      documents.push(asRows(table.data).map(inLowerCase))
    if (documents.length > 0)
      return documents.map((value) => ({ format: format.name, results: format.read(value, path, askedAs) }))
  }
  return []
}

/**
 * Whether a list of names and values is in a project's own layout, and not in github-action-benchmark's custom format.
 * It is if inference finds a meaning in some further key: a part of the id, a status, a direction or a metric.
 */
function isProjectLayout(data: object[]): boolean {
  if (!hasOtherKeys(data)) return false
  const { mappings, unplaced } = inferMappings({ path: 'results', syntax: 'json', data })
  return mappings.length !== 1 || unplaced.length > 0 || !readsOnlyValue(mappings[0]!)
}

function readsOnlyValue({ id, status, error, exclude, arm, sides, metrics = [] }: Mapping): boolean {
  const [first, ...others] = Object.values(metrics)
  const hasDirection = typeof first === 'object' && typeof first?.better === 'object'
  return id === 'name' && others.length === 0 && !hasDirection && !(status ?? error ?? exclude ?? arm ?? sides)
}

function inLowerCase(row: unknown): object {
  return Object.fromEntries(Object.entries(row as object).map(([key, cell]) => [key.toLowerCase(), cell]))
}

function isNative(data: unknown): data is Record<string, unknown> {
  return isObject(data) && 'deltagate' in data && ('cases' in data || typeof data.deltagate === 'number')
}

function readNative(data: Record<string, unknown>, path: string): ReadFile {
  if (Array.isArray(data.cases)) checkCaseCount(data.cases.length, path)
  try {
    const run = parseRun(data, path, savedCaseSchema)
    const { cases, environment, commit, time, incomplete } = run
    checkDepth(environment, path)
    const results = { observations: cases, environment, commit, time, incomplete }
    const needsMerging = cases.some(({ metrics }) => metrics?.some(hasLostSample))
    return { path, format: NATIVE, run: needsMerging ? undefined : run, results }
  } catch (error) {
    // Checking the depth of every case in advance would slow the commonest path, so it is checked only after an
    // unexpected error, which may be a stack overflow.
    if (!(error instanceof DeltagateError)) checkDepth(data, path)
    throw error
  }
}

function readXml({ text, path }: TextFile, formats: Format[]): FormatResults[] | undefined {
  for (const format of formats) {
    if (format.syntax !== 'xml') continue
    const roots = findXmlElements(text, format.roots, path)
    if (roots.length > 0) return roots.map((root) => ({ format: format.name, results: format.read(root, path) }))
  }
  return undefined
}

function readText(source: TextFile, formats: Format[]): FormatResults[] {
  const { text, path } = source
  const log = text.replaceAll('\u00A0', ' ')
  const candidates = formats.filter((format) => format.syntax === 'text')
  const isMarked = ({ marks }: TextFormat, within: string): boolean => marks.some((mark) => within.includes(mark))
  const owner = candidates.find((format) => format.owns && isMarked(format, log))
  let lines = owner && log.split('\n')
  const rest = lines?.filter((line) => !owner!.owns!(line)).join('\n') ?? log
  const likely = candidates.filter((format) => format === owner || isMarked(format, rest))
  if (likely.length === 0) return []
  lines ??= log.split('\n')
  // A JSON line that quotes console output is not console output.
  if (rest.includes('{"')) lines = lines.map((line) => (line.startsWith('{"') ? '' : line))
  const readBy = (some: TextFormat[]): FormatResults[] =>
    some
      .map((format) => ({ format: format.name, results: format.read(lines, path) }))
      .filter(({ results }) => results.observations.length > 0)
  const found = readBy(likely.filter(({ wraps }) => !wraps))
  return found.length > 0 || source.hasJson ? found : readBy(likely.filter(({ wraps }) => wraps))
}

function joinResults(path: string, found: FormatResults[]): ReadFile {
  const parts = found.map(({ results }) => results)
  return {
    path,
    format: [...new Set(found.map(({ format }) => format))].join(', '),
    results: {
      ...parts[0],
      observations: joinObservations(parts),
      warnings: parts.flatMap(({ warnings = [] }) => warnings),
      incomplete: parts.flatMap(({ incomplete = [] }) => incomplete),
      retried: joinRetried(parts),
    },
  }
}

function joinRetried(parts: FileResults[]): FileResults['retried'] {
  const ids = parts.flatMap(({ retried }) => retried?.ids ?? [])
  if (ids.length === 0) return undefined
  return { ids, asNamesakes: parts.flatMap(({ retried, observations }) => retried?.asNamesakes ?? observations) }
}
