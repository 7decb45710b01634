import { compareRuns } from '../../src/compare/index.ts'
import { resolveSettings } from '../../src/model/settings.ts'
import { readConfig } from '../../src/read/config.ts'
import { readResults } from '../../src/read/reading.ts'

/** Text is taken for CSV unless `path` says otherwise, and anything else is written as JSON. */
function fileOf(content, path) {
  const isText = typeof content === 'string'
  const bytes = new TextEncoder().encode(isText ? content : JSON.stringify(content))
  return { path: path ?? (isText ? 'data.csv' : 'data.json'), bytes }
}

/** Reads with the mappings in `yaml`: one in flow style without its braces, a list, or a whole `read:` block. */
export function mapped(content, yaml, path) {
  const list = yaml.startsWith('[') ? yaml : `[{ ${yaml} }]`
  const config = readConfig(yaml.startsWith('read:') ? yaml : `read: ${list}`, 'deltagate.yml')
  return readResults([fileOf(content, path)], resolveSettings(config))
}

export function inferred(content, path, like) {
  return readResults([fileOf(content, path)], resolveSettings(), like)
}

/** Compares with no settings, as the command does: the current run's mapping reads the baseline. */
export function compared(baseline, current) {
  const reading = inferred(current)
  return compareRuns({ current: reading.run, baseline: inferred(baseline, undefined, reading).run }, resolveSettings())
}

/** `case metric outcome` for each row that is not unchanged. */
export function findings({ rows }) {
  return rows.filter((row) => row.outcome !== 'unchanged').map((row) => `${row.case} ${row.metric} ${row.outcome}`)
}

export const idsOf = ({ run }) => run.cases.map(({ id }) => id)
export const statusesOf = ({ run }) => run.cases.map(({ status }) => status)
export const metricsOf = ({ run }, index = 0) => run.cases[index].metrics ?? []

/** The names of a case's metrics that can fail a check. */
export function gatingOf(reading, index = 0) {
  return metricsOf(reading, index)
    .filter(({ better, gate }) => better && gate !== false)
    .map(({ name }) => name)
}
