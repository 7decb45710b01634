// What a branch's run does after its verdict: extend the long timeline, chart it, and tell of lasting slowdowns.
import { setOutput, summary } from '@actions/core'
import { writeTempFile } from '../../files/file-set.ts'
import { hasArtifactService } from '../../github/own-artifacts.ts'
import { encodeTimeline, TIMELINE_FILE } from '../../history/long/file.ts'
import { nativeRunOf, type StoredRun } from '../../history/long/runs.ts'
import type { NamedRun } from '../../history/backtest/index.ts'
import { trendOf } from '../../history/trend/index.ts'
import { renderTrendHtml } from '../../render/html/index.ts'
import { renderNewsMarkdown } from '../../render/markdown.ts'
import type { TrendOptions } from '../../render/views/options.ts'
import { DEFAULT_NAME } from '../inputs.ts'
import { log, orWarn } from '../log.ts'
import type { Step } from '../step.ts'
import { type Extended, extendTimeline, type ToKeep } from './extend.ts'
import { tellMerges } from './merges.ts'

export type { ToKeep }

/** What the report leaves of the job summary's 1 MiB. */
const MOST_SUMMARY_BYTES = 40_000

export async function keepTimeline(step: Step, toKeep: ToKeep): Promise<void> {
  const { run, uploads } = step
  if (!run.isTrusted || run.branch === undefined || !hasArtifactService()) return
  log.startFold('Timeline and trend')
  try {
    const extended = await extendTimeline(step, run.branch, toKeep)
    await orWarn(() => showTrend(step, extended, toKeep))
    const files = writeTempFile(TIMELINE_FILE, encodeTimeline(extended.timeline))
    setOutput('timeline-path', files.paths[0])
    if (extended.mayStore) await uploads.keep({ kind: 'timeline', writeFiles: () => files })
    for (const warning of [...extended.warnings, ...(await uploads.finish())]) log.warning(warning)
  } finally {
    log.endFold()
  }
}

/** Adds to the timeline's `told`. */
async function showTrend(step: Step, { timeline, warnings, notes }: Extended, { settings }: ToKeep): Promise<void> {
  const { run, name, uploads } = step
  const trend = { ...trendOf(namedRuns(timeline.runs), settings), warnings, notes }
  const about: TrendOptions = {
    name: name === DEFAULT_NAME ? undefined : name,
    branch: run.branch,
    repositoryUrl: run.repositoryUrl,
  }
  const html = renderTrendHtml(trend, about)
  setOutput('trend-path', writeTempFile('index.html', html).root)
  const page = await uploads.keepPage('trend', html)

  const options = { ...about, pageUrl: page ? `${run.url}/artifacts/${page}` : undefined }
  const news = step.comment === 'never' ? [] : await tellMerges(step, timeline, trend, options)
  await summary.addRaw(`\n${renderNewsMarkdown(trend, news, options, MOST_SUMMARY_BYTES)}`).write()
}

/** One at a time, so that the timeline is never unpacked whole. */
function* namedRuns(runs: StoredRun[]): Generator<NamedRun> {
  for (const run of runs) yield { name: run.commit, run: nativeRunOf(run) }
}
