// Undoes things however the process ends: stops running commands, moves folders back and removes temporary ones.
import { constants } from 'node:os'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

const pending: (() => void)[] = []

/** Runs `undo` after `work`, or as soon as a signal comes. On a signal, the latest work is undone first. */
export async function undoAfter<T>(undo: () => void, work: () => Promise<T>): Promise<T> {
  if (pending.push(undo) === 1) listen('on')
  try {
    return await work()
  } finally {
    pending.splice(pending.indexOf(undo), 1)
    undo()
    if (pending.length === 0) listen('off')
  }
}

function listen(how: 'on' | 'off'): void {
  for (const signal of SIGNALS) process[how](signal, dieOf)
  process[how]('exit', undoAll)
}

function undoAll(): void {
  while (pending.length > 0) pending.pop()!()
}

function dieOf(signal: NodeJS.Signals): void {
  undoAll()
  listen('off')
  process.kill(process.pid, signal)
  // A container's first process ignores that signal. It must exit all the same, or the work would be undone twice.
  process.exit(128 + constants.signals[signal])
}
