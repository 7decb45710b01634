// oxlint-disable no-control-regex -- escaping control characters is this file's job

/** Whatever a report would alter to keep a terminal or a runner's log safe. */
const UNPRINTABLE = /[\0-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]|(?<=##)\[/g

/** The text as one word for bash, on one line. It reads back the same after a report has shown it. */
export function shellWord(text: string): string {
  if (/^[\w%./:-]+$/.test(text)) return text
  if (!text.includes("'") && text.search(UNPRINTABLE) < 0) return `'${text}'`
  const escaped = text.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n')
  // An interactive bash can take an escaped quote for the end of the word, and then expands `!`.
  return `$'${escaped.replace(UNPRINTABLE, asBytes).replaceAll('!', asBytes)}'`
}

function asBytes(character: string): string {
  return Array.from(new TextEncoder().encode(character), (byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('')
}
