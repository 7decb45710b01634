import { load } from 'js-yaml'
import { compare } from '../../src/index.ts'
import { read, readSides } from '../read/reading.js'
import { deltagate, scratch } from '../support/command.js'

/** Text is saved as CSV unless `path` says otherwise, and anything else as JSON. */
export function filesOf(content, path = typeof content === 'string' ? 'data.csv' : 'data.json') {
  return { [path]: content }
}

/** `yaml` is one mapping in flow style without its braces, a list of them, or a whole `read:` block. */
function settingsOf(yaml) {
  if (yaml.startsWith('read:')) return yaml
  return yaml.startsWith('[') ? `read: ${yaml}` : `read: [{ ${yaml} }]`
}

export const mapped = (content, yaml, path) => read(filesOf(content, path), load(settingsOf(yaml)))
export const inferred = (content, path) => read(filesOf(content, path))

/** Compares with no settings: the current run's mapping reads the baseline. */
export function compared(before, after) {
  const [baseline, current] = readSides([filesOf(before), filesOf(after)]).runs
  return compare({ baseline, current })
}

/** Runs the built command on one file, with the mappings in `yaml` if there are any. */
export function command(name, content, yaml, ...flags) {
  const files = filesOf(content)
  const folder = scratch(yaml ? { ...files, 'deltagate.yml': settingsOf(yaml) } : files)
  return deltagate(folder, name, ...Object.keys(files), ...flags)
}

/** The command's report on a file that holds both sides. */
export const comparedWithin = (content, yaml) =>
  JSON.parse(command('compare', content, yaml, '--report', 'json').stdout)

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
