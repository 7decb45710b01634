// Fills the window with the runs before the baseline: newest first, and as far as the request budget goes.
import pMap from 'p-map'
import { type Artifact, DOWNLOADS_AT_ONCE } from '../../github/artifact.ts'
import { GitHubError } from '../../github/failure.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import { count } from '../../words/numbers.ts'
import { describeRun, type Gathering, takeCarried } from './gathering.ts'
import { MOST_REQUESTS_FOR_BASELINE } from './nearest-run.ts'
import { variantKey } from './window.ts'

/** After this many runs in a row without results, older ones are taken to have none either. */
const MOST_MISSES = 10

interface Download {
  run: WorkflowRun
  artifacts: Artifact[]
  /** It is the nearest run to have some variant or shard, and so the baseline of its cases. */
  isEssential: boolean
}

/** Only the baseline's workflow counts. */
export async function gatherEarlierRuns(gathering: Gathering, baseline: WorkflowRun): Promise<void> {
  const { collection, warnings, unfetched } = gathering
  const readFaults: string[] = []
  try {
    await fill(gathering, baseline, gathering.window.size, readFaults)
  } catch (error) {
    const lacksVariant = [...collection.countsTo(Infinity).values()].includes(0)
    if (lacksVariant || !(error instanceof GitHubError)) throw error
    unfetched.push({ cause: error, isCarried: false })
  }
  const leftOut = unfetched.find(({ isCarried }) => !isCarried)
  if (leftOut) warnings.push(`Some earlier runs were left out of the history. ${leftOut.cause.message}`)
  if (gathering.isOutOfBudget && !collection.hasCarried && collection.unmatched.size > 0) {
    const fetched = `the last ${count(collection.size, 'run')}, and older ones were not read, to save API requests`
    warnings.push(`No baseline for ${count(collection.unmatched.size, 'case')} is in ${fetched}.`)
  }
  if (readFaults[0]) {
    const runs = count(readFaults.length, 'earlier run')
    warnings.push(`Unreadable results of ${runs} were left out of the history. ${readFaults[0]}`)
  }
}

async function fill(gathering: Gathering, baseline: WorkflowRun, size: number, readFaults: string[]): Promise<void> {
  const { collection, isThorough } = gathering
  const plan = await planDownloads(gathering, baseline, size)
  await pMap(plan, (item) => download(gathering, item, readFaults), { concurrency: DOWNLOADS_AT_ONCE })
  // A run that turned out to be unreadable leaves room for another.
  if (plan.length > 0) return fill(gathering, baseline, size, readFaults)
  // Older runs may hold cases that the window lacks, for this run or for those that take its carried history.
  const wantsOlder = !collection.hasCarried && (isThorough || collection.unmatched.size > 0)
  if (wantsOlder && collection.size >= size)
    await fill(gathering, baseline, collection.size + DOWNLOADS_AT_ONCE, readFaults)
}

/** Walks on until every variant would have `size` runs. Carried history on the way is taken at once. */
async function planDownloads(gathering: Gathering, baseline: WorkflowRun, size: number): Promise<Download[]> {
  const { api, search, source, collection, window, tried, unfetched, isThorough } = gathering
  const plan: Download[] = []
  const affords = (requests: number): boolean =>
    api.canSpend(requests + plan.flatMap(({ artifacts }) => artifacts).length)
  const lacking = collection.legsWithoutBaseline()
  const seeksBaseline = (): boolean =>
    lacking.size > 0 && !collection.hasCarried && !api.isNearRateLimit && api.requestsMade < MOST_REQUESTS_FOR_BASELINE
  // Asking for history is pointless unless a download can follow.
  const seeksHistory = (): boolean => (isThorough || !collection.hasCarried) && affords(2)
  const mayAsk = (): boolean => search.misses < MOST_MISSES && (seeksHistory() || seeksBaseline())
  const variantOf = ({ name }: Artifact): string => variantKey(name, window)
  const plannedRuns = (variant: string): number =>
    plan.filter(({ artifacts }) => artifacts.map(variantOf).includes(variant)).length

  for await (const run of search.walk(baseline.workflow, mayAsk, search.depthOf(baseline.commit))) {
    const gathered = collection.countsTo(search.depthOf(run.commit))
    const runsOf = (variant: string): number => (gathered.get(variant) ?? 0) + plannedRuns(variant)
    if ([...gathered.keys()].every((variant) => runsOf(variant) >= size)) break
    if (tried.has(run.id) || collection.has(run)) continue
    tried.add(run.id)
    if (affords(1) || seeksBaseline()) await takeCarried(gathering, run)
    if (collection.has(run)) continue

    const artifacts = source.asLegs(await search.resultsOf(run, mayAsk))
    const ranNow = artifacts.filter((artifact) => gathered.has(variantOf(artifact)))
    const essential = ranNow.filter((artifact) => lacking.has(artifact.name) || runsOf(variantOf(artifact)) === 0)
    for (const { name } of essential) lacking.delete(name)
    // What is carried on must be whole: a later pull request may have the variants that this run lacks.
    const wanted = (isThorough ? artifacts : ranNow).filter((artifact) => runsOf(variantOf(artifact)) < size)
    gathering.isOutOfBudget ||= wanted.length > essential.length && !affords(wanted.length)
    const chosen = gathering.isOutOfBudget ? essential : wanted
    if (chosen.length > 0) plan.push({ run, artifacts: chosen, isEssential: essential.length > 0 })
    if (chosen.length < wanted.length && api.isNearRateLimit)
      unfetched.push({ cause: nearRateLimit(), isCarried: false })
  }
  return plan
}

function nearRateLimit(): GitHubError {
  return new GitHubError('transient', 'The token has nearly reached its rate limit. Re-run the job in an hour.')
}

async function download(gathering: Gathering, item: Download, readFaults: string[]): Promise<void> {
  const { api, source, collection, unfetched } = gathering
  const { run, artifacts, isEssential } = item
  // Retries may have spent what was planned for this run.
  if (!isEssential && !api.canSpend(artifacts.length)) return
  try {
    const raw = await source.readRaw(run, artifacts)
    collection.addRaw(raw)
    if (raw.faults[0]) readFaults.push(`In ${describeRun(run)}: ${raw.faults[0].message}`)
  } catch (error) {
    if (isEssential || !(error instanceof GitHubError)) throw error
    unfetched.push({ cause: error, isCarried: false })
  }
}
