// oxlint-disable no-control-regex -- escaping control characters is this file's job

/** The characters that a report would alter to keep a terminal or a runner's log safe. */
const UNPRINTABLE = /[\0-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]|(?<=##)\[/g

/** Quotes the text as one bash word on one line, escaped so that a report shows the word unaltered. */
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
