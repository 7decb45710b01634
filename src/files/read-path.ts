import { basename } from 'node:path'
import { DeltagateError } from '../model/error.ts'
import type { Settings } from '../model/resolve-settings.ts'
import { readResults } from '../read/index.ts'
import type { Reading } from '../read/types.ts'
import { loadFiles } from './load.ts'

/** Reads a file or a folder. Messages name files relative to it, so errors get the path itself in front. */
export function readPath(path: string, settings: Settings, like?: Reading): Reading {
  const files = loadFiles(path)
  try {
    return readResults(files, settings, like)
  } catch (error) {
    if (error instanceof DeltagateError && !error.message.includes(path)) {
      const name = basename(path)
      error.message = error.message.startsWith(name)
        ? path + error.message.slice(name.length)
        : `${path}: ${error.message}`
    }
    throw error
  }
}
