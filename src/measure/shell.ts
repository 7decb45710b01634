// Runs one of the user's commands under bash. It ends with all that it started.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, openSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '../files/file-set.ts'
import { loadFiles } from '../files/load.ts'
import { DeltagateError, messageOf } from '../model/error.ts'
import { undoAfter } from './cleanup.ts'

export interface Launch {
  cwd: string
  env: NodeJS.ProcessEnv
  /** A program and its arguments that bash is started through, such as `taskset -c 3`. */
  through: string[]
  /** Kills the command. */
  signal: AbortSignal
}

export interface Outcome {
  /** Undefined if it succeeded. Otherwise how it ended, as in `exited with status 2`. */
  failure: string | undefined
  wasStopped: boolean
  stdout: Uint8Array
  /** Standard output, then standard error. */
  output: string
}

export async function shell(script: string, { cwd, env, through, signal }: Launch): Promise<Outcome> {
  // Files and not pipes: a child that is left behind cannot hold them open, and reading takes no time from the benchmark.
  const folder = tempFolder()
  const paths = [join(folder, 'stdout'), join(folder, 'stderr')] as const
  const [program, ...words] = [...through, 'bash', '--noprofile', '--norc', '-eo', 'pipefail', '-c', script]
  const files = paths.map((path) => openSync(path, 'w'))
  const child = spawn(program, words, { cwd, env, stdio: ['ignore', ...files], detached: process.platform !== 'win32' })
  for (const file of files) closeSync(file)

  const kill = (): void => killTree(child.pid)
  const end = (): void => {
    signal.removeEventListener('abort', kill)
    kill()
    rmSync(folder, { recursive: true, force: true })
  }
  signal.addEventListener('abort', kill)
  if (signal.aborted) kill()
  return undoAfter(end, async () => {
    const [status, killedBy] = await once(child, 'exit').catch((error: unknown) => {
      throw new DeltagateError(`Cannot start ${program} in ${cwd} (${messageOf(error)}). Check that it is installed.`)
    })
    const stdout = loadFiles(paths[0])[0]!.bytes
    const failure = killedBy ? `was killed by ${killedBy}` : `exited with status ${status}`
    return {
      failure: status === 0 ? undefined : failure,
      wasStopped: status !== 0 && signal.aborted,
      stdout,
      output: new TextDecoder().decode(stdout) + readFileSync(paths[1], 'utf8'),
    }
  })
}

/** Whether a program runs here and succeeds. */
export function works([program, ...words]: string[]): boolean {
  return spawnSync(program!, words, { stdio: 'ignore' }).status === 0
}

function killTree(pid: number | undefined): void {
  if (pid === undefined) return
  if (process.platform === 'win32') return void works(['taskkill', '/t', '/f', '/pid', String(pid)])
  try {
    process.kill(-pid, 'SIGKILL')
  } catch {
    // Nothing of the group is left.
  }
}
