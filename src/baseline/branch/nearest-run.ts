// Finds the baseline: the nearest run whose results can be read. A run that cannot be fetched is never passed over.
import { oldestFirst } from '../../github/artifact.ts'
import { GitHubError } from '../../github/failure.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import { DeltagateError, LayoutError } from '../../model/error.ts'
import { GIVE_UP_AFTER, type RequestBudget } from '../budget.ts'
import type { FetchedRuns } from './fetched-runs.ts'
import { cannotBeRead, type Gap } from './gaps.ts'
import type { RunSearch } from './run-search.ts'

/** The base branch as one step sees it: which runs there are, which are in hand, and how many more it can ask for. */
export interface BaseBranch {
  readonly search: RunSearch
  readonly fetched: FetchedRuns
  readonly budget: RequestBudget
}

export interface NearestRun {
  /** Undefined when there is none. */
  run?: WorkflowRun
  /** Ends the search without a run: results in a layout of the past, which older runs will be in too. */
  layoutError?: LayoutError
  gaps: Gap[]
}

/** Why a run's carried history, and why its own results, could not be used. */
interface Faults {
  carried?: DeltagateError
  raw?: DeltagateError
}

/** Fetches the nearest run of one workflow, or of any. Throws if all that it finds are unreadable. */
export async function fetchNearestRun(branch: BaseBranch, workflow: string | undefined): Promise<NearestRun> {
  const { search, fetched, budget } = branch
  const gaps: Gap[] = []
  const unreadable: Extract<Gap, { kind: 'unreadable baseline' }>[] = []
  for await (const run of search.walk(workflow, () => budget.allowsBaseline())) {
    if (!fetched.claim(run)) continue
    const { carried, raw } = await fetchRun(branch, run)
    if (carried) gaps.push({ kind: 'carried history', run, cause: carried })
    if (raw) unreadable.push({ kind: 'unreadable baseline', run, cause: raw })
    if (fetched.has(run)) return { run, gaps: [...gaps, ...unreadable] }
    if (raw instanceof LayoutError) return { layoutError: raw, gaps }
    if (unreadable.length === GIVE_UP_AFTER.unreadableRuns) break
  }
  if (!unreadable[0]) return { gaps }
  const { run, cause } = unreadable[0]
  throw new DeltagateError(`${cannotBeRead(run, cause)} No other run can be the baseline: re-run that one.`)
}

/** Takes the history that the run carried, and its raw artifacts only if that is missing or out of date. */
async function fetchRun({ search, fetched, budget }: BaseBranch, run: WorkflowRun): Promise<Faults> {
  const mayAsk = (): boolean => budget.allowsBaseline()
  // Listing an old run's results may be what shows that it carries a history.
  if (!search.historyOf(run)) await search.resultsOf(run, mayAsk)
  const carried = await fetched.fetchCarried(run)
  if (fetched.isUpToDate(run)) return { carried }

  const artifacts = fetched.asLegs(await search.resultsOf(run, mayAsk))
  if (carried instanceof GitHubError && artifacts.length === 0) throw carried
  // A re-run of other jobs leaves the results as they were carried.
  const history = search.historyOf(run)
  if (fetched.has(run) && history && artifacts.every((artifact) => oldestFirst(artifact, history) < 0)) {
    fetched.markUpToDate(run)
    return { carried }
  }
  return { carried, raw: await fetched.fetchRaw(run, artifacts) }
}
