import { findConfigFile, loadConfig } from '../files/load.ts'
import { parseConfig, resolveSettings, type Settings } from '../model/settings.ts'

export type ReportFormat = 'text' | 'markdown' | 'json' | 'html'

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

/** Flags beat the settings file. */
export function settingsOf({ config, format, arms, threshold, falseAlarmRate, failOn }: Options): Settings {
  const file = config ?? findConfigFile()
  const flags = { format, arms, threshold, 'false-alarm-rate': falseAlarmRate, 'fail-on': failOn }
  return resolveSettings(file === undefined ? {} : loadConfig(file), parseConfig(flags, 'the command line'))
}
