// Reads text as result files, and puts the outcome in a form that is short to assert.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { vi } from 'vitest'
import { compare, readRuns } from '../../src/index.ts'
import { resolveSettings } from '../../src/model/settings.ts'
import { Reader } from '../../src/read/reader.ts'

const FOLDER = new URL('../fixtures/read/', import.meta.url)

/** A small file of each format, by a name that is the format's. */
export const FIXTURES = Object.fromEntries(
  readdirSync(FOLDER).map((name) => [name, readFileSync(new URL(name, FOLDER), 'utf8')]),
)

function bytesOf(content) {
  if (content instanceof Uint8Array) return content
  return Buffer.from(typeof content === 'string' ? content : JSON.stringify(content))
}

/** Saves each side, oldest first, as a folder of `{ path: bytes | text | JSON }`, and has the library read them. */
export function readSides(sides, config) {
  const root = mkdtempSync(join(tmpdir(), 'deltagate-test-'))
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {})
  try {
    const folders = sides.map((files, index) => save(files, join(root, `side-${index}`)))
    return { runs: readRuns(folders, config), warnings: warn.mock.calls.map(([warning]) => warning) }
  } finally {
    warn.mockRestore()
    rmSync(root, { recursive: true })
  }
}

function save(files, folder) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), bytesOf(content))
  }
  return folder
}

export function read(files, config) {
  const { runs, warnings } = readSides([files], config)
  return { run: runs[0], warnings }
}

/** With the notes, formats and mappings, which only `inspect` shows, at the cost of a process each time. */
export function readInDetail(files) {
  const loaded = Object.entries(files).map(([path, content]) => ({ path, bytes: bytesOf(content) }))
  return new Reader([{ files: loaded }], resolveSettings({})).current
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

/** Reads two sides as the library does, and compares them. `ticked` says whether everything that gates was checked. */
export function judged(before, after, config) {
  const { runs, warnings } = readSides([before, after], config)
  const report = compare({ baseline: runs[0], current: runs[1], config: { threshold: '10%', ...config } })
  const findings = report.rows.filter((row) => row.blocking || row.unchecked).map((row) => `${row.case} ${row.metric}`)
  return { verdict: report.verdict, ticked: report.verdict === 'pass' && report.account.checked, findings, warnings }
}
