// What terminals and log collectors add to a program's output.

// oxlint-disable-next-line no-control-regex
const ESCAPES = /\x1b(?:\[[\d;:?]{0,40}[@-~]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|\(B)|[\0\uFEFF]|\x1a$/g

const CLOCK = String.raw`\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?`
const MOMENT = String.raw`(?:\d{4}[-/]\d\d[-/]\d\d[T ])?${CLOCK}`
// 2025-01-31T12:00:00.1234567Z text    [12:00:00] text    job<tab>step<tab>2025-01-31T12:00:00.1234567Z text
const TIMESTAMP = new RegExp(
  String.raw`^(?:(?:[^\t\n]{1,200}\t){2}(?=\d{4}-))?(?:${MOMENT}|\[${MOMENT}\])(?: |$)`,
  'gm',
)

/** The text without colours, and with `\n` ending every line. */
export function plainText(text: string): string {
  return text.replace(ESCAPES, '').replace(/\r\r\n|\r\n?/g, '\n')
}

export function withoutTimestamps(text: string): string {
  return text.replace(TIMESTAMP, '')
}

/** The number of the line that holds this offset, from 1. */
export function lineAt(text: string, offset: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++
  return line
}
