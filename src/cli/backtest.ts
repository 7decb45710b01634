import { loadRun } from '../files/load.ts'
import { backtestRuns, type NamedRun } from '../history/backtest/index.ts'
import type { Backtest } from '../history/backtest/result.ts'
import { Reader } from '../read/reader.ts'
import { renderBacktestHtml } from '../render/html/index.ts'
import { jsonChunks } from '../render/json.ts'
import { renderBacktestMarkdown } from '../render/markdown/index.ts'
import { renderBacktestText } from '../render/text/index.ts'
import { type Options, settingsOf } from './options.ts'
import { emit, terminalOf } from './output.ts'
import { progressOf } from './progress.ts'

export function backtestCommand(paths: string[], options: Options): void {
  const settings = settingsOf(options)
  const reader = new Reader([loadRun(paths.at(-1)!)], settings)
  const reading = progressOf('Reading')
  const runs = paths.flatMap((name, index): NamedRun[] => {
    const run = (index === paths.length - 1 ? reader.current : reader.readOlder(loadRun(name)))?.run
    reading(index + 1, paths.length)
    return run ? [{ name, run }] : []
  })
  const result = backtestRuns(runs, settings, progressOf('Replaying'))
  result.warnings.unshift(...reader.warnings, ...reader.otherWarnings)
  result.notes.unshift(...reader.notes)
  emit(rendered(result, options), options)
}

function rendered(result: Backtest, options: Options): string | Iterable<string> {
  switch (options.report) {
    case 'text':
      return renderBacktestText(result, terminalOf(options))
    case 'markdown':
      return renderBacktestMarkdown(result)
    case 'json':
      return jsonChunks(result)
    case 'html':
      return renderBacktestHtml(result)
  }
}
