// Where the command writes: reports to a file or standard output, all else to standard error.
import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { DeltagateError, messageOf } from '../model/error.ts'
import { printable } from '../render/printable.ts'
import type { Terminal } from '../render/text.ts'

const QUIET_MS = 1000
const MS_BETWEEN_LOG_LINES = 5000

/** Writes a report to `--output`, or else to standard output. */
export function emit(report: string | Iterable<string>, output: string | undefined): void {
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
export function terminalOf(output: string | undefined): Terminal {
  if (output !== undefined || !process.stdout.isTTY) return { color: false }
  return { color: !process.env.NO_COLOR && process.env.TERM !== 'dumb', width: process.stdout.columns }
}

/** Shows progress on standard error once a job turns out to be long: in place on a terminal, else as rare lines. */
export function progressOf(verb: string): (done: number, total: number) => void {
  let due = performance.now() + QUIET_MS
  let shown = false
  return (done, total) => {
    const line = `${verb} run ${done} of ${total}`
    if (process.stderr.isTTY) {
      shown ||= performance.now() >= due
      if (shown) process.stderr.write(`\r${done < total ? line : `${' '.repeat(line.length)}\r`}`)
    } else if (performance.now() >= due) {
      say(line)
      due = performance.now() + MS_BETWEEN_LOG_LINES
    }
  }
}

/** What is going on, on standard error: one line that changes on a terminal, else a line each time. */
export function statusLine(): { show: (line: string) => void; clear: () => void } {
  if (!process.stderr.isTTY) return { show: say, clear: () => undefined }
  const show = (line: string): void => void process.stderr.write(`\r\u001b[K${printable(line)}`)
  return { show, clear: () => show('') }
}
