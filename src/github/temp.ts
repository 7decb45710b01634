import { mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** A new folder that the runner removes after the job, so that no step's files meet another's. */
export function tempFolder(): string {
  return mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), 'deltagate-'))
}

/** Files on disk, and the folder that their names in an artifact are relative to. */
export interface FileSet {
  root: string
  paths: string[]
}

export function writeTempFile(name: string, content: string): FileSet {
  const root = tempFolder()
  writeFileSync(join(root, name), content)
  return { root, paths: [join(root, name)] }
}
