// Keeps each side to its own code. docs/paired.md says what this can and cannot detect.
import { randomUUID } from 'node:crypto'
import { mkdirSync, renameSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, isAbsolute, join, sep } from 'node:path'
import { DeltagateError, messageOf } from '../model/error.ts'
import type { Run } from '../model/run.ts'
import { type Checkout, Crash, crashOr } from './checkout.ts'
import { undoAfter } from './cleanup.ts'
import type { Meter, Results } from './meter.ts'
import { works } from './shell.ts'

/** Each names one folder for all builds, so the later build would replace the earlier. */
const BUILD_FOLDERS = ['CARGO_TARGET_DIR', 'CARGO_BUILD_TARGET_DIR', 'CARGO_BUILD_BUILD_DIR', 'UV_PROJECT_ENVIRONMENT']

/** Does work while a folder is out of reach. The work starts its commands `through` these words. */
export type Hide = <T>(work: (through: string[]) => Promise<T>) => Promise<T>

/**
 * Measures a side alone with the other's checkout hidden. If that goes worse than expected, twice, and better with the
 * checkout in reach, the side takes its code from there.
 */
export async function measureIsolated(meter: Meter, checkout: Checkout, hideOther: Hide): Promise<Results> {
  const hidden = (): Promise<Results | Crash> => crashOr(hideOther((through) => meter.alone(checkout, through)))
  const ifAsGoodAs = (results: Results | Crash, run: Run): Results | undefined =>
    results instanceof Crash || passing(results.run) < passing(run) ? undefined : results

  const first = await hidden()
  const expected = ifAsGoodAs(first, meter.first.run)
  if (expected) return expected
  const inReach = await meter.alone(checkout)
  const sound = ifAsGoodAs(first, inReach.run) ?? ifAsGoodAs(await hidden(), inReach.run)
  if (sound) return sound
  throw new DeltagateError(
    `Both sides might measure the same code: ${checkout.name} runs in full only while the other side's checkout is in reach. ` +
      'Install and build in `setup`, into the checkout itself (for Python, a virtual environment there), and use relative paths.' +
      (first instanceof Crash ? ` ${first.message}` : ''),
  )
}

function passing({ cases }: Run): number {
  return cases.filter(({ status = 'pass' }) => status === 'pass').length
}

/** For a folder that is ours to move. An empty one stands in its place meanwhile. */
export function byMoving(folder: string): Hide {
  return (work) => {
    const away = `${folder}.deltagate-${randomUUID()}`
    const cwd = process.cwd()
    // Windows does not move a process's working folder.
    process.chdir(tmpdir())
    try {
      renameSync(folder, away)
    } catch (error) {
      process.chdir(cwd)
      const cure = 'It must not be a mount point or in use, and the folder that holds it must be writable.'
      throw new DeltagateError(
        `Cannot move ${folder} aside, to check that each side runs its own code (${messageOf(error)}). ${cure}`,
      )
    }
    mkdirSync(folder)
    const putBack = (): void => {
      rmSync(folder, { recursive: true, force: true })
      renameSync(away, folder)
      process.chdir(cwd)
    }
    return undoAfter(putBack, () => work([]))
  }
}

/** For a folder that must stay as it is: the command alone sees it empty. Undefined without Linux's user namespaces. */
export function byMounting(folder: string): Hide | undefined {
  const mount = 'mount -t tmpfs none "$0" && exec "$@"'
  const through = ['unshare', '--map-root-user', '--mount', 'sh', '-c', mount, folder]
  return works([...through, 'true']) ? (work) => work(through) : undefined
}

/** The environment with paths into the working tree turned to `checkout`, and with build folders under `scratch`. */
export function baselineEnvironment(
  env: NodeJS.ProcessEnv,
  tree: string,
  checkout: string,
  scratch: string,
): NodeJS.ProcessEnv {
  const turned = (path: string): string =>
    `${path}${sep}`.startsWith(tree + sep) ? checkout + path.slice(tree.length) : path
  return Object.fromEntries(
    Object.entries(env).map(([name, value = '']) => {
      const own = value.split(delimiter).map(turned).join(delimiter)
      const isShared = BUILD_FOLDERS.includes(name) && own === value && isAbsolute(value)
      return [name, isShared ? join(scratch, name) : own]
    }),
  )
}
