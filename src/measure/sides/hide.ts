// Two ways to hide a folder from a command: by moving the folder, or by mounting an empty one over it.
import { spawn } from 'node:child_process'
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { DeltagateError, messageOf } from '../../model/error.ts'
import { undoAfter } from '../process/cleanup.ts'
import { works } from '../process/shell.ts'

/**
 * A script that puts the folder back when its standard input closes, which happens even if this process is killed
 * outright.
 */
const WATCHDOG = 'read -r _ || { [ -d "$1" ] && rm -rf "$0" && mv "$1" "$0"; }'

/** Does work while a folder is hidden. The work must put the words of `through` in front of its commands. */
export type Hide = <T>(work: (through: string[]) => Promise<T>) => Promise<T>

/** Where a folder is while it is hidden. */
function asideOf(folder: string): string {
  return `${folder}.deltagate-aside`
}

/** Undoes `byMoving`, if that has not been done. */
export function putBack(folder: string): void {
  if (!existsSync(asideOf(folder))) return
  rmSync(folder, { recursive: true, force: true })
  renameSync(asideOf(folder), folder)
}

/** Hides a folder by renaming it, so it must be ours to move. An empty folder stands in its place meanwhile. */
export function byMoving(folder: string): Hide {
  return async (work) => {
    // What an earlier job left there is stale.
    rmSync(asideOf(folder), { recursive: true, force: true })
    const cwd = process.cwd()
    // Windows does not move a process's working folder.
    process.chdir(tmpdir())
    const watchdog = spawn('bash', ['-c', WATCHDOG, folder, asideOf(folder)], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    })
    const undo = (): void => {
      putBack(folder)
      watchdog.kill('SIGKILL')
      process.chdir(cwd)
    }
    return undoAfter(undo, () => {
      moveAside(folder)
      return work([])
    })
  }
}

function moveAside(folder: string): void {
  try {
    renameSync(folder, asideOf(folder))
    mkdirSync(folder)
  } catch (error) {
    const cure = 'It must not be a mount point or in use, and the folder that holds it must be writable.'
    throw new DeltagateError(
      `Cannot move ${folder} aside, to check that each side runs its own code (${messageOf(error)}). ${cure}`,
    )
  }
}

/** Hides a folder from the command alone, which sees it empty. Undefined without Linux's mount namespaces. */
export function byMounting(folder: string): Hide | undefined {
  const mount = ['--mount', 'sh', '-c', 'mount -t tmpfs none "$0" && exec "$@"', folder]
  const through = [
    ['unshare', ...mount],
    ['unshare', '--map-root-user', ...mount],
  ].find((each) => works([...each, 'true']))
  return through && ((work) => work(through))
}
