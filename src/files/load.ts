import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { DeltagateError, messageOf } from '../model/error.ts'
import type { Config } from '../model/settings.ts'
import { readConfig } from '../read/config.ts'
import { LIMITS, tooLarge } from '../read/limits.ts'
import type { RunFiles } from '../read/reader.ts'
import { mayBeText, SNIFFED_BYTES } from '../read/syntax/decode.ts'
import type { ResultFile } from '../read/syntax/source.ts'
import { count } from '../words/numbers.ts'

export const CONFIG_FILES = ['deltagate.yml', 'deltagate.yaml']
const NEVER_RESULTS = new Set(['.git', 'node_modules', '__MACOSX'])

const REASONS: Record<string, string> = {
  ENOENT: 'does not exist. Check the path, and that the step that writes it ran',
  ENOTDIR: 'does not exist. Check the path',
  EISDIR: 'is a folder. Name a file',
  EACCES: 'may not be read. Check its permissions',
}

/** The run that a file or a folder holds. */
export function loadRun(path: string): RunFiles {
  return { files: loadFiles(path), locate: (message) => located(message, path) }
}

/** Makes a message name the `path` that was given. Readers use relative names, which two runs' files often share. */
function located(message: string, path: string): string {
  const name = basename(path)
  if (message.includes(path)) return message
  return message.startsWith(name) ? path + message.slice(name.length) : `${path}: ${message}`
}

/** Loads a file, or every file under a folder. */
export function loadFiles(path: string): ResultFile[] {
  return withFileErrors(path, () => {
    if (!statSync(path).isDirectory()) return [{ path: basename(path), bytes: loadBytes(path) }]
    const names: string[] = []
    for (const name of namesUnder(path, '', new Set())) {
      if (names.push(name) <= LIMITS.files) continue
      throw new DeltagateError(`${path} holds more than ${count(LIMITS.files, 'file')}. Name a folder of results only.`)
    }
    if (names.length === 0) throw new DeltagateError(`${path} is an empty folder. Check that the results go there.`)
    return names.map((name) => ({ path: name, bytes: loadBytes(join(path, name)) }))
  })
}

/** The settings file in a folder, if there is one. */
export function findConfigFile(folder = ''): string | undefined {
  return CONFIG_FILES.map((name) => join(folder, name)).find((path) => existsSync(path))
}

export function loadConfig(path: string): Config {
  return readConfig(
    withFileErrors(path, () => loadBytes(path)),
    path,
  )
}

function* namesUnder(folder: string, prefix: string, visited: Set<string>): Generator<string> {
  // Links are followed, but never in a circle.
  if (visited.size === visited.add(realpathSync(folder)).size) return
  for (const name of readdirSync(folder).toSorted()) {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false })
    if (stats?.isFile()) yield prefix + name
    else if (stats?.isDirectory() && !NEVER_RESULTS.has(name))
      yield* namesUnder(join(folder, name), `${prefix}${name}/`, visited)
  }
}

/** Loads a file. Of a binary file over the limit, such as a core dump, only the start: enough to pass it over. */
function loadBytes(path: string): Uint8Array {
  if (statSync(path).size <= LIMITS.fileBytes) return readFileSync(path)
  const start = loadStart(path)
  if (mayBeText(start)) throw tooLarge(path)
  return start
}

export function loadStart(path: string): Uint8Array {
  const start = new Uint8Array(SNIFFED_BYTES)
  const descriptor = openSync(path, 'r')
  try {
    return start.subarray(0, readSync(descriptor, start))
  } finally {
    closeSync(descriptor)
  }
}

export function withFileErrors<T>(path: string, load: () => T): T {
  try {
    return load()
  } catch (error) {
    const { code, path: culprit = path } = error as NodeJS.ErrnoException
    if (code === undefined) throw error
    throw new DeltagateError(`${culprit} ${REASONS[code] ?? `cannot be read (${messageOf(error)})`}.`)
  }
}
