// Errors and messages about files that could not be read.
import { DeltagateError, LayoutError } from '../model/error.ts'
import { quote } from '../model/validate.ts'
import type { TextFile } from './syntax/source.ts'

const MOST_LISTED = 10

interface FilePath {
  path: string
}

export function listPaths(files: FilePath[]): string {
  return listSome(files.map(({ path }) => path))
}

export function listSome(names: string[]): string {
  const rest = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : ''
  return names.slice(0, MOST_LISTED).join(', ') + rest
}

/** Throws if the file should hold results but is empty or broken. A log is allowed to be either. */
export function checkUnread(source: TextFile, isOnlyFile: boolean): void {
  const { path, promised, isData } = source
  if (source.isEmpty && (isData || isOnlyFile))
    throw new DeltagateError(`${path} is empty. Check that the benchmarks or tests ran, and wrote to it.`)
  if ((isData || ((isOnlyFile || source.isOutput) && source.hasJson)) && source.fault) throw source.fault

  const wrongSyntax = (syntax: string): DeltagateError =>
    new DeltagateError(`${path} is cut off or is not ${syntax}: ${startOf(source)}. Check the program that wrote it.`)
  if (promised === 'xml' && !source.text.trimEnd().endsWith('>')) throw wrongSyntax('XML')
  if (promised?.startsWith('json') && !source.table?.syntax.startsWith('json')) throw wrongSyntax('JSON')
}

function startOf({ text }: TextFile): string {
  return `it starts with ${quote(text.trimStart().slice(0, 100).replace(/\s+/g, ' '))}`
}

/**
 * The error for a run with no readable file. `hasResults` says that there are results, but not in the `format` asked
 * for.
 */
export function nothingToRead(
  files: FilePath[],
  unread: TextFile[],
  format: string | undefined,
  hasResults: boolean,
): DeltagateError {
  if (files.length === 0) return new DeltagateError('There are no result files. Check the path.')
  const only = files.length === 1 ? unread[0] : undefined
  const advised = unread.find(({ advice }) => advice)
  if (advised) return new DeltagateError(`No results found in ${advised.path}. ${advised.advice}`)
  const what = only ? `${only.path} (${startOf(only)})` : listPaths(files)
  if (format && hasResults)
    return new LayoutError(`No ${format} results in ${what}. Correct \`format\`, or remove it to have it detected.`)
  if (format)
    return new DeltagateError(
      `No ${format} results in ${what}. Check that the benchmarks ran, and that \`format\` is right.`,
    )
  const cure = unread.some((source) => source.isData && source.table)
    ? 'Check that it has cases. If it does, describe its layout with a `read:` mapping (docs/mappings.md).'
    : 'Check that the benchmarks ran and wrote a known format (docs/formats.md), JSON, YAML, CSV or a table.'
  return new DeltagateError(`No results found in ${what}. ${cure}`)
}
