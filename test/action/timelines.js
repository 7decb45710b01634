// Reading what a step stored of its timeline.
import { textFilesOf } from './support.js'

export const TIMELINE = 'deltagate.timeline.deltagate'

export const storedBy = (hub, run) => JSON.parse(textFilesOf(hub.artifactOf(run, TIMELINE))['timeline.json'])
export const commitsStoredBy = (hub, run) => storedBy(hub, run).runs.map(({ commit }) => commit)
