// Announces a lasting slowdown, once, on the pull request that merged it. If no single pull request did, nobody is
// blamed.
import { MOST_COMMENT_BYTES, postComment } from '../../github/comment.ts'
import { findMergedPull, isSameLabel } from '../../github/pull-request.ts'
import type { AnnouncedSlowdown } from '../../history/file.ts'
import type { Change, MachineChange, Trend } from '../../history/trend/result.ts'
import { groupBy } from '../../model/collections.ts'
import { rowKey, WHOLE_SUITE } from '../../model/report.ts'
import { renderMergeMarkdown } from '../../render/markdown.ts'
import type { TrendOptions } from '../../render/views/options.ts'
import type { News } from '../../render/views/trend.ts'
import { CONFIRMING_RUNS } from '../../stats/trend/scan.ts'
import { orWarn } from '../log.ts'
import type { Step } from '../step.ts'

/** A slowdown that has lasted longer than this many runs is no news. */
const MOST_RUNS_SINCE = 20
/**
 * The most commits between two runs that are checked for all being from one pull request, as they are after a rebase
 * merge.
 */
const MOST_COMMITS = 10
/** The most slowdowns that one push looks into. The next push does the rest. */
const MOST_ONSETS = 5

type SlowdownCause = Pick<News, 'cause' | 'pull'>

/**
 * The changes that began in one run, and which of them are not announced yet. Changes that may be the hardware's form a
 * slowdown of their own.
 */
export interface Slowdown {
  changes: Change[]
  unannounced: Change[]
}

export function unannouncedSlowdowns(trend: Trend, told: AnnouncedSlowdown[]): Slowdown[] {
  const byMetric = groupBy(told, rowKey)
  // A later run may move the estimate of a change's first run, which must not make it another change.
  const isAnnounced = (change: Change): boolean => {
    const near = trend.runs.slice(Math.max(0, change.run - CONFIRMING_RUNS + 1), change.run + CONFIRMING_RUNS)
    return byMetric.get(rowKey(change))?.some(({ commit }) => near.some((run) => run.commit === commit)) ?? false
  }
  return [...groupBy(confirmedIn(trend), ({ run, mayBeHardware }) => `${run} ${mayBeHardware}`).values()]
    .map((changes) => ({ changes, unannounced: changes.filter((change) => !isAnnounced(change)) }))
    .filter(({ unannounced }) => unannounced.length > 0)
    .slice(-MOST_ONSETS)
}

/**
 * Comments on the pull requests that merged the slowdowns. Returns the news for the job summary, and the slowdowns that
 * need not be announced again.
 */
export async function announceSlowdowns(
  step: Step,
  slowdowns: Slowdown[],
  trend: Trend,
  options: TrendOptions,
): Promise<{ news: News[]; told: AnnouncedSlowdown[] }> {
  const news: News[] = []
  const told: AnnouncedSlowdown[] = []
  for (const { changes, unannounced } of slowdowns) {
    await orWarn(async () => {
      const found = await causeOf(step, trend, changes)
      if (found?.pull !== undefined) await comment(step, found.pull, trend, changes, options)
      if (found) news.push({ ...found, changes })
      for (const { run, case: id, variant, metric } of unannounced) {
        told.push({ commit: trend.runs[run]!.commit!, case: id, variant, metric })
      }
    })
  }
  return { news, told }
}

/** The recent slowdowns that enough runs have confirmed and that nothing has undone, including those of the machine. */
function confirmedIn({ changes, machineChanges, runs }: Trend): Change[] {
  const latest = groupBy(changes, rowKey)
  const stands = (change: Change): boolean =>
    change.outcome === 'regressed' &&
    !latest.get(rowKey(change))!.some(({ run, outcome }) => run > change.run && outcome === 'improved')
  return [
    ...changes.filter(stands),
    ...machineChanges.filter(({ changePercent }) => changePercent > 0).map(asChange),
  ].filter(({ run, runsSince }) => runsSince >= CONFIRMING_RUNS && runsSince <= MOST_RUNS_SINCE && !runs[run]!.imported)
}

function asChange(change: MachineChange): Change {
  return { ...change, case: WHOLE_SUITE, metric: 'time', better: 'lower', outcome: 'regressed', mayBeHardware: true }
}

/**
 * What caused a slowdown. Undefined if every pull request in question has the accept label. The changes share their
 * first run, so the commits in question are those within all of their ranges.
 */
async function causeOf(
  { api, commits, run, acceptLabel }: Step,
  { runs }: Trend,
  changes: Change[],
): Promise<SlowdownCause | undefined> {
  if (changes[0]!.mayBeHardware) return { cause: 'hardware' }
  const from = runs[Math.max(...changes.map(({ lastBefore }) => lastBefore))]!.commit!
  const to = runs[Math.min(...changes.map(({ firstAfter }) => firstAfter))]!.commit!
  await commits.parentsOf(run.sha)
  const line = commits.lineFrom(run.sha)
  if (from === to) return { cause: 'no commit' }
  const between = line.includes(from) && line.includes(to) ? line.slice(line.indexOf(to), line.indexOf(from)) : []
  if (between.length === 0 || between.length > MOST_COMMITS) return { cause: 'several commits' }

  const pulls = await Promise.all(between.map((commit) => findMergedPull(api, commit, run.branch!)))
  if (pulls.every((pull) => acceptLabel && pull?.labels.some((label) => isSameLabel(label, acceptLabel))))
    return undefined
  const [first] = pulls
  if (first && pulls.every((pull) => pull?.number === first.number)) return { cause: 'merge', pull: first.number }
  return { cause: between.length === 1 ? 'push' : 'several commits' }
}

/**
 * Posts the comment about a merged slowdown. The comment has a name of its own, so that it neither replaces the verdict
 * nor is posted twice.
 */
async function comment(
  { api, name, run }: Step,
  pull: number,
  trend: Trend,
  changes: Change[],
  options: TrendOptions,
): Promise<void> {
  await postComment(api, {
    pull,
    name: `${name} after the merge`,
    head: changes[0]!.commit!,
    runId: run.id,
    about: undefined,
    markdown: () => renderMergeMarkdown(trend, changes, options, MOST_COMMENT_BYTES),
    mayCreate: true,
  })
}
