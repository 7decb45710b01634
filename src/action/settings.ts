import { existsSync } from 'node:fs'
import { getInput } from '@actions/core'
import { findConfigFile, loadConfig } from '../files/load.ts'
import { DeltagateError } from '../model/error.ts'
import { type Config, parseConfig, resolveSettings, type Settings } from '../model/settings.ts'
import { readConfig } from '../read/config.ts'
import { input } from './inputs.ts'
import { log } from './log.ts'

const SHORTHANDS = ['format', 'arms', 'threshold', 'false-alarm-rate', 'fail-on']

/** Inputs beat `config`, which beats the file. Nothing in an artifact is ever a setting. */
export function readSettings(): Settings {
  const shorthands = Object.fromEntries(SHORTHANDS.map((key) => [key, input(key)]))
  return resolveSettings(
    settingsFile(),
    // Trimming would break YAML whose lines are all indented.
    readConfig(getInput('config', { trimWhitespace: false }), 'The input `config`'),
    parseConfig(shorthands, "The action's inputs"),
  )
}

function settingsFile(): Config {
  const file = input('config-file') ?? findConfigFile()
  if (file === undefined) {
    log.info('No settings file: the workspace has no deltagate.yml.')
    return {}
  }
  if (!existsSync(file)) {
    throw new DeltagateError(
      `The settings file ${file} does not exist. Check \`config-file\`, and that this job runs actions/checkout.`,
    )
  }
  return loadConfig(file)
}
