import { compareRuns, type Runs } from '../compare/index.ts'
import { loadRun } from '../files/load.ts'
import { DeltagateError } from '../model/error.ts'
import type { Report, Verdict } from '../model/report.ts'
import type { Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { armsAdvice, Reader, sidesOf } from '../read/reader.ts'
import type { Reading } from '../read/reading.ts'
import { headline } from '../render/headline.ts'
import { renderHtml } from '../render/html/index.ts'
import { jsonChunks } from '../render/json.ts'
import { renderMarkdown } from '../render/markdown/index.ts'
import { renderText } from '../render/text/index.ts'
import { type Options, settingsOf } from './options.ts'
import { emit, say, terminalOf } from './output.ts'

export interface CompareOptions extends Options {
  history?: string[]
  remeasured?: string[]
}

export function compareCommand(first: string, second: string | undefined, options: CompareOptions): Verdict {
  if (second !== undefined && options.arms !== undefined) {
    throw new DeltagateError('--arms compares two arms of one run. Give it one path, or leave it out.')
  }
  const settings = settingsOf(options)
  const reader = new Reader([loadRun(second ?? first)], settings)
  const sides: Runs =
    second === undefined
      ? sidesInOne(first, reader.current, settings)
      : { current: reader.current.run, baseline: reader.readOlder(loadRun(first))?.run }
  const runOf = (reading: Reading): Run => (second === undefined && sidesOf(reading, settings)?.current) || reading.run

  // One at a time, so that a long history is never in memory whole.
  function* history(): Generator<Run> {
    for (const path of options.history ?? []) {
      const reading = reader.readOlder(loadRun(path))
      if (reading) yield runOf(reading)
    }
  }
  const remeasured = options.remeasured?.map((path) => runOf(reader.read(loadRun(path))))
  const report = compareRuns({ ...sides, history: history(), remeasured }, settings)
  report.warnings.unshift(...reader.warnings, ...reader.otherWarnings)
  report.notes.unshift(...reader.notes)

  emit(rendered(report, options), options)
  if (options.output !== undefined) say(`${headline(report)} (written to ${options.output})`)
  return report.verdict
}

function sidesInOne(path: string, reading: Reading, settings: Settings): Runs {
  const sides = sidesOf(reading, settings)
  if (sides) return sides
  if (reading.arms.size > 0) throw new DeltagateError(`${path} does not say what to compare. ${armsAdvice(reading)}`)
  if (settings.rules.some(({ max, min }) => (max ?? min) !== undefined)) return { current: reading.run }
  throw new DeltagateError(`${path} holds only one side. Give the baseline too: deltagate compare BASELINE CURRENT.`)
}

function rendered(report: Report, options: Options): string | Iterable<string> {
  switch (options.report) {
    case 'text':
      return renderText(report, terminalOf(options))
    case 'markdown':
      return renderMarkdown(report, { subject: 'local' })
    case 'json':
      return jsonChunks(report)
    case 'html':
      return renderHtml(report)
  }
}
