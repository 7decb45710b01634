import { unzipSync } from 'fflate'
import { expect, inject, test as plainTest } from 'vitest'
import { LocalGitHub } from '../local-github/index.js'
import { executeInResident } from '../local-github/resident.js'
import { execute } from '../local-github/runner.js'
import { filesOf, jittered, measured, RESULTS } from './results.js'

export * from './results.js'

export const HISTORY = 'deltagate.history.deltagate'
export const RECORD = 'deltagate.label.deltagate.1'
export const LABEL = 'regression accepted'

/** A step is too short for V8's optimising compilers to pay. */
const QUICK = ['--no-opt', '--liftoff-only', '--single-threaded-gc', '--min-semi-space-size=16']

/** A step that starts commands or changes Node gets a process of its own. `NEW_PROCESSES=1` gives every step one. */
function inAnyProcess(cwd, env, flags) {
  if (env.INPUT_RUN || flags.length > 0 || process.env.NEW_PROCESSES) return execute(cwd, env, [...QUICK, ...flags])
  return executeInResident(inject('actionAsFunction'), cwd, env, QUICK)
}

/** Each test gets a GitHub of its own, and fails if the action sent it anything that GitHub would not accept. */
export const serialTest = plainTest.extend({
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern
  async hub({}, use) {
    const hub = await LocalGitHub.start()
    hub.execute = inAnyProcess
    hub.waits = { firstPauseMs: 10 }
    await use(hub)
    hub.stop()
    expect(hub.violations).toEqual([])
  },
})

export const test = serialTest.concurrent

/** Pushes steady runs to main, and returns them oldest first. */
export function pushSteadyRuns(hub, length, names = [RESULTS], fields = {}) {
  const artifactsOf = (seed) => Object.fromEntries(names.map((name) => [name, filesOf(jittered(seed))]))
  return Array.from({ length }, () => hub.push(artifactsOf(hub.nextId()), fields))
}

/** Opens a pull request, and returns its first run. */
export function propose(hub, artifacts, pull) {
  return hub.pushTo(hub.openPull(pull), artifacts)
}

/** A measured main, and the run of a pull request with these changes. */
export function proposeChange(hub, changes, pull) {
  hub.push(measured())
  return propose(hub, measured(changes), pull)
}

export function textFilesOf({ bytes }) {
  return Object.fromEntries(
    Object.entries(unzipSync(bytes)).map(([path, data]) => [path, Buffer.from(data).toString()]),
  )
}

/** The verdict and the exit status, such as `fail 1`. */
export const outcome = ({ outputs, status }) => `${outputs.verdict} ${status}`

export const regressed = ({ report }) =>
  report.rows
    .filter((row) => row.outcome === 'regressed')
    .map((row) => [row.variant, row.case].filter(Boolean).join(' '))

export const historyCommits = ({ report }) => report.history.map(({ commit }) => commit)
export const commitsOf = (runs) => runs.map(({ sha }) => sha)
export const conclusions = (hub) => hub.checks.map(({ conclusion }) => conclusion)
