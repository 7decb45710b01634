// `deltagate fetch`: a branch's timeline as native runs, in files that sort oldest first.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Api } from '../github/api.ts'
import { GitHubError } from '../github/failure.ts'
import { workflowFile } from '../github/workflow-runs.ts'
import { fetchedName, isFetchedName } from '../history/import/index.ts'
import { joinedRuns } from '../history/readings.ts'
import { nativeRunOf, type StoredRun } from '../history/runs.ts'
import { DeltagateError, messageOf } from '../model/error.ts'
import { quote } from '../model/validate.ts'
import { jsonChunks } from '../render/json.ts'
import { Catalog } from '../store/catalog.ts'
import { findHistory, hasLostRuns, LOST_RUNS } from '../store/search.ts'
import { count } from '../words/numbers.ts'
import { progressOf, say } from './output.ts'
import { findRepository } from './repository.ts'

export interface FetchOptions {
  repo?: string
  name: string
  branch?: string
  workflow?: string
  output: string
}

export async function fetchCommand({ repo, name, branch: given, workflow, output }: FetchOptions): Promise<void> {
  const repository = findRepository(repo)?.name
  if (!repository)
    throw new DeltagateError('This folder has no git remote on GitHub. Name the repository: --repo OWNER/NAME.')
  const token = process.env.GH_TOKEN || process.env.GITHUB_TOKEN
  if (!token) {
    throw new DeltagateError(
      'GitHub gives artifacts only to a token. Set GH_TOKEN, such as to what `gh auth token` prints.',
    )
  }
  const api = new Api(token, repository)
  const refused = (error: unknown): unknown =>
    error instanceof GitHubError && error.kind !== 'transient' && error.kind !== 'garbled'
      ? new DeltagateError(
          `GitHub refused to show ${repository}. Check its name, and that GH_TOKEN or GITHUB_TOKEN is valid and may read its Actions.`,
        )
      : error

  const branch = given ?? (await defaultBranchOf(api).catch<never>((error) => Promise.reject(refused(error))))
  say(`Downloading the timeline of ${branch} in ${repository}`)
  const found = await findHistory(new Catalog(api), { name, branch, workflow: workflow && workflowFile(workflow) })
  // An incomplete timeline must be refused, or the user would take it for the whole history.
  for (const { error, copies } of [found.timeline, found.recent]) {
    const fault = error ?? copies.failures.findLast(({ isSound }) => isSound || found.runs.length === 0)?.cause
    if (fault) throw refused(fault)
  }
  for (const warning of found.warnings) say(`warning: ${warning}`)
  const hadLostRuns = found.timeline.copies.taken.some(({ history }) => history.hasLostRuns)
  if (hadLostRuns || hasLostRuns(found, found.runs.length)) say(`warning: ${LOST_RUNS}`)
  const runs = joinedRuns({ readWith: found.latest?.readWith, runs: found.runs })
  if (runs.length === 0) {
    const cure =
      'Check --name and --branch, and that the action has run on a push within the time that artifacts are kept.'
    throw new DeltagateError(
      `${repository} has no timeline of a step named ${quote(name)} on ${quote(branch)}. ${cure}`,
    )
  }
  writeRuns(runs, output)
  say(`Wrote ${count(runs.length, 'run')} to ${output}`)
}

async function defaultBranchOf(api: Api): Promise<string> {
  const call = { purpose: 'look up the repository', permission: 'metadata: read' }
  return (await api.call(call, (rest, scope) => rest.repos.get({ ...scope }))).data.default_branch
}

/** Removes the files of an earlier fetch, because the runs may be numbered differently this time. */
function writeRuns(runs: StoredRun[], folder: string): void {
  const writing = progressOf('Writing')
  try {
    mkdirSync(folder, { recursive: true })
    for (const stale of readdirSync(folder).filter(isFetchedName)) rmSync(join(folder, stale))
    for (const [index, run] of runs.entries()) {
      writeFileSync(join(folder, fetchedName(index, run.commit)), [...jsonChunks(nativeRunOf(run))].join(''))
      writing(index + 1, runs.length)
    }
  } catch (error) {
    throw new DeltagateError(
      `Cannot write to ${folder} (${messageOf(error)}). Give --output a folder that can be written.`,
    )
  }
}
