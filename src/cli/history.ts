// What backtest and trend do with their arguments.
import { RunList } from '../files/run-list.ts'
import { backtestRuns, type NamedRun, orderWarnings } from '../history/backtest/index.ts'
import { trendOf } from '../history/trend/index.ts'
import { findRun, withSince } from '../history/trend/since.ts'
import type { Report } from '../model/report.ts'
import type { Settings } from '../model/settings.ts'
import { RENDERERS } from '../render/index.ts'
import { jsonChunks } from '../render/json.ts'
import { type Options, settingsOf, withMessages } from './commands.ts'
import { emit, progressOf, terminalOf } from './output.ts'
import { findRunInGit, linkedRepository } from './repository.ts'

export interface HistoryOptions extends Options {
  repo?: string
}

export function backtestCommand(paths: string[], options: HistoryOptions): void {
  const { result, repositoryUrl } = overRuns(paths, options, (runs, settings) =>
    backtestRuns([...runs], settings, progressOf('Replaying')),
  )
  const { report: format, output } = options
  if (format === 'json') return emit(jsonChunks(result), output)
  emit(RENDERERS[format].backtest(result, { ...terminalOf(output), repositoryUrl }), output)
}

export function trendCommand(paths: string[], options: HistoryOptions & { since?: string }): void {
  const { report: format, output, since } = options
  const { result, repositoryUrl } = overRuns(paths, options, (runs, settings) => {
    const trend = trendOf(runs, settings)
    trend.warnings.unshift(...orderWarnings(trend.runs))
    if (since === undefined) return trend
    const then = findRun(trend.runs, since, () => {
      const { run, warning } = findRunInGit(trend.runs, since)
      if (warning) trend.warnings.unshift(warning)
      return run
    })
    return withSince(trend, then, since)
  })
  if (format === 'json') return emit(jsonChunks(result), output)
  emit(RENDERERS[format].trend(result, { ...terminalOf(output), repositoryUrl, since }), output)
}

/** Hands `work` the runs, oldest first and one at a time, and adds what reading them had to say. */
function overRuns<T extends Pick<Report, 'warnings' | 'notes'>>(
  paths: string[],
  options: HistoryOptions,
  work: (runs: Iterable<NamedRun>, settings: Settings) => T,
): { result: T; repositoryUrl: string | undefined } {
  const settings = settingsOf(options)
  const list = new RunList(settings, options.suite)
  const reader = list.readerOf(paths.at(-1)!)
  const entries = list.entriesOf(paths, reader)
  const reading = progressOf('Reading')
  function* runs(): Generator<NamedRun> {
    for (const [index, { name, load }] of entries.entries()) {
      const run = (index === entries.length - 1 ? reader.current : reader.readOlder(load()))?.run
      reading(index + 1, entries.length)
      if (run) yield { name, run }
    }
  }
  const hasLinks = options.report === 'markdown' || options.report === 'html'
  const repositoryUrl = hasLinks ? linkedRepository(options.repo, list.repositoryUrl) : undefined
  return { result: withMessages(work(runs(), settings), reader, list), repositoryUrl }
}
