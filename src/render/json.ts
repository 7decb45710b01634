/** Small enough for the garbage collector to free a chunk cheaply, as a young object. */
const CHUNK_LENGTH = 1 << 15

/**
 * JSON with one top-level field, or one item of a top-level list, on each line. In pieces, since it can outgrow a
 * string.
 */
export function* jsonChunks(document: object): Generator<string> {
  let chunk = ''
  let separator = '{'
  for (const [key, value] of Object.entries(document)) {
    if (value === undefined) continue
    chunk += `${separator}\n  ${JSON.stringify(key)}: `
    separator = ','
    if (!Array.isArray(value) || value.length === 0) {
      chunk += JSON.stringify(value)
      continue
    }
    for (let i = 0; i < value.length; i++) {
      chunk += `${i === 0 ? '[' : ','}\n    ${JSON.stringify(value[i])}`
      if (chunk.length < CHUNK_LENGTH) continue
      yield escapedForLogs(chunk)
      chunk = ''
    }
    chunk += '\n  ]'
  }
  yield escapedForLogs(`${chunk}\n}\n`)
}

/** Escapes the characters that a terminal or a runner's log would obey; the parsed value is the same. */
function escapedForLogs(json: string): string {
  return json
    .replace(/[\u007f-\u009f]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`)
    .replaceAll('##[', '##\\u005b')
}
