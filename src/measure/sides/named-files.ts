// The files that a command names: its scripts and data, and the programs that it and those scripts call.
import { readFileSync, statSync } from 'node:fs'
import { delimiter, isAbsolute, join, relative, resolve } from 'node:path'
import type { Checkout } from './checkout.ts'

/** A longer file is data, and no script. */
const LONGEST_SCRIPT = 100_000

type Place = Pick<Checkout, 'cwd' | 'env'>

/** The existing files and folders that stand in the text as words, in full. */
export function pathsIn(text: string, place: Place): string[] {
  return [...new Set(wordsIn(text, place).map((word) => resolve(place.cwd, word)))].filter((path) => statOf(path))
}

/** The text of `run`, with that of the scripts in the checkout that it names. */
export function scriptsOf(checkout: Checkout): string {
  const isScript = (path: string): boolean =>
    isWithin(path, checkout.root) && isFile(path) && statOf(path)!.size <= LONGEST_SCRIPT
  const scripts = pathsIn(checkout.plan.run, checkout).filter(isScript)
  return [checkout.plan.run, ...scripts.map((path) => readFileSync(path, 'utf8'))].join('\n')
}

/** The programs on the `PATH` that stand in the text as words. */
export function programsIn(text: string, place: Place): string[] {
  const folders = searchPath(place.env.PATH)
  const names = new Set(wordsIn(text, place).filter((word) => !word.includes('/')))
  return [...names].flatMap((name) => folders.map((folder) => join(folder, name)).find(isFile) ?? [])
}

export function searchPath(value = ''): string[] {
  return value.split(delimiter).filter((folder) => isAbsolute(folder))
}

export function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path)
  return !way.startsWith('..') && !isAbsolute(way)
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false
}

/** Quotes do not group here, since a command may hold another, as hyperfine's does. */
function wordsIn(text: string, { env }: Place): string[] {
  const expanded = text.replace(/\$\{?(\w+)\}?|~(?=\/)/g, (_, name: string | undefined) => env[name ?? 'HOME'] ?? '')
  return expanded.match(/[\p{L}\d_./+@-]+/gu) ?? []
}

/** A word may be too long for a name, or lead through a file. */
function statOf(path: string): { isFile(): boolean; size: number } | undefined {
  try {
    return statSync(path)
  } catch {
    return undefined
  }
}
