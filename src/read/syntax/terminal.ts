// What terminals and log collectors add to a program's output.
import stripAnsi from 'strip-ansi'

// Zeros that pad a log, the byte-order marks of files that were joined, and DOS's end of file.
// oxlint-disable-next-line no-control-regex
const STRAY = /[\0\uFEFF]|\x1a$/g
/** Looking for a character is far quicker than trying a pattern, and most files have none of these. */
const NOT_PLAIN = ['\x1b', '\r', '\0', '\uFEFF', '\x1a']

const CLOCK = String.raw`\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?`
const MOMENT = String.raw`(?:\d{4}[-/]\d\d[-/]\d\d[T ])?${CLOCK}`
// 2025-01-31T12:00:00.1234567Z text    [12:00:00] text    job<tab>step<tab>2025-01-31T12:00:00.1234567Z text
const TIMESTAMP = new RegExp(
  String.raw`^(?:(?:[^\t\n]{1,200}\t){2}(?=\d{4}-))?(?:${MOMENT}|\[${MOMENT}\])(?: |$)`,
  'gm',
)

/** The text without colours, and with `\n` ending every line. */
export function withoutTerminalCodes(text: string): string {
  if (!NOT_PLAIN.some((character) => text.includes(character))) return text
  // Node 20's own stripVTControlCharacters cuts into the text around a window title or a colour written with colons.
  const uncoloured = stripAnsi(text)
  return uncoloured.replace(STRAY, '').replace(/\r\r\n|\r\n?/g, '\n')
}

export function withoutTimestamps(text: string): string {
  // Most output has no clock in it, which is far quicker to see than to try every line.
  return /:\d\d:/.test(text) ? text.replace(TIMESTAMP, '') : text
}

/** The number of the line that holds this offset, from 1. */
export function lineAt(text: string, offset: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++
  return line
}
