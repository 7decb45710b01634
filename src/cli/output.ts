import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { DeltagateError, messageOf } from '../model/error.ts'
import { printable } from '../render/printable.ts'
import type { Options } from './options.ts'

/** Writes a report to `--output`, or else to standard output. */
export function emit(report: string | Iterable<string>, { output }: Options): void {
  const chunks = typeof report === 'string' ? [report] : report
  if (output === undefined) {
    for (const chunk of chunks) process.stdout.write(chunk)
    return
  }
  try {
    mkdirSync(dirname(output), { recursive: true })
    const file = openSync(output, 'w')
    for (const chunk of chunks) writeFileSync(file, chunk)
    closeSync(file)
  } catch (error) {
    throw new DeltagateError(`Cannot write ${output} (${messageOf(error)}). Give --output a file that can be written.`)
  }
}

/** One line on standard error. */
export function say(message: string): void {
  process.stderr.write(`${printable(message)}\n`)
}

/** Colour only on a terminal, and never under NO_COLOR. */
export function terminalOf({ output }: Options): { color: boolean; columns?: number } {
  if (output !== undefined || !process.stdout.isTTY) return { color: false }
  return { color: !process.env.NO_COLOR && process.env.TERM !== 'dumb', columns: process.stdout.columns }
}
