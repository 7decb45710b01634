import { say } from './output.ts'

const QUIET_MS = 1000
const MS_BETWEEN_LOG_LINES = 5000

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
