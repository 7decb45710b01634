// What compare and inspect do with their arguments.
import { compareRuns, type Runs } from '../compare/index.ts'
import { findConfigFile, loadConfig, loadRun } from '../files/load.ts'
import { type RunEntry, RunList } from '../files/run-list.ts'
import { USUAL_WINDOW } from '../history/window.ts'
import { DeltagateError, LayoutError } from '../model/error.ts'
import type { Report, Verdict } from '../model/report.ts'
import type { Run } from '../model/run.ts'
import { parseConfig, resolveSettings, type Settings } from '../model/settings.ts'
import { armsAdvice, type Reader, armsToCompare } from '../read/reader.ts'
import type { Reading } from '../read/reading.ts'
import { jsonChunks } from '../render/json.ts'
import { renderInspectionText } from '../render/text.ts'
import { RENDERERS } from '../render/index.ts'
import { headline } from '../render/views/headline.ts'
import type { ReportOptions } from '../render/views/options.ts'
import { mappingsYaml } from '../words/settings-yaml.ts'
import { tuneForShortRun } from './engine.ts'
import { emit, say, terminalOf } from './output.ts'

export type ReportFormat = keyof typeof RENDERERS | 'json'

/** The flags that the commands share. */
export interface Options {
  config?: string
  format?: string
  arms?: string
  threshold?: string
  falseAlarmRate?: string
  failOn?: string
  suite?: string
  report: ReportFormat
  output?: string
}

export type Destination = Pick<Options, 'report' | 'output'>

export interface CompareOptions extends Options {
  history?: string[]
  remeasured?: string[]
}

export function compareCommand(first: string, second: string | undefined, options: CompareOptions): Verdict {
  if (second !== undefined && options.arms !== undefined) {
    throw new DeltagateError('--arms compares two arms of one run. Give it one path, or leave it out.')
  }
  tuneForShortRun()
  const settings = settingsOf(options)
  const list = new RunList(settings, options.suite)
  const reader = list.readerOf(second ?? first)
  const past = list.entriesOf([...(options.history ?? []), ...(second === undefined ? [] : [first])], reader)
  const { baseline, older, isStandIn }: Past = second === undefined ? { older: past } : findBaseline(reader, past)
  if (past.some(({ isOfHistory }) => isOfHistory)) settings.sameMachine ??= false
  const sides: Runs =
    second === undefined ? sidesInOne(first, reader.current, settings) : { current: reader.current.run, baseline }
  if (isStandIn) settings.sameMachine ??= false
  const runOf = (reading: Reading): Run =>
    (second === undefined && armsToCompare(reading, settings)?.current) || reading.run

  // One at a time, so that a long history is never in memory whole.
  function* history(): Generator<Run> {
    for (const { load } of withinWindow(older)) {
      const reading = reader.readOlder(load())
      if (reading) yield runOf(reading)
    }
  }
  const remeasured = options.remeasured?.map((path) => runOf(reader.read(loadRun(path))))
  const report = compareRuns({ ...sides, history: history(), remeasured }, settings)
  emitReport(withMessages(report, reader, list), options)
  return report.verdict
}

export function emitReport(report: Report, { report: format, output }: Destination, run?: ReportOptions['run']): void {
  emit(
    format === 'json' ? jsonChunks(report) : RENDERERS[format].report(report, { ...terminalOf(output), run }),
    output,
  )
  if (output !== undefined) say(`${headline(report)} (written to ${output})`)
}

interface Past {
  baseline?: Run
  /** The runs before the baseline. */
  older: RunEntry[]
  /** The baseline crashed, and a run of the history stands in for it. */
  isStandIn?: boolean
}

/**
 * Reads the baseline. If it is in another layout there is no baseline. If it crashed, the last sound run of the history
 * stands in.
 */
function findBaseline(reader: Reader, past: RunEntry[]): Past {
  const history = past.slice(0, -1)
  let crash: DeltagateError | undefined
  for (let index = history.length; index >= 0; index--) {
    const side = past[index]!.load()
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

/** The older runs to use: all that were named one by one, and from a history file as many as the action would use. */
function withinWindow(older: RunEntry[]): RunEntry[] {
  return older.filter(({ isOfHistory }, index) => !isOfHistory || older.length - index < USUAL_WINDOW)
}

export function withMessages<T extends Pick<Report, 'warnings' | 'notes'>>(
  result: T,
  reader: Reader,
  list: RunList,
): T {
  const warnings = [...list.warnings, ...reader.warnings, ...reader.otherWarnings, ...result.warnings]
  return { ...result, warnings, notes: [...list.notes, ...reader.notes, ...result.notes] }
}

function sidesInOne(path: string, reading: Reading, settings: Settings): Runs {
  const sides = armsToCompare(reading, settings)
  if (sides) return sides
  if (reading.arms.size > 0) throw new DeltagateError(`${path} does not say what to compare. ${armsAdvice(reading)}`)
  if (settings.rules.some(({ max, min }) => (max ?? min) !== undefined)) return { current: reading.run }
  throw new DeltagateError(`${path} holds only one side. Give the baseline too: deltagate compare BASELINE CURRENT.`)
}

export function inspectCommand(path: string, options: Options): void {
  const settings = settingsOf(options)
  const { run, files, arms, inferred, warnings, notes } = new RunList(settings, options.suite).readerOf(path).current
  for (const warning of warnings) say(`warning: ${warning}`)
  for (const note of notes) say(`note: ${note}`)
  if (options.report === 'json') return emit(jsonChunks(run), options.output)

  const read = [...settings.read, ...inferred]
  const mappingYaml = read.length > 0 ? mappingsYaml(read) : undefined
  emit(
    renderInspectionText(
      { run, files, arms: [...arms.keys()], mappings: read, mappingYaml },
      terminalOf(options.output),
    ),
    options.output,
  )
}

/** Flags beat the settings file. */
export function settingsOf({ config, format, arms, threshold, falseAlarmRate, failOn }: Options): Settings {
  const file = config ?? findConfigFile()
  const flags = { format, arms, threshold, 'false-alarm-rate': falseAlarmRate, 'fail-on': failOn }
  return resolveSettings(file === undefined ? {} : loadConfig(file), parseConfig(flags, 'the command line'))
}
