// The branch's timeline with this run in it, and whatever else is in hand that it lacks.
import { earlierThan, ImportedRuns } from '../../baseline/branch/imported.ts'
import { GIVE_UP_AFTER } from '../../baseline/budget.ts'
import type { Predecessor } from '../../baseline/source.ts'
import { gatherTimeline } from '../../baseline/timelines.ts'
import { downloadFile } from '../../github/download.ts'
import { GitHubError } from '../../github/failure.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import type { Import } from '../../history/import/index.ts'
import type { LongTimeline } from '../../history/long/file.ts'
import {
  mergedRuns,
  type StoredRun,
  storedRunOf,
  TIMELINE_LIMITS,
  translated,
  withinLimits,
} from '../../history/long/runs.ts'
import { Packer } from '../../history/packed.ts'
import type { Run } from '../../model/run.ts'
import type { Settings } from '../../model/settings.ts'
import { count } from '../../words/numbers.ts'
import type { Step } from '../step.ts'

export interface ToKeep {
  current: Run
  settings: Settings
  predecessors?: Predecessor[]
  imported?: Import
}

export interface Extended {
  timeline: LongTimeline
  /** False if it would replace one of an earlier attempt that could not be taken. */
  mayStore: boolean
  warnings: string[]
  notes: string[]
}

export async function extendTimeline(step: Step, branch: string, toKeep: ToKeep): Promise<Extended> {
  const { api, name, run } = step
  const { current, predecessors = [], imported } = toKeep
  const packer = new Packer()
  const stored = ({ unpack, ...about }: Predecessor): StoredRun => storedRunOf(unpack(), about, packer)
  const copyIn = (runs: StoredRun[], { id, commit, attempt }: Predecessor): StoredRun | undefined =>
    runs.findLast((each) => each.id === id && each.commit === commit && each.attempt! >= attempt)

  const { timeline, unfetched, faults } = await gatherTimeline(api, {
    name,
    branch,
    workflow: run.workflow,
    isForerunner: (other) => isForerunner(step, other),
    prepare(runs) {
      const shared = predecessors.find((each) => copyIn(runs, each)?.attempt === each.attempt)
      return shared ? translated(runs, copyIn(runs, shared)!, stored(shared)) : runs
    },
  })
  const lacking = predecessors.filter((each) => !copyIn(timeline.runs, each))
  const own = stored({ id: run.id, attempt: run.attempt, commit: run.sha, time: run.time, unpack: () => current })
  // A later step of one attempt has the last word.
  const earlier = timeline.runs.filter(
    ({ id, commit, attempt }) => id !== own.id || commit !== own.commit || attempt! > run.attempt,
  )
  timeline.runs = mergedRuns(earlier, [...lacking.map(stored), own])

  const warnings = faults.map(({ message }) => message)
  if (!timeline.isWhole)
    warnings.push('This timeline may lack earlier runs. The next run adds them once it can fetch them.')
  const { notes = [], fault } = imported ? await addImport(step, timeline, imported) : {}
  const { length } = timeline.runs
  timeline.runs = withinLimits(timeline.runs)
  if (timeline.runs.length < length) warnings.push(describeLimit(length - timeline.runs.length))
  const mayStore = run.attempt === 1 || timeline.isWhole || (unfetched.length > 0 && !unfetched.includes(run.id))
  return { timeline, mayStore, warnings: fault ? [...warnings, fault] : warnings, notes }
}

/** A workflow whose file is gone was renamed to this one, and the default branch takes over from the one it grew from. */
async function isForerunner({ api, commits, run }: Step, other: WorkflowRun): Promise<boolean> {
  if (other.branch !== run.branch && run.branch !== run.defaultBranch) return false
  await commits.parentsOf(run.sha)
  if (!commits.lineFrom(run.sha).includes(other.commit)) return false
  return other.workflow === run.workflow || !(await downloadFile(api, run.sha, `.github/workflows/${other.workflow}`))
}

/** Changes `timeline`, unless there is a fault. Runs that an earlier import looked at are not looked at again. */
async function addImport(
  step: Step,
  timeline: LongTimeline,
  { suites, runs }: Import,
): Promise<{ notes?: string[]; fault?: string }> {
  const { length } = timeline.runs
  const added = (): string => count(timeline.runs.length - length, 'run')
  if (suites === undefined) {
    // Ids that this GitHub has not reached yet are another's, and say nothing of the order.
    const isForeign = mergedRuns(timeline.runs, runs).some(
      (run) => run.id! >= step.run.id && !timeline.runs.includes(run),
    )
    const restored = isForeign ? runs.map((run) => ({ ...run, id: undefined, attempt: undefined })) : runs
    timeline.runs = mergedRuns(timeline.runs, restored)
    return { notes: timeline.runs.length > length ? [`Restored ${added()} from a copy of the timeline.`] : [] }
  }

  const until = Object.hasOwn(timeline.importedUntil, suites) ? timeline.importedUntil[suites]! : ''
  const own = timeline.runs.filter(({ imported }) => !imported)
  const fresh = runs.filter(({ time }) => time > until)
  const earlier = earlierThan(own, fresh)
  try {
    if (earlier.length > 0) await loadLineBackTo(step, earlier[0]!.commit)
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error
    return { fault: `Nothing was imported into the timeline yet. ${error.message}` }
  }
  timeline.runs = mergedRuns(timeline.runs, new ImportedRuns(earlier, step.commits, step.run.sha).runs)
  timeline.importedUntil = { ...timeline.importedUntil, [suites]: fresh.at(-1)?.time ?? until }
  const leftOut = fresh.length - (timeline.runs.length - length)
  const why = leftOut > 0 ? `, and left out ${leftOut} of other branches or from after deltagate's own first run` : ''
  return { notes: fresh.length > 0 ? [`Imported ${added()}${why}.`] : [] }
}

async function loadLineBackTo({ commits, run }: Step, commit: string): Promise<void> {
  for (let page = 0; page < GIVE_UP_AFTER.importedCommitPages; page++) {
    const line = commits.lineFrom(run.sha)
    if (line.includes(commit) || commits.isRoot(line.at(-1)!)) return
    await commits.parentsOf(line.at(-1)!)
  }
}

function describeLimit(dropped: number): string {
  const limits = `${count(TIMELINE_LIMITS.runs, 'run')} or ${count(TIMELINE_LIMITS.values, 'value')}`
  const cure = 'Earlier timelines have them until they expire: keep one, or split the suite among steps.'
  return `The timeline is at its limit of ${limits}, so it lost its oldest ${count(dropped, 'run')}. ${cure}`
}
