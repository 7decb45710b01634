// What compare, inspect and backtest do with their arguments.
import { compareRuns, type Runs } from '../compare/index.ts'
import { findConfigFile, loadConfig, loadRun } from '../files/load.ts'
import { backtestRuns, type NamedRun } from '../history/backtest/index.ts'
import { DeltagateError, LayoutError } from '../model/error.ts'
import type { Report, Verdict } from '../model/report.ts'
import type { Run } from '../model/run.ts'
import { parseConfig, resolveSettings, type Settings } from '../model/settings.ts'
import { armsAdvice, Reader, sidesOf } from '../read/reader.ts'
import type { Reading } from '../read/reading.ts'
import { jsonChunks } from '../render/json.ts'
import { renderInspectionText } from '../render/text.ts'
import { RENDERERS } from '../render/index.ts'
import { headline } from '../render/views/headline.ts'
import { mappingsYaml } from '../words/settings-yaml.ts'
import { emit, progressOf, say, terminalOf } from './output.ts'

export type ReportFormat = keyof typeof RENDERERS | 'json'

/** The flags that the commands share. */
export interface Options {
  config?: string
  format?: string
  arms?: string
  threshold?: string
  falseAlarmRate?: string
  failOn?: string
  report: ReportFormat
  output?: string
}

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
  const { baseline, older, isStandIn }: Past =
    second === undefined ? { older: options.history ?? [] } : findBaseline(reader, first, options.history ?? [])
  const sides: Runs =
    second === undefined ? sidesInOne(first, reader.current, settings) : { current: reader.current.run, baseline }
  if (isStandIn) settings.sameMachine ??= false
  const runOf = (reading: Reading): Run => (second === undefined && sidesOf(reading, settings)?.current) || reading.run

  // One at a time, so that a long history is never in memory whole.
  function* history(): Generator<Run> {
    for (const path of older) {
      const reading = reader.readOlder(loadRun(path))
      if (reading) yield runOf(reading)
    }
  }
  const remeasured = options.remeasured?.map((path) => runOf(reader.read(loadRun(path))))
  const report = compareRuns({ ...sides, history: history(), remeasured }, settings)
  report.warnings.unshift(...reader.warnings, ...reader.otherWarnings)
  report.notes.unshift(...reader.notes)
  emitReport(report, options)
  return report.verdict
}

export function emitReport(report: Report, { report: format, output }: Options): void {
  emit(format === 'json' ? jsonChunks(report) : RENDERERS[format].report(report, terminalOf(output)), output)
  if (output !== undefined) say(`${headline(report)} (written to ${output})`)
}

interface Past {
  baseline?: Run
  /** The paths of the runs before it. */
  older: string[]
  /** It comes from the history. */
  isStandIn?: boolean
}

/** A baseline in another layout is none. One that crashed gives way to the last run of the history that did not. */
function findBaseline(reader: Reader, path: string, history: string[]): Past {
  const paths = [...history, path]
  let crash: DeltagateError | undefined
  for (let index = history.length; index >= 0; index--) {
    const side = loadRun(paths[index]!)
    try {
      return { baseline: reader.readBaseline(side).run, older: history.slice(0, index), isStandIn: crash !== undefined }
    } catch (error) {
      if (!(error instanceof DeltagateError)) throw error
      reader.leaveOut(error)
      if (!crash && error instanceof LayoutError) return { older: history }
      crash ??= error
    }
  }
  throw crash
}

function sidesInOne(path: string, reading: Reading, settings: Settings): Runs {
  const sides = sidesOf(reading, settings)
  if (sides) return sides
  if (reading.arms.size > 0) throw new DeltagateError(`${path} does not say what to compare. ${armsAdvice(reading)}`)
  if (settings.rules.some(({ max, min }) => (max ?? min) !== undefined)) return { current: reading.run }
  throw new DeltagateError(`${path} holds only one side. Give the baseline too: deltagate compare BASELINE CURRENT.`)
}

export function inspectCommand(path: string, options: Options): void {
  const settings = settingsOf(options)
  const { run, files, arms, inferred, warnings, notes } = new Reader([loadRun(path)], settings).current
  for (const warning of warnings) say(`warning: ${warning}`)
  for (const note of notes) say(`note: ${note}`)
  if (options.report === 'json') return emit(jsonChunks(run), options.output)

  const read = [...settings.read, ...inferred]
  const mappingYaml = read.length > 0 ? mappingsYaml(read) : undefined
  emit(
    renderInspectionText({ run, files, arms: [...arms.keys()], mappingYaml }, terminalOf(options.output)),
    options.output,
  )
}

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

  const { report: format, output } = options
  emit(format === 'json' ? jsonChunks(result) : RENDERERS[format].backtest(result, terminalOf(output)), output)
}

/** Flags beat the settings file. */
export function settingsOf({ config, format, arms, threshold, falseAlarmRate, failOn }: Options): Settings {
  const file = config ?? findConfigFile()
  const flags = { format, arms, threshold, 'false-alarm-rate': falseAlarmRate, 'fail-on': failOn }
  return resolveSettings(file === undefined ? {} : loadConfig(file), parseConfig(flags, 'the command line'))
}
