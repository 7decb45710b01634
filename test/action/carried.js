// Making, reading and tampering with the recent parts of histories.
import { readFileSync } from 'node:fs'
import { zipOf } from '../local-github/repository.js'
import { HISTORY, pushSteadyRuns, textFilesOf } from './support.js'

export const downloadsOf = ({ requests }) => requests.filter((name) => name === 'actions/download-artifact').length
export const carriedBy = (hub, run) => JSON.parse(textFilesOf(hub.artifactOf(run, HISTORY))['history.json'])

/** Steady runs, the last of which ran the action and so carries the others. */
export async function pushCarried(hub, length, { names, inputs, ...fields } = {}) {
  const runs = pushSteadyRuns(hub, length, names, fields)
  await hub.step(runs.at(-1), { inputs })
  return runs
}

export function replace(artifact, files) {
  const bytes = zipOf(files)
  Object.assign(artifact, { bytes, size: bytes.length, digest: null })
}

/** Changes these fields of the history that a run carried. */
export function amend(hub, run, fields) {
  replace(hub.artifactOf(run, HISTORY), { 'history.json': { ...carriedBy(hub, run), ...fields } })
}

/** Afterwards the runs so far are only in carried histories. */
export function expireResults(hub) {
  for (const artifact of hub.artifacts) artifact.expired ||= artifact.name !== HISTORY
}

/** Pushes the runs of a carried history that the first release wrote. The last one holds the file. */
export function pushReleasedHistory(hub) {
  const history = JSON.parse(readFileSync(new URL('../fixtures/action/history-released.json', import.meta.url), 'utf8'))
  const runs = history.runs.toReversed().map((stored) => {
    const run = hub.push()
    Object.assign(stored, { id: run.id, commit: run.sha })
    return run
  })
  hub.upload(runs.at(-1), HISTORY, { 'history.json': history })
  return runs
}
