// Chooses the folder for the baseline's checkout. A path's length gets into programs, source maps and the layout of
// memory, and each file system has its own speed. So the folder is on the working tree's file system, with a path of
// equal length.
import { randomBytes } from 'node:crypto'
import { chmodSync, existsSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { tempFolder, tempRoot } from '../../files/file-set.ts'

/** How many random names are tried. A name of one letter may well be taken. */
const TRIES = 20

export interface Twin {
  /** The empty folder. */
  root: string
  /** The folder to remove afterwards: `root` or its parent. */
  made: string
  /** Whether its file system and the length of its path are the working tree's. */
  isAlike: boolean
}

/**
 * Makes an empty folder like the working tree. Where it can, the folder has the tree's name too, inside a new folder in
 * the temporary folder or beside the tree's parent. Otherwise it is a sibling of the tree, or any temporary folder.
 */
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

/**
 * Removes a folder of ours, read-only parts too. Returns whether it is gone: files that the root user wrote may remain.
 */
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
      // The next attempt follows, or false is returned.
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
