// Reads text as result files, and puts the outcome in a form that is short to assert.
import { readdirSync, readFileSync } from 'node:fs'
import { resolveSettings } from '../../src/model/settings.ts'
import { readResults } from '../../src/read/reading.ts'

const FOLDER = new URL('../fixtures/read/', import.meta.url)

/** A small file of each format, by a name that is the format's. */
export const FIXTURES = Object.fromEntries(
  readdirSync(FOLDER).map((name) => [name, readFileSync(new URL(name, FOLDER), 'utf8')]),
)

/** `files` is `{ path: bytes | text | JSON }`. */
export function read(files, config = {}, like) {
  const bytesOf = (content) =>
    content instanceof Uint8Array
      ? content
      : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content))
  const loaded = Object.entries(files).map(([path, content]) => ({ path, bytes: bytesOf(content) }))
  return readResults(loaded, resolveSettings(config), like)
}

/** Each case as one line, such as `time 1,2 s lower; (ops 3)`: a metric in brackets does not gate. */
export function outline(files, config) {
  const describe = ({ name, samples, unit, better, gate }) => {
    const text = [name, samples.join(), unit, better].filter(Boolean).join(' ')
    return gate === false ? `(${text})` : text
  }
  const lineOf = ({ status, message, metrics = [] }) =>
    [message ? `${status}: ${message}` : status, ...metrics.map(describe)].filter(Boolean).join('; ')
  return Object.fromEntries(read(files, config).run.cases.map((item) => [item.id, lineOf(item)]))
}

export const idsIn = (files, config) => Object.keys(outline(files, config))
export const lines = (...rows) => `${rows.join('\n')}\n`
