// Tells a lasting slowdown, once, to the pull request that merged it. Where no single one did, nobody is blamed.
import { MOST_COMMENT_BYTES, postComment } from '../../github/comment.ts'
import { findMergedPull, isSameLabel } from '../../github/pull-request.ts'
import type { Told } from '../../history/file.ts'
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
/** The most commits of one run that are checked for being one pull request's, as a rebase leaves them. */
const MOST_COMMITS = 10
/** The most onsets that one push looks into. The next push does the rest. */
const MOST_ONSETS = 5

type Cause = Pick<News, 'cause' | 'pull'>

/** The changes that began in one run, and those of them that have not been told. Any that may be the hardware's are apart. */
export interface Slowdown {
  changes: Change[]
  untold: Change[]
}

export function untoldSlowdowns(trend: Trend, told: Told[]): Slowdown[] {
  const byMetric = groupBy(told, rowKey)
  // A later run may move the estimate of a change's first run, which must not make it another change.
  const isTold = (change: Change): boolean => {
    const near = trend.runs.slice(Math.max(0, change.run - CONFIRMING_RUNS + 1), change.run + CONFIRMING_RUNS)
    return byMetric.get(rowKey(change))?.some(({ commit }) => near.some((run) => run.commit === commit)) ?? false
  }
  return [...groupBy(confirmedIn(trend), ({ run, mayBeHardware }) => `${run} ${mayBeHardware}`).values()]
    .map((changes) => ({ changes, untold: changes.filter((change) => !isTold(change)) }))
    .filter(({ untold }) => untold.length > 0)
    .slice(-MOST_ONSETS)
}

/** Returns the news for the job summary, and what need not be told again. */
export async function tellMerges(
  step: Step,
  slowdowns: Slowdown[],
  trend: Trend,
  options: TrendOptions,
): Promise<{ news: News[]; told: Told[] }> {
  const news: News[] = []
  const told: Told[] = []
  for (const { changes, untold } of slowdowns) {
    await orWarn(async () => {
      const found = await causeOf(step, trend, changes)
      if (found?.pull !== undefined) await comment(step, found.pull, trend, changes, options)
      if (found) news.push({ ...found, changes })
      for (const { run, case: id, variant, metric } of untold) {
        told.push({ commit: trend.runs[run]!.commit!, case: id, variant, metric })
      }
    })
  }
  return { news, told }
}

/** Recent slowdowns that enough runs have shown and that nothing has undone, the machine's included. */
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

/** Undefined if it was accepted. The changes share their first run, so the surest of them places it. */
async function causeOf(
  { api, commits, run, acceptLabel }: Step,
  { runs }: Trend,
  changes: Change[],
): Promise<Cause | undefined> {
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

/** It has a name of its own, so that it neither replaces the verdict nor is posted twice. */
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
