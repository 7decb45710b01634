// The files that a command names: its scripts and data, and the programs that it and those scripts call.
import { readFileSync, statSync } from 'node:fs'
import { delimiter, isAbsolute, join, relative, resolve, sep } from 'node:path'
import type { Checkout } from './checkout.ts'

/** A longer file is taken for data, and not for a script. */
const LONGEST_SCRIPT = 100_000

type ShellContext = Pick<Checkout, 'cwd' | 'env'>

/** The absolute paths of the existing files and folders that the text has as words. */
export function pathsIn(text: string, place: ShellContext): string[] {
  return [...new Set(wordsIn(text, place).map((word) => resolve(place.cwd, word)))].filter((path) => statOf(path))
}

/** The text of `run`, followed by the text of each script in the checkout that `run` names. */
export function scriptsOf(checkout: Checkout): string {
  const isScript = (path: string): boolean =>
    isWithin(path, checkout.root) && isFile(path) && statOf(path)!.size <= LONGEST_SCRIPT
  const scripts = pathsIn(checkout.plan.run, checkout).filter(isScript)
  return [checkout.plan.run, ...scripts.map((path) => readFileSync(path, 'utf8'))].join('\n')
}

/** The paths of the programs on the `PATH` that the text has as words. */
export function programsIn(text: string, place: ShellContext): string[] {
  const folders = searchPath(place.env.PATH)
  const names = new Set(wordsIn(text, place).filter((word) => !word.includes('/')))
  return [...names].flatMap((name) => folders.map((folder) => join(folder, name)).find(isFile) ?? [])
}

export function searchPath(value = ''): string[] {
  return value.split(delimiter).filter((folder) => isAbsolute(folder))
}

export function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false
}

/**
 * Expands variables and splits the text into words. Quotes are ignored, since they may hold a command, as hyperfine's
 * do.
 */
function wordsIn(text: string, { env }: ShellContext): string[] {
  const expanded = text.replace(/\$\{?(\w+)\}?|~(?=\/)/g, (_, name: string | undefined) => env[name ?? 'HOME'] ?? '')
  return expanded.match(/[\p{L}\d_./+@-]+/gu) ?? []
}

/** Undefined on any error, since a word may be too long for a file's name, or be a path that leads through a file. */
function statOf(path: string): { isFile(): boolean; size: number } | undefined {
  try {
    return statSync(path)
  } catch {
    return undefined
  }
}
