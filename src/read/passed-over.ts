// Sorts the files that nothing read into those that are not results, and those that look like results and are reported.
import { quote } from '../model/validate.ts'
import { NOT_RESULT_FILES, RESULTS } from '../words/lexicon/layout.ts'
import { hasDirection } from '../words/unit-in-name.ts'
import { has, wordsOf } from '../words/vocabulary.ts'
import { DeltagateError } from '../model/error.ts'
import { readKnownFormat } from './detect.ts'
import { formatsNamed } from './formats/index.ts'
import { baseName } from './ids.ts'
import { inferMappings } from './infer/index.ts'
import type { ReadFile } from './observations.ts'
import { crashIn, holdsResults, isEmptyReport, isIdle, recordsIn, reportsError } from './signs.ts'
import type { TextFile } from './syntax/source.ts'
import { listPaths } from './unread.ts'

const SEARCHED_CHARACTERS = 1_000_000
const SEARCHED_CASES = 20
// The roots of xUnit's, Robot Framework's and doctest's reports.
const OTHER_XML = /^\s*<(?:assemblies|robot|doctest)[\s>]/im
// Go's heading, or a figure such as `120 ns/op` or `1,500 ops/sec`.
const OTHER_OUTPUT = /^goos: |\d ?(?:[nuµm]s\/(?:op|iter)|ops\/s)|^Requests\/sec: /m
const NOT_RESULT_NAMES = /(?:std|\b|_)err|(?:\b|_)logs?(?:\b|_)|readme|licen[cs]e|notes|requirements/i

/** Reasons why the run may lack results, given the `unread` files and the files that were `read`. */
export function gapsIn(unread: TextFile[], read: ReadFile[]): string[] {
  const empty = unread.filter(isLeftEmpty)
  const suspect = unread.filter(
    (source) =>
      !empty.includes(source) &&
      !crashIn(source) &&
      (isBroken(source) || (looksLikeResults(source) && !repeatsReadFile(source, read))),
  )
  const cure = 'Mend it, describe it with a `read:` mapping, or leave it out of the path.'
  return [
    ...(empty.length > 0 ? [`Nothing was written to ${listPaths(empty)}. Check that every benchmark ran.`] : []),
    ...(suspect.length > 0 ? [`Looks like results, but was not read: ${listPaths(suspect)}. ${cure}`] : []),
    ...unread.flatMap(describeCrash),
  ]
}

export function describeCrash(source: TextFile): string[] {
  const line = crashIn(source)
  return line ? [`${source.path} tells of a crash or a failed build (${quote(line)}), so cases may be missing.`] : []
}

/** Whether the file has results in any format or layout, regardless of the `format` and `read` settings. */
export function hasResults(source: TextFile): boolean {
  const known = knownFormatOf(source)
  if (known) return known.results.observations.some(({ status }) => status !== 'fail')
  const { table } = source
  return table !== undefined && holdsResults(table.data) && (source.isData || isInferable(source))
}

/**
 * Whether a file that should hold results is empty. A file of standard error is not one: it is empty when all is well.
 */
function isLeftEmpty({ isEmpty, isOutput, path, json }: TextFile): boolean {
  return (isEmpty && isOutput && !/err/i.test(path)) || (Array.isArray(json) && json.length === 0)
}

/** Whether the file is what a harness leaves when it stops before its first result: a bare header, or an empty report. */
function isBroken(source: TextFile): boolean {
  const { isData, promised, json } = source
  if (!isData || isNamedAsNonResult(source)) return false
  return promised === 'csv' ? isIdle(source) : json !== undefined && (isEmptyReport(json) || reportsError(json))
}

function looksLikeResults(source: TextFile): boolean {
  if (knownFormatOf(source)?.results.observations.length) return true
  if (isNamedAsNonResult(source) || isIdle(source)) return false
  const { path, isData, isOutput, promised, extension, table } = source
  const start = source.text.slice(0, SEARCHED_CHARACTERS)
  if (OTHER_XML.test(start.slice(0, 1000))) return true
  if (!isData && !isOutput) return extension !== 'log' && OTHER_OUTPUT.test(start)
  // A YAML file that is named after benchmarks more likely holds their settings.
  if (promised !== 'yaml' && has(wordsOf(baseName(path)), RESULTS)) return true
  if (!isData) return OTHER_OUTPUT.test(start) || isInferable(source)
  const lacksValue = ([key, cell]: [string, unknown]): boolean => (cell === null || cell === '') && hasDirection(key)
  return isInferable(source) || Object.entries(recordsIn(table?.data)[0] ?? {}).some(lacksValue)
}

function isNamedAsNonResult({ path }: TextFile): boolean {
  const name = baseName(path).replace(/(?:\.\w+){1,2}$/, '')
  return NOT_RESULT_NAMES.test(name) || has(wordsOf(name).slice(-1), NOT_RESULT_FILES)
}

function isInferable({ table }: TextFile): boolean {
  return table !== undefined && inferMappings(table).mappings.length > 0
}

function knownFormatOf(source: TextFile): ReadFile | undefined {
  try {
    return readKnownFormat(source, formatsNamed(undefined))
  } catch (error) {
    if (error instanceof DeltagateError) return undefined
    throw error
  }
}

/** Whether the file names most cases of a file that was read, as a tool's console output or second export does. */
function repeatsReadFile(source: TextFile, read: ReadFile[]): boolean {
  const words = new Set(wordsOf(source.text.slice(0, SEARCHED_CHARACTERS)))
  const isNamed = ({ id }: { id: string }): boolean => {
    // The last part that is no parameter: `Quick` in `Sorts.Quick(N: 10)`, `get` in `cache/get/size=10`.
    const name = id
      .replace(/\(.*/, '')
      .split(/[/.:]/)
      .findLast((part) => /^\p{L}[^=]*$/u.test(part))
    return wordsOf(name ?? id).every((word) => words.has(word))
  }
  return read.some(({ results }) => {
    const some = results.observations.slice(0, SEARCHED_CASES)
    return some.filter(isNamed).length > some.length / 2
  })
}
