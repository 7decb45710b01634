// What a branch's run does after its verdict, whatever that is: find the history, add to it, store it and chart it.
import { setOutput } from '@actions/core'
import type { Suite } from '../../baseline/suite.ts'
import { writeTempFile } from '../../files/file-set.ts'
import { GitHubError } from '../../github/failure.ts'
import { findOwnArtifact, hasArtifactService, retentionDays } from '../../github/own-artifacts.ts'
import { encodeHistory, FILE_NAMES, type History } from '../../history/file.ts'
import type { Import } from '../../history/import/index.ts'
import type { PackedLeg } from '../../history/packed.ts'
import { matrixOf } from '../../history/read-with.ts'
import { TIMELINE_LIMITS, withinLimits } from '../../history/runs.ts'
import type { Report } from '../../model/report.ts'
import type { Settings } from '../../model/settings.ts'
import { ARTIFACT_KINDS, type Carrier } from '../../store/copies.ts'
import { type Additions, asBriefCopy, nextRecent, nextTimeline, type Position } from '../../store/next-copies.ts'
import { findHistory, type FoundHistory, hasLostRuns, LOST_RUNS } from '../../store/search.ts'
import { count } from '../../words/numbers.ts'
import { log, orWarn } from '../log.ts'
import type { Step } from '../step.ts'
import { nameClashWarning } from '../uploads.ts'
import { type WithImport, withImport } from './import.ts'
import { showTrend } from './trend.ts'

/** What the step has for the history. A step that ended early has only some of these. */
export interface ToKeep extends Omit<Additions, 'own'> {
  settings?: Settings
  suite?: Suite
  /** The legs to store, if they are not the suite's own. */
  legs?: PackedLeg[]
  imported?: Import
}

/**
 * Stores the history, if this is a trusted run on a branch. Warnings that `report` already has are not logged again.
 */
export async function keepHistory(step: Step, toKeep: ToKeep, report: Report): Promise<void> {
  const { run, uploads } = step
  if (!run.isTrusted || run.branch === undefined || !hasArtifactService()) return
  log.startFold('History and trend')
  try {
    const warnings = [...(await extendHistory(step, run.branch, toKeep)), ...(await uploads.finish())]
    for (const warning of warnings) if (!report.warnings.includes(warning)) log.warning(warning)
  } finally {
    log.endFold()
  }
}

/** Finds the history, adds this run, and stores and charts the result. Returns the warnings. */
async function extendHistory(step: Step, branch: string, toKeep: ToKeep): Promise<string[]> {
  const { catalog, commits, name, run } = step
  const { id, attempt, sha: commit, time, workflow } = run
  const carrier: Carrier = { id, attempt, commit, workflow, isRunning: true }
  const found = await findHistory(catalog, {
    name,
    branch,
    workflow,
    carrier: { run: carrier, commits, isOnDefaultBranch: branch === run.defaultBranch, findOwn: findOwnArtifact },
  })

  const { suite, settings, legs = suite?.packed } = toKeep
  const own = suite && legs && { run: { id, attempt, commit, time, legs }, readWith: suite.readWith() }
  const additions = { ...toKeep, own }
  const position = { carrier, line: await lineThrough(step, branch, found) }
  const {
    timeline,
    notes = [],
    warnings: later = [],
  } = await completeTimeline(step, found, nextTimeline(found, additions, position), toKeep)
  const warnings = [...found.warnings, ...nameClashIn(found, step, suite), ...later]
  if (timeline.runs.length === 0) return warnings

  const recent = nextRecent(found, additions, position, timeline)
  const brief = (history: History): History | undefined => asBriefCopy(found, history, recent, retentionDays())
  const { lasting } = brief(timeline) ?? timeline
  await store(step, found, { ...recent, lasting })
  const remarks = { warnings, notes, isKeptLong: lasting === id }
  const final = (settings && (await orWarn(() => showTrend(step, timeline, settings, remarks)))) ?? timeline
  setOutput('timeline-path', await store(step, found, brief(final) ?? final))
  return warnings
}

/**
 * The first-parent line through this run's commit. If the newest stored run is not on the commit's own line, it may be
 * of a later commit, so the line is taken from the branch's tip.
 */
async function lineThrough({ commits, run }: Step, branch: string, { runs }: FoundHistory): Promise<Position['line']> {
  const own = commits.lineFrom(run.sha)
  if (runs.length === 0 || own.includes(runs.at(-1)!.commit)) return own
  try {
    const fromTip = await commits.lineOfBranch(branch)
    return fromTip.includes(run.sha) ? fromTip : own
  } catch (error) {
    if (error instanceof GitHubError) return own
    throw error
  }
}

/** Completes the timeline: adds any import, notes whether runs were lost, and cuts it to its limits. */
async function completeTimeline(
  step: Step,
  found: FoundHistory,
  extended: History,
  { imported }: ToKeep,
): Promise<WithImport> {
  const isNew = !found.runs.some(({ id }) => id === step.run.id) && extended.runs.some(({ id }) => id === step.run.id)
  const isLoss = hasLostRuns(found, extended.runs.length - Number(isNew))
  const marked = { ...extended, hasLostRuns: extended.hasLostRuns || isLoss }
  const {
    timeline,
    notes = [],
    warnings = [],
  } = imported ? await withImport(step, marked, imported) : { timeline: marked }

  if (timeline.hasLostRuns) (isLoss ? warnings : notes).push(LOST_RUNS)
  if (timeline.continuity !== 'whole') {
    warnings.push('This timeline may lack earlier runs. The next run adds them once it can fetch them.')
  }
  const runs = withinLimits(timeline.runs)
  if (runs.length < timeline.runs.length) warnings.push(describeLimit(timeline.runs.length - runs.length))
  return { timeline: { ...timeline, runs }, notes, warnings }
}

/**
 * Writes and uploads one part of the history, and returns the file's path. It skips the upload if that would replace an
 * undamaged copy of this run that could not be taken.
 */
async function store({ run, uploads }: Step, found: FoundHistory, history: History): Promise<string> {
  const { kind, lasting } = history
  const files = writeTempFile(FILE_NAMES[kind], encodeHistory(history))
  const days = kind === 'timeline' && lasting !== run.id ? 1 : undefined
  if (found[kind].mayReplace) await uploads.keep({ kind: ARTIFACT_KINDS[kind], writeFiles: () => files, days })
  return files.paths[0]!
}

function nameClashIn({ recent }: FoundHistory, { name, run }: Step, suite: Suite | undefined): string[] {
  const readWith = recent.copies.taken.find(({ carrier }) => carrier.id === run.id)?.history.readWith
  const other = readWith && matrixOf(readWith)?.artifact.text
  const isClash = other && suite && other !== suite.pattern.text
  return isClash ? [nameClashWarning(name, `check and stored history of \`${other}\``)] : []
}

function describeLimit(dropped: number): string {
  const limits = `${count(TIMELINE_LIMITS.runs, 'run')} or ${count(TIMELINE_LIMITS.values, 'value')}`
  const cure = 'Earlier timelines have them until they expire: keep one, or split the suite among steps.'
  return `The timeline is at its limit of ${limits}, so it lost its oldest ${count(dropped, 'run')}. ${cure}`
}
