const CHUNK_LENGTH = 1 << 20

/** JSON with one top-level field, or one item of a top-level list, on each line. In pieces, since it can outgrow a string. */
export function* jsonChunks(document: object): Generator<string> {
  let chunk = ''
  let separator = '{'
  for (const [key, value] of Object.entries(document)) {
    if (value === undefined) continue
    chunk += `${separator}\n  ${JSON.stringify(key)}: `
    separator = ','
    if (!Array.isArray(value) || value.length === 0) {
      chunk += inert(value)
      continue
    }
    for (let i = 0; i < value.length; i++) {
      chunk += `${i === 0 ? '[' : ','}\n    ${inert(value[i])}`
      if (chunk.length < CHUNK_LENGTH) continue
      yield chunk
      chunk = ''
    }
    chunk += '\n  ]'
  }
  yield `${chunk}\n}\n`
}

/** Also escapes what a terminal or a runner's log would obey; the parsed value is the same. */
function inert(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\u007f-\u009f]|(?<=##)\[/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}
