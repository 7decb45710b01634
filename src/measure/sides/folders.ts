// Where the baseline is checked out. A path's length gets into programs, source maps and the layout of memory, and a
// file system has its own speed, so both are the working tree's.
import { randomBytes } from 'node:crypto'
import { chmodSync, existsSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { tempFolder, tempRoot } from '../../files/file-set.ts'

/** A name of one letter may well be taken. */
const TRIES = 20

export interface Twin {
  /** The empty folder. */
  root: string
  /** What to remove afterwards. */
  made: string
  /** Whether its file system and the length of its path are the working tree's. */
  isAlike: boolean
}

/** It has the same name too where it can: in the temporary folder, or else beside the working tree's parent. */
export function twinOf(tree: string): Twin {
  const [name, parent] = [basename(tree), dirname(tree)]
  const isOnSameDevice = (folder: string): boolean => statSync(folder).dev === statSync(tree).dev
  for (const holder of [realpathSync(tempRoot()), dirname(parent)].filter(isOnSameDevice)) {
    const made = newFolderIn(holder, lengthOf(tree) - lengthOf(join(holder, 'x', name)) + 1)
    if (made) return { root: withNeighbours(made, tree), made, isAlike: true }
  }
  const beside = newFolderIn(parent, lengthOf(name))
  if (beside) return { root: beside, made: beside, isAlike: isOnSameDevice(beside) }
  const made = realpathSync(tempFolder())
  return { root: withNeighbours(made, tree), made, isAlike: false }
}

/** Removes a folder of ours, read-only parts too. Returns whether it is gone: what root wrote there may remain. */
export function removeFolder(folder: string): boolean {
  const unlock = (path: string): void => {
    chmodSync(path, 0o700)
    for (const entry of readdirSync(path, { withFileTypes: true }))
      if (entry.isDirectory()) unlock(join(path, entry.name))
  }
  for (const prepare of [undefined, unlock]) {
    try {
      prepare?.(folder)
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
      return true
    } catch {
      // The next way is tried, or the caller told.
    }
  }
  return false
}

function lengthOf(path: string): number {
  return Buffer.byteLength(path)
}

function newFolderIn(holder: string, length: number): string | undefined {
  for (let i = 0; i < TRIES && length > 0; i++) {
    const name = Array.from(randomBytes(length), (byte) => String.fromCharCode(97 + (byte % 26))).join('')
    try {
      mkdirSync(join(holder, name), { mode: 0o755 })
      return join(holder, name)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') return undefined
    }
  }
  return undefined
}

/** Makes the twin's folder in `parent`, beside links to the tree's neighbouring checkouts, so that `../library` is found. */
function withNeighbours(parent: string, tree: string): string {
  mkdirSync(join(parent, basename(tree)))
  for (const name of readdirSync(dirname(tree))) {
    const neighbour = join(dirname(tree), name)
    if (neighbour !== tree && existsSync(join(neighbour, '.git')))
      symlinkSync(neighbour, join(parent, name), 'junction')
  }
  return join(parent, basename(tree))
}
