// Charts a branch's timeline, and announces the slowdowns that have lasted.
import { setOutput, summary } from '@actions/core'
import { writeTempFile } from '../../files/file-set.ts'
import type { History } from '../../history/file.ts'
import { joinedRuns } from '../../history/readings.ts'
import { trendOf } from '../../history/trend/index.ts'
import { Searches } from '../../history/trend/searches.ts'
import type { Settings } from '../../model/settings.ts'
import { renderTrendHtml } from '../../render/html/index.ts'
import { renderNewsMarkdown } from '../../render/markdown.ts'
import type { TrendOptions } from '../../render/views/options.ts'
import { DEFAULT_NAME } from '../inputs.ts'
import type { Step } from '../step.ts'
import { announceSlowdowns, unannouncedSlowdowns } from './merges.ts'

/** The room for the trend in the job summary: what the report leaves of the 1 MiB. */
const MOST_TREND_SUMMARY_BYTES = 40_000

interface Remarks {
  warnings: string[]
  notes: string[]
  /** Keep the page for as long as a page with a finding, so that a quiet branch still has a page to open. */
  isKeptLong: boolean
}

/**
 * Uploads the trend page and announces new slowdowns. Returns the timeline with those slowdowns in `told`, and with the
 * searches that the next push can use again.
 */
export async function showTrend(step: Step, timeline: History, settings: Settings, remarks: Remarks): Promise<History> {
  const { run, name, uploads } = step
  const { warnings, notes, isKeptLong } = remarks
  const searches = new Searches(timeline.searches)
  const trend = { ...trendOf(joinedRuns(timeline), settings, searches), warnings, notes }
  const pageOptions: TrendOptions = {
    name: name === DEFAULT_NAME ? undefined : name,
    branch: run.branch,
    repositoryUrl: run.repositoryUrl,
  }
  const slowdowns = step.comment === 'never' ? [] : unannouncedSlowdowns(trend, timeline.told)
  const html = renderTrendHtml(trend, pageOptions)
  setOutput('trend-path', writeTempFile('index.html', html).root)
  const page = await uploads.keepPage('trend', html, isKeptLong || slowdowns.length > 0)

  const options = { ...pageOptions, pageUrl: page ? `${run.url}/artifacts/${page}` : undefined }
  const { news, told } = await announceSlowdowns(step, slowdowns, trend, options)
  await summary.addRaw(`\n${renderNewsMarkdown(trend, news, options, MOST_TREND_SUMMARY_BYTES)}`).write()
  const commits = new Set(timeline.runs.map(({ commit }) => commit))
  const earlier = timeline.told.filter(({ commit }) => commits.has(commit))
  return { ...timeline, told: [...earlier, ...told], searches: searches.used }
}
