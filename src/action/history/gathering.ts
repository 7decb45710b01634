// What finding the baseline and adding history share.
import { isDeepStrictEqual } from 'node:util'
import type { Api } from '../../github/api.ts'
import { failedAs, GitHubError } from '../../github/failure.ts'
import type { RunSearch } from '../../github/run-search.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import { DeltagateError } from '../../model/error.ts'
import type { Collection } from './collection.ts'
import type { HistorySource } from './source.ts'
import type { Window } from './window.ts'

/** After one damaged history the one before it is tried, and after that only raw artifacts. */
export const CARRIED_TRIES = 2

/** Earlier results that exist and could not be fetched. */
export interface Unfetched {
  cause: GitHubError
  /** A carried history, and not one run. */
  isCarried: boolean
}

export interface Gathering {
  readonly api: Api
  readonly search: RunSearch
  readonly source: HistorySource
  readonly collection: Collection
  readonly window: Window
  /** This run will carry what is gathered, so it is worth requests that a pull request would save. */
  readonly isThorough: boolean
  /** The runs that have been looked at. */
  readonly tried: Set<number>
  readonly warnings: string[]
  readonly unfetched: Unfetched[]
  carriedTriesLeft: number
  /** A run with results was left out to save requests. */
  isOutOfBudget: boolean
}

/** Adds the history that the run carried, if it has one that can be used. Returns why it could not be fetched. */
export async function takeCarried(gathering: Gathering, run: WorkflowRun): Promise<GitHubError | undefined> {
  const { search, source, collection, warnings } = gathering
  const artifact = search.historyOf(run)
  if (!artifact || gathering.carriedTriesLeft === 0) return undefined
  try {
    const carried = await source.readCarried(artifact)
    if (carried && isDeepStrictEqual(carried.readWith, source.readWith)) collection.addCarried(carried)
    // The way of reading has changed, so older histories do not fit either.
    else if (carried) gathering.carriedTriesLeft = 0
    return undefined
  } catch (error) {
    if (!(error instanceof DeltagateError)) throw error
    gathering.carriedTriesLeft--
    // One that arrives damaged every time is corrupt, and no re-run would mend it.
    if (failedAs(error, 'transient')) gathering.unfetched.push({ cause: error, isCarried: true })
    warnings.push(`The history carried by ${describeRun(run)} was passed over: ${error.message.replace(/\.$/, '')}.`)
    return error instanceof GitHubError ? error : undefined
  }
}

export function describeRun({ id, commit }: WorkflowRun): string {
  return `run ${id} (${commit.slice(0, 7)})`
}
