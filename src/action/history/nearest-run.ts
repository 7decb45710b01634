import type { MayAsk } from '../../github/run-search.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import { DeltagateError, LayoutError } from '../../model/error.ts'
import { describeRun, type Gathering, takeCarried } from './gathering.ts'

/** Finding the baseline may overspend the step's budget, but not without end. */
export const MOST_REQUESTS_FOR_BASELINE = 150
const MOST_UNREADABLE_RUNS = 5

/**
 * Gathers the nearest run with readable results, of one workflow or of any. Throws a LayoutError if they are in a
 * layout of the past, since older runs will be too. A run that cannot be fetched is never passed over.
 */
export async function gatherNearestRun(
  gathering: Gathering,
  workflow: string | undefined,
): Promise<WorkflowRun | undefined> {
  const { api, search, collection, tried, warnings } = gathering
  const mayAsk = (): boolean => api.requestsMade < MOST_REQUESTS_FOR_BASELINE
  const unreadable: string[] = []
  for await (const run of search.walk(workflow, mayAsk)) {
    if (tried.has(run.id)) continue
    tried.add(run.id)
    const fault = await gatherRun(gathering, run, mayAsk)
    if (fault) unreadable.push(`The results of ${describeRun(run)} cannot be read: ${fault.message}`)
    if (collection.get(run.id)) {
      warnings.push(...unreadable.map((message) => `${message} Older results stand in, where there are any.`))
      return run
    }
    if (fault instanceof LayoutError) throw fault
    if (unreadable.length === MOST_UNREADABLE_RUNS) break
  }
  if (unreadable[0]) throw new DeltagateError(`${unreadable[0]} No other run can be the baseline: re-run that one.`)
  return undefined
}

/** Returns why some or all of the run's results could not be read. */
async function gatherRun(gathering: Gathering, run: WorkflowRun, mayAsk: MayAsk): Promise<DeltagateError | undefined> {
  const { search, source, collection } = gathering
  // Listing an old run's results may be what shows that it carries a history.
  if (!search.historyOf(run)) await search.resultsOf(run, mayAsk)
  const fetchFault = await takeCarried(gathering, run)
  if (collection.has(run)) return undefined

  const artifacts = source.asLegs(await search.resultsOf(run, mayAsk))
  if (fetchFault && artifacts.length === 0) throw fetchFault
  // A re-run of other jobs leaves the results as they were carried.
  const [carried, history] = [collection.get(run.id), search.historyOf(run)]
  if (carried && history && artifacts.every(({ id }) => id < history.id)) {
    carried.attempt = run.attempt
    return undefined
  }
  const raw = await source.readRaw(run, artifacts)
  collection.addRaw(raw)
  return raw.faults[0]
}
