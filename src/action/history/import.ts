// Adds what `import-history` names to a branch's timeline.
import { earlierThan, ImportedRuns } from '../../baseline/branch/imported.ts'
import { GitHubError } from '../../github/failure.ts'
import type { History } from '../../history/file.ts'
import type { Import } from '../../history/import/index.ts'
import { UNKNOWN_READING } from '../../history/read-with.ts'
import { mergedRuns, placesIn, type StoredRun } from '../../history/runs.ts'
import { GIVE_UP_AFTER } from '../../store/budget.ts'
import { count } from '../../words/numbers.ts'
import type { Step } from '../step.ts'

export interface WithImport {
  timeline: History
  notes?: string[]
  warnings?: string[]
}

export async function withImport(step: Step, timeline: History, { suites, runs }: Import): Promise<WithImport> {
  try {
    return suites === undefined ? restored(step, timeline, runs) : await imported(step, timeline, suites, runs)
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error
    return { timeline, warnings: [`Nothing was imported into the timeline yet. ${error.message}`] }
  }
}

/** Restores the missing runs from a copy of deltagate's own timeline. */
function restored(step: Step, timeline: History, runs: StoredRun[]): WithImport {
  const placeOf = placesIn(timeline.runs)
  const lacking = runs.filter((run) => placeOf(run) === undefined)
  if (lacking.length === 0) return { timeline }
  // Run ids that this server has not reached yet come from another GitHub server. They say nothing of the order, and
  // are dropped.
  const isForeign = lacking.some(({ id }) => id! >= step.run.id)
  const added = isForeign ? lacking.map((run) => ({ ...run, id: undefined, attempt: undefined })) : lacking
  return {
    timeline: { ...withRuns(timeline, added), hasLostRuns: false },
    notes: [`Restored ${count(added.length, 'run')} from a copy of the timeline.`],
  }
}

/** Imports another tool's runs. Runs that an earlier import looked at are skipped. */
async function imported(step: Step, timeline: History, suites: string, runs: StoredRun[]): Promise<WithImport> {
  const until = Object.hasOwn(timeline.importedUntil, suites) ? timeline.importedUntil[suites]! : ''
  const fresh = runs.filter(({ time }) => time > until)
  if (fresh.length === 0) return { timeline }
  const own = timeline.runs.filter((run) => !run.imported)
  const earlier = earlierThan(own, fresh)
  if (earlier.length > 0) await loadLineBackTo(step, earlier[0]!.commit)
  const extended = withRuns(timeline, new ImportedRuns(earlier, step.commits, step.run.sha).runs)
  const added = extended.runs.length - timeline.runs.length
  const leftOut = fresh.length - added
  const why = leftOut > 0 ? `, and left out ${leftOut} of other branches or from after deltagate's own first run` : ''
  return {
    timeline: { ...extended, importedUntil: { ...timeline.importedUntil, [suites]: fresh.at(-1)!.time } },
    notes: [`Imported ${count(added, 'run')}${why}.`],
  }
}

/**
 * Adds runs to the timeline. Imported runs with an unknown reading already have the ids of the current results, so they
 * get the timeline's reading, and are translated with it from then on.
 */
function withRuns(timeline: History, runs: StoredRun[]): History {
  const { readWith = UNKNOWN_READING } = timeline
  const stated = runs.map((run) => ({
    ...run,
    legs: run.legs.map((leg) => (leg.readWith === UNKNOWN_READING ? { ...leg, readWith } : leg)),
  }))
  return { ...timeline, runs: mergedRuns(timeline.runs, stated) }
}

async function loadLineBackTo({ commits, run }: Step, commit: string): Promise<void> {
  for (let page = 0; page < GIVE_UP_AFTER.importedCommitPages; page++) {
    const line = commits.lineFrom(run.sha)
    if (line.includes(commit) || commits.isRoot(line.at(-1)!)) return
    await commits.parentsOf(line.at(-1)!)
  }
}
