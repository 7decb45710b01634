// Runs one of the user's commands under bash. When the command ends, every process that it started is killed.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, fstatSync, openSync, readFileSync, readSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '../../files/file-set.ts'
import { DeltagateError, messageOf } from '../../model/error.ts'
import { LIMITS, tooLarge } from '../../read/limits.ts'
import { undoAfter } from './cleanup.ts'
import { Activity } from './threads.ts'

const BASH = ['bash', '--noprofile', '--norc', '-eo', 'pipefail', '-c']
/** The log gets this many bytes from each end of a long stream. */
const LOGGED_BYTES = 500_000
/**
 * A wrapper that reports the command's status on descriptor 3 at once, and then keeps the core busy. The loop ends by
 * itself if this process is killed outright.
 */
const HOLD_CORE = 'status=0; "$@" 3>&- || status=$?; echo $status >&3; while kill -0 $PPID; do :; done'
/**
 * A wrapper that kills what the command left running. Windows finds no children of a process that has ended, but bash
 * still knows its job's group.
 */
const END_GROUP = 'set -m; "$@" & status=0; wait $! || status=$?; kill -KILL -- -$! 2>/dev/null || true; exit $status'

export interface Launch {
  cwd: string
  env: NodeJS.ProcessEnv
  /** A program and its arguments that bash is started through, such as `taskset -c 3`. */
  through?: string[]
  /** Kills the command. */
  signal: AbortSignal
  /** Whether to return standard output, because it holds results. */
  readsStdout?: boolean
  /** Whether to sample the command's threads, for `activity`. */
  isWatched?: boolean
  /** Called when the command ends. A busy loop takes its place on the core until this resolves. */
  holdCore?: () => Promise<unknown>
}

export interface ShellResult {
  /** Undefined if the command succeeded. Otherwise how it ended, as in `exited with status 2`. */
  failure: string | undefined
  wasStopped: boolean
  ms: number
  /** How long before its end the command last wrote to standard output. */
  silentMs: number
  /** Empty unless `readsStdout` was set. */
  stdout: Buffer
  /** Standard output, then standard error, for the log. */
  output: string
  activity: Activity | undefined
}

export async function shell(script: string, launch: Launch): Promise<ShellResult> {
  const { cwd, env, through = [], signal, holdCore } = launch
  // Files and not pipes: a child that is left behind cannot hold them open, and reading takes no time from the benchmark.
  const folder = tempFolder()
  const [stdout, stderr] = ['stdout', 'stderr'].map((name) => openSync(join(folder, name), 'w+')) as [number, number]
  const wrapper = holdCore ? HOLD_CORE : process.platform === 'win32' ? END_GROUP : undefined
  const [program, ...words] = [...through, ...(wrapper ? [...BASH, wrapper, 'bash'] : []), ...BASH, script]
  const started = performance.now()
  const stdio = ['ignore' as const, stdout, stderr, ...(holdCore ? ['pipe' as const] : [])]
  const child = spawn(program!, words, { cwd, env, stdio, detached: process.platform !== 'win32' })
  const activity = launch.isWatched ? Activity.watch(child.pid, stdout) : undefined

  const kill = (): void => killTree(child)
  const end = (): void => {
    signal.removeEventListener('abort', kill)
    activity?.stop()
    kill()
    for (const file of [stdout, stderr]) closeSync(file)
    rmSync(folder, { recursive: true, force: true })
  }
  signal.addEventListener('abort', kill)
  if (signal.aborted) kill()
  return undoAfter(end, async () => {
    const reportedStatus = holdCore ? [once(child.stdio[3]!, 'data').then(([line]) => [Number(String(line))])] : []
    const [status, killedBy] = await Promise.race([once(child, 'exit'), ...reportedStatus]).catch((error: unknown) => {
      throw new DeltagateError(`Cannot start ${program} in ${cwd} (${messageOf(error)}). Check that it is installed.`)
    })
    const [ms, wasStopped] = [performance.now() - started, status !== 0 && signal.aborted]
    const { size, mtimeMs } = fstatSync(stdout)
    const silentMs = size > 0 ? Date.now() - mtimeMs : ms
    activity?.stop()
    await holdCore?.()
    if (launch.readsStdout && size > LIMITS.fileBytes)
      throw tooLarge('The standard output of `run`', LIMITS.fileBytes, 'Write the results to a file in `path`')
    const failure = killedBy ? `was killed by ${killedBy}` : `exited with status ${status}`
    return {
      failure: status === 0 ? undefined : failure,
      wasStopped,
      ms,
      silentMs,
      stdout: launch.readsStdout ? readFileSync(join(folder, 'stdout')) : Buffer.alloc(0),
      output: [stdout, stderr].map(excerptOf).filter(Boolean).join('\n'),
      activity,
    }
  })
}

/** Whether a program runs here and succeeds. */
export function works([program, ...words]: string[]): boolean {
  return spawnSync(program!, words, { stdio: 'ignore' }).status === 0
}

/**
 * The file's text, or both ends of a long file. It is cut only between lines: the runner would not mask half a secret.
 */
function excerptOf(file: number): string {
  const { size } = fstatSync(file)
  const textAt = (position: number, length: number): string => {
    const bytes = Buffer.alloc(length)
    return bytes.toString('utf8', 0, readSync(file, bytes, 0, length, position))
  }
  if (size <= 2 * LOGGED_BYTES) return textAt(0, size).trimEnd()
  const [start, end] = [textAt(0, LOGGED_BYTES), textAt(size - LOGGED_BYTES, LOGGED_BYTES)]
  const lines = [...start.split('\n').slice(0, -1), `[most of ${size} bytes left out]`, ...end.split('\n').slice(1)]
  return lines.join('\n').trimEnd()
}

function killTree({ pid, exitCode, signalCode }: ChildProcess): void {
  if (pid === undefined) return
  if (process.platform === 'win32') {
    // The id of a process that has ended may be another's by now.
    if (exitCode === null && signalCode === null) works(['taskkill', '/t', '/f', '/pid', String(pid)])
    return
  }
  try {
    process.kill(-pid, 'SIGKILL')
  } catch {
    // Nothing of the group is left.
  }
}
