import { basename } from 'node:path'
import { DeltagateError } from '../model/error.ts'
import type { Settings } from '../model/settings.ts'
import { readResults } from '../read/index.ts'
import type { Reading } from '../read/types.ts'
import { loadFiles } from './load.ts'

/** Reads a file or a folder. */
export function readPath(path: string, settings: Settings, like?: Reading): Reading {
  const files = loadFiles(path)
  try {
    return readResults(files, settings, like)
  } catch (error) {
    if (error instanceof DeltagateError) error.message = located(error.message, path)
    throw error
  }
}

/** Readers name files relative to the path that was given, and two runs' files often share a name. */
export function located(message: string, path: string): string {
  const name = basename(path)
  if (message.includes(path)) return message
  return message.startsWith(name) ? path + message.slice(name.length) : `${path}: ${message}`
}
