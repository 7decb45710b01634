// Finds the baseline: the nearest run whose results can be read. A run that cannot be fetched is never passed over.
import { oldestFirst } from '../../github/artifact.ts'
import { GitHubError } from '../../github/failure.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import type { Window } from '../../history/window.ts'
import { DeltagateError, LayoutError } from '../../model/error.ts'
import { GIVE_UP_AFTER, type RequestBudget } from '../../store/budget.ts'
import type { FetchedRuns } from './fetched-runs.ts'
import { cannotBeRead, type HistoryGap } from './gaps.ts'
import type { RunSearch } from './run-search.ts'

/**
 * The base branch as one step sees it: which runs there are, which have been fetched, and how many more requests the
 * step may make.
 */
export interface BaseBranch {
  readonly search: RunSearch
  readonly fetched: FetchedRuns
  readonly budget: RequestBudget
  readonly window: Window
}

export interface NearestRun {
  /** The baseline run. Undefined when there is none. */
  run?: Pick<WorkflowRun, 'id' | 'commit' | 'workflow'>
  /** Why there is no baseline, if there are results but only in an earlier layout. */
  layoutError?: LayoutError
  gaps: HistoryGap[]
}

type Unreadable = Extract<HistoryGap, { kind: 'unreadable baseline' }>

/** Fetches the nearest run of one workflow, or of any. Throws if all the runs that it finds are unreadable. */
export async function fetchNearestRun(branch: BaseBranch, workflow: string | undefined): Promise<NearestRun> {
  const { search, fetched } = branch
  const { run: found, gaps } = await walkToReadable(branch, workflow)
  const ofLine = workflow ?? (found ?? search.copies.taken[0]?.carrier ?? nextCarrier(search, undefined))?.workflow
  await takeOtherHistories(branch, ofLine)
  // A history can hold a nearer run, whose own artifacts have expired or whose workflow had another name.
  const nearest = fetched.nearest()
  if (nearest && ofLine) return { run: { id: nearest.id!, commit: nearest.commit, workflow: ofLine }, gaps }

  const unfetched = search.copies.failures.find(({ cause }) => cause instanceof GitHubError)
  if (unfetched) throw unfetched.cause
  const layoutError = gaps.find(({ cause }) => cause instanceof LayoutError)?.cause
  if (layoutError || !gaps[0]) return { layoutError, gaps: [] }
  throw new DeltagateError(
    `${cannotBeRead(gaps[0].run, gaps[0].cause)} No other run can be the baseline: re-run that one.`,
  )
}

/**
 * Walks back to the first run that can be read. After a few unreadable runs, it tries only runs that are known to have
 * stored a history.
 */
async function walkToReadable(
  branch: BaseBranch,
  workflow: string | undefined,
): Promise<{ run?: WorkflowRun; gaps: Unreadable[] }> {
  const { search, fetched, budget } = branch
  const gaps: Unreadable[] = []
  const isHopeful = (): boolean => gaps.length < GIVE_UP_AFTER.unreadableRuns
  for await (const run of search.walk(workflow, () => isHopeful() && budget.allowsBaseline())) {
    if (!(isHopeful() || search.copies.artifactOf(run)) || !fetched.claim(run)) continue
    const cause = await fetchRun(branch, run)
    if (cause) gaps.push({ kind: 'unreadable baseline', run, cause })
    if (fetched.has(run)) return { run, gaps }
  }
  return { gaps }
}

/**
 * Takes the history that the run stored, and its raw artifacts if they can add to that. Returns the error if an
 * artifact is unreadable.
 */
async function fetchRun(
  { search, fetched, budget }: BaseBranch,
  run: WorkflowRun,
): Promise<DeltagateError | undefined> {
  const mayAsk = (): boolean => budget.allowsBaseline()
  // Listing an old run's results may be what shows that it carries a history.
  if (!search.copies.artifactOf(run)) await search.resultsOf(run, mayAsk)
  if (!fetched.isUpToDate(run)) await fetched.takeHistory(run)
  if (fetched.isUpToDate(run)) return undefined

  const artifacts = await search.resultsOf(run, mayAsk)
  const fault = search.copies.failures.find(({ carrier }) => carrier.id === run.id)?.cause
  if (fault instanceof GitHubError && artifacts.length === 0) throw fault
  // If only other jobs were re-run, the results are still those in the stored history.
  const history = search.copies.artifactOf(run)
  const isUnchanged = history && artifacts.every((artifact) => oldestFirst(artifact, history) < 0)
  if (fetched.has(run) && isUnchanged) fetched.markAsLatestAttempt(run)
  const isStored = fetched.has(run) && fetched.hasLatestAttempt(run)
  const cause = await fetched.fetchRaw(run, fetched.stillToRead(run, artifacts), 'baseline')
  return isStored ? undefined : cause
}

/** Takes further stored histories, until the window is full and every case has a baseline, or the budget ends. */
async function takeOtherHistories(branch: BaseBranch, workflow: string | undefined): Promise<void> {
  const { search, fetched, budget, window } = branch
  const wantsMore = (): boolean =>
    Math.min(...fetched.countsTo(Infinity).values()) < window.size || fetched.casesWithoutBaseline() > 0
  const mayAsk = (): boolean => (fetched.size > 0 ? budget.allowsHistory(1) : budget.allowsBaseline())
  let next
  while ((next = nextCarrier(search, workflow)) && wantsMore() && mayAsk()) await fetched.takeHistory(next)
}

/**
 * The next run to take a stored history from: one whose copy is in no history that was taken. A run later than the
 * carriers of those histories would add only runs that are off the line, and is skipped. If no history was taken yet,
 * the first run after the line's latest run is best, since its copy has most of the line.
 */
function nextCarrier(search: RunSearch, workflow: string | undefined): WorkflowRun | undefined {
  const open = search.carriers(workflow).filter((run) => search.copies.isOpen(run))
  const inHand = search.copies.taken.flatMap(({ carrier, runsOnLine }) => (runsOnLine.length > 0 ? carrier.id : []))
  if (inHand.length > 0) return open.find(({ id }) => id < Math.max(...inHand))
  const lastOnLine = search.listedOnLine(workflow)[0]?.id ?? 0
  return open.findLast(({ id }) => id > lastOnLine) ?? open[0]
}
