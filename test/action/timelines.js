// Reading what steps stored of their timeline.
import { execFile } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { startJob } from '../local-github/job.js'
import { ROOT } from '../support/command.js'
import { textFilesOf } from './support.js'

export const TIMELINE = 'deltagate.timeline.deltagate'

export const storedBy = (hub, run) => JSON.parse(textFilesOf(hub.artifactOf(run, TIMELINE))['timeline.json'])
export const commitsStoredBy = (hub, run) => storedBy(hub, run).runs.map(({ commit }) => commit)

/** Runs `deltagate fetch`, and gives its exit status and what it said. */
export function fetch(hub, cwd, args, token = startJob(hub, hub.runs[0], {}).token) {
  const env = { PATH: process.env.PATH, GITHUB_API_URL: hub.apiOrigin, GH_TOKEN: token }
  return new Promise((resolve) => {
    execFile(process.execPath, [join(ROOT, 'dist/cli.js'), 'fetch', ...args], { cwd, env }, (error, _, stderr) =>
      resolve([error?.code ?? 0, stderr]),
    )
  })
}

/** The native runs that `deltagate fetch` writes, their commits, and what it said. */
export async function fetchRuns(hub, ...args) {
  const folder = mkdtempSync(join(tmpdir(), 'deltagate-fetch-'))
  const [status, said] = await fetch(hub, folder, ['--repo', 'example/project', '--output', '.', ...args])
  const runs = readdirSync(folder)
    .toSorted()
    .map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')))
  rmSync(folder, { recursive: true })
  if (status !== 0) throw new Error(said)
  return { runs, commits: runs.map(({ commit }) => commit), said }
}
