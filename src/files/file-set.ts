// Sets of files on disk, which is what artifacts are made of: the files that patterns match, and temporary files.
import { appendFileSync, mkdirSync, mkdtempSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative, resolve, sep } from 'node:path'
import picomatch from 'picomatch'
import { escapePath, globSync } from 'tinyglobby'
import { loadFiles } from './load.ts'
import type { ResultFile } from '../read/syntax/source.ts'

/** Files on disk, and the folder that their names in an artifact are relative to. */
export interface FileSet {
  root: string
  paths: string[]
}

/**
 * Expands files, folders and globs, one a line; a leading `!` leaves matches out. The root follows from the patterns
 * and not from what they match, as with actions/upload-artifact, so that a file has one name in every run.
 */
export function findFiles(patterns: string, cwd = process.cwd()): FileSet {
  const lines = patterns
    .split('\n')
    .map((line) => withSlashes(line.trim()))
    .filter(Boolean)
  const ignore = lines.filter((line) => line.startsWith('!')).map((line) => line.slice(1))
  const included = lines.filter((line) => !line.startsWith('!'))
  const globs = included.map((line) => (statOf(resolve(cwd, line)) ? escapePath(line) : line))
  const paths = globSync(globs, { cwd, ignore, absolute: true }).map((path) => resolve(path))
  const roots = included.map((line) => rootOf(line, cwd))
  return { root: roots.reduce(commonFolder, roots[0] ?? cwd), paths: paths.toSorted() }
}

export function loadFileSet({ root, paths }: FileSet): ResultFile[] {
  return paths.map((path) => ({ path: withSlashes(relative(root, path)), bytes: loadFiles(path)[0]!.bytes }))
}

export function withSlashes(path: string): string {
  return path.replaceAll(sep, '/')
}

function rootOf(pattern: string, cwd: string): string {
  const base = resolve(cwd, statOf(resolve(cwd, pattern)) ? pattern : picomatch.scan(pattern).base)
  return statOf(base)?.isFile() ? dirname(base) : base
}

function commonFolder(a: string, b: string): string {
  const holdsB = relative(a, b).split(sep)[0] !== '..'
  return holdsB ? a : commonFolder(dirname(a), b)
}

function statOf(path: string): { isFile(): boolean } | undefined {
  return statSync(path, { throwIfNoEntry: false })
}

/** A new folder that the runner removes after the job, so that no step's files meet another's. */
export function tempFolder(): string {
  return mkdtempSync(join(tempRoot(), 'deltagate-'))
}

export function tempRoot(): string {
  return process.env.RUNNER_TEMP ?? tmpdir()
}

/** Writes one file into a new temporary folder, or adds it to `set`. */
export function writeTempFile(name: string, content: string | Iterable<string>, set?: FileSet): FileSet {
  const { root, paths } = set ?? { root: tempFolder(), paths: [] }
  const path = join(root, name)
  for (const chunk of typeof content === 'string' ? [content] : content) appendFileSync(path, chunk)
  return { root, paths: [...paths, path] }
}

export function writeTempFiles(files: ResultFile[]): FileSet {
  const root = tempFolder()
  const paths = files.map(({ path: name, bytes }) => {
    const path = join(root, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, bytes)
    return path
  })
  return { root, paths }
}
