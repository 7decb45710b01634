// Charts a branch's timeline, and tells of the slowdowns that have lasted.
import { setOutput, summary } from '@actions/core'
import { writeTempFile } from '../../files/file-set.ts'
import type { NamedRun } from '../../history/backtest/index.ts'
import type { History, Told } from '../../history/file.ts'
import { joinedRuns } from '../../history/readings.ts'
import { nativeRunOf, type StoredRun } from '../../history/runs.ts'
import { trendOf } from '../../history/trend/index.ts'
import type { Settings } from '../../model/settings.ts'
import { renderTrendHtml } from '../../render/html/index.ts'
import { renderNewsMarkdown } from '../../render/markdown.ts'
import type { TrendOptions } from '../../render/views/options.ts'
import { DEFAULT_NAME } from '../inputs.ts'
import type { Step } from '../step.ts'
import { tellMerges, untoldSlowdowns } from './merges.ts'

/** What the report leaves of the job summary's 1 MiB. */
const MOST_SUMMARY_BYTES = 40_000

interface Remarks {
  warnings: string[]
  notes: string[]
  /** Keep the page as long as one with a finding, so that a quiet branch has a page to open. */
  isKeptLong: boolean
}

/** Returns the timeline's `told`, with what was told now. */
export async function showTrend(step: Step, timeline: History, settings: Settings, remarks: Remarks): Promise<Told[]> {
  const { run, name, uploads } = step
  const { warnings, notes, isKeptLong } = remarks
  const trend = { ...trendOf(namedRuns(joinedRuns(timeline)), settings), warnings, notes }
  const about: TrendOptions = {
    name: name === DEFAULT_NAME ? undefined : name,
    branch: run.branch,
    repositoryUrl: run.repositoryUrl,
  }
  const slowdowns = step.comment === 'never' ? [] : untoldSlowdowns(trend, timeline.told)
  const html = renderTrendHtml(trend, about)
  setOutput('trend-path', writeTempFile('index.html', html).root)
  const page = await uploads.keepPage('trend', html, isKeptLong || slowdowns.length > 0)

  const options = { ...about, pageUrl: page ? `${run.url}/artifacts/${page}` : undefined }
  const { news, told } = await tellMerges(step, slowdowns, trend, options)
  await summary.addRaw(`\n${renderNewsMarkdown(trend, news, options, MOST_SUMMARY_BYTES)}`).write()
  const commits = new Set(timeline.runs.map(({ commit }) => commit))
  return [...timeline.told.filter(({ commit }) => commits.has(commit)), ...told]
}

/** One at a time, so that the timeline is never unpacked whole. */
function* namedRuns(runs: StoredRun[]): Generator<NamedRun> {
  for (const run of runs) yield { name: run.commit, run: nativeRunOf(run) }
}
