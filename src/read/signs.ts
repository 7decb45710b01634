// Signs, in a file that gave no cases, that its run crashed, had nothing to run, or has results after all.
import { isObject, isVacant } from '../model/collections.ts'
import { CONTAINERS, RESULTS } from '../words/lexicon/layout.ts'
import { ERRORS } from '../words/lexicon/statuses.ts'
import { statusOfText } from '../words/status-words.ts'
import { only, wordsOf } from '../words/vocabulary.ts'
import { quantityOf } from './mapping/cells.ts'
import { isError } from './mapping/status.ts'
import type { TextFile } from './syntax/source.ts'

/** Only the end of a log is searched for a crash. Earlier, such a line may be what a passing test printed. */
const LAST_CHARACTERS = 3000
const CRASHES = [
  /^Traceback \(most recent call last\):/,
  /^(?:\S.{0,200}[: ])?(?:Segmentation fault|Aborted \(core dumped\)|Bus error|Illegal instruction)\b/,
  /^(?:\S{1,200} line \d+: +\d+ )?Killed(?:$| {2})/,
  /^(?:panic: |fatal error: |FATAL ERROR: |Exception in thread "main"|terminate called )/,
  // Node's last words after an uncaught error: Node.js v20.15.0
  /^Node\.js v\d+\.\d+\.\d+$/,
  // codec.go:2:23: undefined: x      sort.cpp:4:9: error: expected ';'      a.ts(3,1): error TS2304
  /^(?:\S{1,300}\.go:\d+:\d+: |\S{1,300}:\d+(?::\d+)?: (?:fatal )?error: |\S{1,300}: error (?:TS|CS)\d|error\[E\d+\])/,
  /^(?:g?make(?:\[\d+\])?: \*\*\* |ninja: build stopped|\[ERROR\] COMPILATION ERROR|Build FAILED\.)/,
  /^!+ Interrupted: \d+ errors? during collection/,
]
// ok  	example.org/util	0.002s      ?   	example.org/cmd	[no test files]      test result: ok. 0 passed; ...
const CLEAN_END =
  /^(?:PASS$|ok\s+\S+\s+(?:\d|\(cached\))|\?\s+\S+\s+\[no test files\]|test result: ok\. 0 passed| +(?:Running|Doc-tests) \S)/

/** The text that shows a crash or a failed build, if any: a line near the end of a log, or an `error` beside records. */
export function crashIn(source: TextFile): string | undefined {
  const { json } = source
  if (isObject(json) && typeof json.error === 'string' && isError(json.error) && recordsIn(json).length > 0)
    return json.error
  if (json !== undefined || source.promised === 'yaml' || source.text.trimEnd().endsWith('>')) return undefined
  const lines = source.text.slice(-LAST_CHARACTERS).split('\n')
  return lines.find((line) => CRASHES.some((crash) => crash.test(line)))
}

/** Whether the file is the output of a harness that ended well and had nothing to run. */
export function isIdle(source: TextFile): boolean {
  if (source.isEmpty) return true
  if (source.json !== undefined) return isEmptyReport(source.json) && !reportsError(source.json)
  const text = source.text.trimEnd()
  if (source.promised === 'csv') return !text.includes('\n') && /^[^\d]+[,;\t]/.test(text.slice(0, 1000))
  return CLEAN_END.test(text.slice(text.lastIndexOf('\n') + 1)) && !/^Benchmark/m.test(text) && !crashIn(source)
}

/** Whether the data has results in some shape, unlike what a run leaves when it crashes. */
export function holdsResults(data: unknown): boolean {
  return !isEmptyReport(data) && !(reportsError(data) && recordsIn(data).length === 0) && hasOutcome(data)
}

/** `[]`, or `{ "results": [] }` with no records under any other key. */
export function isEmptyReport(data: unknown): boolean {
  if (!isObject(data)) return isVacant(data)
  const isEmptied = ([key, value]: [string, unknown]): boolean =>
    isVacant(value) && only(wordsOf(key), CONTAINERS, RESULTS)
  return Object.entries(data).some(isEmptied) && recordsIn(data).length === 0
}

/** `{ "error": "out of memory" }` or `{ "status": "crashed" }` */
export function reportsError(data: unknown): boolean {
  const saysError = ([key, value]: [string, unknown]): boolean =>
    only(wordsOf(key), ERRORS) ? isError(value) : key === 'status' && statusOfText(String(value)) === 'fail'
  return isObject(data) && Object.entries(data).some(saysError)
}

/** The objects in the data, if it is a list, or else in its top-level lists other than lists of errors. */
export function recordsIn(data: unknown): Record<string, unknown>[] {
  const lists = isObject(data) ? Object.entries(data).filter(([key]) => !only(wordsOf(key), ERRORS)) : [['', data]]
  return lists.flatMap(([, list]) => (Array.isArray(list) ? list.filter(isObject) : []))
}

function hasOutcome(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.values(value).some(hasOutcome)
  return value === true || quantityOf(value) !== undefined || statusOfText(String(value)) === 'pass'
}
