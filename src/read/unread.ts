// What to say about the files that nothing could read.
import { DeltagateError } from '../model/error.ts'
import { quote } from '../model/validate.ts'
import type { Source } from './source.ts'
import type { ResultFile } from './types.ts'

const MOST_LISTED = 10

export function listPaths(files: { path: string }[]): string {
  const more = files.length > MOST_LISTED ? ` and ${files.length - MOST_LISTED} more` : ''
  return (
    files
      .slice(0, MOST_LISTED)
      .map(({ path }) => path)
      .join(', ') + more
  )
}

/** Throws if the file looks like results but is empty or broken. A log may be either. */
export function checkUnread(source: Source, isOnlyFile: boolean): void {
  const { path, promised, isData } = source
  if (source.isEmpty && (isData || isOnlyFile))
    throw new DeltagateError(`${path} is empty. Check that the benchmarks or tests ran, and wrote to it.`)
  if (isData && source.fault) throw source.fault
  if (promised === 'xml' ? !/>\s*$/.test(source.text.slice(-100)) : promised?.startsWith('json') && !isJson(source)) {
    const syntax = promised === 'xml' ? 'XML' : 'JSON'
    throw new DeltagateError(
      `${path} is cut off or is not ${syntax}: ${startOf(source)}. Check the program that wrote it.`,
    )
  }
}

function isJson({ table }: Source): boolean {
  return table?.syntax === 'json' || table?.syntax === 'jsonl'
}

function startOf({ text }: Source): string {
  return `it starts with ${quote(text.trimStart().slice(0, 100).split('\n')[0])}`
}

export function describeUnread(unread: Source[], notResults: string[]): { warnings: string[]; notes: string[] } {
  const files = [...unread, ...notResults.map((path) => ({ path }))]
  // Standard error's file is empty when all is well.
  const empty = unread.filter(
    ({ isEmpty, extension, path }) => isEmpty && ['txt', 'out'].includes(extension) && !/err/i.test(path),
  )
  return {
    warnings: empty.length > 0 ? [`Nothing was written to ${listPaths(empty)}. Check that every benchmark ran.`] : [],
    notes: files.length > 0 ? [`Passed over, as not results: ${listPaths(files)}.`] : [],
  }
}

export function nothingToRead(files: ResultFile[], unread: Source[], format: string | undefined): DeltagateError {
  if (files.length === 0) return new DeltagateError('There are no result files. Check the path.')
  const only = files.length === 1 ? unread[0] : undefined
  const what = only ? `${only.path} (${startOf(only)})` : listPaths(files)
  if (format)
    return new DeltagateError(`No ${format} results in ${what}. Correct \`format\`, or remove it to have it detected.`)
  const cure = unread.some((source) => source.isData && source.table)
    ? 'Check that it has cases. If it does, describe its layout with a `read:` mapping (docs/mappings.md).'
    : 'Check that the benchmarks ran and wrote a known format (docs/formats.md), or JSON, YAML or CSV.'
  return new DeltagateError(`No results found in ${what}. ${cure}`)
}
