// The only way to write to the runner's log. The runner obeys commands that it finds in logged text, so all text is
// made printable first.
import * as core from '@actions/core'
import { messageOf } from '../model/error.ts'
import { printable } from '../render/printable.ts'

export const log = {
  startFold: (title: string): void => core.startGroup(printable(title)),
  endFold: (): void => core.endGroup(),
  debug: (text: string): void => core.debug(printable(text)),
  info: (text: string): void => core.info(printable(text)),
  notice: (text: string): void => core.notice(printable(text)),
  warning: (text: string): void => core.warning(printable(text)),
  error: (text: string): void => core.error(printable(text)),
}

/**
 * Makes the log lines of `@actions/artifact` printable too. That library logs the names of artifacts as they are, a
 * line at a time, and has no quiet option.
 */
export function guardLibraryLog(): void {
  const write = process.stdout.write.bind(process.stdout)
  process.stdout.write = (line: string | Uint8Array, ...rest: never[]): boolean => {
    const isText = typeof line === 'string' && line !== '' && !line.startsWith('::')
    return write(isText ? `${printable(line.trimEnd())}\n` : line, ...rest)
  }
}

/** Runs work whose failure must not change or hide the verdict. An error becomes a warning. */
export async function orWarn<T>(work: () => Promise<T> | T): Promise<T | undefined> {
  try {
    return await work()
  } catch (error) {
    log.warning(messageOf(error))
    return undefined
  }
}
